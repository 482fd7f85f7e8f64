//! Anything that can be drawn at any size: a sprite, a mask or a photograph.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;
use std::sync::Arc;

use gridfall_picture::{Content, Fault, RasterLimits, Svg, SvgLimits};
use image::imageops::{self, FilterType};
use image::{GenericImageView, RgbaImage, SubImage};

use super::{ArtError, ArtFile};
use crate::bitmap::{self, Bitmap};
use crate::color::Rgba;

const SVG_LIMITS: SvgLimits = SvgLimits {
    noun: "a sprite",
    elements: 40_000,
    shapes: 20_000,
    pattern_size: 2.0,
    seconds: 3.0,
    least_side: 256,
};
const RASTER_LIMITS: RasterLimits = RasterLimits {
    longer_side: 4096,
    shorter_side: 0,
};

/// An image that the canvas redraws at each size it is shown at. Clones share it.
#[derive(Clone)]
pub struct Picture {
    /// Equal for equal content, so the canvas keeps its bitmaps across a reload.
    pub(crate) digest: u64,
    /// What a fault in drawing it calls it.
    path: Arc<str>,
    content: Arc<PictureContent>,
    /// The corner and size of the part of its pixels that it shows, if not all.
    part: Option<[u32; 4]>,
    /// What of its file is not drawn as it should be.
    pub(super) warnings: Arc<[ArtError]>,
}

enum PictureContent {
    Vector(Svg),
    /// Premultiplied, so that resampling leaves no fringe around transparent parts.
    Pixels(RgbaImage),
}

// An SVG holds its fonts as trait objects, and never changes once it is read.
impl std::panic::RefUnwindSafe for PictureContent {}

impl Picture {
    /// A picture from rows of red, green, blue and alpha bytes, not premultiplied.
    ///
    /// Gives `None` if the size is zero or does not agree with the bytes.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Option<Self> {
        if rgba.is_empty() || rgba.len() as u128 != u128::from(width) * u128::from(height) * 4 {
            return None;
        }
        let mut hasher = DefaultHasher::new();
        (width, &rgba).hash(&mut hasher);
        let image = premultiplied(RgbaImage::from_raw(width, height, rgba)?);
        Some(Self {
            digest: hasher.finish(),
            path: "the picture".into(),
            content: Arc::new(PictureContent::Pixels(image)),
            part: None,
            warnings: Arc::default(),
        })
    }

    /// Reads a picture of any format, known by its content, under the limits on sprites.
    pub fn load(file: ArtFile<'_>) -> Result<Self, ArtError> {
        let explain = |fault: Fault| ArtError {
            position: fault.position,
            ..file.error(fault.message, fault.help)
        };
        let (content, warnings) =
            gridfall_picture::read(Cursor::new(file.bytes), RASTER_LIMITS, &SVG_LIMITS)
                .map_err(explain)?;
        let content = match content {
            Content::Vector(svg) => PictureContent::Vector(svg),
            Content::Raster(raster) => PictureContent::Pixels(premultiplied(raster.image)),
        };
        Ok(Self {
            digest: file.digest(),
            path: file.path.into(),
            content: Arc::new(content),
            part: None,
            warnings: warnings.into_iter().map(explain).collect(),
        })
    }

    /// The width divided by the height.
    pub fn aspect(&self) -> f32 {
        match &*self.content {
            PictureContent::Vector(svg) => svg.aspect(),
            PictureContent::Pixels(image) => {
                let shown = self.shown(image);
                shown.width() as f32 / shown.height() as f32
            }
        }
    }

    /// Its pixels, unless it is made of shapes.
    pub(super) fn pixels(&self) -> Option<&RgbaImage> {
        match &*self.content {
            PictureContent::Vector(_) => None,
            PictureContent::Pixels(image) => Some(image),
        }
    }

    /// A picture that shows only a `part` of the same pixels.
    pub(super) fn with_part(&self, part: [u32; 4]) -> Self {
        let mut hasher = DefaultHasher::new();
        (self.digest, part).hash(&mut hasher);
        Self {
            digest: hasher.finish(),
            part: Some(part),
            ..self.clone()
        }
    }

    /// The part of its `pixels` that it shows.
    pub(super) fn shown<'a>(&self, pixels: &'a RgbaImage) -> SubImage<&'a RgbaImage> {
        let [x, y, width, height] = self.part.unwrap_or([0, 0, pixels.width(), pixels.height()]);
        imageops::crop_imm(pixels, x, y, width, height)
    }

    /// Draws it `width` by `height`, inside a clear border of one pixel that keeps its edges smooth
    /// when it is turned or scaled.
    pub(crate) fn rasterize(&self, width: usize, height: usize) -> Result<Bitmap, ArtError> {
        let rgba = match &*self.content {
            PictureContent::Pixels(image) => {
                let image = self.shown(image);
                let shrinking = (width as u32) < image.width();
                let filter = if shrinking {
                    FilterType::Triangle
                } else {
                    FilterType::CatmullRom
                };
                imageops::resize(&*image, width as u32, height as u32, filter).into_raw()
            }
            PictureContent::Vector(svg) => svg
                .draw((width as u32, height as u32))
                .map_err(|error| self.error(error.message, error.help))?
                .take(),
        };
        let mut pixels = vec![0; (width + 2) * (height + 2)];
        let rows = pixels.chunks_exact_mut(width + 2).skip(1);
        for (row, source) in rows.zip(rgba.as_chunks().0.chunks_exact(width.max(1))) {
            for (pixel, &bytes) in row[1..].iter_mut().zip(source) {
                *pixel = bitmap::pack(bytes);
            }
        }
        Ok(Bitmap::new(width + 2, height + 2, pixels))
    }

    /// A fault in drawing it.
    pub(crate) fn error(&self, message: impl Into<String>, help: impl Into<String>) -> ArtError {
        ArtFile {
            path: &self.path,
            bytes: &[],
        }
        .error(message, help)
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({:016x})", self.digest)
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

fn premultiplied(mut image: RgbaImage) -> RgbaImage {
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] != 255) {
        let [a, r, g, b] = Rgba::new(pixel[0], pixel[1], pixel[2], pixel[3])
            .pixel()
            .to_be_bytes();
        pixel.0 = [r, g, b, a];
    }
    image
}
