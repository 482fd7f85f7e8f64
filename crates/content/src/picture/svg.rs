//! SVG files as puzzle pictures.

use gridfall_svg::{Svg, SvgError, SvgLimits};

use super::Picture;
use crate::{Diagnostic, File, Source, limits};

const LIMITS: SvgLimits = SvgLimits {
    noun: "a picture",
    elements: limits::SVG_ELEMENTS,
    shapes: 1_000_000,
    pattern_size: 3.0,
    seconds: 10.0,
    least_side: limits::SVG_SIZE,
    refuses_text: false,
};

/// Whether the bytes start like an SVG document.
pub(super) fn is_svg(bytes: &[u8]) -> bool {
    // Dropping all but ASCII reads the markup through a byte-order mark or UTF-16.
    let ascii = bytes
        .iter()
        .take(1 << 16)
        .filter(|byte| matches!(byte, 1..=0x7f));
    let start: String = ascii.map(|&byte| char::from(byte)).collect();
    start.trim_start().starts_with('<') && start.contains("<svg") && !start.contains("<html")
}

/// Draws an SVG file with [`limits::SVG_SIZE`] pixels on its longer side.
pub(super) fn decode(file: &File) -> Result<Picture, Diagnostic> {
    let refuse = |message: &str| Diagnostic::error(message).in_file(file.name());
    let bytes = file.bytes()?;
    if bytes.len() as u64 > limits::SVG_BYTES {
        let limit = limits::size(limits::SVG_BYTES);
        return Err(refuse(&format!("an SVG file may be at most {limit}")));
    }
    let source = Source::decode(file.name(), &bytes)?;
    let explain = |SvgError {
                       span,
                       message,
                       help,
                   }| {
        span.map_or_else(|| refuse(&message), |span| source.error(span, &message))
            .with_help(help)
    };
    let svg = Svg::read(source.text(), &LIMITS).map_err(explain)?;
    let (width, height) = svg.size_with_side(limits::SVG_SIZE);
    let pixmap = svg.draw((width, height)).map_err(explain)?;
    Ok(Picture {
        width,
        height,
        rgba: pixmap.take_demultiplied(),
        original_size: (width, height),
    })
}
