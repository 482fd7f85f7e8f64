//! What an editor needs: a level's file, and all that can be read of a text despite its faults.

use std::ops::Range;
use std::path::PathBuf;

use gridfall_core::Setup;

use super::files::LevelFolder;
use super::keys::KEYS;
use super::read::read;
use super::{Level, LevelId};
use crate::{Data, Diagnostic, Diagnostics, File, Mod, Source};

/// A level's file, and where changes to it belong.
#[derive(Clone, Debug)]
pub struct FileToEdit {
    /// The file as it is now.
    pub file: File,
    /// Where it is; or for a built-in one, where a copy would hide it.
    pub path: Option<PathBuf>,
    /// Its path in the data folder, if it is there.
    pub key: Option<String>,
}

/// What a level's text says, before any mod is looked at.
#[derive(Clone, Debug)]
pub struct Written {
    /// The keys that could be read.
    pub setup: Setup,
    /// Its `rules`.
    pub rules: Option<Vec<String>>,
    /// Each name in the legend, with its token.
    pub legend: Vec<(String, String)>,
    /// Where in the text each cell of the board is, row by row.
    pub words: Vec<Vec<Range<usize>>>,
    /// The file is for a newer Gridfall, so nothing was read.
    pub is_newer_format: bool,
}

/// The name of each key of a level, in the order in which they are printed.
pub fn level_keys() -> impl Iterator<Item = &'static str> {
    KEYS.iter().map(|key| key.name)
}

impl Data {
    /// The file of the level `id`.
    #[doc(hidden)]
    pub fn file_to_edit(&self, id: &LevelId) -> Result<FileToEdit, Diagnostic> {
        let (path, key) = match id {
            LevelId::Named(name) => {
                let key = self.named_level(name).map(|(key, _)| key);
                let in_folder = self.dir().zip(key.as_ref());
                (in_folder.map(|(dir, key)| crate::join_path(dir, key)), key)
            }
            LevelId::File(path) => (Some(path.clone()), None),
            LevelId::Picture(_) => {
                let help = "`gridfall new level NAME --mode slide` starts a level that can name it";
                let fault = Diagnostic::error("a picture has no level file to edit");
                return Err(fault.in_file(id).with_help(help));
            }
        };
        let (file, _) = self.level_file(id)?;
        let path = file.path().map(Into::into).or(path);
        Ok(FileToEdit { file, path, key })
    }

    /// The files that the level `id` sees: these, and any mod from elsewhere that it lies in.
    #[doc(hidden)]
    #[must_use]
    pub fn seen_by(&self, id: &LevelId) -> Self {
        let outside = self.level_file(id).ok();
        let outside = outside.filter(|_| matches!(id, LevelId::File(_)));
        let with_its_mod = outside.and_then(|(file, _)| self.with_mod_around(&file));
        with_its_mod.unwrap_or_else(|| self.clone())
    }

    /// Reads a level's keys. It runs no script, so it is quick.
    #[doc(hidden)]
    pub fn read_written(&self, source: &Source) -> Written {
        let (file, reading, _) = read(source, self.mechanics());
        let rows = reading.spans.board.iter();
        let words = rows.map(|row| row.iter().map(|cell| cell.span.clone()).collect());
        Written {
            words: words.collect(),
            setup: file.setup,
            rules: file.rules,
            legend: file.legend,
            is_newer_format: reading.is_newer_format,
        }
    }

    /// The level `id` as it would be with the text `source`, and its faults if any is an error.
    #[doc(hidden)]
    pub fn level_as(&self, id: &LevelId, source: Source) -> (Level, Option<Diagnostics>) {
        let (path, folder) = match self.level_file(id) {
            Ok((file, folder)) => (file.path().map(Into::into), folder),
            Err(_) => (None, LevelFolder::None),
        };
        let (level, faults) = self.load_despite_faults(id.clone(), source, &folder);
        (Level { path, ..level }, faults)
    }

    /// The mods that a level of `mode` runs before any add-on.
    #[doc(hidden)]
    pub fn mods_of_mode(&self, mode: &str) -> Vec<Mod> {
        self.mods(&self.own_mods(mode)).unwrap_or_default()
    }

    /// A new snapshot with the one file `key` read again.
    #[doc(hidden)]
    #[must_use]
    pub fn reread(&self, key: &str) -> Self {
        self.rescan([key], false)
    }
}

impl Level {
    /// The same level under other mods.
    #[doc(hidden)]
    #[must_use]
    pub fn with_mods(&self, mods: &[Mod]) -> Self {
        Self {
            mods: mods.into(),
            ..self.clone()
        }
    }
}
