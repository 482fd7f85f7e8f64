//! Trying moves in imagined futures.

use std::hash::BuildHasher;

use gridfall_core::{Fault, Game, Move, MoveError, Place, Rng, State};
use rustc_hash::FxBuildHasher;

use super::appraisal::Appraisal;

/// Of a longer list of legal moves, a bot tries only this many, evenly spread.
const MOST_TRIED: usize = 256;

const VISIT_SLOTS: usize = 4096;

/// More than any progress that a move can make, and less than a loss.
const REVISIT: f64 = 4.0;

/// Makes a move that the game listed as legal. A fault is not rolled back.
#[inline]
pub(crate) fn play_listed(game: &mut Game, made: &Move) -> Result<(), Fault> {
    game.play_without_rollback(made)
        .map_err(|error| match error {
            MoveError::Fault(fault) => fault,
            refusal => Fault::new(
                Place::Level,
                format!("the move `{made}` was listed as legal, but {refusal}"),
            ),
        })
}

/// Indices into a list of `count` moves, from a random start so that ties fall evenly.
pub(super) fn candidates(count: usize, rng: &mut Rng) -> impl Iterator<Item = usize> + use<> {
    let (start, tried) = (rng.below(count), count.min(MOST_TRIED));
    (0..tried).map(move |nth| {
        let index = start
            + if tried == count {
                nth
            } else {
                nth * count / tried
            };
        if index < count { index } else { index - count }
    })
}

/// The real position, from which moves are tried and to which the game returns.
#[derive(Debug)]
pub(super) struct Trials {
    pub(super) root: State,
    pub(super) appraisal: Appraisal,
    visits: Visits,
    /// The score at the last decision of this game.
    last_score: Option<i64>,
}

impl Trials {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            root: game.state().clone(),
            appraisal: Appraisal::default(),
            visits: Visits::default(),
            last_score: None,
        }
    }

    pub(super) fn forget(&mut self) {
        self.visits.clear();
        self.last_score = None;
    }

    /// Lets `decide` try moves from the position of `game`, then goes back to it.
    pub(super) fn decide(
        &mut self,
        game: &mut Game,
        decide: impl FnOnce(&Self, &mut Game) -> Result<Option<Move>, Fault>,
    ) -> Result<Option<Move>, Fault> {
        let score = game.state().score();
        if self.last_score.replace(score) == Some(score) {
            self.visits.note(game.state());
        }
        self.root.clone_from(game.state());
        let chosen = (self.appraisal.start_from(game)).and_then(|()| decide(self, game));
        game.restore(&self.root);
        chosen
    }

    /// Makes the move `index` of the real position, with the refills of `future` in place of
    /// the real ones, and gives its worth.
    #[inline]
    pub(super) fn attempt(&self, game: &mut Game, index: usize, future: u64) -> Result<f64, Fault> {
        game.restore(&self.root);
        game.reseed(future);
        if let Some(made) = self.root.legal_moves().get(index) {
            play_listed(game, &made)?;
        }
        let gain = self.appraisal.gain(game)?;
        Ok(gain - self.staleness(game.state()))
    }

    /// What it costs to come back to `state`. Without this a bot would slide one tile to and
    /// fro for ever. A move that scores cannot come back, which spares most games the look-up.
    #[inline]
    pub(super) fn staleness(&self, state: &State) -> f64 {
        if state.score() == self.root.score() {
            REVISIT * f64::from(self.visits.count(state))
        } else {
            0.0
        }
    }
}

/// How often recent boards have been seen in this game. A new board may push out an old one.
#[derive(Debug)]
struct Visits {
    slots: Vec<Visit>,
    /// Entries of earlier games count as empty, so nothing need be wiped.
    game: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    game: u64,
    hash: u64,
    count: u8,
}

impl Default for Visits {
    fn default() -> Self {
        Self {
            slots: vec![Visit::default(); VISIT_SLOTS],
            game: 1,
        }
    }
}

impl Visits {
    fn clear(&mut self) {
        self.game += 1;
    }

    fn find(&self, state: &State) -> (usize, Visit) {
        let hash = FxBuildHasher.hash_one(state.board());
        let slot = hash as usize % VISIT_SLOTS;
        let known = self.slots[slot];
        let seen = known.game == self.game && known.hash == hash;
        let count = if seen { known.count } else { 0 };
        (
            slot,
            Visit {
                game: self.game,
                hash,
                count,
            },
        )
    }

    fn count(&self, state: &State) -> u8 {
        self.find(state).1.count
    }

    fn note(&mut self, state: &State) {
        let (slot, mut visit) = self.find(state);
        visit.count = (visit.count + 1).min(100);
        self.slots[slot] = visit;
    }
}
