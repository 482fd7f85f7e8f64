//! TIFF files, a strip or a row of tiles at a time.

use std::io::{BufRead, Seek};

use image::ImageFormat;
use image::metadata::Orientation;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::{ColorSpace, Decoded, Job, MAX_MEMORY, narrow, whole};
use crate::format::refuse_format;

const DNG_VERSION: Tag = Tag::Unknown(50706);
/// Values of the tags of the same names.
const SUBFILE_IS_PREVIEW: u32 = 1;
const PHOTOMETRIC_PALETTE: u32 = 3;
const COMPRESSION_JPEG: u32 = 7;
const EXTRA_IS_PREMULTIPLIED: u32 = 1;

pub(super) fn decode(mut file: impl BufRead + Seek, job: Job) -> Decoded {
    let failed = |error: TiffError| match error {
        TiffError::UnsupportedError(cause) => job.unsupported(cause),
        _ => job.damaged(error),
    };
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_MEMORY as usize;
    limits.intermediate_buffer_size = MAX_MEMORY as usize;
    let mut decoder = Decoder::new(&mut file).map_err(failed)?.with_limits(limits);
    let mut number = |tag| {
        let numbers = decoder.find_tag_unsigned_vec::<u32>(tag).ok()??;
        numbers.first().copied()
    };
    // A camera's raw file is a TIFF whose first picture is a small preview.
    let is_preview = number(Tag::NewSubfileType) == Some(SUBFILE_IS_PREVIEW);
    let is_palette = number(Tag::PhotometricInterpretation) == Some(PHOTOMETRIC_PALETTE);
    let is_jpeg = number(Tag::Compression) == Some(COMPRESSION_JPEG);
    let is_premultiplied = number(Tag::ExtraSamples) == Some(EXTRA_IS_PREMULTIPLIED);
    let is_plain =
        [Tag::PlanarConfiguration, Tag::SampleFormat].map(|tag| number(tag).unwrap_or(1)) == [1, 1];
    let orientation = number(Tag::Orientation).and_then(|it| Orientation::from_exif(it as u8));
    if is_preview || matches!(decoder.find_tag(DNG_VERSION), Ok(Some(_))) {
        return Err(refuse_format("camera raw"));
    } else if is_palette {
        return Err(job.unsupported("its colours are indexed"));
    }
    let color = decoder.colortype().map_err(failed)?;
    let channels = match color {
        ColorType::Gray(8 | 16) if is_plain => 1,
        ColorType::GrayA(8 | 16)
        | ColorType::Multiband {
            bit_depth: 8 | 16,
            num_samples: 2,
        } if is_plain => 2,
        ColorType::RGB(8 | 16) if is_plain => 3,
        ColorType::YCbCr(8) if is_plain && is_jpeg => 3,
        ColorType::RGBA(8 | 16) if is_plain => 4,
        _ => {
            file.rewind()?;
            return whole::decode(file, ImageFormat::Tiff, job);
        }
    };

    let (width, height) = decoder.dimensions().map_err(failed)?;
    let (chunk_width, chunk_height) = decoder.chunk_dimensions();
    let (chunk_width, chunk_height) = (chunk_width.max(1), chunk_height.clamp(1, height.max(1)));
    let columns = width.div_ceil(chunk_width);
    // A chunk of 16 bits is held at 8 too, and a compressed one may be held twice.
    let band = f64::from(columns) * f64::from(chunk_width) * f64::from(chunk_height);
    let copies = if color.bit_depth() == 16 || is_jpeg {
        3.0
    } else {
        1.0
    };
    let mut shrinker = job.start((width, height), band * channels as f64 * copies)?;
    let mut row = Vec::new();
    for band in 0..height.div_ceil(chunk_height) {
        let mut chunks = Vec::new();
        for index in band * columns..(band + 1) * columns {
            let samples = match decoder.read_chunk(index).map_err(failed)? {
                DecodingResult::U8(samples) => samples,
                DecodingResult::U16(samples) => samples.into_iter().map(narrow).collect(),
                _ => return Err(job.unsupported("its samples are not whole numbers")),
            };
            chunks.push((
                decoder.chunk_data_dimensions(index).0 as usize * channels,
                samples,
            ));
        }
        for y in 0..chunk_height as usize {
            row.clear();
            for (stride, samples) in &chunks {
                row.extend(
                    samples
                        .get(y * stride..(y + 1) * stride)
                        .unwrap_or_default(),
                );
            }
            if color == ColorType::YCbCr(8) {
                row.as_chunks_mut().0.iter_mut().for_each(ycbcr_to_rgb);
            }
            shrinker.push(&row, channels);
        }
    }
    let mut raster = (shrinker.finish()).ok_or_else(|| job.damaged("it is cut short"))?;
    if is_premultiplied {
        raster.demultiply();
    }
    Ok((
        raster.turn(orientation.unwrap_or(Orientation::NoTransforms)),
        ColorSpace::of_profile(decoder.get_tag_u8_vec(Tag::IccProfile).ok()),
    ))
}

/// As JPEG defines it.
fn ycbcr_to_rgb(pixel: &mut [u8; 3]) {
    let [luma, blue, red] = pixel.map(f32::from);
    let (blue, red) = (blue - 128.0, red - 128.0);
    let offsets = [
        1.402 * red,
        -0.344_136 * blue - 0.714_136 * red,
        1.772 * blue,
    ];
    *pixel = offsets.map(|offset| (luma + offset + 0.5) as u8);
}
