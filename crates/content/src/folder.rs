//! Listing a folder for a person.

use std::path::{Path, PathBuf};

use crate::data::unreadable;
use crate::{Diagnostic, is_litter, join_path, natural_order};

/// What a folder holds, in order, without hidden files.
#[doc(hidden)]
pub fn read_folder(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(|error| unreadable(&error).in_file(folder.display()))?;
    let shown = (entries.iter()).filter(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<_> = shown
        .map(|entry| join_path(folder, entry.file_name()))
        .collect();
    paths.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    Ok(paths)
}

/// As [`read_folder`], where a folder that cannot be read counts as empty.
#[doc(hidden)]
pub fn folder_entries(folder: &Path) -> Vec<PathBuf> {
    read_folder(folder).unwrap_or_default()
}
