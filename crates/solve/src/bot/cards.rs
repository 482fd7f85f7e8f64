//! Choosing among cards.
//!
//! A card seldom gains anything at once, so the bot plays a few quick moves after each, in a few
//! imagined futures. All cards get the same futures and the same luck, so that what differs is the
//! card's own doing.

use gridfall_core::{Control, Fault, Game, Move, Rng};

use super::trial::{Trials, candidates, list_turns};

const FUTURES: usize = 4;
const MOVES_AHEAD: usize = 5;
/// Each of those moves is the best of this many.
const TRIED: usize = 3;
/// A card may have a target, and so many moves. Only this many are tried.
const MOST_CARDS: usize = 16;

/// Whether the legal moves are cards.
pub(super) fn are_on_offer(game: &Game) -> bool {
    let catalog = game.catalog();
    !catalog.actions.is_empty()
        && (game.state().legal_moves().get(0))
            .and_then(|made| catalog.action_of(&made))
            .is_some_and(|action| action.control == Control::Card)
}

pub(super) fn choose(
    trials: &mut Trials,
    game: &mut Game,
    rng: &mut Rng,
) -> Result<Option<Move>, Fault> {
    let legal = trials.root.legal_moves();
    let stride = legal.len().div_ceil(MOST_CARDS).max(1);
    let offered = candidates(legal.len(), rng).step_by(stride);
    let mut cards: Vec<_> = offered
        .filter_map(|index| Some((legal.get(index)?, 0.0)))
        .collect();
    for _ in 0..FUTURES {
        let (future, luck) = (rng.next_u64(), rng.next_u64());
        trials.imagine(game, future)?;
        for (card, sum) in &mut cards {
            let at_once = trials.attempt(game, card)?;
            *sum += play_on(trials, game, &mut Rng::new(luck))?.unwrap_or(at_once);
        }
        if trials.is_hurried() {
            break;
        }
    }
    let best = cards.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    Ok(best.map(|(card, _)| card))
}

/// Makes a few moves, and gives the worth of where they lead, if there were any.
fn play_on(trials: &Trials, game: &mut Game, rng: &mut Rng) -> Result<Option<f64>, Fault> {
    let (mut turns, mut worth) = (Vec::new(), None);
    let (mut before, mut best) = (game.state().clone(), game.state().clone());
    for _ in 0..MOVES_AHEAD {
        list_turns(game, &mut turns);
        if turns.is_empty() {
            break;
        }
        before.clone_from(game.state());
        worth = None;
        for index in candidates(turns.len(), rng).take(TRIED) {
            game.restore(&before);
            let reached = Some(trials.go_on(game, &turns[index])?);
            if reached > worth {
                worth = reached;
                best.clone_from(game.state());
            }
        }
        game.restore(&best);
    }
    Ok(worth)
}
