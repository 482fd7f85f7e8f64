//! The greedy bot.

use gridfall_core::{Fault, Game, Move, Rng};

use super::appraisal::WIN;
use super::trial::{Trials, candidates};

#[derive(Debug)]
pub(super) struct Greedy(Trials);

impl Greedy {
    pub(super) fn new(game: &Game) -> Self {
        Self(Trials::new(game))
    }

    pub(super) fn forget(&mut self) {
        self.0.forget();
    }

    pub(super) fn choose(&mut self, game: &mut Game, rng: &mut Rng) -> Result<Option<Move>, Fault> {
        self.0.decide(game, |trials, game| {
            let legal = trials.root.legal_moves();
            let future = rng.next_u64();
            let (mut best, mut most) = (0, f64::NEG_INFINITY);
            for index in candidates(legal.len(), rng) {
                let worth = trials.attempt(game, index, future)?;
                if worth > most {
                    (best, most) = (index, worth);
                }
                if worth >= WIN {
                    break;
                }
            }
            Ok(legal.get(best))
        })
    }
}
