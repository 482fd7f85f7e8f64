//! `gridfall playtest`.

mod before;
mod findings;
mod json;
mod losses;
mod reasons;
mod report;
mod stages;

use std::path::PathBuf;
use std::time::Instant;

use gridfall_content::{Level, write_atomic};
use gridfall_core::Game;
use gridfall_solve::{Bot, Insight, Playtest, Skill, Stats};

use super::bots::{self, BotArgs, SeedArgs};
use super::position::StageArgs;
use crate::cli::{CommandResult, Context, Failure, for_each};
use crate::commands::check_output_file;
use before::{EarlierResult, EarlierRun};
use losses::SavedLosses;

/// By default a lost game is played on for half of the limit, within these bounds.
const EXTRA_MOVES: (u32, u32) = (5, 500);
/// The games at each skill, in a report without `--skills`.
const REPORTED_SKILL_GAMES: u64 = 300;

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
    #[arg(long, conflicts_with_all = ["report", "extra_moves", "heat", "skills", "before", "save_losses"])]
    run: bool,
    /// Play lost games on for N moves, to find the win rate at higher move limits
    /// [default: half the limit; 0 for --json without --report]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000))]
    extra_moves: Option<u32>,
    /// Show where pieces clear, stick and are left, and count specials and cascades
    #[arg(long)]
    heat: bool,
    /// Also play at three skills of the player bot, to tell luck from skill
    #[arg(long)]
    skills: bool,
    /// Compare with what an earlier `playtest --json` printed, on the same seeds
    #[arg(long, value_name = "FILE")]
    before: Option<PathBuf>,
    /// Write the first 100 lost games of each level to this folder, as replays
    #[arg(long, value_name = "DIR")]
    save_losses: Option<PathBuf>,
    /// Print one line of JSON for each level
    #[arg(long)]
    json: bool,
    /// Write one self-contained page, with charts, heat maps and a picture of each level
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
    insight: Option<Insight>,
    /// The results at each of [`Skill::SHOWN`].
    skills: Option<[Stats; 3]>,
    before: Option<EarlierResult>,
    saved: Option<SavedLosses>,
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
    if let Some(folder) = args.save_losses.as_ref().filter(|path| path.is_file()) {
        return Err(Failure::usage(format!(
            "--save-losses {}: this is a file; name a folder",
            folder.display()
        )));
    }
    let earlier = args.before.as_deref().map(EarlierRun::read).transpose()?;
    let (levels, bots) = (context.levels(&args.levels)?, args.bots.ready(context)?);
    let (mut sections, is_only_level) = (Vec::new(), levels.len() == 1);
    let writes = args.report.is_some() || args.save_losses.is_some();
    let played = for_each(levels, writes, |mut level| {
        let own_params = level.setup.params.clone();
        args.stage.apply(&mut level);
        let (game, playtest) = args.seeds.prepare(&level, &bots)?;
        if args.run {
            return stages::test(&level, &game, &playtest, args.json);
        }
        let before = match &earlier {
            Some(earlier) => earlier.result_for(&level, &playtest, is_only_level)?,
            None => None,
        };
        let mut tested = TestedLevel {
            before,
            ..test(level, game, playtest, &args)?
        };
        if let Some(folder) = &args.save_losses {
            let mut params = tested.level.setup.params.clone();
            params.retain(|key, value| own_params.get(key) != Some(value));
            tested.saved = Some(losses::save(&tested, params, folder)?);
        }
        if args.json {
            out!("{}", json::line(&tested, &args, &bots));
        } else {
            print(&tested, &args);
        }
        if args.report.is_some() {
            sections.push(report::Section::new(&tested, context));
        }
        Ok(())
    });
    if !args.json {
        let shows_skills = args.skills || args.report.is_some();
        out!(
            "{}",
            if shows_skills {
                bots::caveat(true)
            } else {
                bots.caveat()
            }
        );
    }
    if let Some(path) = args.report.as_ref().filter(|_| !sections.is_empty()) {
        write_atomic(path, report::page(&sections).as_bytes())
            .map_err(|error| Failure::writing(path, &error))?;
        note!("wrote {}", path.display());
    }
    played
}

fn test(
    level: Level,
    game: Game,
    mut playtest: Playtest,
    args: &Args,
) -> CommandResult<TestedLevel> {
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
    let observes = args.heat || args.report.is_some() || args.save_losses.is_some();
    let played = bots::with_progress(&level.label, Some(playtest.games), |monitor| {
        if observes {
            let studied = playtest.study(&game, monitor);
            studied.map(|(stats, insight)| (stats, Some(insight)))
        } else {
            playtest.run(&game, monitor).map(|stats| (stats, None))
        }
    });
    let seconds = started.elapsed().as_secs_f64();
    let (stats, insight) = played.map_err(|error| bots::explain(&level, &playtest, &error))?;
    let skills = match (args.skills, &args.report) {
        (true, _) => Some(playtest.games),
        (false, Some(_)) => Some(playtest.games.min(REPORTED_SKILL_GAMES)),
        (false, None) => None,
    };
    let skills = skills.map(|games| test_skills(&level, &game, &playtest, games));
    Ok(TestedLevel {
        skills: skills.transpose()?,
        level,
        game,
        playtest,
        stats,
        seconds,
        insight,
        before: None,
        saved: None,
    })
}

/// Has the player bot play the first `games` of `playtest` at each of three skills.
fn test_skills(
    level: &Level,
    game: &Game,
    playtest: &Playtest,
    games: u64,
) -> CommandResult<[Stats; 3]> {
    let mut results = <[Stats; 3]>::default();
    for (stats, skill) in results.iter_mut().zip(Skill::SHOWN) {
        let playtest = Playtest {
            bot: Bot::player(skill),
            games,
            extra_moves: 0,
            ..playtest.clone()
        };
        let label = format!("skill {skill}: {}", level.label);
        *stats = bots::with_progress(&label, Some(games), |monitor| playtest.run(game, monitor))
            .map_err(|error| bots::explain(level, &playtest, &error))?;
    }
    Ok(results)
}

fn print(tested: &TestedLevel, args: &Args) {
    out!("{} ({})", tested.level.name, tested.level.label);
    let played = (
        "played",
        format!("{}, in {:.2} s", tested.method(), tested.seconds),
    );
    let saved = (tested.saved.as_ref().zip(args.save_losses.as_ref())).map(|(saved, folder)| {
        let text = match saved.files.len() {
            0 => "nothing: no game was lost".to_owned(),
            1 => format!("1 replay, in {}", folder.display()),
            count => format!("{count} replays, in {}", folder.display()),
        };
        ("saved", text)
    });
    for (name, finding) in [played].into_iter().chain(tested.findings()).chain(saved) {
        out!("  {name:<14}{finding}");
    }
    if args.heat {
        tested.heat_lines().iter().for_each(|line| out!("{line}"));
    }
    out!("");
}
