//! Naming a level, and finding its file.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::data::{Role, is_later_mod, same_name, stem};
use crate::mods::{MAIN, files_in};
use crate::{Data, Diagnostic, Diagnostics, File, pack, picture};

/// Which level. It stays the same across reloads, so it can key saves and progress.
///
/// It is stored as one string: the name, `file:PATH` or `picture:PATH`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum LevelId {
    /// A level in the data, as `PACK/FILE` without `.toml`. A mod's levels are `MOD/FILE`.
    Named(String),
    /// A level file anywhere else.
    File(PathBuf),
    /// A sliding puzzle of a picture file.
    Picture(PathBuf),
}

impl From<LevelId> for String {
    fn from(id: LevelId) -> Self {
        match id {
            LevelId::Named(name) => name,
            LevelId::File(path) => format!("file:{}", path.display()),
            LevelId::Picture(path) => format!("picture:{}", path.display()),
        }
    }
}

impl From<String> for LevelId {
    fn from(text: String) -> Self {
        match text.split_once(':') {
            Some(("file", path)) => Self::File(path.into()),
            Some(("picture", path)) => Self::Picture(path.into()),
            _ => Self::Named(text),
        }
    }
}

/// The name, or the path as a user would type it here.
impl fmt::Display for LevelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => f.write_str(name),
            Self::File(path) | Self::Picture(path) => f.write_str(&short_name(path)),
        }
    }
}

pub(crate) fn short_name(path: &Path) -> String {
    let current_dir = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(current_dir)
        .unwrap_or(path)
        .display()
        .to_string()
}

/// Whether a file of this name, in a folder of levels, is a level.
pub fn is_level_name(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    Role::of(name) == Some(Role::Toml) && !same_name(name, pack::MANIFEST)
}

impl Data {
    /// The level that a user means by `argument`: the path of a level or picture, a name such
    /// as `classic/01-first-light`, or the end of just one name, such as `first-light`.
    pub fn find_level(&self, argument: &Path) -> Result<LevelId, Diagnostics> {
        if argument.exists() && !argument.is_dir() {
            return Ok(self.id_of_file(argument));
        }
        let typed = argument.to_string_lossy().replace('\\', "/");
        let name = typed.trim_start_matches("./").trim_start_matches("levels/");
        let name = if Role::of(name) == Some(Role::Toml) {
            stem(name)
        } else {
            name
        };
        if let Some((key, _)) = self.named_level(name) {
            return Ok(LevelId::Named(name_of_key(&key).unwrap_or(name.into())));
        }
        let packs = self.packs();
        let names: Vec<_> = packs
            .iter()
            .flat_map(|pack| &pack.levels)
            .map(|level| level.id.to_string())
            .collect();
        // A file that is missing must not quietly turn into a stock level of a like name.
        let mut fits: Vec<_> = names
            .iter()
            .filter(|full| same_name(nickname(full), &typed) || same_name(last_part(full), &typed))
            .collect();
        // A short name that meant one level must go on meaning it, whatever stock mods are added.
        if fits.iter().any(|full| !self.is_later_level(full)) {
            fits.retain(|full| !self.is_later_level(full));
        }
        let pack = packs
            .iter()
            .find(|pack| same_name(&pack.id, name.trim_end_matches('/')));
        let help = match (&fits[..], pack) {
            ([only], _) => return Ok(LevelId::Named(only.to_string())),
            ([first, second, ..], _) => Some(format!("did you mean `{first}` or `{second}`?")),
            (_, Some(pack)) => Some(format!(
                "that is a pack; its first level is `{}`",
                pack.levels[0].id
            )),
            _ if argument.to_str().is_none() => Some("that name is not UTF-8".into()),
            _ if argument.is_dir() => Some("that is a folder; name a level file in it".into()),
            _ => gridfall_core::suggest(name, names.iter().map(String::as_str)).or_else(|| {
                let near = gridfall_core::closest(
                    nickname(name),
                    names.iter().map(|full| nickname(full)),
                )?;
                names
                    .iter()
                    .find(|full| nickname(full) == near)
                    .map(|full| format!("did you mean `{full}`?"))
            }),
        };
        Err(Diagnostic::error(format!(
            "there is no level or picture `{}`",
            argument.display()
        ))
        .maybe_help(help)
        .into())
    }

    /// Whether `argument` means a level, though a later stock mod and its pack have that name.
    #[doc(hidden)]
    pub fn means_own_level(&self, argument: &Path) -> bool {
        let typed = argument.to_string_lossy();
        let name = typed.trim_start_matches("levels/");
        let is_stock = |file: File| file.is_stock();
        is_later_mod(name)
            && self.mod_file(name, MAIN).is_some_and(is_stock)
            && self.layers(&format!("levels/{name}")).next().is_none()
            && (self.find_level(argument)).is_ok_and(|id| !self.is_later_level(&id.to_string()))
    }

    fn id_of_file(&self, path: &Path) -> LevelId {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let role = Role::of(&path.to_string_lossy());
        if matches!(role, Some(Role::Raster | Role::Svg))
            || path.is_file() && picture::is_picture(path)
        {
            return LevelId::Picture(absolute);
        }
        let name = self.key_of(path).and_then(|key| {
            let name = name_of_key(&key)?;
            self.named_level(&name)
                .filter(|(found, _)| same_name(found, &key))
                // Names that are not UTF-8 can share a key.
                .filter(|(_, file)| {
                    let real = |path: &Path| path.canonicalize().ok();
                    !key.contains(char::REPLACEMENT_CHARACTER)
                        || file.path().and_then(real) == real(path)
                })
                .map(|_| name)
        });
        name.map_or(LevelId::File(absolute), LevelId::Named)
    }

    /// The key and file of a [`LevelId::Named`].
    pub(crate) fn named_level(&self, name: &str) -> Option<(String, File)> {
        let file_name = format!("{name}.toml");
        if !is_level_name(&file_name) {
            return None;
        }
        if let Some((key, file)) = self.entry(&format!("levels/{file_name}")) {
            return Some((key.into(), file.clone()));
        }
        let (owner, inside) = file_name.split_once('/')?;
        let files = self.mod_files(owner).ok()?;
        let (path, file) = files_in(&files, "levels").find(|(path, _)| same_name(path, inside))?;
        Some((
            format!("scripts/{}/levels/{path}", owner.to_lowercase()),
            file.clone(),
        ))
    }
}

fn name_of_key(key: &str) -> Option<String> {
    let key = Some(key).filter(|key| is_level_name(key)).map(stem)?;
    if let Some(name) = key.strip_prefix("levels/") {
        return Some(name.into());
    }
    let (owner, inside) = key.strip_prefix("scripts/")?.split_once('/')?;
    Some(format!(
        "{}/{}",
        owner.to_lowercase(),
        inside.strip_prefix("levels/")?
    ))
}

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// A level's name without its pack and number.
fn nickname(name: &str) -> &str {
    let name = last_part(name);
    name.trim_start_matches(|c: char| c.is_ascii_digit())
        .strip_prefix('-')
        .unwrap_or(name)
}
