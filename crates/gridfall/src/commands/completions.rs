//! `gridfall completions`.

use crate::cli::{CommandResult, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell to write for
    shell: clap_complete::Shell,
}

pub(crate) fn run(args: Args, mut usage: clap::Command) -> CommandResult {
    // The generator panics when its writer fails, so it is given one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut usage, "gridfall", &mut script);
    output::result_bytes(&script);
    Ok(())
}
