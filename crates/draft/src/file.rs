//! The level's file, which a text editor may change at any time.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridfall_content::{Diagnostic, Source, check_writable, limits, write_new, write_together};

/// A file's content as it was last read or written.
#[derive(Clone, Debug)]
pub struct Content {
    bytes: Arc<[u8]>,
    pub(crate) source: Source,
}

impl Content {
    /// Reads the `bytes` of the file that diagnostics call `name`.
    pub fn decode(name: &str, bytes: Arc<[u8]>) -> Result<Self, Diagnostic> {
        let source = Source::decode(name, &bytes)?;
        Ok(Self { bytes, source })
    }

    /// Its text and its name.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// `text`, saved the way that this was.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let is_uniform = self.source.encode(self.source.text()) == *self.bytes;
        match std::str::from_utf8(&self.bytes) {
            Ok(old) if !is_uniform && !old.contains('\0') => {
                with_line_ends_of(old, text).into_bytes()
            }
            _ => self.source.encode(text),
        }
    }

    /// Replaces the file at `path` as [`write_atomic`](gridfall_content::write_atomic) does, unless
    /// it no longer holds this content. Says whether it did.
    ///
    /// The disk can take long over the new bytes, so the old ones are compared after that.
    pub fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<bool> {
        let path = fs::canonicalize(path)?;
        check_writable(&path)?;
        let number = RandomState::new().hash_one(&path);
        let staged = path.with_file_name(format!(".gridfall-{number:x}"));
        let put_in_place = || -> io::Result<bool> {
            fs::set_permissions(&staged, fs::metadata(&path)?.permissions())?;
            let is_unchanged = read(&path).is_ok_and(|now| now.as_deref() == Some(&*self.bytes));
            if is_unchanged {
                fs::rename(&staged, &path)?;
            }
            Ok(is_unchanged)
        };
        write_together(|| {
            write_new(&staged, bytes)?;
            let replaced = put_in_place();
            if !matches!(replaced, Ok(true)) {
                _ = fs::remove_file(&staged);
            }
            replaced
        })
    }
}

/// `text` with the line ends of `old`, which has several kinds. Lines are paired off from the end
/// as long as they are equal, and the rest from the start.
fn with_line_ends_of(old: &str, text: &str) -> String {
    let mut rest = old.trim_start_matches('\u{feff}');
    let mut written = old[..old.len() - rest.len()].to_owned();
    let mut lines = Vec::new();
    while let Some(at) = rest.find(['\r', '\n']) {
        let ends = ["\r\r\n", "\r\n", "\r"].into_iter();
        let end = ends
            .into_iter()
            .find(|end| rest[at..].starts_with(end))
            .unwrap_or("\n");
        lines.push((&rest[..at], end));
        rest = &rest[at + end.len()..];
    }
    let mut new: Vec<_> = text.split('\n').collect();
    let unended = new.pop().unwrap_or_default();
    let from_end = new.iter().rev().zip(lines.iter().rev());
    let same = from_end.take_while(|(new, old)| **new == old.0).count();
    for (index, line) in new.iter().enumerate() {
        let paired = match new.len() - index <= same {
            true => lines.get(lines.len() + index - new.len()),
            false => lines.get(index).or(lines.last()),
        };
        // After a lone return, any other end of an empty line would read as a part of that one.
        let end = match line.is_empty() && written.ends_with('\r') {
            true => "\r",
            false => paired.map_or("\n", |old| old.1),
        };
        written.extend([*line, end]);
    }
    written + unended
}

/// Looks at the file, and writes the draft's text to it unless somebody else has changed it.
#[derive(Debug)]
pub struct SaveJob {
    pub(crate) path: Option<PathBuf>,
    pub(crate) known: Content,
    /// `None` if there is nothing new to write.
    pub(crate) text: Option<String>,
}

/// What came of a [`SaveJob`], for [`Draft::take_saved`](crate::Draft::take_saved).
#[derive(Debug)]
pub struct Saved(pub(crate) Result<Found, Diagnostic>);

#[derive(Debug)]
pub(crate) enum Found {
    Unchanged,
    Missing,
    /// The text was written. The file is new if it `was_missing`.
    Written {
        content: Content,
        was_missing: bool,
    },
    /// Somebody else has saved this, so nothing was written.
    Theirs(Content),
}

impl SaveJob {
    /// It waits for the disk.
    pub fn run(self) -> Saved {
        let name = self.known.source.name();
        Saved(self.exchange().map_err(|fault| match fault.file {
            Some(_) => fault,
            None => fault.in_file(name),
        }))
    }

    fn exchange(&self) -> Result<Found, Diagnostic> {
        let name = self.known.source.name();
        let now = self.path.as_deref().map(read).transpose()?.flatten();
        let was_missing = now.is_none();
        match (now, &self.text, &self.path) {
            (Some(bytes), ..) if *bytes != *self.known.bytes => {
                Content::decode(name, bytes.into()).map(Found::Theirs)
            }
            (Some(_), None, _) => Ok(Found::Unchanged),
            (None, None, _) => Ok(Found::Missing),
            (_, Some(_), None) => Err(Diagnostic::error(
                "there is no data folder for a copy of this level",
            )
            .with_help("name one with --data")),
            (_, Some(text), Some(path)) => {
                let bytes = self.known.encode(text);
                if bytes.len() as u64 > limits::TEXT_BYTES {
                    return Err(too_large());
                }
                let content = Content::decode(name, bytes.into())?;
                let written = match was_missing {
                    true => write_new(path, &content.bytes).map(|()| true),
                    false => self.known.replace(path, &content.bytes),
                };
                match written {
                    Ok(true) => Ok(Found::Written {
                        content,
                        was_missing,
                    }),
                    // Somebody else has saved it meanwhile.
                    Ok(false) => self.exchange(),
                    Err(_) if was_missing && path.is_file() => self.exchange(),
                    Err(error) => Err(Diagnostic::error(format!(
                        "cannot write this file: {error}"
                    ))),
                }
            }
        }
    }
}

fn too_large() -> Diagnostic {
    Diagnostic::error(format!(
        "a level may be at most {} bytes long",
        limits::TEXT_BYTES
    ))
}

/// The content of the file at `path`, or `None` if there is none.
fn read(path: &Path) -> Result<Option<Vec<u8>>, Diagnostic> {
    let read = || {
        // Reading a pipe or a device could block.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut bytes = Vec::new();
        fs::File::open(path)?
            .take(limits::TEXT_BYTES + 1)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    match read() {
        Ok(bytes) if bytes.len() as u64 > limits::TEXT_BYTES => Err(too_large()),
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Diagnostic::error(format!("cannot read this file: {error}"))),
    }
}
