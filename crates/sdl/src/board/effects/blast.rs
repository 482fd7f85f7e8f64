//! The effects that a blast can name: how each spreads, sounds and looks.

use gridfall_core::{Cell, CellSet};

use super::{BoardSurface, EffectSprite, Scatter};
use crate::board::layout::cell_center;
use crate::canvas::Paint;
use crate::color::Rgba;
use crate::ease;
use crate::geometry::{Vec2, vec2};

/// In cells a second.
const BEAM_SPEED: f32 = 30.0;
const SHOCK_SPEED: f32 = 15.0;
/// In seconds.
const BEAM_FADE: f32 = 0.32;
const SHOCK_FADE: f32 = 0.36;
const ARC_REACH: f32 = 0.09;
const ARC_HOLD: f32 = 0.16;
const MISSILE_FLIGHT: f32 = 0.55;

pub(in crate::board) struct Blast {
    style: BlastStyle,
    from: Vec2,
    /// The cells that it reaches, nearest first.
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
enum BlastStyle {
    Beam,
    Shock,
    Arcs,
    Missile,
}

impl Blast {
    /// `None` for the effect `none`. One that this version does not know shows as a shock wave.
    pub(in crate::board) fn new(effect: &str, from: Cell, cells: CellSet) -> Option<Self> {
        let style = match effect {
            "beam" => BlastStyle::Beam,
            "arcs" => BlastStyle::Arcs,
            "missile" => BlastStyle::Missile,
            "none" => return None,
            _ => BlastStyle::Shock,
        };
        let mut cells: Vec<_> = cells.iter().filter(|&cell| cell != from).collect();
        cells.sort_by(|&a, &b| {
            (cell_center(a) - cell_center(from))
                .length()
                .total_cmp(&(cell_center(b) - cell_center(from)).length())
        });
        Some(Self {
            style,
            from: cell_center(from),
            cells,
        })
    }

    /// The seconds from the piece being hit to its going off.
    pub(in crate::board) fn wind_up(&self) -> f32 {
        match self.style {
            BlastStyle::Shock => 0.16,
            _ => 0.1,
        }
    }

    /// The seconds that the piece stays after going off.
    pub(in crate::board) fn holds_source(&self) -> f32 {
        if self.style == BlastStyle::Arcs {
            self.spread()
        } else {
            0.0
        }
    }

    /// The seconds that it takes to reach `cell`.
    pub(in crate::board) fn arrival(&self, cell: Cell) -> f32 {
        let distance = (cell_center(cell) - self.from).length();
        match self.style {
            BlastStyle::Beam => distance / BEAM_SPEED,
            BlastStyle::Shock => distance / SHOCK_SPEED,
            BlastStyle::Arcs => {
                self.arc_start(
                    self.cells
                        .iter()
                        .position(|&other| other == cell)
                        .unwrap_or(0),
                ) + ARC_REACH
                    + ARC_HOLD
            }
            BlastStyle::Missile => MISSILE_FLIGHT,
        }
    }

    /// When it shakes the board, and by what share of a cell.
    pub(in crate::board) fn impact(&self) -> f32 {
        if matches!(self.style, BlastStyle::Arcs | BlastStyle::Missile) {
            self.spread()
        } else {
            0.0
        }
    }

    pub(in crate::board) fn force(&self) -> f32 {
        match self.style {
            BlastStyle::Shock => (0.05 + 0.004 * self.cells.len() as f32).min(0.16),
            _ => (0.004 * self.cells.len() as f32).min(0.12),
        }
    }

    pub(in crate::board) fn sound(&self) -> &'static str {
        match self.style {
            BlastStyle::Beam | BlastStyle::Missile => "line",
            BlastStyle::Shock => "bomb",
            BlastStyle::Arcs => "prism",
        }
    }

    pub(super) fn life(&self) -> f32 {
        self.spread() + SHOCK_FADE
    }

    fn spread(&self) -> f32 {
        self.cells.last().map_or(0.0, |&cell| self.arrival(cell))
    }

    fn arc_start(&self, turn: usize) -> f32 {
        turn as f32 * (0.5 / self.cells.len() as f32).min(0.035)
    }

    pub(super) fn draw(&self, surface: &mut BoardSurface<'_>, age: f32, color: Rgba, seed: u32) {
        match self.style {
            BlastStyle::Beam => self.draw_beams(surface, age, color, seed),
            BlastStyle::Shock => self.draw_shock(surface, age, color, seed),
            BlastStyle::Arcs => self.draw_arcs(surface, age, seed),
            BlastStyle::Missile => self.draw_missiles(surface, age, color, seed),
        }
    }

