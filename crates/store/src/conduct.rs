//! How a game has been played, which its position and its inputs do not tell.

use std::collections::BTreeMap;
use std::ops::Not;

use serde::{Deserialize, Serialize};

/// The help that the player has asked for in one game. Once used, an aid stays used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Aids {
    #[serde(skip_serializing_if = "Not::not")]
    pub undo: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub hints: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub boosters: bool,
    /// The game was begun in a release that did not note these.
    #[serde(skip_serializing_if = "Not::not")]
    pub unknown: bool,
}

impl Aids {
    /// Whether any was used, if that is known.
    pub fn were_used(self) -> Option<bool> {
        let any = self.undo || self.hints || self.boosters;
        (any || !self.unknown).then_some(any)
    }

    /// Those of both.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self {
            undo: self.undo || other.undo,
            hints: self.hints || other.hints,
            boosters: self.boosters || other.boosters,
            unknown: self.unknown || other.unknown,
        }
    }
}

/// What a saved game holds for records and statistics.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conduct {
    pub aids: Aids,
    /// Counts of what has happened in it.
    pub tally: BTreeMap<String, i64>,
    /// What it has added to each statistic already.
    pub counted: BTreeMap<String, i64>,
}
