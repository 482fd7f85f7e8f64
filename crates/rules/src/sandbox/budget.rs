//! The limits on what scripts do in one move.
//!
//! An *operation* is one step of Rhai, whatever it handles. *Work* is what steps cost beyond that
//! when they copy, search or sort large values, in steps of roughly a nanosecond. Rhai's own
//! counter is not used, since it misses the operations inside closures.

use std::{cell::Cell, ops};

use super::{Stop, stop};
use crate::errors::ScriptResult;

/// Operations for one move, deal or load.
pub(crate) const OPERATIONS: u64 = 1_000_000;
/// Work for the same.
pub(crate) const WORK: u64 = 1_000_000_000;
/// Rhai counts up to this many operations for a probe before the probe can give them back.
const PROBE_OPERATIONS: u64 = 2;

/// What has been used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    pub(crate) operations: u64,
    pub(crate) work: u64,
}

impl Budget {
    /// The limit that has been passed, if any.
    #[inline]
    pub(crate) fn overrun(self) -> Option<Stop> {
        if self.operations > OPERATIONS {
            Some(Stop::Operations)
        } else {
            (self.work > WORK).then_some(Stop::Work)
        }
    }

    /// Whether both counts are within their limits.
    #[inline]
    pub(crate) fn is_within_limits(self) -> bool {
        self.operations <= OPERATIONS && self.work <= WORK
    }
}

impl ops::Add for Budget {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            operations: self.operations + other.operations,
            work: self.work + other.work,
        }
    }
}

impl ops::Sub for Budget {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            operations: self.operations.saturating_sub(other.operations),
            work: self.work.saturating_sub(other.work),
        }
    }
}

thread_local! {
    static OPERATIONS_USED: Cell<u64> = const { Cell::new(0) };
    static WORK_USED: Cell<u64> = const { Cell::new(0) };
    /// The most operations that may be used: 0 once the script has been stopped.
    static ALLOWED: Cell<u64> = const { Cell::new(u64::MAX) };
    static FINISHED_RUNS: Cell<Budget> = const { Cell::new(Budget { operations: 0, work: 0 }) };
}

/// The counters of the run that another has interrupted, and what the new one began with.
pub(super) struct Interrupted {
    used: Budget,
    allowed: u64,
    began_with: Budget,
}

fn set_used(used: Budget) {
    OPERATIONS_USED.set(used.operations);
    WORK_USED.set(used.work);
}

pub(super) fn begin(began_with: Budget) -> Interrupted {
    let outer = Interrupted {
        used: used(),
        allowed: ALLOWED.replace(OPERATIONS + PROBE_OPERATIONS),
        began_with,
    };
    set_used(began_with);
    outer
}

pub(super) fn end(outer: Interrupted) -> Budget {
    let total = used();
    FINISHED_RUNS.set(FINISHED_RUNS.get() + (total - outer.began_with));
    set_used(outer.used);
    ALLOWED.set(outer.allowed);
    total
}

/// What the move has used so far.
#[inline]
pub(super) fn used() -> Budget {
    Budget {
        operations: OPERATIONS_USED.get(),
        work: WORK_USED.get(),
    }
}

/// What all finished runs on this thread have used together.
pub(crate) fn used_by_finished_runs() -> Budget {
    FINISHED_RUNS.get()
}

/// The operations among those. Tests compare what the two ways of running a hook are charged.
pub fn operations_used() -> u64 {
    FINISHED_RUNS.get().operations
}

/// Adds what a call has used outside the sandbox.
#[inline]
pub(crate) fn count_as_finished(used: Budget) {
    FINISHED_RUNS.set(FINISHED_RUNS.get() + used);
}

/// For a run that is a part of such a call.
pub(crate) fn without_counting_as_finished<T>(run: impl FnOnce() -> T) -> T {
    let before = FINISHED_RUNS.get();
    let result = run();
    FINISHED_RUNS.set(before);
    result
}

/// Counts one operation, and says whether the script may go on.
#[inline]
pub(super) fn count_operation() -> bool {
    charge_operations(1);
    OPERATIONS_USED.get() <= ALLOWED.get() || {
        drop(stop(Stop::Operations));
        false
    }
}

/// Charges something that is worth several operations. The script stops at its next one.
#[inline]
pub(crate) fn charge_operations(operations: u64) {
    OPERATIONS_USED.set(OPERATIONS_USED.get() + operations);
}

/// Gives back the operations that Rhai counted for a probe, which the script did not write.
#[inline]
pub(super) fn refund_operations(operations: u64) {
    OPERATIONS_USED.set(OPERATIONS_USED.get().saturating_sub(operations));
}

/// Charges `work`. If that is too much the script is stopped, whether or not the error is
/// passed on.
#[inline]
pub(crate) fn charge_work(work: u64) -> ScriptResult<()> {
    let total = WORK_USED.get() + work.min(WORK + 1);
    WORK_USED.set(total);
    if total > WORK {
        return Err(stop(Stop::Work));
    }
    Ok(())
}

pub(super) fn refuse_all() {
    ALLOWED.set(0);
}

pub(super) fn is_stopped() -> bool {
    ALLOWED.get() == 0
}
