use std::io::Cursor;
use std::path::PathBuf;

use gridfall_content::{File, Picture, limits};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

pub(crate) fn encode(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// The name never matches the content.
pub(crate) fn decode(bytes: &[u8]) -> Result<Picture, String> {
    Picture::decode(&File::from_bytes("a.txt", bytes)).map_err(|fault| fault.message)
}

pub(crate) const CORNERS: [[u8; 3]; 4] =
    [[220, 20, 20], [20, 220, 20], [20, 20, 220], [220, 220, 20]];

/// Red and green above, blue and yellow below.
pub(crate) fn quarters(width: u32, height: u32) -> DynamicImage {
    let color = |x, y| Rgb(CORNERS[usize::from(x >= width / 2) + 2 * usize::from(y >= height / 2)]);
    RgbImage::from_fn(width, height, color).into()
}

#[track_caller]
pub(crate) fn assert_corners(picture: &Picture, expected: [[u8; 3]; 4]) {
    let (right, bottom) = (picture.width - 1, picture.height - 1);
    for ((x, y), expected) in [(0, 0), (right, 0), (0, bottom), (right, bottom)]
        .into_iter()
        .zip(expected)
    {
        let pixel = &picture.rgba[(y * picture.width + x) as usize * 4..][..4];
        let is_close = pixel
            .iter()
            .zip(expected)
            .all(|(found, expected)| found.abs_diff(expected) < 12);
        assert!(
            is_close && pixel[3] == 255,
            "{pixel:?} at {x},{y}, not {expected:?}"
        );
    }
}

#[test]
fn every_format_is_known_by_its_content() {
    for format in [
        ImageFormat::Jpeg,
        ImageFormat::Png,
        ImageFormat::Gif,
        ImageFormat::WebP,
        ImageFormat::Bmp,
        ImageFormat::Tiff,
    ] {
        let picture = decode(&encode(&quarters(48, 32), format)).unwrap();
        assert_eq!((picture.width, picture.height), (48, 32), "{format:?}");
        assert_corners(&picture, CORNERS);
    }
    let svg = "\u{feff}<?xml version='1.0'?><svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 2'>\
               <rect width='4' height='2' fill='#dc1414'/></svg>";
    let picture = decode(svg.as_bytes()).unwrap();
    assert_eq!(
        (picture.width, picture.height),
        (limits::SVG_SIZE, limits::SVG_SIZE / 2)
    );
    assert_corners(&picture, [CORNERS[0]; 4]);
}

#[test]
fn grey_sixteen_bit_cmyk_and_transparent_pictures_look_right() {
    let png = |image: DynamicImage| decode(&encode(&image, ImageFormat::Png)).unwrap();
    assert_corners(&png(quarters(8, 8).to_rgb16().into()), CORNERS);
    let grey = DynamicImage::from(image::GrayImage::from_pixel(8, 8, [90].into()));
    assert_corners(&png(grey.to_luma16().into()), [[90; 3]; 4]);
    assert_corners(
        &decode(&encode(&grey, ImageFormat::Jpeg)).unwrap(),
        [[90; 3]; 4],
    );
    assert_corners(&decode(include_bytes!("cmyk.jpg")).unwrap(), CORNERS);

    let clear = DynamicImage::new_rgba8(8, 8);
    assert_corners(&png(clear.clone()), [[245, 242, 235]; 4]);
    let mask = Picture::decode_mask(&File::from_bytes("a", encode(&clear, ImageFormat::Png)));
    assert_eq!(mask.unwrap().rgba[3], 0);
}

#[test]
fn each_exif_orientation_comes_out_upright() {
    let upright = quarters(48, 32);
    let stored = [
        upright.clone(),
        upright.fliph(),
        upright.rotate180(),
        upright.flipv(),
        upright.rotate90().fliph(),
        upright.rotate270(),
        upright.rotate270().fliph(),
        upright.rotate90(),
    ];
    for (orientation, image) in (1u8..).zip(stored) {
        let jpeg = encode(&image, ImageFormat::Jpeg);
        let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let picture =
            decode(&[&jpeg[..2], exif, &[orientation], &[0; 6], &jpeg[2..]].concat()).unwrap();
        assert_eq!(
            (picture.width, picture.original_size),
            (48, (48, 32)),
            "{orientation}"
        );
        assert_corners(&picture, CORNERS);
    }
}

#[test]
fn a_large_picture_is_scaled_to_the_working_size_and_keeps_its_shape() {
    let picture = decode(&encode(&quarters(5000, 100), ImageFormat::Bmp)).unwrap();
    assert_eq!(
        (picture.width, picture.height, picture.original_size),
        (2048, 41, (5000, 100))
    );
    assert_corners(&picture, CORNERS);
}

#[test]
fn a_bad_picture_gets_its_cause() {
    for format in [
        ImageFormat::Jpeg,
        ImageFormat::Png,
        ImageFormat::Gif,
        ImageFormat::WebP,
        ImageFormat::Bmp,
    ] {
        let bytes = encode(&quarters(256, 256), format);
        let cause = decode(&bytes[..bytes.len() * 3 / 4]).unwrap_err();
        assert!(cause.contains("picture is damaged"), "{format:?}: {cause}");
    }
    assert_eq!(decode(b"").unwrap_err(), "this file is empty");
    assert_eq!(
        decode(b"BMW owners' club").unwrap_err(),
        "this is not a picture"
    );
    assert_eq!(
        decode(b"\0\0\0\x18ftypcrx \0\0\0\0").unwrap_err(),
        "camera raw pictures are not supported"
    );

    let mut huge = encode(&quarters(8, 8), ImageFormat::Bmp);
    huge[18..26].copy_from_slice(&[20_000u32.to_le_bytes(), 20_000u32.to_le_bytes()].concat());
    assert_eq!(
        decode(&huge).unwrap_err(),
        "this picture is too large: 20000x20000, and the limit is 260 megapixels"
    );
}

#[test]
fn an_svg_stays_inside_its_limits() {
    for (body, cause) in [
        ("<g>".into(), "not a well-formed SVG"),
        (
            "<pattern id='p' width='100000' height='100000' patternUnits='userSpaceOnUse'>\
             <rect width='1' height='1'/></pattern><rect width='9' height='9' fill='url(#p)'/>"
                .into(),
            "a pattern that is too large",
        ),
        ("<g a='/>'>".repeat(100_000), "nested too deeply"),
        (
            "<g/> ".repeat(limits::SVG_ELEMENTS as usize + 1),
            "too many elements",
        ),
        (" ".repeat(limits::SVG_BYTES as usize), "at most 8 MiB"),
    ] {
        let svg = format!("<svg xmlns='http://www.w3.org/2000/svg'>{body}</svg>");
        assert!(
            decode(svg.as_bytes()).unwrap_err().contains(cause),
            "{cause}"
        );
    }
}

#[test]
#[ignore = "needs GRIDFALL_SHARED_DATA"]
fn shared_photos_come_out_upright() {
    let photos = PathBuf::from(std::env::var_os("GRIDFALL_SHARED_DATA").unwrap()).join("photos");
    let open = |orientation| {
        Picture::decode(&File::open(
            &photos.join(format!("Landscape_{orientation}.jpg")),
        ))
        .unwrap()
    };
    let upright = open(1);
    for orientation in [1, 3, 5, 6, 8] {
        let picture = open(orientation);
        assert_eq!((picture.width, picture.height), (1800, 1200));
        let difference: u64 = picture
            .rgba
            .iter()
            .zip(&upright.rgba)
            .map(|(a, b)| u64::from(a.abs_diff(*b)))
            .sum();
        // The photos differ by the number printed on each, and by JPEG's noise.
        assert!(
            difference / (upright.rgba.len() as u64) < 4,
            "{orientation}"
        );
    }
}
