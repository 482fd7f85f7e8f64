//! The values that tuning may sensibly propose.

use std::ops::RangeInclusive;

use gridfall_core::{Game, Setup};

use super::knob::largest;
use super::{Knob, Tuning};

/// With fewer moves than this, the deal decides the game and nothing can be learnt from it.
const FEWEST_MOVES: u32 = 5;
const SHORTEST_TIME: i64 = 10;
const LOWEST_COUNT: i64 = 3;

/// A limit may grow to this many times what it is, or to these values if they are more.
const GROWTH: i64 = 3;
const MOST_MOVES: i64 = 100;
const LONGEST_TIME: i64 = 600;

/// The lowest move limit that tuning proposes for a level: five moves beyond its tutorial, unless
/// its own limit is lower still.
#[doc(hidden)]
pub fn fewest_sensible_moves(setup: &Setup) -> u32 {
    let fewest = FEWEST_MOVES.saturating_add(setup.tutorial.len() as u32);
    fewest.min(setup.moves.unwrap_or(fewest))
}

impl Tuning {
    /// The values that leave `game`'s level a game worth playing: moves, seconds, or the largest
    /// goal's count. The level's present value is always among them.
    pub fn sensible_bounds(&self, game: &Game) -> RangeInclusive<i64> {
        let setup = game.setup();
        let (least, most) = match self.knob {
            Knob::Moves => (fewest_sensible_moves(setup).into(), MOST_MOVES),
            Knob::Time => {
                let for_moves = i64::from(FEWEST_MOVES) * i64::from(self.playtest.move_time);
                (SHORTEST_TIME.max(for_moves / 1000), LONGEST_TIME)
            }
            Knob::Goals => (LOWEST_COUNT, i64::MAX),
        };
        match largest(setup, &self.knob.settings(game)) {
            Some(present) => least.min(present)..=most.max(present.saturating_mul(GROWTH)),
            None => least..=i64::MAX,
        }
    }
}
