//! Undo and redo, as whole texts.

use std::collections::VecDeque;
use std::sync::Arc;

/// The most steps that are kept, and the most bytes of them.
const MOST_STEPS: usize = 1000;
const MOST_BYTES: usize = 32 << 20;

#[derive(Debug, Default)]
pub(crate) struct History {
    /// Oldest first.
    past: VecDeque<Arc<str>>,
    undone: Vec<Arc<str>>,
}

impl History {
    /// Notes that a step has led away from `text`.
    pub(crate) fn push(&mut self, text: &str) {
        self.undone.clear();
        self.past.push_back(text.into());
        let bytes = |past: &VecDeque<Arc<str>>| past.iter().map(|it| it.len()).sum::<usize>();
        while self.past.len() > MOST_STEPS || bytes(&self.past) > MOST_BYTES {
            self.past.pop_front();
        }
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The text before `now`.
    pub(crate) fn undo(&mut self, now: &str) -> Option<Arc<str>> {
        let earlier = self.past.pop_back()?;
        self.undone.push(now.into());
        Some(earlier)
    }

    /// The text after `now`.
    pub(crate) fn redo(&mut self, now: &str) -> Option<Arc<str>> {
        let later = self.undone.pop()?;
        self.past.push_back(now.into());
        Some(later)
    }
}
