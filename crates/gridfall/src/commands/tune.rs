//! `gridfall tune`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use gridfall_content::{Diagnostic, Diagnostics, Edit, Level};
use gridfall_core::{Game, Setup, Value};
use gridfall_solve::{Knob, Playtest, Setting, Skill, Stats, TuneError, Tuning, suggest_stars};
use serde_json::json;

use super::bots::{self, BotArgs, Bots, SeedArgs, grouped, percent};
use crate::cli::{CommandResult, Context, Failure, for_each};

const USUAL_WIN_RATE: f64 = 0.5;
/// However few the games, chance excuses no more than this beyond the tolerance.
const MOST_BY_CHANCE: f64 = 0.05;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Level files or names; a folder or a pack's name stands for all of its levels
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// The share of games that the bot should win, as 0.6 or 60% [default: 50%]
    #[arg(long, value_name = "RATE", value_parser = bots::share)]
    win_rate: Option<f64>,
    /// Win rates for the levels in order, as 90%,60%,40%: the first level gets the first and the
    /// last the last, with straight lines between
    #[arg(long, value_name = "RATES", value_parser = bots::share, value_delimiter = ',', conflicts_with = "win_rate")]
    curve: Vec<f64>,
    /// The lowest and highest value to try, as 12-40: moves, seconds, or the largest goal's count
    /// [default: sensible bounds, such as five moves or more]
    #[arg(long, value_name = "LOW-HIGH", value_parser = bounds)]
    within: Option<RangeInclusive<i64>>,
    /// How far the confirmed rate may be from the wanted one, for a value to be written
    #[arg(long, value_name = "RATE", default_value = "5%", value_parser = bots::share)]
    tolerance: f64,
    /// What to change [default: the level's limit, or its goals if it has none]
    #[arg(long, value_enum)]
    adjust: Option<Adjust>,
    /// Set the star thresholds too; without --win-rate, --curve or --adjust, set only those
    #[arg(long)]
    stars: bool,
    /// Write the new values into the level's file, keeping its comments
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    seeds: SeedArgs,
    /// Print one line of JSON for each level
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Adjust {
    /// The move limit
    Moves,
    /// The time limit
    Time,
    /// The goals' counts, all in proportion
    Goals,
}

/// New values for a level, and how it plays with them.
struct Proposal {
    setup: Setup,
    settings: Vec<Setting>,
    stats: Stats,
    wanted: Option<f64>,
    miss: Option<Miss>,
}

/// Why the games do not bear out the wanted rate.
enum Miss {
    /// It lies beyond these values.
    Bounds(RangeInclusive<i64>),
    /// It lies between two values.
    Step,
    /// The fresh games are far from it, though so few that this may be chance.
    FewGames,
}

impl Miss {
    fn cause(&self) -> String {
        match self {
            Self::Bounds(bounds) if *bounds.end() == i64::MAX => {
                format!("no value from {} up comes nearer", bounds.start())
            }
            Self::Bounds(bounds) => {
                let (low, high) = (bounds.start(), bounds.end());
                format!("no value from {low} to {high} comes nearer")
            }
            Self::FewGames => "so few games cannot confirm it".to_owned(),
            Self::Step => "no value was found that comes nearer".to_owned(),
        }
    }

    fn help(&self) -> &'static str {
        match self {
            Self::Bounds(_) => "try another --adjust or --bot, or allow other values with --within",
            Self::FewGames => "try more --games",
            Self::Step => {
                "one step may change the rate too much: try another --adjust, more --games, \
                or a wider --tolerance"
            }
        }
    }
}

fn bounds(text: &str) -> Result<RangeInclusive<i64>, &'static str> {
    let number = |text: &str| text.trim().parse::<u32>().ok().map(i64::from);
    let ends = text.split_once('-').or_else(|| text.split_once(".."));
    match ends.and_then(|(low, high)| number(low).zip(number(high))) {
        Some((low @ 1.., high)) if low <= high => Ok(low..=high),
        _ => Err("give two whole numbers from 1 up, the lower first, as in 12-40"),
    }
}

/// The rate of level `nth` of `count`, when the points of `curve` are spread evenly over them.
fn along(curve: &[f64], nth: usize, count: usize) -> Option<f64> {
    let steps = count.saturating_sub(1).max(1);
    let place = nth * curve.len().checked_sub(1)?;
    let (before, part) = (place / steps, (place % steps) as f64 / steps as f64);
    let (from, to) = (curve[before], *curve.get(before + 1).unwrap_or(&0.0));
    Some(((from + part * (to - from)) * 1e4).round() / 1e4)
}

