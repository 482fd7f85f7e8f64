//! `gridfall tune`.

use std::path::PathBuf;

use gridfall_content::{Diagnostic, Diagnostics, Edit, Level};
use gridfall_core::{Game, Setup, Value};
use gridfall_solve::{Knob, Playtest, Setting, Stats, TuneError, Tuning, suggest_stars};
use serde_json::json;

use super::bots::{self, BotArgs, Bots, CAVEAT, SeedArgs, grouped, percent};
use crate::cli::{CommandResult, Context, Failure, for_each};

const USUAL_WIN_RATE: f64 = 0.5;

/// A result further than this from the wanted rate gets a word of explanation.
const NEAR_ENOUGH: f64 = 0.05;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Level files or names; a folder or a pack's name stands for all of its levels
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// The share of games that the bot should win, as 0.6 or 60% [default: 50%]
    #[arg(long, value_name = "RATE", value_parser = bots::share)]
    win_rate: Option<f64>,
    /// What to change [default: the level's limit, or its goals if it has none]
    #[arg(long, value_enum)]
    adjust: Option<Adjust>,
    /// Set the star thresholds too; without --win-rate or --adjust, set only those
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
}

impl Args {
    fn wanted(&self) -> Option<f64> {
        let only_stars = self.stars && self.adjust.is_none();
        self.win_rate.or((!only_stars).then_some(USUAL_WIN_RATE))
    }
}

pub(crate) fn run(args: Args, context: &Context) -> CommandResult {
    let (levels, bots) = (context.levels(&args.levels)?, args.bots.ready()?);
    for_each(levels, args.write, |level| tune(&level, &bots, &args))?;
    if args.json {
        return Ok(());
    }
    out!(
        "{CAVEAT}{}",
        if args.write {
            ""
        } else {
            " Nothing was written: --write saves the new values."
        }
    );
    Ok(())
}

fn tune(level: &Level, bots: &Bots, args: &Args) -> CommandResult {
    if let Some(path) = level.path().filter(|_| args.write) {
        super::check_writable(path)?;
    }
    let (game, playtest) = args.seeds.prepare(level, bots)?;
    let mut proposal = propose(level, &game, &playtest, args)?;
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
    if args.write {
        level.save_edits(&edits)?;
    }
    if args.json {
        print_json(level, &playtest, &proposal, args);
    } else {
        print(level, &playtest, &proposal, args);
    }
    Ok(())
}

fn propose(
    level: &Level,
    game: &Game,
    playtest: &Playtest,
    args: &Args,
) -> CommandResult<Proposal> {
    let Some(win_rate) = args.wanted() else {
        let played = bots::with_progress(&level.label, Some(playtest.games), |monitor| {
            playtest.run(game, monitor)
        });
        let stats = played.map_err(|error| bots::explain(level, playtest, &error))?;
        return Ok(Proposal {
            setup: level.setup.clone(),
            settings: Vec::new(),
            stats,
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
    let seed = game.seed();
    let build = |setup: &Setup| level.game_with(setup, seed);
    let tuned = bots::with_progress(&level.label, None, |monitor| {
        tuning.run(game, &build, monitor)
    });
    let tuned = tuned.map_err(|error| refusal(level, &tuning, error))?;
    Ok(Proposal {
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
            "`gridfall playtest` shows which goal fails; another --adjust or --bot may reach it"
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
    let fresh = if args.wanted().is_some() {
        "fresh "
    } else {
        ""
    };
    out!(
        "  the {} bot wins {rate} of {} {fresh}games",
        playtest.bot.name(),
        grouped(rate.games)
    );
    let (low, high) = rate.interval();
    if let Some(wanted) = args
        .wanted()
        .filter(|&wanted| !(low - NEAR_ENOUGH..=high + NEAR_ENOUGH).contains(&wanted))
    {
        out!(
            "  no value comes nearer to {}: one step changes the rate too much",
            percent(wanted)
        );
    }
    if args.write {
        out!("  written");
    }
    out!("");
}

fn print_json(level: &Level, playtest: &Playtest, proposal: &Proposal, args: &Args) {
    let change = |setting| json!({ "key": key_of(setting), "from": setting.get(&level.setup), "to": setting.get(&proposal.setup) });
    let rate = proposal.stats.rate;
    let line = json!({
        "level": level.label,
        "bot": playtest.bot.name(),
        "wanted": args.wanted(),
        "changes": proposal.settings.iter().map(change).collect::<Vec<_>>(),
        "stars": proposal.setup.stars,
        "games": rate.games,
        "wins": rate.wins,
        "win_rate": rate.share(),
        "win_rate_ci95": rate.interval(),
        "written": args.write,
    });
    out!("{line}");
}
