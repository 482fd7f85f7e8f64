//! The celebration of a win.

use std::time::Duration;

use gridfall_core::Color;

use super::effects::Scatter;
use crate::canvas::{Canvas, Paint};
use crate::ease;
use crate::geometry::{Rect, Vec2, vec2};

const SECONDS: f32 = 4.2;
const FLAKES: u32 = 190;
const FIREWORKS: u32 = 7;

/// Fireworks, and confetti shot from both lower corners of the canvas. The default is just starting.
///
/// Leave it out when the player has asked for reduced motion.
#[derive(Clone, Debug, Default)]
pub struct Confetti {
    age: f32,
}

impl Confetti {
    /// Lets time pass.
    pub fn update(&mut self, elapsed: Duration) {
        self.age += elapsed.as_secs_f32();
    }

    /// Whether the last flake has gone.
    pub fn is_over(&self) -> bool {
        self.age >= SECONDS
    }

    /// Draws over the whole canvas.
    pub fn draw(&self, canvas: &mut Canvas) {
        if self.is_over() {
            return;
        }
        (0..FIREWORKS).for_each(|index| self.draw_firework(canvas, index));
        (0..FLAKES).for_each(|index| self.draw_flake(canvas, index));
    }

    fn draw_firework(&self, canvas: &mut Canvas, index: u32) {
        let t = (self.age - index as f32 * 0.27) / 1.1;
        if !(0.0..1.0).contains(&t) {
            return;
        }
        let (screen, mut scatter) = (canvas.bounds().size(), Scatter::new(index + FLAKES));
        let unit = screen.x.min(screen.y);
        let side = if index.is_multiple_of(2) { -1.0 } else { 1.0 };
        let center = screen
            * vec2(
                0.5 + side * scatter.range(0.18, 0.4),
                scatter.range(0.14, 0.5),
            );
        let light = Paint::tinted(color(canvas, index).lighten(0.4)).additive();
        let flash = light.alpha(1.0 - t * 3.0).scale(3.0);
        canvas.sprite_with(
            "fx-glow",
            Rect::around(center, Vec2::splat(unit * 0.14)),
            flash,
        );
        for _ in 0..34 {
            let way = scatter.direction();
            let at = center
                + (way * (scatter.range(0.09, 0.2) * ease::out(t)) + vec2(0.0, 0.07 * t * t))
                    * unit;
            let streak = light
                .alpha(2.0 * (1.0 - t))
                .rotate(way.angle())
                .stretch(vec2(1.8 - 1.2 * t, 0.8 - 0.3 * t));
            canvas.sprite_with(
                "fx-spark",
                Rect::around(at, Vec2::splat(unit * 0.04)),
                streak,
            );
        }
    }

    fn draw_flake(&self, canvas: &mut Canvas, index: u32) {
        let (screen, mut scatter) = (canvas.bounds().size(), Scatter::new(index));
        let age = self.age - scatter.range(0.0, 0.2) - (index % 3) as f32 * 0.35;
        if age <= 0.0 {
            return;
        }
        // The air stops a flake quickly, and then it flutters down.
        let thrown = 1.0 - (-3.2 * age).exp();
        let across =
            scatter.range(0.02, 0.62) * thrown + (age * scatter.range(2.0, 4.5)).sin() * 0.012;
        let down = 1.03 - scatter.range(0.55, 1.3) * thrown + scatter.range(0.2, 0.32) * age;
        let at = screen
            * vec2(
                if index.is_multiple_of(2) {
                    across
                } else {
                    1.0 - across
                },
                down,
            );
        let tumble = (age * scatter.range(5.0, 11.0)).cos().abs();
        let paint = Paint::tinted(
            color(canvas, index / 2)
                .lighten(0.2)
                .darken(0.3 * (1.0 - tumble)),
        )
        .alpha((SECONDS - self.age) * 1.5)
        .rotate(age * scatter.range(-4.0, 4.0))
        .stretch(vec2(1.0, 0.15 + 0.85 * tumble) * scatter.range(0.65, 1.0));
        let name = if index.is_multiple_of(7) {
            "fx-star"
        } else {
            "fx-confetti"
        };
        canvas.sprite_with(
            name,
            Rect::around(at, Vec2::splat(screen.x.min(screen.y) * 0.036)),
            paint,
        );
    }
}

fn color(canvas: &Canvas, index: u32) -> crate::color::Rgba {
    let colors = canvas.colors();
    colors
        .gem(Color::ALL[index as usize % Color::ALL.len()].name())
        .unwrap_or(colors.accent)
}
