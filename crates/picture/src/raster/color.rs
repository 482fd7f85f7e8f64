//! Converting a picture's colours to sRGB.

use image::RgbaImage;
use moxcms::{CicpProfile, ColorProfile, DataColorSpace, Layout, MatrixCoefficients};

use crate::Fault;

/// Numbers that ITU-T H.273 gives to primaries and transfer curves.
const BT709: u8 = 1;
const UNSPECIFIED: u8 = 2;
const SRGB: u8 = 13;
const PQ: u8 = 16;
const HLG: u8 = 18;
/// The curves of video cameras. Viewers show a still picture that names one as if it were sRGB.
const VIDEO_CURVES: [u8; 5] = [BT709, UNSPECIFIED, 6, 14, 15];

/// What a file says that its numbers mean.
#[derive(Default)]
pub(super) enum ColorSpace {
    #[default]
    Srgb,
    Profile(Vec<u8>),
    Numbered {
        primaries: u8,
        transfer: u8,
    },
}

impl ColorSpace {
    pub(super) fn of_profile(profile: Option<Vec<u8>>) -> Self {
        let profile = profile.filter(|bytes| !bytes.is_empty());
        profile.map_or(Self::Srgb, Self::Profile)
    }

    /// Converts `image`, or leaves it as it is and gives a warning.
    pub(super) fn convert(&self, image: &mut RgbaImage) -> Result<(), Fault> {
        let converted = match *self {
            Self::Srgb => Ok(()),
            Self::Profile(ref bytes) => ColorProfile::new_from_slice(bytes)
                .map_err(|_| "is damaged")
                .and_then(|profile| apply(&profile, image)),
            Self::Numbered {
                primaries,
                transfer,
            } => apply_numbered(primaries, transfer, image),
        };
        converted.map_err(|cause| {
            let message = format!("its colour profile {cause}, so the colours may be off");
            Fault::new(message, "export it in sRGB")
        })
    }
}

const UNKNOWN: &str = "is of a kind that is not supported";

fn apply(profile: &ColorProfile, image: &mut RgbaImage) -> Result<(), &'static str> {
    let (layout, channels): (_, &[usize]) = match profile.color_space {
        DataColorSpace::Rgb => (Layout::Rgb, &[0, 1, 2]),
        DataColorSpace::Gray => (Layout::Gray, &[0]),
        DataColorSpace::Cmyk => return Err("is for printing inks (CMYK)"),
        _ => return Err(UNKNOWN),
    };
    // Some programs leave a grey profile on a picture that has been coloured since.
    if layout == Layout::Gray && image.pixels().any(|pixel| pixel[0] != pixel[2]) {
        return Ok(());
    }
    let srgb = ColorProfile::new_srgb();
    let transform = profile
        .create_transform_8bit(layout, &srgb, Layout::Rgb, Default::default())
        .map_err(|_| UNKNOWN)?;
    let (mut source, mut result) = (Vec::new(), vec![0; 3 * image.width() as usize]);
    let row_bytes = 4 * image.width() as usize;
    for row in image.chunks_exact_mut(row_bytes) {
        let pixels = row.as_chunks_mut::<4>().0;
        source.clear();
        source.extend(pixels.iter().flat_map(|it| channels.iter().map(|&n| it[n])));
        (transform.transform(&source, &mut result)).map_err(|_| UNKNOWN)?;
        for (pixel, color) in pixels.iter_mut().zip(result.as_chunks::<3>().0) {
            pixel[..3].copy_from_slice(color);
        }
    }
    Ok(())
}

fn apply_numbered(primaries: u8, transfer: u8, image: &mut RgbaImage) -> Result<(), &'static str> {
    let is_hdr = matches!(transfer, PQ | HLG);
    if is_hdr {
        let table: [u8; 256] = std::array::from_fn(|code| tone_map(transfer, code as f32 / 255.0));
        for channel in image.pixels_mut().flat_map(|pixel| &mut pixel.0[..3]) {
            *channel = table[usize::from(*channel)];
        }
    }
    let is_like_srgb = is_hdr || VIDEO_CURVES.contains(&transfer);
    let transfer = if is_like_srgb { SRGB } else { transfer };
    let primaries = if primaries == UNSPECIFIED {
        BT709
    } else {
        primaries
    };
    if (primaries, transfer) == (BT709, SRGB) {
        return Ok(());
    }
    let profile = ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: primaries.try_into().map_err(|_| UNKNOWN)?,
        transfer_characteristics: transfer.try_into().map_err(|_| UNKNOWN)?,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    });
    apply(&profile, image)
}

/// The sRGB code for a `signal` of high dynamic range, from 0 to 1. The curves are those of ITU-R
/// BT.2100. Light up to half of paper white is kept, and all above is squeezed into the other half.
fn tone_map(transfer: u8, signal: f32) -> u8 {
    const WHITE_NITS: f32 = 203.0;
    let nits = if transfer == PQ {
        let root = signal.powf(1.0 / 78.843_75);
        let ratio = (root - 0.835_937_5).max(0.0) / (18.851_562 - 18.6875 * root);
        10_000.0 * ratio.powf(1.0 / 0.159_301_76)
    } else if signal <= 0.5 {
        1000.0 * (signal * signal / 3.0).powf(1.2)
    } else {
        1000.0 * ((((signal - 0.559_910_7) / 0.178_832_77).exp() + 0.284_668_92) / 12.0).powf(1.2)
    };
    let light = nits / WHITE_NITS;
    let light = if light <= 0.5 {
        light
    } else {
        1.0 - 0.25 / light
    };
    let code = if light <= 0.003_130_8 {
        12.92 * light
    } else {
        1.055 * light.powf(1.0 / 2.4) - 0.055
    };
    (255.0 * code).round() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paper_white_of_both_hdr_curves_comes_out_equally_bright() {
        assert_eq!(
            [tone_map(PQ, 0.58), tone_map(HLG, 0.75)].map(|it| it / 4),
            [56; 2]
        );
        assert_eq!((tone_map(PQ, 0.0), tone_map(PQ, 1.0)), (0, 254));
    }
}
