//! Pictures for the sliding puzzle.

mod raster;
mod shrink;
mod svg;

use std::io::Read;
use std::path::Path;

use crate::{Diagnostic, File};

/// What shows through the transparent parts of a picture.
const PAPER: [u8; 3] = [245, 242, 235];

/// A decoded picture: upright, and no larger than [`limits::WORKING_SIZE`] on a side.
///
/// [`limits::WORKING_SIZE`]: crate::limits::WORKING_SIZE
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// Rows from the top, four bytes a pixel, not premultiplied.
    pub rgba: Vec<u8>,
    /// The upright width and height before any scaling.
    pub original_size: (u32, u32),
}

impl Picture {
    /// Decodes a JPEG, PNG, GIF, WebP, BMP or SVG file, recognised by its content.
    ///
    /// The result is opaque: transparent parts are laid on a paper colour. A large photo
    /// takes a second or so, which is too long for the frame loop.
    pub fn decode(file: &File) -> Result<Self, Diagnostic> {
        let mut picture = Self::decode_mask(file)?;
        for pixel in picture
            .rgba
            .as_chunks_mut::<4>()
            .0
            .iter_mut()
            .filter(|pixel| pixel[3] < 255)
        {
            let alpha = u32::from(std::mem::replace(&mut pixel[3], 255));
            for (channel, paper) in pixel.iter_mut().zip(PAPER) {
                let mixed = u32::from(*channel) * alpha + u32::from(paper) * (255 - alpha);
                *channel = ((mixed + 127) / 255) as u8;
            }
        }
        Ok(picture)
    }

    /// Like [`Picture::decode`], but keeps transparency.
    pub fn decode_mask(file: &File) -> Result<Self, Diagnostic> {
        let decode = || {
            if svg::is_svg(&file.head(1 << 16)?) {
                svg::decode(file)
            } else {
                raster::decode(file)
            }
        };
        // The decoders are other people's code, reading other people's files.
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode)).unwrap_or_else(|_| {
            Err(Diagnostic::error("this picture is damaged").in_file(file.name()))
        })
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({}x{})", self.width, self.height)
    }
}

/// Whether the ordinary file at `path` starts like a picture, of a kind we read or not.
pub(crate) fn is_picture(path: &Path) -> bool {
    let mut head = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut head));
    read.is_ok() && (svg::is_svg(&head) || raster::kind(&head).is_some())
}
