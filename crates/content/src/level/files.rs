//! The pictures and sounds that a level names.

use std::path::{Path, PathBuf};

use gridfall_core::Mechanics;

use super::id::short_name;
use super::read::{LevelSpans, read};
use super::{LevelFile, LevelId, PictureSpec, TileShape};
use crate::data::{Role, mod_of, same_name, stem};
use crate::{Data, Diagnostic, Diagnostics, File, Mod, Source};

const JIGSAW_MASK: &str = "assets/masks/jigsaw.svg";

/// The folder that a level's own files are in.
pub(super) enum LevelFolder {
    /// A folder of the data, by its key.
    Data(String),
    /// A folder elsewhere.
    Disk(PathBuf),
    /// The level is text alone.
    None,
}

/// Where the files for one key are kept, besides beside the level.
pub(super) struct SearchPlaces {
    pub(super) key: &'static str,
    noun: &'static str,
    pub(super) in_assets: &'static str,
    in_mod: &'static str,
}

pub(super) const IMAGE: SearchPlaces = SearchPlaces {
    key: "image",
    noun: "picture",
    in_assets: "assets/pictures",
    in_mod: "art",
};
pub(super) const MASK: SearchPlaces = SearchPlaces {
    key: "tile_mask",
    noun: "picture",
    in_assets: "assets/masks",
    in_mod: "art",
};
pub(super) const SOUND: SearchPlaces = SearchPlaces {
    key: "move_sound",
    noun: "sound",
    in_assets: "assets/sounds",
    in_mod: "sounds",
};

pub(super) struct FileFinder<'a> {
    pub(super) data: &'a Data,
    pub(super) folder: &'a LevelFolder,
    pub(super) mods: &'a [Mod],
    pub(super) source: &'a Source,
    pub(super) written: &'a LevelFile,
    pub(super) spans: &'a LevelSpans,
}

