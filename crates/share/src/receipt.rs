//! The record of what an install wrote: `installed/KIND-NAME.toml` in the data folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use gridfall_content::{Diagnostic, File, folder_entries};
use serde::{Deserialize, Serialize};

use crate::Kind;
use crate::listing::parts_inside;

const FOLDER: &str = "installed";
const FORMAT: u32 = 1;

/// What was installed under one name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Receipt {
    format: u32,
    /// What it is.
    pub(crate) kind: Kind,
    /// Its name.
    pub(crate) name: String,
    /// The hash of each file as it came, by its key.
    pub(crate) files: BTreeMap<String, String>,
}

pub(crate) fn hash(bytes: &Arc<[u8]>) -> String {
    format!("{:016x}", File::from_bytes("", bytes.clone()).hash())
}

/// The hash of what is at `path`, if anything is. What cannot be read has one that no content has.
pub(crate) fn hash_on_disk(path: &Path) -> Option<String> {
    path.symlink_metadata().ok()?;
    Some(
        File::open(path)
            .bytes()
            .map(|bytes| hash(&bytes))
            .unwrap_or_default(),
    )
}

impl Receipt {
    pub(crate) fn new(kind: Kind, name: &str) -> Self {
        Self {
            format: FORMAT,
            kind,
            name: name.into(),
            files: BTreeMap::new(),
        }
    }

    /// Every receipt in the data folder `dir`. Where one cannot be read, its files count as the
    /// user's own, which nothing overwrites or removes.
    pub(crate) fn all(dir: &Path) -> Vec<Self> {
        let paths = folder_entries(&dir.join(FOLDER));
        paths.iter().filter_map(|path| Self::read(path)).collect()
    }

    fn read(path: &Path) -> Option<Self> {
        let receipt: Self = toml::from_str(File::open(path).text().ok()?.text()).ok()?;
        let is_inside = |key: &String| parts_inside(key).is_ok_and(|parts| parts.len() > 1);
        let is_sound = receipt.format == FORMAT
            && parts_inside(&receipt.name).is_ok_and(|parts| parts.len() == 1)
            && receipt.files.keys().all(is_inside);
        is_sound.then_some(receipt)
    }

    /// Whether it is for what is called `name`.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    /// The keys of its files.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Its own key in the data folder.
    pub(crate) fn key(&self) -> String {
        format!("{FOLDER}/{}-{}.toml", self.kind, self.name.to_lowercase())
    }

    pub(crate) fn to_bytes(&self) -> Result<Arc<[u8]>, Diagnostic> {
        let text = toml::to_string(self).map_err(|error| Diagnostic::error(error.to_string()))?;
        Ok(text.into_bytes().into())
    }
}
