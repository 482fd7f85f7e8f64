//! Reads a picture that a stranger may have made, for sprites and for puzzles, and finds fonts.
//!
//! This crate is internal to Gridfall: any release may change it. It opens no file that a picture
//! names. The only files that it opens are the system's fonts.

#![doc(hidden)]

mod fault;
pub mod fonts;
mod format;
mod raster;
mod svg;

use std::io::{BufRead, Read, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use fault::{Fault, line_and_column};
use format::Format;
pub use format::{EXTENSIONS, HEAD_BYTES, is_picture};
pub use raster::{MAX_MEMORY, MAX_PIXELS, MAX_SIDE, Raster, RasterLimits, shrink};
pub use svg::{MAX_DEPTH, MAX_SVG_BYTES, Svg, SvgLimits};

/// A picture that has been read.
pub enum Content {
    /// Shapes, which can be drawn at any size.
    Vector(Svg),
    /// Pixels.
    Raster(Raster),
}

/// Reads a picture of any format, known by its content. Also gives a warning for each part of it
/// that will not look as its maker meant.
pub fn read(
    mut file: impl BufRead + Seek,
    raster_limits: RasterLimits,
    svg_limits: &SvgLimits,
) -> Result<(Content, Vec<Fault>), Fault> {
    let mut head = Vec::new();
    file.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    file.rewind()?;
    let read = || match Format::of(&head)? {
        Format::Svg => {
            let mut bytes = Vec::new();
            file.take(MAX_SVG_BYTES + 1).read_to_end(&mut bytes)?;
            let (svg, warnings) = Svg::read(bytes, svg_limits)?;
            Ok((Content::Vector(svg), warnings))
        }
        Format::Raster(format) => {
            let (raster, warning) = raster::decode(file, format, raster_limits)?;
            Ok((Content::Raster(raster), Vec::from_iter(warning)))
        }
    };
    // The decoders are other people's code, reading other people's files.
    catch_unwind(AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(Fault::new("this picture is damaged", "export it again")))
}
