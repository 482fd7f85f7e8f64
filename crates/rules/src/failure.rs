//! A failed run, retold as a fault: its cause, its place, and the calls and loops that led to it.

use gridfall_core::{Fault, Place};
use rhai::{EvalAltResult as Error, Position};

use crate::{
    errors::{innermost, placed, runtime_fault, too_large, unplaced_fault},
    sandbox::{Failure, MAX_NESTING, Stop, Unwound, budget::Budget, memory},
    source::SourceMap,
};

/// Longer traces lose their middle.
const MAX_TRACE_LINES: usize = 10;

/// What was running.
#[derive(Clone, Copy)]
pub(crate) enum Started<'a> {
    TopLevel,
    /// A hook or a test, as a message names it, and where it begins.
    Function(&'a str, Position),
}

impl Failure {
    pub(crate) fn into_fault(self, sources: &SourceMap, started: Started) -> Fault {
        let (during, start) = match started {
            Started::TopLevel => ("while loading", Position::NONE),
            Started::Function(_, position) => ("in one move", position),
        };
        let fault = match (&self.stop, &self.error) {
            (Some(stop), _) => stop_fault(stop, during),
            (None, Some(error)) => runtime_fault(error, sources, self.absence),
            (None, None) => unplaced_fault("the script was stopped"),
        };
        let position = self.runaway_loop().unwrap_or_else(|| self.position());
        let help: Vec<_> = (fault.help().map(str::to_owned).into_iter())
            .chain(self.trace(sources, started))
            .collect();
        let place = match self.error.as_deref().and_then(raised_place) {
            Some(place) if self.stop.is_some() => place,
            _ => sources.place(position.or_else(start)),
        };
        placed(fault, place).with_help((!help.is_empty()).then(|| help.join("\n")))
    }

    /// Where the script was. Rhai moves the position of a limit's error to each call in turn.
    fn position(&self) -> Position {
        let in_function = self.unwound.iter().find_map(|passed| match passed {
            Unwound::Function { at, .. } => Some(*at),
            Unwound::Loop { .. } => None,
        });
        match self.error.as_deref().map(innermost) {
            Some((error, position)) if error.is_system_exception() => {
                in_function.unwrap_or(position)
            }
            Some((_, position)) => position,
            None => Position::NONE,
        }
    }

    /// The innermost loop that has used most of what ran out. The script may have been stopped in
    /// a short loop inside the endless one.
    fn runaway_loop(&self) -> Option<Position> {
        let amount: fn(Budget) -> u64 = match self.stop {
            Some(Stop::Operations) => |used| used.operations,
            Some(Stop::Work) => |used| used.work,
            _ => return None,
        };
        self.unwound.iter().find_map(|passed| match *passed {
            Unwound::Loop { at, before } if amount(before) < amount(self.used) / 2 => Some(at),
            _ => None,
        })
    }

    /// A line for each call and each running loop, from the hook down.
    fn trace(&self, sources: &SourceMap, started: Started) -> Vec<String> {
        let at = |position| match sources.place(position) {
            Place::Script { file, line, .. } => format!("{file}:{line}"),
            _ => "an unknown line".to_owned(),
        };
        let mut lines: Vec<(String, usize)> = Vec::new();
        let mut add = |line: String| match lines.last_mut() {
            Some((last, times)) if *last == line => *times += 1,
            _ => lines.push((line, 1)),
        };
        let mut passed = self.unwound.iter().rev().peekable();
        let (mut running, mut call_position) = match started {
            Started::TopLevel => {
                let outermost = self.error.as_ref().map(|error| error.position());
                ("the top level".to_owned(), outermost.unwrap_or_default())
            }
            Started::Function(title, start) => {
                let own = passed.next_if(|it| matches!(it, Unwound::Function { .. }));
                match own {
                    Some(Unwound::Function { at, .. }) => (title.to_owned(), *at),
                    _ => (title.to_owned(), start),
                }
            }
        };
        for step in passed {
            match step {
                Unwound::Loop { at: position, .. } => {
                    add(format!("{running} is in the loop at {}", at(*position)));
                }
                Unwound::Function { name, at: inside } => {
                    let called = if name.starts_with("anon$") {
                        "a closure".to_owned()
                    } else {
                        format!("`{name:.40}`")
                    };
                    add(format!("{running} calls {called} at {}", at(call_position)));
                    (running, call_position) = (called, *inside);
                }
            }
        }
        let mut lines: Vec<_> = (lines.into_iter())
            .map(|(line, times)| match times {
                1 => line,
                _ => format!("{line}, {times} times"),
            })
            .collect();
        if lines.len() > MAX_TRACE_LINES {
            let middle = MAX_TRACE_LINES / 2..lines.len() + 1 - MAX_TRACE_LINES / 2;
            let summary = format!("and {} more, and then:", middle.len());
            lines.splice(middle, [summary]);
        }
        lines
    }
}

/// The place of a fault that came with one, as a file that is too long to compile does.
fn raised_place(error: &Error) -> Option<Place> {
    let Error::ErrorRuntime(value, _) = innermost(error).0 else {
        return None;
    };
    let place = value.read_lock::<Fault>()?.place().clone();
    matches!(place, Place::Script { .. }).then_some(place)
}

fn stop_fault(stop: &Stop, during: &str) -> Fault {
    let (message, help) = match stop {
        Stop::Operations => (
            format!("the scripts ran for more than a million operations {during}"),
            "look for a loop that never ends",
        ),
        Stop::Work => (
            format!("the scripts ran for more than a billion steps of work on values {during}"),
            "look for a loop that copies, searches or sorts a large array, map or text",
        ),
        Stop::Memory => (
            format!(
                "the scripts need more memory than the {} MB that they may use",
                memory::TOTAL >> 20
            ),
            "look for a value that grows without end, or is copied many times",
        ),
        Stop::ValueTooLarge => return too_large("its size in memory"),
        Stop::NestedTooDeep => (
            format!("a value is nested more than {MAX_NESTING} deep"),
            "look for a value that is put inside itself again and again",
        ),
        Stop::Panic(cause) => (
            format!("the script engine failed here: {cause}"),
            "this is a bug in Gridfall or in Rhai; write the line in another way, and report it",
        ),
    };
    unplaced_fault(message).with_help(help.to_owned())
}
