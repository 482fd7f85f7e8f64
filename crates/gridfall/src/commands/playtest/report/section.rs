//! One level's part of the report.

use gridfall_solve::WinRate;

use super::super::TestedLevel;
use super::html::EscapedText;
use super::{charts, heat, picture, skills};
use crate::cli::Context;
use crate::commands::bots::{grouped, percent};

/// The findings that are drawn, and so not put in words.
const CHARTED: [&str; 7] = [
    "win rate",
    "moves to win",
    "score",
    "by move limit",
    "hardest goal",
    "by skill",
    "luck or skill",
];

/// A level, reduced to what the page needs, so that its game can be dropped.
pub(crate) struct Section {
    pub(super) name: String,
    /// The folder or pack that it is in.
    pub(super) pack: String,
    pub(super) bot: String,
    pub(super) games: u64,
    /// `None` for a level that cannot be won or lost.
    pub(super) rate: Option<WinRate>,
    /// The same before, if `--before` had the level.
    pub(super) rate_before: Option<WinRate>,
    /// The same at three skills of the player bot.
    pub(super) skill_rates: Option<[WinRate; 3]>,
    pub(super) limit: String,
    pub(super) median_moves: Option<i64>,
    pub(super) hardest_goal: String,
    pub(super) html: String,
}

impl Section {
    pub(in crate::commands::playtest) fn new(tested: &TestedLevel, context: &Context) -> Self {
        let TestedLevel { level, stats, .. } = tested;
        let mut folders = level.label.rsplit(['/', '\\']).skip(1);
        Self {
            name: level.name.clone(),
            pack: folders.next().unwrap_or_default().to_owned(),
            bot: tested.playtest.bot.to_string(),
            games: stats.rate.games,
            rate: tested.can_be_won().then_some(stats.rate),
            rate_before: tested.before.as_ref().map(|before| before.rate()),
            skill_rates: (tested.skills.as_ref().filter(|_| tested.can_be_won()))
                .map(|skills| skills.each_ref().map(|stats| stats.rate)),
            limit: limit(tested),
            median_moves: stats.moves_to_win.quantile(0.5),
            hardest_goal: stats
                .hardest_goal()
                .map_or("", |index| tested.goal_label(index))
                .to_owned(),
            html: body(tested, context),
        }
    }
}

fn limit(tested: &TestedLevel) -> String {
    let setup = &tested.level.setup;
    let limits = [
        setup.moves.map(|moves| format!("{moves} moves")),
        setup.time.map(|time| format!("{time} s")),
    ];
    let limits: Vec<_> = limits.into_iter().flatten().collect();
    if limits.is_empty() {
        "no limit".to_owned()
    } else {
        limits.join(", ")
    }
}

fn body(tested: &TestedLevel, context: &Context) -> String {
    let TestedLevel {
        level, game, stats, ..
    } = tested;
    let board = game.state().board();
    let facts = [
        level.setup.mode.clone(),
        format!("{} × {}", board.width(), board.height()),
        limit(tested),
    ];
    let mods = level
        .mods()
        .iter()
        .map(|owner| owner.name.clone())
        .filter(|name| *name != level.setup.mode);
    let chips: String = facts
        .into_iter()
        .chain(mods)
        .map(|fact| format!("<li>{}</li>", EscapedText(&fact)))
        .collect();
    let picture = picture::of(tested, context).map_or(String::new(), |address| {
        format!(
            r#"<img alt="{}, as a game starts" src="{address}">"#,
            EscapedText(&level.name)
        )
    });
    let worded = tested
        .findings()
        .into_iter()
        .filter(|(name, _)| !CHARTED.contains(name));
    let findings: String = (worded.chain([("played", tested.method())]))
        .map(|(name, finding)| format!("<dt>{name}</dt><dd>{}</dd>", EscapedText(&finding)))
        .collect();
    let stars = if game.catalog().hud.star_measure() == gridfall_core::StarMeasure::Score {
        &level.setup.stars[..]
    } else {
        &[]
    };
    let charts = [
        charts::by_limit(stats).filter(|_| tested.depends_on_move_limit()),
        charts::moves_to_win(stats),
        charts::scores(stats, stars).filter(|_| tested.is_scored()),
    ];
    format!(
        r#"<header><h2>{}</h2><code>{}</code><ul class="chips">{chips}</ul></header>
<div class="summary">{picture}<div>{}{}<dl>{findings}</dl></div></div>
<div class="charts">{}</div>
<div class="charts maps">{}</div>{}"#,
        EscapedText(&level.name),
        EscapedText(&level.label),
        headline(tested),
        goals(tested),
        charts.into_iter().flatten().collect::<String>(),
        tested.insight.as_ref().map(heat::maps).unwrap_or_default(),
        (tested.skills.as_ref()).map_or(String::new(), |all| skills::side_by_side(tested, all)),
    )
}

fn headline(tested: &TestedLevel) -> String {
    let (rate, bot) = (tested.stats.rate, tested.playtest.bot);
    if !tested.can_be_won() {
        let median = grouped(tested.stats.scores.quantile(0.5).unwrap_or(0));
        return format!(
            r#"<p class="headline"><b>{median}</b><span>median score of the {bot}<br>the level has no goals</span></p>"#
        );
    }
    let (low, high) = rate.interval();
    let [share, low, high] = [rate.share(), low, high].map(percent);
    let before = (tested.before.as_ref()).map_or(String::new(), |before| {
        format!("<small>{} to </small>", percent(before.rate().share()))
    });
    format!(
        r#"<p class="headline"><b>{before}{share}</b><span>won by the {bot}<br>95% interval {low} to {high}</span></p>{}"#,
        charts::meter(rate)
    )
}

fn goals(tested: &TestedLevel) -> String {
    let stats = &tested.stats;
    if stats.goals.is_empty() {
        return String::new();
    }
    let rows = stats.goals.iter().enumerate().map(|(index, goal)| {
        let hardest = stats.goals.len() > 1 && stats.hardest_goal() == Some(index);
        let tag = if hardest { " <em>hardest</em>" } else { "" };
        let failed = percent(tested.of_games(goal.failures));
        let short = if goal.failures > 0 { format!("{:.1}", goal.mean_shortfall()) } else { "–".to_owned() };
        format!(
            r#"<tr><td>{}{tag}<td class="wide"><span class="meter failed"><span style="width:{failed}"></span></span><td class="n">{failed}<td class="n">{short}"#,
            EscapedText(tested.goal_label(index))
        )
    });
    format!(
        r#"<table><tr><th>Goal<th><th class="n">Unmet<th class="n">Short by{}</table>"#,
        rows.collect::<String>()
    )
}
