//! Everything that a script can ask of a game or do to it, as data that can be done again.

use std::sync::{Arc, LazyLock};

use gridfall_core::{
    Board, Catalog, Cell, CellSet, Color, Event, Kind, Layer, Piece, Renewal, Subject, Table, Value,
};

use crate::{
    args::{Args, Field, NOTHING, PackedPiece, color_code},
    convert::Thing,
    hooks::Access,
};

/// The most keys that scripts can remember.
pub(crate) const MAX_KEYS: usize = 256;
/// The answer to `Recall` for a value that is not a whole number.
pub(crate) const NOT_A_NUMBER: i64 = i64::MIN;
/// The answer to `Recall` for a key that holds nothing.
pub(crate) const FORGOTTEN: i64 = i64::MIN + 1;

/// One thing that a script asks of the game. Each is answered with one number.
#[derive(Clone, Debug)]
pub(crate) enum HookRequest {
    Field(Field),
    Query(Query),
    Random(usize),
    Change(Box<Change>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Query {
    Score,
    MovesUsed,
    MovesLeft,
    Elapsed,
    TimeLeft,
    Combo,
    Won,
    OpponentScore,
    OpponentsTurn,
    /// How many the last wave cleared.
    InWave(Thing),
    Collected(Thing),
    Count(Thing),
    Strength(Thing),
    DistanceToExits(Thing),
    PiecesLeft,
    TilesHome,
    TilesDistance,
    CommonestColor,
    PieceAt(Cell),
    LayerAt(Cell, gridfall_core::LayerKind),
    Recall(Arc<str>),
}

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

impl HookRequest {
    #[inline]
    pub(crate) fn changes_board(&self) -> bool {
        matches!(self, Self::Change(change) if change.changes_board())
    }

    /// The bytes that it owns beyond its own size, rounded up.
    pub(crate) fn owned_bytes(&self) -> usize {
        match self {
            Self::Field(_) | Self::Random(_) => 0,
            Self::Query(Query::Recall(key)) => 32 + key.len(),
            Self::Query(_) => 0,
            Self::Change(change) => 48 + size_of::<Change>() + change.owned_bytes(),
        }
    }

    #[inline]
    pub(crate) fn perform(&self, table: &mut Table, args: &Args) -> i64 {
        match self {
            Self::Field(field) => args.fields()[*field as usize].into(),
            Self::Query(query) => query.answer(table),
            Self::Random(bound) => table.rng().below(*bound) as i64,
            Self::Change(change) => change.apply(table, args).into(),
        }
    }
}

impl Thing {
    pub(crate) fn is(self, piece: Piece) -> bool {
        self == Self::Piece(piece.kind) || piece.color.map(Self::Color) == Some(self)
    }

    /// The cells of each one on the board.
    pub(crate) fn areas(self, table: &Table) -> Vec<CellSet> {
        let (catalog, board) = (table.catalog(), table.board());
        match self {
            Self::Color(color) => board.of_color(color).iter().map(CellSet::of).collect(),
            Self::Piece(kind) => catalog.piece_areas(board, kind).collect(),
            Self::Layer(kind) => catalog.layer_areas(board, kind).collect(),
        }
    }

    /// One cell of each on the board.
    #[inline]
    fn corners(self, table: &Table) -> CellSet {
        let is_big = match self {
            Self::Color(_) => false,
            Self::Piece(kind) => table.catalog().piece(kind).is_big(),
            Self::Layer(kind) => table.catalog().layer(kind).is_big(),
        };
        if is_big {
            self.areas(table)
                .iter()
                .filter_map(CellSet::first)
                .collect()
        } else {
            self.cells(table.board())
        }
    }

    pub(crate) fn cells(self, board: &Board) -> CellSet {
        match self {
            Self::Color(color) => board.of_color(color),
            Self::Piece(kind) => board.of_kind(kind),
            Self::Layer(kind) => board.of_layer(kind),
        }
    }
}

impl Query {
    /// The work that it is charged as: the most that it takes on the largest board.
    pub(crate) fn work(&self) -> u64 {
        match self {
            Self::DistanceToExits(_) => 10_000,
            Self::Strength(_) | Self::InWave(_) | Self::TilesHome | Self::TilesDistance => 1_000,
            _ => 0,
        }
    }

    #[inline(always)]
    pub(crate) fn answer(&self, table: &Table) -> i64 {
        let state = table.state();
        match *self {
            Self::Score => state.score(),
            Self::Collected(Thing::Color(color)) => state.collected_color(color).into(),
            Self::Collected(Thing::Piece(kind)) => state.collected_pieces(kind).into(),
            Self::Collected(Thing::Layer(kind)) => state.collected_layers(kind).into(),
            _ => self.answer_from_board(table),
        }
    }

    #[inline(never)]
    fn answer_from_board(&self, table: &Table) -> i64 {
        let (state, board) = (table.state(), table.board());
        let milliseconds = |ms: u64| i64::try_from(ms).unwrap_or(i64::MAX);
        let layer_hp = |cell, kind| board.layer_of_kind(kind, cell).map_or(0, |it| it.hp.into());
        match *self {
            Self::Score | Self::Collected(_) => self.answer(table),
            Self::MovesUsed => state.moves_used().into(),
            Self::MovesLeft => state.moves_left().map_or(NOTHING, i64::from),
            Self::Elapsed => milliseconds(state.elapsed()),
            Self::TimeLeft => state.time_left().map_or(NOTHING, milliseconds),
            Self::Combo => table.combo().into(),
            Self::Won => (state.status() == gridfall_core::Status::Won).into(),
            Self::OpponentScore => state.opponent_score(),
            Self::OpponentsTurn => table.is_opponents_turn().into(),
            Self::InWave(thing) => table
                .cleared()
                .filter(|&(_, piece)| thing.is(piece))
                .count() as i64,
            Self::Count(thing) => thing.corners(table).len() as i64,
            Self::Strength(thing @ Thing::Layer(kind)) => thing
                .corners(table)
                .iter()
                .map(|cell| layer_hp(cell, kind))
                .sum(),
            Self::Strength(thing) => thing
                .corners(table)
                .iter()
                .filter_map(|cell| board.piece(cell))
                .map(|piece| i64::from(piece.value))
                .sum(),
            Self::DistanceToExits(thing) => {
                let without_exit = usize::from(board.width() + board.height());
                let distance = |cell| table.exit_distance(cell).unwrap_or(without_exit) as i64;
                thing.cells(board).iter().map(distance).sum()
            }
            Self::PiecesLeft => board.occupied().len() as i64,
            Self::TilesHome => {
                let home = |&(cell, number): &(Cell, usize)| {
                    board.piece(cell).is_some_and(|piece| {
                        piece.kind == Kind::TILE && usize::from(piece.value) == number
                    })
                };
                board.reading_order().zip(1..).filter(home).count() as i64
            }
            Self::TilesDistance => {
                let home = |tile: Piece| {
                    let place = tile.value.saturating_sub(1);
                    Cell::new(place % board.width(), place / board.width())
                };
                let away = |cell: Cell| Some(i64::from(cell.distance(home(board.piece(cell)?))));
                board.of_kind(Kind::TILE).iter().filter_map(away).sum()
            }
            Self::CommonestColor => {
                let counts = Color::ALL
                    .into_iter()
                    .rev()
                    .map(|color| (color, board.of_color(color).len()));
                color_code(
                    counts
                        .filter(|&(_, count)| count > 0)
                        .max_by_key(|&(_, count)| count)
                        .map(|(color, _)| color),
                )
            }
            Self::PieceAt(cell) => board
                .piece(cell)
                .map_or(NOTHING, |piece| PackedPiece::piece(piece).0),
            Self::LayerAt(cell, kind) => layer_hp(cell, kind),
            Self::Recall(ref key) => match state.recall(key) {
                None => FORGOTTEN,
                Some(&Value::Int(number)) if number > FORGOTTEN => number,
                Some(_) => NOT_A_NUMBER,
            },
        }
    }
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
    fn owned_bytes(&self) -> usize {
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
