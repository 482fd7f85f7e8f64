//! Mods as they arrive: renamed by a download, a folder too deep, or outside the data folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{MAIN, MANIFEST};
use crate::data::{Role, same_name};
use crate::level::LevelSummary;
use crate::{Data, File};

/// `name` without what a download adds to it, as in `glint-main`, `glint-v1.2` or `glint (1)`.
#[doc(hidden)]
pub fn name_without_download_marks(name: &str) -> &str {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let copy = name
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('));
    let copy = copy.filter(|(first, number)| is_number(number) && !first.trim().is_empty());
    let name = copy.map_or(name, |(first, _)| first.trim_end());
    let is_mark = |mark: &str| {
        // A plain number, as in `world-2`, is part of the name.
        let version = mark
            .strip_prefix('v')
            .or(mark.contains('.').then_some(mark));
        ["main", "master"].contains(&mark) || version.is_some_and(|it| it.split('.').all(is_number))
    };
    match name.rsplit_once('-') {
        Some((first, mark)) if !first.is_empty() && is_mark(mark) => first,
        _ => name,
    }
}

/// The mod, a folder or a lone script, that the file or folder at `path` is part of.
#[doc(hidden)]
pub fn mod_around(path: &Path) -> Option<PathBuf> {
    let is_mod = |folder: &&Path| {
        [MANIFEST, MAIN]
            .iter()
            .any(|name| folder.join(name).is_file())
    };
    let absolute = std::path::absolute(path).ok()?;
    // scripts/main.rhai is the lone script of a mod called `main`.
    let folder = absolute
        .ancestors()
        .take_while(|folder| !folder.ends_with("scripts"))
        .take(3)
        .find(is_mod);
    let is_script = Role::of(&path.to_string_lossy()) == Some(Role::Script);
    folder.or(is_script.then_some(&absolute)).map(Into::into)
}

/// The files of a mod without the extra folder that unpacking may have put around them.
pub(super) fn unnested(files: BTreeMap<String, File>) -> BTreeMap<String, File> {
    let mains = files.keys().filter_map(|path| path.strip_suffix(MAIN));
    let folders: Vec<_> = mains.filter(|it| it.matches('/').count() <= 1).collect();
    match folders[..] {
        [folder] if folder.ends_with('/') && !files.contains_key(MANIFEST) => {
            let inside = |(path, file): (&String, &File)| {
                Some((path.strip_prefix(folder)?.into(), file.clone()))
            };
            files.iter().filter_map(inside).collect()
        }
        _ => files,
    }
}

impl Data {
    /// The user's mod that a download has renamed from `name`.
    pub(super) fn renamed_mod(&self, name: &str) -> Option<String> {
        let mut own = self.own_names("scripts/").into_iter();
        own.find(|own| !same_name(own, name) && same_name(name_without_download_marks(own), name))
    }

    /// This snapshot with the mod that the level `file` lies in and names, if there is one.
    pub(crate) fn with_mod_around(&self, file: &File) -> Option<Self> {
        let root = mod_around(file.path()?)?;
        let name = root.file_name()?.to_string_lossy();
        let summary = LevelSummary::of(file);
        let name = [&*name, name_without_download_marks(&name)]
            .into_iter()
            .find(|it| summary.names_mod(it))?;
        self.with_mod_as(&root, name).ok()
    }
}
