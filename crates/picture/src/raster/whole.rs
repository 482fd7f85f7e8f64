//! The formats whose decoders give the whole picture at once: GIF, WebP, BMP and the rarer TIFFs.

use std::io::{BufRead, Seek};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::{ColorSpace, Decoded, Job, MAX_MEMORY};
use crate::Fault;

pub(super) fn decode(file: impl BufRead + Seek, format: ImageFormat, job: Job) -> Decoded {
    let failed = |error: ImageError| match error {
        ImageError::Limits(_) => Fault::new(
            format!("this {} picture is too large to decode", job.format.name()),
            "scale it down first",
        ),
        ImageError::Unsupported(error) => job.unsupported(error),
        _ => job.damaged(error),
    };
    let mut reader = ImageReader::with_format(file, format);
    let mut allowed = image::Limits::default();
    allowed.max_alloc = Some(MAX_MEMORY);
    reader.limits(allowed);
    let mut decoder = reader.into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    let (pixels, bytes) = (
        f64::from(width) * f64::from(height),
        decoder.total_bytes() as f64,
    );
    let working = match format {
        ImageFormat::WebP => 4.0 * pixels,
        // It is held as stored too, where four inks may stand for three colours.
        ImageFormat::Tiff => bytes * 4.0 / 3.0,
        _ => 0.0,
    };
    let mut shrinker = job.start((width, height), bytes + working)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let space = ColorSpace::of_profile(decoder.icc_profile().unwrap_or_default());
    let image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    let channels = image.color().channel_count();
    if image.color().bytes_per_pixel() == channels {
        shrinker.push(image.as_bytes(), channels.into());
    } else {
        (0..height).for_each(|y| shrinker.push(&image.crop_imm(0, y, width, 1).into_rgba8(), 4));
    }
    let raster = (shrinker.finish()).ok_or_else(|| job.damaged("it is cut short"))?;
    Ok((raster.turn(orientation), space))
}
