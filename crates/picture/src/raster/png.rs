//! PNG files.

use std::io::{BufRead, Seek};

use png::{Decoder, DecodingError, Limits, Transformations};

use super::{ColorSpace, Decoded, Job};

/// What the decoder may spend on a row, a colour profile and other chunks.
const CHUNK_BYTES: usize = 64 << 20;

pub(super) fn decode(file: impl BufRead + Seek, job: Job) -> Decoded {
    let failed = |error: DecodingError| job.damaged(error);
    let mut decoder = Decoder::new_with_limits(file, Limits { bytes: CHUNK_BYTES });
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    let mut reader = decoder.read_info().map_err(failed)?;
    let (size, channels) = (reader.info().size(), reader.output_color_type().0.samples());
    // An interlaced picture has no finished row until its last pass.
    let whole =
        (reader.info().interlaced).then(|| reader.output_buffer_size().unwrap_or(usize::MAX));
    let mut shrinker = job.start(size, whole.unwrap_or(0) as f64)?;
    if let Some(bytes) = whole {
        let mut rows = vec![0; bytes];
        reader.next_frame(&mut rows).map_err(failed)?;
        shrinker.push(&rows, channels);
    }
    while !shrinker.is_complete()
        && let Some(row) = reader.next_row().map_err(failed)?
    {
        shrinker.push(row.data(), channels);
    }
    let raster = (shrinker.finish()).ok_or_else(|| job.damaged("it is cut short"))?;
    let info = reader.info();
    let space = match info.coding_independent_code_points {
        Some(codes) => ColorSpace::Numbered {
            primaries: codes.color_primaries,
            transfer: codes.transfer_function,
        },
        None => ColorSpace::of_profile(info.icc_profile.as_deref().map(<[u8]>::to_vec)),
    };
    Ok((raster.turn_by_exif(info.exif_metadata.as_deref()), space))
}
