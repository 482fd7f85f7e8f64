//! Every unfinished game, those that are set aside too.

use std::path::PathBuf;

use gridfall_store::{SavedGame, Store};
use gridfall_ui::{Action, Choice, Lang, Paging, Ui};

use super::parts::header;
use super::rows::{self, Row};
use crate::dialogs::Unfinished;
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

#[derive(Default)]
pub(super) struct SavedGames(Paging);

#[derive(Clone, Debug, PartialEq)]
struct OpenSave(PathBuf);

impl Choice for OpenSave {}

/// Each saved game, and whether it is set aside.
pub(super) fn all(store: &Store) -> impl Iterator<Item = (&SavedGame, bool)> {
    let aside = store.games_set_aside().map(|saved| (saved, true));
    store.saved_games().map(|saved| (saved, false)).chain(aside)
}

impl Screen for SavedGames {
    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        let room = header(ui, ui.lang.get("saves.title"));
        let games = all(&shared.store).map(|(saved, is_aside)| row(ui.lang, saved, is_aside));
        match &games.collect::<Vec<_>>()[..] {
            [] => rows::nothing(ui, room, "saves.none"),
            games => rows::draw(ui, room, games, &mut self.0, age),
        }
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        self.0.take(action);
        let Some(OpenSave(file)) = action.get() else {
            return Request::Nothing;
        };
        match all(&shared.store).find(|(saved, _)| saved.file == *file) {
            Some((saved, _)) => Request::open(Unfinished(saved.clone())),
            None => Request::Nothing,
        }
    }
}

fn row(lang: &Lang, saved: &SavedGame, is_aside: bool) -> Row {
    let (icon, status) = if is_aside {
        ("icon-folder", "saves.aside")
    } else {
        ("icon-next", "status.playing")
    };
    let detail = lang.fill(
        "replay.detail",
        &[
            ("status", &lang.get(status)),
            ("score", &lang.number(saved.game.score)),
            ("date", &saved.game.saved_as("%Y-%m-%d %H:%M")),
        ],
    );
    Row {
        action: OpenSave(saved.file.clone()).into(),
        sprite: icon.to_owned(),
        title: lang.get(saved.name()).to_owned(),
        detail,
        stars: None,
    }
}
