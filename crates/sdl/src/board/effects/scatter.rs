//! Random numbers for effects. An effect draws the same numbers in every frame, so it needs no memory.

use crate::geometry::Vec2;

pub(in crate::board) struct Scatter(u32);

impl Scatter {
    pub(in crate::board) fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x85eb_ca6b))
    }

    /// A number from `low` up to `high`.
    pub(in crate::board) fn range(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let mixed = (self.0 ^ self.0 >> 16).wrapping_mul(0x21f0_aaad);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x735a_2d97);
        low + (high - low) * (mixed >> 8) as f32 / (1 << 24) as f32
    }

    /// A unit vector that points anywhere.
    pub(in crate::board) fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.range(0.0, std::f32::consts::TAU))
    }
}
