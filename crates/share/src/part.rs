//! One mod, pack or theme, as the files that it has in a data folder.

use std::collections::BTreeSet;
use std::fmt;

use gridfall_content::is_level_name;
use serde::{Deserialize, Serialize};

use crate::listing::Files;

/// What a part is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A folder or a script under `scripts/`.
    Mod,
    /// A folder under `levels/`.
    Pack,
    /// A folder under `assets/themes/`.
    Theme,
    /// Files without a folder of their own, such as one level or a translation.
    Files,
}

impl Kind {
    /// The kinds that have a folder of their own.
    pub const WITH_FOLDERS: [Self; 3] = [Self::Mod, Self::Pack, Self::Theme];

    /// The key of the folder of the one called `name`.
    pub fn folder(self, name: &str) -> Option<String> {
        match self {
            Self::Mod => Some(format!("scripts/{name}")),
            Self::Pack => Some(format!("levels/{name}")),
            Self::Theme => Some(format!("assets/themes/{name}")),
            Self::Files => None,
        }
    }

    /// The keys that the one called `name` may have: its folder, or for a mod, a lone script.
    pub fn homes(self, name: &str) -> Vec<String> {
        let script = (self == Self::Mod).then(|| format!("scripts/{name}.rhai"));
        self.folder(name).into_iter().chain(script).collect()
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Mod => "mod",
            Self::Pack => "pack",
            Self::Theme => "theme",
            Self::Files => "files",
        })
    }
}

/// A mod, a pack or a theme.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// Which of those it is.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// By their keys in a data folder. Some may lie outside its folder, as a level's picture may.
    pub(crate) files: Files,
}

impl Part {
    /// What `gridfall check` must be given to check all of it.
    pub fn subjects(&self) -> BTreeSet<String> {
        let subject = |key: &String| match key.rsplit_once('/')? {
            ("levels", name) => is_level_name(name).then(|| key.clone()),
            (folder, name) => {
                (key.starts_with("levels/") && is_level_name(name)).then(|| folder.into())
            }
        };
        let whole = self
            .kind
            .folder(&self.name)
            .filter(|_| self.kind != Kind::Pack);
        self.files.keys().filter_map(subject).chain(whole).collect()
    }

    /// Its files, by their keys in a data folder.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files
            .iter()
            .map(|(key, bytes)| (key.as_str(), &**bytes))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.files.keys().next()) {
            (Kind::Files, Some(only)) if self.files.len() == 1 => write!(f, "the file `{only}`"),
            (kind, _) => write!(f, "the {kind} `{}`", self.name),
        }
    }
}
