//! A picture of a level, to embed in the page.

use base64::prelude::{BASE64_STANDARD, Engine};
use gridfall_content::{Diagnostic, Diagnostics};
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;

use super::super::TestedLevel;
use crate::cli::{self, Context};
use gridfall_session::{Cancel, Session, Start};

const SIZE: (u32, u32) = (900, 640);
const QUALITY: u8 = 85;

/// The level as the window shows it, as a `data:` address. Missing art is reported, and costs
/// the report only this picture.
pub(super) fn of(tested: &TestedLevel, context: &Context) -> Option<String> {
    let jpeg = jpeg(tested, context)
        .inspect_err(|faults| cli::report(faults))
        .ok()?;
    Some(format!(
        "data:image/jpeg;base64,{}",
        BASE64_STANDARD.encode(jpeg)
    ))
}

fn jpeg(tested: &TestedLevel, context: &Context) -> Result<Vec<u8>, Diagnostics> {
    let mut start = Start::new(tested.level.id.clone());
    start.seed = Some(tested.game.seed());
    let session = Session::start(&context.data, &start, &Cancel::default())?;
    let mut pixels = gridfall_screens::render_still(&context.data, session, SIZE, None, false)?
        .0
        .to_rgba();
    let mut channels = (0..4).cycle();
    pixels.retain(|_| channels.next() != Some(3));
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, QUALITY)
        .encode(&pixels, SIZE.0, SIZE.1, ExtendedColorType::Rgb8)
        .map_err(|error| Diagnostic::error(format!("cannot encode the picture: {error}")))?;
    Ok(jpeg)
}
