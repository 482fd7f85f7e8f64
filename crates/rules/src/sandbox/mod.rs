//! Running Rhai so that no script can crash the program, hang it or fill its memory.
//! `docs/sandbox.md` explains the design.
//!
//! Every limit is a count that follows from the script and the answers that it gets. None
//! depends on the clock, the allocator or the thread, so a script fails in the same way
//! wherever it runs.

pub(crate) mod budget;
mod built_ins;
mod captures;
mod engine;
mod function;
mod guard;
mod instrument;
pub(crate) mod memory;
mod panics;
mod probes;
mod replacements;
mod size;

use std::{
    cell::RefCell,
    collections::BTreeMap,
    sync::{Arc, RwLock},
};

use rhai::{Dynamic, EvalAltResult, ImmutableString, Position};

use self::budget::Budget;
pub use self::engine::with_deep_stack;
pub(crate) use self::{
    built_ins::changes_first_argument,
    captures::{Loaded, without_captures},
    engine::{MAX_ARRAY, MAX_CALL_DEPTH, MAX_MAP, MAX_TEXT, compile, new_engine, run_file},
    guard::register,
    size::{MAX_NESTING, MAX_VALUE_BYTES, Size},
};
use crate::errors::ScriptResult;

/// The constants at the top of a file, as Rhai keeps them.
pub(crate) type Constants = Arc<RwLock<BTreeMap<ImmutableString, Dynamic>>>;

/// Why the sandbox stopped a script. A script cannot catch this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Operations,
    Work,
    Memory,
    ValueTooLarge,
    NestedTooDeep,
    Panic(String),
}

/// A function or a loop that an error has passed through on its way out.
#[derive(Debug)]
pub(crate) enum Unwound {
    /// `at` is where in the function the error arose, or the call that it came out of.
    Function { name: String, at: Position },
    /// `before` is what had been used when the loop began.
    Loop { at: Position, before: Budget },
}

/// Why the last function that could have given a cell or a piece gave `()`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Absence {
    OffBoard,
    EmptyCell,
}

/// All that is known of a run that failed.
#[derive(Debug)]
pub(crate) struct Failure {
    /// `None` if the script ended before it noticed that it was stopped.
    pub(crate) error: Option<Box<EvalAltResult>>,
    pub(crate) stop: Option<Stop>,
    /// Innermost first.
    pub(crate) unwound: Vec<Unwound>,
    pub(crate) used: Budget,
    pub(crate) absence: Option<Absence>,
}

/// What lasts for one run, apart from the counters.
#[derive(Default)]
struct RunState {
    stop: Option<Stop>,
    unwound: Vec<Unwound>,
    absence: Option<Absence>,
    captures: captures::Captures,
    /// The indices in the assignments that are being evaluated, outermost first.
    assigned_indices: Vec<Dynamic>,
    /// Whether the value of the innermost of those assignments holds a closure with captures.
    assigning_closure: bool,
    /// Those of the file whose top level has just reached its end.
    constants: Option<Constants>,
}

thread_local! {
    static RUN: RefCell<RunState> = RefCell::default();
}

/// Stops the running script for good, and gives the error that unwinds it.
#[cold]
fn stop(cause: Stop) -> Box<EvalAltResult> {
    budget::refuse_all();
    RUN.with_borrow_mut(|run| {
        run.stop.get_or_insert(cause);
    });
    EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
}

/// Notes why a function is about to give `()`, in case the script goes on to use it.
pub(crate) fn note_absence(absence: Absence) {
    RUN.with_borrow_mut(|run| run.absence = Some(absence));
}

/// Runs a mod's top level, and adds what it leaves behind to `loaded`.
pub(crate) fn load(
    loaded: &mut Loaded,
    script: impl FnOnce() -> ScriptResult<()>,
) -> Result<(), Box<Failure>> {
    let added = run(loaded, &mut Budget::default(), || {
        captures::begin_loading();
        script()?;
        captures::freeze()
    })?;
    loaded.extend(added);
    Ok(())
}

/// Runs `script`, which calls into Rhai, and adds what it uses to `budget`. Runs may nest, as a
/// test's games do inside the test, and each has limits of its own.
pub(crate) fn run<T>(
    loaded: &Loaded,
    budget: &mut Budget,
    script: impl FnOnce() -> ScriptResult<T>,
) -> Result<T, Box<Failure>> {
    let outer = (RUN.take(), budget::begin(*budget), memory::begin(loaded));
    let result = captures::lend(loaded, || panics::silenced(|| panics::catch(script)));
    memory::end(outer.2);
    *budget = budget::end(outer.1);
    let finished = RUN.replace(outer.0);
    finished.captures.release();
    match (result, finished.stop.or_else(|| budget.overrun())) {
        (Ok(value), None) => Ok(value),
        (result, stop) => Err(Box::new(Failure {
            error: result.err(),
            stop,
            unwound: finished.unwound,
            used: *budget,
            absence: finished.absence,
        })),
    }
}
