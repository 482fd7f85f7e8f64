//! How the rig's designer works the editor.

use gridfall_content::LevelId;
use gridfall_core::Cell;
use gridfall_sdl::{InputEvent, MouseButton, Vec2, vec2};

use super::{Hand, Rig};
use crate::editor::Editor;
use crate::launch::Launch;

const FILE: &str = "levels/test.toml";

impl Rig {
    /// Opens the editor on `level`, which is saved as `levels/test.toml`, in a wide window.
    pub(super) fn editing(level: &str, files: &[(&str, &str)]) -> Self {
        let files = [&[(FILE, level)], files].concat();
        let launch = Launch::Edit(LevelId::Named("test".into()));
        let mut rig = Self::opening(Hand::Mouse, &files, Some(launch));
        rig.resize(854, 480);
        rig
    }

    pub(super) fn editor(&self) -> &Editor {
        self.app.screens.find().expect("the editor is open")
    }

    /// The level's text on the disk.
    pub(super) fn file(&self) -> String {
        std::fs::read_to_string(self.path(FILE)).unwrap()
    }

    /// The pixel of a place on the editor's board. Whole numbers are the middles of cells.
    pub(super) fn board_point(&self, (x, y): (f32, f32)) -> Vec2 {
        let first = self.editor().cell_rect(Cell::new(0, 0));
        first.center() + vec2(x * first.w, y * first.h)
    }

    /// Drags `button` through `places` on the editor's board.
    pub(super) fn stroke_with(&mut self, button: MouseButton, places: &[(f32, f32)]) {
        let points: Vec<_> = places
            .iter()
            .map(|&place| self.board_point(place))
            .collect();
        self.send(InputEvent::PointerMoved(points[0]));
        self.send(InputEvent::PointerDown(points[0], button));
        points[1..]
            .iter()
            .for_each(|&point| self.send(InputEvent::PointerMoved(point)));
        self.send(InputEvent::PointerUp(points[points.len() - 1], button));
    }

    /// Drags through the middles of `cells`.
    pub(super) fn stroke(&mut self, cells: &[(u8, u8)]) {
        let places: Vec<_> = cells.iter().map(|&(x, y)| (x.into(), y.into())).collect();
        self.stroke_with(MouseButton::Left, &places);
    }

    pub(super) fn click_cell(&mut self, x: u8, y: u8) {
        self.stroke(&[(x, y)]);
    }
}
