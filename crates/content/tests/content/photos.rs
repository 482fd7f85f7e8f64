//! Photos as cameras, phones and editors write them. Each file in `photos/` shows `quarters`.

use std::path::PathBuf;

use gridfall_content::{File, Picture};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::tiff::TiffEncoder;
use image::{ImageEncoder, ImageFormat, RgbImage};
use moxcms::ColorProfile;

use crate::pictures::{CORNERS, assert_corners, decode, encode, quarters};

fn photo(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/content/photos");
    std::fs::read(format!("{folder}/{name}")).unwrap()
}

#[test]
fn each_kind_of_photo_comes_out_upright_and_whole() {
    for name in [
        "plain.heic",
        "deep.heic",
        "plain.avif",
        "deep.avif",
        "turned.avif",
        "mirrored.avif",
        "progressive.jpg",
        "interlaced.png",
        "tiled.tiff",
        "deep.tiff",
        "planar.tiff",
        "jpeg.tiff",
        "turned.tiff",
    ] {
        let picture = decode(&photo(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"));
        assert_eq!((picture.width, picture.height), (99, 67), "{name}");
        assert_eq!(picture.original_size, (99, 67), "{name}");
        println!("{name}");
        assert_corners(&picture, CORNERS);
    }
}

#[test]
fn a_heic_of_tiles_is_put_together_with_its_transparency() {
    let mut image = quarters(530, 40).into_rgba8();
    (image
        .enumerate_pixels_mut()
        .filter(|(x, ..)| (200..300).contains(x)))
    .for_each(|(.., it)| it[3] = 0);
    let heic = heifer::encode_rgba8(530, 40, &image, &Default::default()).unwrap();
    assert!(heic.windows(4).any(|name| name == b"grid"));
    let picture = decode(&heic).unwrap();
    assert_eq!((picture.width, picture.height), (530, 40));
    assert_corners(&picture, CORNERS);
    assert_eq!(picture.rgba[250 * 4..][..4], [245, 242, 235, 255]);
}

#[test]
fn colour_profiles_are_converted_to_srgb() {
    // The conversions of CSS Color 4 give these.
    let stored = RgbImage::from_pixel(16, 16, [200, 100, 50].into());
    for (profile, expected) in [
        (ColorProfile::new_display_p3(), [215, 93, 31]),
        (ColorProfile::new_adobe_rgb(), [227, 100, 42]),
    ] {
        let icc = profile.encode().unwrap();
        fn write(mut encoder: impl ImageEncoder, image: &RgbImage, icc: &[u8]) {
            encoder.set_icc_profile(icc.to_vec()).unwrap();
            encoder
                .write_image(image, 16, 16, image::ExtendedColorType::Rgb8)
                .unwrap();
        }
        let (mut jpeg, mut png, mut tiff) = (Vec::new(), Vec::new(), Vec::new());
        write(JpegEncoder::new_with_quality(&mut jpeg, 100), &stored, &icc);
        write(PngEncoder::new(&mut png), &stored, &icc);
        write(
            TiffEncoder::new(std::io::Cursor::new(&mut tiff)),
            &stored,
            &icc,
        );
        let metadata = heifer::Metadata {
            icc_profile: Some(icc),
            ..Default::default()
        };
        let image = heifer::Image::filled(16, 16, 8, [200, 100, 50, 255]);
        let heic = heifer::encode_with_metadata(&image, &metadata, &Default::default()).unwrap();
        for bytes in [jpeg, png, tiff, heic] {
            let found = &decode(&bytes).unwrap().rgba[..3];
            let is_close = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 3);
            assert!(is_close, "{found:?}, not {expected:?}");
        }
        let mut faulty = Vec::new();
        write(PngEncoder::new(&mut faulty), &stored, &[7; 200]);
        let (picture, warnings) =
            Picture::decode_for_board(&File::from_bytes("a", faulty)).unwrap();
        assert_eq!(picture.rgba[..3], [200, 100, 50]);
        assert!(
            warnings[0]
                .message
                .starts_with("its colour profile is damaged")
        );
    }
}

#[test]
fn a_jpeg_needs_all_of_its_pixels_but_not_its_end_marker() {
    let baseline = encode(&quarters(256, 256), ImageFormat::Jpeg);
    for whole in [baseline, photo("progressive.jpg"), photo("restarts.jpg")] {
        assert!(decode(&whole[..whole.len() - 2]).unwrap() == decode(&whole).unwrap());
        assert_eq!(
            decode(&whole[..whole.len() * 3 / 4]).unwrap_err(),
            "this JPEG picture is damaged: it is cut short"
        );
    }
}

#[test]
fn a_large_progressive_jpeg_is_scaled_as_it_is_decoded() {
    let picture = decode(&photo("long-progressive.jpg")).unwrap();
    assert_eq!(
        (picture.width, picture.height, picture.original_size),
        (2048, 16, (8400, 64))
    );
    assert_corners(&picture, CORNERS);
}

#[test]
fn a_panorama_keeps_its_height_for_the_board() {
    let file = File::from_bytes("a", encode(&quarters(3000, 100), ImageFormat::Bmp));
    let (picture, _) = Picture::decode_for_board(&file).unwrap();
    assert_eq!((picture.width, picture.height), (3000, 100));
}

#[test]
fn a_damaged_photo_is_decoded_or_refused_but_never_ends_the_program() {
    let rounds = std::env::var("GRIDFALL_PHOTO_ROUNDS").map_or(40, |it| it.parse().unwrap());
    for name in [
        "plain.heic",
        "plain.avif",
        "deep.avif",
        "tiled.tiff",
        "progressive.jpg",
    ] {
        let (whole, mut refused) = (photo(name), 0);
        for round in 0..rounds {
            let mut bytes = whole.clone();
            for change in 0..1 + round % 3 {
                let random =
                    xxhash_rust::xxh3::xxh3_64(&[round, change].map(u32::to_le_bytes).concat());
                bytes[(random >> 8) as usize % whole.len()] = random as u8;
            }
            match decode(&bytes) {
                Ok(it) => assert_eq!(it.rgba.len(), (4 * it.width * it.height) as usize),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 0, "{name}");
    }
}

#[test]
#[ignore = "needs GRIDFALL_SHARED_DATA"]
fn shared_heif_and_tiff_pictures_decode() {
    let folder = PathBuf::from(std::env::var_os("GRIDFALL_SHARED_DATA").unwrap()).join("formats");
    let open = |name| Picture::decode(&File::open(&folder.join(name))).unwrap();
    let (heif, tiff) = (open("samplefilehub.heif"), open("Jobagent.tiff"));
    let bytes = std::fs::read(folder.join("samplefilehub.heif")).unwrap();
    let whole = heifer::decode(&bytes).unwrap().to_rgba8();
    assert_eq!(heif.rgba.len(), whole.len());
    assert!(heif.rgba.iter().zip(whole).all(|(a, b)| a.abs_diff(b) <= 2));
    assert_eq!(tiff.original_size, (264, 84));
}
