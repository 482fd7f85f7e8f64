//! Making levels: sketch one, tune it into a band of win rates, and keep it if a solver wins.

mod collapse;
mod materials;
mod sketch;
mod slide;
mod swap;
mod terrain;

use std::ops::RangeInclusive;
use std::time::Duration;

use gridfall_core::{Fault, Game, Goal, Rng, Setup, Status, Value};

use crate::panics::{catch_panic, is_panic};
use crate::{
    Bot, Knob, Monitor, Options, Playtest, PlaytestError, Solution, SolveError, Stats, TuneError,
    Tuning, solve, suggest_stars,
};

pub use materials::{Blocker, Materials};

/// The sketches tried for one level.
const ATTEMPTS: u32 = 200;

/// Each time that this many sketches have failed, longer levels become acceptable.
const SKETCHES_PER_STRETCH: u32 = 40;

/// The games that show whether a sketch is worth tuning.
const SCREENING_GAMES: u64 = 24;

/// A board that needs shuffling in more than this share of games is too cramped to enjoy.
const MOST_SHUFFLED: f64 = 0.25;

/// The positions that the solver may look at to win a level.
const EFFORT: u64 = 300_000;

/// How to make the levels of one mode.
struct Designer {
    /// It gives `None` if something that was asked for found no room.
    sketch: fn(&Recipe, &Materials, &mut Rng) -> Option<Draft>,
    /// The bot whose win rate measures them.
    bot: Bot,
    knob: Knob,
    /// The move limits that make a level neither slight nor a slog.
    moves: RangeInclusive<u32>,
}

/// The modes that have designers of their own.
const DESIGNERS: [(&str, &Designer); 3] = [
    (swap::MODE, &swap::DESIGNER),
    (collapse::MODE, &collapse::DESIGNER),
    (slide::MODE, &slide::DESIGNER),
];

/// Any other mode is designed as match-3 is, if mods have blockers for it.
fn designer(mode: &str, has_blockers: bool) -> &'static Designer {
    let listed = DESIGNERS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(mode));
    match listed {
        Some((_, designer)) => designer,
        None if has_blockers => &swap::DESIGNER,
        None => &swap::PLAIN_DESIGNER,
    }
}

/// Whether the designer of `mode` can lay out blockers and terrain.
fn takes_elements(mode: &str) -> bool {
    ![collapse::MODE, slide::MODE]
        .iter()
        .any(|name| name.eq_ignore_ascii_case(mode))
}

/// What kind of level to make.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// Its mode.
    pub mode: String,
    /// The win rates, from 0 to 1, that will do.
    pub band: RangeInclusive<f64>,
    /// The playtest that measures the win rate.
    pub playtest: Playtest,
    /// Its columns and rows, 2 to 16 each, unless they are to vary.
    pub size: Option<(u8, u8)>,
    /// Its number of colours, unless that is to vary.
    pub colors: Option<u32>,
    /// The pictures that a mode with pictures may choose from.
    pub pictures: Vec<String>,
}

/// All that a level file says.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Draft {
    /// Its name.
    pub name: String,
    /// Its board, limits and goals.
    pub setup: Setup,
    /// Its mods. If there are none it has its mode's own.
    pub rules: Vec<String>,
    /// Its picture.
    pub image: Option<String>,
}

/// A level that was kept.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// The level.
    pub draft: Draft,
    /// Its playtest, on seeds that played no part in tuning it.
    pub stats: Stats,
    /// A winning line for seed 0.
    pub solution: Solution,
}

/// Why no level was made. `E` is the error of building a game.
#[derive(Debug, thiserror::Error)]
pub enum GenerateError<E> {
    /// No sketch could be built. This is the last one's error.
    #[error("no such level can be built")]
    Build(E),
    /// No sketch could be brought into the band and won.
    #[error("none of {ATTEMPTS} sketches came within the band")]
    NoneInBand,
    /// Its [`Monitor`] cancelled it.
    #[error("generating was cancelled")]
    Cancelled,
}

impl Recipe {
    /// Levels of `mode` with a win rate in `band`, by the bot that suits the mode.
    pub fn new(mode: &str, band: RangeInclusive<f64>) -> Self {
        Self {
            mode: mode.to_owned(),
            band,
            playtest: Playtest::new(designer(mode, false).bot),
            size: None,
            colors: None,
            pictures: Vec::new(),
        }
    }

    /// Makes the level of `seed`: the same on every machine. `build` makes a game of a draft,
    /// dealt from seed 0.
    ///
    /// # Panics
    ///
    /// If a mechanic or native rules panic, since the error has no room for a fault.
    pub fn generate<E>(
        &self,
        seed: u64,
        build: &dyn Fn(&Draft) -> Result<Game, E>,
        monitor: &Monitor,
    ) -> Result<Generated, GenerateError<E>> {
        let made = self.generate_from(&Materials::stock(&self.mode), seed, build, monitor);
        made.unwrap_or_else(|fault| {
            assert!(!is_panic(&fault), "{fault}");
            Err(GenerateError::NoneInBand)
        })
    }

