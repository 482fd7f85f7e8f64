//! The requests that change a game.

use std::sync::{Arc, LazyLock};

use gridfall_core::{Catalog, Cell, CellSet, Event, Layer, Piece, Renewal, Subject, Table, Value};

use super::MAX_KEYS;
use crate::{args::Args, convert::Thing, hooks::Access};

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Blast {
        from: Option<Cell>,
        target: Target,
        effect: Option<Arc<str>>,
    },
    Hit(CellSet),
    Damage(CellSet),
    Defuse(CellSet),
    AddLayer(CellSet, Layer),
    AddCollected(Arc<str>, u32),
    Put(CellSet, Option<Piece>),
    LeaveBehind(Cell, Piece),
    SetValue(Cell, u8),
    PutLayer(CellSet, Layer),
    EraseLayer(CellSet, gridfall_core::LayerKind),
    Swap(Cell, Cell),
    PlaySwap(Cell, Cell),
    Rearrange(Vec<(Cell, Cell)>),
    Renew(Renewal),
    Beat(u32),
    AddScore(i64, Option<Cell>),
    AddLimits {
        moves: i64,
        milliseconds: i64,
    },
    Remember(Arc<str>, Option<Value>),
    Win,
    Lose(Arc<str>),
    Show(Event),
}

/// What a blast hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Cells(CellSet),
    /// Every cell that holds it. Naming it, and not reading its cells, keeps a hook cached.
    Thing(Thing),
}

/// Blasts `target`. By default it comes from the hook's cell, with its piece's effect.
pub(crate) fn blast(
    table: &mut Table,
    args: &Args,
    from: Option<Cell>,
    target: Target,
    effect: Option<&Arc<str>>,
) {
    let cells = match target {
        Target::Cells(cells) => cells,
        Target::Thing(thing) => thing.cells(table.board()),
    };
    static SHOCK: LazyLock<Arc<str>> = LazyLock::new(|| "shock".into());
    let Some(from) = from.or_else(|| args.cell()).or_else(|| middle_of(cells)) else {
        return;
    };
    let catalog = table.catalog();
    let own = match args {
        Args::Subject(Subject::Piece(_, piece), _) => {
            catalog.piece(piece.kind).look.effect.as_ref()
        }
        Args::Subject(Subject::Layer(_, layer), _) => {
            catalog.layer(layer.kind).look.effect.as_ref()
        }
        _ => None,
    };
    // Cloning the name would make every thread of a playtest write to its one counter.
    let effect = table
        .is_recording()
        .then(|| Arc::clone(effect.or(own).unwrap_or(&SHOCK)));
    table.blast(cells);
    if let Some(effect) = effect {
        let cells = cells & table.board().cells();
        table.emit(|| Event::Blasted {
            from,
            cells,
            effect,
        });
    }
}

/// The one of `cells` that is nearest to their centre.
fn middle_of(cells: CellSet) -> Option<Cell> {
    let count = cells.len() as i64;
    let sum = |part: fn(Cell) -> u8| cells.iter().map(|cell| i64::from(part(cell))).sum::<i64>();
    let (x, y) = (sum(Cell::x), sum(Cell::y));
    cells.iter().min_by_key(|cell| {
        (i64::from(cell.x()) * count - x).pow(2) + (i64::from(cell.y()) * count - y).pow(2)
    })
}

impl Change {
    /// What a hook must be allowed in order to make it.
    pub(crate) fn needs(&self) -> Access {
        match self {
            Self::Remember(..) => Access::Remember,
            _ => Access::Act,
        }
    }

    /// Whether it can change the board, as opposed to numbers and memory.
    pub(crate) fn changes_board(&self) -> bool {
        !matches!(
            self,
            Self::AddScore(..)
                | Self::AddLimits { .. }
                | Self::Remember(..)
                | Self::Win
                | Self::Lose(_)
                | Self::Show(_)
                | Self::AddCollected(..)
                | Self::Beat(_)
        )
    }

