//! What all commands share. It knows none of them.

#[macro_use]
pub(crate) mod output;
mod context;

pub(crate) use context::{Context, mod_around};
pub(crate) use gridfall_content::folder_entries;
pub(crate) use output::{CommandResult, Failure, report};