    /// The lines that explain the cells, each as its start and end. Wide beams run side by side.
    fn rays(&self) -> Vec<(Vec2, Vec2)> {
        let offsets: Vec<_> = self
            .cells
            .iter()
            .map(|&cell| cell_center(cell) - self.from)
            .collect();
        let mut rays = Vec::new();
        for way in [
            (1, 0),
            (-1, 0),
            (0, 1),
            (0, -1),
            (1, 1),
            (-1, -1),
            (1, -1),
            (-1, 1),
        ] {
            let way = vec2(way.0 as f32, way.1 as f32);
            let diagonal = way.x * way.y != 0.0;
            for lane in [0.0, -1.0, 1.0, -2.0, 2.0]
                .into_iter()
                .take(if diagonal { 1 } else { 5 })
            {
                let start = way.perpendicular() * lane;
                let on_ray = |steps: &u8| offsets.contains(&(start + way * f32::from(*steps)));
                let Some(steps) = (1..16).rfind(on_ray) else {
                    continue;
                };
                // Crossing a wide beam is not a beam of its own.
                let across = (-15..16)
                    .filter(|&steps| offsets.contains(&(start + way * steps as f32)))
                    .count();
                if across > 4 || lane == 0.0 && (!diagonal || steps > 1) {
                    rays.push((
                        self.from + start,
                        self.from + start + way * (f32::from(steps) + 0.5),
                    ));
                }
            }
        }
        rays
    }

    fn draw_beams(&self, surface: &mut BoardSurface<'_>, age: f32, color: Rgba, seed: u32) {
        let rays = self.rays();
        let mut scatter = Scatter::new(seed);
        for &(start, end) in &rays {
            let length = (end - start).length();
            let flown = age * BEAM_SPEED / length;
            let head = start.lerp(end, flown.min(1.0));
            let fade = 1.0 - ease::in_out((age - 0.1) / (self.spread() + BEAM_FADE - 0.1));
            if surface.crowded {
                surface.ray(start, head, 0.2 + 0.5 * fade, color.lighten(0.6), fade);
                continue;
            }
            surface.ray(start, head, 0.35 + 0.95 * fade, color, fade);
            surface.ray(start, head, 0.42 * fade, Rgba::WHITE, fade);
            if surface.reduced_motion {
                continue;
            }
            let blaze = (1.0 - (flown - 1.0).max(0.0) * length / 5.0).max(0.0);
            let stretched = Paint::tinted(color.lighten(0.6))
                .alpha(blaze)
                .additive()
                .rotate((end - start).angle());
            surface.fx(
                EffectSprite::Glow,
                head,
                1.5,
                stretched.stretch(vec2(1.6, 1.0)),
            );
            surface.light(EffectSprite::Spark, head, 1.3, Rgba::WHITE, blaze);
            for _ in 0..(length * 4.0) as usize / rays.len().max(2) {
                let along = scatter.range(0.0, 1.0);
                let (drift, size) = (
                    scatter.direction() * scatter.range(0.3, 0.8),
                    scatter.range(0.25, 0.5),
                );
                let t = (age - along * length / BEAM_SPEED) / BEAM_FADE;
                surface.light(
                    EffectSprite::Spark,
                    start.lerp(end, along) + drift * ease::out(t),
                    size,
                    color.lighten(0.7),
                    ease::arch(t),
                );
            }
        }
        if !surface.crowded {
            surface.light(
                EffectSprite::Glow,
                self.from,
                2.4,
                color.lighten(0.5),
                1.0 - age / BEAM_FADE,
            );
        }
    }

    fn draw_shock(&self, surface: &mut BoardSurface<'_>, age: f32, color: Rgba, seed: u32) {
        let reach = self.spread() * SHOCK_SPEED + 0.7;
        let t = age / self.life();
        let warm = color.mix(Rgba::rgb(255, 190, 90), 0.55);
        surface.light(
            EffectSprite::Ring,
            self.from,
            2.3 * reach * ease::out(t * 1.15),
            warm.lighten(0.45),
            (1.0 - t).powi(2) * 1.4,
        );
        if surface.reduced_motion || surface.crowded {
            return;
        }
        let fireball = reach.min(3.0);
        surface.light(
            EffectSprite::Glow,
            self.from,
            fireball * (1.6 + 1.2 * ease::out(t)),
            warm,
            1.6 * (1.0 - t).powi(2),
        );
        surface.light(
            EffectSprite::Glow,
            self.from,
            fireball * 1.7,
            Rgba::WHITE,
            1.0 - t * 2.5,
        );
        surface.light(
            EffectSprite::Ring,
            self.from,
            1.7 * fireball * ease::out(t * 1.2 - 0.2),
            color,
            1.0 - t,
        );
        let mut scatter = Scatter::new(seed);
        for _ in 0..18 {
            let way = scatter.direction();
            let at = self.from + way * (reach * scatter.range(0.6, 1.35) * ease::out(t));
            let streak = Paint::tinted(warm.lighten(0.6))
                .alpha(1.5 * (1.0 - t))
                .additive()
                .rotate(way.angle());
            surface.fx(
                EffectSprite::Spark,
                at,
                scatter.range(0.3, 0.5),
                streak.stretch(vec2(2.6 - 1.6 * t, 0.8)),
            );
        }
    }

