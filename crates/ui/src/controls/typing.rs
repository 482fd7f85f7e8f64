//! The field that has the keyboard: what keys, clicks and an input method do to its text.

use std::ops::Range;

use gridfall_sdl::{Clipboard, Key, Modifiers, Rect, TextEvent, Vec2};

use super::edited_text::{Change, EditedText, one_line};
use super::{Letters, NumberRule, displayed};
use crate::action::{Action, Use};

/// Seconds within which a second click makes a double click.
const DOUBLE_CLICK: f32 = 0.45;
const IS_MAC: bool = cfg!(target_os = "macos");

/// A selection that is being dragged out.
#[derive(Debug)]
struct Drag {
    /// 1 selects letters, 2 words and 3 all.
    clicks: u8,
    /// What the click selected, which stays selected.
    start: Option<Range<usize>>,
}

#[derive(Debug)]
pub(crate) struct Typing {
    pub(crate) owner: Action,
    pub(crate) edited: EditedText,
    /// The value that the screen has.
    value: String,
    number: Option<NumberRule>,
    /// An input method's unfinished text, and the byte at which its caret is.
    composition: Option<(String, usize)>,
    drag: Option<Drag>,
    /// Where the pointer has pressed or dragged to, until the next frame finds the letter there.
    pointer: Option<Vec2>,
    last_click: Option<(Vec2, u8)>,
    /// Seconds since the last key or click.
    pub(crate) still_for: f32,
    /// From the last frame.
    pub(crate) letters: Letters,
    /// How far the text is scrolled, in pixels.
    pub(crate) scroll: Vec2,
    /// The corner of its lines and its caret, in the canvas's pixels.
    pub(crate) corner: Vec2,
    pub(crate) caret: Rect,
}

impl Typing {
    /// With all of the text selected.
    pub(crate) fn new(owner: Action, value: String, number: Option<NumberRule>) -> Self {
        Self {
            owner,
            edited: EditedText::new(value.clone()),
            value,
            number,
            composition: None,
            drag: None,
            pointer: None,
            last_click: None,
            still_for: 0.0,
            letters: Letters::default(),
            scroll: Vec2::ZERO,
            corner: Vec2::ZERO,
            caret: Rect::new(0.0, 0.0, 0.0, 0.0),
        }
    }

    /// Takes up a value that has changed elsewhere, unless something has been typed over it.
    pub(crate) fn follow(&mut self, value: &str) {
        if value != self.value {
            if self.edited.text() == self.value && self.composition.is_none() {
                self.edited = EditedText::new(value.to_owned());
            }
            self.value = value.to_owned();
        }
    }

    /// The text to draw, its caret, and the part of it that is being composed.
    pub(crate) fn shown(&self) -> (String, usize, Range<usize>) {
        let (mut text, at) = (displayed(self.edited.text()), self.edited.caret());
        let (part, caret) = self.composition.clone().unwrap_or_default();
        text.insert_str(at, &part);
        (text, at + caret, at..at + part.len())
    }

    /// Whether a number field holds something that is no number.
    pub(crate) fn is_faulty(&self) -> bool {
        let text = self.edited.text();
        let is_begun = matches!(text, "" | "-");
        self.number
            .as_ref()
            .is_some_and(|rule| !is_begun && rule.read(text).is_none())
    }

    pub(crate) fn is_composing(&self) -> bool {
        self.composition.is_some()
    }

    /// Keeps what has been composed as it stands, and says whether there was any.
    pub(crate) fn accept_composition(&mut self) -> bool {
        let composition = self.composition.take();
        composition
            .map(|(text, _)| self.edited.insert(&text, Change::Typing))
            .is_some()
    }

    /// What tells the screen of the text, if that is new and can be read.
    pub(crate) fn commit(&mut self) -> Option<Action> {
        let text = self.edited.text();
        if text == self.value {
            return None;
        }
        let action = match &self.number {
            Some(rule) => self.owner.with(Use::Number(rule.read(text)?)),
            None => self.owner.with_text(text),
        };
        self.value = text.to_owned();
        Some(action)
    }

    pub(crate) fn text(&mut self, event: &TextEvent) {
        self.still_for = 0.0;
        self.composition = None;
        match event {
            TextEvent::Typed(text) => self.edited.insert(text, Change::Typing),
            TextEvent::Composing { text, .. } if text.is_empty() => {}
            TextEvent::Composing { text, caret } => {
                self.edited.delete_to(self.edited.caret());
                let text = one_line(text);
                let caret = text
                    .char_indices()
                    .nth(*caret)
                    .map_or(text.len(), |(at, _)| at);
                self.composition = Some((text, caret));
            }
        }
    }

