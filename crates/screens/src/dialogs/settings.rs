//! The settings.

use gridfall_sdl::Cue;
use gridfall_store::Settings;
use gridfall_ui::{Action, Button, Choice, StepIcons, Ui, Use};

use super::form::{done, form};
use super::keys::KeysDialog;
use crate::screen::{Request, Screen, Showing};
use crate::shared::{Library, Named, Shared};

const SPEEDS: [u16; 7] = [50, 75, 100, 150, 200, 300, 400];

pub(crate) struct SettingsDialog;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Row {
    SoundVolume,
    MusicVolume,
    Theme,
    Speed,
    ReducedMotion,
    IdleHints,
    FullScreen,
    OpenAllLevels,
    Language,
}

impl Choice for Row {}

#[derive(Clone, Copy, Debug, PartialEq)]
struct OpenKeys;

impl Choice for OpenKeys {}

impl Screen for SettingsDialog {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        draw(ui, age, shared);
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        if action.get::<OpenKeys>().is_some() {
            return Request::open(KeysDialog::default());
        }
        let Some(&row) = action.get() else {
            return Request::Nothing;
        };
        let mut changed = shared.store.settings().clone();
        match action.how {
            Use::Press => step(&mut changed, &shared.library, row, 0),
            Use::Step(by) => step(&mut changed, &shared.library, row, by),
            Use::Pick(_) | Use::Number(_) | Use::Type => {}
            Use::Slide(share) => {
                let volume = (share * 20.0).round() as u8 * 5;
                if row == Row::MusicVolume {
                    changed.music_volume = volume;
                } else if std::mem::replace(&mut changed.sound_volume, volume) != volume {
                    shared.cues.push(Cue::new("select"));
                }
            }
        }
        shared.change_settings(|settings| *settings = changed);
        Request::Nothing
    }
}

fn draw(ui: &mut Ui, age: f32, shared: &Shared) {
    let (settings, library) = (shared.store.settings(), &shared.library);
    let has_languages = library.languages.len() > 1;
    let has_themes = library.themes.len() != 1;
    form(
        ui,
        age,
        "menu.settings",
        7 + usize::from(has_themes) + usize::from(has_languages),
        [
            vec![Button::new(OpenKeys, "keyboard", "keys.title")],
            done(),
        ]
        .concat(),
        |ui, rows| {
            let mut rows = rows.iter().copied();
            let mut next_row = || rows.next().expect("every row was counted");
            let share = |volume: u8| f32::from(volume) / 100.0;
            ui.slider(
                next_row(),
                "settings.sound",
                Row::SoundVolume,
                share(settings.sound_volume),
            );
            ui.slider(
                next_row(),
                "settings.music",
                Row::MusicVolume,
                share(settings.music_volume),
            );
            if has_themes {
                ui.stepper(
                    next_row(),
                    "settings.theme",
                    Row::Theme,
                    StepIcons::Arrows,
                    name_of(&library.themes, &settings.theme),
                );
            }
            let speed = ui
                .lang
                .fill("number.percent", &[("number", &settings.animation_speed)]);
            ui.stepper(
                next_row(),
                "settings.speed",
                Row::Speed,
                StepIcons::MinusPlus,
                &speed,
            );
            ui.switch(
                next_row(),
                "settings.reduced_motion",
                Row::ReducedMotion,
                settings.reduced_motion,
            );
            ui.switch(
                next_row(),
                "settings.idle_hints",
                Row::IdleHints,
                settings.idle_hints,
            );
            ui.switch(
                next_row(),
                "settings.full_screen",
                Row::FullScreen,
                settings.full_screen,
            );
            ui.switch(
                next_row(),
                "settings.open_all_levels",
                Row::OpenAllLevels,
                settings.open_all_levels,
            );
            if has_languages {
                ui.stepper(
                    next_row(),
                    "settings.language",
                    Row::Language,
                    StepIcons::Arrows,
                    name_of(&library.languages, &settings.language),
                );
            }
        },
    );
}

/// Changes a row's value `by` a step, or presses the row if that is 0.
fn step(settings: &mut Settings, library: &Library, row: Row, by: i32) {
    let louder = |volume: &mut u8| *volume = (i32::from(*volume) + 10 * by).clamp(0, 100) as u8;
    match row {
        Row::SoundVolume => louder(&mut settings.sound_volume),
        Row::MusicVolume => louder(&mut settings.music_volume),
        Row::Speed => {
            let now = settings.animation_speed;
            let next = match by {
                1.. => SPEEDS.into_iter().find(|&speed| speed > now),
                0 => None,
                ..0 => SPEEDS.into_iter().rfind(|&speed| speed < now),
            };
            settings.animation_speed = next.unwrap_or(now);
        }
        Row::Theme => cycle(&mut settings.theme, &library.themes, by),
        Row::Language => cycle(&mut settings.language, &library.languages, by),
        Row::ReducedMotion => settings.reduced_motion ^= true,
        Row::FullScreen => settings.full_screen ^= true,
        Row::OpenAllLevels => settings.open_all_levels ^= true,
        Row::IdleHints => settings.idle_hints ^= true,
    }
}

fn cycle(chosen: &mut String, choices: &[Named], by: i32) {
    let step = if by < 0 {
        choices.len().saturating_sub(1)
    } else {
        1
    };
    let next = choices
        .iter()
        .position(|choice| choice.id == *chosen)
        .map_or(0, |at| (at + step) % choices.len());
    if let Some(choice) = choices.get(next) {
        chosen.clone_from(&choice.id);
    }
}

fn name_of<'a>(choices: &'a [Named], id: &'a str) -> &'a str {
    choices
        .iter()
        .find(|choice| choice.id == id)
        .map_or(id, |choice| &choice.name)
}
