//! The difficulty panel as a tab, following the draft.

use std::time::Duration;

use gridfall_sdl::{BoardPainter, Rect};
use gridfall_session::Subject;
use gridfall_ui::{Action, Ui};

use super::DIFFICULTY;
use super::tab::{Tab, Work};
use crate::difficulty::{Asked, DifficultyPanel};
use crate::screen::Request;
use crate::shared::Shared;

#[derive(Default)]
pub(super) struct DifficultyTab {
    /// It is made at the first update.
    panel: Option<DifficultyPanel>,
    /// The check that the panel has been given, unless the draft has changed since.
    check: Option<u64>,
}

impl Tab for DifficultyTab {
    fn title(&self) -> (&'static str, &'static str) {
        ("auto", DIFFICULTY)
    }

    fn draw(&mut self, ui: &mut Ui, rect: Rect, _: &Work, _: &Shared) {
        if let Some(panel) = &self.panel {
            panel.draw(ui, rect);
        }
    }

    fn act(&mut self, action: &Action, work: &mut Work, _: &mut Shared) -> Option<Request> {
        Some(match self.panel.as_mut()?.act(action)? {
            Asked::Set(key, value) => {
                work.draft.step(|draft| draft.set(key, value));
                Request::Nothing
            }
            Asked::Watch(launch) => Request::Launch(launch),
        })
    }

    /// A stroke is measured once it has ended, so that it is compared with the level before it.
    fn update(&mut self, _: Duration, work: &mut Work, shared: &mut Shared, _: bool) {
        let panel = self
            .panel
            .get_or_insert_with(|| DifficultyPanel::new(shared));
        let Work {
            draft,
            checked,
            checks,
            ..
        } = work;
        let is_checked = checked.version == draft.version();
        if !is_checked || self.check != Some(*checks) {
            self.check = Some(*checks).filter(|_| is_checked && !draft.is_in_stroke());
            match checked.game.as_ref().filter(|_| self.check.is_some()) {
                Some(game) => panel.measure(Subject::new(&checked.level, game)),
                None => panel.outdate(),
            }
        }
        panel.update();
    }

    fn frame_timeout(&self) -> Option<Duration> {
        self.panel.as_ref()?.frame_timeout()
    }

    fn draw_on_board(&mut self, ui: &mut Ui, board: &BoardPainter, _: &Work, is_open: bool) {
        if let Some(panel) = self.panel.as_ref().filter(|_| is_open) {
            panel.draw_heat(ui, |cell| board.cell_rect(cell));
        }
    }

    fn draw_strip(&mut self, ui: &mut Ui, rect: Rect, _: &Work) -> bool {
        (self.panel.as_ref())
            .map(|panel| panel.draw_line(ui, rect))
            .is_some()
    }
}
