//! Match-3: swap two neighbours to make a match.

use crate::{CellSet, Defaults, Fault, Gesture, Mechanic, Move, Moves, Pair, Rules, Side, Table};

pub(crate) struct Swap;

impl Mechanic for Swap {
    fn name(&self) -> &str {
        "swap"
    }

    fn gesture(&self) -> Gesture {
        Gesture::Swap
    }

    fn defaults(&self) -> Defaults {
        Defaults::new("classic", 8)
    }

    fn finds_matches(&self) -> bool {
        true
    }

    fn shuffles(&self) -> bool {
        true
    }

    fn help_line(&self) -> Option<&str> {
        Some("help.swap")
    }

    fn level_template(&self) -> Option<&str> {
        Some(include_str!("templates/swap.toml"))
    }

    fn ignored_keys(&self) -> &[&str] {
        &["image"]
    }

    fn list_moves(
        &self,
        table: &mut Table,
        _: &mut dyn Rules,
        moves: &mut Moves,
    ) -> Result<(), Fault> {
        let (board, catalog) = (table.board(), table.catalog());
        let [mut right, mut down] = board.matching_swaps(catalog.shapes());
        let occupied = board.occupied();
        let (mut movable, mut gems) = (occupied, occupied);
        let (mut special, mut wild) = (CellSet::EMPTY, CellSet::EMPTY);
        for cell in occupied - table.plain() {
            let Some(of) = board.piece(cell).map(|piece| catalog.piece(piece.kind)) else {
                continue;
            };
            let this = |included: bool| {
                if included {
                    CellSet::of(cell)
                } else {
                    CellSet::EMPTY
                }
            };
            special |= this(of.special);
            if of.wild || !of.movable || !of.gem {
                wild |= this(of.wild);
                movable -= this(!of.movable);
                gems -= this(!of.gem);
            }
        }
        if !(board.layered(Side::Under) | board.layered(Side::Over)).is_empty() {
            movable -= table.layers_where(|of| of.holds);
        }
        let paired = |dx, dy| {
            special & special.shifted(dx, dy)
                | wild & gems.shifted(dx, dy)
                | gems & wild.shifted(dx, dy)
        };
        right = (right | paired(-1, 0)) & movable & movable.shifted(-1, 0);
        down = (down | paired(0, -1)) & movable & movable.shifted(0, -1);
        moves.add_swaps(right, down);
        Ok(())
    }

    fn refusal(&self, table: &Table, made: &Move) -> &'static str {
        let cells: CellSet = made.cells().iter().copied().collect();
        if !(cells - table.board().occupied()).is_empty() {
            "nothing swaps with an empty cell"
        } else if !(cells - table.movable()).is_empty() {
            "one of the pieces cannot move"
        } else {
            "it makes no match"
        }
    }

    fn play(&self, table: &mut Table, rules: &mut dyn Rules, made: &Move) -> Result<(), Fault> {
        let (from, to) = (made.first(), made.last());
        table.swap(from, to);
        let (board, catalog) = (table.board(), table.catalog());
        if let Some(first) = board.piece(to)
            && let Some(second) = board.piece(from)
            && catalog
                .piece(first.kind)
                .pairs_with(catalog.piece(second.kind))
        {
            table.blast(CellSet::of(from) | CellSet::of(to));
            rules.combine(table, &Pair::new((to, first), (from, second)))?;
        }
        Ok(())
    }
}
