//! `gridfall playtest --run`: runs in which each stage that is won leads to another.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use gridfall_content::Level;
use gridfall_core::{Game, Rng, SCRIPT_STACK, Status};
use gridfall_solve::{Monitor, Playtest, Skill};
use serde_json::json;

use crate::cli::{CommandResult, Failure};
use crate::commands::bots::{grouped, percent, with_progress};

/// A run is stopped after this many stages.
const MOST_STAGES: u32 = 100;

/// What some runs came to.
#[derive(Default)]
struct Totals {
    /// How many runs won each number of stages.
    runs: BTreeMap<u32, u64>,
    score: i128,
}

pub(super) fn test(
    level: &Level,
    first: &Game,
    playtest: &Playtest,
    as_json: bool,
) -> CommandResult {
    let started = Instant::now();
    let totals = with_progress(&level.label, None, |monitor| {
        play_all(level, first, playtest, monitor)
    })?;
    let seconds = started.elapsed().as_secs_f64();
    let most = totals.runs.keys().next_back().copied().unwrap_or(0);
    let at_least = |stages| {
        totals
            .runs
            .range(stages..)
            .map(|(_, runs)| runs)
            .sum::<u64>()
    };
    let each = |total: f64| total / playtest.games as f64;
    let mean = each((1..=most).map(at_least).sum::<u64>() as f64);
    let score = each(totals.score as f64);
    if as_json {
        let line = json!({
            "level": level.label,
            "bot": playtest.bot.name(),
            "skill": playtest.bot.skill().map(Skill::get),
            "seed": playtest.seed,
            "runs": playtest.games,
            "stages_won": totals.runs.iter().collect::<Vec<_>>(),
            "mean_stages_won": mean,
            "mean_score": score,
            "seconds": seconds,
        });
        out!("{line}");
        return Ok(());
    }
    out!("{} ({})", level.name, level.label);
    let (runs, bot) = (grouped(playtest.games), playtest.bot);
    let plural = if playtest.games == 1 { "" } else { "s" };
    out!("  played        {runs} run{plural} by the {bot}, in {seconds:.2} s");
    out!("  stages won    {mean:.2} on average, and at most {most}");
    if most > 0 {
        let shares = (1..=most).step_by(most.div_ceil(8) as usize);
        let shares =
            shares.map(|stages| format!("{stages}: {}", percent(each(at_least(stages) as f64))));
        out!("  at least      {}", shares.collect::<Vec<_>>().join("  "));
    }
    out!(
        "  last score    {} on average\n",
        grouped(score.round() as i64)
    );
    Ok(())
}

fn play_all(
    level: &Level,
    first: &Game,
    playtest: &Playtest,
    monitor: &Monitor,
) -> CommandResult<Totals> {
    let (next, end) = (AtomicU64::new(0), AtomicU64::new(playtest.games));
    let work = |first: Game| {
        let mut totals = Totals::default();
        loop {
            let number = next.fetch_add(1, Relaxed);
            if number >= end.load(Relaxed) {
                return Ok(totals);
            }
            let seed = playtest.seed.wrapping_add(number);
            let (won, score) = play(level, &first, playtest, seed, monitor).map_err(|failure| {
                end.fetch_min(number, Relaxed);
                (number, failure)
            })?;
            *totals.runs.entry(won).or_default() += 1;
            totals.score += i128::from(score);
        }
    };
    let mut shares = thread::scope(|scope| {
        let spawn = |_| {
            let (first, builder) = (
                first.fork(),
                thread::Builder::new().stack_size(SCRIPT_STACK),
            );
            builder.spawn_scoped(scope, || work(first)).ok()
        };
        let threads: Vec<_> = (0..playtest.threads).filter_map(spawn).collect();
        let joined = threads.into_iter().map(|thread| {
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        joined.collect::<Vec<_>>()
    });
    // This plays all of the runs if the system had no thread to give.
    shares.push(work(first.fork()));
    shares.sort_by_key(|share| share.as_ref().err().map(|(number, _)| *number));
    let mut all = Totals::default();
    for share in shares {
        let share = share.map_err(|(number, failure)| {
            note!(
                "{}: the run of seed {} failed",
                level.label,
                playtest.seed.wrapping_add(number)
            );
            failure
        })?;
        all.score += share.score;
        for (won, runs) in share.runs {
            *all.runs.entry(won).or_default() += runs;
        }
    }
    Ok(all)
}

/// Plays one run. Gives the number of stages won, and the last one's score.
fn play(
    level: &Level,
    first: &Game,
    playtest: &Playtest,
    mut seed: u64,
    monitor: &Monitor,
) -> CommandResult<(u32, i64)> {
    let (mut game, mut setup, mut won) = (first.fork(), level.setup.clone(), 0);
    let mut playtest = Playtest {
        extra_moves: 0,
        ..playtest.clone()
    };
    let explain = |fault| -> Failure { level.explain(&fault).into() };
    for _ in 0..MOST_STAGES {
        game = playtest.play_one(game, seed, monitor).map_err(explain)?;
        let (status, score) = (game.state().status(), game.state().score());
        won += u32::from(status == Status::Won);
        let next = game.next_stage().map_err(explain)?;
        let Some(params) = next.filter(|_| status != Status::Playing) else {
            return Ok((won, score));
        };
        setup.params.extend(params);
        (seed, playtest.deal) = (Rng::new(seed).next_u64(), None);
        game = level.game_with(&setup, seed)?;
    }
    Ok((won, game.state().score()))
}
