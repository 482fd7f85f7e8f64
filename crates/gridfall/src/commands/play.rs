//! `gridfall play`.

use std::path::{Path, PathBuf};

use gridfall_content::{Data, Diagnostic, LevelId, WatchMode, closest};
use gridfall_screens::{Launch, LogEntry, Opening, PlayOptions};
use gridfall_share::Bundle;
use gridfall_store::Replay;

use super::position::{DealArgs, pixels};
use crate::cli::{CommandResult, Context, Failure, report};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A level file or name, a picture or a replay [default: the title screen]
    level: Option<PathBuf>,
    /// The seed [default: the level's, else a new one each time]
    #[arg(long, value_name = "N", requires = "level")]
    seed: Option<u64>,
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    window: WindowArgs,
}

/// What every command that opens a window takes.
#[derive(clap::Args)]
pub(super) struct WindowArgs {
    /// The window's size [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = pixels)]
    resolution: Option<(u32, u32)>,
    /// Look for changed files four times a second, where the system does not report them
    #[arg(long)]
    poll: bool,
    /// Write each frame's times to FILE, for benchmarks
    #[arg(long, value_name = "FILE", hide = true)]
    frame_log: Option<PathBuf>,
}

pub(crate) fn run(args: Args, context: &Context, usage: &clap::Command) -> CommandResult {
    // A faulty file is reported before any window opens.
    let launch = |path: &Path| -> CommandResult<Launch> {
        if Replay::is_replay(path) {
            Replay::read(path)?;
            return Ok(Launch::File(path.into()));
        }
        let id = find_level(path, &context.data, usage)?;
        let level = context.data.level(&id)?;
        Ok(Launch::New(args.deal.start(level.id, args.seed)))
    };
    let start = match args.level.as_deref() {
        None => Opening::Title,
        Some(path) if path.is_file() && Bundle::is_archive(path) => Opening::Install(path.into()),
        Some(path) => Opening::Launch(launch(path)?),
    };
    open_window(&args.window, context, start)
}

/// Runs the window until it is closed.
pub(super) fn open_window(args: &WindowArgs, context: &Context, opening: Opening) -> CommandResult {
    let create = |path: &Path| {
        super::check_writable(path)?;
        std::fs::File::create(path).map_err(|error| Failure::writing(path, &error))
    };
    let options = PlayOptions {
        opening,
        check: super::check::faults_of,
        size: args.resolution,
        watch: if args.poll {
            WatchMode::Poll
        } else {
            WatchMode::Native
        },
        frame_log: args.frame_log.as_deref().map(create).transpose()?,
    };
    check_open_files()?;
    let print = |entry| match entry {
        LogEntry::Line(line) => note!("{line}"),
        LogEntry::Fault(fault) => report(&[fault]),
    };
    Ok(gridfall_screens::run(&context.data, options, &print)?)
}

/// The display, the sound, the watcher and the saves all keep files open. Refused one, each would
/// blame something else: SDL says that there is no display.
fn check_open_files() -> CommandResult {
    const PIPES: usize = 12;
    let opened: std::io::Result<Vec<_>> = (0..PIPES).map(|_| std::io::pipe()).collect();
    opened.map(drop).map_err(|error| {
        let fault = format!("a window needs to open {} more files: {error}", 2 * PIPES);
        let help = "raise the limit on open files, with `ulimit -n`";
        Diagnostic::error(fault).with_help(help).into()
    })
}

/// Finds the level of a bare `gridfall LEVEL`, where the word may be a slip for a command.
fn find_level(argument: &Path, data: &Data, usage: &clap::Command) -> CommandResult<LevelId> {
    data.find_level(argument).map_err(|faults| {
        let word = argument.to_string_lossy();
        match closest(&word, usage.get_subcommands().map(clap::Command::get_name)) {
            Some(command) if !word.contains(['.', '/']) => {
                let fault = Diagnostic::error(format!("there is no command or level `{word}`"));
                let help = format!("did you mean `gridfall {command}`?");
                Failure::Usage(fault.with_help(help).into())
            }
            _ => faults.into(),
        }
    })
}
