//! The search bot in a game without chance, where a whole line can be planned.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gridfall_core::{Fault, Game, Move, Rng};

use super::game_kind::GameKind;
use crate::panics::is_panic;
use crate::solver::plan;
use crate::{Options, SolveError};

/// The positions that the solver may look at for one game.
const EFFORT: u64 = 20_000;

#[derive(Debug)]
pub(super) struct Plan {
    cancel: Arc<AtomicBool>,
    tried: bool,
    /// The solver has proven that no line wins.
    pub(super) is_hopeless: bool,
    /// The moves still to make, last first.
    line: Vec<Move>,
}

impl Plan {
    pub(super) fn new(cancel: Arc<AtomicBool>) -> Self {
        Self {
            cancel,
            tried: false,
            is_hopeless: false,
            line: Vec::new(),
        }
    }

    pub(super) fn forget(&mut self) {
        (self.tried, self.is_hopeless) = (false, false);
        self.line.clear();
    }

    /// The next planned move, if there is a plan and it still holds.
    pub(super) fn next(&mut self, game: &mut Game, rng: &mut Rng) -> Result<Option<Move>, Fault> {
        if !std::mem::replace(&mut self.tried, true) {
            self.make_plan(game, rng)?;
        }
        let next = self.line.pop().filter(|made| game.check(made).is_ok());
        if next.is_none() {
            self.line.clear();
        }
        Ok(next)
    }

    fn make_plan(&mut self, game: &mut Game, rng: &mut Rng) -> Result<(), Fault> {
        let start = game.state().clone();
        let kind = GameKind::of(game, rng);
        game.restore(&start);
        if kind?.chance {
            return Ok(());
        }
        // Chance may still lie further on, and the solver must not see how it falls.
        let imagined = game.imagine(rng.next_u64());
        let options = Options {
            time: Duration::from_secs(3600),
            effort: Some(EFFORT),
            threads: 1,
            cancel: Some(Arc::clone(&self.cancel)),
            ..Options::default()
        };
        let solved = imagined
            .map_err(SolveError::Fault)
            .and_then(|()| plan(game, options));
        game.restore(&start);
        match solved {
            Ok(solution) => {
                self.is_hopeless = solution.unwinnable;
                self.line.extend(solution.moves().cloned());
                self.line.reverse();
            }
            Err(SolveError::Fault(fault)) if is_panic(&fault) => return Err(fault),
            // Without a plan the bot looks ahead instead, and meets any fault in the rules there.
            Err(_) => {}
        }
        Ok(())
    }
}
