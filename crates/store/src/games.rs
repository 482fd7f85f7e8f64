//! Unfinished games: `games/OWNER-N.json`.
//!
//! Each running copy writes only files of its own, and holds `games/OWNER.lock` while it
//! runs. So no copy overwrites another's game, and none offers a game that is still in play.

use std::cmp::Reverse;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use gridfall_content::LevelId;
use gridfall_core::Snapshot;
use serde::{Deserialize, Serialize};

use crate::folders::files_in;
use crate::format::{self, FORMAT, Lock, Stored, Unreadable, from_json};
use crate::{Recording, StoreNotice};

/// A game to continue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    format: u64,
    pub game: Recording,
    /// Where the inputs led, for when the rules have changed and they no longer do.
    pub position: Snapshot,
    #[serde(skip)]
    pub file: PathBuf,
}

impl SavedGame {
    pub fn new(game: Recording, position: Snapshot) -> Self {
        Self {
            format: FORMAT,
            game,
            position,
            file: PathBuf::new(),
        }
    }

    pub fn level(&self) -> &LevelId {
        &self.game.level
    }

    /// The level's name.
    pub fn name(&self) -> &str {
        &self.game.name
    }
}

impl Stored for SavedGame {
    fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        let saved: Self = from_json(bytes)?;
        saved.game.validate()?;
        Ok(saved)
    }
}

/// Names the files of one running copy.
#[derive(Debug)]
pub(crate) struct Owner {
    folder: PathBuf,
    name: String,
    levels: Vec<LevelId>,
}

impl Owner {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let name = format!("{:016x}", RandomState::new().hash_one(std::process::id()));
        Self {
            folder,
            name,
            levels: Vec::new(),
        }
    }

    pub(crate) fn lock_file(&self) -> PathBuf {
        self.folder.join(format!("{}.lock", self.name))
    }

    /// The file for this copy's game of `level`.
    pub(crate) fn file_for(&mut self, level: &LevelId) -> PathBuf {
        let number = self
            .levels
            .iter()
            .position(|known| known == level)
            .unwrap_or_else(|| {
                self.levels.push(level.clone());
                self.levels.len() - 1
            });
        self.folder.join(format!("{}-{number}.json", self.name))
    }
}

fn is_in_play(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let owner = name.split('-').next().unwrap_or_default();
    Lock::is_held(&file.with_file_name(format!("{owner}.lock")))
}

/// The games that copies no longer running have left in `folder`, newest first.
pub(crate) fn left_in(folder: &Path, tell: &dyn Fn(StoreNotice)) -> Vec<SavedGame> {
    let load = |file: PathBuf| match format::load::<SavedGame>(&file, tell) {
        Ok(saved) => saved.map(|saved| SavedGame { file, ..saved }),
        Err(error) => {
            tell(StoreNotice::cannot_read(&file, &error));
            None
        }
    };
    let files = files_in(folder, "json")
        .into_iter()
        .filter(|file| !is_in_play(file));
    let mut games: Vec<_> = files.filter_map(load).collect();
    games.sort_by_key(|saved| Reverse(saved.game.saved));
    games
}
