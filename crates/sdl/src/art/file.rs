//! The files that art is made from, and what can be wrong with them.

use std::fmt;
use std::hash::{DefaultHasher, Hasher};

/// A file's content, with the path to name in errors.
#[derive(Clone, Copy, Debug)]
pub struct ArtFile<'a> {
    /// The path as the user knows it.
    pub path: &'a str,
    /// The content.
    pub bytes: &'a [u8],
}

/// A fault in a sprite, sound, font or `theme.toml`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ArtError {
    /// The file's [`ArtFile::path`].
    pub path: String,
    /// The line and column, from 1, where the file is text and the fault has a place.
    pub position: Option<(usize, usize)>,
    /// What is wrong.
    pub message: String,
    /// What would mend it.
    pub help: String,
}

impl fmt::Display for ArtError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path)?;
        if let Some((line, column)) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}; {}", self.message, self.help)
    }
}

impl ArtError {
    /// Places the fault at a byte of `text`.
    pub(crate) fn at(self, text: &str, offset: usize) -> Self {
        Self {
            position: Some(gridfall_picture::line_and_column(text, offset)),
            ..self
        }
    }
}

impl ArtFile<'_> {
    pub(crate) fn error(&self, message: impl Into<String>, help: impl Into<String>) -> ArtError {
        ArtError {
            path: self.path.to_owned(),
            position: None,
            message: message.into(),
            help: help.into(),
        }
    }

    /// Stands for the content, so that a reload keeps what has not changed.
    pub(crate) fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        hasher.write(self.bytes);
        hasher.finish()
    }

    pub(crate) fn check_size(&self, what: &str, mebibytes: usize) -> Result<(), ArtError> {
        if self.bytes.len() <= mebibytes << 20 {
            return Ok(());
        }
        let size = self.bytes.len() as f64 / f64::from(1 << 20);
        Err(self.error(
            format!("this file is {size:.1} MiB"),
            format!("{what} may be at most {mebibytes} MiB"),
        ))
    }

    /// The content as text: UTF-8, or UTF-16 with a byte-order mark.
    pub(crate) fn text(&self) -> Result<String, ArtError> {
        let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
            let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
            String::from_utf16(&units).ok()
        };
        match self.bytes {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).ok().map(str::to_owned),
        }
        .ok_or_else(|| self.error("this file is not Unicode text", "save it as UTF-8"))
    }
}
