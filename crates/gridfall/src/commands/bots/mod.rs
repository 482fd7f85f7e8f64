//! What `playtest`, `tune` and `generate` share: their flags for the bots, and a progress bar.

mod like;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use gridfall_content::{Diagnostic, Level};
use gridfall_core::Game;
use gridfall_solve::{Bot, Monitor, Playtest, PlaytestError, Skill, SkillFit};
use indicatif::{FormattedDuration, HumanCount, HumanDuration};

use crate::cli::{CommandResult, Context, Failure, usable_threads, with_progress_line};

/// Said wherever a win rate is shown.
pub(super) const CAVEAT: &str = "These are bots' rates, not people's.";
const PLAYER_CAVEAT: &str = "These are bots' rates, not people's. \
    The player bot is a model, with no people's data behind it.";

const PLAYER: &str = Bot::player(Skill::MIDDLE).name();

const MOST_GAMES: u64 = 1_000_000_000_000;
const BAR_WIDTH: usize = 10;
/// A longer name is cut, to leave room for the figures.
const LABEL_WIDTH: usize = 28;

#[derive(clap::Args)]
pub(super) struct BotArgs {
    /// The games in each playtest
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    /// Who plays [default: greedy; search for a sliding puzzle]
    #[arg(long, value_parser = bot_names())]
    bot: Option<String>,
    /// How well the player bot plays, from 0 (nearly at random) to 1 (nearly as search). It is a model,
    /// with no people's data behind it [default: 0.5]
    #[arg(long, value_name = "0..1", value_parser = skill, allow_negative_numbers = true)]
    skill: Option<Skill>,
    /// Give the player bot the skill that best fits the moves in these replays, or folders of them; name the levels first
    #[arg(long, value_name = "REPLAY", num_args = 1.., conflicts_with = "skill")]
    like: Vec<PathBuf>,
    /// The threads to play on; the results are the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The time that a bot spends on each move, where time matters [default: what the level or its rules say, else 2]
    #[arg(long, value_name = "SECONDS", value_parser = milliseconds)]
    move_time: Option<u32>,
    /// Stop a game, as not won, after this many moves [default: 1000, or more for a long level]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    move_cap: Option<u32>,
}

/// Which games of an existing level are played.
#[derive(clap::Args)]
pub(super) struct SeedArgs {
    /// The first game's seed; each game after it takes the next
    /// [default: 0, and a level that has a seed keeps its deal]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep the level's own deal in every game, even with --seed
    #[arg(long)]
    same_deal: bool,
}

fn bot_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Bot::ALL.map(Bot::name).into_iter().chain([PLAYER]))
}

fn skill(text: &str) -> Result<Skill, &'static str> {
    let skill = text.trim().parse().ok().and_then(Skill::new);
    skill.ok_or("give a number from 0 to 1, such as 0.5")
}

/// What to say wherever a win rate is shown.
pub(super) fn caveat(of_player_bot: bool) -> &'static str {
    if of_player_bot { PLAYER_CAVEAT } else { CAVEAT }
}

fn milliseconds(seconds: &str) -> Result<u32, &'static str> {
    let seconds = seconds
        .parse::<f64>()
        .ok()
        .filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds
        .map(|seconds| (seconds * 1000.0).round() as u32)
        .ok_or("give 0.001 to 3600 seconds")
}

/// Reads a win rate written as `0.6`, `60%` or `60`.
pub(super) fn share(text: &str) -> Result<f64, String> {
    let number = text.trim().trim_end_matches('%').parse::<f64>().ok();
    let share = number.map(|number| {
        if text.ends_with('%') || number > 1.0 {
            number / 100.0
        } else {
            number
        }
    });
    (share.filter(|share| (0.0..=1.0).contains(share))).ok_or(format!(
        "`{text}` is not a win rate: write it as 0.6 or 60%"
    ))
}

/// The flags for the bots, with the threads that the system allows.
pub(super) struct Bots<'a> {
    flags: &'a BotArgs,
    threads: usize,
    /// The bot that they ask for, if any.
    bot: Option<Bot>,
    fit: Option<SkillFit>,
}

impl BotArgs {
    /// Checks the flags, and fits the skill if they ask for that.
    pub(super) fn ready(&self, context: &Context) -> CommandResult<Bots<'_>> {
        let name = self.bot.as_deref();
        let fixed = Bot::ALL.into_iter().find(|bot| Some(bot.name()) == name);
        if let Some(bot) = fixed.filter(|_| self.skill.is_some() || !self.like.is_empty()) {
            return Err(Failure::usage(format!(
                "the {bot} has no skill to set: --skill and --like go with `--bot {PLAYER}`"
            )));
        }
        let threads = usable_threads(self.threads)?;
        let fit = (!self.like.is_empty()).then(|| like::fit(&self.like, threads, context));
        let fit = fit.transpose()?;
        let skill = (self.skill.or(fit.map(|fit| fit.skill))).or(name.map(|_| Skill::MIDDLE));
        Ok(Bots {
            flags: self,
            threads,
            bot: fixed.or(skill.map(Bot::player)),
            fit,
        })
    }
}

