//! One picture coded in AV1, as an AVIF file holds them.

use heifer::heifer_hevc_dec::recon::Frame;
use re_rav1d::pixel::YUVRange;
use re_rav1d::{Decoder, Error, Picture, PixelLayout, PlanarImageComponent, Settings};

/// Decodes `data` to planes like those of an HEVC picture, so that both are converted alike.
pub(super) fn decode(data: Vec<u8>, max_pixels: u64) -> Result<Frame, Error> {
    // The decoder would complain of this on standard error.
    if data.is_empty() {
        return Err(Error::InvalidArgument);
    }
    let mut settings = Settings::new();
    settings.set_n_threads(1);
    settings.set_max_frame_delay(1);
    settings.set_all_layers(false);
    settings.set_frame_size_limit(max_pixels.min(u32::MAX.into()) as u32);
    let mut decoder = Decoder::with_settings(&settings)?;
    match decoder.send_data(data, None, None, None) {
        Ok(()) | Err(Error::Again) => {}
        Err(error) => return Err(error),
    }
    let picture = decoder.get_picture()?;
    drop(decoder);
    Ok(to_frame(&picture))
}

fn to_frame(picture: &Picture) -> Frame {
    let (width, height) = (picture.width(), picture.height());
    let (chroma_format, chroma) = match picture.pixel_layout() {
        PixelLayout::I400 => (0, (0, 0)),
        PixelLayout::I420 => (1, (width.div_ceil(2), height.div_ceil(2))),
        PixelLayout::I422 => (2, (width.div_ceil(2), height)),
        PixelLayout::I444 => (3, (width, height)),
    };
    // The conversion takes the luma plane to be a whole multiple of the others, as HEVC's is.
    let padded = |side: u32, chroma: u32| {
        if chroma.is_multiple_of(side) {
            side
        } else {
            2 * chroma
        }
    };
    let widths = [padded(width, chroma.0), chroma.0, chroma.0];
    let heights = [padded(height, chroma.1), chroma.1, chroma.1];
    let depth = picture.bits_per_component().map_or(8, |bits| bits.0 as u8);
    let plane = |index: usize| {
        let (width, height) = (widths[index] as usize, heights[index] as usize);
        let mut samples = vec![0; width * height];
        if samples.is_empty() {
            return samples;
        }
        let component = PlanarImageComponent::from(index);
        let (stored, stride) = (picture.plane(component), picture.stride(component) as usize);
        for (row, stored) in samples.chunks_exact_mut(width).zip(stored.chunks(stride)) {
            if depth == 8 {
                (row.iter_mut().zip(stored)).for_each(|(sample, &byte)| *sample = byte.into());
            } else {
                let pairs = row.iter_mut().zip(stored.as_chunks().0);
                pairs.for_each(|(sample, &bytes)| {
                    *sample = u16::from_ne_bytes(bytes) & ((1 << depth) - 1)
                });
            }
        }
        samples
    };
    Frame {
        widths,
        heights,
        planes: [0, 1, 2].map(plane),
        bit_depth: [depth; 2],
        chroma_format,
        full_range: picture.color_range() == YUVRange::Full,
        matrix_coeffs: picture.matrix_coefficients() as u8,
    }
}
