//! Pictures for the sliding puzzle.

use std::io::Read;
use std::path::Path;

use gridfall_picture::{Content, Fault, RasterLimits, SvgLimits};

use crate::{Diagnostic, Diagnostics, File, limits};

/// What shows through the transparent parts of a picture.
const PAPER: [u8; 3] = [245, 242, 235];
/// The pixels that a panorama keeps on its shorter side, since a board shows only a part of it.
const PANORAMA_SIDE: u32 = 700;

const SVG_LIMITS: SvgLimits = SvgLimits {
    noun: "a picture",
    elements: limits::SVG_ELEMENTS,
    shapes: 1_000_000,
    pattern_size: 3.0,
    seconds: 10.0,
    least_side: limits::SVG_SIZE,
};

/// A decoded picture: upright, in sRGB, and no larger than [`limits::WORKING_SIZE`] on a side.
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
    /// The endings of picture files' names, in lower case and without the dot.
    pub const EXTENSIONS: &'static [&'static str] = &gridfall_picture::EXTENSIONS;

    /// Decodes a JPEG, PNG, HEIC, AVIF, WebP, TIFF, GIF, BMP or SVG file, recognised by its content.
    ///
    /// The result is opaque: transparent parts are laid on a paper colour. A large photo
    /// takes a second or more, which is too long for the frame loop.
    pub fn decode(file: &File) -> Result<Self, Diagnostic> {
        Ok(Self::decode_mask(file)?.on_paper())
    }

    /// Like [`Picture::decode`], but keeps transparency.
    pub fn decode_mask(file: &File) -> Result<Self, Diagnostic> {
        Ok(Self::read(file, 0)?.0)
    }

    /// Like [`Picture::decode_mask`], with a warning for each part that is not drawn as it should
    /// be. A panorama is left longer than the working size.
    #[doc(hidden)]
    pub fn decode_for_board(file: &File) -> Result<(Self, Diagnostics), Diagnostic> {
        Self::read(file, PANORAMA_SIDE)
    }

    /// The picture laid on a paper colour.
    #[doc(hidden)]
    #[must_use]
    pub fn on_paper(mut self) -> Self {
        let pixels = self.rgba.as_chunks_mut::<4>().0.iter_mut();
        for pixel in pixels.filter(|pixel| pixel[3] < 255) {
            let alpha = u32::from(std::mem::replace(&mut pixel[3], 255));
            for (channel, paper) in pixel.iter_mut().zip(PAPER) {
                let mixed = u32::from(*channel) * alpha + u32::from(paper) * (255 - alpha);
                *channel = ((mixed + 127) / 255) as u8;
            }
        }
        self
    }

    /// The picture scaled down, if it must be, to at most `side` pixels each way.
    #[doc(hidden)]
    pub fn thumbnail(self, side: u32) -> Option<Self> {
        let image = gridfall_picture::shrink(&self.rgba, (self.width, self.height), side)?;
        Some(Self {
            width: image.width(),
            height: image.height(),
            rgba: image.into_raw(),
            original_size: self.original_size,
        })
    }

    fn read(file: &File, shorter_side: u32) -> Result<(Self, Diagnostics), Diagnostic> {
        let explain = |fault: Fault| {
            file.error_at(fault.position, &fault.message)
                .with_help(fault.help)
        };
        let raster_limits = RasterLimits {
            longer_side: limits::WORKING_SIZE,
            shorter_side,
        };
        let (content, warnings) =
            gridfall_picture::read(file.reader()?, raster_limits, &SVG_LIMITS).map_err(explain)?;
        let ((width, height), original_size, rgba) = match content {
            Content::Raster(it) => (it.image.dimensions(), it.original_size, it.image.into_raw()),
            Content::Vector(svg) => {
                let size = svg.size_with_side(limits::SVG_SIZE);
                (
                    size,
                    size,
                    svg.draw(size).map_err(explain)?.take_demultiplied(),
                )
            }
        };
        let picture = Self {
            width,
            height,
            rgba,
            original_size,
        };
        let warnings = warnings.into_iter().map(|fault| explain(fault).warning());
        Ok((picture, warnings.collect()))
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
    let file = std::fs::File::open(path);
    let read = file.and_then(|it| it.take(gridfall_picture::HEAD_BYTES).read_to_end(&mut head));
    read.is_ok() && gridfall_picture::is_picture(&head)
}
