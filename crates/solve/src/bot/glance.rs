//! How the player bot chooses when it does not think ahead.
//!
//! Its eye falls on one move after another, at random, and more often on the obvious ones. It tries
//! each in one imagined future. After every glance there is the same chance that it stops, and it
//! then makes the best move that it has seen. Only those moves are tried, so low skill is cheap.
//!
//! The chance of each choice can be worked out exactly. Say that it stops with chance `s`, and that
//! a share `x` of all glances falls on some set of moves. Then every glance stays within that set
//! with chance `s x / (1 - (1 - s) x)`. A move is chosen if the glances stay within the moves that
//! are no better than it, but not within those that are worse.

use gridfall_core::{Cell, CellSet, Fault, Game, Move, Rng};

use super::appraisal::WIN;
use super::skill::{Habits, fraction, happens};
use super::trial::{Trials, candidates};

/// A move within this many cells of the last one draws the eye so many times as much.
const NEAR: u8 = 2;
const NEAR_PULL: f64 = 2.0;
/// The same for a move of a special piece.
const SPECIAL_PULL: f64 = 2.0;

/// More than any move's points, so that a win or a loss outweighs them.
const DECISIVE: f64 = 1e18;

#[derive(Debug, Default)]
pub(super) struct Glances {
    /// Where the last move with a cell ended.
    focus: Option<Cell>,
    sights: Vec<Sight>,
}

/// A move that the eye may fall on.
#[derive(Clone, Copy, Debug)]
struct Sight {
    /// Its place among the turns.
    index: usize,
    /// How much it draws the eye, and that summed over the sights so far.
    pull: f64,
    pull_so_far: f64,
    outcome: Option<Outcome>,
}

/// What a move came to in the imagined future.
#[derive(Clone, Copy, Debug)]
struct Outcome {
    worth: f64,
    points: f64,
}

/// One move in one imagined future, for working out chances.
#[derive(Clone, Copy, Debug)]
struct Ranked {
    appeal: f64,
    pull: f64,
    loses: bool,
    is_asked_about: bool,
}

/// Every move in one imagined future, judged by its worth and by its points.
#[derive(Debug)]
pub(super) struct Rankings([Vec<Ranked>; 2]);

impl Outcome {
    fn loses(self) -> bool {
        self.worth < -WIN / 2.0
    }

    fn appeal(self, by_points: bool) -> f64 {
        match by_points {
            true if self.worth.abs() > WIN / 2.0 => self.worth * DECISIVE,
            true => self.points + self.worth,
            false => self.worth,
        }
    }
}

/// The chance of stopping after a glance, among `count` moves.
fn stopping(habits: &Habits, count: usize) -> f64 {
    1.0 / (1.0 + habits.glances * count as f64)
}

impl Glances {
    pub(super) fn begin(&mut self) {
        self.focus = None;
    }

    /// The eye rests where `made` was made.
    pub(super) fn follow(&mut self, made: &Move) {
        self.focus = made.cells().last().copied().or(self.focus);
    }

    /// The best of the moves that it happens to see.
    pub(super) fn choose(
        &mut self,
        habits: &Habits,
        trials: &mut Trials,
        game: &mut Game,
        rng: &mut Rng,
    ) -> Result<Option<Move>, Fault> {
        self.look_afresh(trials, game, rng)?;
        let Some(all_pull) = self.sights.last().map(|sight| sight.pull_so_far) else {
            return Ok(None);
        };
        let by_points = happens(habits.goes_for_points, rng);
        let stopping = stopping(habits, self.sights.len());
        let (mut best, mut most) = (0, f64::NEG_INFINITY);
        loop {
            let spot = fraction(rng) * all_pull;
            let nth = (self.sights).partition_point(|sight| sight.pull_so_far < spot);
            let outcome = self.outcome(nth, trials, game)?;
            if outcome.loses() && happens(habits.heeds_danger, rng) {
                continue;
            }
            if outcome.appeal(by_points) > most {
                (best, most) = (nth, outcome.appeal(by_points));
            }
            if happens(stopping, rng) || trials.is_hurried() {
                return Ok(Some(trials.turns[self.sights[best].index].clone()));
            }
        }
    }

