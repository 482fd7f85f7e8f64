//! The subcommands, one to a file. Each has an `Args` and a `run`.

mod bots;
mod check;
mod completions;
mod edit;
mod export;
mod generate;
mod legal_moves;
mod man;
mod new;
mod play;
mod playtest;
mod position;
mod render;
mod replay;
mod run;
mod sharing;
mod solve;
mod test;
mod tune;

use std::path::Path;

use gridfall_rules::with_deep_stack;

use crate::cli::{CommandResult, Context, Failure};

/// A subcommand. Its line of documentation is its line in `--help`.
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play in a window; saved scripts, levels and art apply at once
    Play(play::Args),
    /// Paint a level in a window, and see how hard it is
    Edit(edit::Args),
    /// Draw the play screen to a PNG file, without a display
    Render(render::Args),
    /// Play moves without a window, and print the result
    Run(run::Args),
    /// Find the best line of play for a seed
    Solve(solve::Args),
    /// Let a bot play levels many times, and report how hard they are
    Playtest(playtest::Args),
    /// Find the limit or goal counts that give a wanted win rate
    Tune(tune::Args),
    /// Make levels in a band of win rates, each won by a solver
    Generate(generate::Args),
    /// Play a replay through without a window, and check that it ends as recorded
    Replay(replay::Args),
    /// Find the faults in levels, mods and themes
    Check(check::Args),
    /// Run mods' own tests
    Test(test::Args),
    /// Start a mod or a level, or copy the stock files out to edit
    New(new::Args),
    /// Put a mod, a pack or a theme into one file, to give to others
    Pack(sharing::PackArgs),
    /// Check a packed file, a zip or a folder, and put it into the data folder
    Install(sharing::InstallArgs),
    /// Remove what `install` put in
    Uninstall(sharing::UninstallArgs),
    /// Make a pack or a mod into a game that stands alone, in a folder to give away
    Export(export::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
    /// Print the manual page
    Man(man::Args),
}

impl Command {
    /// `usage` describes the whole command line.
    pub(crate) fn run(self, context: &Context, usage: clap::Command) -> CommandResult {
        // A command that runs scripts on this thread maps their stack once, and not for each call.
        match self {
            Self::Play(args) => play::run(args, context, &usage),
            Self::Edit(args) => edit::run(args, context),
            Self::Render(args) => with_deep_stack(|| render::run(args, context)),
            Self::Run(args) => with_deep_stack(|| run::run(args, context)),
            Self::Solve(args) => solve::run(args, context),
            Self::Playtest(args) => playtest::run(args, context),
            Self::Tune(args) => tune::run(args, context),
            Self::Generate(args) => generate::run(args, context),
            Self::Replay(args) => with_deep_stack(|| replay::run(args, context)),
            Self::Check(args) => with_deep_stack(|| check::run(args, context)),
            Self::Test(args) => with_deep_stack(|| test::run(args, context)),
            // Half of a mod would hide a whole one, and stand in the way of another try.
            Self::New(args) => gridfall_content::write_together(|| new::run(args, context)),
            Self::Pack(args) => with_deep_stack(|| sharing::pack(args, context)),
            Self::Install(args) => with_deep_stack(|| sharing::install(args, context)),
            Self::Uninstall(args) => with_deep_stack(|| sharing::uninstall(args, context)),
            Self::Export(args) => with_deep_stack(|| export::run(args, context)),
            Self::Completions(args) => completions::run(args, usage),
            Self::Man(args) => man::run(args, usage),
        }
    }
}

/// Refuses, before any work is done, to write output to a read-only file, or under the name of a
/// level, a script or a photo. The likely slip is `--report levels/*.toml`, which would overwrite
/// the first level.
fn check_output_file(flag: &str, path: &Path) -> CommandResult {
    let ending = path.extension().unwrap_or_default();
    let pictures = gridfall_content::Picture::EXTENSIONS.iter();
    // PNG is what `render` writes.
    let pictures = pictures.filter(|&&ending| ending != "png");
    match (["toml", "rhai"].iter().chain(pictures))
        .find(|source| ending.eq_ignore_ascii_case(source))
    {
        Some(source) => Err(Failure::usage(format!(
            "{flag} {}: this does not write a .{source} file; name another",
            path.display()
        ))),
        None => check_writable(path),
    }
}

fn check_writable(path: &Path) -> CommandResult {
    gridfall_content::check_writable(path).map_err(|error| Failure::writing(path, &error))
}
