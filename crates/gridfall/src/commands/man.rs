//! `gridfall man`.

use std::path::PathBuf;

use crate::cli::{CommandResult, Failure, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write gridfall.1 and a page for each command into this folder instead
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: Args, usage: clap::Command) -> CommandResult {
    let command = usage.disable_help_subcommand(true);
    if let Some(dir) = args.output {
        let written =
            std::fs::create_dir_all(&dir).and_then(|()| clap_mangen::generate_to(command, &dir));
        return written.map_err(|error| Failure::writing(&dir, &error));
    }
    let mut page = Vec::new();
    clap_mangen::Man::new(command)
        .render(&mut page)
        .map_err(Failure::error)?;
    output::result_bytes(&page)
}
