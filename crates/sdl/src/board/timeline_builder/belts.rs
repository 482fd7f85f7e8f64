//! Times the step that the conveyors take after a move.

use gridfall_core::Cell;

use super::TimelineBuilder;
use crate::audio::Cue;
use crate::board::layout::step_toward;
use crate::board::routes::{self, Crossing};
use crate::board::timeline::{Opening, PieceMotion};

const STEP: f32 = 0.42;

impl TimelineBuilder<'_> {
    pub(super) fn conveyed(&mut self, moves: &[(Cell, Cell)]) {
        self.open_timed_group(STEP);
        self.sound(self.now, Cue::new("belt"));
        self.belt_steps.push(self.now..self.now + STEP);
        let terrain = self.position.terrain;
        let crossings: Vec<Crossing> = (terrain.conveyors.iter())
            .flat_map(|belt| routes::belt_crossings(terrain, belt))
            .collect();
        let crossing = |cell: Cell| crossings.iter().find(|it| it.cell == cell);
        // A piece is out of sight as it passes another, or goes back to the start of its belt.
        let opening = |from: Cell| {
            let &(_, to) = moves.iter().find(|(start, _)| *start == from)?;
            let (outward, inward) = (crossing(from)?.outward, crossing(to)?.inward);
            (from.step(outward) != Some(to) || inward != outward).then(|| Opening {
                inward: step_toward(inward),
                outward: Some(step_toward(outward)),
            })
        };
        self.travel(moves, |from| PieceMotion::Belt(opening(from)));
        self.next_step();
    }
}
