//! The looks that scripts give to pieces, layers and ghosts, and how one is drawn.

use std::sync::Arc;

use gridfall_core::{Appearance, Cell, Ghost, Scene, Side, Tint};
use rustc_hash::FxHashMap;

use super::layout::cell_center;
use super::surface::{BoardSurface, EffectColor};
use crate::bitmap::{self, Bitmap};
use crate::canvas::{Paint, Panel, TextStyle, key};
use crate::color::Rgba;
use crate::geometry::{Rect, Vec2};

/// The height of a short text, and the most width that any text takes, as shares of a cell.
const TEXT_SIZE: f32 = 0.48;
const TEXT_ROOM: f32 = 0.76;
/// The height of a text that has no sprite to stay inside.
const BARE_TEXT_SIZE: f32 = 0.58;
/// In a small cell a text grows to this many pixels, or as near as this share of the cell allows.
const EASY_TEXT: f32 = 28.0;
const LARGEST_TEXT_SIZE: f32 = 0.7;
/// Smaller letters are drawn at this many pixels and scaled down.
const SMALLEST_TEXT: f32 = 7.0;
const DARK_INK: Rgba = Rgba::rgb(43, 30, 38);
const GHOST_OPACITY: f32 = 0.36;

/// A script's look, or `None` for the usual one.
pub(super) type ScriptedLook = Option<Arc<Appearance>>;

/// The scripts' looks on one board. A piece has no side.
#[derive(Clone, Default)]
pub(super) struct Looks(FxHashMap<(Cell, Option<usize>), Arc<Appearance>>);

impl Looks {
    pub(super) fn of(scene: &Scene) -> Self {
        let mut looks = Self::default();
        for (cell, side, look) in &scene.looks {
            looks.set(*cell, *side, Some(Arc::new(look.clone())));
        }
        looks
    }

    pub(super) fn get(&self, cell: Cell, side: Option<Side>) -> ScriptedLook {
        self.0.get(&(cell, side.map(|side| side as usize))).cloned()
    }

    pub(super) fn set(&mut self, cell: Cell, side: Option<Side>, look: ScriptedLook) {
        let place = (cell, side.map(|side| side as usize));
        match look {
            Some(look) => self.0.insert(place, look),
            None => self.0.remove(&place),
        };
    }
}

/// `look` if there is one, or else the `usual` sprites and nothing more.
pub(super) fn look_or(look: ScriptedLook, usual: impl FnOnce() -> Vec<String>) -> Arc<Appearance> {
    look.unwrap_or_else(|| {
        Arc::new(Appearance {
            sprites: usual(),
            ..Appearance::default()
        })
    })
}

