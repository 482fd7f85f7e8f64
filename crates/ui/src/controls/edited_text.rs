//! A text with a caret, a selection and a history. Places in it are byte offsets.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// Typing and pasting stop here. A longer text from a file is kept whole.
const MOST_BYTES: usize = 2000;
const MOST_UNDOS: usize = 200;

#[derive(Clone, Debug, Default)]
struct State {
    text: String,
    /// The end of the selection that stays.
    anchor: usize,
    caret: usize,
}

/// Changes of one kind in a row are undone together, other than pastes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Typing,
    Deleting,
    Whole,
}

#[derive(Debug, Default)]
pub(crate) struct EditedText {
    now: State,
    undos: Vec<State>,
    redos: Vec<State>,
    last: Option<Change>,
}

impl EditedText {
    /// With all of it selected.
    pub(crate) fn new(text: String) -> Self {
        let now = State {
            anchor: 0,
            caret: text.len(),
            text,
        };
        Self {
            now,
            ..Self::default()
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.now.text
    }

    pub(crate) fn caret(&self) -> usize {
        self.now.caret
    }

    pub(crate) fn anchor(&self) -> usize {
        self.now.anchor
    }

    pub(crate) fn selection(&self) -> Range<usize> {
        let State { anchor, caret, .. } = self.now;
        anchor.min(caret)..anchor.max(caret)
    }

    pub(crate) fn selected(&self) -> &str {
        &self.now.text[self.selection()]
    }

    pub(crate) fn select(&mut self, anchor: usize, caret: usize) {
        let text = &self.now.text;
        (self.now.anchor, self.now.caret) = (
            text.floor_char_boundary(anchor),
            text.floor_char_boundary(caret),
        );
        self.last = None;
    }

    pub(crate) fn select_all(&mut self) {
        self.select(0, usize::MAX);
    }

    pub(crate) fn move_to(&mut self, place: usize, extends: bool) {
        self.select(if extends { self.now.anchor } else { place }, place);
    }

    /// The place one letter or one word on from the caret, or back. A letter is a grapheme.
    pub(crate) fn next_place(&self, forward: bool, by_word: bool) -> usize {
        let State { text, caret, .. } = &self.now;
        let parts: Vec<_> = match by_word {
            true => text.unicode_word_indices().collect(),
            false => text.grapheme_indices(true).collect(),
        };
        let mut parts = parts.into_iter().map(|(at, part)| at..at + part.len());
        match forward {
            true => parts
                .find(|part| part.end > *caret)
                .map_or(text.len(), |part| part.end),
            false => parts
                .rfind(|part| part.start < *caret)
                .map_or(0, |part| part.start),
        }
    }

    /// The word, the run of spaces or the mark that starts at or covers `place`.
    pub(crate) fn word_at(&self, place: usize) -> Range<usize> {
        let parts = self.now.text.split_word_bound_indices();
        let last = parts.take_while(|(at, _)| *at <= place).last();
        last.map_or(0..0, |(at, part)| at..at + part.len())
    }

    /// Puts `new` in place of the selection, as one line.
    pub(crate) fn insert(&mut self, new: &str, change: Change) {
        let room = MOST_BYTES.saturating_sub(self.now.text.len() - self.selection().len());
        let new = one_line(&new[..new.floor_char_boundary(4 * MOST_BYTES)]);
        let mut ends = new
            .grapheme_indices(true)
            .map(|(at, letter)| at + letter.len());
        let fitting = ends.rfind(|&end| end <= room).unwrap_or(0);
        if fitting > 0 {
            self.replace(self.selection(), &new[..fitting], change);
        }
    }

    /// Deletes the selection, or else as far as `place`.
    pub(crate) fn delete_to(&mut self, place: usize) {
        let (selection, caret) = (self.selection(), self.now.caret);
        if !selection.is_empty() {
            self.replace(selection, "", Change::Whole);
        } else if place != caret {
            self.replace(place.min(caret)..place.max(caret), "", Change::Deleting);
        }
    }

    /// Steps back, or forward again, and says whether there was a step to make.
    pub(crate) fn undo(&mut self, is_redo: bool) -> bool {
        let (from, to) = match is_redo {
            true => (&mut self.redos, &mut self.undos),
            false => (&mut self.undos, &mut self.redos),
        };
        let Some(state) = from.pop() else {
            return false;
        };
        to.push(std::mem::replace(&mut self.now, state));
        self.last = None;
        true
    }

    fn replace(&mut self, range: Range<usize>, new: &str, change: Change) {
        // Typing is undone a word at a time.
        if self.last != Some(change) || change == Change::Whole || new == " " {
            if self.undos.len() == MOST_UNDOS {
                self.undos.remove(0);
            }
            self.undos.push(self.now.clone());
        }
        self.redos.clear();
        let end = range.start + new.len();
        self.now.text.replace_range(range, new);
        self.select(end, end);
        self.last = Some(change);
    }
}

/// Line breaks and tabs become a space, except at the ends, and other control codes go.
pub(super) fn one_line(text: &str) -> String {
    let is_break =
        |c: char| c.is_control() && c.is_whitespace() || matches!(c, '\u{2028}' | '\u{2029}');
    let lines: Vec<_> = text
        .split(is_break)
        .filter(|line| !line.is_empty())
        .collect();
    lines.join(" ").replace(char::is_control, "")
}
