//! The pictures that an SVG holds as `data:` links.
//!
//! Each goes through the same reader as a file would, under the same limits. The renderer gets a
//! plain PNG of the result, so its own decoders never meet a stranger's bytes.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::{Arc, Mutex, PoisonError};

use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use resvg::usvg::{self, ImageKind};

use super::cost::Work;
use super::{Svg, SvgLimits, Warnings};
use crate::Fault;
use crate::format::{Format, HEAD_BYTES};
use crate::raster::{self, Raster, RasterLimits};

/// The pixels of all of one file's bitmaps, before they are scaled down.
const MOST_PIXELS: u64 = 64_000_000;
const SCALED: RasterLimits = RasterLimits {
    longer_side: 2048,
    shorter_side: 0,
};
/// A bitmap that cannot be read has taken time too. It counts as this many pixels.
const FAULTY_PIXELS: u64 = MOST_PIXELS / 8;
/// How often an SVG may show others. They share as much time as it has itself.
const MOST_DRAWINGS: u32 = 32;

pub(super) struct Embedded<'a> {
    limits: SvgLimits,
    is_embedded_itself: bool,
    warnings: &'a Warnings,
    read: Mutex<ReadSoFar>,
}

#[derive(Default)]
struct ReadSoFar {
    bitmaps: HashMap<Arc<Vec<u8>>, Option<ImageKind>>,
    pixels: u64,
    drawings: u32,
}

impl ReadSoFar {
    fn is_too_much(&self) -> bool {
        self.pixels > MOST_PIXELS || self.drawings > MOST_DRAWINGS
    }
}

impl<'a> Embedded<'a> {
    pub(super) fn new(limits: SvgLimits, is_embedded_itself: bool, warnings: &'a Warnings) -> Self {
        Self {
            limits,
            is_embedded_itself,
            warnings,
            read: Mutex::default(),
        }
    }

    /// The picture in `bytes`, or a warning and nothing.
    pub(super) fn picture(&self, bytes: Arc<Vec<u8>>) -> Option<ImageKind> {
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        if read.is_too_much() {
            return None;
        } else if let Some(known) = read.bitmaps.get(&bytes) {
            return known.clone();
        }
        let format = Format::of(&bytes[..bytes.len().min(HEAD_BYTES as usize)]);
        let is_drawing = format == Ok(Format::Svg);
        let picture = format.and_then(|format| match format {
            Format::Svg if self.is_embedded_itself => Err(Fault::new(
                "it is inside another embedded SVG",
                "copy its shapes into this file",
            )),
            Format::Svg => {
                read.drawings += 1;
                let seconds = self.limits.seconds / f64::from(MOST_DRAWINGS);
                let limits = SvgLimits {
                    seconds,
                    ..self.limits
                };
                let text = super::encoding::decode(bytes.to_vec())?;
                let warnings = Warnings::default();
                let tree = Svg::parse(&text, &limits, true, &warnings)?;
                for fault in warnings.placed_in(&text) {
                    self.warnings.add(Fault {
                        position: None,
                        ..fault
                    });
                }
                Ok(ImageKind::SVG(tree))
            }
            Format::Raster(format) => {
                let decoded = raster::decode(Cursor::new(&bytes[..]), format, SCALED);
                let (raster, warning) = decoded.inspect_err(|_| read.pixels += FAULTY_PIXELS)?;
                read.pixels +=
                    u64::from(raster.original_size.0) * u64::from(raster.original_size.1);
                warning
                    .into_iter()
                    .for_each(|fault| self.warnings.add(fault));
                for_renderer(&raster)
                    .ok_or_else(|| Fault::new("it has no pixels", "export it again"))
            }
        });
        let warn = |Fault { message, help, .. }| {
            let message = format!("an embedded picture is not drawn: {message}");
            self.warnings.add(Fault::new(message, help));
        };
        let picture = picture.map_err(warn).ok();
        if !is_drawing {
            read.bitmaps.insert(bytes, picture.clone());
        }
        picture
    }

    /// Fails if pictures were left out for their number or size.
    pub(super) fn check(&self) -> Result<(), Work> {
        let read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let share = if self.is_embedded_itself {
            MOST_DRAWINGS
        } else {
            1
        };
        if read.is_too_much() || read.pixels > MOST_PIXELS / u64::from(share) {
            return Err(Work::Pictures);
        }
        Ok(())
    }
}

fn for_renderer(
    Raster {
        image,
        original_size,
    }: &Raster,
) -> Option<ImageKind> {
    let mut png = Vec::new();
    PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up)
        .write_image(
            image,
            image.width(),
            image.height(),
            image::ExtendedColorType::Rgba8,
        )
        .ok()?;
    let png = ImageKind::PNG(Arc::new(png));
    if image.dimensions() == *original_size {
        return Some(png);
    }
    // An `image` without a size takes its picture's, so the scaled one is wrapped to keep that.
    let size = format!("width='{}' height='{}'", original_size.0, original_size.1);
    let text = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' {size}><image {size} preserveAspectRatio='none' href='it'/></svg>"
    );
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| Some(png.clone()));
    let tree = usvg::Tree::from_str(&text, &Default::default(), &resolvers);
    tree.ok().map(ImageKind::SVG)
}
