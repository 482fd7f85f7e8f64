//! Reading and writing zip files.

use std::fs;
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::Path;

use gridfall_content::Diagnostic;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::listing::{Files, Listing, MOST_BYTES, is_link, parts_inside, too_large};

/// The files in the zip at `path`, without litter. All names and sizes are judged before anything
/// is unpacked, and no file may then swell past the size that it gave.
pub(crate) fn read(path: &Path) -> Result<Files, Diagnostic> {
    let file = fs::File::open(path).map_err(|error| refusal(error.into()))?;
    if file
        .metadata()
        .is_ok_and(|file| file.len() > 2 * MOST_BYTES)
    {
        return Err(too_large());
    }
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(refusal)?;
    let (mut listing, mut wanted) = (Listing::default(), Vec::new());
    listing.count(archive.len())?;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(refusal)?;
        // macOS writes UTF-8 without saying so.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => entry.name().map_err(refusal)?.into_owned(),
        };
        if name.ends_with(['/', '\\']) {
            parts_inside(&name)?;
        } else if let Some(path) = listing.admit(&name, entry.size())? {
            if entry.is_symlink() {
                return Err(is_link(&name));
            }
            wanted.push((index, path, entry.size()));
        }
    }
    let unpack = |(index, path, size): (usize, String, u64)| {
        let (entry, mut bytes) = (archive.by_index(index).map_err(refusal)?, Vec::new());
        match entry.take(size + 1).read_to_end(&mut bytes) {
            Ok(length) if length as u64 == size => Ok((path, bytes.into())),
            Ok(_) => Err(damaged(&format!(
                "`{path}` has not the size that it states"
            ))),
            Err(error) => Err(damaged(&format!("`{path}`: {error}"))),
        }
    };
    wanted.into_iter().map(unpack).collect()
}

fn damaged(how: &str) -> Diagnostic {
    Diagnostic::error(format!("this archive is damaged: {how}")).with_help("get it again")
}

fn refusal(error: ZipError) -> Diagnostic {
    let unpack = "unpack it with another program, and install the folder";
    match error {
        ZipError::Io(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
            Diagnostic::error(format!("cannot read this: {error}"))
        }
        ZipError::Io(_) | ZipError::InvalidArchive(_) => {
            Diagnostic::error("this is not a zip file, or it is cut short").with_help(format!(
                "get it again; or if it is another kind of archive, {unpack}"
            ))
        }
        error => Diagnostic::error(format!("cannot unpack this: {error}")).with_help(unpack),
    }
}

/// A zip of `files`. The same files give the same bytes.
pub(crate) fn write<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> io::Result<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default()
        .last_modified_time(DateTime::default())
        .unix_permissions(0o644);
    for (path, bytes) in files {
        writer.start_file(path, options)?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}
