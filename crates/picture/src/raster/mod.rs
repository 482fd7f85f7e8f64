//! Pictures made of pixels.
//!
//! Each decoder hands its rows to a [`Shrinker`] as they come, so a large photo is never held
//! whole unless its format demands that. Turning and colour conversion follow, on the small copy.

mod av1;
mod color;
mod heif;
mod jpeg;
mod png;
mod shrink;
mod tiff;
mod whole;

use std::fmt::Display;
use std::io::{BufRead, Seek, SeekFrom};

use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, RgbaImage};

use crate::Fault;
use crate::format::{RasterFormat, SAVE_AS};
use color::ColorSpace;
use shrink::Shrinker;

/// Pixels in a picture.
pub const MAX_PIXELS: u64 = 260_000_000;
/// Pixels on the longer side of a picture.
pub const MAX_SIDE: u32 = 65_535;
/// Bytes that decoding one picture may take.
pub const MAX_MEMORY: u64 = 480_000_000;

/// However long a panorama is, its result is no longer than this.
const LONGEST_RESULT: u32 = 8000;

/// The size that a larger picture is scaled down to.
#[derive(Clone, Copy, Debug)]
pub struct RasterLimits {
    /// Pixels on the longer side.
    pub longer_side: u32,
    /// A panorama is left longer than that, to keep this many pixels on its shorter side.
    pub shorter_side: u32,
}

/// A decoded picture: upright, in sRGB, and not premultiplied.
pub struct Raster {
    /// The pixels.
    pub image: RgbaImage,
    /// The upright width and height before any scaling.
    pub original_size: (u32, u32),
}

impl Raster {
    fn turn(mut self, orientation: Orientation) -> Self {
        let mut image = DynamicImage::from(self.image);
        image.apply_orientation(orientation);
        self.image = image.into_rgba8();
        if orientation.to_exif() >= 5 {
            self.original_size = (self.original_size.1, self.original_size.0);
        }
        self
    }

    fn turn_by_exif(self, exif: Option<&[u8]>) -> Self {
        let orientation = exif.and_then(Orientation::from_exif_chunk);
        self.turn(orientation.unwrap_or(Orientation::NoTransforms))
    }

    /// For a file whose colours have been multiplied by their alpha.
    fn demultiply(&mut self) {
        for pixel in self.image.pixels_mut() {
            let alpha = u32::from(pixel[3]).max(1);
            for channel in &mut pixel.0[..3] {
                *channel = (u32::from(*channel) * 255 / alpha).min(255) as u8;
            }
        }
    }
}

/// Decodes `file`. The warning is for colours that could not be converted.
pub(crate) fn decode(
    mut file: impl BufRead + Seek,
    format: RasterFormat,
    limits: RasterLimits,
) -> Result<(Raster, Option<Fault>), Fault> {
    let job = Job { format, limits };
    let (mut raster, space) = match format {
        RasterFormat::Jpeg => jpeg::decode(read_all(&mut file)?, job),
        RasterFormat::Avif | RasterFormat::Heic => heif::decode(&read_all(&mut file)?, job),
        RasterFormat::Png => png::decode(file, job),
        RasterFormat::Tiff => tiff::decode(file, job),
        RasterFormat::Bmp => whole::decode(file, ImageFormat::Bmp, job),
        RasterFormat::Gif => whole::decode(file, ImageFormat::Gif, job),
        RasterFormat::WebP => whole::decode(file, ImageFormat::WebP, job),
    }?;
    let warning = space.convert(&mut raster.image).err();
    Ok((raster, warning))
}

/// Averages rows of RGBA pixels down, if they must be, to at most `side` pixels each way.
pub fn shrink(rgba: &[u8], size: (u32, u32), side: u32) -> Option<RgbaImage> {
    let limits = RasterLimits {
        longer_side: side,
        shorter_side: 0,
    };
    let mut shrinker = Shrinker::new(size, limits.scaled(size.0, size.1));
    shrinker.push(rgba, 4);
    Some(shrinker.finish()?.image)
}

fn read_all(file: &mut (impl BufRead + Seek)) -> std::io::Result<Vec<u8>> {
    let length = file.seek(SeekFrom::End(0))?;
    file.rewind()?;
    // A growing buffer would take up to twice the room.
    let mut bytes = Vec::with_capacity(length as usize + jpeg::PADDING.len());
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What each decoder gives.
type Decoded = Result<(Raster, ColorSpace), Fault>;

/// What every decoder is told.
#[derive(Clone, Copy)]
struct Job {
    format: RasterFormat,
    limits: RasterLimits,
}

impl Job {
    fn damaged(self, cause: impl Display) -> Fault {
        let (name, cause) = (self.format.name(), cause.to_string());
        let message = format!("this {name} picture is damaged: {}", cause.trim());
        Fault::new(message, "copy or export it again")
    }

    fn unsupported(self, cause: impl Display) -> Fault {
        let name = self.format.name();
        let message = format!("this kind of {name} picture is not supported: {cause}");
        Fault::new(message, SAVE_AS)
    }

    /// Makes ready for the rows of a picture whose decoder needs `memory` bytes, if that is allowed.
    fn start(self, (width, height): (u32, u32), memory: f64) -> Result<Shrinker, Fault> {
        let pixels = u64::from(width) * u64::from(height);
        if pixels == 0 {
            return Err(Fault::new("this picture has no pixels", "export it again"));
        }
        let size = self.limits.scaled(width, height);
        let memory = memory + 4.0 * f64::from(size.0) * f64::from(size.1);
        let mut help = "scale it down first";
        let limit = if pixels > MAX_PIXELS {
            format!("the limit is {} megapixels", MAX_PIXELS / 1_000_000)
        } else if width.max(height) > MAX_SIDE {
            format!("the limit is {MAX_SIDE} pixels a side")
        } else if memory > MAX_MEMORY as f64 {
            help = "scale it down, or save it as a JPEG that is not progressive";
            let (needed, limit) = (memory / 1e6, MAX_MEMORY / 1_000_000);
            format!("decoding it takes {needed:.0} MB where the limit is {limit} MB")
        } else {
            return Ok(Shrinker::new((width, height), size));
        };
        let message = format!("this picture is too large: {width}x{height}, and {limit}");
        Err(Fault::new(message, help))
    }
}

impl RasterLimits {
    fn scaled(self, width: u32, height: u32) -> (u32, u32) {
        let (longer, shorter) = (f64::from(width.max(height)), f64::from(width.min(height)));
        let for_panorama = f64::from(self.shorter_side) / shorter;
        let scale = (f64::from(self.longer_side) / longer)
            .max(for_panorama.min(f64::from(LONGEST_RESULT) / longer))
            .min(1.0);
        let scaled = |side: u32| ((f64::from(side) * scale).round() as u32).max(1);
        (scaled(width), scaled(height))
    }
}

/// A sample of 16 bits, at 8.
fn narrow(sample: u16) -> u8 {
    ((u32::from(sample) + 128) / 257) as u8
}
