//! Looks in the system's fonts for the letters that the others lack.
//!
//! The first search lists every font, which can take seconds. So in a window it runs on another
//! thread, and the letters are left blank until it ends.

use std::collections::BTreeSet;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use cosmic_text::fontdb::FaceInfo;
use gridfall_picture::fonts;

use crate::window::Waker;

/// The faces that a search found, and the letters that it did not.
type Found = (Vec<FaceInfo>, BTreeSet<char>);

pub(super) struct SystemFonts {
    /// Present when there is a window to wake, and so a later frame to improve on this one.
    waker: Option<Waker>,
    /// Every letter that has been wanted, and those of them that no search has taken up yet.
    asked: BTreeSet<char>,
    waiting: BTreeSet<char>,
    search: Option<Receiver<Found>>,
    /// The letters that no font has, since they were last taken.
    pub(super) missing: BTreeSet<char>,
}

impl SystemFonts {
    pub(super) fn new(waker: Option<Waker>) -> Self {
        Self {
            waker,
            asked: BTreeSet::new(),
            waiting: BTreeSet::new(),
            search: None,
            missing: BTreeSet::new(),
        }
    }

    pub(super) fn waker(&self) -> Option<Waker> {
        self.waker.clone()
    }

    /// Asks for `letters`. Without a window, gives their faces at once.
    pub(super) fn want(&mut self, letters: impl Iterator<Item = char>) -> Vec<FaceInfo> {
        let new = letters.filter(|&letter| fonts::needs_glyph(letter) && self.asked.insert(letter));
        self.waiting.extend(new);
        if self.waker.is_some() {
            self.start();
            return Vec::new();
        }
        let faces = fonts::find_in_system(&mut self.waiting);
        self.missing.append(&mut self.waiting);
        faces
    }

    pub(super) fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// The faces from a search that has ended since the last call.
    pub(super) fn finished(&mut self) -> Option<Vec<FaceInfo>> {
        let (faces, mut missing) = match self.search.as_ref()?.try_recv() {
            Ok(found) => found,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Found::default(),
        };
        self.missing.append(&mut missing);
        self.search = None;
        self.start();
        Some(faces)
    }

    fn start(&mut self) {
        if self.search.is_some() || self.waiting.is_empty() {
            return;
        }
        let (sender, search) = mpsc::channel();
        self.search = Some(search);
        let (mut letters, waker) = (std::mem::take(&mut self.waiting), self.waker());
        // If no thread can be started, the search ends with nothing and the letters are boxes.
        let _ = std::thread::Builder::new()
            .name("fonts".into())
            .spawn(move || {
                let _ = sender.send((fonts::find_in_system(&mut letters), letters));
                waker.inspect(Waker::wake);
            });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_does_not_wait_for_the_search_and_asks_once() {
        let mut fonts = SystemFonts::new(Some(Waker::default()));
        assert!(fonts.want("\u{10fffd}\u{200d} ".chars()).is_empty());
        assert!(fonts.is_searching() && fonts.missing.is_empty());
        let has_ended = |_| {
            std::thread::sleep(std::time::Duration::from_millis(5));
            fonts.finished().is_some()
        };
        assert!((0..12_000).any(has_ended));
        assert_eq!(fonts.missing, ['\u{10fffd}'].into());
        fonts.want("\u{10fffd}".chars());
        assert!(!fonts.is_searching());
    }
}
