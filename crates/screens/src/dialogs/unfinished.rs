//! Asks what to do with a saved game.

use gridfall_content::LevelId;
use gridfall_sdl::Rect;
use gridfall_session::Start;
use gridfall_store::SavedGame;
use gridfall_ui::{Action, Button, Choice, Ui};

use super::form::{cancel, form};
use crate::launch::Launch;
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

/// Plays a level, asking first if it has an unfinished game.
pub(crate) fn choose_level(level: &LevelId, shared: &Shared) -> Request {
    match shared
        .store
        .saved_games()
        .find(|saved| saved.level() == level)
    {
        Some(saved) => Request::open(Unfinished(saved.clone())),
        None => Request::Launch(Launch::New(Start::new(level.clone()))),
    }
}

pub(crate) struct Unfinished(pub(crate) SavedGame);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Answer {
    Continue,
    StartOver,
    Discard,
}

impl Choice for Answer {}

impl Screen for Unfinished {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        let closing = vec![
            cancel(),
            Button::new(Answer::Discard, "cross", "saves.discard"),
        ];
        let has_spent = !self.0.game.deal.earned_boosters.is_empty()
            && (self.0.conduct.as_ref()).is_some_and(|conduct| conduct.aids.boosters);
        let count = 2 + usize::from(has_spent);
        form(ui, age, "menu.unfinished", count, closing, |ui, rows| {
            if has_spent {
                let style = ui.font_in(19.0, ui.colors.accent).centered().wrap();
                ui.label("saves.boosters_spent", rows[2], style);
            }
            if self.0.has_level() {
                ui.button(
                    rows[0],
                    Button::new(Answer::Continue, "next", "menu.continue").accent(),
                );
                ui.button(
                    rows[1],
                    Button::new(Answer::StartOver, "restart", "menu.start_over"),
                );
            } else {
                let room = Rect {
                    h: rows[1].bottom() - rows[0].y,
                    ..rows[0]
                };
                let text = ui.lang.fill("saves.no_level", &[("level", self.0.level())]);
                ui.text(&text, room, ui.font(20.0).centered().wrap());
            }
        });
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        match action.get() {
            Some(Answer::Continue) => Request::Launch(Launch::Saved(self.0.clone().into())),
            // A new game would replace the level's other save, so that one is asked about.
            Some(Answer::StartOver)
                if shared
                    .store
                    .games_set_aside()
                    .any(|saved| saved.file == self.0.file) =>
            {
                choose_level(self.0.level(), shared)
            }
            Some(Answer::StartOver) => {
                Request::Launch(Launch::New(Start::new(self.0.level().clone())))
            }
            Some(Answer::Discard) => {
                shared.store.discard_game(&self.0.file);
                Request::Close
            }
            None => Request::Nothing,
        }
    }
}
