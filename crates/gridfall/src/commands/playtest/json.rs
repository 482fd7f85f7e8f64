//! The line that `playtest --json` prints for a level. Keys may be added, never changed.

use std::collections::BTreeMap;

use gridfall_solve::{
    Heat, Histogram, Insight, Skill, Stats, keeps_time, skill_share, suggest_stars,
};
use serde::Serialize;

use super::{Args, TestedLevel};
use crate::commands::bots::Bots;

#[derive(Serialize)]
struct PlaytestJson<'a> {
    level: &'a str,
    bot: &'static str,
    skill: Option<f64>,
    skill_ci95: Option<(f64, f64)>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<BeforeJson>,
    #[serde(flatten)]
    heat: Option<HeatJson<'a>>,
    #[serde(flatten)]
    skills: Option<SkillsJson>,
    #[serde(flatten)]
    losses: Option<LossesJson>,
}

#[derive(Serialize)]
struct BeforeJson {
    wins: u64,
    win_rate: f64,
    mean_score: Option<f64>,
    change_ci95: (f64, f64),
}

#[derive(Serialize)]
struct HeatJson<'a> {
    heat: BTreeMap<&'static str, Vec<Vec<f64>>>,
    never_refilled: Vec<String>,
    left_if_lost: BTreeMap<&'a str, f64>,
    specials: BTreeMap<&'a str, SpecialJson>,
    cascades: f64,
    waves: Option<Distribution>,
}

#[derive(Serialize)]
struct SpecialJson {
    made: f64,
    fired: f64,
}

#[derive(Serialize)]
struct SkillsJson {
    skills: Vec<SkillJson>,
    skill_share: Option<f64>,
}

#[derive(Serialize)]
struct SkillJson {
    skill: f64,
    wins: u64,
    win_rate: f64,
    win_rate_ci95: (f64, f64),
    mean_score: Option<f64>,
}

#[derive(Serialize)]
struct LossesJson {
    losses: Vec<String>,
    typical_loss: Option<String>,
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

fn heat(insight: &Insight) -> HeatJson<'_> {
    let specials = insight.specials.iter().map(|(name, count)| {
        let [made, fired] = [count.made, count.fired].map(|count| insight.per_game(count));
        (name.as_str(), SpecialJson { made, fired })
    });
    HeatJson {
        heat: Heat::ALL.map(|map| (map.name(), insight.grid(map))).into(),
        never_refilled: insight
            .never_refilled()
            .iter()
            .map(ToString::to_string)
            .collect(),
        left_if_lost: insight.leftovers().into_iter().collect(),
        specials: specials.collect(),
        cascades: insight.per_game(insight.cascades()),
        waves: distribution(&insight.waves),
    }
}

fn skills(results: &[Stats; 3]) -> SkillsJson {
    let skills = Skill::SHOWN
        .iter()
        .zip(results)
        .map(|(skill, stats)| SkillJson {
            skill: skill.get(),
            wins: stats.rate.wins,
            win_rate: stats.rate.share(),
            win_rate_ci95: stats.rate.interval(),
            mean_score: stats.scores.mean(),
        });
    SkillsJson {
        skills: skills.collect(),
        skill_share: skill_share(results),
    }
}

pub(super) fn line(tested: &TestedLevel, args: &Args, bots: &Bots) -> String {
    let TestedLevel {
        level,
        game,
        playtest,
        stats,
        seconds,
        ..
    } = tested;
    let goals = game.catalog().goals.iter().zip(&stats.goals);
    let line = PlaytestJson {
        level: &level.label,
        bot: playtest.bot.name(),
        skill: playtest.bot.skill().map(Skill::get),
        skill_ci95: bots.fit().map(|fit| fit.interval),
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
        before: tested.before.as_ref().map(|before| BeforeJson {
            wins: before.rate().wins,
            win_rate: before.rate().share(),
            mean_score: before.mean_score(),
            change_ci95: stats.rate.change_since(before.rate()),
        }),
        heat: tested.insight.as_ref().filter(|_| args.heat).map(heat),
        skills: tested.skills.as_ref().filter(|_| args.skills).map(skills),
        losses: tested.saved.as_ref().map(|saved| {
            let text = |path: &std::path::PathBuf| path.display().to_string();
            LossesJson {
                losses: saved.files.iter().map(text).collect(),
                typical_loss: saved.typical.as_ref().map(text),
            }
        }),
    };
    serde_json::to_string(&line).expect("these types have only text for keys")
}
