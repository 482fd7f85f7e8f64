//! What all commands share. It knows none of them.

#[macro_use]
pub(crate) mod output;
mod context;
pub(crate) mod exit;
mod failure;
mod progress;
mod threads;
#[cfg(windows)]
pub(crate) mod windows;

pub(crate) use context::Context;
pub(crate) use failure::{CommandResult, Failure, for_each};
pub(crate) use gridfall_content::folder_entries;
pub(crate) use output::report;
pub(crate) use progress::with_progress_line;
pub(crate) use threads::{spare_threads, usable_threads};
