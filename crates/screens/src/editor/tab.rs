//! What the side panel's tabs are, and what they work on.

use std::time::Duration;

use gridfall_core::{Cell, CellSet};
use gridfall_draft::{Checked, Draft};
use gridfall_sdl::{BoardPainter, InputEvent, Rect};
use gridfall_ui::{Action, Ui};

use crate::screen::Request;
use crate::shared::Shared;

/// The level that is being edited.
pub(crate) struct Work {
    pub(crate) draft: Draft,
    /// It follows each edit by some milliseconds.
    pub(crate) checked: Checked,
    /// Rises with each new `checked`, also when only a script has changed.
    pub(crate) checks: u64,
    /// The cells that the select tool has marked.
    pub(crate) selection: CellSet,
}

/// One page of the side panel.
#[allow(unused_variables)]
pub(crate) trait Tab {
    /// Its icon, and the key of its name.
    fn title(&self) -> (&'static str, &'static str);

    fn draw(&mut self, ui: &mut Ui, rect: Rect, work: &Work, shared: &Shared);

    /// Takes what a widget stands for, or with `None` says that it is not one of its own.
    fn act(&mut self, action: &Action, work: &mut Work, shared: &mut Shared) -> Option<Request> {
        None
    }

    /// While it is open, takes an event before the editor does.
    fn event(
        &mut self,
        event: &InputEvent,
        work: &mut Work,
        shared: &mut Shared,
    ) -> Option<Request> {
        None
    }

    /// Lets time pass.
    fn update(&mut self, passed: Duration, work: &mut Work, shared: &mut Shared, is_open: bool) {}

    /// How long the next frame can wait. `None` is for ever.
    fn frame_timeout(&self) -> Option<Duration> {
        None
    }

    /// Draws over the board, whose cells `board` gives in pixels.
    fn draw_on_board(&mut self, ui: &mut Ui, board: &BoardPainter, work: &Work, is_open: bool) {}

    /// Draws one line under the board while another tab is open, and says whether it did.
    fn draw_strip(&mut self, ui: &mut Ui, rect: Rect, work: &Work) -> bool {
        false
    }

    /// While it is open, may take a click on `cell` in place of the tool. If it does, it is given
    /// each further cell that the pointer is dragged into.
    fn click_cell(&mut self, cell: Cell, work: &mut Work) -> bool {
        false
    }

    /// Another tab opens, or the editor is left.
    fn leave(&mut self, work: &mut Work) {}
}
