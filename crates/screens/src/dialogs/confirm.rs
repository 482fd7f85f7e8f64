//! Asks before something that cannot be taken back.

use gridfall_sdl::vec2;
use gridfall_ui::{Action, Back, Button, Choice, Cut, Ui};

use super::form::{BUTTON, FRAME, buttons, cancel};
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

/// Its texts are keys of the language file. Back has the focus, so a hasty Enter loses nothing.
pub(crate) struct Confirm {
    pub(crate) title: &'static str,
    pub(crate) warning: &'static str,
    pub(crate) icon: &'static str,
    /// The label of the button that goes ahead.
    pub(crate) answer: &'static str,
    /// What that does. It must also see to closing the dialog.
    pub(crate) then: fn(&mut Shared) -> Request,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct GoAhead;

impl Choice for GoAhead {}

impl Screen for Confirm {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        let size = vec2(560.0, FRAME + 110.0 + BUTTON);
        ui.dialog(age, size, ui.lang.get(self.title), |ui, mut room| {
            let answers = vec![cancel(), Button::new(GoAhead, self.icon, self.answer)];
            ui.prefer(Back);
            buttons(ui, room.cut_bottom(BUTTON), answers);
            let style = ui.font(22.0).centered().wrap();
            ui.label(self.warning, room.pad(0.0, 10.0), style);
        });
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        match action.get() {
            Some(GoAhead) => (self.then)(shared),
            None => Request::Nothing,
        }
    }
}
