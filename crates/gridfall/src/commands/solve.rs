//! `gridfall solve`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gridfall_content::{Diagnostic, Diagnostics, Level};
use gridfall_solve::{Options, Progress, Solution, SolveError, solve};
use gridfall_store::Folders;
use serde_json::json;

use super::position::StageArgs;
use crate::cli::{CommandResult, Context, for_each, usable_threads, with_progress_line};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Level files or names, packs, or folders of levels
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// The longest search for each level
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The seed [default: the level's, else 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    stage: StageArgs,
    /// Stop at the first win, without looking for a shorter line or a higher score
    #[arg(long)]
    any_win: bool,
    /// Print one line of JSON for each level
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("give a number of seconds above 0, such as 10 or 0.5")
}

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    let levels = context.levels(&args.levels)?;
    let options = Options {
        time: args.time,
        threads: usable_threads(args.threads)?,
        stop_when_won: args.any_win,
        cache: Folders::find().map(|folders| folders.cache),
        ..Options::default()
    };
    for_each(levels, false, |mut level| {
        args.stage.apply(&mut level);
        let seed = args.seed.or(level.seed).unwrap_or_default();
        let (solution, seconds) = solve_level(&level, seed, &options)?;
        let print = if args.json { print_json } else { print_text };
        print(&level, seed, &solution, seconds);
        Ok(())
    })
}

fn solve_level(
    level: &Level,
    seed: u64,
    options: &Options,
) -> Result<(Solution, f64), Diagnostics> {
    let game = level.game(seed)?;
    if !game.catalog().secrets.is_empty() {
        note!(
            "{}: the solver sees this level's secrets, so a player could not know its line",
            level.label
        );
    }
    let progress = Arc::new(SolverProgress::default());
    let shown = Arc::clone(&progress);
    let options = Options {
        progress: Some(Arc::new(move |news| shown.show(news))),
        ..options.clone()
    };
    let describe = |spent: Duration| {
        let time = indicatif::FormattedDuration(spent);
        format!("{time} {}: {}", level.label, progress.latest())
    };
    let (solved, seconds) = with_progress_line(describe, || {
        let started = Instant::now();
        (solve(&game, &options), started.elapsed().as_secs_f64())
    });
    progress.finish();
    match solved {
        Ok(solution) => Ok((solution, seconds)),
        Err(SolveError::Fault(fault)) => Err(level.explain(&fault).into()),
        Err(other) => Err(Diagnostic::error(other.to_string()).into()),
    }
}

/// What one search has reported so far.
#[derive(Default)]
struct SolverProgress {
    latest: Mutex<String>,
    building: AtomicBool,
}

impl SolverProgress {
    fn latest(&self) -> MutexGuard<'_, String> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn show(&self, news: Progress) {
        match news {
            Progress::Tables { done } => {
                if !self.building.swap(done < 1.0, Relaxed) && done < 1.0 {
                    note!("building the sliding puzzle's tables, which are kept for next time");
                }
                *self.latest() = format!("tables {:.0}%", 100.0 * done);
            }
            Progress::CacheFailed { reason } => {
                self.building.store(false, Relaxed);
                note!("warning: the tables will have to be built again next time: {reason}");
            }
            Progress::FalsePromise { reason } => {
                note!("warning: {reason}; the search goes on without `stuck` and `moves_needed`");
            }
            Progress::Improved {
                score,
                moves_used,
                status,
            } => {
                let status = status.name();
                *self.latest() = format!("{status}, {score} points in {moves_used} moves");
            }
            _ => {}
        }
    }

    fn finish(&self) {
        if self.building.load(Relaxed) {
            note!(
                "warning: the time ran out before the tables were ready; run once with a longer --time"
            );
        }
    }
}

fn print_json(level: &Level, seed: u64, solution: &Solution, seconds: f64) {
    let line = json!({
        "format": 1,
        "level": level.label,
        "seed": seed,
        "moves": solution.to_string(),
        "moves_used": solution.moves_used,
        "score": solution.score,
        "status": solution.status.name(),
        "optimal": solution.optimal,
        "unwinnable": solution.unwinnable,
        "seconds": (seconds * 1e4).round() / 1e4,
    });
    out!("{line}");
}

fn print_text(level: &Level, seed: u64, solution: &Solution, seconds: f64) {
    let Solution {
        score,
        moves_used,
        status,
        optimal,
        ..
    } = solution;
    if solution.unwinnable {
        let label = &level.label;
        let within = level.setup.moves.map_or("", |_| " within its moves");
        let unaided = match level.setup.boosters.is_empty() {
            true => "",
            false => " without boosters",
        };
        return out!(
            "{label}, seed {seed}: cannot be won{within}{unaided}, proven ({seconds:.2} s)"
        );
    }
    let plural = if *moves_used == 1 { "" } else { "s" };
    let proven = if *optimal { ", optimal" } else { "" };
    out!(
        "{}, seed {seed}: {} after {moves_used} move{plural}, score {score}{proven} ({seconds:.2} s)",
        level.label,
        status.name()
    );
    out!("{solution}");
}
