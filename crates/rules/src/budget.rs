//! The limit on the work that scripts do in one move.
//!
//! Rhai's own counter misses work inside closures, and `sort` and `try` swallow its error.
//! This one counts everything, keeps refusing once spent, and is read after every call.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

/// Operations for one move, deal or load.
pub(crate) const OPERATIONS: u64 = 1_000_000;
/// A backstop for operations that are each slow, such as sorting a long array.
pub(crate) const TIME: Duration = Duration::from_millis(700);
/// Short calls never look at the clock, so a stalled machine cannot fail an ordinary hook.
const CLOCK_EVERY: u64 = 64;
const UNTIMED: u64 = 512;

/// What has been used so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    pub(crate) operations: u64,
    pub(crate) time: Duration,
}

#[derive(Clone, Copy, Default)]
struct Meter {
    budget: Budget,
    last_look: Option<Instant>,
}

thread_local! {
    static METER: Cell<Meter> = Cell::default();
}

impl Budget {
    /// Why the budget is spent, if it is.
    #[inline]
    pub(crate) fn overrun(&self) -> Option<&'static str> {
        if self.operations > OPERATIONS {
            Some("the scripts ran for more than a million operations in one move")
        } else if self.time > TIME {
            Some("the scripts ran for more than 0.7 seconds in one move")
        } else {
            None
        }
    }

    /// Runs `work`, and adds what its scripts use.
    pub(crate) fn charge<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let last_look = (self.operations > UNTIMED).then(Instant::now);
        let mut outer = METER.replace(Meter {
            budget: *self,
            last_look,
        });
        let result = work();
        let mut inner = METER.get();
        inner.look();
        *self = inner.budget;
        // A test script is not charged for the time of the games that it plays.
        outer.last_look = None;
        METER.set(outer);
        result
    }
}

impl Meter {
    fn look(&mut self) {
        if self.budget.operations > UNTIMED {
            let now = Instant::now();
            self.budget.time += self
                .last_look
                .replace(now)
                .map_or(Duration::ZERO, |last| now - last);
        }
    }
}

/// Counts one operation, and says whether the script may go on.
pub(crate) fn count_operation() -> bool {
    spend(1);
    METER.get().budget.overrun().is_none()
}

/// Charges native work that is worth several operations. The next [`tick`] notices.
pub(crate) fn spend(operations: u64) {
    let mut meter = METER.get();
    let looks = |meter: &Meter| meter.budget.operations / CLOCK_EVERY;
    let before = looks(&meter);
    meter.budget.operations += operations;
    if looks(&meter) != before {
        meter.look();
    }
    METER.set(meter);
}
