//! Which folders to watch, and what an event in one of them means.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use notify::{Config, EventHandler, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::data::is_litter;

/// How often to look for folders that appeared while the watches were being set up.
const ATTEMPTS: usize = 8;

/// A file or folder whose content matters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct WatchedPath {
    /// Its key in the data folder. A followed file has none.
    key: Option<String>,
    path: PathBuf,
}

impl WatchedPath {
    pub(super) fn new(key: Option<String>, path: &Path) -> Self {
        Self {
            key,
            path: real_folder(path),
        }
    }

    /// What an event at `path` says about this path.
    pub(super) fn change_at(&self, path: &Path) -> Option<PathChange> {
        if self.path.starts_with(path) && (self.key.is_some() || self.path != path) {
            return Some(PathChange::Moved);
        }
        let inside = path.strip_prefix(&self.path).ok()?;
        let Some(mut key) = self.key.clone() else {
            return Some(PathChange::Followed);
        };
        for part in inside.iter().map(|part| part.to_string_lossy()) {
            if is_litter(&part) {
                return None;
            }
            key = format!("{key}/{part}");
        }
        Some(PathChange::Key(key))
    }
}

pub(super) enum PathChange {
    /// This file or folder of the data folder may have changed.
    Key(String),
    /// A followed file may have changed.
    Followed,
    /// The path itself, or a folder above it, came or went. Its watch may have gone silent.
    Moved,
}

/// `path` as events will name it: with the links in the folders above it resolved.
fn real_folder(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = path.ancestors().skip(1).find_map(|folder| {
        Some(
            folder
                .canonicalize()
                .ok()?
                .join(path.strip_prefix(folder).ok()?),
        )
    });
    real.unwrap_or(path)
}

/// Starts watching `watched`.
///
/// Only folders are watched, since a watch on a file follows it when a save renames another
/// over it. The two folders above each path are watched too, to see it deleted and made again.
pub(super) fn register(
    watched: &[WatchedPath],
    handler: impl EventHandler,
) -> notify::Result<RecommendedWatcher> {
    // Without the mask, reading a file is an event, and each reload would cause the next.
    let config = Config::default()
        .with_event_kinds(EventKindMask::CORE)
        .with_follow_symlinks(false);
    let mut watcher = RecommendedWatcher::new(handler, config)?;
    let mut registered = Vec::new();
    // A folder made after it was looked for, but before its parent's watch began, would be missed.
    for _ in 0..ATTEMPTS {
        let mut new = folders(watched);
        new.retain(|folder| !registered.contains(folder));
        if new.is_empty() {
            break;
        }
        for &(folder, mode) in &new {
            watcher.watch(folder, mode)?;
        }
        registered.extend(new);
    }
    Ok(watcher)
}

/// The folders that exist now, and must be watched to see `watched` change.
fn folders(watched: &[WatchedPath]) -> Vec<(&Path, RecursiveMode)> {
    let mut folders = BTreeMap::new();
    for target in watched {
        for folder in target
            .path
            .ancestors()
            .skip(1)
            .filter(|folder| folder.is_dir())
            .take(2)
        {
            folders.entry(folder).or_insert(RecursiveMode::NonRecursive);
        }
        if target.path.is_dir() && !target.path.is_symlink() && target.key.is_some() {
            folders.insert(&target.path, RecursiveMode::Recursive);
        }
    }
    let mut folders: Vec<_> = folders.into_iter().collect();
    folders.dedup_by(|(folder, _), (above, mode)| {
        *mode == RecursiveMode::Recursive && folder.starts_with(above)
    });
    folders
}
