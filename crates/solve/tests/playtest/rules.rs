//! Rules and levels for the tests.

use std::sync::Arc;

use gridfall_core::{
    Catalog, Color, Fault, Game, Goal, GoalInfo, Mechanics, Moment, Place, Progress, Rules, Setup,
    Table, Value, Wave,
};

/// The goals are `score`, `order` (a solved sliding puzzle) and each colour's name. The
/// parameter `fail_at` is a score at which the rules fail, and `panic_at` one at which they panic.
#[derive(Clone)]
struct Simple(Arc<Catalog>);

impl Rules for Simple {
    fn fork(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }

    fn catalog(&self) -> Arc<Catalog> {
        Arc::clone(&self.0)
    }

    fn score(&mut self, _: &mut Table, wave: &Wave) -> Result<i64, Fault> {
        Ok((wave.cleared * wave.cleared).into())
    }

    fn act(&mut self, table: &mut Table, _: Moment) -> Result<(), Fault> {
        let panics =
            table.setup().params.get("panic_at") == Some(&Value::Int(table.state().score()));
        assert!(!panics, "a very unlucky score");
        if table.setup().params.get("fail_at") == Some(&Value::Int(table.state().score())) {
            return Err(Fault::new(Place::Level, "an unlucky score"));
        }
        Ok(())
    }

    fn goal(&mut self, table: &mut Table, index: usize) -> Result<Progress, Fault> {
        let goal = &self.0.goals[index];
        let have = match Color::parse(&goal.kind) {
            Some(color) => table.state().collected_color(color).into(),
            None if goal.kind == "order" => (distance(table) == 0).into(),
            None => table.state().score(),
        };
        let need = goal.keys.get("count").and_then(Value::as_int).unwrap_or(1);
        Ok(Progress {
            have,
            need,
            met: have >= need,
        })
    }

    fn aim(&mut self, table: &mut Table, index: usize) -> Result<i64, Fault> {
        Ok(if self.0.goals[index].kind == "order" {
            -distance(table)
        } else {
            0
        })
    }
}

/// How far the tiles are from their places, in all.
fn distance(table: &Table) -> i64 {
    let (board, width) = (table.board(), table.board().width());
    let tiles = board
        .cells()
        .iter()
        .filter_map(|cell| Some((cell, board.piece(cell)?.value - 1)));
    tiles
        .map(|(cell, home)| {
            i64::from(cell.x().abs_diff(home % width) + cell.y().abs_diff(home / width))
        })
        .sum()
}

pub(crate) fn build(setup: &Setup) -> Result<Game, Vec<Fault>> {
    let mut catalog = Catalog::default();
    catalog.hud.score = setup.mode != "slide";
    for goal in &setup.goals {
        let mut info = GoalInfo::default();
        (info.kind, info.keys) = (goal.kind.clone(), goal.keys.clone());
        info.at_end = setup.mode == "collapse";
        catalog.goals.push(info);
    }
    Game::new(
        setup,
        Box::new(Simple(Arc::new(catalog))),
        &Mechanics::stock(),
        0,
    )
}

/// Match-3 with `goals`, once `change` has had its way with it.
pub(crate) fn level(goals: &[(&str, i64)], change: impl FnOnce(&mut Setup)) -> Game {
    let mut setup = Setup::default();
    for &(kind, count) in goals {
        let keys = [("count".to_owned(), Value::Int(count))].into();
        setup.goals.push(Goal {
            kind: kind.to_owned(),
            keys,
        });
    }
    change(&mut setup);
    build(&setup).unwrap()
}

/// Twenty red and ten blue gems in `moves`.
pub(crate) fn collecting(moves: u32) -> Game {
    level(&[("blue", 10), ("red", 20)], |setup| {
        setup.moves = Some(moves)
    })
}

pub(crate) fn sliding(side: u32) -> Game {
    level(&[("order", 1)], |setup| {
        (setup.mode, setup.size) = ("slide".to_owned(), Some((side, side)))
    })
}

pub(crate) fn collapsing(target: i64) -> Game {
    level(&[("score", target)], |setup| {
        (setup.mode, setup.size, setup.colors) = ("collapse".to_owned(), Some((6, 6)), Some(3))
    })
}
