//! Times the sprites that scripts send flying.

use gridfall_core::Spot;

use super::TimelineBuilder;
use crate::board::effects::{Effect, FLIGHT};
use crate::board::looks::look_or;

/// The most that one step sends to one spot, and in all. More would hide the board.
const MOST_TO_ONE: usize = 10;
const MOST_IN_ALL: usize = 32;
/// From one flight to the next that has the same end, and to the next that has another.
const SPACING_TO_ONE: f32 = 0.045;
const SPACING: f32 = 0.012;

#[derive(Default)]
pub(super) struct FlightTiming {
    /// Where this step's flights go.
    pub(super) targets: Vec<Spot>,
    /// When the last of all has landed.
    pub(super) landed: f32,
}

impl TimelineBuilder<'_> {
    pub(super) fn flew(&mut self, sprites: &[String], from: &Spot, to: &Spot) {
        let targets = &self.flights.targets;
        let alike = targets.iter().filter(|&other| other == to).count();
        if alike == MOST_TO_ONE || targets.len() == MOST_IN_ALL {
            return;
        }
        let delay = SPACING_TO_ONE * alike as f32 + SPACING * targets.len() as f32;
        let time = match *from {
            Spot::Cell(cell) => {
                let removal = self.wave.removals.iter().find(|it| it.cell == cell);
                removal.map_or_else(|| self.reached(cell), |removal| removal.time)
            }
            _ => self.script_time(),
        };
        let look = look_or(None, || sprites.to_vec());
        let flight = Effect::flight(look, from.clone(), to.clone(), None);
        self.effect(time, flight.after(delay));
        let lands = time + delay + FLIGHT;
        if let Spot::Widget(name) = to {
            self.scenes.landings.push((name.clone(), lands));
        }
        self.flights.targets.push(to.clone());
        self.flights.landed = self.flights.landed.max(lands);
        self.delivered = self.delivered.max(lands);
    }
}
