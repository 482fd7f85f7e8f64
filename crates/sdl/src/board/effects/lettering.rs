//! Scores and words that float over the board.

use super::{BoardSurface, EffectSprite};
use crate::canvas::{Paint, TextStyle};
use crate::color::Rgba;
use crate::ease;
use crate::geometry::{Rect, Vec2, vec2};

const CALL_OUT_SECONDS: f32 = 1.15;

/// Lettering that reads over anything: white shading to `color`, with a dark rim.
pub(in crate::board) fn outlined_text(size: f32, color: Rgba) -> TextStyle {
    TextStyle::new(size.round(), color.lighten(0.95))
        .gradient(color.lighten(0.45))
        .bold()
        .centered()
        .outline((size * 0.09).max(1.0), color.darken(0.72))
        .shadow(Rgba::BLACK.fade(0.55))
}

pub(super) fn points(
    surface: &mut BoardSurface<'_>,
    at: Vec2,
    text: &str,
    size: f32,
    color: Rgba,
    t: f32,
) {
    let layout = surface.layout;
    let style = outlined_text(
        (size * layout.unit.max(layout.side() * 0.7)).max(11.0),
        color,
    );
    let (mut point, mut paint) = (layout.point(at), Paint::PLAIN.alpha((1.0 - t) * 3.5));
    let rise = layout.unit * 1.2 * size;
    // The board may touch the top of the window, so a score never rises out of it.
    point.y = point.y.max(layout.grid.y + rise + layout.unit * size * 0.3);
    if !surface.reduced_motion {
        point.y -= ease::out(t) * rise;
        paint = paint.scale(ease::out_back(t * 5.0));
    }
    let half = surface.canvas.measure(text, &style, 0.0).x / 2.0;
    point.x = point
        .x
        .min(layout.grid.right() - half)
        .max(layout.grid.x + half);
    surface
        .canvas
        .text_with(text, Rect::around(point, Vec2::ZERO), &style, paint);
}

/// How far down the board a call-out goes: the first lane that is `margin` from all that is
/// `taken`, or else the one that comes nearest to that. All are shares of the board's height.
fn clear_lane(taken: &[f32], margin: f32) -> f32 {
    let gap = |lane: f32| (taken.iter().map(|at| (at - lane).abs())).fold(margin, f32::min);
    let better = |best, lane| if gap(lane) > gap(best) { lane } else { best };
    [0.16, 0.64, 0.84].into_iter().fold(0.36, better)
}

/// A word or two across the board.
pub(in crate::board) struct CallOut {
    pub(in crate::board) text: String,
    /// From 0 for a remark to 1 for a triumph.
    pub(in crate::board) strength: f32,
    pub(in crate::board) age: f32,
    /// Where scores were floating when it began.
    pub(in crate::board) score_rows: Vec<f32>,
}

impl CallOut {
    /// A sentence stays for long enough to be read.
    fn life(&self) -> f32 {
        CALL_OUT_SECONDS
            .max(0.06 * self.text.chars().count() as f32)
            .min(5.0)
    }

    pub(in crate::board) fn is_over(&self) -> bool {
        self.age >= self.life()
    }

    pub(in crate::board) fn draw(&self, surface: &mut BoardSurface<'_>) {
        let (grid, unit) = (surface.layout.grid, surface.layout.unit);
        let (entering, leaving) = (
            self.age / 0.22,
            1.0 - ((self.life() - self.age) / 0.25).min(1.0),
        );
        let color = surface
            .canvas
            .colors()
            .accent
            .mix(Rgba::rgb(255, 90, 60), self.strength * 0.55);
        let size = unit * (0.8 + 0.35 * self.strength);
        // A score is about half a cell above its row for most of its life.
        let share = |&row: &f32| (surface.layout.point(vec2(0.0, row - 0.5)).y - grid.y) / grid.h;
        let taken: Vec<_> = self.score_rows.iter().map(share).collect();
        let lane = clear_lane(&taken, (size + unit * 0.6) / grid.h);
        let center = vec2(grid.center().x, grid.y + grid.h * lane);
        let mut area = Rect::around(center, vec2(grid.w.max(unit * 6.0) * 0.92, size * 1.4));
        let mut style = outlined_text(size, color)
            .gradient(color)
            .outline(size * 0.12, color.darken(0.8))
            .fit();
        if self.text.trim().contains(' ') {
            area = Rect::around(center, vec2(area.w, size * 2.2));
            style = style.wrap();
        }
        let alpha = (entering * 3.0).min(1.0) * (1.0 - leaving);
        let mut paint = Paint::PLAIN.alpha(alpha);
        surface.fx_at(
            EffectSprite::Glow,
            center,
            vec2(area.w * 1.1, size * 3.2),
            Paint::tinted(Rgba::BLACK).alpha(alpha),
        );
        if !surface.reduced_motion {
            paint = paint.scale((0.3 + 0.7 * ease::out_back(entering)) * (1.0 + 0.2 * leaving));
            let streak = Paint::tinted(color).alpha(1.0 - self.age * 2.0).additive();
            surface.fx_at(
                EffectSprite::Glow,
                center,
                vec2(area.w * 1.3 * ease::out(entering), size * 1.8),
                streak,
            );
        }
        surface.canvas.text_with(&self.text, area, &style, paint);
    }
}

#[cfg(test)]
mod tests {
    use super::clear_lane;

    #[test]
    fn a_call_out_keeps_clear_of_a_score_wherever_that_is() {
        assert_eq!(clear_lane(&[], 0.2), 0.36);
        for at in (0..=20).map(|step| step as f32 / 20.0) {
            assert!((clear_lane(&[at], 0.2) - at).abs() >= 0.2, "{at}");
        }
    }
}
