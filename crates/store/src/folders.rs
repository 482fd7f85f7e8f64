//! Where the player's own files are kept.

use std::path::{Path, PathBuf};

/// The environment variable that names one folder to keep everything in.
const OVERRIDE: &str = "GRIDFALL_HOME";

/// The folders, which need not exist yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders {
    pub config: PathBuf,
    pub saves: PathBuf,
    pub replays: PathBuf,
    /// For what can be made again, such as the solver's tables.
    pub cache: PathBuf,
}

impl Folders {
    /// The folders under `GRIDFALL_HOME`, or else the platform's. A user may have neither.
    pub fn find() -> Option<Self> {
        if let Some(home) = std::env::var_os(OVERRIDE).filter(|home| !home.is_empty()) {
            return Some(Self::under(Path::new(&home)));
        }
        let platform = directories::ProjectDirs::from("", "", "gridfall")?;
        Some(Self {
            config: platform.config_dir().into(),
            cache: platform.cache_dir().into(),
            ..Self::under(platform.data_dir())
        })
    }

    /// The folders when all of them are kept in `home`.
    pub fn under(home: &Path) -> Self {
        Self {
            config: home.into(),
            saves: home.join("saves"),
            replays: home.join("replays"),
            cache: home.join("cache"),
        }
    }

    pub fn settings_file(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn progress_file(&self) -> PathBuf {
        self.saves.join("progress.json")
    }

    pub fn boosters_file(&self) -> PathBuf {
        self.saves.join("boosters.json")
    }

    pub fn games(&self) -> PathBuf {
        self.saves.join("games")
    }
}

/// The files in `folder` whose names end in `.extension`.
pub(crate) fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let paths = entries.map(|entry| entry.path());
    paths
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect()
}