    fn draw_arcs(&self, surface: &mut BoardSurface<'_>, age: f32, seed: u32) {
        const BOLT: Rgba = Rgba::rgb(130, 170, 255);
        let fade = 1.0 - ((age - self.spread()) / 0.15).max(0.0);
        surface.light(
            EffectSprite::Glow,
            self.from,
            2.8,
            BOLT,
            0.6 * fade * ease::out(age * 8.0),
        );
        // Lightning takes a new shape twenty times a second.
        let flicker = if surface.reduced_motion {
            0
        } else {
            (age * 20.0) as u32
        };
        for (turn, &cell) in self.cells.iter().enumerate() {
            let since = age - self.arc_start(turn);
            let strength = 1.0 - ((since - ARC_REACH - ARC_HOLD) / 0.1).max(0.0);
            if since <= 0.0
                || strength <= 0.0
                || surface.crowded && !(turn as u32 + seed % 4).is_multiple_of(4)
            {
                continue;
            }
            let tip = self
                .from
                .lerp(cell_center(cell), (since / ARC_REACH).min(1.0));
            let way = tip - self.from;
            let joints = (way.length() * 1.7).ceil().clamp(2.0, 9.0) as usize;
            let mut scatter = Scatter::new(seed ^ (turn as u32) << 8 ^ flicker << 20);
            let mut last = self.from;
            for joint in 1..=joints {
                let along = joint as f32 / joints as f32;
                let stray =
                    scatter.range(-0.3, 0.3) * ease::arch(along).sqrt() / way.length().max(1.0);
                let next = self.from + way * along + way.perpendicular() * stray;
                surface.ray(last, next, 0.36, BOLT, strength * (0.35 + 0.5 * along));
                let (from, to) = (surface.layout.point(last), surface.layout.point(next));
                surface.canvas.line(
                    from,
                    to,
                    surface.layout.side() * 0.035,
                    Rgba::WHITE.fade(strength),
                );
                last = next;
            }
            surface.light(EffectSprite::Glow, tip, 1.4, BOLT.lighten(0.5), strength);
        }
    }

    fn draw_missiles(&self, surface: &mut BoardSurface<'_>, age: f32, color: Rgba, seed: u32) {
        let mut scatter = Scatter::new(seed);
        // Cells that touch are one target with its splash.
        let mut targets: Vec<Vec2> = Vec::new();
        for at in self.cells.iter().rev().map(|&cell| cell_center(cell)) {
            if targets.len() < 8 && targets.iter().all(|&other| (other - at).length() > 2.1) {
                targets.push(at);
            }
        }
        for target in targets {
            let swerve =
                (target - self.from).perpendicular() * scatter.range(-0.5, 0.5) + vec2(0.0, -2.0);
            let bend = self.from.lerp(target, 0.3) + swerve;
            let place = |seconds: f32| {
                let t = (seconds / MISSILE_FLIGHT).clamp(0.0, 1.0).powf(1.5);
                self.from.lerp(bend, t).lerp(bend.lerp(target, t), t)
            };
            let landed = (age - MISSILE_FLIGHT) / SHOCK_FADE;
            if landed > 0.0 {
                surface.light(
                    EffectSprite::Ring,
                    target,
                    2.6 * ease::out(landed),
                    color.lighten(0.5),
                    1.0 - landed,
                );
                surface.light(
                    EffectSprite::Glow,
                    target,
                    2.4,
                    color.lighten(0.5),
                    1.0 - landed,
                );
                continue;
            }
            surface.light(
                EffectSprite::Ring,
                target,
                1.0 - landed * 0.6,
                Rgba::WHITE,
                age / MISSILE_FLIGHT,
            );
            for back in 0..14 {
                let left = 1.0 - back as f32 / 14.0;
                surface.light(
                    EffectSprite::Glow,
                    place(age - back as f32 * 0.011),
                    0.35 + 0.8 * left,
                    color.lighten(0.25),
                    left,
                );
            }
            surface.fx(
                EffectSprite::Star,
                place(age),
                0.7,
                Paint::tinted(color.lighten(0.75)).rotate(age * 14.0),
            );
        }
    }
}
