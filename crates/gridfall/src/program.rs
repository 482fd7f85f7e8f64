//! From the process's arguments to a command, and from its result to an exit status.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use gridfall_content::{Diagnostic, Standalone, is_control_code};
use gridfall_core::Mechanics;

use crate::cli::{CommandResult, Context, Failure, exit, output, report};
use crate::commands::Command;

/// Match-3, PopStar and sliding puzzles with rules you can edit while you play
#[derive(Parser)]
#[command(
    name = "gridfall",
    version,
    override_usage = "gridfall [play] [LEVEL | PICTURE] [OPTIONS]\n       gridfall <COMMAND> [OPTIONS]",
    after_help = "A LEVEL is a file, or a name such as classic/01-first-light.\n\
                  Exit status: 0 for success, 1 for a faulty file or an illegal move, 2 for wrong usage."
)]
struct Cli {
    /// Lay DIR/scripts, DIR/levels and DIR/assets over the stock files
    /// [default: the current folder if it holds levels/, else the user's data folder]
    #[arg(long, global = true, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    data: Option<PathBuf>,

    #[command(subcommand)]
    command: Command,
}

/// Runs the program on this process's arguments, with `mechanics` as the native modes.
///
/// Call it on the main thread, where some systems insist that windows live. It sets the
/// process's panic hook and signal handlers.
pub fn main(mechanics: Mechanics) -> ExitCode {
    #[cfg(windows)]
    crate::cli::windows::attach_terminal();
    let status = exit::catch_panics(|| {
        let arguments: Vec<_> = std::env::args_os().collect();
        let status = match parse(&arguments) {
            Ok(cli) => run(cli, mechanics).map_or_else(Failure::report, |()| 0),
            Err(error) => print_usage(&error, &arguments),
        };
        let lost = output::lost_results()
            .map(|error| Failure::error(format!("cannot write to standard output: {error}")));
        status.max(lost.map_or(0, Failure::report))
    });
    #[cfg(windows)]
    if status != 0 {
        crate::cli::windows::show_unread();
    }
    ExitCode::from(status)
}

/// An exported game takes only what [`exported_usage`] allows, and so can only play.
fn parse(arguments: &[OsString]) -> Result<Cli, clap::Error> {
    if let Some((game, _)) = Standalone::running() {
        exported_usage(game).try_get_matches_from(arguments)?;
    }
    Cli::try_parse_from(with_default_command(arguments.to_vec()))
}

fn exported_usage(game: &Standalone) -> clap::Command {
    let resolution = clap::Arg::new("resolution").long("resolution");
    let title = game.title.replace(is_control_code, " ");
    clap::Command::new("gridfall")
        .version(env!("CARGO_PKG_VERSION"))
        .about(format!("Play {title}"))
        .arg(resolution.value_name("WxH").help("The window's size"))
}

/// Prints the help that was asked for, or what is wrong with `arguments`. Gives the exit status.
fn print_usage(error: &clap::Error, arguments: &[OsString]) -> u8 {
    // The message may quote an argument, which may be the name of a stranger's file.
    let is_plain = |argument: &OsString| !argument.to_string_lossy().contains(is_control_code);
    // On Windows there may be no terminal, and only what `note!` prints reaches the message box.
    let is_safe = arguments.iter().all(is_plain) && !cfg!(windows);
    if is_safe || !error.use_stderr() {
        let _ = error.print();
    } else {
        let text = error.render().to_string();
        text.lines().for_each(|line| note!("{line}"));
    }
    if error.use_stderr() { 2 } else { 0 }
}

fn run(Cli { data, command }: Cli, mechanics: Mechanics) -> CommandResult {
    if let Some(dir) = &data
        && !dir.is_dir()
        && (dir.exists() || !matches!(command, Command::New(_) | Command::Install(_)))
    {
        return Err(Failure::usage(format!(
            "--data {}: there is no such folder",
            dir.display()
        )));
    }
    exit::handle_signals(matches!(command, Command::Play(_) | Command::Edit(_)));
    let context = Context::new(data, mechanics);
    let running = Standalone::running().map(|(game, _)| game);
    let mut games = running.into_iter().chain(context.data.standalone());
    if let Some(game) = games.find(|game| game.faults.has_errors()) {
        return Err(game.faults.clone().into());
    }
    // What is missing from the data folder can change any result. `check` reports it as a fault.
    if !matches!(
        command,
        Command::Check(_) | Command::Man(_) | Command::Completions(_)
    ) {
        let faults = context.data.faults().iter().cloned();
        report(&faults.map(Diagnostic::warning).collect::<Vec<_>>());
    }
    command.run(&context, Cli::command())
}

/// Turns `gridfall LEVEL` into `gridfall play LEVEL`.
fn with_default_command(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let mut rest = arguments
        .iter()
        .skip(1)
        .map(|argument| argument.to_string_lossy());
    let first = loop {
        match rest.next() {
            Some(flag) if flag == "--data" => _ = rest.next(),
            Some(flag) if flag.starts_with("--data=") => {}
            other => break other,
        }
    };
    let is_command = first.is_some_and(|word| {
        ["help", "-h", "--help", "-V", "--version"].contains(&&*word)
            || Cli::command().find_subcommand(&*word).is_some()
    });
    if !is_command {
        arguments.insert(arguments.len().min(1), "play".into());
    }
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn play_is_the_default_command() {
        for (typed, meant) in [
            ("gridfall", "gridfall play"),
            ("gridfall a.toml --seed 3", "gridfall play a.toml --seed 3"),
            (
                "gridfall --data run a.toml",
                "gridfall play --data run a.toml",
            ),
            (
                "gridfall --data d run a.toml",
                "gridfall --data d run a.toml",
            ),
            ("gridfall --data=d --help", "gridfall --data=d --help"),
        ] {
            let words = |line: &str| line.split(' ').map(OsString::from).collect::<Vec<_>>();
            assert_eq!(with_default_command(words(typed)), words(meant));
        }
    }
}
