//! How long a search may go on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The least time that a search gets for its first line.
const GRACE: Duration = Duration::from_millis(100);

/// The time and effort allowed for one call, shared by its threads.
pub(super) struct SearchBudget {
    started: Instant,
    time: Duration,
    effort: Option<u64>,
    cancel: Option<Arc<AtomicBool>>,
    positions: AtomicU64,
    stopped: AtomicBool,
}

impl SearchBudget {
    pub(super) fn new(
        time: Duration,
        effort: Option<u64>,
        cancel: Option<Arc<AtomicBool>>,
    ) -> Self {
        Self {
            started: Instant::now(),
            time,
            effort,
            cancel,
            positions: AtomicU64::new(0),
            stopped: AtomicBool::new(false),
        }
    }

    /// Records positions looked at, and says whether the search may go on.
    pub(super) fn spend(&self, positions: u64) -> bool {
        self.positions.fetch_add(positions, Relaxed);
        self.remains()
    }

    pub(super) fn remains(&self) -> bool {
        !self.stopped.load(Relaxed)
            && !self.cancelled()
            && self.effort.is_none_or(|effort| self.positions() < effort)
            && self.elapsed() < self.time
    }

    /// Whether there is time for work without which there is no answer at all.
    pub(super) fn in_grace(&self) -> bool {
        !self.cancelled() && self.elapsed() < self.time.max(GRACE)
    }

    pub(super) fn cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    /// Ends the search on every thread, because there is nothing more to find.
    pub(super) fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Lets another search have what is left.
    pub(super) fn resume(&self) {
        self.stopped.store(false, Relaxed);
    }

    /// The share used so far, from 0 to 1, by which searches plan their work.
    ///
    /// With an effort limit the clock plays no part, so that results repeat.
    pub(super) fn used(&self) -> f64 {
        let share = match self.effort {
            Some(effort) => self.positions() as f64 / effort.max(1) as f64,
            None => self.elapsed().as_secs_f64() / self.time.as_secs_f64().max(1e-9),
        };
        share.min(1.0)
    }

    /// The limit on positions. With one, the result must not depend on the machine.
    pub(super) fn effort(&self) -> Option<u64> {
        self.effort
    }

    pub(super) fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}
