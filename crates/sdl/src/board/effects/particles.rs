//! The small effects. `age` is in seconds, and `t` runs from 0 to 1 over an effect's life.

use std::f32::consts::TAU;

use gridfall_core::Appearance;

use super::{BoardSurface, EffectSprite, Scatter};
use crate::canvas::{Paint, Panel};
use crate::color::Rgba;
use crate::ease;
use crate::geometry::{Vec2, vec2};

/// The light at the heart of a burst.
pub(super) fn flash(
    surface: &mut BoardSurface<'_>,
    at: Vec2,
    color: Rgba,
    age: f32,
    scatter: &mut Scatter,
) {
    let t = age / 0.3;
    if surface.crowded {
        return surface.light(EffectSprite::Glow, at, 1.4, color.lighten(0.35), 1.0 - t);
    }
    surface.light(
        EffectSprite::Glow,
        at,
        1.3 + 0.7 * ease::out(t),
        color.lighten(0.35),
        1.0 - t,
    );
    surface.light(
        EffectSprite::Ring,
        at,
        0.6 + 0.85 * ease::out(t),
        color.lighten(0.4),
        0.8 * (1.0 - t).powi(3),
    );
    for _ in 0..3 {
        let t = age / scatter.range(0.3, 0.55);
        let place = at + scatter.direction() * (scatter.range(0.4, 0.95) * ease::out(t));
        surface.light(
            EffectSprite::Spark,
            place,
            scatter.range(0.35, 0.6) * (1.0 - t),
            color.lighten(0.8),
            1.0,
        );
    }
}

/// Splinters thrown out all round, which then drop.
pub(super) fn shards(
    surface: &mut BoardSurface<'_>,
    at: Vec2,
    color: Rgba,
    age: f32,
    count: usize,
    scatter: &mut Scatter,
) {
    for index in 0..count {
        let way = Vec2::from_angle(TAU * (index as f32 + scatter.range(0.0, 1.0)) / count as f32);
        let t = age / scatter.range(0.45, 0.7);
        let thrown = way * (0.15 + scatter.range(0.55, 1.45) * ease::out(t));
        let place = at + thrown + vec2(0.0, age * (5.5 * age - 1.5));
        let paint = Paint::tinted(color.lighten(scatter.range(0.1, 0.6)))
            .alpha(3.0 * (1.0 - t))
            .rotate(way.angle() + age * scatter.range(-12.0, 12.0));
        surface.fx(
            EffectSprite::Shard,
            place,
            scatter.range(0.28, 0.54) * (1.0 - 0.45 * t),
            paint,
        );
    }
}

pub(super) fn sparkle(
    surface: &mut BoardSurface<'_>,
    at: Vec2,
    color: Rgba,
    t: f32,
    scatter: &mut Scatter,
) {
    if !surface.crowded {
        surface.light(
            EffectSprite::Glow,
            at,
            2.3,
            color.lighten(0.4),
            (1.0 - t).powi(2),
        );
    }
    surface.light(
        EffectSprite::Ring,
        at,
        0.7 + 1.4 * ease::out(t),
        color.lighten(0.7),
        (1.0 - t).powi(3),
    );
    let turn = scatter.range(0.0, TAU) + t;
    for index in 0..6 {
        let place =
            at + Vec2::from_angle(turn + TAU * index as f32 / 6.0) * (0.3 + 0.7 * ease::out(t));
        surface.light(
            EffectSprite::Spark,
            place,
            0.5 * (1.0 - t),
            color.lighten(0.85),
            1.0,
        );
    }
}

pub(super) fn peel(surface: &mut BoardSurface<'_>, at: Vec2, look: &Appearance, t: f32) {
    let growth = if surface.reduced_motion {
        1.0
    } else {
        1.0 + 0.45 * ease::out(t)
    };
    surface.look(
        look,
        surface.layout.point(at),
        Paint::PLAIN.alpha(1.0 - t).scale(growth),
    );
}

/// A frame closes in on a cell, stays, and fades.
pub(super) fn mark(surface: &mut BoardSurface<'_>, at: Vec2, t: f32) {
    let (side, rect) = (surface.layout.side(), surface.layout.rect(at));
    let color = surface.canvas.colors().bad;
    let frame = Panel::new(color.fade(0.16), side * 0.16)
        .edge((side * 0.06).max(2.0), color.lighten(0.35))
        .glow(side * 0.16, color.fade(0.8));
    let size = 1.0 + 0.3 * (1.0 - ease::out(t * 4.0)) * f32::from(!surface.reduced_motion);
    surface
        .canvas
        .faded((t * 8.0).min((1.0 - t) * 5.0), |canvas| {
            canvas.zoomed(rect.center(), size, |canvas| canvas.panel(rect, &frame))
        });
}

/// A piece dips, then swoops from `start` to `end`, which are in pixels, with a tail of light.
/// With reduced motion it shows at the one and then at the other.
pub(super) fn flight(
    surface: &mut BoardSurface<'_>,
    start: Vec2,
    end: Vec2,
    look: &Appearance,
    color: Rgba,
    t: f32,
    scatter: &mut Scatter,
) {
    if surface.reduced_motion {
        let paint = Paint::PLAIN.scale(0.6);
        surface.look(look, start, paint.alpha(ease::arch(t * 2.0)));
        return surface.look(look, end, paint.alpha(ease::arch(t * 2.0 - 1.0)));
    }
    let side = surface.layout.side();
    let bend = start
        + (start - end) * 0.12
        + vec2(scatter.range(-0.6, 0.6), scatter.range(0.4, 1.2)) * side;
    let place = |t: f32| {
        let t = t.max(0.0).powf(1.35);
        start.lerp(bend, t).lerp(bend.lerp(end, t), t)
    };
    for back in 0..6 {
        let left = 1.0 - back as f32 / 6.0;
        let paint = Paint::tinted(color.lighten(0.55 * left))
            .alpha(left * ease::out(t * 3.0))
            .additive();
        surface.fx_at(
            EffectSprite::Glow,
            place(t - back as f32 * 0.016),
            Vec2::splat(side * (0.4 + 1.1 * left * left)),
            paint,
        );
    }
    let size = ease::out(t * 6.0) * (0.95 - 0.35 * t);
    surface.look(
        look,
        place(t),
        Paint::PLAIN
            .scale(size)
            .rotate(ease::arch(t) * scatter.range(-0.6, 0.6)),
    );
}