    /// Like [`generate`](Self::generate), with other blockers than the stock mods'. The outer
    /// error is a panic, or a fault in the rules if no sketch could be kept.
    #[doc(hidden)]
    pub fn generate_from<E>(
        &self,
        materials: &Materials,
        seed: u64,
        build: &dyn Fn(&Draft) -> Result<Game, E>,
        monitor: &Monitor,
    ) -> Result<Result<Generated, GenerateError<E>>, Fault> {
        let designer = designer(&self.mode, !materials.is_bare());
        let mut rng = Rng::new(seed);
        let (mut any_built, mut last_error, mut last_fault) = (false, None, None);
        for attempt in 0..ATTEMPTS {
            let Some(draft) = (designer.sketch)(self, materials, &mut rng) else {
                continue;
            };
            let stretch = 1 + attempt / SKETCHES_PER_STRETCH;
            match catch_panic(|| self.tune_and_prove(designer, draft, stretch, build, monitor))? {
                Ok(Some(generated)) => return Ok(Ok(generated)),
                Err(TuneError::Playtest(PlaytestError::Cancelled)) => {
                    return Ok(Err(GenerateError::Cancelled));
                }
                Err(TuneError::Playtest(PlaytestError::Fault { fault, .. })) => {
                    if is_panic(&fault) {
                        return Err(fault);
                    }
                    // It may be in a mod that the next sketch does without.
                    last_fault = Some(fault);
                }
                Err(TuneError::Build(error)) => last_error = Some(error),
                Ok(None) | Err(_) => any_built = true,
            }
        }
        let error = last_error.filter(|_| !any_built);
        let error = error.map_or(GenerateError::NoneInBand, GenerateError::Build);
        last_fault.map_or(Ok(Err(error)), Err)
    }

    /// Tunes and proves a sketch, or gives `None` if it is not worth keeping. Its move
    /// limit may be `stretch` times the usual.
    fn tune_and_prove<E>(
        &self,
        designer: &Designer,
        mut draft: Draft,
        stretch: u32,
        build: &dyn Fn(&Draft) -> Result<Game, E>,
        monitor: &Monitor,
    ) -> Result<Option<Generated>, TuneError<E>> {
        let limits = *designer.moves.start()..=designer.moves.end() * stretch;
        let playtest = self.playtest.clone();
        let wanted = self.band.start().midpoint(*self.band.end());
        let rebuild = |setup: &Setup| {
            build(&Draft {
                setup: setup.clone(),
                ..draft.clone()
            })
        };
        let mut setup = draft.setup.clone();
        if designer.knob == Knob::Moves {
            // Most sketches fail, and one short playtest at the longest limit shows it.
            setup.moves = Some(*limits.end());
            let screening = Playtest {
                games: SCREENING_GAMES,
                ..playtest.clone()
            };
            let stats = screening.run(&rebuild(&setup).map_err(TuneError::Build)?, monitor)?;
            setup.moves = stats
                .win_rate_by_limit()
                .find(|(_, rate)| rate.share() >= wanted)
                .map(|(limit, _)| limit);
            if !setup.moves.is_some_and(|moves| limits.contains(&moves)) || is_cramped(&stats) {
                return Ok(None);
            }
        }
        let game = rebuild(&setup).map_err(TuneError::Build)?;
        let tuned = Tuning {
            knob: designer.knob,
            win_rate: wanted,
            playtest,
        }
        .run(&game, &rebuild, monitor)?;
        let stats = tuned.confirmed;
        let in_band = [tuned.found, stats.rate]
            .iter()
            .all(|rate| self.band.contains(&rate.share()));
        if !in_band
            || is_cramped(&stats)
            || tuned
                .setup
                .moves
                .is_some_and(|moves| !limits.contains(&moves))
        {
            return Ok(None);
        }
        draft.setup = tuned.setup;
        draft.setup.stars = suggest_stars(&game, &stats)
            .map(Vec::from)
            .unwrap_or_default();
        let solution = win(&build(&draft).map_err(TuneError::Build)?, monitor)?;
        Ok(solution.map(|solution| Generated {
            draft,
            stats,
            solution,
        }))
    }

    /// An empty draft, with `colors` unless the recipe says otherwise.
    fn draft(&self, colors: u32) -> Draft {
        let mut draft = Draft::default();
        draft.setup.mode.clone_from(&self.mode);
        draft.setup.colors = self.colors.or(Some(colors));
        draft
    }
}

fn is_cramped(stats: &Stats) -> bool {
    stats.shuffled_games as f64 > MOST_SHUFFLED * stats.rate.games as f64
}

fn win(game: &Game, monitor: &Monitor) -> Result<Option<Solution>, PlaytestError> {
    let options = Options {
        time: Duration::from_secs(3600),
        effort: Some(EFFORT),
        stop_when_won: true,
        cancel: Some(monitor.cancel_flag()),
        ..Options::default()
    };
    match solve(game, &options) {
        Ok(solution) => Ok(Some(solution).filter(|solution| solution.status == Status::Won)),
        Err(SolveError::Cancelled) => Err(PlaytestError::Cancelled),
        Err(SolveError::Fault(fault)) if is_panic(&fault) => {
            Err(PlaytestError::Fault { seed: 0, fault })
        }
        // A solver also tries boards that no game reaches, so a script's fault there proves nothing.
        Err(SolveError::Fault(_)) => Ok(None),
    }
}

fn goal<const N: usize>(kind: &str, keys: [(&str, Value); N]) -> Goal {
    let keys = keys.into_iter().map(|(key, value)| (key.to_owned(), value));
    Goal {
        kind: kind.to_owned(),
        keys: keys.collect(),
    }
}
