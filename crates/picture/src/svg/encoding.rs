//! An SVG file's bytes as text.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::MAX_SVG_BYTES;
use crate::Fault;
use crate::format::GZIP;

/// Unpacks `bytes` if they are compressed, and decodes them as their first line says.
pub(super) fn decode(mut bytes: Vec<u8>) -> Result<String, Fault> {
    if bytes.starts_with(GZIP) {
        let packed = std::mem::take(&mut bytes);
        let mut unpacker = flate2::read::GzDecoder::new(&packed[..]).take(MAX_SVG_BYTES + 1);
        unpacker.read_to_end(&mut bytes).map_err(|error| {
            let message = format!("this compressed SVG is damaged: {error}");
            Fault::new(message, "copy or export it again")
        })?;
    }
    if bytes.len() as u64 > MAX_SVG_BYTES {
        let message = format!("an SVG file may be at most {} MiB", MAX_SVG_BYTES >> 20);
        return Err(Fault::new(message, "simplify it, or save it as a PNG"));
    }
    let encoding = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(Fault::new(
                "this file is saved as UTF-32",
                "save it as UTF-8",
            ));
        }
        // Without a mark, UTF-16 shows by the zero byte of its first, ASCII, character.
        [1..=0x7f, 0, ..] => UTF_16LE,
        [0, 1..=0x7f, ..] => UTF_16BE,
        _ => declared(&bytes).unwrap_or(UTF_8),
    };
    // A byte-order mark overrules the choice.
    let (text, encoding, is_faulty) = encoding.decode(&bytes);
    if is_faulty {
        let message = format!("this character is not {}", encoding.name());
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(Fault::new(message, "save the file as UTF-8").at(&text, at));
    }
    Ok(text.into_owned())
}

/// The encoding that `<?xml ... encoding="..."?>` names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let (declaration, _) = start.strip_prefix("<?xml")?.split_once("?>")?;
    let label = declaration
        .split_once("encoding")?
        .1
        .split(['"', '\''])
        .nth(1)?;
    // A file in which "UTF-16" can be read a byte at a time has been saved as UTF-8 since.
    Some(Encoding::for_label_no_replacement(label.as_bytes())?.output_encoding())
}
