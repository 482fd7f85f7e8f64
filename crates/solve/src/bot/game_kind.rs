//! What kind of game a bot has before it, found out by playing a little of it.

use gridfall_core::{Fault, Game, Rng};

use super::trial::play_listed;
use crate::pace::is_real_time;
use crate::panics::catch_panic;

const PROBE_MOVES: usize = 24;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GameKind {
    /// The player cannot tell what a move will lead to: moves draw random numbers, or there are
    /// secrets or timers.
    pub(super) chance: bool,
    /// Moves take pieces off the board.
    clears: bool,
}

/// Whether `game`'s level is a puzzle in which pieces only change places.
pub(crate) fn only_rearranges(game: &Game) -> bool {
    let probe = || {
        let mut fresh = without_boosters(game)?;
        fresh.restart(game.seed())?;
        GameKind::of(&mut fresh, &mut Rng::new(0))
    };
    // The games themselves will meet any fault, and report it.
    catch_panic(probe)
        .flatten()
        .is_ok_and(|kind| !kind.chance && !kind.clears)
}

/// Whether the player cannot tell what the moves from `game`'s position will lead to.
pub(crate) fn has_chance(game: &Game) -> Result<bool, Fault> {
    Ok(GameKind::of(&mut without_boosters(game)?, &mut Rng::new(0))?.chance)
}

/// No bot or solver uses a booster, so one that shuffles or clears says nothing of the game.
fn without_boosters(game: &Game) -> Result<Game, Fault> {
    let mut game = game.fork();
    game.withhold_boosters()?;
    Ok(game)
}

impl GameKind {
    /// Plays random moves on `game`, which is of no use afterwards.
    pub(super) fn of(game: &mut Game, rng: &mut Rng) -> Result<Self, Fault> {
        let mut kind = Self::default();
        if !game.catalog().secrets.is_empty() || is_real_time(game) {
            kind.chance = true;
            return Ok(kind);
        }
        let mut after = game.state().clone();
        let pieces = after.board().occupied().len();
        let future = rng.next_u64();
        game.imagine(future)?;
        for _ in 0..PROBE_MOVES {
            let legal = game.state().legal_moves();
            let Some(made) = legal.get(rng.below(legal.len())) else {
                break;
            };
            play_listed(game, &made)?;
            kind.clears |= game.state().board().occupied().len() < pieces;
            // Seeding again changes the position only if the move drew a number.
            after.clone_from(game.state());
            game.reseed(future);
            if *game.state() != after {
                kind.chance = true;
                break;
            }
        }
        Ok(kind)
    }
}
