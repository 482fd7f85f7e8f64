//! The cap on the memory of a level's scripts.
//!
//! The count is an upper estimate. Each value that a script makes or copies adds its size, and
//! nothing is subtracted when Rhai drops one. Instead, when the count has grown by much, the next
//! round of a loop or end of a function *recounts*: at those points all that the function has
//! made and still holds is in its variables, in `this` or in captured variables, which can be
//! measured. What its callers hold is taken to be the count when it was called, its *floor*.

use std::cell::Cell;

use rhai::{Dynamic, EvalContext};

use super::{
    Loaded, Stop,
    budget::charge_work,
    captures,
    size::{MAX_VALUE_BYTES, Size, is_scalar},
    stop,
};
use crate::errors::ScriptResult;

/// The cap for one game. The three parts below have fixed shares, so that none can make another
/// fail.
pub(crate) const TOTAL: u64 = 256 << 20;
/// The share of the hook cache, which is emptied when it is full.
pub(crate) const CACHE: u64 = 16 << 20;
/// The part of that share for what the fast path keeps between calls.
pub(crate) const FAST_PATH: u64 = 2 << 20;
/// The share of what `remember` keeps.
pub(crate) const REMEMBERED: u64 = 48 << 20;
/// The share of compiled scripts, their constants and the values of the running hook.
pub(crate) const SCRIPTS: u64 = TOTAL - CACHE - REMEMBERED;

/// A loop recounts after growth of half of what was last measured, but within these bounds. What
/// it has dropped and not recounted joins the floor of each function that it calls, so the step
/// is small unless measuring is slow.
const SMALLEST_STEP: u64 = 1 << 20;
const LARGEST_STEP: u64 = 8 << 20;
/// Functions recount when they end once the count is above this.
const FUNCTIONS_RECOUNT_ABOVE: u64 = 16 << 20;
/// Less growth than this in a function is left for a caller to recount.
const NEGLIGIBLE: u64 = 1 << 10;

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    /// Bytes that stay for as long as the scripts are loaded.
    kept: u64,
    /// Bytes of the running script's values.
    values: u64,
    /// Bytes in captured variables at the last recount.
    captured: u64,
    /// All the bytes that the last recount measured.
    measured: u64,
    baseline: Baseline,
    longest_text: u64,
    /// The most work to copy a value with curried arguments.
    largest_closure: u64,
}

/// What the innermost function or loop compares the count with.
#[derive(Clone, Copy, Default)]
pub(super) struct Baseline {
    /// The part of `values` that a recount cannot see.
    floor: u64,
    /// `values` when the loop began or last recounted.
    last_count: u64,
}

thread_local! {
    static COUNTS: Cell<Counts> = const {
        Cell::new(Counts {
            kept: 0,
            values: 0,
            captured: 0,
            measured: 0,
            baseline: Baseline { floor: 0, last_count: 0 },
            longest_text: 0,
            largest_closure: 0,
        })
    };
}

#[inline(always)]
fn update<T>(change: impl FnOnce(&mut Counts) -> T) -> T {
    COUNTS.with(|cell| {
        let mut counts = cell.get();
        let result = change(&mut counts);
        cell.set(counts);
        result
    })
}

pub(super) fn begin(loaded: &Loaded) -> Counts {
    COUNTS.replace(loaded.counts)
}

pub(super) fn end(outer: Counts) {
    COUNTS.set(outer);
}

/// The counts that every later run starts from, now that a top level has finished.
pub(super) fn after_loading() -> Counts {
    Counts {
        values: 0,
        captured: 0,
        measured: 0,
        baseline: Baseline::default(),
        ..COUNTS.get()
    }
}

/// Counts `bytes` of a value that the script has just made.
#[inline]
pub(super) fn hold(bytes: u64) -> ScriptResult<()> {
    let total = update(|counts| {
        counts.values += bytes.min(TOTAL);
        counts.kept + counts.values + counts.captured
    });
    if total > SCRIPTS {
        return Err(stop(Stop::Memory));
    }
    Ok(())
}

