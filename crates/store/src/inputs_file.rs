//! The earlier inputs of a long saved game: `games/OWNER-N.inputs`.
//!
//! A save is written whole after every move, so it holds only its last kilobyte or two of inputs.
//! Those before them are in this file, which is appended to, and the save says how many bytes of
//! it count. It is written first, so a kill between the two writes leaves the last save whole.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::format::MAX_BYTES;

pub(crate) const EXTENSION: &str = "inputs";

/// The file grows by about this many bytes at a time, and as many stay in the save, so that
/// undoing some moves does not touch it.
const BLOCK: usize = 1024;

pub(crate) fn beside(save: &Path) -> PathBuf {
    save.with_extension(EXTENSION)
}

/// How many bytes of `inputs` go in the file. They end with a space.
pub(crate) fn earlier_length(inputs: &str) -> usize {
    let blocks = inputs.len().saturating_sub(BLOCK) / BLOCK;
    let space = inputs.as_bytes()[..blocks * BLOCK]
        .iter()
        .rposition(|&byte| byte == b' ');
    space.map_or(0, |at| at + 1)
}

/// Makes the file, which holds `written`, start with `earlier`. It writes only what differs.
pub(crate) fn write(save: &Path, earlier: &str, written: &mut Vec<u8>) -> io::Result<()> {
    let path = beside(save);
    if fs::metadata(&path).map_or(true, |file| file.len() < written.len() as u64) {
        written.clear();
    }
    let same = earlier
        .bytes()
        .zip(&*written)
        .take_while(|(new, old)| new == *old)
        .count();
    if same == earlier.len() {
        return Ok(());
    }
    written.truncate(same);
    let rest = &earlier.as_bytes()[same..];
    let mut file = File::options()
        .create(true)
        .truncate(false)
        .write(true)
        .open(path)?;
    file.seek(SeekFrom::Start(same as u64))?;
    file.write_all(rest)?;
    file.sync_data()?;
    written.extend(rest);
    Ok(())
}

/// The first `length` bytes of the file, if it has them.
pub(crate) fn read(save: &Path, length: u64) -> Option<String> {
    let (path, mut text) = (beside(save), String::new());
    if length > MAX_BYTES || !path.is_file() {
        return None;
    }
    File::open(path)
        .ok()?
        .take(length)
        .read_to_string(&mut text)
        .ok()?;
    (text.len() as u64 == length).then_some(text)
}
