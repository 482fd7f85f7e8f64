//! JPEG files.

use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace as Channels;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale, ScanlineReadStatus};

use super::{ColorSpace, Decoded, Job};

const END: u8 = 0xd9;
const SCAN: u8 = 0xda;
const RESTART_INTERVAL: u8 = 0xdd;
/// The decoder reads a little ahead, so it needs this after the last pixel of a file that has no
/// end marker. The marker itself would make it paint whatever is missing grey, without a word.
pub(super) const PADDING: [u8; 16] = [0; 16];
const ROWS_AT_ONCE: usize = 32;
/// The decoder holds a picture that it scales twice more: as planes, and as pixels.
const SCALED_COPIES: usize = 3;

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
        // There the decoder looks for a marker after the last pixel too.
        Survey { scans: 1, .. } if survey.has_every_restart() => bytes.extend([0xff, END]),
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

    let size = (width as u32, height as u32);
    let (exif, profile) = (decoder.exif().cloned(), decoder.icc_profile());
    let channels = output.num_components();

    let shrinker = if decoder.buffers_all_coefficients() == Some(true) {
        // A picture of several scans keeps two bytes for every sample until its last one. Reading
        // it by rows would keep them twice, so it is decoded whole, but as small as will do.
        let kept = 2.0 * survey.samples_per_pixel() * width as f64 * height as f64;
        let wanted = job.limits.scaled(size.0, size.1).0 as usize;
        let scales = [JpegScale::Eighth, JpegScale::Quarter, JpegScale::Half].into_iter();
        let mut scales = scales.filter_map(|it| Some((it, decoder.scaled_dimensions(it)?)));
        let scale = scales.find(|(_, small)| small.0 >= wanted - wanted / 10);
        let small = scale.map_or((width, height), |(_, small)| small);
        let length = small.0 * small.1 * channels;
        let copies = if scale.is_some() { SCALED_COPIES } else { 1 };
        job.start(size, kept + (copies * length + bytes.len()) as f64)?;
        let mut pixels = vec![0; length];
        match scale {
            Some((scale, _)) => decoder.decode_scaled_into(scale, &mut pixels),
            None => decoder.decode_into(&mut pixels),
        }
        .map_err(failed)?;
        drop(decoder);
        let mut shrinker = job.start((small.0 as u32, small.1 as u32), 0.0)?;
        shrinker.push(&pixels, channels);
        shrinker
    } else {
        let mut shrinker = job.start(size, bytes.len() as f64)?;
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
        shrinker
    };
    let mut raster = shrinker.finish().ok_or_else(cut_short)?;
    raster.original_size = size;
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
    /// The blocks of the picture, and how many lie between two restart markers.
    blocks: usize,
    interval: usize,
    restarts: usize,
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
                0xff | 0x00 | 0x01 | 0xd8 => {}
                0xd0..=0xd7 => self.restarts += 1,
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
            (0xc0..=0xc3 | 0xc9..=0xcb, &[_, _, _, h1, h2, w1, w2, count, ref components @ ..]) => {
                let samplings = components.as_chunks::<3>().0.iter().map(|it| it[1]);
                self.samples = samplings.clone().map(|it| (it >> 4) * (it & 15)).collect();
                let blocks = |pixels: [u8; 2], shift: u8| {
                    let factors = samplings.clone().map(|it| (it >> shift) & 15);
                    let most = factors.max().filter(|_| count > 1).unwrap_or(1).max(1);
                    usize::from(u16::from_be_bytes(pixels)).div_ceil(8 * usize::from(most))
                };
                self.blocks = blocks([w1, w2], 4) * blocks([h1, h2], 0);
            }
            (RESTART_INTERVAL, &[_, _, high, low]) => {
                self.interval = u16::from_be_bytes([high, low]).into();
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

    fn has_every_restart(&self) -> bool {
        self.restarts > 0 && (self.restarts + 1) * self.interval >= self.blocks
    }

    fn has_every_scan(&self) -> bool {
        self.scans > 0 && self.finished >= 64 * self.samples.len()
    }

    fn samples_per_pixel(&self) -> f64 {
        let most = self.samples.iter().copied().max().unwrap_or(1).max(1);
        self.samples.iter().copied().map(f64::from).sum::<f64>() / f64::from(most)
    }
}
