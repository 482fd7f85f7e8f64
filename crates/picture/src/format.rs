//! Telling a picture's format from its first bytes.

use std::io::Read;

use image::ImageFormat;

use crate::Fault;

/// The endings of picture files' names, in lower case.
pub const EXTENSIONS: [&str; 16] = [
    "avif", "bmp", "gif", "heic", "heif", "hif", "jfif", "jpe", "jpeg", "jpg", "png", "svg",
    "svgz", "tif", "tiff", "webp",
];

/// How much of a file's start tells its format.
pub const HEAD_BYTES: u64 = 1 << 16;

pub(crate) const GZIP: &[u8] = b"\x1f\x8b";
pub(crate) const SAVE_AS: &str = "save it as JPEG, PNG, HEIC, AVIF, WebP, TIFF, GIF, BMP or SVG";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Raster(RasterFormat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RasterFormat {
    Avif,
    Bmp,
    Gif,
    Heic,
    Jpeg,
    Png,
    Tiff,
    WebP,
}

impl RasterFormat {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Avif => "AVIF",
            Self::Bmp => "BMP",
            Self::Gif => "GIF",
            Self::Heic => "HEIC",
            Self::Jpeg => "JPEG",
            Self::Png => "PNG",
            Self::Tiff => "TIFF",
            Self::WebP => "WebP",
        }
    }

    fn of(head: &[u8]) -> Option<Self> {
        Some(match (head.get(4..11), image::guess_format(head).ok()) {
            (Some(b"ftypavi"), _) => Self::Avif,
            (Some(b"ftyphei" | b"ftyphev" | b"ftypmif" | b"ftypmsf"), _) => Self::Heic,
            (_, Some(ImageFormat::Jpeg)) => Self::Jpeg,
            (_, Some(ImageFormat::Png)) => Self::Png,
            (_, Some(ImageFormat::Gif)) => Self::Gif,
            (_, Some(ImageFormat::WebP)) => Self::WebP,
            (_, Some(ImageFormat::Tiff)) => Self::Tiff,
            // Text can start with "BM" too, but holds no zero bytes.
            (_, Some(ImageFormat::Bmp)) if head.contains(&0) => Self::Bmp,
            // BigTIFF.
            _ if head.starts_with(b"II+\0") || head.starts_with(b"MM\0+") => Self::Tiff,
            _ => return None,
        })
    }
}

impl Format {
    /// The format of the file that starts with `head`, or why it cannot be read.
    pub(crate) fn of(head: &[u8]) -> Result<Self, Fault> {
        if let Some(name) = unsupported(head) {
            Err(refuse_format(name))
        } else if let Some(format) = RasterFormat::of(head) {
            Ok(Self::Raster(format))
        } else if is_svg(head) {
            Ok(Self::Svg)
        } else if head.is_empty() {
            Err(Fault::new("this file is empty", SAVE_AS))
        } else {
            Err(Fault::new("this is not a picture", SAVE_AS))
        }
    }
}

/// Whether a file that starts with `head` is a picture, of a format that can be read or not.
pub fn is_picture(head: &[u8]) -> bool {
    unsupported(head).is_some() || Format::of(head).is_ok()
}

pub(crate) fn refuse_format(name: &str) -> Fault {
    Fault::new(format!("{name} pictures are not supported"), SAVE_AS)
}

/// The name of a format that is known, but cannot be read.
fn unsupported(head: &[u8]) -> Option<&'static str> {
    let marks: [(usize, &[u8], &str); 12] = [
        (0, b"8BPS", "Photoshop"),
        (0, b"%PDF", "PDF"),
        (0, b"%!PS", "PostScript"),
        (0, b"gimp xcf", "GIMP"),
        (0, b"\0\0\x01\0", "icon"),
        (0, b"\xff\x0a", "JPEG XL"),
        (4, b"JXL \r\n", "JPEG XL"),
        (4, b"jP  \r\n", "JPEG 2000"),
        (0, b"II*\0\x10\0\0\0CR", "camera raw"),
        (4, b"ftypcrx ", "camera raw"),
        (0, b"FUJIFILMCCD", "camera raw"),
        (0, b"qoif", "QOI"),
    ];
    let has = |at: usize, mark: &[u8]| head.get(at..at + mark.len()) == Some(mark);
    let found = marks.into_iter().find(|&(at, mark, _)| has(at, mark));
    found.map(|(.., name)| name)
}

fn is_svg(head: &[u8]) -> bool {
    let mut unpacked = Vec::new();
    let head = if head.starts_with(GZIP) {
        // The head may end part of the way through, which is an error once all before it is read.
        let _ = (flate2::read::GzDecoder::new(head).take(HEAD_BYTES)).read_to_end(&mut unpacked);
        &unpacked
    } else {
        head
    };
    // Dropping all but ASCII reads the markup through a byte-order mark or UTF-16.
    let ascii = head.iter().filter(|byte| matches!(byte, 1..=0x7f));
    let start: String = ascii.map(|&byte| char::from(byte)).collect();
    let root = start.find("<svg").or_else(|| start.find(":svg"));
    start.trim_start().starts_with('<') && root.is_some_and(|at| !start[..at].contains("<html"))
}
