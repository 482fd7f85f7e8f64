//! `gridfall man`.

use std::path::{Path, PathBuf};

use clap_mangen::Man;
use gridfall_content::{write_atomic, write_together};

use crate::cli::{CommandResult, Failure, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write gridfall.1 and a page for each command into this folder instead
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: Args, usage: clap::Command) -> CommandResult {
    let mut command = usage.disable_help_subcommand(true);
    command.build();
    match args.output {
        Some(folder) => write_together(|| write_pages(&command, &folder)),
        None => {
            output::result_bytes(&page(&Man::new(command))?);
            Ok(())
        }
    }
}

fn write_pages(command: &clap::Command, folder: &Path) -> CommandResult {
    let manual = Man::new(command.clone());
    let path = gridfall_content::join_path(folder, manual.get_filename());
    write_atomic(&path, &page(&manual)?).map_err(|error| Failure::writing(&path, &error))?;
    (command.get_subcommands()).try_for_each(|command| write_pages(command, folder))
}

fn page(manual: &Man) -> CommandResult<Vec<u8>> {
    let mut page = Vec::new();
    manual.render(&mut page).map_err(Failure::error)?;
    Ok(page)
}
