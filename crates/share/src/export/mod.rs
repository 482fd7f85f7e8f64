//! A game that stands alone: a folder with a copy of the program, its data and its licences.

mod gather;
mod program;

use std::path::{Path, PathBuf};

use gridfall_content::{Data, Diagnostic, File, Standalone, folder_entries, join_path};

pub use gather::Export;
pub use program::Program;

use crate::folder;
use crate::listing::Files;
use crate::moves::{self, Change};
use crate::receipt::{hash, hash_on_disk};

/// Holds one hash of all that was exported, which tells the next export whether it may replace it.
const SEAL: &str = "data/.exported";

impl Export {
    /// The data as the exported game will see it.
    pub fn data(&self, author: &Data) -> Data {
        let file = |(key, bytes): (&String, _)| {
            let file = File::from_bytes(key, std::sync::Arc::clone(bytes));
            (key.clone(), Some(file))
        };
        (Data::stock().with_mechanics(author.mechanics().clone()))
            .with_files(self.files.iter().map(file))
            .with_standalone(self.game.clone())
    }

    /// Adds a file to its data.
    pub fn add(&mut self, key: &str, bytes: Vec<u8>) {
        self.files.insert(key.into(), bytes.into());
    }

    /// Writes all of it into `dir`, or none, and gives the path of its program. An earlier export
    /// there is replaced, unless it has been changed.
    pub fn write(&self, dir: &Path, program: Program) -> Result<PathBuf, Diagnostic> {
        let mut changes = earlier_export(dir)?;
        let name = program.name_for(&self.game);
        let in_data = |key: &str| format!("{}/{key}", Standalone::FOLDER);
        let mut files: Files = (self.files.iter())
            .map(|(key, bytes)| (in_data(key), bytes.clone()))
            .collect();
        let texts = [
            (in_data(Standalone::MANIFEST), self.game.to_toml()),
            ("README.txt".into(), self.readme(&name)),
        ];
        files.extend(texts.map(|(key, text)| (key, text.into_bytes().into())));
        files.extend(program.into_files(&name));
        let seal = seal_of(files.iter().map(|(key, bytes)| (key.clone(), hash(bytes))));
        files.insert(SEAL.into(), seal.into_bytes().into());
        changes.extend((files.into_iter()).map(|(key, bytes)| Change::Write(key, bytes)));
        moves::apply(dir, &changes)?;
        let path = join_path(dir, name);
        #[cfg(unix)]
        std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
            .map_err(|error| {
                Diagnostic::error(format!("cannot make this a program: {error}"))
                    .in_file(path.display())
            })?;
        Ok(path)
    }

    fn readme(&self, program: &str) -> String {
        let Standalone {
            id, title, tagline, ..
        } = &self.game;
        format!(
            "{title}\n{tagline}\n\n\
             To play, double-click \"{program}\". Keep it in this folder, beside \"data\".\n\
             F1 explains the game, and F11 fills the screen.\n\n\
             Your settings and saved games are kept apart from it, in a folder called\n\
             \"gridfall-{id}\" among your user's application data.\n\n\
             It is made with Gridfall. The folder \"licenses\" has the terms of the program, and of\n\
             the libraries and fonts in it.\n"
        )
    }
}

fn seal_of(hashes: impl Iterator<Item = (String, String)>) -> String {
    let mut lines: Vec<_> = hashes.map(|(key, hash)| format!("{hash} {key}")).collect();
    lines.sort();
    let all = hash(&lines.join("\n").into_bytes().into());
    format!("format = 1\nhash = \"{all}\"\n")
}

/// The changes that clear `dir` of an earlier export. Hidden files at its top, such as `.git`, stay.
fn earlier_export(dir: &Path) -> Result<Vec<Change>, Diagnostic> {
    let refuse = |message: &str| {
        let help = "name a new or an empty folder";
        Err((Diagnostic::error(message).in_file(dir.display())).with_help(help))
    };
    if dir.exists() && !dir.is_dir() {
        return refuse("this is a file");
    }
    let entries = folder_entries(dir);
    if entries.is_empty() {
        return Ok(Vec::new());
    }
    let Ok(seal) = std::fs::read_to_string(join_path(dir, SEAL)) else {
        return refuse("this folder holds other files");
    };
    let on_disk =
        |(key, path, _): (String, PathBuf, _)| (key, hash_on_disk(&path).unwrap_or_default());
    let mut hidden = entries.iter().flat_map(|path| folder::hidden_work(path));
    if hidden.any(|path| path != join_path(dir, SEAL))
        || !folder::list(dir, ".").is_ok_and(|all| seal_of(all.into_iter().map(on_disk)) == seal)
    {
        return refuse("this game has been changed since it was exported, so it is left alone");
    }
    let names = entries.iter().filter_map(|path| path.file_name());
    Ok(names
        .map(|name| Change::Remove(name.to_string_lossy().into()))
        .collect())
}
