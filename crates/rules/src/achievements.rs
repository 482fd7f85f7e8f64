//! Statistics, and the achievements that rest on them.
//!
//! They are declared in a script of their own, which is no part of any level's rules. So it cannot
//! change a game or its fingerprint, and bots never load it. Its hooks are lent a game to look at.

use std::{fmt, sync::Arc};

use gridfall_core::{Fault, Game, Place, Status, Table};
use rhai::{Dynamic, Map};

use crate::{
    Findings, Mod, Script, Tally,
    args::Args,
    call::CallLog,
    convert::{self, or_unit},
    load::Loader,
    program::{CallInputs, HookId, Program},
    sandbox::budget::Budget,
};

/// A number that is kept about the player.
#[derive(Clone, Debug)]
pub struct Statistic {
    /// What it is stored under: its name, after `MOD/` if it is a mod's.
    pub key: String,
    /// Without one, it only serves achievements.
    pub label: Option<String>,
    /// The heading that it and its achievements stand under.
    pub group: Option<String>,
    /// Sprites, bottom first.
    pub icon: Vec<String>,
    /// It is the highest of its values, and not their sum.
    pub keeps_most: bool,
    /// It is a number of seconds.
    pub is_time: bool,
    /// It is worked out from the levels' records, and not counted in play.
    pub is_of_levels: bool,
    /// Where it is declared.
    pub place: Place,
    pub(crate) mode: Option<String>,
    pub(crate) pack: Option<String>,
    pub(crate) daily: bool,
    pub(crate) hook: HookId,
}

/// What the player earns once a statistic is high enough.
#[derive(Clone, Debug)]
pub struct Achievement {
    /// What it is stored under, as for a statistic.
    pub key: String,
    /// Its name for the player.
    pub label: String,
    /// What it takes.
    pub text: String,
    /// Sprites, bottom first.
    pub icon: Vec<String>,
    /// The place of its statistic among the script's.
    pub statistic: usize,
    /// The value that earns it.
    pub at: i64,
    /// Where it is declared.
    pub place: Place,
}

/// What an achievements script has declared.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    /// The mod that it belongs to.
    pub(crate) owner: Option<String>,
    pub(crate) statistics: Vec<Statistic>,
    pub(crate) achievements: Vec<Achievement>,
}

impl Declared {
    pub(crate) fn key(&self, name: &str) -> String {
        (self.owner.as_ref()).map_or(name.to_owned(), |owner| format!("{owner}/{name}"))
    }
}

/// What decides whether a statistic counts a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LevelKind {
    /// Its id, as that is stored.
    pub id: String,
    /// Its mode.
    pub mode: String,
    /// It is dealt anew each day.
    pub daily: bool,
}

impl LevelKind {
    fn is_in(&self, pack: &str) -> bool {
        let start = self.id.split_at_checked(pack.len());
        start.is_some_and(|(start, rest)| start.eq_ignore_ascii_case(pack) && rest.starts_with('/'))
    }
}

/// What a `game` hook is told, besides what it can ask the game.
#[derive(Clone, Copy, Debug)]
pub struct GameFacts<'a> {
    /// The level.
    pub level: &'a LevelKind,
    /// What has happened.
    pub tally: &'a Tally,
    /// The stars earned so far.
    pub stars: u8,
    /// No undo, hint or booster has been used.
    pub unaided: bool,
}

/// What a `level` hook is told of a level's record.
#[derive(Clone, Debug, Default)]
pub struct LevelFacts {
    /// The level.
    pub level: LevelKind,
    /// The player has won it.
    pub won: bool,
    /// The most stars.
    pub stars: u8,
    /// The most stars without undo, hints or boosters.
    pub unaided_stars: u8,
    /// The best score.
    pub score: i64,
    /// The days on which its daily board was played.
    pub days: usize,
    /// The most of those in a row.
    pub streak: usize,
}

impl Statistic {
    /// Whether its `mode`, `pack` and `daily` let `level` in.
    pub fn counts(&self, level: &LevelKind) -> bool {
        (self.mode.as_ref()).is_none_or(|mode| mode.eq_ignore_ascii_case(&level.mode))
            && self.pack.as_ref().is_none_or(|pack| level.is_in(pack))
            && (level.daily || !self.daily)
    }
}

/// Each statistic's value, and the first fault. One that fails is left out.
type Measured<'a> = (Vec<(&'a Statistic, i64)>, Option<Fault>);

/// One compiled achievements script. Clones share it.
#[derive(Clone)]
pub struct Achievements {
    program: Arc<Program>,
    declared: Arc<Declared>,
}

impl Achievements {
    /// Compiles the script of the mod `owner`, or with `None` the one for every game.
    pub fn load(owner: Option<&str>, script: Script) -> Result<Self, Fault> {
        let mut loader = Loader::for_achievements(Declared {
            owner: owner.map(Into::into),
            ..Declared::default()
        });
        loader.load_mod(0, &Mod::new(owner.unwrap_or_default(), script))?;
        Ok(Self {
            declared: loader.achievements.unwrap_or_default().into(),
            program: loader.program.into(),
        })
    }

