//! Watching and cancelling a playtest from another thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::WinRate;

/// A window on running playtests. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    cancel: Arc<AtomicBool>,
    so_far: Arc<Mutex<FinishedGames>>,
}

/// The totals of some finished games.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FinishedGames {
    pub(super) rate: WinRate,
    pub(super) score: i128,
}

impl Monitor {
    /// Stops the playtest within a move.
    pub fn cancel(&self) {
        self.cancel.store(true, Relaxed);
    }

    /// Whether it has been cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Relaxed)
    }

    /// The games finished and won so far.
    pub fn rate(&self) -> WinRate {
        self.finished().rate
    }

    /// The mean score of the games finished so far.
    pub fn mean_score(&self) -> f64 {
        let finished = *self.finished();
        finished.score as f64 / finished.rate.games.max(1) as f64
    }

    pub(crate) fn cancel_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancel)
    }

    pub(super) fn add(&self, more: FinishedGames) {
        let mut finished = self.finished();
        finished.rate.games += more.rate.games;
        finished.rate.wins += more.rate.wins;
        finished.score += more.score;
    }

    fn finished(&self) -> MutexGuard<'_, FinishedGames> {
        self.so_far.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
