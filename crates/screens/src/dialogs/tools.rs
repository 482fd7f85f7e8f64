//! Auto-play and the modding tools, for those without their keys.

use gridfall_ui::{Action, Button, Choice, Ui};

use super::form::{done, form};
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

/// It starts with these buttons, which the page under it answers.
pub(crate) struct ToolsDialog(pub(crate) Vec<Button>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tool {
    Inspector,
    Stepping,
    Difficulty,
    Reload,
    Copy,
}

impl Choice for Tool {}

impl Screen for ToolsDialog {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        let tools = shared.tools;
        form(
            ui,
            age,
            "pause.tools",
            self.0.len() + 5,
            done(),
            |ui, rows| {
                let (own, rows) = rows.split_at(self.0.len());
                for (&row, button) in own.iter().zip(&self.0) {
                    ui.button(row, button.clone());
                }
                ui.switch(rows[0], "tools.inspector", Tool::Inspector, tools.inspector);
                ui.switch(rows[1], "tools.stepping", Tool::Stepping, tools.stepping);
                ui.switch(
                    rows[2],
                    "tools.difficulty",
                    Tool::Difficulty,
                    tools.difficulty,
                );
                ui.button(
                    rows[3],
                    Button::new(Tool::Reload, "restart", "tools.reload"),
                );
                ui.button(rows[4], Button::new(Tool::Copy, "copy", "tools.copy"));
            },
        );
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        match action.get() {
            Some(Tool::Inspector) => shared.tools.inspector ^= true,
            Some(Tool::Stepping) => shared.tools.toggle_stepping(),
            Some(Tool::Difficulty) => shared.tools.difficulty ^= true,
            Some(Tool::Reload) => return Request::Reload,
            Some(Tool::Copy) => return Request::CopyLevel,
            None => return Request::PassToPage(action.clone()),
        }
        Request::Nothing
    }
}
