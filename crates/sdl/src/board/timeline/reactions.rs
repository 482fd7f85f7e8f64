//! What a piece does where it is: how it appears, lands, is hit and goes.

use std::f32::consts::PI;

use super::{PieceClip, Pose};
use crate::ease;
use crate::geometry::{Vec2, vec2};

/// How long a cleared piece swells before it bursts.
pub(in crate::board) const SWELL: f32 = 0.09;
pub(in crate::board) const MERGE: f32 = 0.17;
/// How long a piece that a script puts takes to reach its size.
pub(in crate::board) const GROW: f32 = 0.05;
const POP: f32 = 0.14;
const SHRINK: f32 = 0.11;
pub(super) const SINK: f32 = 0.3;
pub(super) const REACTION: f32 = 0.34;

/// A brief change of shape.
#[derive(Clone, Copy)]
pub(in crate::board) enum Reaction {
    Appear,
    /// Appearing quickly, and within its cell.
    Grow,
    /// Swelling for a moment.
    Pop,
    /// Landing, from 0 for softly to 1 for hard, after falling by this step.
    Land(f32, Vec2),
    Hit,
    Refuse,
    /// Running into a wall that is this step away.
    Bump(Vec2),
    /// Trembling and brightening for this long before it fires.
    Charge(f32),
}

#[derive(Clone, Copy)]
pub(in crate::board) enum Departure {
    Burst,
    /// Into the special that its match makes here.
    Merge(Vec2),
    /// Out through an exit, by this step.
    Sink(Vec2),
    Fade,
    /// Fading quickly, and getting smaller.
    Shrink,
    /// At once, as under a piece that has landed on it.
    Vanish,
}

impl Reaction {
    pub(super) fn apply(self, pose: &mut Pose, age: f32, reduced_motion: bool) {
        let t = age
            / if let Self::Charge(seconds) = self {
                seconds + SWELL
            } else {
                REACTION
            };
        if t >= 1.0 {
            return;
        }
        match self {
            Self::Appear if reduced_motion => pose.alpha *= ease::out(t),
            Self::Grow if reduced_motion => pose.alpha *= ease::out(age / GROW),
            Self::Hit | Self::Refuse | Self::Bump(_) if reduced_motion => {
                pose.alpha *= 1.0 - 0.5 * ease::arch(t)
            }
            _ if reduced_motion => {}
            Self::Appear => {
                pose.scale = pose.scale * (0.3 + 0.7 * ease::out(t * 1.6) + 0.3 * ease::arch(t));
                pose.flash += 1.0 - t;
                pose.raised = true;
            }
            Self::Grow => pose.scale = pose.scale * (0.3 + 0.7 * (age / GROW).min(1.0)),
            Self::Pop => {
                pose.scale = pose.scale * (1.0 + 0.13 * ease::arch(age / POP));
                pose.raised |= age < POP;
            }
            Self::Land(force, down) => {
                // It flattens against the floor, hops once, and flattens a little again.
                let squash =
                    force * (0.17 * ease::arch(t / 0.32) + 0.045 * ease::arch((t - 0.74) / 0.26));
                let hop = force * ease::arch((t - 0.3) / 0.46);
                let (across, along) =
                    (1.0 + squash * 0.8 - hop * 0.025, 1.0 - squash + hop * 0.035);
                pose.scale = pose.scale
                    * if down.x == 0.0 {
                        vec2(across, along)
                    } else {
                        vec2(along, across)
                    };
                pose.at += down * (squash * 0.45 - hop * 0.085);
            }
            Self::Hit => {
                pose.angle += (t * 5.0 * PI).sin() * 0.14 * (1.0 - t);
                pose.scale = pose.scale * (1.0 + 0.14 * ease::arch(t * 2.0));
                pose.flash += 0.7 * (1.0 - t);
            }
            Self::Refuse => pose.at.x += (t * 5.0 * PI).sin() * 0.07 * (1.0 - t),
            Self::Bump(way) => {
                let (press, rebound) = (ease::arch(t / 0.45), ease::arch((t - 0.45) / 0.55));
                let along = vec2(way.x.abs(), way.y.abs());
                pose.at += way * (0.13 * press - 0.06 * rebound);
                pose.scale = pose.scale * (Vec2::splat(1.0 + 0.1 * press) - along * (0.32 * press));
            }
            Self::Charge(_) => {
                pose.scale = pose.scale * (1.0 + 0.25 * ease::out(t));
                pose.angle += (age * 55.0).sin() * 0.09 * t;
                pose.flash += 0.6 * t;
                pose.raised = true;
            }
        }
    }
}

impl Departure {
    pub(super) fn apply(self, pose: &mut Pose, age: f32, reduced_motion: bool) {
        match self {
            Self::Burst if !reduced_motion => {
                let (swell, shrink) = (
                    ease::out(age / SWELL),
                    ((age - SWELL) / SHRINK).clamp(0.0, 1.0),
                );
                pose.scale = pose.scale * ((1.0 + 0.2 * swell) * (1.0 - ease::out(shrink) * 0.9));
                pose.flash += swell * 0.9;
                pose.alpha *= 1.0 - shrink;
            }
            Self::Merge(into) if !reduced_motion => {
                let t = ease::accelerate(age / MERGE);
                pose.at = pose.at.lerp(into, t);
                pose.flash += t;
                pose.alpha *= f32::from(t < 1.0);
            }
            Self::Sink(down) if !reduced_motion => {
                let t = (age / SINK).min(1.0);
                pose.clip = PieceClip::Opening {
                    from: None,
                    to: pose.at,
                };
                pose.at += down * (1.6 * t * t - 0.5 * t);
            }
            Self::Shrink => {
                let t = (age / SHRINK).min(1.0);
                pose.scale = pose.scale * (1.0 - 0.4 * t * f32::from(!reduced_motion));
                pose.alpha *= 1.0 - t;
            }
            Self::Vanish => pose.alpha = 0.0,
            _ => pose.alpha *= 1.0 - age / (SWELL + SHRINK),
        }
    }
}
