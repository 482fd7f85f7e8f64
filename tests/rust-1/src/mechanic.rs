//! FROZEN. A mode in which a tap sweeps a whole row away.

use gridfall_core::{
    Board, Cell, CellSet, Defaults, Direction, Event, Fault, Gesture, Mechanic, Mechanics, Move,
    Moves, Rules, Table,
};

struct Sweep;

pub(super) fn mechanics() -> Mechanics {
    let mut mechanics = Mechanics::stock();
    mechanics.register(Sweep);
    mechanics
}

fn row(y: u8) -> CellSet {
    CellSet::rectangle(0, y.into(), gridfall_core::MAX_SIDE.into(), y.into())
}

impl Mechanic for Sweep {
    fn name(&self) -> &str {
        "sweep"
    }

    fn gesture(&self) -> Gesture {
        Gesture::Tap
    }

    fn defaults(&self) -> Defaults {
        let mut defaults = Defaults::new("classic", 4);
        defaults.size = (4, 5);
        defaults.colors = 3;
        defaults
    }

    fn list_moves(
        &self,
        table: &mut Table,
        _: &mut dyn Rules,
        moves: &mut Moves,
    ) -> Result<(), Fault> {
        let occupied = table.board().occupied();
        moves.add_taps(occupied.iter().filter(|cell| cell.x() == 0).collect());
        Ok(())
    }

    fn play(&self, table: &mut Table, _: &mut dyn Rules, made: &Move) -> Result<(), Fault> {
        table.emit(|| Event::Said {
            text: "Swept".into(),
        });
        table.clear(row(made.first().y()) & table.board().occupied());
        Ok(())
    }

    fn allows(&self, _: &mut Table, _: &mut dyn Rules, _: &Move) -> Result<bool, Fault> {
        Ok(false)
    }

    fn refusal(&self, _: &Table, _: &Move) -> &'static str {
        "tap the first column"
    }

    fn cost(&self, _: &Board, _: &Move) -> u32 {
        1
    }

    fn finds_matches(&self) -> bool {
        false
    }

    fn deal(&self, table: &mut Table, rules: &mut dyn Rules, open: CellSet) -> Result<(), Fault> {
        table.deal(self, rules, open)
    }

    fn fall(&self, table: &mut Table, rules: &mut dyn Rules) -> Result<(), Fault> {
        table.fall(rules, table.setup().refill)
    }

    fn shuffles(&self) -> bool {
        false
    }

    fn arrow(&self, board: &Board, direction: Direction) -> Option<Move> {
        let bottom = Cell::at(0, board.height() - 1)?;
        (direction == Direction::Down).then(|| Move::tap(bottom))
    }
}