    /// The mod that it belongs to.
    pub fn owner(&self) -> Option<&str> {
        self.declared.owner.as_deref()
    }

    /// In the order of the script.
    pub fn statistics(&self) -> &[Statistic] {
        &self.declared.statistics
    }

    /// In the order of the script.
    pub fn achievements(&self) -> &[Achievement] {
        &self.declared.achievements
    }

    pub(crate) fn key(&self, name: &str) -> String {
        self.declared.key(name)
    }

    /// What `game` has to show so far for each statistic that counts it. It stays as it was.
    pub fn measure_game(&self, game: &mut Game, facts: GameFacts) -> Measured<'_> {
        let wanted = |it: &&Statistic| !it.is_of_levels && it.counts(facts.level);
        let (mut values, mut fault, mut budget) = (Vec::new(), None, Budget::default());
        let argument = game_argument(game, facts);
        game.try_out(|table, _| {
            for statistic in self.statistics().iter().filter(wanted) {
                match self.call(statistic, Some(table), &argument, &mut budget) {
                    Ok(value) => values.push((statistic, value)),
                    Err(found) => _ = fault.get_or_insert(found),
                }
            }
        });
        (values, fault)
    }

    /// The statistics that are worked out from the records of `levels`.
    pub fn measure_levels(&self, levels: &[LevelFacts]) -> Measured<'_> {
        let (mut values, mut fault) = (Vec::new(), None);
        for statistic in self.statistics().iter().filter(|it| it.is_of_levels) {
            let mut counted = levels.iter().filter(|it| statistic.counts(&it.level));
            let total = counted.try_fold(0_i64, |total, facts| {
                let value = self.call_for_level(statistic, facts)?;
                Ok(match statistic.keeps_most {
                    true => total.max(value),
                    false => total.saturating_add(value),
                })
            });
            match total {
                Ok(total) => values.push((statistic, total)),
                Err(found) => _ = fault.get_or_insert(found),
            }
        }
        (values, fault)
    }

    /// What can be told by reading the script, and by asking its `level` hooks about a level that
    /// is won and one that is not.
    pub fn check(&self) -> Findings {
        let mut findings = Findings::default();
        self.program.lint(&mut findings);
        for statistic in self.statistics().iter().filter(|it| it.is_of_levels) {
            let sample = |won: bool| LevelFacts {
                won,
                stars: 3 * u8::from(won),
                ..LevelFacts::default()
            };
            let mut calls = [false, true].into_iter();
            let fault = calls.find_map(|won| self.call_for_level(statistic, &sample(won)).err());
            findings.errors.extend(fault);
        }
        findings
    }

    pub(crate) fn call_for_level(
        &self,
        statistic: &Statistic,
        facts: &LevelFacts,
    ) -> Result<i64, Fault> {
        let entries: [(&str, Dynamic); 7] = [
            ("id", facts.level.id.clone().into()),
            ("won", facts.won.into()),
            ("stars", i64::from(facts.stars).into()),
            ("unaided_stars", i64::from(facts.unaided_stars).into()),
            ("score", facts.score.into()),
            ("days", (facts.days as i64).into()),
            ("streak", (facts.streak as i64).into()),
        ];
        let argument = entries.map(|(key, value)| (key.into(), value)).into();
        self.call(statistic, None, &argument, &mut Budget::default())
    }

    pub(crate) fn call(
        &self,
        statistic: &Statistic,
        table: Option<&mut Table>,
        argument: &Map,
        budget: &mut Budget,
    ) -> Result<i64, Fault> {
        let inputs = CallInputs {
            args: Args::None,
            table,
            log: &mut CallLog::default(),
            budget,
            monitor: None,
        };
        let read = |value: &Dynamic| match value.as_bool() {
            Ok(is_so) => Ok(is_so.into()),
            Err(_) => Ok(convert::optional(value, convert::int)?.map_or(0, |it| it.max(0))),
        };
        let argument = || Some(argument.clone().into());
        self.program
            .run_with(statistic.hook, inputs, argument, read)
    }
}

pub(crate) fn game_argument(game: &Game, facts: GameFacts) -> Map {
    let entries: [(&str, Dynamic); 5] = [
        ("id", facts.level.id.clone().into()),
        ("over", (game.state().status() != Status::Playing).into()),
        ("stars", i64::from(facts.stars).into()),
        ("stage", or_unit(game.catalog().hud.stage.map(i64::from))),
        ("unaided", facts.unaided.into()),
    ];
    let mut argument = facts.tally.to_map(game.catalog());
    argument.extend(entries.map(|(key, value)| (key.into(), value)));
    argument
}

impl fmt::Debug for Achievements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.declared.fmt(f)
    }
}
