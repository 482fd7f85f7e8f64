//! Which of a game's running counts have been read.
//!
//! Two positions that differ only in a count have the same future, unless something looks at that
//! count. A solver must know, so every way of reading one leaves a mark on the [`State`](crate::State).

use std::ops::BitOr;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Some of a game's running counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts(u8);

impl Counts {
    /// None of them.
    pub const NONE: Self = Self(0);
    /// The player's score and the opponent's.
    pub const SCORE: Self = Self(1);
    /// The moves used and left.
    pub const MOVES: Self = Self(2);
    /// The time played and left.
    pub const TIME: Self = Self(4);

    /// Whether all of `other` are among these.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Counts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The marks. They are no part of the position: they are not compared, and not copied.
#[derive(Debug, Default)]
pub(crate) struct Reads(AtomicU8);

impl Reads {
    #[inline]
    pub(crate) fn note(&self, read: Counts) {
        let known = Counts(self.0.load(Relaxed));
        if !known.contains(read) {
            self.0.store((known | read).0, Relaxed);
        }
    }

    #[inline]
    pub(crate) fn take(&self) -> Counts {
        let known = Counts(self.0.load(Relaxed));
        self.0.store(0, Relaxed);
        known
    }
}

impl PartialEq for Reads {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
