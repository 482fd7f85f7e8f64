//! FROZEN. Native rules: ten points a piece, a score goal, and a count of the moves.

use std::sync::Arc;

use gridfall_core::{
    Catalog, Cause, Cell, Fault, Finale, Game, Goal, GoalInfo, LayerType, Match, Moment, Move,
    Moves, Pair, Params, Piece, PieceType, Place, Progress, Rules, Setup, Subject, Table, Trigger,
    Value, Wave,
};

#[derive(Clone)]
struct Tens(Arc<Catalog>);

/// A level of `sweep` that is won in exactly three moves, of 40 points each.
pub(super) fn setup() -> Setup {
    let mut setup = Setup::default();
    setup.mode = "sweep".to_owned();
    setup.moves = Some(6);
    setup.goals = vec![Goal {
        kind: "score".to_owned(),
        keys: Params::from([("count".to_owned(), Value::Int(120))]),
    }];
    setup
}

pub(super) fn game(setup: &Setup, seed: u64) -> Result<Game, Vec<Fault>> {
    let mut catalog = Catalog::default();
    let mut stone = PieceType::new("stone");
    (stone.colored, stone.movable, stone.falls) = (false, false, true);
    catalog.declare_piece(stone).unwrap();
    catalog.declare_layer(LayerType::new("dust")).unwrap();
    for goal in &setup.goals {
        let mut info = GoalInfo::default();
        (info.kind, info.keys) = (goal.kind.clone(), goal.keys.clone());
        info.label = "Points".to_owned();
        catalog.goals.push(info);
    }
    let rules = Box::new(Tens(Arc::new(catalog)));
    Game::new(setup, rules, &super::mechanic::mechanics(), seed)
}

impl Rules for Tens {
    fn fork(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }

    fn catalog(&self) -> Arc<Catalog> {
        Arc::clone(&self.0)
    }

    fn score(&mut self, _: &mut Table, wave: &Wave) -> Result<i64, Fault> {
        Ok(10 * i64::from(wave.cleared))
    }

    fn act(&mut self, table: &mut Table, moment: Moment) -> Result<(), Fault> {
        let before = table.state().recall("sweeps").and_then(Value::as_int);
        let sweeps = match moment {
            Moment::Start => 0,
            Moment::AfterMove => before.unwrap_or(0) + 1,
            _ => return Ok(()),
        };
        table.remember(&Arc::from("sweeps"), Some(Value::Int(sweeps)));
        Ok(())
    }

    fn goal(&mut self, table: &mut Table, index: usize) -> Result<Progress, Fault> {
        let count = self.0.goals[index].keys.get("count");
        let need = count.and_then(Value::as_int).ok_or_else(|| {
            let key = Some("count".to_owned());
            Fault::new(Place::Goal { index, key }, "no count").with_help("add one".to_owned())
        })?;
        let have = table.state().score();
        let met = have >= need;
        Ok(Progress { have, need, met })
    }

    fn begin(&mut self) {}

    fn special_for(&mut self, _: &mut Table, _: &Match) -> Result<Option<(Cell, Piece)>, Fault> {
        Ok(None)
    }

    fn piece_points(&mut self, _: &mut Table, _: u32) -> Result<Option<i64>, Fault> {
        Ok(None)
    }

    fn combine(&mut self, table: &mut Table, pair: &Pair) -> Result<(), Fault> {
        table.blast([pair.first.0, pair.second.0].into_iter().collect());
        Ok(())
    }

    fn react(&mut self, _: &mut Table, _: Trigger, _: Subject, _: Cause) -> Result<(), Fault> {
        Ok(())
    }

    fn finale(&mut self, _: &mut Table, _: Finale) -> Result<bool, Fault> {
        Ok(false)
    }

    fn spawn(&mut self, _: &mut Table, _: Cell) -> Result<Option<Piece>, Fault> {
        Ok(None)
    }

    fn deal_counts(&mut self, _: &mut Table, _: usize) -> Result<Option<[usize; 8]>, Fault> {
        Ok(None)
    }

    fn aim(&mut self, _: &mut Table, _: usize) -> Result<i64, Fault> {
        Ok(0)
    }

    fn hopeless(&mut self, _: &mut Table, _: usize) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    fn stars(&mut self, _: &mut Table) -> Result<Option<u8>, Fault> {
        Ok(None)
    }

    fn next_stage(&mut self, _: &mut Table) -> Result<Option<Params>, Fault> {
        Ok(None)
    }

    fn list_moves(&mut self, _: &mut Table, _: &mut Moves) -> Result<(), Fault> {
        Ok(())
    }

    fn allows(&mut self, _: &mut Table, _: &Move) -> Result<bool, Fault> {
        Ok(false)
    }

    fn play(&mut self, _: &mut Table, _: &Move) -> Result<(), Fault> {
        Ok(())
    }

    fn culprit(&self) -> Place {
        Place::Level
    }
}
