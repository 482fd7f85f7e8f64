//! What the player must not miss.

use gridfall_content::Diagnostics;
use gridfall_sdl::vec2;
use gridfall_ui::{Action, Button, Choice, Cut, Ui, draw_faults, faults_height};

use super::form::{BUTTON, FRAME, buttons, done};
use crate::launch::Launch;
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

/// Some text, and a button that closes it.
pub(crate) struct Message(pub(crate) String);

impl Screen for Message {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        let title = ui.lang.get("notice.title");
        ui.dialog(age, vec2(680.0, 340.0), title, |ui, mut room| {
            buttons(ui, room.cut_bottom(BUTTON), done());
            ui.text(
                &self.0,
                room.pad(0.0, 10.0),
                ui.font(21.0).centered().wrap(),
            );
        });
    }
}

/// Why a game could not start.
pub(crate) struct CannotOpen {
    launch: Launch,
    faults: Diagnostics,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct DiscardSave;

impl Choice for DiscardSave {}

impl CannotOpen {
    pub(crate) fn new(launch: Launch, faults: Diagnostics) -> Self {
        Self { launch, faults }
    }
}

impl Screen for CannotOpen {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        let errors: Vec<_> = self
            .faults
            .iter()
            .filter(|fault| fault.is_error())
            .collect();
        let (mut closing, mut note) = (done(), 0.0);
        if let Launch::Saved(_) = self.launch {
            closing.push(Button::new(DiscardSave, "cross", "saves.discard"));
            note = 44.0;
        }
        let size = vec2(820.0, FRAME + faults_height(&errors) + note + 20.0 + BUTTON);
        ui.dialog(
            age,
            size,
            ui.lang.get("fault.cannot_open"),
            |ui, mut room| {
                buttons(ui, room.cut_bottom(BUTTON), closing);
                draw_faults(ui, room.cut_top(faults_height(&errors)), &errors);
                if note > 0.0 {
                    ui.label("saves.now_aside", room, ui.font(19.0).centered().wrap());
                }
            },
        );
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        let (Some(DiscardSave), Launch::Saved(saved)) = (action.get(), &self.launch) else {
            return Request::Nothing;
        };
        shared.store.discard_game(&saved.file);
        Request::CloseDialogs
    }

    /// The save may be the one that mends it.
    fn files_changed(&mut self) -> Request {
        Request::Launch(self.launch.clone())
    }
}
