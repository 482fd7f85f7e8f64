//! Asks whether to go on with a level's saved game.

use gridfall_content::LevelId;
use gridfall_session::Start;
use gridfall_store::SavedGame;
use gridfall_ui::{Action, Button, Choice, Ui};

use super::form::{cancel, form};
use crate::launch::Launch;
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

/// Plays a level, asking first if it has an unfinished game.
pub(crate) fn choose_level(level: &LevelId, shared: &Shared) -> Request {
    let mut games = shared.store.saved_games().iter();
    match games.find(|saved| saved.level() == level) {
        Some(saved) => Request::open(Unfinished(saved.clone())),
        None => Request::Launch(Launch::New(Start::new(level.clone()))),
    }
}

struct Unfinished(SavedGame);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Answer {
    Continue,
    StartOver,
}

impl Choice for Answer {}

impl Screen for Unfinished {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        form(ui, age, "menu.unfinished", 2, vec![cancel()], |ui, rows| {
            ui.button(
                rows[0],
                Button::new(Answer::Continue, "next", "menu.continue").accent(),
            );
            ui.button(
                rows[1],
                Button::new(Answer::StartOver, "restart", "menu.start_over"),
            );
        });
    }

    fn act(&mut self, action: &Action, _: &mut Shared) -> Request {
        Request::Launch(match action.get() {
            Some(Answer::Continue) => Launch::Saved(self.0.clone().into()),
            Some(Answer::StartOver) => Launch::New(Start::new(self.0.level().clone())),
            None => return Request::Nothing,
        })
    }
}
