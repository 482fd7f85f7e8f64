//! Rebinding the keys of a game.

use gridfall_sdl::{Align, InputEvent, Key, PadButton, Rect, vec2};
use gridfall_ui::{Action, Button, Choice, Cut, Lang, Role, Tone, Ui, Widget};

use super::confirm::Confirm;
use super::form::{BUTTON, FRAME, buttons, done};
use crate::screen::{Request, Screen, Showing};
use crate::shared::{Binding, Keys, Shared, key_name};

const ROWS: usize = 7;
const ROW: f32 = 58.0;
const NOTE: f32 = 76.0;

#[derive(Default)]
pub(super) struct KeysDialog {
    /// What the next key that is pressed will be bound to.
    listening: Option<Binding>,
    /// What the last key led to, if that needs saying.
    note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Key(Binding),
    Reset,
}

impl Choice for Change {}

fn label(lang: &Lang, binding: Binding) -> String {
    lang.get(&format!("keys.{}", binding.name())).to_owned()
}

impl KeysDialog {
    fn bind(&mut self, binding: Binding, key: Option<Key>, shared: &mut Shared) {
        let (mut keys, lang) = (Keys::of(shared.store.settings()), &shared.assets.lang);
        self.listening = None;
        self.note = keys.bind(binding, key).map(|other| {
            let (name, now) = (label(lang, other), keys.name(other));
            let line = now.as_ref().map_or("keys.taken", |_| "keys.swapped");
            lang.fill(line, &[("name", &name), ("key", &now.unwrap_or_default())])
        });
        shared.change_settings(|settings| settings.keys = keys.to_stored());
    }

    fn row(&self, ui: &mut Ui, rect: Rect, binding: Binding, keys: Keys) {
        let (label, is_listening) = (label(ui.lang, binding), self.listening == Some(binding));
        let widget = Widget {
            action: Change::Key(binding).into(),
            rect,
            label: label.clone(),
            role: Role::Button,
        };
        ui.widget(widget, 16.0, |ui, lit| {
            ui.well(rect, 16.0);
            if lit {
                ui.plate(rect, 16.0, ui.colors.button_hover.fade(0.4));
            }
            let mut room = rect.pad(10.0, 5.0);
            let cap = room.cut_right((rect.w * 0.3).max(76.0));
            let style = ui.font(22.0).bold().align(Align::Start);
            ui.text(&label, room.pad(6.0, 0.0), style);
            let (tone, name) = match keys.name(binding) {
                _ if is_listening => (Tone::Accent, "?".into()),
                Some(name) => (Tone::Plain, name),
                None => (Tone::Off, ui.lang.get("keys.none").into()),
            };
            let ink = ui.button_body(cap, 10.0, tone, false);
            let face = cap.pad(6.0, 2.0).offset(vec2(0.0, -2.0));
            ui.text(&name, face, ui.font_in(22.0, ink).bold().centered());
        });
    }
}

impl Screen for KeysDialog {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        let (settings, rows) = (shared.store.settings(), ROWS as f32 * ROW);
        let size = vec2(780.0, FRAME + rows + NOTE + BUTTON);
        ui.dialog(age, size, ui.lang.get("keys.title"), |ui, mut room| {
            let cells: Vec<_> = room.cut_top(rows).grid(2, ROWS, 8.0).collect();
            let keys = Keys::of(settings);
            for (index, binding) in Binding::all().enumerate() {
                self.row(ui, cells[index % ROWS * 2 + index / ROWS], binding, keys);
            }
            let (note, ink) = match (&self.note, self.listening) {
                (Some(note), _) => (note.clone(), ui.colors.accent),
                (None, Some(it)) => {
                    let name = label(ui.lang, it);
                    (
                        ui.lang.fill("keys.press", &[("name", &name)]),
                        ui.colors.accent,
                    )
                }
                (None, None) => (ui.lang.get("keys.about").into(), ui.colors.text_dim),
            };
            let style = ui.font_in(20.0, ink).centered().wrap();
            ui.text(&note, room.cut_top(NOTE).pad(0.0, 6.0), style);
            let mut closing = done();
            let reset = Button::new(Change::Reset, "restart", "keys.reset");
            closing.insert(0, reset.enabled(!settings.keys.is_empty()));
            buttons(ui, room, closing);
        });
    }

    fn act(&mut self, action: &Action, _: &mut Shared) -> Request {
        self.note = None;
        match action.get() {
            Some(&Change::Key(it)) => {
                self.listening = Some(it).filter(|&it| self.listening != Some(it))
            }
            Some(Change::Reset) => {
                self.listening = None;
                return Request::open(Confirm {
                    title: "keys.reset_title",
                    warning: "keys.reset_warning",
                    icon: "restart",
                    answer: "keys.reset",
                    then: |shared| {
                        shared.change_settings(|settings| settings.keys.clear());
                        Request::Close
                    },
                });
            }
            None => {}
        }
        Request::Nothing
    }

    fn takes_every_key(&self) -> bool {
        self.listening.is_some()
    }

    fn event(&mut self, event: &InputEvent, shared: &mut Shared) -> Option<Request> {
        let binding = self.listening?;
        match *event {
            InputEvent::KeyDown { repeat: true, .. } => {}
            InputEvent::KeyDown { key, modifiers, .. } => match key {
                Key::Escape => *self = Self::default(),
                Key::Backspace | Key::Delete => self.bind(binding, None, shared),
                _ if key_name(key).is_some() && !modifiers.ctrl && !modifiers.alt => {
                    self.bind(binding, Some(key), shared);
                }
                _ => self.note = Some(shared.assets.lang.get("keys.reserved").into()),
            },
            InputEvent::PadDown { button, .. } => {
                *self = Self::default();
                return matches!(button, PadButton::A | PadButton::B).then_some(Request::Nothing);
            }
            _ => return None,
        }
        Some(Request::Nothing)
    }
}
