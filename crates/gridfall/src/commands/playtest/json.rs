//! The line that `playtest --json` prints for a level. Keys may be added, never changed.

use std::collections::BTreeMap;

use gridfall_solve::{Histogram, keeps_time, suggest_stars};
use serde::Serialize;

use super::TestedLevel;

#[derive(Serialize)]
struct PlaytestJson<'a> {
    level: &'a str,
    bot: &'static str,
    seed: u64,
    deal: Option<u64>,
    games: u64,
    wins: u64,
    win_rate: f64,
    win_rate_ci95: (f64, f64),
    moves_played: u64,
    seconds: f64,
    move_limit: Option<u32>,
    games_given_moves: u64,
    move_cap: u32,
    move_time: Option<f64>,
    moves_to_win: Option<Distribution>,
    score: Option<Distribution>,
    win_rate_by_move_limit: Vec<RateAtLimit>,
    goals: Vec<GoalJson<'a>>,
    hardest_goal: Option<usize>,
    endings: &'a BTreeMap<String, u64>,
    unfinished: u64,
    shuffles: u64,
    shuffled_games: u64,
    stars: [u64; 4],
    suggested_stars: Option<[i64; 3]>,
}

#[derive(Serialize)]
struct Distribution {
    min: i64,
    p10: i64,
    median: i64,
    p90: i64,
    max: i64,
    mean: f64,
    counts: Vec<(i64, u64)>,
}

#[derive(Serialize)]
struct RateAtLimit {
    moves: u32,
    wins: u64,
    win_rate: f64,
}

#[derive(Serialize)]
struct GoalJson<'a> {
    kind: &'a str,
    label: &'a str,
    failures: u64,
    mean_shortfall: f64,
}

fn distribution(values: &Histogram) -> Option<Distribution> {
    let (min, max) = values.range()?;
    Some(Distribution {
        min,
        p10: values.quantile(0.1)?,
        median: values.quantile(0.5)?,
        p90: values.quantile(0.9)?,
        max,
        mean: values.mean()?,
        counts: values.counts().collect(),
    })
}

pub(super) fn line(tested: &TestedLevel) -> String {
    let TestedLevel {
        level,
        game,
        playtest,
        stats,
        seconds,
    } = tested;
    let goals = game.catalog().goals.iter().zip(&stats.goals);
    let line = PlaytestJson {
        level: &level.label,
        bot: playtest.bot.name(),
        seed: playtest.seed,
        deal: playtest.deal,
        games: stats.rate.games,
        wins: stats.rate.wins,
        win_rate: stats.rate.share(),
        win_rate_ci95: stats.rate.interval(),
        moves_played: stats.moves_played,
        seconds: *seconds,
        move_limit: stats.move_limit,
        games_given_moves: stats.games_given_moves,
        move_cap: playtest.cap_for(game),
        move_time: keeps_time(game).then(|| f64::from(playtest.move_time) / 1000.0),
        moves_to_win: distribution(&stats.moves_to_win),
        score: distribution(&stats.scores),
        win_rate_by_move_limit: stats
            .win_rate_by_limit()
            .map(|(moves, rate)| RateAtLimit {
                moves,
                wins: rate.wins,
                win_rate: rate.share(),
            })
            .collect(),
        goals: goals
            .map(|(info, goal)| GoalJson {
                kind: &info.kind,
                label: &info.label,
                failures: goal.failures,
                mean_shortfall: goal.mean_shortfall(),
            })
            .collect(),
        hardest_goal: stats.hardest_goal(),
        endings: &stats.endings,
        unfinished: stats.unfinished,
        shuffles: stats.shuffles,
        shuffled_games: stats.shuffled_games,
        stars: stats.stars,
        suggested_stars: suggest_stars(game, stats),
    };
    serde_json::to_string(&line).expect("these types have only text for keys")
}
