//! Design units, and cutting rectangles up.

use gridfall_sdl::{Rect, Vec2, vec2};

/// The least room that a screen can count on, in design units.
const LANDSCAPE: Vec2 = vec2(960.0, 720.0);
const PORTRAIT: Vec2 = vec2(600.0, 900.0);
const SQUARE: f32 = 800.0;
/// A window whose width over its height is in this range counts as square.
const NEARLY_SQUARE: std::ops::Range<f32> = 0.85..1.2;

/// How design units map to pixels. At 1280x720 they are the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metrics {
    /// Pixels to a unit.
    pub scale: f32,
    /// The whole window, in units.
    pub screen: Rect,
    pub portrait: bool,
    /// The window is about as wide as it is high, and the screen has a layout for that.
    pub square: bool,
}

impl Metrics {
    pub fn new(pixels: Vec2) -> Self {
        let portrait = pixels.x < pixels.y;
        let room = pixels / if portrait { PORTRAIT } else { LANDSCAPE };
        let scale = room.x.min(room.y);
        Self {
            scale,
            screen: Rect::new(0.0, 0.0, pixels.x / scale, pixels.y / scale),
            portrait,
            square: false,
        }
    }

    /// For a screen with a layout for square windows, in which all else can then be larger.
    pub fn allowing_square(pixels: Vec2) -> Self {
        if !NEARLY_SQUARE.contains(&(pixels.x / pixels.y)) {
            return Self::new(pixels);
        }
        let scale = pixels.x.min(pixels.y) / SQUARE;
        Self {
            scale,
            screen: Rect::new(0.0, 0.0, pixels.x / scale, pixels.y / scale),
            portrait: false,
            square: true,
        }
    }

    pub fn to_pixels(self, rect: Rect) -> Rect {
        scaled(rect, self.scale)
    }

    pub fn to_units(self, rect: Rect) -> Rect {
        scaled(rect, self.scale.recip())
    }
}

fn scaled(rect: Rect, by: f32) -> Rect {
    Rect::new(rect.x * by, rect.y * by, rect.w * by, rect.h * by)
}

/// Laying out by taking strips off a rectangle.
pub trait Cut: Sized {
    fn cut_top(&mut self, height: f32) -> Rect;
    fn cut_bottom(&mut self, height: f32) -> Rect;
    fn cut_left(&mut self, width: f32) -> Rect;
    fn cut_right(&mut self, width: f32) -> Rect;
    /// The middle, at most this large.
    fn middle(self, width: f32, height: f32) -> Rect;
    /// Smaller by `x` at the sides and by `y` above and below.
    fn pad(self, x: f32, y: f32) -> Rect;
    /// Equal cells, row by row.
    fn grid(self, columns: usize, rows: usize, gap: f32) -> impl Iterator<Item = Rect>;
}

impl Cut for Rect {
    fn cut_top(&mut self, height: f32) -> Rect {
        let h = height.min(self.h);
        (self.y, self.h) = (self.y + h, self.h - h);
        Rect::new(self.x, self.y - h, self.w, h)
    }

    fn cut_bottom(&mut self, height: f32) -> Rect {
        let h = height.min(self.h);
        self.h -= h;
        Rect::new(self.x, self.bottom(), self.w, h)
    }

    fn cut_left(&mut self, width: f32) -> Rect {
        let w = width.min(self.w);
        (self.x, self.w) = (self.x + w, self.w - w);
        Rect::new(self.x - w, self.y, w, self.h)
    }

    fn cut_right(&mut self, width: f32) -> Rect {
        let w = width.min(self.w);
        self.w -= w;
        Rect::new(self.right(), self.y, w, self.h)
    }

    fn middle(self, width: f32, height: f32) -> Rect {
        Rect::around(self.center(), vec2(width.min(self.w), height.min(self.h)))
    }

    fn pad(self, x: f32, y: f32) -> Rect {
        let size = vec2((self.w - 2.0 * x).max(0.0), (self.h - 2.0 * y).max(0.0));
        Rect::around(self.center(), size)
    }

    fn grid(self, columns: usize, rows: usize, gap: f32) -> impl Iterator<Item = Rect> {
        let step = (self.size() + Vec2::splat(gap)) / vec2(columns as f32, rows as f32);
        (0..columns * rows).map(move |index| {
            let at =
                self.origin() + step * vec2((index % columns) as f32, (index / columns) as f32);
            Rect::new(at.x, at.y, step.x - gap, step.y - gap)
        })
    }
}
