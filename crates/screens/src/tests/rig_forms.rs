//! How the rig's player works fields, drop-downs and scrolling columns.

use gridfall_sdl::{InputEvent, Key, Modifiers, TextEvent, vec2};

use super::Rig;

pub(super) const CTRL: Modifiers = Modifiers {
    ctrl: true,
    shift: false,
    alt: false,
};
pub(super) const SHIFT: Modifiers = Modifiers {
    ctrl: false,
    shift: true,
    alt: false,
};

impl Rig {
    /// Presses `key` while `modifiers` are held.
    pub(super) fn chord(&mut self, key: Key, modifiers: Modifiers) {
        self.send(InputEvent::KeyDown {
            key,
            modifiers,
            repeat: false,
        });
        self.send(InputEvent::KeyUp(key));
    }

    pub(super) fn send_text(&mut self, event: TextEvent) {
        self.app.type_text(&event);
        self.send(InputEvent::Wake);
    }

    /// Types as a keyboard does: for each character its key, if it has one, and then its text.
    pub(super) fn type_text(&mut self, text: &str) {
        for typed in text.chars() {
            let key = if typed == ' ' {
                Key::Space
            } else {
                Key::Char(typed.to_ascii_lowercase())
            };
            if typed.is_ascii() {
                let modifiers = Modifiers::default();
                self.app.handle(&InputEvent::KeyDown {
                    key,
                    modifiers,
                    repeat: false,
                });
            }
            self.app.type_text(&TextEvent::Typed(typed.into()));
        }
        self.send(InputEvent::Wake);
    }

    /// Clicks the field called `label`, types `text` over what it holds, and presses Enter.
    pub(super) fn fill(&mut self, label: &str, text: &str) {
        self.press(label);
        self.chord(Key::Char('a'), CTRL);
        self.chord(Key::Delete, Modifiers::default());
        self.type_text(text);
        self.key(Key::Enter);
    }

    /// Opens the drop-down called `label`, and clicks `entry` in it.
    pub(super) fn choose(&mut self, label: &str, entry: &str) {
        self.press(label);
        self.press(&format!("{label}: {entry}"));
    }

    /// Turns the wheel until the widget called `label` shows, if it is in a scrolling column.
    pub(super) fn scroll_to(&mut self, label: &str) {
        let (widget, toolkit) = (self.widget(label), &self.app.toolkit);
        let window = toolkit.focus.window_of(&widget.action);
        if let Some(window) = window.filter(|window| !window.contains(widget.rect.center())) {
            let notches = (widget.rect.center().y - window.center().y) / 64.0;
            self.send(InputEvent::PointerMoved(
                window.center() * toolkit.metrics.scale,
            ));
            self.send(InputEvent::Wheel(vec2(0.0, notches)));
        }
    }
}
