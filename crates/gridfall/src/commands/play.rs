//! `gridfall play`.

use std::path::{Path, PathBuf};

use gridfall_content::{LevelId, WatchMode};
use gridfall_core::MAX_SIDE;
use gridfall_screens::{Launch, LogEntry, PlayOptions};

use crate::cli::{Context, Failure, Outcome, report};
use gridfall_session::Start;
use gridfall_store::Replay;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A level file or name, a picture or a replay [default: the title screen]
    level: Option<PathBuf>,
    /// The seed [default: the level's, else a new one each time]
    #[arg(long, value_name = "N", requires = "level")]
    seed: Option<u64>,
    #[command(flatten)]
    variant: Variant,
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

/// The flags that deal a level otherwise than its file says.
#[derive(clap::Args)]
pub(super) struct Variant {
    /// Columns and rows, 2 to 16 each, in place of the level's board
    #[arg(long, value_name = "CxR", value_parser = cells, requires = "level")]
    size: Option<(u32, u32)>,
    /// The stage at which to enter a run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), requires = "level")]
    stage: Option<u32>,
}

impl Variant {
    pub(super) fn of(&self, level: LevelId, seed: Option<u64>) -> Start {
        let mut start = Start::new(level);
        (start.seed, start.size) = (seed, self.size);
        match self.stage {
            Some(stage) => start.at_stage(stage.into()),
            None => start,
        }
    }
}

pub(crate) fn run(args: Args, context: &Context) -> Outcome {
    // A faulty file is reported before any window opens.
    let launch = |path: &Path| -> Outcome<Launch> {
        if Replay::is_replay(path) {
            Replay::read(path)?;
            return Ok(Launch::File(path.into()));
        }
        let level = context.data.level(&context.find(path)?)?;
        Ok(Launch::New(args.variant.of(level.id, args.seed)))
    };
    let create =
        |path: &Path| std::fs::File::create(path).map_err(|error| Failure::writing(path, &error));
    let options = PlayOptions {
        launch: args.level.as_deref().map(launch).transpose()?,
        size: args.resolution,
        watch: if args.poll {
            WatchMode::Poll
        } else {
            WatchMode::Native
        },
        frame_log: args.frame_log.as_deref().map(create).transpose()?,
    };
    let print = |entry| match entry {
        LogEntry::Line(line) => note!("{line}"),
        LogEntry::Fault(fault) => report(&[fault]),
    };
    Ok(gridfall_screens::run(&context.data, options, &print)?)
}

fn cells(text: &str) -> Result<(u32, u32), String> {
    pair(text, 2, MAX_SIDE.into(), "4x3")
}

pub(super) fn pixels(text: &str) -> Result<(u32, u32), String> {
    pair(text, 64, 8192, "1280x720")
}

fn pair(text: &str, least: u32, most: u32, example: &str) -> Result<(u32, u32), String> {
    let number = |part: &str| {
        part.trim()
            .parse()
            .ok()
            .filter(|number| (least..=most).contains(number))
    };
    let parts = text.split_once(['x', 'X', '×']);
    parts
        .and_then(|(first, second)| number(first).zip(number(second)))
        .ok_or_else(|| format!("give two numbers from {least} to {most}, such as {example}"))
}