impl FileFinder<'_> {
    pub(super) fn picture(&self, faults: &mut Diagnostics) -> Option<PictureSpec> {
        let written = self.written;
        let mode = &written.setup.mode;
        let mechanic = self.data.mechanics().get(mode);
        if written.image.is_some()
            && mechanic.is_some_and(|found| found.ignored_keys().contains(&IMAGE.key))
        {
            let message = format!("`image` does nothing in the mode `{mode}`");
            faults.extend(
                self.spans
                    .key(IMAGE.key)
                    .map(|span| self.source.error(span, message).warning()),
            );
            return None;
        }
        let mut find =
            |places, name: &Option<String>| faults.take(self.find(places, name.as_ref()?));
        let image = find(&IMAGE, &written.image);
        let move_sound = find(&SOUND, &written.move_sound);
        let mask = find(&MASK, &written.tile_mask);
        if written.image.is_none() {
            for key in ["caption", "move_sound", "tile_shape", "tile_mask"] {
                let unused = |span| {
                    self.source
                        .error(span, format!("`{key}` does nothing without `image`"))
                        .warning()
                };
                faults.extend(self.spans.key(key).map(unused));
            }
        }
        let implied = if mask.is_some() {
            TileShape::Jigsaw
        } else {
            TileShape::default()
        };
        let tile_shape = written.tile_shape.unwrap_or(implied);
        let tile_mask = match tile_shape {
            TileShape::Jigsaw => mask.or_else(|| self.data.file(JIGSAW_MASK)),
            _ => {
                let message = "`tile_mask` does nothing unless `tile_shape` is \"jigsaw\"";
                faults.extend(
                    self.spans
                        .key(MASK.key)
                        .map(|span| self.source.error(span, message).warning()),
                );
                None
            }
        };
        Some(PictureSpec {
            image: image?,
            caption: written.caption.clone(),
            move_sound,
            tile_shape,
            tile_mask,
        })
    }

    fn find(&self, places: &SearchPlaces, name: &str) -> Result<File, Diagnostic> {
        let span = self.spans.key(places.key).unwrap_or(0..0);
        let error = |message: String| self.source.error(span.clone(), message);
        let beside = match self.folder {
            LevelFolder::Data(folder) => {
                join(folder, name).filter(|key| mod_of(key) == mod_of(&format!("{folder}/")))
            }
            _ => join("", name),
        };
        let Some(beside) = beside else {
            return Err(error(format!(
                "`{name}` is outside the folders that this level may use"
            ))
            .with_help(format!(
                "put the {} beside the level, or under assets/",
                places.noun
            )));
        };
        let own = match self.folder {
            LevelFolder::Data(_) => self.data.file(&beside).or_else(|| self.unlisted(&beside)),
            LevelFolder::Disk(folder) => Some(crate::join_path(folder, &beside))
                .filter(|path| path.is_file())
                .map(|path| open(&path)),
            LevelFolder::None => None,
        };
        let shared_files = self.shared_files(places);
        let inside = join("", name).unwrap_or_default();
        let among_shared = || {
            let fits = |path: &str| same_name(path, &inside) || same_name(stem(path), &inside);
            shared_files
                .iter()
                .rfind(|(path, _)| fits(path))
                .map(|&(_, file)| file.clone())
        };
        let in_assets = || {
            self.data
                .file(&format!("assets/{}", inside.trim_start_matches("assets/")))
        };
        let Some(file) = own.or_else(in_assets).or_else(among_shared) else {
            let neighbours = self.neighbours();
            let known = shared_files
                .iter()
                .map(|&(path, _)| path)
                .chain(neighbours.iter().map(String::as_str));
            let help = gridfall_core::suggest(name, known);
            return Err(error(format!("there is no {} `{name}`", places.noun))
                .with_help(help.unwrap_or("put it beside the level, or under assets/".into())));
        };
        file.refusal().cloned().map_or(Ok(file), Err)
    }

    /// A file that the snapshot left out for its extension. Pictures are known by content.
    fn unlisted(&self, key: &str) -> Option<File> {
        let path = crate::join_path(self.data.dir()?, key);
        (key.starts_with("levels/") && Role::of(key).is_none() && path.is_file())
            .then(|| open(&path))
    }

    /// Later files hide earlier ones.
    fn shared_files(&self, places: &SearchPlaces) -> Vec<(&str, &File)> {
        let in_mods = self
            .mods
            .iter()
            .flat_map(|owner| owner.files_in(places.in_mod));
        self.data.layers(places.in_assets).chain(in_mods).collect()
    }

    fn neighbours(&self) -> Vec<String> {
        let mut names: Vec<String> = match self.folder {
            LevelFolder::Data(folder) => self
                .data
                .layers(folder)
                .map(|(path, _)| path.into())
                .collect(),
            LevelFolder::Disk(folder) => {
                let entries = folder.read_dir().into_iter().flatten().flatten();
                entries
                    .map(|entry| entry.file_name().to_string_lossy().into())
                    .collect()
            }
            LevelFolder::None => Vec::new(),
        };
        names.retain(|name| matches!(Role::of(name), Some(Role::Raster | Role::Svg | Role::Sound)));
        names
    }
}

pub(super) fn open_text(path: &Path) -> File {
    File::read(short_name(path), path, Role::Toml, true)
}

pub(super) fn open(path: &Path) -> File {
    File::read(
        short_name(path),
        path,
        Role::of(&path.to_string_lossy())
            .filter(|&role| role == Role::Sound)
            .unwrap_or(Role::Raster),
        true,
    )
}

/// The path `name` from `folder`, unless it is absolute or climbs above the top.
fn join(folder: &str, name: &str) -> Option<String> {
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(name.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

impl LevelId {
    /// The files outside the data folder that this level depends on, there or not.
    pub(crate) fn outside_files(&self) -> Vec<(PathBuf, File)> {
        match self {
            Self::Named(_) => Vec::new(),
            Self::Picture(path) => vec![(path.clone(), open(path))],
            Self::File(path) => {
                let level = File::read(self.to_string(), path, Role::Toml, true);
                let written = level
                    .text()
                    .map(|source| read(&source, &Mechanics::stock()).0)
                    .unwrap_or_default();
                let names = [written.image, written.move_sound, written.tile_mask]
                    .into_iter()
                    .flatten();
                let named = names.filter_map(|name| Some(path.parent()?.join(join("", &name)?)));
                let named = named.map(|path| (path.clone(), open(&path)));
                let its_mod = Data::stock().with_mod_around(&level);
                let of_mod = its_mod.iter().flat_map(Data::own_files);
                let of_mod = of_mod.filter(|(other, _)| other != path);
                [(path.clone(), level)]
                    .into_iter()
                    .chain(named)
                    .chain(of_mod)
                    .collect()
            }
        }
    }
}