impl Bots<'_> {
    /// What `--like` found.
    pub(super) fn fit(&self) -> Option<&SkillFit> {
        self.fit.as_ref()
    }

    /// What to say beside the chosen bot's win rates.
    pub(super) fn caveat(&self) -> &'static str {
        caveat(self.bot.and_then(Bot::skill).is_some())
    }

    /// The playtest that the flags ask for, by `usual` unless they name a bot.
    pub(super) fn playtest(&self, usual: impl FnOnce() -> Bot) -> Playtest {
        let plain = Playtest::new(self.bot.unwrap_or_else(usual));
        Playtest {
            games: self.flags.games,
            threads: self.threads,
            move_time: self.flags.move_time.unwrap_or(plain.move_time),
            move_cap: self.flags.move_cap,
            ..plain
        }
    }
}

impl SeedArgs {
    /// The first game of `level`, and the playtest of it that the flags ask for.
    pub(super) fn prepare(&self, level: &Level, bots: &Bots) -> Result<(Game, Playtest), Failure> {
        let deal = match self.seed {
            _ if self.same_deal => Some(level.seed.unwrap_or_default()),
            Some(_) => None,
            None => level.seed,
        };
        let seed = self.seed.unwrap_or_default();
        let game = level.game(deal.unwrap_or(seed))?;
        let playtest = Playtest {
            seed,
            deal,
            move_time: (bots.flags.move_time).unwrap_or_else(|| Playtest::usual_move_time(&game)),
            ..bots.playtest(|| Bot::suited_to(&game))
        };
        Ok((game, playtest))
    }
}

/// Says where a playtest of `level` failed, and how to see it again.
pub(super) fn explain(level: &Level, playtest: &Playtest, error: &PlaytestError) -> Failure {
    let PlaytestError::Fault { seed, fault } = error else {
        return Diagnostic::error(error.to_string())
            .in_file(&level.label)
            .into();
    };
    let (bot, same_deal) = (
        playtest.bot.name(),
        if playtest.deal.is_some() {
            " --same-deal"
        } else {
            ""
        },
    );
    let skill = (playtest.bot.skill()).map_or(String::new(), |skill| format!(" --skill {skill}"));
    note!(
        "{}: a game failed; `playtest --bot {bot}{skill} --seed {seed} --games 1{same_deal}` repeats it",
        level.label
    );
    level.explain(fault).into()
}

/// Runs `work` with its progress on standard error, if that is a terminal: a bar when the
/// number of `games` is known, else a count.
pub(super) fn with_progress<T>(
    label: &str,
    games: Option<u64>,
    work: impl FnOnce(&Monitor) -> T,
) -> T {
    let monitor = Monitor::default();
    let describe = |spent: Duration| {
        let rate = monitor.rate();
        let played = grouped(rate.games);
        let Some(games) = games.filter(|_| rate.games > 0) else {
            return format!(
                "{label:.LABEL_WIDTH$} {} {played} games played",
                FormattedDuration(spent)
            );
        };
        let done = rate.games as f64 / games as f64;
        let bar = "█".repeat((done * BAR_WIDTH as f64) as usize);
        let left = HumanDuration(Duration::from_secs(
            (spent.as_secs_f64() * (1.0 / done - 1.0)) as u64,
        ));
        let won = percent(rate.share());
        format!("{label:.LABEL_WIDTH$} {bar:░<BAR_WIDTH$} {played} games, {won} won, {left:#} left")
    };
    with_progress_line(describe, || work(&monitor))
}

/// A share as `62.1%`.
pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// A number as `12,345`.
pub(super) fn grouped(number: impl Into<i128>) -> String {
    let number = number.into();
    let digits = HumanCount(number.unsigned_abs().try_into().unwrap_or(u64::MAX));
    format!("{}{digits}", if number < 0 { "-" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn win_rates_are_read_as_people_write_them() {
        for (text, meant) in [
            ("0.6", 0.6),
            ("60%", 0.6),
            ("60", 0.6),
            ("1%", 0.01),
            ("1", 1.0),
        ] {
            assert_eq!(share(text), Ok(meant));
        }
        for text in ["", "-0.1", "101", "NaN", "half"] {
            assert!(share(text).is_err(), "{text}");
        }
    }
}
