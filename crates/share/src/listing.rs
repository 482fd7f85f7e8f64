//! The files of an archive or a folder, with the limits on them and on their names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gridfall_content::{Diagnostic, is_litter, why_unportable};

/// Contents by path, with `/` between its parts.
pub(crate) type Files = BTreeMap<String, Arc<[u8]>>;

/// Files and folders in one archive.
pub(crate) const MOST_ENTRIES: usize = 10_000;
/// Bytes in all of them, unpacked.
pub(crate) const MOST_BYTES: u64 = 256 << 20;
const MOST_DEPTH: usize = 12;

/// Admits entries one by one, before any is read.
#[derive(Default)]
pub(crate) struct Listing {
    entries: usize,
    bytes: u64,
    /// In lower case, since many disks do not tell letter cases apart.
    files: BTreeSet<String>,
    folders: BTreeSet<String>,
}

impl Listing {
    /// Counts an entry, whether it is wanted or not.
    pub(crate) fn count(&mut self, entries: usize) -> Result<(), Diagnostic> {
        self.entries += entries;
        if self.entries > MOST_ENTRIES {
            let message = format!("it holds more than {MOST_ENTRIES} files, which is the limit");
            return Err(Diagnostic::error(message));
        }
        Ok(())
    }

    /// The plain path of the file called `name`, or `None` if it is litter.
    pub(crate) fn admit(&mut self, name: &str, bytes: u64) -> Result<Option<String>, Diagnostic> {
        let parts = parts_inside(name)?;
        if parts.is_empty() || parts.iter().any(|part| is_unwanted(part)) {
            return Ok(None);
        }
        if let Some(why) = parts.iter().find_map(|part| why_unportable(part)) {
            let message = format!("`{name}` cannot be a file's name on every system: {why}");
            return Err(Diagnostic::error(message).with_help("rename it"));
        }
        if parts.len() > MOST_DEPTH {
            let message = format!("`{name}` is more than {MOST_DEPTH} folders deep");
            return Err(Diagnostic::error(message));
        }
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MOST_BYTES {
            return Err(too_large());
        }
        let path = parts.join("/");
        let above = (1..parts.len()).map(|depth| parts[..depth].join("/").to_lowercase());
        let above: Vec<_> = above.collect();
        if above.iter().any(|folder| self.files.contains(folder))
            || self.folders.contains(&path.to_lowercase())
            || !self.files.insert(path.to_lowercase())
        {
            let message = format!("it holds `{path}` twice, if letter case is ignored");
            return Err(Diagnostic::error(message).with_help("rename or remove one"));
        }
        self.folders.extend(above);
        Ok(Some(path))
    }
}

/// The parts of `name`, unless it leads out of the folder that it is in.
pub(crate) fn parts_inside(name: &str) -> Result<Vec<&str>, Diagnostic> {
    // Some Windows tools write backslashes.
    let parts = name.split(['/', '\\']);
    let parts: Vec<_> = parts.filter(|part| !matches!(*part, "" | ".")).collect();
    let has_drive = parts.first().is_some_and(|it| it.get(1..2) == Some(":"));
    if name.starts_with(['/', '\\']) || has_drive || parts.contains(&"..") {
        return Err(Diagnostic::error(format!(
            "`{name}` would be written outside its folder"
        )));
    }
    Ok(parts)
}

/// Whether a file or folder is one that a system or an editor left behind.
pub(crate) fn is_unwanted(name: &str) -> bool {
    is_litter(name) || is_left_by_system(name)
}

/// Whether a file manager made it, so that nobody's work is in it.
pub(crate) fn is_left_by_system(name: &str) -> bool {
    let names = [
        "thumbs.db",
        "desktop.ini",
        "icon\r",
        ".ds_store",
        ".directory",
        "__macosx",
    ];
    name.starts_with("._") || names.contains(&name.to_lowercase().as_str())
}

pub(crate) fn too_large() -> Diagnostic {
    let limit = MOST_BYTES >> 20;
    Diagnostic::error(format!(
        "it holds more than {limit} MiB, which is the limit"
    ))
}

pub(crate) fn is_link(name: &str) -> Diagnostic {
    Diagnostic::error(format!("`{name}` is a link, and not a file"))
        .with_help("put a copy of the file in its place")
}