    /// Returns false if it cannot be made: there is no room to remember another key, or it would tear
    /// a big piece apart.
    pub(crate) fn apply(&self, table: &mut Table, args: &Args) -> bool {
        match *self {
            Self::Blast {
                from,
                target,
                ref effect,
            } => blast(table, args, from, target, effect.as_ref()),
            Self::Hit(cells) => table.clear(cells),
            Self::Defuse(cells) => table.defuse(cells),
            Self::Damage(cells) => table.damage(cells),
            Self::AddCollected(ref name, number) => table.add_collected(name, number),
            Self::Put(cells, piece) => {
                let size = piece.map_or((1, 1), |piece| table.catalog().piece(piece.kind).size);
                for cell in cells.corners(size) {
                    table.put(cell, piece.map(|piece| in_color_of(table, cell, piece)));
                }
            }
            Self::LeaveBehind(cell, piece) => {
                table.leave_behind(cell, in_color_of(table, cell, piece));
            }
            Self::SetValue(cell, value) => {
                if let Some(piece) = table
                    .board()
                    .piece(cell)
                    .filter(|_| !table.doomed().contains(cell))
                {
                    let least = u8::from(!table.catalog().piece(piece.kind).numbered);
                    let value = value.max(least);
                    let corner = table.catalog().piece_area(table.board(), cell).first();
                    table.put(corner.unwrap_or(cell), Some(Piece { value, ..piece }));
                }
            }
            Self::PutLayer(cells, layer) => {
                let of = table.catalog().layer(layer.kind);
                let (side, corners) = (of.side, cells.corners(of.size));
                corners
                    .iter()
                    .for_each(|cell| table.set_layer(side, cell, Some(layer)));
            }
            Self::AddLayer(cells, layer) => {
                let corners = cells.corners(table.catalog().layer(layer.kind).size);
                corners.iter().for_each(|cell| table.add_layer(cell, layer));
            }
            Self::EraseLayer(cells, kind) => {
                cells.iter().for_each(|cell| table.erase_layer(cell, kind))
            }
            Self::Swap(from, to) | Self::PlaySwap(from, to)
                if table.tears_a_piece(&[(from, to), (to, from)]) =>
            {
                return false;
            }
            Self::Rearrange(ref moves) if table.tears_a_piece(moves) => return false,
            Self::Swap(from, to) => {
                table.swap(from, to);
                table.disturb();
            }
            Self::PlaySwap(from, to) => table.play_swap(from, to),
            Self::Renew(renewal) => table.renew(renewal),
            Self::Beat(milliseconds) => table.beat(milliseconds),
            Self::Rearrange(ref moves) => {
                table.rearrange(moves);
                table.disturb();
            }
            Self::AddScore(points, cell) => table.add_score(points, cell),
            Self::AddLimits {
                moves,
                milliseconds,
            } => table.extend_limits(moves, milliseconds),
            Self::Remember(ref key, ref value) => {
                if value.is_some()
                    && table.state().memory().len() >= MAX_KEYS
                    && table.state().recall(key).is_none()
                {
                    return false;
                }
                table.remember(key, value.clone());
            }
            Self::Win => table.win(),
            Self::Lose(ref reason) => table.lose(reason),
            Self::Show(ref event) => table.emit(|| event.clone()),
        }
        true
    }

    /// The operations that it is charged as, which bounds the events that a move can pile up.
    pub(crate) fn cost(&self, catalog: &Catalog) -> u64 {
        // Each cell may be part of the largest thing that there is.
        let edits = |cells: usize| {
            let sizes = (catalog.pieces().map(|(_, of)| of.size))
                .chain(catalog.layers().map(|(_, of)| of.size));
            let largest = sizes.map(|(x, y)| usize::from(x) * usize::from(y)).max();
            8 * (cells * largest.unwrap_or(1)).min(256) as u64
        };
        match self {
            Self::SetValue(..) => edits(1),
            Self::Put(cells, _)
            | Self::AddLayer(cells, _)
            | Self::PutLayer(cells, _)
            | Self::EraseLayer(cells, _) => edits(cells.len()),
            // It may take hundreds of tries.
            Self::Renew(_) => 3_000,
            Self::Rearrange(moves) => 8 + moves.len() as u64,
            Self::Show(Event::Countdown { steps, .. }) => 8 + steps.len() as u64,
            Self::Show(_) => 8 + self.owned_bytes() as u64 / 16,
            _ => 8,
        }
    }

    /// A change that holds a large value is never cached, and is not counted here.
    pub(super) fn owned_bytes(&self) -> usize {
        match self {
            Self::Rearrange(moves) => moves.capacity() * size_of::<(Cell, Cell)>(),
            Self::Show(Event::Flew { sprites, .. }) => {
                256 + sprites.iter().map(|it| 32 + it.len()).sum::<usize>()
            }
            Self::Remember(text, _)
            | Self::Lose(text)
            | Self::Show(Event::Said { text } | Event::Sound { name: text }) => text.len(),
            _ => 0,
        }
    }
}

/// `piece` in the colour that `cell` holds, unless it has its own or can have none.
fn in_color_of(table: &Table, cell: Cell, piece: Piece) -> Piece {
    let colored = table.catalog().piece(piece.kind).colored;
    let kept = table.board().color(cell).filter(|_| colored);
    Piece {
        color: piece.color.or(kept),
        ..piece
    }
}
