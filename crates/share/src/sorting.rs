//! Telling which mods, packs and themes a tree of files holds, however it was put together.
//!
//! It looks at a folder for the marks of each: `main.rhai`, `theme.toml`, `pack.toml`, or the
//! folders of a data folder. If there is none, it looks into each folder within. Only if that finds
//! nothing do loose scripts count as mods, or loose TOML files as a pack, since a project's folder
//! may have those for its own tools.

use std::collections::BTreeMap;

use gridfall_content::{File, is_level_name, name_without_download_marks, why_unportable};

use crate::listing::Files;
use crate::{Kind, Part};

/// A folder's own files, and the folders in it.
#[derive(Default)]
struct Tree {
    all: Files,
}

impl Tree {
    fn file(&self, name: &str) -> Option<File> {
        let mut all = self.all.iter();
        let (_, bytes) = all.find(|(path, _)| path.eq_ignore_ascii_case(name))?;
        Some(File::from_bytes(name, bytes.clone()))
    }

    fn has(&self, name: &str) -> bool {
        self.file(name).is_some()
    }

    fn own_files(&self) -> impl Iterator<Item = &String> {
        self.all.keys().filter(|path| !path.contains('/'))
    }

    fn folders(&self) -> BTreeMap<&str, Self> {
        let mut folders: BTreeMap<_, Self> = BTreeMap::new();
        for (path, bytes) in &self.all {
            if let Some((folder, inside)) = path.split_once('/') {
                let files = &mut folders.entry(folder).or_default().all;
                files.insert(inside.into(), bytes.clone());
            }
        }
        folders
    }

    /// Its files, with their paths from `folder`.
    fn under(&self, folder: &str) -> Files {
        let moved =
            |(path, bytes): (&String, &_)| (format!("{folder}/{path}"), Clone::clone(bytes));
        self.all.iter().map(moved).collect()
    }

    fn part(&self, kind: Kind, name: &str) -> Part {
        Part {
            files: self.under(&kind.folder(name).unwrap_or_default()),
            name: name.into(),
            kind,
        }
    }

    /// A mod for each script that lies loose in it.
    fn lone_scripts(&self) -> Vec<Part> {
        let part = |path: &String| {
            let (stem, ending) = path.rsplit_once('.')?;
            let name = name_without_download_marks(stem).to_owned();
            ending.eq_ignore_ascii_case("rhai").then(|| Part {
                files: [(format!("scripts/{name}.rhai"), self.all[path].clone())].into(),
                kind: Kind::Mod,
                name,
            })
        };
        self.own_files().filter_map(part).collect()
    }

    /// The name of the mod in this folder, which is called `folder`. Its manifest knows best, if it
    /// gives a plain name: one that the folder's name holds, or any if the folder is an archive.
    fn mod_name(&self, folder: &str, is_archive: bool) -> String {
        let stated = || {
            let manifest = self.file("mod.toml")?.text().ok()?;
            let manifest: toml::Table = manifest.text().parse().ok()?;
            let name = manifest.get("name")?.as_str()?.trim().to_lowercase();
            let is_plain = |it: char| it.is_alphanumeric() || "-_".contains(it);
            let fits = is_archive || folder.to_lowercase().contains(&name);
            let is_usable =
                !name.is_empty() && name.chars().all(is_plain) && why_unportable(&name).is_none();
            (fits && is_usable).then_some(name)
        };
        stated().unwrap_or_else(|| name_without_download_marks(folder).to_lowercase())
    }

