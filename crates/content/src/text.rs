//! Text files as people save them, and places in them.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Location};

/// A range of bytes in a [`Source`].
pub(crate) type Span = Range<usize>;

/// How a text file was saved, so that an edit can be saved the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct TextFormat {
    encoding: Encoding,
    byte_order_mark: bool,
    crlf: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
}

/// A decoded text file: no byte-order mark, and `\n` at the end of each line.
#[derive(Clone, Debug)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
    style: TextFormat,
}

impl Source {
    /// Text that is already in memory. Diagnostics call it `name`.
    pub fn new(name: &str, text: &str) -> Self {
        let bare = text.trim_start_matches('\u{feff}');
        let style = TextFormat {
            encoding: Encoding::Utf8,
            byte_order_mark: bare.len() < text.len(),
            crlf: text.contains("\r\n"),
        };
        let text = if bare.contains('\r') {
            bare.replace("\r\r\n", "\n")
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .into()
        } else {
            bare.into()
        };
        Self {
            name: name.into(),
            text,
            style,
        }
    }

    /// Decodes UTF-8 or UTF-16, with or without a byte-order mark.
    ///
    /// Any other encoding is an error, since a guess could misread a name.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let encoding = match bytes {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                return Err(Diagnostic::error("this file is saved as UTF-32")
                    .in_file(name)
                    .with_help("save it as UTF-8"));
            }
            // Without a mark, UTF-16 shows by the zero byte of its first, ASCII, character.
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Encoding::Utf16Le,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Encoding::Utf16Be,
            _ => Encoding::Utf8,
        };
        let (text, bad) = match encoding {
            Encoding::Utf8 => (
                String::from_utf8_lossy(bytes).into_owned(),
                std::str::from_utf8(bytes).is_err(),
            ),
            Encoding::Utf16Le => utf16(bytes, u16::from_le_bytes),
            Encoding::Utf16Be => utf16(bytes, u16::from_be_bytes),
        };
        let mut source = Self::new(name, &text);
        source.style.encoding = encoding;
        if source.text.contains('\0') {
            return Err(Diagnostic::error("this is not a text file")
                .in_file(name)
                .with_help("save it as plain text, in UTF-8"));
        }
        if bad {
            let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(source
                .error(at..at, "this character is not UTF-8 or UTF-16")
                .with_help("save the file as UTF-8"));
        }
        Ok(source)
    }

    /// The file's name in diagnostics.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The decoded text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Encodes `text` the way this file was saved.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.style.byte_order_mark {
            "\u{feff}"
        } else {
            ""
        };
        let line_end = if self.style.crlf { "\r\n" } else { "\n" };
        let text = format!("{mark}{}", text.replace('\n', line_end));
        match self.style.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    /// An error at a range of bytes in the text.
    pub fn error(&self, span: Range<usize>, message: impl AsRef<str>) -> Diagnostic {
        let start = self.text.floor_char_boundary(span.start);
        let line = self.line_around(start);
        let end = self
            .text
            .floor_char_boundary(span.end.clamp(start, line.end));
        let location = Location::new(
            &self.text[line.clone()],
            self.text[..start]
                .bytes()
                .filter(|&byte| byte == b'\n')
                .count()
                + 1,
            self.text[line.start..start].chars().count() + 1,
            self.text[start..end].chars().count(),
        );
        Diagnostic {
            location: Some(Box::new(location)),
            ..Diagnostic::error(message).in_file(&self.name)
        }
    }

    /// An error at the word that starts at a line and column, both from 1.
    pub fn error_at(&self, line: usize, column: usize, message: impl AsRef<str>) -> Diagnostic {
        let mut lines = self.text.split_inclusive('\n');
        let line_start: usize = lines
            .by_ref()
            .take(line.saturating_sub(1))
            .map(str::len)
            .sum();
        let text = lines.next().unwrap_or("").trim_end();
        let before: usize = text
            .chars()
            .take(column.saturating_sub(1))
            .map(char::len_utf8)
            .sum();
        let word = text[before..]
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next();
        let start = line_start + before;
        self.error(start..start + word.map_or(0, str::len), message)
    }

    /// The line that holds the byte `at`, without its line end.
    pub(crate) fn line_around(&self, at: usize) -> Span {
        let at = self.text.floor_char_boundary(at);
        let start = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        let end = self.text[at..]
            .find('\n')
            .map_or(self.text.len(), |length| at + length);
        start..end
    }
}

/// The text, and whether any of it was malformed.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let (pairs, rest) = bytes.as_chunks::<2>();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    let mut text = String::from_utf16_lossy(&units);
    if !rest.is_empty() {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    (
        text,
        !rest.is_empty() || String::from_utf16(&units).is_err(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_style_decodes_alike_and_is_saved_as_it_came() {
        let text = "name = \"Crème Ελλάς 🎈\"\nmoves = 3\n";
        for encoding in [Encoding::Utf8, Encoding::Utf16Le, Encoding::Utf16Be] {
            for (byte_order_mark, crlf) in
                [(false, false), (false, true), (true, false), (true, true)]
            {
                let style = TextFormat {
                    encoding,
                    byte_order_mark,
                    crlf,
                };
                let bytes = Source {
                    style,
                    ..Source::new("a", "")
                }
                .encode(text);
                let source = Source::decode("a", &bytes).unwrap();
                assert_eq!((source.text(), source.style), (text, style));
            }
        }
    }

    #[test]
    fn a_legacy_encoding_is_refused_at_its_first_accent() {
        let fault = Source::decode("a.toml", b"moves = 3\r\nname = \"Cr\xe8me\"").unwrap_err();
        assert_eq!(fault.place().unwrap(), "a.toml:2:11");
    }

    #[test]
    fn places_past_the_end_are_pulled_back() {
        let source = Source::new("a", "é\nb");
        assert_eq!(source.error(1..900, "x").place().unwrap(), "a:1:1");
        assert_eq!(source.error_at(2, 900, "x").place().unwrap(), "a:2:2");
        assert_eq!(source.error_at(900, 900, "x").place().unwrap(), "a:2:2");
    }
}
