//! `gridfall playtest`.

mod findings;
mod json;
mod report;
mod stages;

use std::path::PathBuf;
use std::time::Instant;

use gridfall_content::{Level, write_atomic};
use gridfall_core::Game;
use gridfall_solve::{Playtest, Stats};

use super::bots::{self, BotArgs, Bots, CAVEAT, SeedArgs};
use super::position::StageArgs;
use crate::cli::{CommandResult, Context, Failure, for_each};
use crate::commands::check_output_file;

/// By default a lost game is played on for half of the limit, within these bounds.
const EXTRA_MOVES: (u32, u32) = (5, 500);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Level files or names; a folder or a pack's name stands for all of its levels
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    seeds: SeedArgs,
    #[command(flatten)]
    stage: StageArgs,
    /// Go on from each stage to the next, as a player would, and report the stages won
    #[arg(long, conflicts_with_all = ["report", "extra_moves"])]
    run: bool,
    /// Play lost games on for N moves, to find the win rate at higher move limits
    /// [default: half the limit; 0 for --json without --report]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000))]
    extra_moves: Option<u32>,
    /// Print one line of JSON for each level
    #[arg(long)]
    json: bool,
    /// Write one self-contained page, with charts and a picture of each level
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
}

/// A level and its playtest.
struct TestedLevel {
    level: Level,
    /// The first game, at its start.
    game: Game,
    playtest: Playtest,
    stats: Stats,
    seconds: f64,
}

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    if let Some(path) = &args.report {
        check_output_file("--report", path)?;
        if path.is_dir() {
            return Err(Failure::usage(format!(
                "--report {}: this is a folder; name the page to write",
                path.display()
            )));
        }
    }
    let (levels, bots) = (context.levels(&args.levels)?, args.bots.ready(context)?);
    let mut sections = Vec::new();
    let played = for_each(levels, args.report.is_some(), |mut level| {
        args.stage.apply(&mut level);
        if args.run {
            let (game, playtest) = args.seeds.prepare(&level, &bots)?;
            return stages::test(&level, &game, &playtest, args.json);
        }
        let tested = test(level, &bots, &args)?;
        if args.json {
            out!("{}", json::line(&tested));
        } else {
            print(&tested);
        }
        if args.report.is_some() {
            sections.push(report::Section::new(&tested, context));
        }
        Ok(())
    });
    if !args.json {
        out!("{CAVEAT}");
    }
    if let Some(path) = args.report.as_ref().filter(|_| !sections.is_empty()) {
        write_atomic(path, report::page(&sections).as_bytes())
            .map_err(|error| Failure::writing(path, &error))?;
        note!("wrote {}", path.display());
    }
    played
}

fn test(level: Level, bots: &Bots, args: &Args) -> CommandResult<TestedLevel> {
    let (game, mut playtest) = args.seeds.prepare(&level, bots)?;
    let limit = level
        .setup
        .moves
        .filter(|_| !args.json || args.report.is_some());
    let usual = limit.map_or(0, |limit| (limit / 2).clamp(EXTRA_MOVES.0, EXTRA_MOVES.1));
    playtest.extra_moves = if game.state().goals().is_empty() {
        0
    } else {
        args.extra_moves.unwrap_or(usual)
    };
    let started = Instant::now();
    let played = bots::with_progress(&level.label, Some(playtest.games), |monitor| {
        playtest.run(&game, monitor)
    });
    let seconds = started.elapsed().as_secs_f64();
    let stats = played.map_err(|error| bots::explain(&level, &playtest, &error))?;
    Ok(TestedLevel {
        level,
        game,
        playtest,
        stats,
        seconds,
    })
}

fn print(tested: &TestedLevel) {
    out!("{} ({})", tested.level.name, tested.level.label);
    let played = (
        "played",
        format!("{}, in {:.2} s", tested.method(), tested.seconds),
    );
    for (name, finding) in [played].into_iter().chain(tested.findings()) {
        out!("  {name:<14}{finding}");
    }
    out!("");
}
