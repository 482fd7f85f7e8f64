//! A canvas that is drawn on in board units, and the theme's `fx-` sprites.

use std::sync::Arc;

use gridfall_core::{Appearance, Color, Tint};

use super::ViewOptions;
use super::layout::BoardLayout;
use crate::bitmap::Bitmap;
use crate::canvas::{Canvas, Paint, key};
use crate::color::Rgba;
use crate::digits::group_digits;
use crate::geometry::{Rect, Vec2, vec2};

/// Light fainter than this opacity is not worth the pixels it covers.
const FAINTEST: u8 = 8;

/// The width, in cells, of the glow behind a special. It is always there, so it is drawn unscaled.
pub(super) const SPECIAL_GLOW: f32 = 1.9;

/// A white sprite that effects tint.
#[derive(Clone, Copy)]
pub(super) enum EffectSprite {
    Glow,
    Ring,
    Beam,
    Spark,
    Shard,
    Star,
}

impl EffectSprite {
    pub(super) const ALL: [Self; 6] = [
        Self::Glow,
        Self::Ring,
        Self::Beam,
        Self::Spark,
        Self::Shard,
        Self::Star,
    ];

    /// Its name, and the one size in pixels that it is drawn at before being scaled.
    pub(super) fn source(self, layout: &BoardLayout) -> (&'static str, Vec2) {
        let (name, cells) = match self {
            Self::Glow => ("fx-glow", SPECIAL_GLOW),
            Self::Ring => ("fx-ring", 2.5),
            Self::Beam => ("fx-beam", 0.75),
            Self::Spark => ("fx-spark", 0.6),
            Self::Shard => ("fx-shard", 0.45),
            Self::Star => ("fx-star", 0.45),
        };
        (name, Vec2::splat((layout.side() * cells).ceil().min(400.0)))
    }
}

/// Where an effect takes its colour from. The theme decides what that is when it is drawn.
#[derive(Clone)]
pub(super) enum EffectColor {
    Gem(Color),
    Exact(Rgba),
    /// The average colour of a sprite.
    Sprite(String),
    /// The accent colour.
    Light,
}

impl EffectColor {
    pub(super) fn of(look: &Appearance) -> Self {
        match (look.tint, look.sprites.first()) {
            (Some(Tint::Rgba([r, g, b, _])), _) => Self::Exact(Rgba::rgb(r, g, b)),
            (Some(tint), _) => tint.into(),
            (None, Some(sprite)) => Self::Sprite(sprite.clone()),
            (None, None) => Self::Light,
        }
    }
}

impl From<Tint> for EffectColor {
    fn from(tint: Tint) -> Self {
        match tint {
            Tint::Gem(color) => Self::Gem(color),
            Tint::Rgba([r, g, b, a]) => Self::Exact(Rgba::new(r, g, b, a)),
        }
    }
}

/// A canvas, with where the board is on it and what every drawing of the board must know.
pub(super) struct BoardSurface<'a> {
    pub(super) canvas: &'a mut Canvas,
    pub(super) layout: &'a BoardLayout,
    /// The player asked for reduced motion.
    pub(super) reduced_motion: bool,
    /// Real time, for what shimmers and breathes.
    pub(super) seconds: f64,
    /// So many effects are running that their lesser parts, added up, would only be white.
    pub(super) crowded: bool,
    /// What sets a number's thousands apart.
    pub(super) thousands: &'a str,
}

impl<'a> BoardSurface<'a> {
    pub(super) fn new(
        canvas: &'a mut Canvas,
        layout: &'a BoardLayout,
        options: &ViewOptions,
        seconds: f64,
    ) -> Self {
        Self {
            canvas,
            layout,
            reduced_motion: options.reduced_motion,
            seconds,
            crowded: false,
            thousands: "",
        }
    }

    /// `number` as the HUD writes it.
    pub(super) fn number(&self, number: i64) -> String {
        group_digits(number, self.thousands)
    }

    /// The same for a gain or a loss, with its sign.
    pub(super) fn signed(&self, number: i64) -> String {
        let sign = if number < 0 { "" } else { "+" };
        format!("{sign}{}", self.number(number))
    }

    /// A sine wave of `hertz`, for what shimmers and breathes.
    pub(super) fn pulse(&self, hertz: f64) -> f32 {
        (self.seconds * hertz * std::f64::consts::TAU).sin() as f32
    }

