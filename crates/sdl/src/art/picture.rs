//! Anything that can be drawn at any size: a sprite, a mask or a photograph.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;
use std::sync::Arc;

use gridfall_svg::{Svg, SvgLimits};
use image::imageops::{self, FilterType};
use image::{ImageFormat, ImageReader, RgbaImage};

use super::{ArtError, ArtFile};
use crate::bitmap::{self, Bitmap};
use crate::color::Rgba;

const MAX_SVG_MEBIBYTES: usize = 2;
const SVG_LIMITS: SvgLimits = SvgLimits {
    noun: "a sprite",
    elements: 40_000,
    shapes: 20_000,
    pattern_size: 2.0,
    seconds: 3.0,
    least_side: 256,
    refuses_text: true,
};
const MAX_PNG_MEBIBYTES: usize = 16;
const MAX_PNG_SIDE: u32 = 4096;

/// An image that the canvas redraws at each size it is shown at. Clones share it.
#[derive(Clone)]
pub struct Picture {
    /// Equal for equal content, so the canvas keeps its bitmaps across a reload.
    pub(crate) digest: u64,
    /// What a fault in drawing it calls it.
    path: Arc<str>,
    content: Arc<PictureContent>,
}

enum PictureContent {
    Vector(Svg),
    /// Premultiplied, so that resampling leaves no fringe around transparent parts.
    Pixels(RgbaImage),
}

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
        Some(Self::from_image(
            hasher.finish(),
            "the picture",
            RgbaImage::from_raw(width, height, rgba)?,
        ))
    }

    /// Reads an SVG or a PNG, told apart by content, under the limits on sprites.
    pub fn load(file: ArtFile<'_>) -> Result<Self, ArtError> {
        let digest = file.digest();
        match image::guess_format(file.bytes) {
            Ok(ImageFormat::Png) => Ok(Self::from_image(digest, file.path, decode_png(file)?)),
            Ok(other) => Err(file.error(
                format!("this is a {other:?} image"),
                "a sprite is an SVG or a PNG",
            )),
            Err(_) => Ok(Self {
                digest,
                path: file.path.into(),
                content: Arc::new(PictureContent::Vector(read_svg(file)?)),
            }),
        }
    }

    /// The width divided by the height.
    pub fn aspect(&self) -> f32 {
        match &*self.content {
            PictureContent::Vector(svg) => svg.aspect(),
            PictureContent::Pixels(image) => image.width() as f32 / image.height() as f32,
        }
    }

    fn from_image(digest: u64, path: &str, mut image: RgbaImage) -> Self {
        for pixel in image.pixels_mut().filter(|pixel| pixel[3] != 255) {
            let [a, r, g, b] = Rgba::new(pixel[0], pixel[1], pixel[2], pixel[3])
                .pixel()
                .to_be_bytes();
            pixel.0 = [r, g, b, a];
        }
        Self {
            digest,
            path: path.into(),
            content: Arc::new(PictureContent::Pixels(image)),
        }
    }

    /// The memory that its decoded pixels hold.
    pub(super) fn bytes(&self) -> usize {
        match &*self.content {
            PictureContent::Vector(_) => 0,
            PictureContent::Pixels(image) => image.len(),
        }
    }

    /// Draws it `width` by `height`, inside a clear border of one pixel that keeps its edges smooth
    /// when it is turned or scaled.
    pub(crate) fn rasterize(&self, width: usize, height: usize) -> Result<Bitmap, ArtError> {
        let rgba = match &*self.content {
            PictureContent::Pixels(image) => {
                let shrinking = (width as u32) < image.width();
                let filter = if shrinking {
                    FilterType::Triangle
                } else {
                    FilterType::CatmullRom
                };
                imageops::resize(image, width as u32, height as u32, filter).into_raw()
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

fn read_svg(file: ArtFile<'_>) -> Result<Svg, ArtError> {
    file.check_size("an SVG sprite", MAX_SVG_MEBIBYTES)?;
    let text = file.text()?;
    Svg::read(&text, &SVG_LIMITS).map_err(|error| {
        let refusal = file.error(error.message, error.help);
        match error.span {
            Some(span) => refusal.at(&text, span.start),
            None => refusal,
        }
    })
}

fn decode_png(file: ArtFile<'_>) -> Result<RgbaImage, ArtError> {
    file.check_size("a PNG sprite", MAX_PNG_MEBIBYTES)?;
    let reader = || ImageReader::with_format(Cursor::new(file.bytes), ImageFormat::Png);
    let damaged = |error| file.error(format!("this PNG is damaged: {error}"), "export it again");
    let (width, height) = reader().into_dimensions().map_err(damaged)?;
    if width.max(height) > MAX_PNG_SIDE {
        let help = format!("a sprite may be at most {MAX_PNG_SIDE} pixels each way");
        return Err(file.error(format!("this PNG is {width} by {height} pixels"), help));
    }
    Ok(reader().decode().map_err(damaged)?.into_rgba8())
}
