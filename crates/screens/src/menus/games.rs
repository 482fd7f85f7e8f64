//! The choice of game.

use gridfall_content::{LevelEntry, LevelId};
use gridfall_sdl::{Align, Paint, Rect};
use gridfall_ui::{Action, Button, Choice, Cut, Lang, Role, Ui, Widget};

use super::files::FileList;
use super::map::Map;
use super::packs::{Packs, game_name};
use super::parts::{PlayLevel, best, draw_star_count, header, star_count};
use crate::dialogs::choose_level;
use crate::screen::{Request, Screen, Showing};
use crate::shared::{PackGroup, Shared};

/// The stock levels that stand under the cards, in order, each with its icon.
const ARCADE: [(&str, &str); 5] = [
    ("daily", "calendar"),
    ("endless", "infinity"),
    ("timed", "clock"),
    ("popstar", "trophy"),
    ("samegame", "grid"),
];

pub(super) struct Games;

#[derive(Clone, Debug, PartialEq)]
enum Open {
    /// The levels of the pack with this id.
    Map(String),
    /// The packs of one mode, or else the mods' and the mixed ones.
    Packs(Option<String>),
    Pictures,
}

impl Choice for Open {}

impl Screen for Games {
    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        draw(ui, shared, age);
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        if let Some(PlayLevel(level)) = action.get() {
            return choose_level(level, shared);
        }
        match action.get() {
            Some(Open::Map(pack)) => Request::open(Map::new(pack)),
            Some(Open::Packs(mode)) => Request::open(Packs::new(mode.clone())),
            Some(Open::Pictures) => Request::open(FileList::of_pictures(&shared.pictures)),
            None => Request::Nothing,
        }
    }
}

fn draw(ui: &mut Ui, shared: &Shared, age: f32) {
    let room = header(ui, ui.lang.get("menu.choose_game"));
    let groups: Vec<_> = shared
        .library
        .groups
        .iter()
        .filter(|group| group.mode.is_some())
        .collect();
    let extras = extras(ui.lang, shared);
    let portrait = ui.is_portrait();
    let (columns, rows) = if portrait {
        (4, extras.len().div_ceil(4))
    } else {
        (extras.len(), 1)
    };
    let mut room = if portrait {
        room.middle(640.0, 920.0).pad(0.0, 8.0)
    } else {
        room.middle(1080.0, 550.0)
    };
    let below = room.cut_bottom(rows as f32 * 128.0 - 14.0);
    room.cut_bottom(26.0);

    let count = groups.len().max(1);
    let cards = if portrait {
        room.grid(1, count, 16.0)
    } else {
        room.grid(count, 1, 24.0)
    };
    for (index, (rect, group)) in cards.zip(&groups).enumerate() {
        ui.rising(age, index as f32 * 0.05, |ui| card(ui, rect, shared, group));
    }
    let count = extras.len();
    for (index, (mut rect, (mut button, note))) in
        below.grid(columns, rows, 14.0).zip(extras).enumerate()
    {
        if index + 2 < count {
            button = button.tinted(ui.gem_color(index));
        }
        // A last row that is not full stands in the middle.
        if index / columns + 1 == rows {
            rect.x += (columns * rows - count) as f32 * (rect.w + 14.0) / 2.0;
        }
        ui.rising(age, 0.15, |ui| {
            ui.tile_button(rect, button, note.as_deref())
        });
    }
    if let Some(first) = groups.first() {
        ui.prefer(opening(first));
    }
}

/// A game with one pack goes straight to its map.
fn opening(group: &PackGroup) -> Open {
    match &group.packs[..] {
        [only] => Open::Map(only.id.clone()),
        _ => Open::Packs(group.mode.clone()),
    }
}

fn card(ui: &mut Ui, rect: Rect, shared: &Shared, group: &PackGroup) {
    let (label, mode) = (
        game_name(ui.lang, &group.mode),
        group.mode.as_deref().unwrap_or_default(),
    );
    let stars = star_count(
        ui.lang,
        &shared.store,
        group.packs.iter().flat_map(|pack| &pack.levels),
    );
    let widget = Widget {
        action: opening(group).into(),
        rect,
        label: label.clone(),
        role: Role::Button,
    };
    ui.widget(widget, 26.0, |ui, lit| {
        ui.card(rect, 26.0);
        if lit {
            ui.plate(rect.inset(2.5), 24.0, ui.colors.button_hover.fade(0.55));
        }
        let mut room = rect.inset(14.0);
        let art = if ui.is_portrait() {
            room.cut_left((room.h * 4.0 / 3.0).min(room.w * 0.45))
        } else {
            room.cut_top((room.w * 0.75).min(room.h - 140.0))
        };
        ui.sprite(&format!("card-{mode}"), art, Paint::PLAIN);
        let mut room = room.pad(8.0, 0.0).middle(room.w, 140.0);
        ui.text(&label, room.cut_top(52.0), ui.headline(32.0));
        draw_star_count(ui, room.cut_bottom(34.0), &stars);
        let blurb = ui
            .lang
            .find(&format!("game.{mode}.blurb"))
            .unwrap_or_default();
        ui.text(
            blurb,
            room,
            ui.font_in(18.0, ui.colors.text_dim)
                .align(Align::Center)
                .wrap(),
        );
    });
}

fn extras(lang: &Lang, shared: &Shared) -> Vec<(Button, Option<String>)> {
    let known = |level: &LevelEntry| {
        let LevelId::Named(name) = &level.id else {
            return None;
        };
        ARCADE.iter().position(|(ending, _)| name.ends_with(ending))
    };
    let mut levels: Vec<_> = shared.library.arcade.iter().take(7).collect();
    levels.sort_by_key(|level| known(level).unwrap_or(usize::MAX));
    let arcade = levels.into_iter().map(|level| {
        let icon = known(level).map_or("play", |index| ARCADE[index].1);
        (
            Button::new(PlayLevel(level.id.clone()), icon, &level.name),
            best(lang, &shared.store, level),
        )
    });
    let others = [
        Button::new(Open::Pictures, "picture", "menu.own_picture"),
        Button::new(Open::Packs(None), "folder", "menu.mods"),
    ];
    arcade.chain(others.map(|button| (button, None))).collect()
}
