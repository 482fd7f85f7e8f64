//! Names and paths that work on every system.

use std::path::{Path, PathBuf};

const LONGEST_NAME: usize = 255;

/// `folder` and then `inside`, which may be a key such as `levels/sky.toml`, with only this
/// system's separator between the parts.
pub fn join_path(folder: &Path, inside: impl AsRef<Path>) -> PathBuf {
    folder.join(inside).components().collect()
}

/// Why Windows or another system could not have a file called `name`.
pub fn why_unportable(name: &str) -> Option<String> {
    let stem = name
        .split('.')
        .next()
        .unwrap_or(name)
        .trim_end()
        .to_uppercase();
    let is_port = |port| {
        stem.strip_prefix(port)
            .is_some_and(|n| n.parse::<u8>().is_ok() && n.len() == 1)
    };
    if let Some(mark) = name
        .chars()
        .find(|&it| it.is_control() || "<>:\"|?*/\\".contains(it))
    {
        Some(format!("it holds {mark:?}"))
    } else if name.ends_with(['.', ' ']) {
        Some("it ends with a full stop or a space".into())
    } else if ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str())
        || is_port("COM")
        || is_port("LPT")
    {
        Some(format!("Windows keeps the name {stem} for a device"))
    } else {
        (name.len() > LONGEST_NAME).then(|| format!("it is longer than {LONGEST_NAME} bytes"))
    }
}
