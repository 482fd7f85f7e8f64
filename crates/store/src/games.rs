//! Unfinished games: `games/OWNER-N.json`.
//!
//! Each running copy writes only its own files and those that an ended copy has left, and holds
//! `games/OWNER.lock` while it runs.
//! So no copy overwrites another's game, and none offers a game that is still in play.

use std::cmp::Reverse;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use gridfall_content::{LevelId, write_atomic};
use gridfall_core::Snapshot;
use serde::{Deserialize, Serialize};

use crate::folders::files_in;
use crate::format::{self, FORMAT, Lock, Stored, Unreadable, from_json, to_json};
use crate::identity::Key;
use crate::{Conduct, Recording, StoreNotice, inputs_file};

/// A game to continue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    format: u64,
    pub game: Recording,
    /// Where the inputs led, for when the rules have changed and they no longer do.
    pub position: Snapshot,
    /// The first release wrote none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conduct: Option<Conduct>,
    /// The bytes of inputs that come before the recording's own, in a file beside this one. In
    /// memory the recording has them all, and this is 0.
    #[serde(default, skip_serializing_if = "is_default")]
    earlier_inputs: u64,
    /// What its level's record is filed under. The first release wrote none: it is the path.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) key: Option<Key>,
    /// It would not go on when that was last tried, and is no longer offered unasked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) set_aside: bool,
    /// No level is its own any more.
    #[serde(skip)]
    pub(crate) has_lost_level: bool,
    #[serde(skip)]
    pub file: PathBuf,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl SavedGame {
    pub fn new(game: Recording, position: Snapshot) -> Self {
        Self {
            format: FORMAT,
            game,
            position,
            conduct: None,
            earlier_inputs: 0,
            key: None,
            set_aside: false,
            has_lost_level: false,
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

    /// Whether its level is still there to be found.
    pub fn has_level(&self) -> bool {
        !self.has_lost_level
    }

    /// Whether all that is known of its level is the path, which another may have taken.
    pub fn knows_only_path(&self) -> bool {
        self.key.is_none()
    }

    pub(crate) fn key(&self) -> Key {
        self.key
            .clone()
            .unwrap_or_else(|| self.level().clone().into())
    }

    /// Writes it to its file. `written` is what the inputs file beside that holds.
    pub(crate) fn write(&self, written: &mut Vec<u8>) -> io::Result<()> {
        let inputs = &self.game.inputs;
        let (earlier, later) = inputs.split_at(inputs_file::earlier_length(inputs));
        let mut short = self.clone();
        (short.earlier_inputs, short.game.inputs) = (earlier.len() as u64, later.into());
        let bytes = to_json(&short)?;
        inputs_file::write(&self.file, earlier, written)?;
        write_atomic(&self.file, &bytes)
    }

    /// Takes in the earlier inputs. If they are lost, the game still has its position.
    fn read_from(mut self, file: PathBuf) -> Self {
        let length = std::mem::take(&mut self.earlier_inputs);
        if length > 0 {
            let earlier = inputs_file::read(&file, length);
            self.game
                .inputs
                .insert_str(0, earlier.as_deref().unwrap_or_default());
            if earlier.is_none() || self.game.validate().is_err() {
                (self.game.from, self.game.inputs) = (Some(self.position.clone()), String::new());
            }
        }
        Self { file, ..self }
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
    files: usize,
}

impl Owner {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let name = format!("{:016x}", RandomState::new().hash_one(std::process::id()));
        Self {
            folder,
            name,
            files: 0,
        }
    }

    pub(crate) fn lock_file(&self) -> PathBuf {
        self.folder.join(format!("{}.lock", self.name))
    }

    /// A file that this copy has not used yet.
    pub(crate) fn new_file(&mut self) -> PathBuf {
        self.files += 1;
        self.folder
            .join(format!("{}-{}.json", self.name, self.files - 1))
    }

    pub(crate) fn owns(&self, file: &Path) -> bool {
        owner_of(file) == self.name
    }
}

fn owner_of(file: &Path) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.split('-').next().unwrap_or_default().to_owned()
}

fn is_in_play(file: &Path) -> bool {
    Lock::is_held(&file.with_file_name(format!("{}.lock", owner_of(file))))
}

/// The games that copies no longer running have left in `folder`, newest first.
pub(crate) fn left_in(folder: &Path, tell: &dyn Fn(StoreNotice)) -> Vec<SavedGame> {
    let load = |file: PathBuf| match format::load::<SavedGame>(&file, tell) {
        Ok(saved) => saved.map(|saved| saved.read_from(file)),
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
