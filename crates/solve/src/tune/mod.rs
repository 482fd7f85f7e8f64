//! Finding the limit, or the goal counts, that give a wanted win rate.

mod knob;
mod ladder;
mod stars;

use std::collections::BTreeMap;

use gridfall_core::{Game, Setup};

pub use knob::{Knob, Setting};
pub use stars::suggest_stars;

use crate::{Monitor, Playtest, PlaytestError, Stats, WinRate};

/// A first, rough search plays this many games a try.
const ROUGH_GAMES: u64 = 60;

const FIRST_LIMIT: i64 = 25;
const LONGEST_TIME: i64 = 1800;
const HIGHEST_COUNT: i64 = 1_000_000_000;

/// What to tune, and to what.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    /// What to change.
    pub knob: Knob,
    /// The wanted share of wins, from 0 to 1.
    pub win_rate: f64,
    /// The playtest that each value is tried with.
    pub playtest: Playtest,
}

/// A tuned level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuned {
    /// The level with its new values.
    pub setup: Setup,
    /// Where those values are.
    pub settings: Vec<Setting>,
    /// Its win rate on the seeds that the search used.
    pub found: WinRate,
    /// A playtest of it on fresh seeds: those that follow the search's.
    pub confirmed: Stats,
}

/// Why a level could not be tuned. `E` is the error of building a game.
#[derive(Debug, thiserror::Error)]
pub enum TuneError<E> {
    /// The level has no goals, so nothing counts as a win.
    #[error("it has no goals, so it cannot be won")]
    NoGoals,
    /// No goal has a number to change.
    #[error("none of its goals has a count to change")]
    NoCounts,
    /// Without a limit, any count is reached in the end.
    #[error("it has no limit, so goal counts only make it longer")]
    NoLimit,
    /// No value gives the wanted rate. This is the nearest.
    #[error("the nearest that it comes is {0}")]
    OutOfReach(WinRate),
    /// A playtest failed.
    #[error(transparent)]
    Playtest(#[from] PlaytestError),
    /// A changed level could not be built.
    #[error("the changed level is faulty")]
    Build(E),
}

impl Tuning {
    /// Tunes the level of `game`. `build` makes a game of a changed copy of its setup.
    ///
    /// Every value is tried with real games on the same seeds, so this holds for rules and
    /// bots that play by the limit too.
    pub fn run<E>(
        &self,
        game: &Game,
        build: &dyn Fn(&Setup) -> Result<Game, E>,
        monitor: &Monitor,
    ) -> Result<Tuned, TuneError<E>> {
        let settings = self.knob.settings(game);
        if game.state().goals().is_empty() {
            return Err(TuneError::NoGoals);
        } else if settings.is_empty() {
            return Err(TuneError::NoCounts);
        }
        let search = ValueSearch {
            tuning: self,
            setup: game.setup(),
            values: self.values(game),
            settings,
            build,
            monitor,
        };
        let present = knob::largest(game.setup(), &search.settings).unwrap_or(FIRST_LIMIT);
        let start =
            (0..search.values.len()).min_by_key(|&index| search.values[index].abs_diff(present));
        let (rough, _) =
            search.nearest(start.unwrap_or(0), 4, self.playtest.games.min(ROUGH_GAMES))?;
        let (best, found) = search.nearest(rough, 1, self.playtest.games)?;
        let fresh = Playtest {
            seed: self.playtest.seed.wrapping_add(self.playtest.games),
            ..self.playtest.clone()
        };
        let (setup, confirmed) = search.play(best, &fresh)?;
        Ok(Tuned {
            setup,
            settings: search.settings,
            found,
            confirmed,
        })
    }

    /// The values to choose from, hardest first.
    fn values(&self, game: &Game) -> Vec<i64> {
        match self.knob {
            Knob::Moves => ladder::rungs(self.playtest.cap_for(game).into()),
            Knob::Time => ladder::rungs(LONGEST_TIME.max(game.setup().time.unwrap_or(0).into())),
            Knob::Goals => ladder::rungs(HIGHEST_COUNT).into_iter().rev().collect(),
        }
    }
}

struct ValueSearch<'a, E> {
    tuning: &'a Tuning,
    setup: &'a Setup,
    settings: Vec<Setting>,
    values: Vec<i64>,
    build: &'a dyn Fn(&Setup) -> Result<Game, E>,
    monitor: &'a Monitor,
}

impl<E> ValueSearch<'_, E> {
    fn play(&self, index: usize, playtest: &Playtest) -> Result<(Setup, Stats), TuneError<E>> {
        let setup = knob::turned(self.setup, &self.settings, self.values[index]);
        let game = (self.build)(&setup).map_err(TuneError::Build)?;
        let stats = playtest.run(&game, self.monitor)?;
        if stats.unfinished > 0 && setup.moves.or(setup.time).is_none() {
            return Err(TuneError::NoLimit);
        }
        Ok((setup, stats))
    }

    /// The index of the value whose win rate over `games` is nearest to the wanted one.
    fn nearest(
        &self,
        start: usize,
        stride: usize,
        games: u64,
    ) -> Result<(usize, WinRate), TuneError<E>> {
        let wanted = self.tuning.win_rate;
        let playtest = Playtest {
            games,
            ..self.tuning.playtest.clone()
        };
        let mut rates = BTreeMap::new();
        let edge = ladder::first_passing(self.values.len(), start, stride, |index| {
            let rate = self.play(index, &playtest)?.1.rate;
            rates.insert(index, rate);
            Ok::<_, TuneError<E>>(rate.share() >= wanted)
        })?;
        let miss = |rate: &WinRate| (rate.share() - wanted).abs();
        let either_side = rates.range(edge.saturating_sub(1)..=edge).rev();
        let nearest = either_side.min_by(|a, b| miss(a.1).total_cmp(&miss(b.1)));
        let (index, rate) =
            nearest.map_or((start, WinRate::default()), |(&index, &rate)| (index, rate));
        let (low, high) = rate.interval();
        if (edge == 0 || edge == self.values.len()) && !(low..=high).contains(&wanted) {
            return Err(TuneError::OutOfReach(rate));
        }
        Ok((index, rate))
    }
}
