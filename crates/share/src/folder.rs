//! Reading a folder, or one file, under the limits of an archive.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use gridfall_content::Diagnostic;

use crate::listing::{Files, Listing, is_left_by_system, is_link, is_unwanted};

/// The file at `path`, or those in it and below, without litter. It is called `name` in their paths.
pub(crate) fn read(path: &Path, name: &str) -> Result<Files, Diagnostic> {
    let unpack = |(name, path, size): (String, PathBuf, u64)| {
        let mut bytes = Vec::new();
        let read = fs::File::open(&path).and_then(|file| file.take(size).read_to_end(&mut bytes));
        read.map_err(|error| unreadable(&path, &error))?;
        Ok((name, bytes.into()))
    };
    list(path, name)?.into_iter().map(unpack).collect()
}

/// Each of those files by its name, its path on the disk and its size.
pub(crate) fn list(path: &Path, name: &str) -> Result<Vec<(String, PathBuf, u64)>, Diagnostic> {
    let (mut listing, mut found) = (Listing::default(), Vec::new());
    // The top one may be a link, since the user named it.
    let top = fs::metadata(path).map_err(|error| unreadable(path, &error))?;
    let mut waiting = vec![(name.to_owned(), path.to_owned(), top)];
    while let Some((name, path, metadata)) = waiting.pop() {
        if metadata.is_symlink() {
            return Err(is_link(&name));
        } else if metadata.is_file() {
            let admitted = listing.admit(&name, metadata.len())?;
            found.extend(admitted.map(|name| (name, path, metadata.len())));
        } else if metadata.is_dir() {
            let fail = |error| unreadable(&path, &error);
            for entry in fs::read_dir(&path).map_err(fail)? {
                listing.count(1)?;
                let entry = entry.map_err(fail)?;
                let own = entry.file_name();
                if !is_unwanted(&own.to_string_lossy()) {
                    let inner = format!("{name}/{}", own.display());
                    waiting.push((inner, entry.path(), entry.metadata().map_err(fail)?));
                }
            }
        }
    }
    Ok(found)
}

/// What `list` passes over in the folder `path` and below, though it may be a person's work: a
/// repository, an editor's backup, or notes whose name starts with `#`.
pub(crate) fn hidden_work(path: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if is_unwanted(&name) {
            found.extend((!is_left_by_system(&name)).then(|| entry.path()));
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found.extend(hidden_work(&entry.path()));
        }
    }
    found
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    let message = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        _ => format!("cannot read this: {error}"),
    };
    Diagnostic::error(message).in_file(path.display())
}