    fn marked_parts(&self, name: &str, is_archive: bool) -> Vec<Part> {
        let (folders, plain) = (self.folders(), name_without_download_marks(name));
        if self.has("main.rhai") || self.has("mod.toml") {
            vec![self.part(Kind::Mod, &self.mod_name(name, is_archive))]
        } else if self.has("theme.toml") {
            vec![self.part(Kind::Theme, plain)]
        } else if self.has("pack.toml") {
            vec![self.part(Kind::Pack, plain)]
        } else {
            let mut parts = data_folder_parts(&folders, plain);
            if parts.iter().all(|part| part.kind == Kind::Files) {
                for (name, tree) in &folders {
                    if !["scripts", "levels", "assets"].contains(name) {
                        parts.extend(tree.marked_parts(name, false));
                    }
                }
                // Beside a mod's folder, `assets` holds the pictures of the project's own page.
                let is_more_than_assets =
                    |part: &Part| part.kind != Kind::Files || !part.subjects().is_empty();
                if parts.iter().any(is_more_than_assets) {
                    parts.retain(is_more_than_assets);
                }
            }
            parts
        }
    }

    fn unmarked_parts(&self, name: &str) -> Vec<Part> {
        let scripts = self.lone_scripts();
        if !scripts.is_empty() {
            let is_level = |(path, _): &(&String, _)| !path.contains('/') && is_level_name(path);
            let levels = self.all.iter().filter(is_level);
            let all: Files = levels
                .map(|(path, bytes)| (path.clone(), bytes.clone()))
                .collect();
            let pack = Self { all }.unmarked_parts(name);
            [scripts, pack].concat()
        } else if self.own_files().any(|path| is_level_name(path)) {
            vec![self.part(Kind::Pack, name_without_download_marks(name))]
        } else {
            let folders = self.folders();
            folders
                .iter()
                .flat_map(|(name, tree)| tree.unmarked_parts(name))
                .collect()
        }
    }
}

/// In a data folder, each name is already right. Files that have no folder of their own go with
/// the first part. So do pictures that a level borrows from another pack or a theme, which must not
/// pass for a new version of that.
fn data_folder_parts(roots: &BTreeMap<&str, Tree>, name: &str) -> Vec<Part> {
    let (mut parts, mut loose) = (Vec::new(), Files::new());
    if let Some(scripts) = roots.get("scripts") {
        for (name, tree) in scripts.folders() {
            let is_mod =
                |path: &String| path.to_lowercase().ends_with(".rhai") || path.ends_with(".toml");
            let is_nested = !tree.own_files().any(is_mod) && tree.folders().contains_key(name);
            let inner = is_nested.then(|| tree.folders().remove(name)).flatten();
            parts.push(inner.as_ref().unwrap_or(&tree).part(Kind::Mod, name));
        }
        parts.extend(scripts.lone_scripts());
    }
    if let Some(levels) = roots.get("levels") {
        for (name, tree) in levels.folders() {
            let part = tree.part(Kind::Pack, name);
            if tree.all.keys().any(|path| is_level_name(path)) || tree.has("pack.toml") {
                parts.push(part);
            } else {
                loose.extend(part.files);
            }
        }
        loose.extend(
            levels
                .under("levels")
                .into_iter()
                .filter(|(key, _)| key.matches('/').count() == 1),
        );
    }
    if let Some(assets) = roots.get("assets") {
        let folders = assets.folders();
        let themes = folders.get("themes").map(Tree::folders).unwrap_or_default();
        let may_borrow = !parts.is_empty();
        for (name, tree) in themes {
            let part = tree.part(Kind::Theme, name);
            if may_borrow && !tree.has("theme.toml") {
                loose.extend(part.files);
            } else {
                parts.push(part);
            }
        }
        loose.extend(
            assets
                .under("assets")
                .into_iter()
                .filter(|(key, _)| !key.starts_with("assets/themes/")),
        );
    }
    match parts.first_mut() {
        Some(first) => first.files.extend(loose),
        None if loose.is_empty() => {}
        None => parts.push(Part {
            kind: Kind::Files,
            name: name.into(),
            files: loose,
        }),
    }
    parts
}

/// The parts in `files`, which are those of a folder or an archive called `name`.
pub(crate) fn parts(files: Files, name: &str, is_archive: bool) -> Vec<Part> {
    let tree = Tree { all: files };
    let marked = tree.marked_parts(name, is_archive);
    if marked.is_empty() {
        tree.unmarked_parts(name)
    } else {
        marked
    }
}
