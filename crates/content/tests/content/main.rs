//! The crate as its callers see it, on real folders.

mod assets;
mod edits;
mod finding_mods;
mod fingerprints;
mod help;
mod identities;
mod idle;
mod later_mods;
mod levels;
mod mods;
mod packs;
mod photos;
mod pictures;
mod schema;
mod unread;
mod watching;

use std::fs;
use std::path::PathBuf;

use gridfall_content::{Data, Diagnostics, Level, LevelId};

/// A data folder that is removed afterwards. Its path holds a space and an accent.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir(folder.path("")).unwrap();
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("mes données").join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn data(&self) -> Data {
        Data::open(self.path(""))
    }

    fn level(&self, name: &str) -> Result<Level, Diagnostics> {
        self.data().level(&LevelId::Named(name.into()))
    }
}

/// Each fault as `file name:line:column message (help)`.
fn brief(faults: &Diagnostics) -> Vec<String> {
    let line = |fault: &gridfall_content::Diagnostic| {
        let place = fault.place().unwrap_or_default();
        let help = fault.help.as_ref().map(|help| format!(" ({help})"));
        let name = place.rsplit(['/', '\\']).next().unwrap();
        format!("{name} {}{}", fault.message, help.unwrap_or_default())
    };
    faults.iter().map(line).collect()
}

/// The message of the only fault.
#[track_caller]
fn only<T: std::fmt::Debug>(result: Result<T, Diagnostics>) -> String {
    let faults = brief(&result.unwrap_err());
    assert_eq!(faults.len(), 1, "{faults:#?}");
    faults[0].clone()
}

const SQUARE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><rect width="8" height="8"/></svg>"#;
