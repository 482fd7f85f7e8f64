//! What one person hands to another.

use std::collections::BTreeSet;
use std::path::Path;

use gridfall_content::{
    Diagnostic, File, is_level_name, name_without_download_marks, why_unportable,
};

use crate::listing::{Files, is_unwanted};
use crate::{Kind, Part, archive, folder, sorting};

/// The file at the top of a packed archive, which gives its format.
const STAMP: &str = "gridfall.toml";
const FORMAT: i64 = 1;

/// Some mods, packs and themes, held in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundle {
    /// What messages call it.
    pub label: String,
    /// There is at least one.
    pub parts: Vec<Part>,
}

impl Bundle {
    /// The ending of a packed file's name.
    pub const EXTENSION: &str = "gridfall";

    /// Whether `path` is something to install, and not to play: a folder, an archive or a script.
    pub fn is_meant_by(path: &Path) -> bool {
        let is_script = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("rhai"));
        path.is_dir() || is_script || Self::is_archive(path)
    }

    /// Whether `path` is named as an archive, of a kind that can be read or not.
    pub fn is_archive(path: &Path) -> bool {
        let ending = path.extension().unwrap_or_default();
        let endings = [Self::EXTENSION, "zip", "7z", "rar", "tar", "gz", "tgz"];
        endings.iter().any(|it| ending.eq_ignore_ascii_case(it))
    }

    /// Reads a zip, a folder, a script or a level.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let label = path.display().to_string();
        let in_it = |fault: Diagnostic| match fault.file {
            Some(_) => fault,
            None => fault.in_file(&label),
        };
        let parts = read_parts(path).map_err(in_it)?;
        Self::of(&label, parts).map_err(in_it)
    }

    pub(crate) fn of(label: &str, parts: Vec<Part>) -> Result<Self, Diagnostic> {
        if parts.is_empty() {
            return Err(Diagnostic::error("there is no mod, pack or theme in it").with_help(
                "a mod has a main.rhai, a theme a theme.toml, and a pack has levels, which end in .toml",
            ));
        }
        let mut seen = BTreeSet::new();
        for part in &parts {
            let is_bad = part.name.is_empty() || is_unwanted(&part.name);
            if is_bad || why_unportable(&part.name).is_some() {
                let message = format!("`{}` cannot be the name of a {}", part.name, part.kind);
                return Err(Diagnostic::error(message).with_help("rename the file or the folder"));
            }
            if !seen.insert((part.kind, part.name.to_lowercase())) {
                let help = "unpack it, and install the folder of the one that you want";
                return Err(Diagnostic::error(format!("it holds {part} twice")).with_help(help));
            }
        }
        let label = label.into();
        Ok(Self { label, parts })
    }

    /// Whether the file at `path` was written by [`to_archive`](Self::to_archive).
    pub fn is_packed(path: &Path) -> bool {
        archive::read(path).is_ok_and(|files| files.contains_key(STAMP))
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.parts.iter().any(|part| part.files.contains_key(key))
    }

    /// Drops the file with this key.
    pub fn leave_out(&mut self, key: &str) {
        for part in &mut self.parts {
            part.files.remove(key);
        }
    }

    /// A zip that is laid out as a data folder.
    pub fn to_archive(&self) -> std::io::Result<Vec<u8>> {
        let stamp =
            format!("# Drop this archive on Gridfall's window to install it.\nformat = {FORMAT}\n");
        let files = self.parts.iter().flat_map(Part::files);
        archive::write([(STAMP, stamp.as_bytes())].into_iter().chain(files))
    }
}

pub(crate) fn loose_level(name: &str, text: &[u8]) -> Part {
    Part {
        kind: Kind::Files,
        name: name.into(),
        files: [(format!("levels/{name}.toml"), text.into())].into(),
    }
}

fn read_parts(path: &Path) -> Result<Vec<Part>, Diagnostic> {
    let metadata = path
        .metadata()
        .map_err(|error| folder::unreadable(path, &error))?;
    // `.` has a name only once it is resolved.
    let real = path.canonicalize().unwrap_or_else(|_| path.into());
    let name = path.file_name().or(real.file_name()).unwrap_or_default();
    let name = name.to_string_lossy();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    let marks_its_folder = ["main.rhai", "mod.toml", "theme.toml", "pack.toml"];
    if metadata.is_dir() {
        let files = folder::read(path, ".")?;
        Ok(sorting::parts(unstamped(files)?, &name, false))
    } else if !metadata.is_file() {
        Err(Diagnostic::error("this is not an ordinary file"))
    } else if marks_its_folder.contains(&name.to_lowercase().as_str()) {
        read_parts(real.parent().unwrap_or(Path::new(".")))
    } else if ending.eq_ignore_ascii_case("rhai") {
        Ok(sorting::parts(folder::read(path, &name)?, stem, false))
    } else if is_level_name(&name) {
        let text = File::open(path).bytes()?;
        Ok(vec![loose_level(name_without_download_marks(stem), &text)])
    } else {
        Ok(sorting::parts(unstamped(archive::read(path)?)?, stem, true))
    }
}

/// `files` without the stamp, unless that tells of a later format.
fn unstamped(mut files: Files) -> Result<Files, Diagnostic> {
    let format = files.remove(STAMP).and_then(|stamp| {
        let stamp = File::from_bytes(STAMP, stamp).text().ok()?;
        stamp
            .text()
            .parse::<toml::Table>()
            .ok()?
            .get("format")?
            .as_integer()
    });
    match format {
        Some(format) if format > FORMAT => {
            let message = format!(
                "it has format {format}, and this version of Gridfall reads only format {FORMAT}"
            );
            Err(Diagnostic::error(message).with_help("get a newer Gridfall"))
        }
        _ => Ok(files),
    }
}
