//! A playtest's games, one at a time.

use gridfall_core::{Fault, Game};

use super::worker::PlaytestWorker;
use super::{Insight, Monitor, Playtest, Stats};
use crate::panics::catch_panic;

/// Plays any game of a playtest when asked, for a caller with its own order and its own threads.
/// A game that the monitor cancels is cut short, and its results mean nothing.
pub struct Tester<'a> {
    plan: &'a Playtest,
    worker: PlaytestWorker<'a>,
}

impl<'a> Tester<'a> {
    /// Ready to play `game`'s level as `plan` says.
    pub fn new(plan: &'a Playtest, game: Game, monitor: &'a Monitor) -> Result<Self, Fault> {
        let worker = catch_panic(|| PlaytestWorker::new(plan, game, monitor))?;
        Ok(Self { plan, worker })
    }

    /// The results of game `number`, as fast as they can be had: without extra moves.
    pub fn play(&mut self, number: u64) -> Result<Stats, Fault> {
        self.results(number, 0)
    }

    /// All that game `number` tells.
    pub fn study(&mut self, number: u64) -> Result<(Stats, Insight), Fault> {
        self.worker.observe();
        let stats = self.results(number, self.plan.extra_moves);
        let insight = self.worker.insight.take().unwrap_or_default();
        Ok((stats?, insight))
    }

    fn results(&mut self, number: u64, extra_moves: u32) -> Result<Stats, Fault> {
        self.worker.stats = Stats::new(&self.worker.game, extra_moves);
        catch_panic(|| self.worker.play(self.plan.seed.wrapping_add(number)))??;
        Ok(std::mem::take(&mut self.worker.stats))
    }
}
