//! Sparks for the menus. They are a function of time alone, so nothing is kept.

use std::f32::consts::TAU;

use gridfall_sdl::{Paint, Rgba, Vec2, ease, vec2};

use crate::ui::Ui;

/// A number from 0 to 1 that looks random, and is always the same for the same arguments.
pub fn scatter(index: u32, purpose: u32) -> f32 {
    let mut bits = index.wrapping_mul(0x9e37_79b9) ^ (purpose + 1).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// A ring of sparks that has come `progress` of the way to `radius`.
pub fn burst(ui: &mut Ui, at: Vec2, radius: f32, progress: f32, color: Rgba) {
    if progress <= 0.0 || progress >= 1.0 {
        return;
    }
    let (spread, light) = (ease::out(progress), Paint::tinted(color).additive());
    let left = 1.0 - ease::accelerate(progress);
    ui.sprite_at(
        "fx-glow",
        at,
        96.0,
        light
            .scale(radius / 48.0)
            .alpha((1.0 - progress * 2.5).max(0.0)),
    );
    for index in 0..20 {
        let reach = radius * spread * if index % 2 == 0 { 1.0 } else { 0.62 };
        let to = at
            + Vec2::from_angle(index as f32 * TAU / 20.0) * reach
            + vec2(0.0, radius * 0.25 * progress * progress);
        ui.sprite_at(
            "fx-spark",
            to,
            36.0,
            light.scale(left * (radius / 110.0).min(1.0)),
        );
    }
}
