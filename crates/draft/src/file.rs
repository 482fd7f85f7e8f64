//! The level's file, which a text editor may change at any time.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridfall_content::{Diagnostic, Source, limits, write_atomic};

/// A file's content as it was last read or written.
#[derive(Clone, Debug)]
pub(crate) struct Content {
    bytes: Arc<[u8]>,
    pub(crate) source: Source,
}

impl Content {
    pub(crate) fn decode(name: &str, bytes: Arc<[u8]>) -> Result<Self, Diagnostic> {
        let source = Source::decode(name, &bytes)?;
        Ok(Self { bytes, source })
    }

    /// `text`, saved the way that this was.
    fn encode(&self, text: &str) -> Vec<u8> {
        let is_uniform = self.source.encode(self.source.text()) == *self.bytes;
        match std::str::from_utf8(&self.bytes) {
            Ok(old) if !is_uniform && !old.contains('\0') => {
                with_line_ends_of(old, text).into_bytes()
            }
            _ => self.source.encode(text),
        }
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
        written.extend([*line, paired.map_or("\n", |old| old.1)]);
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
                write_atomic(path, &content.bytes).map_err(|error| {
                    Diagnostic::error(format!("cannot write this file: {error}"))
                })?;
                Ok(Found::Written {
                    content,
                    was_missing,
                })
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
        if !std::fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?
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
