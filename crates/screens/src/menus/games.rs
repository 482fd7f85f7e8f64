//! The choice of game.

use gridfall_content::{LevelEntry, LevelId};
use gridfall_sdl::{Align, Paint, Rect, vec2};
use gridfall_ui::{Action, Button, Choice, Cut, Lang, Paging, Role, Ui, Widget};

use super::map::Map;
use super::packs::Packs;
use super::parts::{PlayLevel, best, header, star_count};
use super::pictures::Pictures;
use super::records::choose_level;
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

const CARDS_PER_PAGE: usize = 12;
const GAP: f32 = 12.0;

#[derive(Default)]
pub(super) struct Games {
    paging: Paging,
}

#[derive(Clone, Debug, PartialEq)]
enum Open {
    /// The levels of the pack with this id.
    Map(String),
    /// The packs of one game, or else the mods' and the mixed ones.
    Packs(Option<String>),
    Pictures,
}

impl Choice for Open {}

impl Games {
    /// Opens the choice. An exported game has none to make, and goes on to its levels.
    pub(super) fn open(shared: &mut Shared) -> Request {
        match (shared.data.standalone(), shared.library.groups.first()) {
            (None, _) => Request::open(Self::default()),
            (Some(_), Some(only)) => Self::default().act(&opening(only), shared),
            (Some(_), None) => Request::Nothing,
        }
    }
}

impl Screen for Games {
    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        draw(ui, shared, &mut self.paging, age);
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        self.paging.take(action);
        if let Some(PlayLevel(level)) = action.get() {
            return choose_level(level, shared);
        }
        match action.get() {
            Some(Open::Map(pack)) => Request::open(Map::new(pack)),
            Some(Open::Packs(game)) => Request::open(Packs::new(game.clone())),
            Some(Open::Pictures) => Request::open(Pictures::default()),
            None => Request::Nothing,
        }
    }
}

fn draw(ui: &mut Ui, shared: &Shared, paging: &mut Paging, age: f32) {
    let mut room = header(ui, ui.lang.get("menu.choose_game"));
    room.cut_top(8.0);
    let games = shared.library.groups.iter();
    let games: Vec<_> = games.filter(|group| group.game.is_some()).collect();
    let extras = extras(ui.lang, shared);
    let (mut room, card_columns, extra_columns) = match ui.is_portrait() {
        true => (room.middle(720.0, 1100.0), 2, 4),
        false if is_square(ui) => (room, 4, extras.len()),
        false => (room.middle(1240.0, 680.0), 6, extras.len()),
    };
    let extra_rows = extras.len().div_ceil(extra_columns);
    let below = room.cut_bottom(extra_rows as f32 * (96.0 + GAP) - GAP);
    let shown = &games[paging.fit(games.len(), CARDS_PER_PAGE, 0)];
    let is_paged = games.len() > CARDS_PER_PAGE;
    let pager = room.cut_bottom(if is_paged { 60.0 } else { GAP + 4.0 });
    if is_square(ui) {
        let line = room.cut_bottom(44.0).offset(vec2(0.0, 8.0));
        let lit = shown.iter().find(|group| ui.focus.is_lit(&opening(group)));
        let text = lit.map_or("", |group| group.description(ui.lang));
        ui.text(text, line, ui.headline_in(25.0, ui.colors.text));
    }

    let cards = room.grid(card_columns, CARDS_PER_PAGE / card_columns, GAP);
    for (index, (rect, group)) in cards.zip(shown).enumerate() {
        let rect = centered_in_row(rect, index, shown.len(), card_columns);
        ui.rising(age, index as f32 * 0.02, |ui| card(ui, rect, shared, group));
    }
    paging.draw(ui, pager);
    let (count, cells) = (extras.len(), below.grid(extra_columns, extra_rows, GAP));
    for (index, (rect, (mut button, note))) in cells.zip(extras).enumerate() {
        if index + 2 < count {
            button = button.tinted(ui.gem_color(index));
        }
        let rect = centered_in_row(rect, index, count, extra_columns);
        ui.rising(age, 0.15, |ui| {
            ui.tile_button(rect, button, note.as_deref())
        });
    }
    if let Some(first) = shown.first() {
        ui.prefer(opening(first));
    }
}

