//! Times the step that the conveyors take after a move.

use gridfall_core::Cell;

use super::TimelineBuilder;
use crate::audio::Cue;
use crate::board::layout::cell_center;
use crate::board::timeline::{Opening, PieceMotion};
use crate::geometry::Vec2;

const STEP: f32 = 0.32;

impl TimelineBuilder<'_> {
    pub(super) fn conveyed(&mut self, moves: &[(Cell, Cell)]) {
        self.open_timed_group(STEP);
        self.sound(self.now, Cue::new("slide").raised(-5.0));
        let belts = &self.position.terrain.conveyors;
        let motion = |from: Cell| {
            let to = moves
                .iter()
                .find(|(start, _)| *start == from)
                .map_or(from, |&(_, to)| to);
            let belt = belts.iter().find(|belt| belt.contains(&from));
            PieceMotion::Belt(
                belt.filter(|belt| !is_plain_step(belt, from, to))
                    .map(|belt| Opening {
                        inward: travel_at(belt, to),
                        outward: Some(travel_at(belt, from)),
                    }),
            )
        };
        self.travel(moves, motion);
        self.next_step();
    }
}

/// Whether a piece is seen all the way: not if it passes over another, or goes back to the start of
/// a belt that is not a ring.
fn is_plain_step(belt: &[Cell], from: Cell, to: Cell) -> bool {
    from.distance(to) == 1 && (belt.len() > 2 || belt[0] == from)
}

/// The step that `belt` takes at one of its cells.
fn travel_at(belt: &[Cell], cell: Cell) -> Vec2 {
    let place = belt
        .iter()
        .position(|&other| other == cell)
        .unwrap_or(0)
        .min(belt.len() - 2);
    cell_center(belt[place + 1]) - cell_center(belt[place])
}
