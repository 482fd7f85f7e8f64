//! Where the player's own files are kept.

use std::path::{Path, PathBuf};

use gridfall_content::{Standalone, join_path};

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
    ///
    /// An exported game has folders of its own in either place.
    pub fn find() -> Option<Self> {
        let own = Standalone::running().map(|(game, _)| format!("gridfall-{}", game.id));
        if let Some(home) = std::env::var_os(OVERRIDE).filter(|home| !home.is_empty()) {
            let mut home = PathBuf::from(home);
            home.extend(&own);
            return Some(Self::under(&home));
        }
        let platform =
            directories::ProjectDirs::from("", "", own.as_deref().unwrap_or("gridfall"))?;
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
            saves: join_path(home, "saves"),
            replays: join_path(home, "replays"),
            cache: join_path(home, "cache"),
        }
    }

    pub fn settings_file(&self) -> PathBuf {
        join_path(&self.config, "settings.toml")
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
