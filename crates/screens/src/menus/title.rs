//! The title screen.

use std::f32::consts::TAU;

use gridfall_core::Color;
use gridfall_sdl::{Paint, Rect, vec2};
use gridfall_session::Start;
use gridfall_ui::sparks::scatter;
use gridfall_ui::{Action, Button, Choice, Cut, Ui};

use super::files::FileList;
use super::games::Games;
use super::mods::Mods;
use super::new_level::NewLevel;
use super::records::Records;
use super::saves::{self, SavedGames};
use crate::dialogs::{Help, SettingsDialog};
use crate::launch::Launch;
use crate::screen::{Request, Screen, Showing};
use crate::shared::{Library, Shared};

const FALLING_GEMS: u32 = 16;

pub(crate) struct Title;

#[derive(Clone, Copy, Debug, PartialEq)]
enum TitleButton {
    Continue,
    Play,
    Help,
    SavedGames,
    Records,
    Replays,
    NewLevel,
    Mods,
    Settings,
    Quit,
}

impl Choice for TitleButton {}

impl Screen for Title {
    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        draw(ui, shared, age);
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        match action.get() {
            Some(TitleButton::Continue) => match shared.store.saved_games().next() {
                Some(saved) => Request::Launch(Launch::Saved(saved.clone().into())),
                None => Request::Nothing,
            },
            Some(TitleButton::Play) => play(shared),
            Some(TitleButton::Help) => Request::open(Help::new(shared, None)),
            Some(TitleButton::SavedGames) => Request::open(SavedGames::default()),
            Some(TitleButton::Records) => Request::open(Records::default()),
            Some(TitleButton::Replays) => Request::open(FileList::of_replays()),
            Some(TitleButton::NewLevel) => Request::open(NewLevel::default()),
            Some(TitleButton::Mods) => Request::open(Mods::default()),
            Some(TitleButton::Settings) => Request::open(SettingsDialog),
            Some(TitleButton::Quit) => Request::Quit,
            None => Request::Nothing,
        }
    }
}

/// Leads a new player straight into the first level, once, and all others to the choice of game.
fn play(shared: &mut Shared) -> Request {
    if shared.library.groups.is_empty() {
        // The press has come before the lists were read.
        shared.set_library(Library::read(&shared.data));
    }
    if std::mem::take(&mut shared.may_lead_in)
        && shared.store.is_new()
        && let Some(level) = shared.library.first_level()
    {
        return Request::Launch(Launch::New(Start::new(level.clone())));
    }
    Games::open(shared)
}

fn draw(ui: &mut Ui, shared: &Shared, age: f32) {
    let time = ui.decoration_time();
    falling_gems(ui, time);
    let saved = shared.store.saved_games().next();
    let mut room = ui
        .screen()
        .pad(24.0, 0.0)
        .middle(1040.0, if saved.is_some() { 640.0 } else { 560.0 });
    let logo = room.cut_top(240.0).middle(720.0, 240.0).fit(3.2);
    ui.rising(age, 0.0, |ui| {
        ui.sprite("logo", logo, Paint::PLAIN);
        glints(ui, logo, time);
    });
    let tagline = ui.headline_in(24.0, ui.colors.text);
    ui.rising(age, 0.05, |ui| {
        ui.label("menu.tagline", room.cut_top(34.0), tagline)
    });
    room.cut_top(44.0);

    let wide = |rect: Rect| rect.middle(400.0, rect.h);
    if let Some(saved) = saved {
        let label = ui.lang.fill(
            "menu.continue_level",
            &[("name", &ui.lang.get(saved.name()))],
        );
        let button = Button::new(TitleButton::Continue, "next", label).accent();
        ui.rising(age, 0.1, |ui| ui.button(wide(room.cut_top(76.0)), button));
        room.cut_top(14.0);
    }
    let play = Button::new(TitleButton::Play, "play", "menu.play").accent_if(saved.is_none());
    ui.rising(age, 0.12, |ui| ui.button(wide(room.cut_top(76.0)), play));
    room.cut_top(30.0);

    let mut others = vec![
        Button::new(TitleButton::Help, "help", "menu.help"),
        Button::new(TitleButton::Records, "trophy", "records.title"),
        Button::new(TitleButton::Replays, "replay", "menu.replays"),
        Button::new(TitleButton::NewLevel, "edit", "editor.new_level"),
        Button::new(TitleButton::Mods, "plus", "mods.title"),
        Button::new(TitleButton::Settings, "settings", "menu.settings"),
        Button::new(TitleButton::Quit, "cross", "menu.quit"),
    ];
    others.retain(|button| match button.action().get() {
        Some(TitleButton::NewLevel | TitleButton::Mods) => shared.has_tools(),
        // An exported game has only the records that its own scripts declare.
        Some(TitleButton::Records) => shared.has_tools() || !shared.tracker.scripts().is_empty(),
        _ => true,
    });
    if saves::all(&shared.store).next().is_some() {
        others.insert(
            1,
            Button::new(TitleButton::SavedGames, "folder", "saves.title"),
        );
    }
    let row = room
        .cut_top(100.0)
        .middle(others.len() as f32 * 145.0, 100.0);
    for (rect, button) in row.grid(others.len(), 1, 14.0).zip(others) {
        ui.rising(age, 0.18, |ui| ui.tile_button(rect, button, None));
    }
}

/// Gems drift down both sides, the nearer ones larger and faster.
fn falling_gems(ui: &mut Ui, time: f32) {
    let screen = ui.screen();
    for (index, color) in (0..FALLING_GEMS).zip(Color::ALL.iter().take(7).cycle()) {
        let near = (index / 2 % 2) as f32 * 2.0;
        let side = 44.0 + 20.0 * near;
        let inward = 0.03 + 0.1 * (1.0 - near / 2.0) + 0.08 * scatter(index, 3);
        let across = if index % 2 == 0 { inward } else { 1.0 - inward };
        let down = (index as f32 / FALLING_GEMS as f32 + time * (0.018 + 0.012 * near)).fract();
        let at = vec2(across * screen.w, down * (screen.h + 2.0 * side) - side);
        let angle = (scatter(index, 0) * TAU + time * 0.5).sin() * 0.5;
        let paint = Paint::PLAIN.rotate(angle).alpha(0.8 + 0.1 * near);
        ui.sprite_at(&format!("gem-{}", color.name()), at, side, paint);
    }
}

fn glints(ui: &mut Ui, logo: Rect, time: f32) {
    for index in 0..3 {
        let cycle = time * 0.45 + index as f32 / 3.0;
        let seed = cycle as u32 * 3 + index;
        let at = logo.origin()
            + logo.size()
                * vec2(
                    0.08 + 0.84 * scatter(seed, 1),
                    0.28 + 0.4 * scatter(seed, 2),
                );
        let size = gridfall_sdl::ease::arch(cycle.fract() * 3.0);
        ui.sprite_at(
            "fx-spark",
            at,
            64.0,
            Paint::PLAIN.scale(size).rotate(cycle * 3.0).additive(),
        );
    }
}
