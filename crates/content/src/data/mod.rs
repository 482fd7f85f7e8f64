//! The data folder, laid over the built-in stock files.

mod file;
mod later_mods;
mod scan;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use gridfall_core::Mechanics;

pub(crate) use file::Role;
pub use file::{File, is_data_file, is_sound_file};
pub(crate) use file::{not_utf8, unreadable};
use later_mods::is_in_any;
pub use later_mods::is_later_mod;
pub(crate) use later_mods::is_stock_mod;
pub(crate) use scan::ROOTS;
use scan::Scan;
pub use scan::is_litter;

use crate::{Diagnostic, Diagnostics, Standalone, join_path};

/// Files by key: the path in the data folder, with `/` between its parts.
type Files = BTreeMap<Arc<str>, File>;

static STOCK: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/stock.rs"));

static STOCK_FILES: LazyLock<Files> = LazyLock::new(|| {
    STOCK
        .iter()
        .map(|&(key, bytes)| (key.into(), File::built_in(key, bytes)))
        .collect()
});

/// Every built-in file, as its path in a data folder and its content.
pub fn stock_files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    STOCK.iter().copied()
}

/// An unchanging snapshot of the scripts, levels and assets. Cheap to clone.
///
/// A file in the data folder hides the stock file with the same path, and a script
/// `scripts/NAME.rhai` hides the whole stock folder `scripts/NAME/`. So does
/// `scripts/NAME/main.rhai`, if that stock mod came after the first release.
#[derive(Clone, Debug)]
pub struct Data {
    /// Absolute, so that it is found again after it is deleted and made anew.
    dir: Option<PathBuf>,
    current_dir: PathBuf,
    user: Arc<Files>,
    links: BTreeMap<String, PathBuf>,
    faults: Diagnostics,
    mechanics: Mechanics,
    standalone: Option<Arc<Standalone>>,
}

impl Data {
    /// The stock files alone.
    pub fn stock() -> Self {
        let (dir, current_dir, user, links, faults) = Default::default();
        Self {
            dir,
            current_dir,
            user,
            links,
            faults,
            mechanics: Mechanics::stock(),
            standalone: None,
        }
    }

    /// The stock files under those of `dir`, which need not exist.
    pub fn open(dir: impl Into<PathBuf>) -> Self {
        let dir = dir.into();
        let dir = Some(std::path::absolute(&dir).unwrap_or(dir));
        let current_dir = std::env::current_dir().unwrap_or_default();
        Self {
            standalone: dir.as_deref().and_then(Standalone::read).map(Arc::new),
            dir,
            current_dir,
            ..Self::stock()
        }
        .refresh()
    }

    /// The same files, with `mechanics` as the native modes in place of the stock ones.
    #[must_use]
    pub fn with_mechanics(self, mechanics: Mechanics) -> Self {
        Self { mechanics, ..self }
    }

    /// The native modes that levels can name.
    pub fn mechanics(&self) -> &Mechanics {
        &self.mechanics
    }

    /// The game of its own that this data is, if it was exported. It then has no stock levels.
    #[doc(hidden)]
    pub fn standalone(&self) -> Option<&Standalone> {
        self.standalone.as_deref()
    }

    /// Whether the mod `name` may be met in play. An exported game uses only some.
    pub(crate) fn may_use_mod(&self, name: &str) -> bool {
        (self.standalone()).is_none_or(|game| game.mods.iter().any(|used| same_name(used, name)))
    }

    /// The same files, as those of `game`.
    #[doc(hidden)]
    #[must_use]
    pub fn with_standalone(self, game: Standalone) -> Self {
        let standalone = Some(game.into());
        Self { standalone, ..self }
    }

    /// An exported game's own data, else the current folder when it holds `levels/`, else the
    /// user's data folder.
    pub fn default_dir() -> Option<PathBuf> {
        if let Some((_, dir)) = Standalone::running() {
            return Some(dir.clone());
        }
        if Path::new("levels").is_dir() {
            return Some(".".into());
        }
        directories::ProjectDirs::from("", "", "gridfall").map(|dirs| dirs.data_dir().to_owned())
    }

    /// The data folder, as an absolute path.
    pub fn dir(&self) -> Option<&Path> {
        self.dir.as_deref()
    }

    /// A new snapshot, with every file read again.
    #[must_use]
    pub fn refresh(&self) -> Self {
        self.rescan(ROOTS, false)
    }

    /// A new snapshot, with the files read again whose size or time has changed.
    #[doc(hidden)]
    #[must_use]
    pub fn refresh_changed(&self) -> Self {
        self.rescan(ROOTS, true)
    }

