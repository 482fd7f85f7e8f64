//! The pause menu. It holds all that the game's keys do not, so that a controller can reach it.

use gridfall_sdl::{InputEvent, vec2};
use gridfall_ui::{Action, Back, Button, Choice, Cut, Ui};

use super::command::Command;
use super::keys;
use crate::dialogs::form::FRAME;
use crate::dialogs::{SettingsDialog, ToolsDialog};
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

/// What the game under the menu allows.
pub(super) struct Pause {
    pub(super) is_replay: bool,
    pub(super) is_automatic: bool,
    pub(super) can_restart: bool,
    pub(super) can_edit: bool,
    pub(super) allows_hints: bool,
    pub(super) has_stages: bool,
    pub(super) has_picture: bool,
    pub(super) has_numbers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum OpenDialog {
    Settings,
    Tools,
}

impl Choice for OpenDialog {}

impl Screen for Pause {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        draw(ui, age, self.buttons(), shared.has_tools());
    }

    fn event(&mut self, event: &InputEvent, shared: &mut Shared) -> Option<Request> {
        match keys::command_for(event, crate::shared::Keys::of(shared.store.settings()))? {
            Command::Pause => Some(Request::Close),
            Command::Edit => Some(Request::PassToPage(Command::Edit.into())),
            _ => None,
        }
    }

    fn act(&mut self, action: &Action, _: &mut Shared) -> Request {
        match action.get() {
            Some(OpenDialog::Settings) => Request::open(SettingsDialog),
            Some(OpenDialog::Tools) => Request::open(ToolsDialog(self.tools())),
            None => Request::PassToPage(action.clone()),
        }
    }
}

impl Pause {
    /// What the game adds to the tools.
    fn tools(&self) -> Vec<Button> {
        let auto = Button::new(Command::AutoPlay, "auto", "game.auto").accent_if(self.is_automatic);
        let auto = (!self.is_replay && self.allows_hints).then_some(auto);
        let edit = (self.can_edit).then(|| Button::new(Command::Edit, "edit", "pause.edit"));
        auto.into_iter().chain(edit).collect()
    }

    fn buttons(&self) -> Vec<Button> {
        let (is_live, has_numbers) = (!self.is_replay, self.has_numbers);
        let button = Button::new;
        let offered = [
            (
                self.can_restart,
                button(Command::Restart, "restart", "game.restart"),
            ),
            (
                is_live && self.has_stages,
                button(Command::ChooseStage, "trophy", "pause.stage"),
            ),
            (
                is_live && self.has_picture,
                button(Command::ChooseSize, "grid", "pause.size"),
            ),
            (
                is_live,
                button(Command::SaveReplay, "replay", "pause.save_replay"),
            ),
            (
                self.has_picture,
                button(Command::Numbers, "numbers", "game.numbers").accent_if(has_numbers),
            ),
        ];
        let offered = offered.into_iter().filter(|(is_offered, _)| *is_offered);
        let others = [
            Button::new(OpenDialog::Settings, "settings", "menu.settings"),
            Button::new(Command::Help, "help", "menu.help"),
        ];
        offered.map(|(_, button)| button).chain(others).collect()
    }
}

fn draw(ui: &mut Ui, age: f32, buttons: Vec<Button>, has_tools: bool) {
    let rows = buttons.len().div_ceil(2);
    let height = rows as f32 * 68.0 - 12.0;
    let size = vec2(560.0, FRAME + 72.0 + 22.0 + height + 22.0 + 60.0);
    ui.dialog(age, size, ui.lang.get("pause.title"), |ui, mut room| {
        ui.button(
            room.cut_top(72.0),
            Button::new(Back, "play", "pause.resume").accent(),
        );
        room.cut_top(22.0);
        let (grid, count) = (room.cut_top(height), buttons.len());
        for (index, (mut cell, button)) in grid.grid(2, rows, 12.0).zip(buttons).enumerate() {
            // An odd one out takes the whole row.
            if index + 1 == count && index % 2 == 0 {
                cell.w = grid.w;
            }
            ui.button(cell, button);
        }
        let mut foot = room.cut_bottom(60.0);
        if has_tools {
            let tools = Button::new(OpenDialog::Tools, "edit", "pause.tools");
            ui.button(foot.cut_right(118.0).middle(118.0, 46.0), tools);
            foot.cut_right(14.0);
        }
        ui.button(foot, Button::new(Command::Leave, "home", "pause.leave"));
    });
}
