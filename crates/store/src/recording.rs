//! What a saved game and a replay both hold.

use gridfall_content::{Level, LevelId};
use gridfall_core::{Input, Snapshot, Status};
use serde::{Deserialize, Serialize};

use crate::Deal;
use crate::format::Unreadable;

/// A game as its deal and its inputs, and how it then stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub level: LevelId,
    /// The level's name, to show without loading it.
    pub name: String,
    /// When it was saved, in milliseconds since 1970.
    pub saved: i64,
    pub fingerprint: Fingerprint,
    pub deal: Deal,
    /// Where the inputs start, if not at the deal: the position at the last reload.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Snapshot>,
    /// Moves and waits, as `run --moves` takes them.
    pub inputs: String,
    pub status: Status,
    pub score: i64,
    pub moves_used: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<i64>,
    /// Auto-play made some of the moves.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub assisted: bool,
}

impl Recording {
    pub(crate) fn validate(&self) -> Result<(), Unreadable> {
        let mut inputs = self.inputs.split_whitespace();
        inputs
            .try_for_each(|input| input.parse::<Input>().map(drop))
            .map_err(Unreadable::damaged)
    }

    /// When it was saved, in the player's time zone, by a `strftime` pattern.
    pub fn saved_as(&self, pattern: &str) -> String {
        let time = jiff::Timestamp::from_millisecond(self.saved).unwrap_or_default();
        time.to_zoned_datetime(jiff::tz::TimeZone::system())
            .strftime(pattern)
            .to_string()
    }
}

/// Hashes that tell what has changed about a level. They are hexadecimal text, because many
/// readers of JSON round large numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// Of its mods' scripts.
    pub rules: String,
    /// Of all that its file means to the game.
    pub setup: String,
    /// Of the part of that which a position cannot outlive.
    pub board: String,
}

impl Fingerprint {
    pub fn of(level: &Level) -> Self {
        let hex = |hash: u64| format!("{hash:016x}");
        Self {
            rules: hex(level.rules_hash()),
            setup: hex(level.setup_hash()),
            board: hex(level.board_hash()),
        }
    }
}
