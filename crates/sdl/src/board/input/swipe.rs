//! The `direction` gesture: reading a swipe, and the nudge that answers a refused direction.

use gridfall_core::Direction;

use crate::ease;
use crate::geometry::{Vec2, vec2};

/// How far the pointer must go for a swipe, in the layout's units.
pub(super) const SWIPE: f32 = 0.36;
const NUDGE_SECONDS: f32 = 0.16;
/// How far a nudge moves the board, in the layout's units.
const NUDGE: f32 = 0.07;

/// A press of the pointer in a game of directions. Positions are in board units.
pub(super) struct Swipe {
    /// Where it went down, or last made a move.
    pub(super) from: Vec2,
    pub(super) has_fired: bool,
}

impl Swipe {
    /// The direction, as soon as it is clear. `length` is the least that counts. If the drag then
    /// goes on, the directions that `repeat` come again for each cell that it crosses.
    pub(super) fn follow(
        &mut self,
        to: Vec2,
        length: f32,
        repeat: &[Direction],
    ) -> Option<Direction> {
        let way = to - self.from;
        let (along, across, direction) =
            match (way.x.abs() >= way.y.abs(), way.x > 0.0, way.y > 0.0) {
                (true, true, _) => (way.x, way.y, Direction::Right),
                (true, false, _) => (-way.x, way.y, Direction::Left),
                (false, _, true) => (way.y, way.x, Direction::Down),
                (false, _, false) => (-way.y, way.x, Direction::Up),
            };
        let length = if self.has_fired {
            length.max(1.0)
        } else {
            length
        };
        // A slanting drag has to go further to say which way it means.
        let is_clear = along >= length && along >= 1.5 * across.abs() || along >= 2.5 * length;
        if !is_clear || self.has_fired && !repeat.contains(&direction) {
            return None;
        }
        (self.from, self.has_fired) = (to, true);
        Some(direction)
    }
}

/// The board gives a little towards a direction that was refused.
pub(super) struct Nudge {
    pub(super) direction: Direction,
    pub(super) age: f32,
}

impl Nudge {
    pub(super) fn is_moving(&self) -> bool {
        self.age < NUDGE_SECONDS
    }

    /// In the layout's units.
    pub(super) fn offset(&self) -> Vec2 {
        step(self.direction) * (NUDGE * ease::arch(self.age / NUDGE_SECONDS))
    }
}

/// One cell in `direction`.
pub(super) fn step(direction: Direction) -> Vec2 {
    let (dx, dy) = direction.delta();
    vec2(dx as f32, dy as f32)
}
