//! `gridfall edit`.

use std::path::PathBuf;

use gridfall_draft::Draft;
use gridfall_screens::{Launch, Opening};

use super::play::{WindowArgs, open_window};
use crate::cli::{CommandResult, Context};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A level file or name [default: choose the game for a new level]
    level: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
}

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    let Some(level) = &args.level else {
        return open_window(&args.window, context, Opening::NewLevel);
    };
    let id = context.data.find_level(level)?;
    // A file that cannot be read at all is reported before any window opens.
    Draft::open(&context.data, &id)?;
    open_window(&args.window, context, Opening::Launch(Launch::Edit(id)))
}
