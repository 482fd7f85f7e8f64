//! Sprites turned by quarters, and what the painter learns from a sprite's pixels.

use std::sync::Arc;

use gridfall_core::Direction;

use super::surface::BoardSurface;
use crate::bitmap::Bitmap;
use crate::canvas::{Paint, key};
use crate::geometry::{Rect, Vec2, vec2};

/// A sprite fills its cell if it is this opaque along a square this far in from the cell's edge.
const FILLED: f32 = 0.7;
const FILLED_AT: f32 = 0.12;
/// A sprite whose weight is nearer than this to the middle of its cell counts as centred.
const CENTRED: f32 = 0.1;

/// The clockwise quarter turns that make art for a downward flow lead in `direction`.
pub(super) fn quarter_turns(direction: Direction) -> u8 {
    match direction {
        Direction::Down => 0,
        Direction::Left => 1,
        Direction::Up => 2,
        Direction::Right => 3,
    }
}

fn turn(bitmap: &Bitmap, quarters: u8) -> Bitmap {
    let (width, height) = (bitmap.width, bitmap.height);
    let pixel = |x: usize, y: usize| bitmap.pixels[y * width + x];
    match quarters {
        1 => Bitmap::from_fn(height, width, |x, y| pixel(y, height - 1 - x)),
        2 => Bitmap::from_fn(width, height, |x, y| pixel(width - 1 - x, height - 1 - y)),
        _ => Bitmap::from_fn(height, width, |x, y| pixel(width - 1 - y, x)),
    }
}

impl BoardSurface<'_> {
    /// Draws a sprite `width` cells wide and at most twice as tall, around a point in board units.
    ///
    /// Its pixels are turned once and kept, so it is as sharp and as quick as an upright one.
    pub(super) fn turned(&mut self, name: &str, at: Vec2, width: f32, quarters: u8, paint: Paint) {
        let side = (self.layout.side() * width).round();
        let room = Rect::around(self.layout.point(at), vec2(side, 2.0 * side));
        let Some(picture) = self.canvas.theme().sprite(name).cloned() else {
            return self.canvas.sprite_with(name, room, paint);
        };
        let size = room.fit(picture.aspect()).size().round();
        let Some(mut bitmap) = self.canvas.rasterized(&picture, size) else {
            return;
        };
        let outer = vec2(bitmap.width as f32, bitmap.height as f32);
        let mut size = size * outer / (outer - Vec2::splat(2.0));
        let quarters = quarters % 4;
        if quarters > 0 {
            let upright = Arc::clone(&bitmap);
            let turned = key(("turned", upright.id, quarters));
            bitmap = self.canvas.cached(turned, || turn(&upright, quarters));
        }
        if quarters % 2 == 1 {
            size = vec2(size.y, size.x);
        }
        self.canvas
            .bitmap(&bitmap, Rect::around(room.center(), size), paint);
    }

    /// Whether a sprite leaves too little of its cell bare to show what lies under it.
    pub(super) fn fills_cell(&mut self, name: &str) -> bool {
        let filled = self.measured("filled", name, |bitmap| {
            let (width, height) = (bitmap.width as f32 - 1.0, bitmap.height as f32 - 1.0);
            let (near, far) = (FILLED_AT, 1.0 - FILLED_AT);
            let along = (0..=16).map(|step| near + (far - near) * step as f32 / 16.0);
            let ring = along.flat_map(|at| [(at, near), (at, far), (near, at), (far, at)]);
            let sum: f32 = ring
                .map(|(x, y)| bitmap.alpha_at(x * width, y * height))
                .sum();
            u32::from(sum / (4.0 * 17.0) > FILLED)
        });
        filled == Some(1)
    }

    /// Where the opaque part of a sprite has its middle, from the sprite's own, as shares of its size.
    pub(super) fn offset_of_art(&mut self, name: &str) -> Vec2 {
        let packed = self.measured("offset", name, |bitmap| {
            let (mut sum, mut weight) = (Vec2::ZERO, 0.0);
            for y in 0..bitmap.height {
                for (x, pixel) in bitmap.row(y).iter().enumerate() {
                    let alpha = (pixel >> 24) as f32;
                    sum += vec2(x as f32 + 0.5, y as f32 + 0.5) * alpha;
                    weight += alpha;
                }
            }
            let size = vec2(bitmap.width as f32, bitmap.height as f32);
            let share = if weight > 0.0 {
                (sum / weight - Vec2::splat(1.0)) / (size - Vec2::splat(2.0))
            } else {
                Vec2::splat(0.5)
            };
            u32::from((share.x * 65535.0) as u16) << 16 | u32::from((share.y * 65535.0) as u16)
        });
        let share = |packed: u32| vec2((packed >> 16) as f32, (packed & 0xffff) as f32) / 65535.0;
        (packed.map(|packed| share(packed) - Vec2::splat(0.5)))
            .filter(|offset| offset.length() > CENTRED)
            .unwrap_or(Vec2::ZERO)
    }

    /// A number worked out from a sprite's pixels, and kept under `label` for as long as they are.
    fn measured(
        &mut self,
        label: &str,
        name: &str,
        measure: impl FnOnce(&Bitmap) -> u32,
    ) -> Option<u32> {
        let drawn = self.cell_bitmap(name)?;
        let kept = self.canvas.cached(key((label, drawn.id)), || {
            Bitmap::new(1, 1, vec![measure(&drawn)])
        });
        Some(kept.pixels[0])
    }
}