    /// Whether `other` is this snapshot, or a copy of it.
    #[doc(hidden)]
    pub fn is_same_snapshot(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.user, &other.user)
    }

    /// The parts of the data folder that could not be read.
    pub fn faults(&self) -> &Diagnostics {
        &self.faults
    }

    /// The file at a path in the data folder, such as `assets/icon.svg`.
    ///
    /// Letter case matters only when two files differ in nothing else.
    pub fn file(&self, key: &str) -> Option<File> {
        self.entry(key).map(|(_, file)| file.clone())
    }

    /// The files in `folder` and below it, by their paths from there: first the stock ones,
    /// then the user's, which hide them.
    pub(crate) fn layers(&self, folder: &str) -> impl Iterator<Item = (&str, &File)> + use<'_> {
        let prefix = folder.len() + 1;
        let hidden = if folder.starts_with("scripts") {
            self.hidden_mods()
        } else {
            Vec::new()
        };
        let stock = under(&STOCK_FILES, folder)
            .filter(move |(key, _)| !is_in_any(key, &hidden) && !self.hides_level(key));
        let all = stock.chain(under(&self.user, folder));
        all.map(move |(key, file)| (&key[prefix..], file))
    }

    /// This snapshot with the mod at `path`, a folder or a script, added to it.
    /// Also gives the mod's name.
    pub fn with_mod(&self, path: &Path) -> Result<(Self, String), Diagnostic> {
        let (data, name) = self.with_part("scripts", path, None)?;
        Ok((data, name.to_lowercase()))
    }

    /// This snapshot with the theme in the folder `path` added to it. Also gives its name.
    pub fn with_theme(&self, path: &Path) -> Result<(Self, String), Diagnostic> {
        self.with_part("assets/themes", path, None)
    }

    /// This snapshot with the mod in the folder `path` added to it as `name`.
    pub(crate) fn with_mod_as(&self, path: &Path, name: &str) -> Result<Self, Diagnostic> {
        Ok(self.with_part("scripts", path, Some(name))?.0)
    }

    /// The user's files that are on the disk.
    pub(crate) fn own_files(&self) -> impl Iterator<Item = (PathBuf, File)> {
        let files = self.user.values();
        files.filter_map(|file| Some((file.path()?.to_owned(), file.clone())))
    }

    fn with_part(
        &self,
        folder: &str,
        path: &Path,
        renamed: Option<&str>,
    ) -> Result<(Self, String), Diagnostic> {
        let real = path
            .canonicalize()
            .map_err(|error| unreadable(&error).in_file(path.display()))?;
        let file_name = path
            .file_name()
            .or(real.file_name())
            .unwrap_or_default()
            .to_string_lossy();
        let file_name = renamed.map_or(file_name, Into::into);
        let name = if real.is_dir() {
            &file_name
        } else {
            stem(&file_name)
        };
        let key = format!("{folder}/{file_name}");
        if self.key_of(path).as_ref() == Some(&key) {
            return Ok((self.clone(), name.into()));
        }
        let mut user = Files::clone(&self.user);
        // A mod of this name may be a script where ours is a folder, or the other way round.
        user.retain(|other, _| {
            folder != "scripts" || !mod_of(other).is_some_and(|other| same_name(other, name))
        });
        let mut scan = Scan::new(&mut user, None, &self.current_dir);
        scan.update(&key, path);
        if let Some(fault) = scan.faults.into_iter().find(Diagnostic::is_error) {
            return Err(fault);
        }
        Ok((
            Self {
                user: user.into(),
                ..self.clone()
            },
            name.into(),
        ))
    }

    /// This snapshot as it would be if the file at each key were the given one, or gone.
    #[doc(hidden)]
    #[must_use]
    pub fn with_files(&self, changes: impl Iterator<Item = (String, Option<File>)>) -> Self {
        let mut user = Files::clone(&self.user);
        for (key, file) in changes {
            match file.zip(Role::of(&key)) {
                Some((file, role)) => user.insert(key.into(), file.limited_as(role)),
                None => user.remove(key.as_str()),
            };
        }
        Self {
            user: user.into(),
            ..self.clone()
        }
    }

    /// The names of the user's own folders in `folder`, such as `levels/`; in `scripts/`, of mods.
    #[doc(hidden)]
    pub fn own_names(&self, folder: &str) -> BTreeSet<String> {
        let keys = under(&self.user, folder.trim_end_matches('/')).map(|(key, _)| key);
        let name = |key: &Arc<str>| {
            let inner = key.strip_prefix(folder)?.split_once('/');
            mod_of(key)
                .or(inner.map(|(name, _)| name))
                .map(String::from)
        };
        keys.filter_map(name).collect()
    }

    /// The key of the file or folder at `path`, if it is in the data folder.
    pub fn key_of(&self, path: &Path) -> Option<String> {
        let real = path.canonicalize().ok()?;
        ROOTS.iter().find_map(|root| {
            let inside = real
                .strip_prefix(self.dir()?.join(root).canonicalize().ok()?)
                .ok()?;
            Some(inside.iter().fold(root.to_string(), |key, part| {
                format!("{key}/{}", part.to_string_lossy())
            }))
        })
    }

    /// Whether the stock file `key` belongs to a pack, and this is a game that has only its own.
    fn hides_level(&self, key: &str) -> bool {
        let depth = if key.starts_with("scripts/") { 2 } else { 0 };
        let folder = || key.split('/').nth(depth);
        self.standalone.is_some() && folder().is_some_and(|name| same_name(name, "levels"))
    }

    /// A file and its key as it is really spelt.
    pub(crate) fn entry(&self, key: &str) -> Option<(&str, &File)> {
        let exact = self.user.get_key_value(key);
        let has_stock = !self.hides_mod_of(key) && !self.hides_level(key);
        let exact = exact.or_else(|| STOCK_FILES.get_key_value(key).filter(|_| has_stock));
        let (key, file) = exact.or_else(|| {
            self.user
                .iter()
                .chain(STOCK_FILES.iter().filter(|_| has_stock))
                .find(|(other, _)| same_name(other, key))
        })?;
        Some((key, file))
    }

    /// A new snapshot with the files and folders `keys` read again.
    ///
    /// With `trust_stamps`, a file whose size and time are as they were is not read.
    pub(crate) fn rescan<K: AsRef<str>>(
        &self,
        keys: impl IntoIterator<Item = K>,
        trust_stamps: bool,
    ) -> Self {
        let Some(dir) = &self.dir else {
            return self.clone();
        };
        let mut user = Files::clone(&self.user);
        let mut scan = Scan::new(
            &mut user,
            trust_stamps.then_some(&self.user),
            &self.current_dir,
        );
        scan.links = self.links.clone();
        for key in keys {
            let key = key.as_ref();
            scan.update(key, &join_path(dir, key));
        }
        let (faults, links) = (scan.faults.into_iter().collect(), scan.links);
        Self {
            user: user.into(),
            links,
            faults,
            ..self.clone()
        }
    }

    /// The places on the disk that the snapshot was read from, each with its key.
    pub(crate) fn sources(&self) -> Vec<(String, PathBuf)> {
        let roots = self
            .dir
            .iter()
            .flat_map(|dir| ROOTS.map(|root| (root.into(), dir.join(root))));
        roots.chain(self.links.clone()).collect()
    }

    /// The keys at or below `keys` whose content differs in `newer`.
    pub(crate) fn changes<K: AsRef<str>>(&self, newer: &Self, keys: &[K]) -> Vec<String> {
        let mut changed = Vec::new();
        let hidden = [self.hidden_mods(), newer.hidden_mods()].concat();
        for key in keys.iter().map(K::as_ref) {
            for files in [&self.user, &newer.user] {
                for (key, _) in files
                    .get_key_value(key)
                    .into_iter()
                    .chain(under(files, key))
                {
                    // A copy of a stock file changes nothing, unless it hides the others of its mod.
                    let stock = STOCK_FILES.get(key).filter(|_| !is_in_any(key, &hidden));
                    let same = match (self.user.get(key).or(stock), newer.user.get(key).or(stock)) {
                        (Some(old), Some(new)) => old.same_content(new),
                        _ => false,
                    };
                    if !same {
                        changed.push(key.to_string());
                    }
                }
            }
        }
        changed.sort();
        changed.dedup();
        changed
    }
}

/// The entries in `folder` and below it.
fn under<'a>(
    files: &'a Files,
    folder: &str,
) -> impl Iterator<Item = (&'a Arc<str>, &'a File)> + use<'a> {
    // `0` is the character after `/`.
    let (first, last) = (format!("{folder}/"), format!("{folder}0"));
    files.range::<str, _>((
        Bound::Included(first.as_str()),
        Bound::Excluded(last.as_str()),
    ))
}

/// The name of the mod that a key belongs to.
pub(crate) fn mod_of(key: &str) -> Option<&str> {
    let rest = key.strip_prefix("scripts/")?;
    match rest.split_once('/') {
        Some((folder, _)) => Some(folder),
        None if Role::of(rest) == Some(Role::Script) => Some(stem(rest)),
        None => None,
    }
}

/// A file name without its extension.
pub(crate) fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether two names differ in letter case at most.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    a.chars()
        .flat_map(char::to_lowercase)
        .eq(b.chars().flat_map(char::to_lowercase))
}
