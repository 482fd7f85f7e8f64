//! JPEG files.

use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace as Channels;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, ScanlineReadStatus};

use super::{ColorSpace, Decoded, Job};

const END: u8 = 0xd9;
const SCAN: u8 = 0xda;
/// The decoder reads a little ahead, so it needs this after the last pixel of a file that has no
/// end marker. The marker itself would make it paint whatever is missing grey, without a word.
pub(super) const PADDING: [u8; 16] = [0; 16];
const ROWS_AT_ONCE: usize = 32;

pub(super) fn decode(mut bytes: Vec<u8>, job: Job) -> Decoded {
    let cut_short = || job.damaged("it is cut short");
    let failed = |error: DecodeErrors| match error {
        _ if error.is_recoverable_eof() => cut_short(),
        DecodeErrors::Unsupported(scheme) => job.unsupported(format_args!("{scheme:?}")),
        _ => job.damaged(error),
    };
    let survey = Survey::of(&bytes);
    match survey {
        Survey { has_end: true, .. } => {}
        Survey { scans: 1, .. } => bytes.extend(PADDING),
        // The last of several scans adds only the finest detail.
        _ if survey.has_every_scan() => bytes.extend([0xff, END]),
        _ => return Err(cut_short()),
    }
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&bytes[..]), options);
    decoder.decode_headers().map_err(failed)?;
    let output = match decoder.input_colorspace() {
        Some(Channels::Luma) => Channels::Luma,
        _ => Channels::RGB,
    };
    decoder.set_options(options.jpeg_set_out_colorspace(output));
    let (width, height) = decoder.dimensions().ok_or_else(cut_short)?;

    // A picture of several scans keeps two bytes for every sample until its last one.
    let kept = match decoder.buffers_all_coefficients() {
        Some(true) => 2.0 * survey.samples_per_pixel() * width as f64 * height as f64,
        _ => 0.0,
    };
    let mut shrinker = job.start((width as u32, height as u32), kept + bytes.len() as f64)?;
    let (exif, profile) = (decoder.exif().cloned(), decoder.icc_profile());
    let channels = output.num_components();
    let stride = width * channels;
    let (mut session, mut buffer) = (decoder.scanline_output(), vec![0; stride * ROWS_AT_ONCE]);
    while !shrinker.is_complete() {
        match (session.read_scanlines(&mut buffer, stride)).map_err(failed)? {
            ScanlineReadStatus::RowsProcessed { rows } if rows > 0 => {
                shrinker.push(&buffer[..rows * stride], channels);
            }
            _ => break,
        }
    }
    let raster = shrinker.finish().ok_or_else(cut_short)?;
    Ok((
        raster.turn_by_exif(exif.as_deref()),
        ColorSpace::of_profile(profile),
    ))
}

/// What a walk over a file's segments finds.
#[derive(Default)]
struct Survey {
    /// For each component, its samples in one block of the picture.
    samples: Vec<u8>,
    scans: usize,
    /// The coefficients of a block, over all components, whose last bit is in a scan that has begun.
    finished: usize,
    has_end: bool,
}

impl Survey {
    fn of(bytes: &[u8]) -> Self {
        let mut survey = Self::default();
        survey.has_end = survey.walk(bytes).is_some();
        survey
    }

    /// Gives `None` when the file stops before its end marker.
    fn walk(&mut self, bytes: &[u8]) -> Option<()> {
        let mut at = 2;
        loop {
            at += bytes.get(at..)?.iter().position(|&byte| byte == 0xff)? + 1;
            match *bytes.get(at)? {
                END => return Some(()),
                // Padding, an escaped 0xff in the picture's data, and markers with no body.
                0xff | 0x00 | 0x01 | 0xd0..=0xd8 => {}
                marker => {
                    let length = u16::from_be_bytes([*bytes.get(at + 1)?, *bytes.get(at + 2)?]);
                    self.note(marker, bytes.get(at + 1..at + 1 + usize::from(length))?);
                    at += 1 + usize::from(length);
                }
            }
        }
    }

    fn note(&mut self, marker: u8, segment: &[u8]) {
        match (marker, segment) {
            (0xc0..=0xc3 | 0xc9..=0xcb, [_, _, _, _, _, _, _, _, components @ ..]) => {
                let samplings = components.as_chunks::<3>().0.iter().map(|it| it[1]);
                self.samples = samplings.map(|it| (it >> 4) * (it & 15)).collect();
            }
            (SCAN, &[_, _, components, .., first, last, bits]) => {
                self.scans += 1;
                if bits & 15 == 0 {
                    let coefficients = usize::from(last.saturating_sub(first)) + 1;
                    self.finished += usize::from(components) * coefficients;
                }
            }
            _ => {}
        }
    }

    fn has_every_scan(&self) -> bool {
        self.scans > 0 && self.finished >= 64 * self.samples.len()
    }

    fn samples_per_pixel(&self) -> f64 {
        let most = self.samples.iter().copied().max().unwrap_or(1).max(1);
        self.samples.iter().copied().map(f64::from).sum::<f64>() / f64::from(most)
    }
}