    /// Runs `draw` with everything outside `rect`, which is in pixels, protected.
    pub(super) fn clipped(&mut self, rect: Rect, draw: impl FnOnce(&mut BoardSurface<'_>)) {
        let Self {
            layout,
            reduced_motion,
            seconds,
            crowded,
            thousands,
            ..
        } = *self;
        self.canvas.clipped(rect, |canvas| {
            draw(&mut BoardSurface {
                canvas,
                layout,
                reduced_motion,
                seconds,
                crowded,
                thousands,
            })
        });
    }

    pub(super) fn color(&mut self, tint: &EffectColor) -> Rgba {
        let colors = self.canvas.colors();
        match tint {
            EffectColor::Gem(color) => colors.gem(color.name()),
            EffectColor::Exact(color) => Some(*color),
            EffectColor::Sprite(name) => self.average(name),
            EffectColor::Light => None,
        }
        .unwrap_or(colors.accent)
    }

    /// Draws `fx` over `size` cells.
    pub(super) fn fx(&mut self, fx: EffectSprite, at: Vec2, size: f32, paint: Paint) {
        self.fx_at(
            fx,
            self.layout.point(at),
            Vec2::splat(size * self.layout.side()),
            paint,
        );
    }

    /// Like [`fx`](Self::fx), as added light.
    pub(super) fn light(
        &mut self,
        fx: EffectSprite,
        at: Vec2,
        size: f32,
        color: Rgba,
        strength: f32,
    ) {
        self.fx(
            fx,
            at,
            size,
            Paint::tinted(color).alpha(strength).additive(),
        );
    }

    /// Draws `fx` at a place and size in pixels.
    pub(super) fn fx_at(&mut self, fx: EffectSprite, point: Vec2, size: Vec2, paint: Paint) {
        if paint.tint.a < FAINTEST {
            return;
        }
        let (name, drawn) = fx.source(self.layout);
        let factors = if (size - drawn).length() < 1.5 {
            Vec2::splat(1.0)
        } else {
            size / drawn
        };
        self.canvas
            .sprite_with(name, Rect::around(point, drawn), paint.stretch(factors));
    }

    /// A band of light `width` cells wide.
    pub(super) fn ray(&mut self, from: Vec2, to: Vec2, width: f32, color: Rgba, strength: f32) {
        let (from, to) = (self.layout.point(from), self.layout.point(to));
        let paint = Paint::tinted(color)
            .alpha(strength)
            .additive()
            .rotate((to - from).angle());
        self.fx_at(
            EffectSprite::Beam,
            from.lerp(to, 0.5),
            vec2((to - from).length(), width * self.layout.side()),
            paint,
        );
    }

    /// Draws a piece's or a layer's sprites, a cell in size, around a point in pixels.
    pub(super) fn sprites(&mut self, names: &[String], point: Vec2, paint: Paint) {
        for name in names {
            self.canvas
                .sprite_with(name, Rect::around(point, self.layout.cell), paint);
        }
    }

    /// The pixels of a sprite that is a cell in size.
    pub(super) fn cell_bitmap(&mut self, name: &str) -> Option<Arc<Bitmap>> {
        let picture = self.canvas.theme().sprite(name)?.clone();
        let size = self.layout.rect(Vec2::ZERO).fit(picture.aspect()).size();
        self.canvas.rasterized(&picture, size)
    }

    fn average(&mut self, name: &str) -> Option<Rgba> {
        let drawn = self.cell_bitmap(name)?;
        let average = self.canvas.cached(key(("average", drawn.id)), || {
            let mut sums = [0u64; 4];
            for pixel in &drawn.pixels {
                sums.iter_mut()
                    .zip(pixel.to_be_bytes())
                    .for_each(|(sum, part)| *sum += u64::from(part));
            }
            // Outlines and shading make the mean duller than the sprite looks.
            let pixel = sums.map(|sum| (sum * 330 / sums[0].max(1)).min(255) as u8);
            Bitmap::new(1, 1, vec![u32::from_be_bytes(pixel)])
        });
        let [_, r, g, b] = average.pixels[0].to_be_bytes();
        Some(Rgba::rgb(r, g, b))
    }
}