impl Args {
    /// The rate for level `nth` of `count`, unless only the stars are to be set.
    fn wanted(&self, nth: usize, count: usize) -> Option<f64> {
        let only_stars = self.stars && self.adjust.is_none();
        (self.win_rate.or(along(&self.curve, nth, count)))
            .or((!only_stars).then_some(USUAL_WIN_RATE))
    }
}

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    let levels = context.levels(&args.levels)?;
    let (count, points) = (levels.len(), args.curve.len());
    if points > count {
        return Err(Failure::usage(format!(
            "--curve has more rates ({points}) than there are levels ({count})"
        )));
    }
    let bots = args.bots.ready(context)?;
    for_each(levels.iter().enumerate(), args.write, |(nth, level)| {
        tune(level, args.wanted(nth, count), &bots, &args)
    })?;
    if args.json {
        return Ok(());
    }
    out!(
        "{}{}",
        bots.caveat(),
        if args.write {
            ""
        } else {
            " Nothing was written: --write saves the new values."
        }
    );
    Ok(())
}

fn tune(level: &Level, wanted: Option<f64>, bots: &Bots, args: &Args) -> CommandResult {
    if let Some(path) = level.path().filter(|_| args.write) {
        super::check_writable(path)?;
    }
    let (game, playtest) = args.seeds.prepare(level, bots)?;
    let mut proposal = propose(level, &game, &playtest, wanted, args)?;
    let mut edits: Vec<_> = proposal
        .settings
        .iter()
        .filter_map(|setting| edit(setting, &proposal.setup))
        .collect();
    if args.stars {
        let stars = suggest_stars(&game, &proposal.stats).ok_or_else(|| {
            let fault = Diagnostic::error("the bot won too few games to set the stars by");
            fault
                .in_file(&level.label)
                .with_help("try more --games, or `--bot search`")
        })?;
        proposal.setup.stars = stars.to_vec();
        edits.push(Edit::Stars(stars.to_vec()));
    }
    if args.write && proposal.miss.is_none() {
        level.save_edits(&edits)?;
    }
    if args.json {
        print_json(level, &playtest, &proposal, bots, args);
    } else {
        print(level, &playtest, &proposal, args);
    }
    let Some((miss, wanted)) = proposal.miss.zip(wanted).filter(|_| args.write) else {
        return Ok(());
    };
    let message = format!(
        "not written: the bot won {} of the fresh games, and {} was wanted",
        percent(proposal.stats.rate.share()),
        percent(wanted)
    );
    let fault = Diagnostic::error(message).in_file(&level.label);
    Err(fault.with_help(miss.help()).into())
}

fn propose(
    level: &Level,
    game: &Game,
    playtest: &Playtest,
    wanted: Option<f64>,
    args: &Args,
) -> CommandResult<Proposal> {
    let Some(win_rate) = wanted else {
        let played = bots::with_progress(&level.label, Some(playtest.games), |monitor| {
            playtest.run(game, monitor)
        });
        let stats = played.map_err(|error| bots::explain(level, playtest, &error))?;
        return Ok(Proposal {
            setup: level.setup.clone(),
            settings: Vec::new(),
            stats,
            wanted,
            miss: None,
        });
    };
    let knob = match args.adjust {
        None => Knob::suited_to(game),
        Some(Adjust::Moves) => Knob::Moves,
        Some(Adjust::Time) => Knob::Time,
        Some(Adjust::Goals) => Knob::Goals,
    };
    let tuning = Tuning {
        knob,
        win_rate,
        playtest: playtest.clone(),
    };
    let bounds = (args.within.clone()).unwrap_or_else(|| tuning.sensible_bounds(game));
    let seed = game.seed();
    let build = |setup: &Setup| level.game_with(setup, seed);
    let tuned = bots::with_progress(&level.label, None, |monitor| {
        tuning.run_within(bounds.clone(), args.tolerance, game, &build, monitor)
    });
    let tuned = tuned.map_err(|error| refusal(level, &tuning, error))?;
    let off = (tuned.confirmed.rate.share() - win_rate).abs();
    let miss = match tuned.confirms(win_rate, args.tolerance) {
        true if off > args.tolerance + MOST_BY_CHANCE + 1e-9 => Some(Miss::FewGames),
        true => None,
        false if tuned.at_bound => Some(Miss::Bounds(bounds)),
        false => Some(Miss::Step),
    };
    Ok(Proposal {
        wanted,
        miss,
        setup: tuned.setup,
        settings: tuned.settings,
        stats: tuned.confirmed,
    })
}

