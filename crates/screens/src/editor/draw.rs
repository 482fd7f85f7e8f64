//! Where the editor's parts stand, and the side panel.

use gridfall_sdl::Rect;
use gridfall_ui::{Button, Cut, Ui, draw_faults, faults_height};

use super::bars::{self, BAR, backing};
use super::command::Command;
use super::{DIFFICULTY, Editor, palette};
use crate::shared::Shared;

const GAP: f32 = 6.0;
/// From this width on, the palette has a column of its own. Below it, it is one of the tabs.
const WIDE: f32 = 1180.0;
const PALETTE: f32 = 252.0;
const PANEL: f32 = 340.0;
const LINE: f32 = 44.0;

impl Editor {
    pub(super) fn draw_all(&mut self, ui: &mut Ui, shared: &Shared) {
        ui.canvas
            .fill(ui.canvas.bounds(), ui.colors.shade.fade(0.55));
        let mut room = ui.screen().inset(GAP);
        let bar = room.cut_top(if ui.is_portrait() { 2.0 * BAR } else { BAR });
        room.cut_top(GAP);
        let is_wide = !ui.is_portrait() && room.w >= WIDE;
        if std::mem::replace(&mut self.is_wide, is_wide) != is_wide {
            self.open_tab = (is_wide && !self.tabs.is_empty()).then_some(0);
        }
        bars::draw_tools(ui, bar, &self.work, &self.hand);
        if is_wide {
            let column = room.cut_left(PALETTE);
            room.cut_left(GAP);
            backing(ui, column);
            palette::draw(ui, column.pad(8.0, 6.0), &self.work, &self.hand);
        }
        let panel = match ui.is_portrait() {
            true => {
                (
                    room.cut_bottom((room.h * 0.36).max(290.0)),
                    room.cut_bottom(GAP),
                )
                    .0
            }
            false => (room.cut_right(PANEL), room.cut_right(GAP)).0,
        };
        let mut under_tabs = panel.inset(8.0);
        under_tabs.cut_top(LINE);
        ui.report.toast_room = Some(under_tabs);
        self.draw_middle(ui, room, shared);
        self.draw_panel(ui, panel, shared);
    }

    fn draw_middle(&mut self, ui: &mut Ui, mut room: Rect, shared: &Shared) {
        let (work, hand) = (&self.work, &self.hand);
        let (options, status) = (room.cut_top(LINE), room.cut_bottom(LINE));
        // The board keeps its size whether or not the strip has anything to say.
        let strip = room.cut_bottom(LINE).offset(gridfall_sdl::vec2(0.0, -2.0));
        room = room
            .pad(0.0, GAP / 2.0)
            .offset(gridfall_sdl::vec2(0.0, 1.0));
        self.board.draw(ui, room, work, shared);
        let mut has_strip = false;
        if self
            .open_tab
            .is_none_or(|index| self.tabs[index].title().1 != DIFFICULTY)
        {
            backing(ui, strip.pad(0.0, 1.0));
        }
        for (index, tab) in self.tabs.iter_mut().enumerate() {
            let is_open = self.open_tab == Some(index);
            tab.draw_on_board(ui, &self.board.painter, work, is_open);
            has_strip = has_strip || !is_open && tab.draw_strip(ui, strip.pad(10.0, 3.0), work);
        }
        self.board.draw_marks(ui, work, hand);
        bars::draw_options(ui, options, work, hand, shared.clipboard.is_some());
        bars::draw_status(ui, status, work, hand, (self.upkeep.failure(), shared));
        if !work.draft.is_paintable() {
            let faults: Vec<_> = work
                .checked
                .faults
                .iter()
                .map(|it| &it.diagnostic)
                .collect();
            let mut card = room.middle(620.0, faults_height(&faults) + 52.0);
            backing(ui, card);
            card = card.inset(4.0);
            ui.label(
                "editor.locked",
                card.cut_bottom(44.0),
                ui.font(15.0).centered().wrap(),
            );
            draw_faults(ui, card, &faults);
        }
    }

    fn draw_panel(&mut self, ui: &mut Ui, rect: Rect, shared: &Shared) {
        backing(ui, rect);
        let mut room = rect.inset(8.0);
        let mut line = room.cut_top(34.0);
        room.cut_top(8.0);
        let palette = (!self.is_wide).then_some((None, ("brush", "editor.tab.palette")));
        let tabs = self
            .tabs
            .iter()
            .enumerate()
            .map(|(index, tab)| (Some(index), tab.title()));
        let titles: Vec<_> = palette.into_iter().chain(tabs).collect();
        // The open tab shows its name, and the others only their icons.
        let others = titles.len().saturating_sub(1) as f32;
        let narrow = ((line.w - 104.0) / others.max(1.0)).min(60.0);
        let wide = line.w - others * narrow;
        for (index, (icon, name)) in titles {
            let button = Button::new(Command::Tab(index), icon, name);
            if index == self.open_tab {
                ui.small_button(line.cut_left(wide).pad(1.0, 0.0), button.accent());
            } else {
                ui.small_icon_button(line.cut_left(narrow).pad(1.0, 0.0), button);
            }
        }
        match self.open_tab {
            Some(index) => self.tabs[index].draw(ui, room, &self.work, shared),
            None if !self.is_wide => palette::draw(ui, room, &self.work, &self.hand),
            None => {}
        }
    }
}
