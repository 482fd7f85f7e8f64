//! A mode that the rules declare: they list the moves and make them.

use crate::{Defaults, Fault, Gesture, Mechanic, ModeType, Move, Moves, Rules, Table};

pub(crate) struct Declared(pub(crate) ModeType);

impl Mechanic for Declared {
    fn name(&self) -> &str {
        &self.0.name
    }

    fn gesture(&self) -> Gesture {
        self.0.gesture
    }

    fn defaults(&self) -> Defaults {
        self.0.defaults.clone()
    }

    fn finds_matches(&self) -> bool {
        self.0.matches
    }

    fn shuffles(&self) -> bool {
        self.0.shuffles
    }

    fn ignored_keys(&self) -> &[&str] {
        if self.0.gravity {
            &[]
        } else {
            &[
                "refill",
                "diagonals",
                "spawners",
                "portals",
                "gravity",
                "spawns",
            ]
        }
    }

    fn list_moves(
        &self,
        table: &mut Table,
        rules: &mut dyn Rules,
        moves: &mut Moves,
    ) -> Result<(), Fault> {
        rules.list_moves(table, moves)
    }

    fn allows(&self, table: &mut Table, rules: &mut dyn Rules, made: &Move) -> Result<bool, Fault> {
        rules.allows(table, made)
    }

    fn play(&self, table: &mut Table, rules: &mut dyn Rules, made: &Move) -> Result<(), Fault> {
        table.begin_at(made);
        rules.play(table, made)
    }

    fn fall(&self, table: &mut Table, rules: &mut dyn Rules) -> Result<(), Fault> {
        if self.0.gravity {
            table.fall(rules, table.setup().refill)
        } else {
            Ok(())
        }
    }
}