    /// Tries every move in a new future, to find the chance that `made` is chosen there.
    pub(super) fn rank(
        &mut self,
        made: &Move,
        trials: &mut Trials,
        game: &mut Game,
        rng: &mut Rng,
    ) -> Result<Rankings, Fault> {
        self.look_afresh(trials, game, rng)?;
        let mut rankings = [Vec::new(), Vec::new()];
        for nth in 0..self.sights.len() {
            let (outcome, sight) = (self.outcome(nth, trials, game)?, self.sights[nth]);
            for (ranking, by_points) in rankings.iter_mut().zip([false, true]) {
                ranking.push(Ranked {
                    appeal: outcome.appeal(by_points),
                    pull: sight.pull,
                    loses: outcome.loses(),
                    is_asked_about: trials.turns[sight.index] == *made,
                });
            }
        }
        Ok(Rankings(rankings))
    }

    /// Imagines a future, and lists the moves with none of them tried.
    fn look_afresh(
        &mut self,
        trials: &mut Trials,
        game: &mut Game,
        rng: &mut Rng,
    ) -> Result<(), Fault> {
        trials.imagine(game, rng.next_u64())?;
        let kinds = (game.catalog().pieces()).filter(|(_, of)| of.special || of.wild);
        let specials = kinds.fold(CellSet::EMPTY, |cells, (kind, _)| {
            cells | game.state().board().of_kind(kind)
        });
        let is_near = |cell: &Cell| self.focus.is_some_and(|at| at.distance(*cell) <= NEAR);
        let mut pull_so_far = 0.0;
        self.sights.clear();
        for index in candidates(trials.turns.len(), rng) {
            let (cells, mut pull) = (trials.turns[index].cells(), 1.0);
            if cells.iter().any(is_near) {
                pull *= NEAR_PULL;
            }
            if cells.iter().any(|&cell| specials.contains(cell)) {
                pull *= SPECIAL_PULL;
            }
            pull_so_far += pull;
            self.sights.push(Sight {
                index,
                pull,
                pull_so_far,
                outcome: None,
            });
        }
        Ok(())
    }

    fn outcome(&mut self, nth: usize, trials: &Trials, game: &mut Game) -> Result<Outcome, Fault> {
        let sight = &mut self.sights[nth];
        if let Some(known) = sight.outcome {
            return Ok(known);
        }
        let worth = trials.attempt(game, &trials.turns[sight.index])?;
        let points = game.state().score().saturating_sub(trials.root.score()) as f64;
        Ok(*sight.outcome.insert(Outcome { worth, points }))
    }
}

impl Rankings {
    /// The chance that glances end on the move that was asked about.
    pub(super) fn chance(&self, habits: &Habits) -> f64 {
        let [by_worth, by_points] = self.0.each_ref().map(|moves| chance_in(moves, habits));
        by_worth + habits.goes_for_points * (by_points - by_worth)
    }
}

fn chance_in(ranking: &[Ranked], habits: &Habits) -> f64 {
    let Some(asked) = ranking.iter().find(|one| one.is_asked_about) else {
        return 0.0;
    };
    // To pass over a move and look again is the same as to look at it less often.
    let pull = |one: &Ranked| one.pull * (1.0 - habits.heeds_danger * f64::from(one.loses));
    let (mut worse, mut equal, mut all) = (0.0, 0.0, 0.0);
    for one in ranking {
        all += pull(one);
        worse += pull(one) * f64::from(one.appeal < asked.appeal);
        equal += pull(one) * f64::from(one.appeal == asked.appeal);
    }
    let stopping = stopping(habits, ranking.len());
    let within = |pull: f64| stopping * pull / (all - (1.0 - stopping) * pull);
    // Of equal moves, the first that it saw is kept.
    (within(worse + equal) - within(worse)) * pull(asked) / equal
}
