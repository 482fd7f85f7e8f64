//! The ways a command can fail, and the exit status of each.

use std::path::Path;
use std::{fmt, io};

use gridfall_content::{Diagnostic, Diagnostics};

use super::output::report;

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
    pub(crate) fn writing(path: &Path, error: &io::Error) -> Self {
        Diagnostic::error(format!("cannot write this file: {error}"))
            .in_file(path.display())
            .into()
    }

    /// Prints the failure, and gives its exit status.
    pub(crate) fn report(self) -> u8 {
        if let Self::Faults(faults) | Self::Usage(faults) = &self {
            report(faults);
        }
        match self {
            Self::Faults(_) | Self::Reported => 1,
            Self::Usage(_) => 2,
        }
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

/// Does `work` for each item, and prints each failure as it comes, so that one faulty file does
/// not cost the results of the others. Unless it `must_finish`, as when it writes files, it
/// stops once nobody reads the results.
pub(crate) fn for_each<T>(
    items: impl IntoIterator<Item = T>,
    must_finish: bool,
    mut work: impl FnMut(T) -> CommandResult,
) -> CommandResult {
    let mut result = Ok(());
    for item in items {
        if let Err(failure) = work(item) {
            failure.report();
            result = Err(Failure::Reported);
        }
        if super::output::is_closed() && !must_finish {
            break;
        }
    }
    result
}
