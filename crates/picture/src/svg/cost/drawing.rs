//! The price of drawing shapes at one size. Most of it goes by the pixels that are touched.

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{ClipPath, Group, Image, ImageKind, Mask, Node, Opacity, Paint, Path, Stroke};

use super::{TimeBudget, Work};

const SHAPE: f64 = 3000.0;
const POINT: f64 = 150.0;
/// One edge of a shape on one row of pixels.
const EDGE_ROW: f64 = 60.0;
/// Two edges of a shape changing places, as each pair that shares a row may.
const CROSSING: f64 = 1.0;
/// A line has two sides, joins and caps, and so costs this many times its path.
const STROKE: f64 = 4.0;
/// The renderer gives up on a line with more dashes than this.
const MOST_DASHES: f64 = 1e6;

const OPAQUE_PIXEL: f64 = 0.3;
const TRANSLUCENT_PIXEL: f64 = 2.0;
const GRADIENT_PIXEL: f64 = 6.0;
const GRADIENT_STOP_PIXEL: f64 = 0.5;
const PATTERN_PIXEL: f64 = 80.0;
const LAYER_PIXEL: f64 = 7.0;
const CLIP_PIXEL: f64 = 4.0;
const MASK_PIXEL: f64 = 12.0;
/// A bitmap is unpacked each time that it is drawn.
const BITMAP_PIXEL: f64 = 15.0;

pub(crate) fn check(
    root: &Group,
    scale: Transform,
    (width, height): (u32, u32),
    seconds: f64,
) -> Result<(), Work> {
    let (width, height) = (width as f32, height as f32);
    let mut estimate = DrawingEstimate {
        budget: TimeBudget::new(seconds),
        largest_filter: PixelArea {
            width: 5.0 * width,
            height: 5.0 * height,
        },
    };
    estimate.children(root, scale, PixelArea { width, height })
}

/// The size of what is drawn on. Where things lie on it is ignored, which can only overestimate.
#[derive(Clone, Copy)]
struct PixelArea {
    width: f32,
    height: f32,
}

impl PixelArea {
    /// The most of it that `bounds` can cover.
    fn covered_by(self, bounds: Rect, transform: Transform) -> Self {
        bounds.transform(transform).map_or(self, |bounds| Self {
            width: self.width.min(bounds.width() + 2.0),
            height: self.height.min(bounds.height() + 2.0),
        })
    }

    fn pixels(self) -> f64 {
        f64::from(self.width) * f64::from(self.height)
    }
}

struct DrawingEstimate {
    budget: TimeBudget,
    /// A filter works on what lies outside the picture too, up to this size.
    largest_filter: PixelArea,
}

impl DrawingEstimate {
    fn children(
        &mut self,
        group: &Group,
        transform: Transform,
        area: PixelArea,
    ) -> Result<(), Work> {
        group.children().iter().try_for_each(|node| {
            self.budget.spend(Work::Shapes, SHAPE)?;
            match node {
                Node::Group(inner) => self.group(inner, transform, area),
                Node::Path(path) if path.is_visible() => self.path(path, transform, area),
                Node::Text(text) => self.group(text.flattened(), transform, area),
                Node::Image(image) if image.is_visible() => self.image(image, transform, area),
                _ => Ok(()),
            }
        })
    }

    fn image(&mut self, image: &Image, transform: Transform, area: PixelArea) -> Result<(), Work> {
        if let ImageKind::SVG(tree) = image.kind() {
            self.budget
                .spend(Work::Pictures, LAYER_PIXEL * area.pixels())?;
            return self.children(tree.root(), transform, area);
        }
        let stored = f64::from(image.size().width() * image.size().height());
        let covered = area.covered_by(image.bounding_box(), transform).pixels();
        self.budget.spend(
            Work::Pictures,
            BITMAP_PIXEL * stored + PATTERN_PIXEL * covered,
        )
    }

    fn group(&mut self, group: &Group, transform: Transform, area: PixelArea) -> Result<(), Work> {
        let transform = transform.pre_concat(group.transform());
        if !group.should_isolate() {
            return self.children(group, transform, area);
        }
        let Some(bounds) = group.layer_bounding_box() else {
            return Ok(());
        };
        let (room, work) = match group.filters() {
            [] => (area, Work::Layers),
            _ => (self.largest_filter, Work::Filters),
        };
        let layer = room.covered_by(bounds.to_rect(), transform);
        self.budget.spend(work, LAYER_PIXEL * layer.pixels())?;
        self.children(group, transform, layer)?;
        for step in group.filters().iter().flat_map(|filter| filter.nodes()) {
            let price = filter_pixel(&step.primitive) + 2.0 * step.inputs.len() as f64;
            self.budget
                .spend(Work::Filters, SHAPE + price * layer.pixels())?;
            if let Primitive::Image(root) = &step.primitive {
                self.children(root, transform, layer)?;
            }
        }
        self.clip(group.clip_path(), transform, layer)?;
        self.mask(group.mask(), transform, layer)
    }

    fn clip(
        &mut self,
        clip: Option<&ClipPath>,
        transform: Transform,
        layer: PixelArea,
    ) -> Result<(), Work> {
        for clip in std::iter::successors(clip, |clip| clip.clip_path()) {
            // Each part of a clip path that is clipped in its turn takes a whole layer.
            let parts = clip.root().children().iter();
            let clipped = parts
                .filter(|part| matches!(part, Node::Group(part) if part.clip_path().is_some()));
            let price = CLIP_PIXEL + (CLIP_PIXEL + LAYER_PIXEL) * clipped.count() as f64;
            self.budget
                .spend(Work::Layers, SHAPE + price * layer.pixels())?;
            self.children(clip.root(), transform.pre_concat(clip.transform()), layer)?;
        }
        Ok(())
    }

