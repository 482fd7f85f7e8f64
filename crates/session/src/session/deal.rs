//! Choosing what to deal: the seed, the size and the stage.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use gridfall_content::{Data, Diagnostics, Level, LevelId};
use gridfall_core::{Game, Params, Rng, Setup, Status, Value};
use gridfall_solve::{Options, solve};
use gridfall_store::{Aids, Deal};
use jiff::civil::Date;

use super::Session;
use crate::task::Cancel;

/// The level parameter that chooses a stage of a run.
const STAGE: &str = "stage";

/// Deals that are tried for one stage.
const CANDIDATES: usize = 24;
/// Positions that the solver may look at in each. Counting these, not seconds, makes a run
/// from one seed the same on every machine.
const EFFORT: u64 = 250_000;
/// How long the search may take when a mod's rules are far slower than the stock ones.
const SEARCH_TIME: Duration = Duration::from_secs(8);

/// What the player has asked to play.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    pub level: LevelId,
    /// By default the level's, today's for a daily board, or else a fresh one.
    pub seed: Option<u64>,
    /// Columns and rows, in place of the level's board.
    pub size: Option<(u32, u32)>,
    /// Laid over the level's own.
    pub params: Params,
    /// The boosters that the player brings along.
    pub earned_boosters: BTreeMap<String, u32>,
    /// The run that this goes on from.
    run: Option<Run>,
}

#[derive(Clone, Debug, PartialEq)]
struct Run {
    last_seed: u64,
    next: Params,
    day: Option<String>,
    assisted: bool,
    aids: Aids,
    /// The file that the stage before was saved in.
    file: Option<PathBuf>,
}

impl Start {
    pub fn new(level: LevelId) -> Self {
        Self {
            level,
            seed: None,
            size: None,
            params: Params::new(),
            earned_boosters: BTreeMap::new(),
            run: None,
        }
    }

    /// Enters a run at `stage`, from 1.
    #[must_use]
    pub fn at_stage(mut self, stage: i64) -> Self {
        self.params.insert(STAGE.into(), Value::Int(stage));
        self
    }

    /// `level` at this size and stage.
    pub fn setup(&self, level: &Level) -> Setup {
        self.deal(level).setup(level)
    }

    fn deal(&self, level: &Level) -> Deal {
        Deal {
            chosen_seed: self.seed,
            size: self
                .size
                .filter(|&size| Some(size) != own_size(&level.setup)),
            params: self.params.clone(),
            earned_boosters: self.earned_boosters.clone(),
            ..Deal::default()
        }
    }
}

/// Whether a run was entered past its first stage, with points that nobody earned.
pub(crate) fn was_entered_late(deal: &Deal) -> bool {
    let stage = deal.params.get(STAGE).and_then(Value::as_int);
    stage.is_some_and(|stage| stage > 1)
}

/// The seed of a day's board: the date's digits, so that `--seed 20261225` deals it again.
pub(crate) fn daily_seed(date: Date) -> u64 {
    let digits =
        i64::from(date.year()) * 10_000 + i64::from(date.month()) * 100 + i64::from(date.day());
    digits.unsigned_abs()
}

/// Seeds are shown to players and typed back, so those that we choose are short.
fn short_seed(bits: u64) -> u64 {
    bits % 1_000_000_000
}

fn own_size(setup: &Setup) -> Option<(u32, u32)> {
    let written = setup
        .board
        .as_ref()
        .and_then(|rows| Some((rows.first()?.len() as u32, rows.len() as u32)));
    setup.size.or(written)
}

impl Session {
    /// Loads a level and deals it. This can take seconds, when a stage's deal is searched for.
    pub fn start(data: &Data, start: &Start, cancel: &Cancel) -> Result<Self, Diagnostics> {
        Self::start_on(
            data.level(&start.level)?,
            start,
            || jiff::ZonedDateTime::now().date(),
            cancel,
        )
    }

    pub(crate) fn start_on(
        level: Level,
        start: &Start,
        today: impl FnOnce() -> Date,
        cancel: &Cancel,
    ) -> Result<Self, Diagnostics> {
        let mut deal = start.deal(&level);
        // A seed that someone named deals what `run` and `solve` deal for it.
        let mut is_free = false;
        if let Some(run) = &start.run {
            deal.seed = short_seed(Rng::new(run.last_seed).next_u64());
            (deal.carried, deal.day, is_free) = (Some(run.next.clone()), run.day.clone(), true);
        } else if let Some(seed) = start.seed.or(level.seed) {
            deal.seed = seed;
        } else if level.daily {
            let date = today();
            (deal.seed, deal.day) = (daily_seed(date), Some(date.to_string()));
        } else {
            (deal.seed, is_free) = (short_seed(RandomState::new().hash_one(())), true);
        }
        let mut session = Self::new(level, deal)?;
        if is_free && session.stage().is_some() {
            let seed = find_winnable_seed(&session.game, cancel);
            if seed != session.seed() {
                session = Self::new(
                    session.level,
                    Deal {
                        seed,
                        ..session.deal
                    },
                )?;
            }
        }
        if let Some(run) = &start.run {
            (session.assisted, session.saving.has_begun) = (run.assisted, true);
            session.account.aids = run.aids;
            session.saving.file.clone_from(&run.file);
        }
        Ok(session)
    }

    /// Another try: a fresh deal unless the seed is fixed, and a run from where it was entered.
    pub fn again(&self) -> Start {
        Start {
            seed: self.deal.chosen_seed,
            size: self.deal.size,
            params: self.deal.params.clone(),
            ..Start::new(self.level.id.clone())
        }
    }

    /// The same level on a board of another size.
    pub fn resized(&self, columns: u32, rows: u32) -> Start {
        Start {
            size: Some((columns, rows)),
            ..self.again()
        }
    }

    /// The stage that this finished one leads to.
    pub fn next_stage(&self) -> Option<Start> {
        let mut next = self.deal.carried.clone().unwrap_or_default();
        next.extend(self.rating.next_stage.clone()?);
        let run = Run {
            last_seed: self.deal.seed,
            next,
            day: self.deal.day.clone(),
            assisted: self.assisted,
            aids: self.aids(),
            file: self.saving.file.clone(),
        };
        Some(Start {
            run: Some(run),
            ..self.again()
        })
    }
}

/// The first seed, from `game`'s own on, whose deal the solver wins; or else the one on which
/// it scored most.
pub(crate) fn find_winnable_seed(game: &Game, cancel: &Cancel) -> u64 {
    let deadline = Instant::now() + SEARCH_TIME;
    let (mut trial, mut seeds) = (game.fork(), Rng::new(game.seed()));
    // The first number of the stream is where the next stage starts.
    seeds.next_u64();
    let others = std::iter::repeat_with(|| short_seed(seeds.next_u64()));
    let mut best = (i64::MIN, game.seed());
    for seed in std::iter::once(game.seed()).chain(others).take(CANDIDATES) {
        let time = deadline.saturating_duration_since(Instant::now());
        if cancel.is_set() || time.is_zero() {
            break;
        }
        let options = Options {
            time,
            effort: Some(EFFORT),
            stop_when_won: true,
            cancel: Some(cancel.flag()),
            ..Options::default()
        };
        // A script that fails is reported when the player's own move meets it.
        match trial
            .restart(seed)
            .ok()
            .and_then(|()| solve(&trial, &options).ok())
        {
            Some(found) if matches!(found.status, Status::Won | Status::Finished) => return seed,
            Some(found) if found.score > best.0 => best = (found.score, seed),
            _ => {}
        }
    }
    best.1
}