/// Counts `bytes` that stay for as long as the scripts are loaded. If that is too much the script
/// is stopped, whether or not the error is passed on.
pub(crate) fn keep(bytes: u64) -> ScriptResult<()> {
    update(|counts| counts.kept += bytes.min(TOTAL));
    hold(0)
}

/// Charges the memory and the work of a value that has just been made or copied.
#[inline(always)]
pub(super) fn charge_copy(value: &Dynamic) -> ScriptResult<Size> {
    if is_scalar(value) {
        return Ok(Size::default());
    }
    let size = Size::of(value)?;
    if size.bytes > MAX_VALUE_BYTES {
        return Err(stop(Stop::ValueTooLarge));
    }
    if size.has_captures {
        update(|counts| counts.largest_closure = counts.largest_closure.max(size.work_to_copy()));
    }
    hold(size.bytes)?;
    charge_work(size.work_to_copy())?;
    Ok(size)
}

#[inline]
pub(super) fn note_text(bytes: usize) {
    update(|counts| counts.longest_text = counts.longest_text.max(bytes as u64));
}

/// The bytes of the longest text measured so far: a bound for costs that cannot be measured.
pub(super) fn longest_text() -> u64 {
    COUNTS.get().longest_text
}

/// The same for the work of copying a function pointer.
pub(super) fn largest_closure() -> u64 {
    COUNTS.get().largest_closure
}

/// Begins a function, a file or a loop. `hides_values` says that all values so far may be held
/// where a recount from inside it cannot see them.
#[inline]
pub(super) fn enter(hides_values: bool) -> Baseline {
    update(|counts| {
        let outer = counts.baseline;
        counts.baseline.last_count = counts.values;
        if hides_values {
            counts.baseline.floor = counts.values;
        }
        outer
    })
}

#[inline]
pub(super) fn leave(outer: Baseline) {
    update(|counts| counts.baseline = outer);
}

/// Notes that the innermost loop holds `bytes` outside any variable: what it iterates over.
pub(super) fn hide(bytes: u64) {
    update(|counts| counts.baseline.floor += bytes);
}

#[inline]
pub(super) fn begin_round(context: &EvalContext) -> ScriptResult<()> {
    let counts = COUNTS.get();
    let step = (counts.measured / 2).clamp(SMALLEST_STEP, LARGEST_STEP);
    if counts.values > counts.baseline.last_count + step {
        recount(context, 0, &Dynamic::UNIT)?;
    }
    Ok(())
}

/// The function's `parameters` are still in scope, but are about to be dropped.
#[inline]
pub(super) fn end_function(
    context: &EvalContext,
    parameters: usize,
    result: &Dynamic,
) -> ScriptResult<()> {
    let counts = COUNTS.get();
    if counts.values > FUNCTIONS_RECOUNT_ABOVE.max(counts.baseline.floor + NEGLIGIBLE) {
        recount(context, parameters, result)?;
    }
    Ok(())
}

#[cold]
fn recount(context: &EvalContext, skipped: usize, result: &Dynamic) -> ScriptResult<()> {
    let variables = context.scope().iter_raw().skip(skipped);
    let mut visible = Size::default();
    for value in (variables.map(|(.., value)| value).chain(context.this_ptr())).chain([result]) {
        visible.add(value)?;
    }
    let captured = captures::measure()?;
    update(|counts| {
        counts.values = counts.values.min(counts.baseline.floor + visible.bytes);
        counts.baseline.last_count = counts.values;
        counts.captured = captured.bytes;
        counts.measured = visible.bytes + captured.bytes;
    });
    // Rhai does not look through these values too, which halves the work.
    charge_work((visible.work_to_scan() + captured.work_to_scan()) / 2)?;
    hold(0)
}
