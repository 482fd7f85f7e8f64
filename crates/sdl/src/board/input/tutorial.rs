//! Shows a step of the tutorial: its cells stay bright, and its move is pointed out as a hint is.

use gridfall_core::CellSet;

use super::{Hint, MoveInput};
use crate::board::layout::cell_center;
use crate::board::surface::BoardSurface;
use crate::color::Rgba;
use crate::ease;

/// The opacity of the shade over the other cells.
const SHADE: f32 = 0.58;

pub(super) struct Spotlight {
    cells: CellSet,
    pub(super) taught: Option<Hint>,
    /// The seconds that the board has waited at this step.
    age: f32,
}

impl Spotlight {
    pub(super) fn update(&mut self, seconds: f32) {
        self.age += seconds;
        if let Some(hint) = &mut self.taught {
            hint.age += seconds;
        }
    }
}

impl MoveInput {
    /// Lights the step that the game is at, or nothing while the board is `locked`.
    pub(super) fn refresh_spotlight(&mut self, locked: bool) {
        if locked || self.game().tutorial_step().is_none() {
            self.spotlight = None;
        } else if self.spotlight.is_none() {
            let taught = self.game().taught_move().cloned();
            let named = self.game().tutorial_step().into_iter();
            // A big piece is lit whole.
            let mut cells: CellSet = (named.flat_map(|step| &step.cells))
                .chain(taught.iter().flat_map(|made| made.cells()))
                .flat_map(|&cell| self.game().catalog().piece_area(self.board(), cell))
                .collect();
            // It shows at once, as it must in a still picture.
            let taught = taught.map(|made| Hint {
                age: 1.0,
                ..self.hint_for(&made)
            });
            if let Some(hint) = &taught {
                cells |= hint.preview.matched;
            }
            self.spotlight = Some(Spotlight {
                cells,
                taught,
                age: 0.0,
            });
        }
    }

    pub(super) fn draw_spotlight(&self, surface: &mut BoardSurface<'_>) {
        let Some(light) = (self.spotlight.as_ref()).filter(|it| !it.cells.is_empty()) else {
            return;
        };
        let faded_in = ease::out(light.age * 4.0).max(f32::from(surface.reduced_motion));
        // If any move is allowed, the whole board must still be easy to read.
        let strength = if light.taught.is_some() { 1.0 } else { 0.5 };
        let shade = Rgba::BLACK.fade(SHADE * strength * faded_in);
        for cell in self.board().cells() - light.cells {
            let rect = surface.layout.rect(cell_center(cell));
            surface.canvas.fill(rect, shade);
        }
    }
}