    fn mask(
        &mut self,
        mask: Option<&Mask>,
        transform: Transform,
        layer: PixelArea,
    ) -> Result<(), Work> {
        for mask in std::iter::successors(mask, |mask| mask.mask()) {
            self.budget
                .spend(Work::Layers, SHAPE + MASK_PIXEL * layer.pixels())?;
            self.children(mask.root(), transform, layer)?;
        }
        Ok(())
    }

    fn path(&mut self, path: &Path, transform: Transform, area: PixelArea) -> Result<(), Work> {
        let outline = Outline::of(path, transform, area);
        if let Some(fill) = path.fill() {
            self.budget.spend(Work::Shapes, outline.price())?;
            let pixels = area.covered_by(path.data().bounds(), transform).pixels();
            // A fill is no larger than its edges can enclose.
            self.paint(
                fill.paint(),
                fill.opacity(),
                transform,
                pixels.min(outline.rows * f64::from(area.width)),
            )?;
        }
        match path.stroke() {
            Some(stroke) => self.stroke(stroke, outline, transform, area),
            None => Ok(()),
        }
    }

    fn stroke(
        &mut self,
        stroke: &Stroke,
        outline: Outline,
        transform: Transform,
        area: PixelArea,
    ) -> Result<(), Work> {
        let (across, down) = transform.get_scale();
        let zoom = f64::from(across.max(down));
        let width = (f64::from(stroke.width().get()) * zoom).min(area.height.into());
        let pattern = stroke.dasharray().unwrap_or_default();
        let period = f64::from(pattern.iter().sum::<f32>());
        let dashes = match pattern.len() / 2 {
            0 => 0.0,
            each => (outline.length / period * each as f64).min(MOST_DASHES),
        };
        let thick = |points: f64| Outline {
            points,
            rows: outline.rows + points * width / 2.0,
            ..outline
        };
        self.budget
            .spend(Work::Shapes, STROKE * thick(outline.points).price())?;
        if dashes > 0.0 {
            self.budget
                .spend(Work::Dashes, STROKE * thick(dashes).price())?;
        }
        let pixels = (outline.length * zoom + width) * (width + 2.0);
        self.paint(
            stroke.paint(),
            stroke.opacity(),
            transform,
            pixels.min(area.pixels()),
        )
    }

    fn paint(
        &mut self,
        paint: &Paint,
        opacity: Opacity,
        transform: Transform,
        pixels: f64,
    ) -> Result<(), Work> {
        let stops = match paint {
            Paint::Color(_) => {
                let price = if opacity == Opacity::ONE {
                    OPAQUE_PIXEL
                } else {
                    TRANSLUCENT_PIXEL
                };
                return self.budget.spend(Work::Shapes, price * pixels);
            }
            Paint::LinearGradient(gradient) => gradient.stops().len(),
            Paint::RadialGradient(gradient) => gradient.stops().len(),
            Paint::Pattern(pattern) => {
                let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
                let tile = PixelArea {
                    width: pattern.rect().width() * across,
                    height: pattern.rect().height() * down,
                };
                self.budget
                    .spend(Work::Patterns, PATTERN_PIXEL * pixels + 2.0 * tile.pixels())?;
                return self.children(pattern.root(), Transform::from_scale(across, down), tile);
            }
        } as f64;
        let price = POINT * stops + (GRADIENT_PIXEL + GRADIENT_STOP_PIXEL * stops) * pixels;
        self.budget.spend(Work::Shapes, price)
    }
}

/// The price of one step of a filter, for each pixel.
fn filter_pixel(primitive: &Primitive<Group>) -> f64 {
    match primitive {
        // The renderer ignores octaves past these.
        Primitive::Turbulence(noise) => 12.0 * f64::from(noise.num_octaves.clamp(1, 24)),
        Primitive::ConvolveMatrix(matrix) => 10.0 + 1.0 * matrix.kernel.len() as f64,
        Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) => 25.0,
        Primitive::GaussianBlur(_) | Primitive::DropShadow(_) | Primitive::Morphology(_) => 18.0,
        _ => 5.0,
    }
}

/// A path's edges, measured along its control points, which is never shorter than its curves.
#[derive(Clone, Copy)]
struct Outline {
    points: f64,
    /// In the path's own units.
    length: f64,
    /// The rows of pixels that its edges cross, added up, and those that the whole path spans.
    rows: f64,
    height: f64,
}

impl Outline {
    fn of(path: &Path, transform: Transform, area: PixelArea) -> Self {
        let points = path.data().points();
        let (mut length, mut rows) = (0.0, 0.0);
        for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let way = *to - *from;
            length += f64::from(way.length());
            rows += f64::from(
                (way.x * transform.ky + way.y * transform.sy)
                    .abs()
                    .min(area.height),
            );
        }
        Self {
            points: points.len() as f64,
            length,
            rows,
            height: area
                .covered_by(path.data().bounds(), transform)
                .height
                .into(),
        }
    }

    fn price(self) -> f64 {
        let edges_in_a_row = (self.rows / self.height).min(self.points);
        self.points * (POINT + CROSSING * edges_in_a_row) + EDGE_ROW * self.rows
    }
}
