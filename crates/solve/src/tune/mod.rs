//! Finding the limit, or the goal counts, that give a wanted win rate.

mod bounds;
mod knob;
mod ladder;
mod stars;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use gridfall_core::{Game, Setup};

pub use bounds::fewest_sensible_moves;
pub use knob::{Knob, Setting};
pub use stars::{stars_for, suggest_stars};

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
    /// The value is the lowest or the highest that was allowed, and the wanted rate lies beyond it.
    pub at_bound: bool,
}

impl Tuned {
    /// Whether the games bear out a rate of `wanted`: the fresh ones, and all of them together.
    pub fn confirms(&self, wanted: f64, tolerance: f64) -> bool {
        let fresh = self.confirmed.rate;
        let all = WinRate {
            games: self.found.games + fresh.games,
            wins: self.found.wins + fresh.wins,
        };
        is_near(fresh, wanted, tolerance) && is_near(all, wanted, tolerance)
    }
}

/// Whether `rate` is within `tolerance` of `wanted`, or too unsure to be told from it.
fn is_near(rate: WinRate, wanted: f64, tolerance: f64) -> bool {
    let (low, high) = rate.interval();
    (rate.share() - wanted).abs() <= tolerance + 1e-9 || (low..=high).contains(&wanted)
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
        let search = self.search(game, 1..=i64::MAX, build, monitor)?;
        Ok(search.first_attempt(Beyond::Fail)?.1)
    }

    /// Like [`run`](Self::run), but only values within `bounds` are tried, such as the
    /// [sensible](Self::sensible_bounds) ones. If the wanted rate lies beyond them, the nearest is
    /// given, unless it wins no game at all.
    ///
    /// If the result is not [confirmed](Tuned::confirms) to within `tolerance`, and the search's own
    /// games may have misled it, it searches once more on all the seeds so far, and confirms that.
    pub fn run_within<E>(
        &self,
        bounds: RangeInclusive<i64>,
        tolerance: f64,
        game: &Game,
        build: &dyn Fn(&Setup) -> Result<Game, E>,
        monitor: &Monitor,
    ) -> Result<Tuned, TuneError<E>> {
        let search = self.search(game, bounds, build, monitor)?;
        let (best, first) = search.first_attempt(Beyond::TakeNearest)?;
        if first.confirms(self.win_rate, tolerance) || first.at_bound {
            return Ok(first);
        }
        let games = self.playtest.games.saturating_mul(2);
        let nearest = search.nearest(best, 1, games)?;
        if nearest.index == best && !is_near(nearest.rate, self.win_rate, tolerance) {
            return Ok(first);
        }
        search.confirm(&nearest)
    }

    fn search<'a, E>(
        &'a self,
        game: &'a Game,
        bounds: RangeInclusive<i64>,
        build: &'a dyn Fn(&Setup) -> Result<Game, E>,
        monitor: &'a Monitor,
    ) -> Result<ValueSearch<'a, E>, TuneError<E>> {
        let settings = self.knob.settings(game);
        if game.state().goals().is_empty() {
            return Err(TuneError::NoGoals);
        } else if settings.is_empty() {
            return Err(TuneError::NoCounts);
        }
        let mut values = self.values(game);
        values.retain(|value| bounds.contains(value));
        if values.is_empty() {
            values.push((*bounds.start()).clamp(1, HIGHEST_COUNT));
        }
        Ok(ValueSearch {
            tuning: self,
            setup: game.setup(),
            values,
            settings,
            build,
            monitor,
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

/// What to do when the wanted rate lies beyond all of the values.
#[derive(Clone, Copy, PartialEq)]
enum Beyond {
    Fail,
    TakeNearest,
}

/// The value whose win rate is nearest to the wanted one.
struct Nearest {
    index: usize,
    rate: WinRate,
    /// It is the first or the last, and clearly misses.
    at_bound: bool,
}

impl<E> ValueSearch<'_, E> {
    /// Searches roughly and then with all the games, and confirms. Gives the value's index too.
    fn first_attempt(&self, beyond: Beyond) -> Result<(usize, Tuned), TuneError<E>> {
        let in_reach = |nearest: Nearest| {
            if nearest.at_bound && (beyond == Beyond::Fail || nearest.rate.wins == 0) {
                return Err(TuneError::OutOfReach(nearest.rate));
            }
            Ok(nearest)
        };
        let present = knob::largest(self.setup, &self.settings).unwrap_or(FIRST_LIMIT);
        let start = (0..self.values.len()).min_by_key(|&at| self.values[at].abs_diff(present));
        let games = self.tuning.playtest.games;
        let rough = in_reach(self.nearest(start.unwrap_or(0), 4, games.min(ROUGH_GAMES))?)?;
        let best = in_reach(self.nearest(rough.index, 1, games)?)?;
        Ok((best.index, self.confirm(&best)?))
    }

    /// Plays `nearest` on the seeds after those that found it.
    fn confirm(&self, nearest: &Nearest) -> Result<Tuned, TuneError<E>> {
        let playtest = &self.tuning.playtest;
        let fresh = Playtest {
            seed: playtest.seed.wrapping_add(nearest.rate.games),
            ..playtest.clone()
        };
        let (setup, confirmed) = self.play(nearest.index, &fresh)?;
        Ok(Tuned {
            setup,
            settings: self.settings.clone(),
            found: nearest.rate,
            confirmed,
            at_bound: nearest.at_bound,
        })
    }

    fn play(&self, index: usize, playtest: &Playtest) -> Result<(Setup, Stats), TuneError<E>> {
        let setup = knob::turned(self.setup, &self.settings, self.values[index]);
        let game = (self.build)(&setup).map_err(TuneError::Build)?;
        let stats = playtest.run(&game, self.monitor)?;
        if stats.unfinished > 0 && setup.moves.or(setup.time).is_none() {
            return Err(TuneError::NoLimit);
        }
        Ok((setup, stats))
    }

    /// Searches from the index `start`, with `games` for each value.
    fn nearest(&self, start: usize, stride: usize, games: u64) -> Result<Nearest, TuneError<E>> {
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
        Ok(Nearest {
            index,
            rate,
            at_bound: (edge == 0 || edge == self.values.len()) && !(low..=high).contains(&wanted),
        })
    }
}
