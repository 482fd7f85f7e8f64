//! Reads and draws an SVG that a stranger may have written, for sprites and for puzzle pictures.
//!
//! This crate is internal to Gridfall: any release may change it. It opens no file, whatever the
//! SVG names.

#![doc(hidden)]

mod cost;
mod markup;
mod shapes;
mod watchdog;
mod xml;

use std::ops::Range;
use std::sync::Arc;

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};
use resvg::usvg;

use cost::Work;
use watchdog::WATCHDOG;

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
    /// The seconds that reading it, and then each drawing of it, may be estimated to take.
    pub seconds: f64,
    /// It is refused unless it can be drawn in that time with this many pixels on its longer side.
    pub least_side: u32,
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

    fn too_slow(work: Work) -> Self {
        let message = format!(
            "this SVG would take too long to draw, because of its {}",
            work.describe()
        );
        Self::new(message, "simplify it, or save it as a PNG")
    }

    fn at(self, span: Range<usize>) -> Self {
        Self {
            span: Some(span),
            ..self
        }
    }
}

/// An SVG that is within its limits.
#[derive(Clone)]
pub struct Svg {
    tree: Arc<usvg::Tree>,
    limits: SvgLimits,
}

impl Svg {
    /// Reads and checks `text`.
    pub fn read(text: &str, limits: &SvgLimits) -> Result<Self, SvgError> {
        let (text, limits) = (text.to_owned(), *limits);
        WATCHDOG.run(move || Self::read_here(&text, &limits))
    }

    fn read_here(text: &str, limits: &SvgLimits) -> Result<Self, SvgError> {
        let document = xml::parse(text, limits)?;
        cost::reading::check(&document, limits.seconds).map_err(SvgError::too_slow)?;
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
        let svg = Self {
            tree: Arc::new(tree),
            limits: *limits,
        };
        svg.check_time(svg.size_with_side(limits.least_side))
            .map_err(SvgError::too_slow)?;
        Ok(svg)
    }

    /// The width divided by the height.
    pub fn aspect(&self) -> f32 {
        self.tree.size().width() / self.tree.size().height()
    }

    /// Its width and height with `longer` pixels on its longer side.
    pub fn size_with_side(&self, longer: u32) -> (u32, u32) {
        let (width, height) = (self.tree.size().width(), self.tree.size().height());
        let pixels = |side: f32| (side / width.max(height) * longer as f32).round().max(1.0) as u32;
        (pixels(width), pixels(height))
    }

    /// Draws it stretched to `size`, premultiplied. If that would take too long, it is drawn
    /// smaller and scaled up.
    pub fn draw(&self, size: (u32, u32)) -> Result<Pixmap, SvgError> {
        let svg = self.clone();
        WATCHDOG.run(move || {
            svg.draw_here(size).ok_or_else(|| {
                SvgError::new("this SVG has no pixels", "give it a width and a height")
            })
        })
    }

    fn draw_here(&self, size: (u32, u32)) -> Option<Pixmap> {
        let drawn = self.affordable_size(size);
        let mut pixmap = Pixmap::new(drawn.0, drawn.1)?;
        resvg::render(&self.tree, self.scale_to(drawn), &mut pixmap.as_mut());
        if drawn == size {
            return Some(pixmap);
        }
        let mut large = Pixmap::new(size.0, size.1)?;
        let paint = PixmapPaint {
            quality: FilterQuality::Bilinear,
            ..Default::default()
        };
        let scale = Transform::from_scale(
            size.0 as f32 / drawn.0 as f32,
            size.1 as f32 / drawn.1 as f32,
        );
        large.draw_pixmap(0, 0, pixmap.as_ref(), &paint, scale, None);
        Some(large)
    }

    /// Halves `size` until it can be drawn in time, as the size checked on reading can.
    fn affordable_size(&self, mut size: (u32, u32)) -> (u32, u32) {
        let checked = self.size_with_side(self.limits.least_side);
        while (size.0 > checked.0 || size.1 > checked.1) && self.check_time(size).is_err() {
            size = (size.0.div_ceil(2), size.1.div_ceil(2));
        }
        size
    }

    fn check_time(&self, size: (u32, u32)) -> Result<(), Work> {
        cost::drawing::check(
            self.tree.root(),
            self.scale_to(size),
            size,
            self.limits.seconds,
        )
    }

    fn scale_to(&self, (width, height): (u32, u32)) -> Transform {
        let own = self.tree.size();
        Transform::from_scale(width as f32 / own.width(), height as f32 / own.height())
    }
}

#[cfg(test)]
mod tests;