fn refusal(level: &Level, tuning: &Tuning, error: TuneError<Diagnostics>) -> Failure {
    let help = match error {
        TuneError::Build(faults) => return faults.into(),
        TuneError::Playtest(error) => return bots::explain(level, &tuning.playtest, &error),
        TuneError::NoGoals => "add a [[goals]] table",
        TuneError::NoCounts => "give a goal a `count`, or use `--adjust moves`",
        TuneError::NoLimit => "set `moves`, or use `--adjust moves`",
        TuneError::OutOfReach(_) => {
            "`gridfall playtest` shows which goal fails; another --adjust, --bot or --within may reach it"
        }
    };
    let message = format!(
        "cannot tune this level to a win rate of {}: {error}",
        percent(tuning.win_rate)
    );
    Diagnostic::error(message)
        .in_file(&level.label)
        .with_help(help)
        .into()
}

fn edit(setting: &Setting, setup: &Setup) -> Option<Edit> {
    let value = Value::Int(setting.get(setup)?);
    Some(match setting.clone() {
        Setting::Moves => Edit::Moves(setup.moves?),
        Setting::Time => Edit::Time(setup.time?),
        Setting::Goal(index, key) => Edit::GoalKey { index, key, value },
        Setting::Param(key) => Edit::Param(key, value),
    })
}

fn key_of(setting: &Setting) -> String {
    match setting {
        Setting::Moves => "moves".to_owned(),
        Setting::Time => "time".to_owned(),
        Setting::Goal(index, key) => format!("goals[{index}].{key}"),
        Setting::Param(key) => format!("params.{key}"),
    }
}

fn print(level: &Level, playtest: &Playtest, proposal: &Proposal, args: &Args) {
    out!("{} ({})", level.name, level.label);
    let shown = |value: Option<i64>| value.map_or("none".to_owned(), |value| value.to_string());
    for setting in &proposal.settings {
        let (old, new) = (
            shown(setting.get(&level.setup)),
            shown(setting.get(&proposal.setup)),
        );
        out!("  {} = {new} (was {old})", key_of(setting));
    }
    if args.stars {
        out!(
            "  stars = {:?} (was {:?})",
            proposal.setup.stars,
            level.setup.stars
        );
    }
    let rate = proposal.stats.rate;
    let fresh = if proposal.wanted.is_some() {
        "fresh "
    } else {
        ""
    };
    out!(
        "  the {} wins {rate} of {} {fresh}games",
        playtest.bot,
        grouped(rate.games)
    );
    match (proposal.wanted.map(percent), &proposal.miss) {
        (Some(wanted), Some(miss)) => out!("  that misses {wanted}: {}", miss.cause()),
        (Some(wanted), None) if !args.curve.is_empty() => out!("  the curve asks for {wanted}"),
        _ => {}
    }
    match (&proposal.miss, args.write) {
        (None, true) => out!("  written"),
        (Some(miss), false) => out!("  --write would not save it; {}", miss.help()),
        _ => {}
    }
    out!("");
}

fn print_json(level: &Level, playtest: &Playtest, proposal: &Proposal, bots: &Bots, args: &Args) {
    let change = |setting| json!({ "key": key_of(setting), "from": setting.get(&level.setup), "to": setting.get(&proposal.setup) });
    let rate = proposal.stats.rate;
    let line = json!({
        "level": level.label,
        "bot": playtest.bot.name(),
        "skill": playtest.bot.skill().map(Skill::get),
        "skill_ci95": bots.fit().map(|fit| fit.interval),
        "wanted": proposal.wanted,
        "changes": proposal.settings.iter().map(change).collect::<Vec<_>>(),
        "stars": proposal.setup.stars,
        "games": rate.games,
        "wins": rate.wins,
        "win_rate": rate.share(),
        "win_rate_ci95": rate.interval(),
        "confirmed": proposal.wanted.map(|_| proposal.miss.is_none()),
        "written": args.write && proposal.miss.is_none(),
    });
    out!("{line}");
}
