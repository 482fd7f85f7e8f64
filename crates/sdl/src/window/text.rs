//! Typed text, input methods and the clipboard.

use std::fmt;

use sdl2::clipboard::ClipboardUtil;

use super::Window;
use crate::geometry::{Rect, vec2};

/// SDL's events hold 31 bytes, so a part of a longer composition has at least this many.
const FULL_PART: usize = 28;

/// Text from the keyboard, while [`Window::set_text_input`] asks for it.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextEvent {
    /// Finished text. It ends any composition.
    Typed(String),
    /// What an input method has composed so far, which is empty once that is given up.
    Composing {
        /// All of it.
        text: String,
        /// The number of characters before its caret.
        caret: usize,
    },
}

/// The desktop's clipboard, or by default one in memory.
#[doc(hidden)]
#[derive(Default)]
pub struct Clipboard {
    desktop: Option<ClipboardUtil>,
    kept: String,
}

impl Clipboard {
    /// Its text, which is empty if it holds something else.
    pub fn text(&self) -> String {
        match &self.desktop {
            Some(desktop) => desktop.clipboard_text().unwrap_or_default(),
            None => self.kept.clone(),
        }
    }

    /// Replaces what it holds.
    pub fn set_text(&mut self, text: &str) {
        // SDL takes a C string.
        self.kept = text.replace('\0', "");
        if let Some(desktop) = &self.desktop {
            let _ = desktop.set_clipboard_text(&self.kept);
        }
    }
}

impl fmt::Debug for Clipboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Clipboard").finish_non_exhaustive()
    }
}

#[derive(Default)]
pub(super) struct TextInput {
    caret: Option<Rect>,
    events: Vec<TextEvent>,
    composed: String,
    last_part_was_full: bool,
}

impl TextInput {
    pub(super) fn typed(&mut self, text: String) {
        self.composed.clear();
        self.events.push(TextEvent::Typed(text));
    }

    /// IBus and Fcitx send a long composition in parts, each starting where the last one ended.
    pub(super) fn composing(&mut self, part: &str, start: i32, length: i32) {
        let [start, length] = [start, length].map(|n| usize::try_from(n).unwrap_or(0));
        let goes_on = self.last_part_was_full
            && start == self.composed.chars().count()
            && length == part.chars().count();
        if !goes_on {
            self.composed.clear();
        }
        self.composed += part;
        self.last_part_was_full = part.len() >= FULL_PART;
        self.events.push(TextEvent::Composing {
            text: self.composed.clone(),
            caret: start + length,
        });
    }
}

#[doc(hidden)]
impl Window {
    /// Asks for typed text, with an input method's window beside `caret`; or with `None` stops,
    /// which also ends a composition. It is off at first: an input method would swallow the
    /// letter keys.
    pub fn set_text_input(&mut self, caret: Option<Rect>) {
        let before = std::mem::replace(&mut self.text.caret, caret);
        if before == caret {
            return;
        }
        let input = self.renderer.window().subsystem().text_input();
        let Some(caret) = caret else {
            return input.stop();
        };
        let density = self.density();
        let (at, size) = (caret.origin() / density, caret.size() / density);
        let size = vec2(size.x.max(1.0), size.y.max(1.0));
        input.set_rect((at.x as i32, at.y as i32, size.x as u32, size.y as u32).into());
        if before.is_none() {
            input.start();
        }
    }

    /// The text that has come. Each piece is announced, in its place among the keys, by
    /// [`InputEvent::Wake`](super::InputEvent::Wake).
    pub fn take_text(&mut self) -> Vec<TextEvent> {
        std::mem::take(&mut self.text.events)
    }

    /// The desktop's clipboard.
    pub fn clipboard(&self) -> Clipboard {
        Clipboard {
            desktop: Some(self.renderer.window().subsystem().clipboard()),
            kept: String::new(),
        }
    }

    /// The keys that are held now.
    pub fn modifiers(&self) -> super::Modifiers {
        super::input::modifiers(self.sdl.keyboard().mod_state())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_composition_that_comes_in_parts_is_joined() {
        let mut input = TextInput::default();
        input.composing("あいうえおかきくけこ", 0, 10);
        input.composing("さし", 10, 2);
        let text = "あいうえおかきくけこさし".into();
        assert_eq!(input.events[1], TextEvent::Composing { text, caret: 12 });
        // Windows gives the whole of it each time, and the caret.
        input.composing("あ", 1, 0);
        input.composing("あい", 1, 0);
        let text = "あい".into();
        assert_eq!(input.events[3], TextEvent::Composing { text, caret: 1 });
    }
}
