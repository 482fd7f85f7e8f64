//! A game to watch or verify: `NAME.replay`.

use std::io;
use std::path::{Path, PathBuf};

use gridfall_content::{Diagnostic, write_new};
use gridfall_core::Status;
use serde::{Deserialize, Serialize};

use crate::Recording;
use crate::format::{self, FORMAT, Stored, Unreadable, from_json, to_json};

pub(crate) const EXTENSION: &str = "replay";

/// A recorded game, with its level, so that it outlives edits to the level's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    format: u64,
    pub game: Recording,
    /// The board at the end, as rows of tokens.
    pub board: Vec<String>,
    pub level_text: String,
}

impl Stored for Replay {
    fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        let replay: Self = from_json(bytes)?;
        replay.game.validate()?;
        Ok(replay)
    }
}

impl Replay {
    pub fn new(game: Recording, level_text: &str, board: Vec<String>) -> Self {
        Self {
            format: FORMAT,
            game,
            board,
            level_text: level_text.into(),
        }
    }

    /// Whether a file has the name of a replay.
    pub fn is_replay(path: &Path) -> bool {
        path.extension()
            .is_some_and(|found| found.eq_ignore_ascii_case(EXTENSION))
    }

    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let fault = match format::read(path) {
            Ok(Ok(replay)) => return Ok(replay),
            Ok(Err(newer @ Unreadable::Newer(_))) => {
                Diagnostic::error(format!("this replay is too new: {newer}"))
                    .with_help("update Gridfall")
            }
            Ok(Err(cause)) => {
                Diagnostic::error(format!("this is not a replay, or it is damaged: {cause}"))
            }
            Err(error) => Diagnostic::error(format!("cannot read this file: {error}")),
        };
        Err(fault.in_file(path.display()))
    }

    /// The level's name.
    pub fn name(&self) -> &str {
        &self.game.name
    }

    pub fn score(&self) -> i64 {
        self.game.score
    }

    pub fn status(&self) -> Status {
        self.game.status
    }

    /// When it was saved, as `2026-12-25 14:30`.
    pub fn saved(&self) -> String {
        self.game.saved_as("%Y-%m-%d %H:%M")
    }

    /// Writes it to `path`, which must be new.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        write_new(path, &to_json(self)?)
    }

    /// Writes it to a new file in `folder`, named by its time and level.
    pub(crate) fn write_into(&self, folder: &Path) -> io::Result<PathBuf> {
        let words = self
            .name()
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty());
        let level: String = words
            .flat_map(|word| ['-'].into_iter().chain(word.chars()))
            .take(40)
            .collect();
        let stem = self.game.saved_as("%Y-%m-%d-%H%M%S") + level.to_lowercase().as_str();
        let mut path = folder.join(format!("{stem}.{EXTENSION}"));
        for number in 2.. {
            match self.write(&path) {
                Err(error)
                    if error.kind() == io::ErrorKind::AlreadyExists
                        && path.symlink_metadata().is_ok() =>
                {
                    path = folder.join(format!("{stem}_{number}.{EXTENSION}"));
                }
                Err(error) => return Err(error),
                Ok(()) => break,
            }
        }
        Ok(path)
    }
}
