//! Reads and draws an SVG.

mod cost;
mod css;
mod embedded;
mod encoding;
mod markup;
mod shapes;
mod text;
mod undrawn;
mod watchdog;
mod xml;

use std::sync::{Arc, Mutex, PoisonError};

use image::RgbaImage;
use image::imageops::{self, FilterType};
use resvg::tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{self, roxmltree};

use crate::{Fault, fonts};
use cost::Work;
use embedded::Embedded;
use text::TextFonts;
use watchdog::WATCHDOG;

/// How deep elements may be nested.
pub const MAX_DEPTH: usize = 64;
/// Bytes in an SVG file, once it is unpacked.
pub const MAX_SVG_BYTES: u64 = 8 << 20;

const MOST_WARNINGS: usize = 10;
/// The renderer skips pixels when it scales a bitmap down. So a small drawing with one in it is
/// made up to this large, and up to so many times its size, and then averaged.
const SMOOTH_SIDE: u32 = 768;
const MOST_SMOOTHING: u32 = 8;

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
}

fn too_slow(work: Work) -> Fault {
    let message = format!(
        "this SVG would take too long to draw, because of its {}",
        work.describe()
    );
    Fault::new(message, "simplify it, or save it as a PNG")
}

/// The first few different warnings, each with the byte that it is about, if it has one.
#[derive(Default)]
struct Warnings(Mutex<Vec<(Fault, Option<usize>)>>);

impl Warnings {
    fn add(&self, fault: Fault) {
        self.push(fault, None);
    }

    fn add_at(&self, element: roxmltree::Node<'_, '_>, fault: Fault) {
        self.push(fault, Some(element.range().start));
    }

    fn push(&self, fault: Fault, offset: Option<usize>) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if all.len() < MOST_WARNINGS && all.iter().all(|(known, _)| *known != fault) {
            all.push((fault, offset));
        }
    }

    fn placed_in(self, text: &str) -> Vec<Fault> {
        let all = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let place = |(fault, offset): (Fault, _)| match offset {
            Some(offset) => fault.at(text, offset),
            None => fault,
        };
        all.into_iter().map(place).collect()
    }
}

/// An SVG that is within its limits.
#[derive(Clone)]
pub struct Svg {
    tree: Arc<usvg::Tree>,
    limits: SvgLimits,
    has_picture: bool,
}

impl Svg {
    /// Reads and checks a file. Also gives a warning for each part of it that is not drawn.
    pub(crate) fn read(bytes: Vec<u8>, limits: &SvgLimits) -> Result<(Self, Vec<Fault>), Fault> {
        let (text, limits) = (encoding::decode(bytes)?, *limits);
        WATCHDOG.run(move || {
            let warnings = Warnings::default();
            let tree = Self::parse(&text, &limits, false, &warnings)?;
            shapes::check(&tree, &limits)?;
            let svg = Self {
                has_picture: shapes::has_picture(tree.root()),
                tree: Arc::new(tree),
                limits,
            };
            svg.check_time(svg.size_with_side(limits.least_side))
                .map_err(too_slow)?;
            if let Some(fault) = text::missing_letters(svg.tree.root()) {
                warnings.add(fault);
            }
            Ok((svg, warnings.placed_in(&text)))
        })
    }

    fn parse(
        text: &str,
        limits: &SvgLimits,
        is_embedded: bool,
        warnings: &Warnings,
    ) -> Result<usvg::Tree, Fault> {
        let cannot_draw = |cause: &dyn std::fmt::Display| {
            let help = "it needs an <svg> element with a viewBox, such as viewBox=\"0 0 128 128\"";
            Fault::new(format!("this SVG cannot be drawn: {cause}"), help)
        };
        let flat =
            css::flatten(&xml::parse(text, limits)?, limits.seconds, warnings).map_err(too_slow)?;
        let document = roxmltree::Document::parse(&flat).map_err(|error| cannot_draw(&error))?;
        cost::reading::check(&document, limits.seconds).map_err(too_slow)?;
        let options = usvg::Options {
            // A `use` element nests what it names inside itself.
            max_depth: 2 * MAX_DEPTH as u32,
            font_family: fonts::SANS.into(),
            // As in a web browser.
            font_size: 16.0,
            ..Default::default()
        };
        let (fonts, embedded) = (
            TextFonts::new(warnings),
            Embedded::new(*limits, is_embedded, warnings),
        );
        let resolvers = usvg::Resolvers {
            image_href: usvg::ImageHrefResolver {
                resolve_data: Box::new(|_, bytes, _, _| embedded.picture(bytes)),
                // The default would read any file that the SVG names.
                resolve_string: Box::new(|_, _, _| None),
            },
            font: &fonts,
        };
        let tree = usvg::Tree::from_xmltree(&document, &options, &resolvers);
        embedded.check().map_err(too_slow)?;
        tree.map_err(|error| cannot_draw(&error))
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
    pub fn draw(&self, size: (u32, u32)) -> Result<Pixmap, Fault> {
        let svg = self.clone();
        WATCHDOG.run(move || {
            svg.draw_here(size)
                .ok_or_else(|| Fault::new("this SVG has no pixels", "give it a width and a height"))
        })
    }

    fn draw_here(&self, size: (u32, u32)) -> Option<Pixmap> {
        let times = (SMOOTH_SIDE / size.0.max(size.1).max(1)).clamp(1, MOST_SMOOTHING);
        let smooth = (size.0 * times, size.1 * times);
        let is_smoothed = self.has_picture && times > 1 && self.check_time(smooth).is_ok();
        let drawn = if is_smoothed {
            smooth
        } else {
            self.affordable_size(size)
        };
        let mut pixmap = Pixmap::new(drawn.0, drawn.1)?;
        resvg::render(&self.tree, self.scale_to(drawn), &mut pixmap.as_mut());
        if drawn == size {
            return Some(pixmap);
        } else if is_smoothed {
            let large = RgbaImage::from_raw(drawn.0, drawn.1, pixmap.take())?;
            let small = imageops::resize(&large, size.0, size.1, FilterType::Triangle);
            return Pixmap::from_vec(small.into_raw(), IntSize::from_wh(size.0, size.1)?);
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
