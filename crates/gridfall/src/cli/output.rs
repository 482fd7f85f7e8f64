//! Printing that never panics, and the ways a command can fail.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::builder::styling::AnsiColor;
use gridfall_content::{Diagnostic, Diagnostics};

/// Prints a line of results to standard output. Use it with `?`.
macro_rules! out {
    ($($format:tt)*) => { $crate::cli::output::result_line(format_args!($($format)*)) };
}

/// Prints a line to standard error.
macro_rules! note {
    ($($format:tt)*) => { $crate::cli::output::note_line(format_args!($($format)*)) };
}

/// How a command ended.
pub(crate) type CommandResult<T = ()> = Result<T, Failure>;

/// Why a command stopped.
#[derive(Debug)]
pub(crate) enum Failure {
    /// A faulty file or an illegal move: exit status 1.
    Faults(Diagnostics),
    /// Faults that the command has already printed: exit status 1.
    Reported,
    /// Wrong usage: exit status 2.
    Usage(Diagnostics),
    /// The reader of standard output has seen enough, which is no fault.
    PipeClosed,
}

impl Failure {
    /// A fault that is not in any file's text.
    pub(crate) fn error(message: impl fmt::Display) -> Self {
        Diagnostic::error(message.to_string()).into()
    }

    /// Wrong usage.
    pub(crate) fn usage(message: impl fmt::Display) -> Self {
        Self::Usage(Diagnostic::error(message.to_string()).into())
    }

    /// A file that could not be written.
    pub(crate) fn writing(path: &std::path::Path, error: &io::Error) -> Self {
        Diagnostic::error(format!("cannot write this file: {error}"))
            .in_file(path.display())
            .into()
    }

    /// Prints the failure, and gives its exit status.
    pub(crate) fn exit(self) -> ExitCode {
        if let Self::Faults(faults) | Self::Usage(faults) = &self {
            report(faults);
        }
        ExitCode::from(match self {
            Self::PipeClosed => 0,
            Self::Faults(_) | Self::Reported => 1,
            Self::Usage(_) => 2,
        })
    }
}

impl From<Diagnostics> for Failure {
    fn from(faults: Diagnostics) -> Self {
        Self::Faults(faults)
    }
}

impl From<Diagnostic> for Failure {
    fn from(fault: Diagnostic) -> Self {
        Self::Faults(fault.into())
    }
}

/// Prints diagnostics to standard error, in colour on a terminal.
pub(crate) fn report(faults: &[Diagnostic]) {
    let colored = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    for fault in faults {
        let mut text = fault.to_string();
        if colored {
            let color = if fault.is_error() {
                AnsiColor::Red
            } else {
                AnsiColor::Yellow
            };
            let (style, label) = (color.on_default().bold(), format!("{}:", fault.severity));
            text = text.replacen(&label, &format!("{style}{label}{style:#}"), 1);
        }
        note!("{text}");
    }
}

pub(crate) fn result_line(line: fmt::Arguments) -> CommandResult {
    result_bytes(format!("{line}\n").as_bytes())
}

pub(crate) fn result_bytes(bytes: &[u8]) -> CommandResult {
    let mut stdout = io::stdout().lock();
    stdout
        .write_all(bytes)
        .and_then(|()| stdout.flush())
        .map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::PipeClosed,
            _ => Failure::error(format!("cannot write to standard output: {error}")),
        })
}

pub(crate) fn note_line(line: fmt::Arguments) {
    // One write, so that lines from two threads never mix. There is nowhere to report a failure.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
