//! The dialogs that ask for a board size or a stage.

use gridfall_core::MAX_SIDE;
use gridfall_ui::{Action, Button, Choice, StepIcons, Ui, Use};

use super::command::Command;
use crate::dialogs::form::{cancel, form};
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

const MAX_STAGE: u32 = 999;

/// Asks for some numbers, and starts a game with them.
pub(super) struct NumbersDialog {
    title: &'static str,
    /// The key of each number's name, and its value.
    rows: Vec<(&'static str, u32)>,
    least: u32,
    most: u32,
    command: fn(&[(&str, u32)]) -> Command,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct NumberRow(usize);

impl Choice for NumberRow {}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Confirm;

impl Choice for Confirm {}

impl NumbersDialog {
    pub(super) fn size(columns: u32, rows: u32) -> Self {
        Self {
            title: "pause.size",
            rows: vec![("pause.columns", columns), ("pause.rows", rows)],
            least: 2,
            most: MAX_SIDE.into(),
            command: |rows| Command::Resize(rows[0].1, rows[1].1),
        }
    }

    pub(super) fn stage(stage: u32) -> Self {
        Self {
            title: "pause.stage",
            rows: vec![("hud.stage", stage)],
            least: 1,
            most: MAX_STAGE,
            command: |rows| Command::EnterStage(rows[0].1),
        }
    }
}

impl Screen for NumbersDialog {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        let closing = vec![
            Button::new(Confirm, "play", "menu.start").accent(),
            cancel(),
        ];
        form(
            ui,
            age,
            self.title,
            self.rows.len(),
            closing,
            |ui, rects| {
                for (index, (key, value)) in self.rows.iter().enumerate() {
                    let value = value.to_string();
                    ui.stepper(
                        rects[index],
                        key,
                        NumberRow(index),
                        StepIcons::MinusPlus,
                        &value,
                    );
                }
            },
        );
    }

    fn act(&mut self, action: &Action, _: &mut Shared) -> Request {
        if let (Some(NumberRow(index)), Use::Step(by)) = (action.get(), action.how)
            && let Some((_, value)) = self.rows.get_mut(*index)
        {
            *value = value.saturating_add_signed(by).clamp(self.least, self.most);
        }
        match action.get() {
            Some(Confirm) => Request::PassToPage((self.command)(&self.rows).into()),
            None => Request::Nothing,
        }
    }
}