/// A square window has larger pictures in more rows, and describes only the card that is lit.
fn is_square(ui: &Ui) -> bool {
    !ui.is_portrait() && ui.screen().h > 840.0
}

/// The place of item `index` of `count` in a grid, whose last row stands in the middle.
fn centered_in_row(mut rect: Rect, index: usize, count: usize, columns: usize) -> Rect {
    let missing = ((index / columns + 1) * columns).saturating_sub(count);
    rect.x += missing as f32 * (rect.w + GAP) / 2.0;
    rect
}

/// A game with one pack goes straight to its map, and one with a single level starts it.
fn opening(group: &PackGroup) -> Action {
    match (group.only_level(), &group.packs[..]) {
        (Some(level), _) => PlayLevel(level.id.clone()).into(),
        (None, [only]) => Open::Map(only.id.clone()).into(),
        _ => Open::Packs(group.game.clone()).into(),
    }
}

fn card(ui: &mut Ui, rect: Rect, shared: &Shared, group: &PackGroup) {
    let name = group.name(ui.lang);
    let widget = Widget {
        action: opening(group),
        rect,
        label: name.to_owned(),
        role: Role::Button,
    };
    ui.widget(widget, 20.0, |ui, lit| {
        ui.card(rect, 20.0);
        if lit {
            ui.plate(rect.inset(2.5), 18.0, ui.colors.button_hover.fade(0.55));
        }
        let mut room = rect.inset(9.0);
        let art = if is_square(ui) {
            room.cut_top(room.h - 38.0)
        } else if rect.w > rect.h * 1.4 {
            room.cut_left((room.h * 4.0 / 3.0).min(room.w * 0.42))
        } else {
            room.cut_top((room.w * 0.75).min(room.h - 88.0))
        };
        let (art, game) = (art.fit(4.0 / 3.0), group.game.as_deref());
        ui.sprite(
            &format!("card-{}", game.unwrap_or_default()),
            art,
            Paint::PLAIN,
        );
        draw_progress(ui, art, shared, group);
        if is_square(ui) {
            ui.text(name, room.offset(vec2(0.0, 3.0)), ui.headline(29.0));
            return;
        }
        let mut room = room.pad(3.0, 0.0).middle(room.w, 100.0);
        ui.text(name, room.cut_top(30.0), ui.headline(23.0));
        let style = ui.font_in(15.0, ui.colors.text_dim).align(Align::Center);
        ui.text(group.description(ui.lang), room, style.wrap());
    });
}

/// Tags the foot of a game's picture with its stars, or with the best on its only level.
fn draw_progress(ui: &mut Ui, art: Rect, shared: &Shared, group: &PackGroup) {
    let levels = group.packs.iter().flat_map(|pack| &pack.levels);
    let (text, star) = match group.only_level() {
        Some(level) => (best(ui.lang, &shared.store, level), 0.0),
        None => (Some(star_count(ui.lang, &shared.store, levels)), 20.0),
    };
    let Some(text) = text else { return };
    let size = if is_square(ui) { 20.0 } else { 14.0 };
    let style = ui.font(size).bold().centered();
    let width = (ui.measure(&text, style, 0.0).x + star + 18.0).min(art.w);
    let tag = Rect::around(
        vec2(art.center().x, art.bottom() - 10.0),
        vec2(width, size + 10.0),
    );
    ui.plate(tag, 12.0, ui.colors.panel.darken(0.4));
    let mut room = tag.pad(7.0, 0.0);
    if star > 0.0 {
        ui.sprite_at(
            "star-full",
            room.cut_left(star).center(),
            star,
            Paint::PLAIN,
        );
    }
    ui.text(&text, room, style);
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
