//! Reads and draws an SVG that a stranger may have written, for sprites and for puzzle pictures.
//!
//! This crate is internal to Gridfall: any release may change it. It opens no file, whatever the
//! SVG names.

mod shapes;
mod xml;

use std::ops::Range;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

/// How deep elements may be nested.
pub const MAX_DEPTH: usize = 64;

/// What one use of SVG files allows.
#[derive(Clone, Copy, Debug)]
pub struct SvgLimits {
    /// What messages call the file, such as `a sprite`.
    pub noun: &'static str,
    /// The elements in the file.
    pub elements: u32,
    /// The shapes drawn, counting every use of a symbol, mask or pattern.
    pub shapes: usize,
    /// The longer side of a pattern's tile, in multiples of the drawing's.
    pub pattern_size: f32,
    /// Text cannot be drawn. This says whether to refuse it, or to leave it out.
    pub refuses_text: bool,
}

/// Why an SVG was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SvgError {
    /// The bytes of the text that are at fault, if the fault has a place.
    pub span: Option<Range<usize>>,
    /// What is wrong.
    pub message: String,
    /// What would mend it.
    pub help: String,
}

impl SvgError {
    fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            span: None,
            message: message.into(),
            help: help.into(),
        }
    }

    fn at(self, span: Range<usize>) -> Self {
        Self {
            span: Some(span),
            ..self
        }
    }
}

/// An SVG that is within its limits.
pub struct Svg(usvg::Tree);

impl Svg {
    /// Reads and checks `text`.
    pub fn read(text: &str, limits: &SvgLimits) -> Result<Self, SvgError> {
        let document = xml::parse(text, limits)?;
        let options = usvg::Options {
            // A `use` element nests what it names inside itself.
            max_depth: 2 * MAX_DEPTH as u32,
            ..Default::default()
        };
        // The default resolver would read any file that the SVG names.
        let mut resolvers = usvg::Resolvers::default();
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
        let tree = usvg::Tree::from_xmltree(&document, &options, &resolvers).map_err(|error| {
            let help = "it needs an <svg> element with a viewBox, such as viewBox=\"0 0 128 128\"";
            SvgError::new(format!("this SVG cannot be drawn: {error}"), help)
        })?;
        shapes::check(&tree, limits)?;
        Ok(Self(tree))
    }

    /// The width and height that the file gives itself.
    pub fn size(&self) -> (f32, f32) {
        (self.0.size().width(), self.0.size().height())
    }

    /// Draws it stretched to `width` by `height`, premultiplied. Gives `None` if a side is zero.
    pub fn draw(&self, width: u32, height: u32) -> Option<Pixmap> {
        let mut pixmap = Pixmap::new(width, height)?;
        let (own_width, own_height) = self.size();
        let scale = Transform::from_scale(width as f32 / own_width, height as f32 / own_height);
        resvg::render(&self.0, scale, &mut pixmap.as_mut());
        Some(pixmap)
    }
}
