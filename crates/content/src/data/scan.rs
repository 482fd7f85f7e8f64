//! Reading a data folder from the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use super::file::{File, Role, Stamp, not_utf8, unreadable};
use super::{Files, under};
use crate::{Diagnostic, limits};

/// The folders of a data folder that the game reads.
pub(crate) const ROOTS: [&str; 3] = ["assets", "levels", "scripts"];

/// Bytes that one scan keeps in memory. Further files are read when they are used.
const HELD_BYTES: u64 = 64 << 20;

/// File times can be this coarse, so a file this young may change and keep its stamp.
const TIME_STEP: Duration = Duration::from_secs(3);

/// Whether a name is hidden, or is an editor's lock, swap or backup file.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.ends_with('~') || name == "__MACOSX"
}

/// One look at a part of a data folder.
pub(super) struct Scan<'a> {
    files: &'a mut Files,
    /// The folder that names in diagnostics are relative to.
    current_dir: &'a Path,
    /// Files that need not be read again while their stamps stand.
    known: Option<&'a Files>,
    held: u64,
    visited: usize,
    /// Whether files have been left out for their number.
    is_full: bool,
    pub(super) faults: Vec<Diagnostic>,
    /// Where each link that was followed really leads, by its key.
    pub(super) links: BTreeMap<String, PathBuf>,
}

impl<'a> Scan<'a> {
    pub(super) fn new(
        files: &'a mut Files,
        known: Option<&'a Files>,
        current_dir: &'a Path,
    ) -> Self {
        let (faults, links) = Default::default();
        Self {
            files,
            current_dir,
            known,
            held: 0,
            visited: 0,
            is_full: false,
            faults,
            links,
        }
    }

    /// Replaces what is known of the file or folder `key` with what is now at `path`.
    pub(super) fn update(&mut self, key: &str, path: &Path) {
        let stale: Vec<_> = under(self.files, key).map(|(key, _)| key.clone()).collect();
        for old in stale {
            self.files.remove(&old);
        }
        self.files.remove(key);
        self.links
            .retain(|link, _| !Path::new(link).starts_with(key));
        self.visit(key, path, &mut Vec::new());
    }

    /// `trail` holds the real paths of the folders above, to stop at a link back to one.
    fn visit(&mut self, key: &str, path: &Path, trail: &mut Vec<PathBuf>) {
        self.visited += 1;
        let Ok(own) = fs::symlink_metadata(path) else {
            return;
        };
        let name = self.name(path);
        if own.is_symlink() && leaves_its_mod(key, path) {
            let fault = Diagnostic::error("this link leads out of its mod")
                .with_help("a mod can use only its own files: copy the file into it");
            self.files.insert(key.into(), File::refused(name, fault));
            return;
        }
        if own.is_symlink()
            && let Some(target) = link_target(path)
        {
            self.links.insert(key.into(), target);
        }
        let Ok(metadata) = (if own.is_symlink() {
            fs::metadata(path)
        } else {
            Ok(own)
        }) else {
            return;
        };
        if metadata.is_dir() {
            self.folder(key, path, trail);
        } else if let Some(role) = Role::of(key) {
            let file = self
                .unchanged(key, Stamp::from(&metadata))
                .unwrap_or_else(|| File::read(name, path, role, self.held < HELD_BYTES));
            self.held += file.held();
            self.files.insert(key.into(), file);
        }
    }

    fn name(&self, path: &Path) -> String {
        path.strip_prefix(self.current_dir)
            .unwrap_or(path)
            .display()
            .to_string()
    }

    fn unchanged(&self, key: &str, stamp: Stamp) -> Option<File> {
        let age = SystemTime::now().duration_since(stamp.modified?).ok()?;
        let file = self.known?.get(key)?;
        (age > TIME_STEP && file.stamp() == Some(stamp)).then(|| file.clone())
    }

    fn folder(&mut self, key: &str, path: &Path, trail: &mut Vec<PathBuf>) {
        let Ok(real) = fs::canonicalize(path) else {
            return;
        };
        if trail.contains(&real) {
            return;
        }
        let name = self.name(path);
        let refuse = |message: String| Diagnostic::error(message).in_file(&name);
        if key.split('/').count() > limits::FOLDER_DEPTH {
            let limit = limits::FOLDER_DEPTH;
            return self
                .faults
                .push(refuse(format!("folders may be at most {limit} deep")));
        }
        // Listed first, so that only one folder is open at a time.
        let room = (limits::FILES + 1).saturating_sub(self.visited);
        let listed = fs::read_dir(path).and_then(|entries| {
            let names = entries.map(|entry| Ok(entry?.file_name()));
            let is_shown = |name: &io::Result<OsString>| {
                !name
                    .as_ref()
                    .is_ok_and(|it| is_litter(&it.to_string_lossy()))
            };
            (names.filter(is_shown).take(room + 1)).collect::<io::Result<Vec<_>>>()
        });
        let mut names = match listed {
            Ok(names) => names,
            Err(error) => return self.faults.push(unreadable(&error).in_file(&name)),
        };
        names.sort();
        trail.push(real);
        let mut misspelt = BTreeSet::new();
        for entry in names {
            if self.visited > limits::FILES {
                if !std::mem::replace(&mut self.is_full, true) {
                    let limit = limits::FILES;
                    let fault = refuse(format!("a data folder may hold at most {limit} files"));
                    let help = "the files past that number are left out: move some elsewhere";
                    self.faults.push(fault.with_help(help));
                }
                break;
            }
            let (key, path) = (format!("{key}/{}", entry.display()), path.join(&entry));
            if entry.to_str().is_none() && (path.is_dir() || Role::of(&key).is_some()) {
                if !misspelt.insert(key.clone()) {
                    let message = "two names here are not UTF-8 and read alike, so one is left out";
                    let fault = Diagnostic::error(message).in_file(self.name(&path));
                    self.faults.push(fault.with_help("rename both"));
                    continue;
                }
                self.faults.push(not_utf8(self.name(&path)));
            }
            self.visit(&key, &path, trail);
        }
        trail.pop();
    }
}

/// Where a link leads, even when nothing is there just now.
fn link_target(link: &Path) -> Option<PathBuf> {
    fs::canonicalize(link)
        .ok()
        .or_else(|| Some(link.parent()?.join(fs::read_link(link).ok()?)))
}

/// Whether the link at `path` is inside a mod's folder and points outside it.
///
/// The mod's folder may itself be a link: that one is the user's, not the mod author's.
fn leaves_its_mod(key: &str, path: &Path) -> bool {
    let depth = key.split('/').count();
    if !key.starts_with("scripts/") || depth <= 2 {
        return false;
    }
    let root = path
        .ancestors()
        .nth(depth - 2)
        .and_then(|root| fs::canonicalize(root).ok());
    match (root, fs::canonicalize(path)) {
        (Some(root), Ok(target)) => !target.starts_with(root),
        _ => true,
    }
}
