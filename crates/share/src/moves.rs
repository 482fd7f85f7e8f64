//! Changing many files of a data folder, all or none.
//!
//! New files are first written to a hidden folder in the data folder. Then come only renames: the
//! old files into that folder, and the new ones into place, a whole folder at once where there was
//! none. If a rename fails, the earlier ones are taken back.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridfall_content::{Diagnostic, join_path, write_together};
use tempfile::TempDir;

/// One change, to the file or folder with a key.
pub(crate) enum Change {
    Write(String, Arc<[u8]>),
    Remove(String),
    /// From the first key to the second.
    Move(String, String),
}

/// Makes `changes` in `dir`, in their order, and removes the folders that they leave empty.
pub(crate) fn apply(dir: &Path, changes: &[Change]) -> Result<(), Diagnostic> {
    write_together(|| {
        let made = fs::create_dir_all(dir);
        let stage = made.and_then(|()| {
            tempfile::Builder::new()
                .prefix(".gridfall-")
                .tempdir_in(dir)
        });
        let mut moves = Moves {
            dir,
            stage: stage.map_err(|error| unwritable(dir, &error))?,
            done: Vec::new(),
        };
        let result = moves.make(changes);
        if result.is_err() {
            return result.map_err(|fault| moves.take_back(fault));
        }
        for change in changes {
            if let Change::Remove(key) | Change::Move(key, _) = change {
                let above = Path::new(key).ancestors().skip(1);
                let below_roots = above.filter(|folder| folder.components().count() > 1);
                below_roots.for_each(|folder| drop(fs::remove_dir(join_path(dir, folder))));
            }
        }
        Ok(())
    })
}

struct Moves<'a> {
    dir: &'a Path,
    stage: TempDir,
    done: Vec<(PathBuf, PathBuf)>,
}

impl Moves<'_> {
    fn make(&mut self, changes: &[Change]) -> Result<(), Diagnostic> {
        let (dir, new) = (self.dir, self.stage.path().join("new"));
        for change in changes {
            if let Change::Write(key, bytes) = change {
                write(&new.join(key), bytes)
                    .map_err(|error| unwritable(&join_path(dir, key), &error))?;
            }
        }
        for change in changes {
            match change {
                Change::Remove(key) => self.set_aside(key)?,
                Change::Move(from, to) => self.rename(join_path(dir, from), join_path(dir, to))?,
                // It may have gone already, with its folder.
                Change::Write(key, _) if !new.join(key).exists() => {}
                Change::Write(key, _) => {
                    self.set_aside(key)?;
                    let above = Path::new(key).ancestors();
                    let missing = above.take_while(|it| !join_path(dir, it).exists()).last();
                    let top = missing.unwrap_or(Path::new(key));
                    self.rename(new.join(top), join_path(dir, top))?;
                }
            }
        }
        Ok(())
    }

    fn set_aside(&mut self, key: &str) -> Result<(), Diagnostic> {
        let (path, aside) = (join_path(self.dir, key), format!("old-{}", self.done.len()));
        match path.symlink_metadata() {
            Ok(_) => self.rename(path, self.stage.path().join(aside)),
            Err(_) => Ok(()),
        }
    }

    fn rename(&mut self, from: PathBuf, to: PathBuf) -> Result<(), Diagnostic> {
        let shown = if to.starts_with(&self.stage) {
            &from
        } else {
            &to
        };
        let made = to.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| move_anywhere(&from, &to))
            .map_err(|error| unwritable(shown, &error))?;
        self.done.push((from, to));
        Ok(())
    }

    fn take_back(self, fault: Diagnostic) -> Diagnostic {
        let failures = self.done.iter().rev();
        if failures
            .filter(|(from, to)| move_anywhere(to, from).is_err())
            .count()
            == 0
        {
            return fault.with_help("nothing has been changed");
        }
        let kept = self.stage.keep();
        fault.with_help(format!(
            "some files could not be put back, and are in {}",
            kept.display()
        ))
    }
}

/// Renames; or copies and removes, since a part of the data folder may be a link to another disk.
fn move_anywhere(from: &Path, to: &Path) -> io::Result<()> {
    // What a link leads to is not ours to move.
    let is_folder = from.is_dir() && !from.is_symlink();
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices && is_folder => {
            fs::create_dir_all(to)?;
            for entry in fs::read_dir(from)? {
                let name = entry?.file_name();
                move_anywhere(&from.join(&name), &to.join(&name))?;
            }
            fs::remove_dir(from)
        }
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            fs::copy(from, to).and_then(|_| fs::remove_file(from))
        }
        renamed => renamed,
    }
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = fs::File::create_new(path)?;
    file.write_all(bytes)?;
    file.sync_data()
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write here: {error}")).in_file(path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_that_fails_takes_the_earlier_ones_back() {
        let dir = tempfile::tempdir().unwrap();
        let path = |key| dir.path().join(key);
        for key in ["levels/p/a.toml", "levels/p/b.toml", "scripts"] {
            write(&path(key), b"old").unwrap();
        }
        let new = |key: &str| Change::Write(key.into(), b"new"[..].into());
        let changes = [
            new("levels/p/a.toml"),
            Change::Remove("levels/p/b.toml".into()),
            new("levels/q/c.toml"),
            new("scripts/m/main.rhai"),
        ];
        let fault = apply(dir.path(), &changes).unwrap_err();
        assert_eq!(fault.help.as_deref(), Some("nothing has been changed"));
        for key in ["levels/p/a.toml", "levels/p/b.toml"] {
            assert_eq!(fs::read(path(key)).unwrap(), b"old");
        }
        assert!(!path("levels/q").exists());
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 2);
    }
}
