//! Telling what a PATH argument is.

use std::path::Path;

use gridfall_content::{Data, Diagnostic, File, Pack, limits, mod_around, read_folder};

use super::Checker;

const PARTS: [&str; 3] = ["levels", "scripts", "assets"];

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn is_language(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with("lang"))
}

/// Whether a file in the folder of a mod or a theme is a level, rather than a part of that.
fn is_level(path: &Path) -> bool {
    let is_manifest = ["mod.toml", "theme.toml"]
        .iter()
        .any(|name| path.ends_with(name));
    extension(path) == "toml" && !is_manifest && !is_language(path)
}

impl Checker {
    pub(super) fn argument(&mut self, data: &Data, path: &Path) {
        if !path.exists() {
            return self.name(data, path);
        }
        self.path(data, path, limits::FOLDER_DEPTH);
        if self.checked.is_empty() && self.faults.is_empty() {
            self.add([Diagnostic::error("there is nothing to check here").in_file(path.display())]);
        }
    }

    /// A mod, pack, theme or level by its name, or by its path among the stock files.
    pub(super) fn name(&mut self, data: &Data, argument: &Path) {
        let typed = argument.to_string_lossy().to_lowercase();
        let typed = typed.trim_end_matches('/');
        if PARTS.contains(&typed) {
            return self.part(data, typed);
        }
        let is = |folder: &str, name: &str| {
            typed.strip_prefix(folder).unwrap_or(typed) == name.to_lowercase()
        };
        let (mods, packs, themes) = (data.mod_names(), data.packs(), data.themes());
        let is_level = data.means_own_level(argument);
        let found_mod = mods.iter().find(|name| is("scripts/", name) && !is_level);
        let pack = packs
            .iter()
            .find(|pack| is("levels/", &pack.id) && !is_level);
        let theme = themes.iter().find(|name| is("assets/themes/", name));
        found_mod.inspect(|name| self.one_mod(data, name));
        pack.inspect(|pack| self.pack(data, pack));
        theme.inspect(|name| self.theme(data, name));
        if (found_mod, pack, theme) == (None, None, None)
            && let Some(id) = self.take(data.find_level(argument))
        {
            self.level(data, &id);
        }
    }

    fn path(&mut self, data: &Data, path: &Path, depth: usize) {
        let parent = path
            .parent()
            .filter(|parent| !parent.as_os_str().is_empty());
        let folder = if path.is_dir() {
            path
        } else {
            parent.unwrap_or(Path::new("."))
        };
        if path.ends_with("assets/achievements.rhai") {
            let data = Data::open(folder.join("..")).with_mechanics(data.mechanics().clone());
            self.is_new("file", &data, &path.to_string_lossy());
            return self.add(super::achievements::faults(&data, &[]));
        }
        if let Some(root) = mod_around(path) {
            return self.in_mod(data, &root, path);
        }
        if folder.join("theme.toml").exists() && !is_level(path) {
            if let Some((data, name)) = self.take(data.with_theme(folder)) {
                self.theme(&data, &name);
            }
        } else if !path.is_dir() {
            self.file(data, path);
        } else if PARTS.iter().any(|part| path.join(part).is_dir()) && depth > 0 {
            // A data folder's levels are checked with its own mods.
            let data = Data::open(path).with_mechanics(data.mechanics().clone());
            self.add(data.faults().clone());
            for part in PARTS
                .map(|part| path.join(part))
                .iter()
                .filter(|part| part.is_dir())
            {
                self.path(&data, part, depth - 1);
            }
        } else if depth > 0 {
            let is_ours = |entry: &Path| {
                entry.is_dir() || gridfall_content::is_data_file(&entry.to_string_lossy())
            };
            let entries = self.take(read_folder(path)).unwrap_or_default();
            for entry in entries.iter().filter(|entry| is_ours(entry)) {
                self.path(data, entry, depth - 1);
            }
        }
    }

    fn in_mod(&mut self, data: &Data, root: &Path, path: &Path) {
        let Some((data, name)) = self.take(data.with_mod(root)) else {
            return;
        };
        let is_declaration = super::declarations::FILES
            .iter()
            .any(|name| path.ends_with(name))
            && !path
                .parent()
                .is_some_and(|folder| folder.ends_with("levels"));
        if is_level(path) && !is_declaration {
            self.file(&data, path)
        } else {
            self.one_mod(&data, &name)
        }
    }

    fn file(&mut self, data: &Data, path: &Path) {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();

        let file = || File::open(path);
        match extension(path).as_str() {
            "toml" if name == "pack.toml" => {
                // Only a pack of the data knows its levels, which the manifest may list.
                let key = data.key_of(path).unwrap_or_default().to_lowercase();
                let is_its = |pack: &Pack| {
                    key == format!("levels/{}/{name}", pack.id)
                        .replace("//", "/")
                        .to_lowercase()
                        || key == format!("scripts/{}/levels/{name}", pack.id)
                };
                let pack = data.packs().into_iter().find(is_its);
                let named = pack.as_ref().map(|pack| data.journey_faults(&pack.id));
                self.add(pack.map_or_else(|| Pack::check_manifest(&file()), |pack| pack.faults));
                self.add(named.unwrap_or_default());
            }
            "toml" if is_language(path) => self.language(&[file()]),
            _ if gridfall_content::is_sound_file(&name) => {
                let faults = self.art.load_sound(name, file());
                self.add(faults);
            }
            "ttf" | "otf" | "ttc" => return,
            _ => match self.take(data.find_level(path)) {
                Some(gridfall_content::LevelId::Picture(_)) => self.picture(&file()),
                Some(id) => return self.level(data, &id),
                None => return,
            },
        }
        self.is_new("file", data, &path.to_string_lossy());
    }
}