    /// Takes a key, or says that it means nothing here.
    pub(crate) fn key(&mut self, key: Key, held: Modifiers, clipboard: &mut Clipboard) -> bool {
        self.still_for = 0.0;
        self.last_click = None;
        // Windows gives AltGr, which types letters, as Ctrl and Alt.
        let is_command = held.ctrl && !held.alt;
        let by_word = if IS_MAC { held.alt } else { held.ctrl };
        let by_line = IS_MAC && held.ctrl;
        let (edited, letters) = (&mut self.edited, &self.letters);
        let (selection, line) = (edited.selection(), letters.line(edited.caret()));
        let line = line.start.min(edited.caret())..line.end.min(edited.text().len());
        let next = |edited: &EditedText, forward| match (by_line, forward) {
            (true, true) => line.end,
            (true, false) => line.start,
            (false, _) => edited.next_place(forward, by_word),
        };
        match key {
            Key::Left | Key::Right => {
                let forward = (key == Key::Right) != letters.is_rtl;
                let place = match selection.is_empty() || held.shift || by_word || by_line {
                    true => next(edited, forward),
                    false if forward => selection.end,
                    false => selection.start,
                };
                edited.move_to(place, held.shift);
            }
            Key::Up | Key::Down => self.up_or_down(key == Key::Down, held.shift),
            Key::Home => edited.move_to(if held.ctrl { 0 } else { line.start }, held.shift),
            Key::End => edited.move_to(if held.ctrl { usize::MAX } else { line.end }, held.shift),
            Key::Backspace | Key::Delete => edited.delete_to(next(edited, key == Key::Delete)),
            Key::Char('a') if is_command => edited.select_all(),
            Key::Char('c' | 'x') if is_command && selection.is_empty() => {}
            Key::Char(letter @ ('c' | 'x')) if is_command => {
                clipboard.set_text(edited.selected());
                if letter == 'x' {
                    edited.delete_to(edited.caret());
                }
            }
            Key::Char('v') if is_command => edited.insert(&clipboard.text(), Change::Whole),
            Key::Char('z') if is_command => return edited.undo(held.shift),
            Key::Char('y') if is_command => return edited.undo(true),
            // The letter itself comes as text.
            Key::Char(_) | Key::Space => return !is_command,
            _ => return false,
        }
        true
    }

    fn up_or_down(&mut self, is_down: bool, extends: bool) {
        let edited = &mut self.edited;
        let Some(rule) = &self.number else {
            let end = if is_down { usize::MAX } else { 0 };
            let place = self.letters.beside(edited.caret(), is_down);
            return edited.move_to(place.unwrap_or(end), extends);
        };
        let steps = if is_down { -1 } else { 1 } * if extends { 10 } else { 1 };
        let stepped = rule.stepped(rule.read(edited.text()).flatten(), steps);
        edited.select_all();
        match stepped {
            Some(number) => edited.insert(&number.to_string(), Change::Whole),
            None => edited.delete_to(0),
        }
        edited.select_all();
    }

    /// The pointer went down on the field. The first click on a number selects it.
    pub(crate) fn press(&mut self, at: Vec2, extends: bool, is_first: bool) {
        let is_again =
            |(last, _): &(Vec2, u8)| self.still_for < DOUBLE_CLICK && (*last - at).length() < 5.0;
        let clicks = self
            .last_click
            .filter(is_again)
            .map_or(1, |(_, clicks)| clicks % 3 + 1);
        (self.last_click, self.still_for) = (Some((at, clicks)), 0.0);
        if !is_first || self.number.is_none() {
            let anchor = self.edited.anchor();
            let start = (extends && !is_first).then_some(anchor..anchor);
            (self.drag, self.pointer) = (Some(Drag { clicks, start }), Some(at));
        }
    }

    /// Says whether the pointer is selecting.
    pub(crate) fn drag_to(&mut self, at: Vec2) -> bool {
        if self.drag.is_some() {
            self.pointer = Some(at);
        }
        self.drag.is_some()
    }

    pub(crate) fn release(&mut self) -> bool {
        let was_selecting = self.drag.is_some();
        // A frame has yet to see where the drag ended.
        self.select_to_pointer();
        self.drag = None;
        was_selecting
    }

    /// Selects as far as the pointer, going by where the letters were last laid out.
    pub(crate) fn select_to_pointer(&mut self) {
        let (Some(at), Some(drag)) = (self.pointer.take(), &mut self.drag) else {
            return;
        };
        let (letter, place) = self.letters.hit(at - self.corner);
        let reached = match drag.clicks {
            1 => place..place,
            2 => self.edited.word_at(letter),
            _ => 0..usize::MAX,
        };
        let start = drag.start.get_or_insert(reached.clone());
        match reached.start < start.start {
            true => self.edited.select(start.end, reached.start),
            false => self.edited.select(start.start, reached.end.max(start.end)),
        }
    }
}
