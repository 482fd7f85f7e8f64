//! Particles, blasts and lettering. Each is drawn from its age alone.

mod blast;
mod lettering;
mod particles;
mod running;
mod scatter;

use std::sync::Arc;

use gridfall_core::{Appearance, Spot};

pub(super) use blast::Blast;
pub(super) use lettering::outlined_text;
use running::HudSpots;
pub(super) use running::RunningEffects;
pub(super) use scatter::Scatter;

use super::surface::{BoardSurface, EffectColor, EffectSprite};
use crate::geometry::Vec2;

/// The seconds that a piece takes to reach its goal counter, or a script's sprite to land.
pub(super) const FLIGHT: f32 = 0.62;

pub(super) struct Effect {
    /// In seconds. It shows from 0 on.
    pub(super) age: f32,
    pub(super) seed: u32,
    /// It began among many others, and leaves out its lesser parts.
    pub(super) crowded: bool,
    at: Vec2,
    tint: EffectColor,
    kind: EffectKind,
}

enum EffectKind {
    Burst {
        shards: usize,
    },
    Chips,
    Sparkle,
    Peel(Arc<Appearance>),
    Mark {
        life: f32,
    },
    Blast(Blast),
    Flight {
        look: Arc<Appearance>,
        from: Spot,
        to: Spot,
        share: Option<i64>,
    },
    Points {
        points: i64,
        is_signed: bool,
        size: f32,
        life: f32,
    },
}

/// Effects are drawn in this order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DrawPass {
    Light,
    Lettering,
    /// Over the HUD too.
    Flying,
}

impl Effect {
    fn new(at: Vec2, tint: EffectColor, kind: EffectKind) -> Self {
        Self {
            age: 0.0,
            seed: 0,
            crowded: false,
            at,
            tint,
            kind,
        }
    }

    /// A piece flies apart.
    pub(super) fn burst(at: Vec2, tint: EffectColor, shards: usize) -> Self {
        Self::new(at, tint, EffectKind::Burst { shards })
    }

    /// Bits are knocked off something.
    pub(super) fn chips(at: Vec2, tint: EffectColor) -> Self {
        Self::new(at, tint, EffectKind::Chips)
    }

    /// Something comes into being.
    pub(super) fn sparkle(at: Vec2, tint: EffectColor) -> Self {
        Self::new(at, tint, EffectKind::Sparkle)
    }

    /// A layer lifts off.
    pub(super) fn peel(at: Vec2, look: Arc<Appearance>) -> Self {
        Self::new(at, EffectColor::Light, EffectKind::Peel(look))
    }

    pub(super) fn blast(blast: Blast, tint: EffectColor) -> Self {
        Self::new(Vec2::ZERO, tint, EffectKind::Blast(blast))
    }

    /// A cell is pointed out for `life` seconds.
    pub(super) fn mark(at: Vec2, life: f32) -> Self {
        Self::new(at, EffectColor::Light, EffectKind::Mark { life })
    }

    /// Something flies across the screen. On its way to a goal, it may carry a `share` of the progress.
    pub(super) fn flight(look: Arc<Appearance>, from: Spot, to: Spot, share: Option<i64>) -> Self {
        Self::new(
            Vec2::ZERO,
            EffectColor::of(&look),
            EffectKind::Flight {
                look,
                from,
                to,
                share,
            },
        )
    }

    /// A wave's score. `weight`, from 0 to 1, says how much of an event that is.
    pub(super) fn points(at: Vec2, points: i64, tint: EffectColor, weight: f32) -> Self {
        let size = 0.52 + 0.1 * (weight.clamp(0.0, 1.0) * 3.0).round();
        Self::new(
            at,
            tint,
            EffectKind::Points {
                points,
                is_signed: true,
                size,
                life: 1.0,
            },
        )
    }

    /// One piece's share of the score.
    pub(super) fn piece_points(at: Vec2, points: i64, tint: EffectColor) -> Self {
        Self::new(
            at,
            tint,
            EffectKind::Points {
                points,
                is_signed: false,
                size: 0.36,
                life: 0.7,
            },
        )
    }

    /// Starting this many seconds later.
    pub(super) fn after(self, delay: f32) -> Self {
        Self {
            age: self.age - delay,
            ..self
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.age >= self.life()
    }

    /// The goal and the progress that it is carrying there.
    pub(super) fn goal_share(&self) -> Option<(usize, i64)> {
        match self.kind {
            EffectKind::Flight {
                to: Spot::Goal(goal),
                share: Some(share),
                ..
            } => Some((goal, share)),
            _ => None,
        }
    }

    /// The row that it floats up from, if it is a score.
    pub(super) fn score_row(&self) -> Option<f32> {
        matches!(self.kind, EffectKind::Points { .. }).then_some(self.at.y)
    }

    /// Roughly how much of the board it lights up, where a burst is 1.
    pub(super) fn brightness(&self) -> usize {
        match self.kind {
            EffectKind::Blast(_) => 8,
            EffectKind::Burst { .. } | EffectKind::Sparkle if self.age < 0.3 => 1,
            _ => 0,
        }
    }

    pub(super) fn pass(&self) -> DrawPass {
        match self.kind {
            EffectKind::Flight { .. } => DrawPass::Flying,
            EffectKind::Points { .. } => DrawPass::Lettering,
            _ => DrawPass::Light,
        }
    }

    fn life(&self) -> f32 {
        match &self.kind {
            EffectKind::Burst { .. } | EffectKind::Chips => 0.7,
            EffectKind::Sparkle => 0.5,
            EffectKind::Peel(_) => 0.28,
            EffectKind::Blast(blast) => blast.life(),
            EffectKind::Flight { .. } => FLIGHT,
            EffectKind::Points { life, .. } | EffectKind::Mark { life } => *life,
        }
    }

    pub(super) fn draw(&self, surface: &mut BoardSurface<'_>, spots: &HudSpots) {
        if self.age < 0.0 {
            return;
        }
        let (at, age, t) = (self.at, self.age, self.age / self.life());
        let color = surface.color(&self.tint);
        surface.crowded = self.crowded;
        let scatter = &mut Scatter::new(self.seed);
        match &self.kind {
            EffectKind::Blast(blast) => blast.draw(surface, age, color, self.seed),
            &EffectKind::Points {
                points,
                is_signed,
                size,
                ..
            } => {
                let text = if is_signed {
                    surface.signed(points)
                } else {
                    surface.number(points)
                };
                lettering::points(surface, at, &text, size, color, t)
            }
            EffectKind::Peel(look) => particles::peel(surface, at, look, t),
            EffectKind::Mark { .. } => particles::mark(surface, at, t),
            EffectKind::Flight { look, from, to, .. } => {
                let ends = [from, to].map(|spot| spots.point(spot, surface.layout));
                if let [Some(start), Some(end)] = ends {
                    particles::flight(surface, start, end, look, color, t, scatter);
                }
            }
            _ if surface.reduced_motion => {}
            EffectKind::Burst { shards } => {
                particles::flash(surface, at, color, age, scatter);
                particles::shards(surface, at, color, age, *shards, scatter);
            }
            EffectKind::Chips => particles::shards(surface, at, color, age, 6, scatter),
            EffectKind::Sparkle => particles::sparkle(surface, at, color, t, scatter),
        }
    }
}
