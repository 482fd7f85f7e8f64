//! The greedy bot.

use gridfall_core::{Fault, Game, Move, Rng};

use super::appraisal::WIN;
use super::trial::{Trials, candidates};

/// The move that gains most in one imagined future.
pub(super) fn choose(
    trials: &mut Trials,
    game: &mut Game,
    rng: &mut Rng,
) -> Result<Option<Move>, Fault> {
    trials.imagine(game, rng.next_u64())?;
    let (mut best, mut most) = (0, f64::NEG_INFINITY);
    for index in candidates(trials.turns.len(), rng) {
        let worth = trials.attempt(game, &trials.turns[index])?;
        if worth > most {
            (best, most) = (index, worth);
        }
        if worth >= WIN {
            break;
        }
    }
    Ok(trials.turns.get(best).cloned())
}
