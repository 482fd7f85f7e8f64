//! The choice of pack.

use gridfall_core::Color;
use gridfall_ui::{Action, Choice, Lang, Paging, Ui};

use super::map::Map;
use super::parts::{header, pack_name, star_count};
use super::rows::{self, Row};
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

pub(super) struct Packs {
    /// Their game. Without one, they are the mods' and the mixed packs.
    game: Option<String>,
    paging: Paging,
}

#[derive(Clone, Debug, PartialEq)]
struct OpenPack(String);

impl Choice for OpenPack {}

impl Packs {
    pub(super) fn new(game: Option<String>) -> Self {
        Self {
            game,
            paging: Paging::default(),
        }
    }

    fn rows(&self, lang: &Lang, shared: &Shared) -> Vec<Row> {
        let group = shared.library.group(&self.game);
        let packs = group.into_iter().flat_map(|group| &group.packs);
        let rows = packs
            .zip(Color::ALL.iter().cycle())
            .map(|(pack, color)| Row {
                action: OpenPack(pack.id.clone()).into(),
                sprite: format!("gem-{}", color.name()),
                title: pack_name(lang, pack).to_owned(),
                detail: lang
                    .get(pack.description.as_deref().unwrap_or_default())
                    .to_owned(),
                stars: Some(star_count(lang, &shared.store, pack.levels.iter())),
            });
        rows.collect()
    }
}

impl Screen for Packs {
    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        let group = shared.library.group(&self.game);
        let room = header(ui, group.map_or("", |group| group.name(ui.lang)));
        match &self.rows(ui.lang, shared)[..] {
            [] => rows::nothing(ui, room, "menu.no_packs"),
            packs => rows::draw(ui, room, packs, &mut self.paging, age),
        }
    }

    fn act(&mut self, action: &Action, _: &mut Shared) -> Request {
        self.paging.take(action);
        match action.get() {
            Some(OpenPack(pack)) => Request::open(Map::new(pack)),
            None => Request::Nothing,
        }
    }
}