impl BoardSurface<'_> {
    /// Draws `look`, a cell in size, around a point in pixels.
    pub(super) fn look(&mut self, look: &Appearance, point: Vec2, paint: Paint) {
        let (art, badges) = look.sprites.split_at(look.sprites.len().min(1));
        let tinted = self
            .tinted(look.tint, paint)
            .rotate(f32::from(look.angle).to_radians());
        self.sprites(art, point, tinted);
        self.sprites(badges, point, paint);
        self.look_text(look, point, paint);
    }

    /// `paint`, which has no colour of its own, in `tint`.
    pub(super) fn tinted(&mut self, tint: Option<Tint>, paint: Paint) -> Paint {
        let Some(tint) = tint else { return paint };
        let color = self.color(&tint.into());
        Paint {
            tint: color.fade(f32::from(paint.tint.a) / 255.0),
            ..paint
        }
    }

    /// Draws the text of `look`, as large as fits the cell around `point`.
    pub(super) fn look_text(&mut self, look: &Appearance, point: Vec2, paint: Paint) {
        let Some(text) = &look.text else { return };
        let under = brightness(self.color_under_text(look));
        let ink = match look.text_color {
            Some(tint) => self.color(&tint.into()),
            None if under > 0.56 => DARK_INK,
            None => Rgba::WHITE,
        };
        let side = self.layout.side();
        let style = |size: f32| TextStyle::new(size, ink).bold().centered();
        let mut share_that_fits = |size: f32| {
            let taken = self.canvas.measure(text, &style(size), 0.0);
            (side / (taken.x / TEXT_ROOM).max(taken.y)).min(1.0)
        };
        let height = if look.sprites.is_empty() {
            BARE_TEXT_SIZE
        } else {
            TEXT_SIZE
        };
        let easy = EASY_TEXT.min(side * LARGEST_TEXT_SIZE);
        let full = (side * height).max(easy).max(SMALLEST_TEXT).round();
        let size = (full * share_that_fits(full)).floor().max(SMALLEST_TEXT);
        let paint = paint.scale(share_that_fits(size));
        let mut style = style(size);
        if (brightness(ink) - under).abs() < 0.25 {
            let is_light = brightness(ink) > 0.4;
            let rim = if is_light { DARK_INK } else { Rgba::WHITE };
            style = style.outline((size * 0.06).max(1.0), rim);
        }
        let rect = Rect::around(point, self.layout.cell);
        self.canvas.text_with(text, rect, &style, paint);
    }

    /// Draws faint sprites, or lights the cells of a ghost that has none.
    pub(super) fn ghost(&mut self, ghost: &Ghost) {
        let (side, look) = (self.layout.side(), &ghost.look);
        let color = self.color(&look.tint.map_or(EffectColor::Light, EffectColor::from));
        let light = Panel::new(color.lighten(0.3).fade(0.2), side * 0.13)
            .edge((side * 0.035).max(1.0), color.lighten(0.45).fade(0.85));
        for at in ghost.cells.iter().map(cell_center) {
            let point = self.layout.point(at);
            if look.sprites.is_empty() {
                self.canvas.panel(self.layout.rect(at).inset(1.0), &light);
                self.look_text(look, point, Paint::PLAIN);
            } else {
                self.look(look, point, Paint::PLAIN.alpha(GHOST_OPACITY));
            }
        }
    }

    /// The middles of the look's sprites, laid over a bare cell.
    fn color_under_text(&mut self, look: &Appearance) -> Rgba {
        let mut under = self.canvas.colors().cell_dark.opaque().pixel();
        for (index, name) in look.sprites.iter().enumerate() {
            let tint = self.tinted(look.tint.filter(|_| index == 0), Paint::PLAIN);
            let factors = tint.tint.pixel().to_be_bytes();
            let parts = self.middle(name).unwrap_or(0).to_be_bytes();
            let part = |at: usize| (u32::from(parts[at]) * u32::from(factors[at]) / 255) as u8;
            under = bitmap::over(u32::from_be_bytes(std::array::from_fn(part)), under);
        }
        let [_, r, g, b] = under.to_be_bytes();
        Rgba::rgb(r, g, b)
    }

    /// The mean pixel of the middle half of a sprite.
    fn middle(&mut self, name: &str) -> Option<u32> {
        let drawn = self.cell_bitmap(name)?;
        let mean = self.canvas.cached(key(("middle", drawn.id)), || {
            let half = |length: usize| length / 4..length - length / 4;
            let (mut sums, mut count) = ([0u64; 4], 0);
            for y in half(drawn.height) {
                for x in half(drawn.width) {
                    let parts = drawn.pixels[y * drawn.width + x].to_be_bytes();
                    sums = std::array::from_fn(|at| sums[at] + u64::from(parts[at]));
                    count += 1;
                }
            }
            let pixel = sums.map(|sum| (sum / count.max(1)) as u8);
            Bitmap::new(1, 1, vec![u32::from_be_bytes(pixel)])
        });
        Some(mean.pixels[0])
    }
}

/// How light a colour seems, from 0 to 1.
fn brightness(color: Rgba) -> f32 {
    (0.3 * f32::from(color.r) + 0.59 * f32::from(color.g) + 0.11 * f32::from(color.b)) / 255.0
}
