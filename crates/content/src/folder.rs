//! Listing a folder for a person.

use std::path::{Path, PathBuf};

use crate::{is_litter, natural_order};

/// What a folder holds, in order, without hidden files.
#[doc(hidden)]
pub fn folder_entries(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<_> = shown.map(|entry| entry.path()).collect();
    paths.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    paths
}
