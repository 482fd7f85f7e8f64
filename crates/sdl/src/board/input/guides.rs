//! What shows the player's aim: hover, selection, cursor, trail, preview and hint.

use gridfall_core::{Cell, CellSet, Direction, Gesture};

use super::MoveInput;
use super::gesture::{Holding, arrows_move};
use super::swipe::step;
use crate::board::effects::outlined_text;
use crate::board::layout::{board_size, cell_center, line_period};
use crate::board::surface::{BoardSurface, EffectColor};
use crate::board::timeline::{PieceClip, Pose};
use crate::canvas::{Paint, Panel};
use crate::color::Rgba;
use crate::ease;
use crate::geometry::{Rect, Vec2, vec2};

impl MoveInput {
    /// `pose` as the gesture under way, the preview and the hint change it.
    pub(in crate::board) fn adjust_pose(
        &self,
        surface: &BoardSurface<'_>,
        cell: Cell,
        mut pose: Pose,
    ) -> Pose {
        let lively = f32::from(!surface.reduced_motion);
        let pull = self.reader.pull(cell);
        pose.at += pull;
        let chosen = match &self.reader.holding {
            Holding::Selected { cell: held, .. } => *held == cell,
            Holding::Trail(trail) => trail.contains(&cell),
            Holding::Shifting { .. } if pull != Vec2::ZERO => {
                pose.clip = PieceClip::Wrap(line_period(self.board(), pull));
                false
            }
            _ => false,
        };
        if chosen {
            pose.scale = pose.scale * (1.1 + 0.04 * lively * surface.pulse(1.6));
            pose.flash += 0.12;
            pose.raised = true;
        } else if let Some(preview) = &self.preview {
            if preview.cleared.contains(cell) {
                pose.flash += 0.2 + 0.07 * lively * surface.pulse(1.4);
            } else if preview.pushes.iter().any(|(from, _)| *from == cell) {
                pose.flash += 0.08;
            }
        }
        if let Some(hint) = self
            .shown_hint()
            .filter(|_| self.reader.holding == Holding::None)
        {
            // Two nudges, then a rest.
            let phase = (hint.age / 1.5).fract();
            let nudge = lively * (ease::arch(phase / 0.22) + ease::arch(phase / 0.22 - 1.0));
            let ends = [
                (hint.made.first(), hint.made.last()),
                (hint.made.last(), hint.made.first()),
            ];
            let ways = if hint.gesture == Some(Gesture::Swap) {
                &ends[..]
            } else {
                &hint.preview.pushes
            };
            if let Some(&(_, to)) = ways
                .iter()
                .find(|(from, _)| *from == cell)
                .filter(|_| hint.gesture != Some(Gesture::Line))
            {
                let way = cell_center(to) - cell_center(cell);
                pose.at += way * (0.11 * nudge / way.length().max(1.0));
            } else if hint.preview.cleared.contains(cell) && ways.is_empty() {
                pose.flash += 0.1 + 0.3 * nudge;
            }
            if hint.preview.matched.contains(cell) {
                pose.flash += 0.22 * nudge;
            }
        }
        pose
    }

    pub(in crate::board) fn draw_guides_under(
        &self,
        surface: &mut BoardSurface<'_>,
        has_picture: bool,
    ) {
        let (side, accent) = (surface.layout.side(), surface.canvas.colors().accent);
        let mut patch = |cell: Cell, panel: Panel| {
            surface
                .canvas
                .panel(surface.layout.rect(cell_center(cell)).inset(1.0), &panel)
        };
        let lit = Panel::new(accent.fade(0.32), side * 0.13)
            .edge((side * 0.04).max(1.5), accent.lighten(0.4))
            .glow(side * 0.16, accent.fade(0.7));
        if self.armed().is_some() {
            let target = Panel::new(accent.fade(0.16), side * 0.13)
                .edge((side * 0.025).max(1.0), accent.fade(0.7));
            self.targets.iter().for_each(|cell| patch(cell, target));
        }
        let matching =
            Panel::new(accent.fade(0.42), side * 0.13).edge((side * 0.03).max(1.0), accent);
        (self.hinted_match().iter()).for_each(|cell| patch(cell, matching));
        match &self.reader.holding {
            Holding::None if self.takes_directions() && self.aimed.is_none() => {}
            Holding::None if !has_picture => {
                if let Some(cell) = self.reader.focus(self.board()) {
                    patch(cell, Panel::new(Rgba::WHITE.fade(0.13), side * 0.11));
                }
            }
            Holding::Selected { cell, .. } => patch(*cell, lit),
            Holding::Shifting { cell, offset, .. } => {
                let in_line = |other: &Cell| {
                    offset.y == 0.0 && other.y() == cell.y()
                        || offset.x == 0.0 && other.x() == cell.x()
                };
                self.board()
                    .cells()
                    .iter()
                    .filter(in_line)
                    .for_each(|cell| patch(cell, Panel::new(accent.fade(0.2), side * 0.11)));
            }
            Holding::Trail(trail) => {
                let color = surface.color(
                    &self
                        .board()
                        .color(trail[0])
                        .map_or(EffectColor::Light, EffectColor::Gem),
                );
                let mut points: Vec<_> = trail.iter().map(|&cell| cell_center(cell)).collect();
                if let (Some(&last), Some(pointer)) =
                    (points.last(), self.reader.pressed.and(self.reader.pointer))
                {
                    points.push(last + (pointer - last) / (pointer - last).length().max(1.0));
                }
                for &cell in trail {
                    let halo = Panel::new(color.fade(0.3), side / 2.0)
                        .edge(side * 0.035, color.lighten(0.6));
                    surface
                        .canvas
                        .panel(surface.layout.rect(cell_center(cell)), &halo);
                }
                for pair in points.windows(2) {
                    surface.ray(pair[0], pair[1], 0.6, color, 1.0);
                    surface.canvas.line(
                        surface.layout.point(pair[0]),
                        surface.layout.point(pair[1]),
                        side * 0.11,
                        color.lighten(0.8),
                    );
                }
            }
            _ => {}
        }
    }

    pub(in crate::board) fn draw_guides_over(&self, surface: &mut BoardSurface<'_>) {
        self.draw_spotlight(surface);
        if self.armed().is_some() && self.gesture() == Gesture::Tap {
            let shade = Panel::new(Rgba::BLACK.fade(0.5), surface.layout.side() * 0.11);
            for cell in self.board().cells() - self.targets {
                surface
                    .canvas
                    .panel(surface.layout.rect(cell_center(cell)), &shade);
            }
        }
        if self.reader.holding == Holding::None {
            self.draw_hint(surface);
        }
        let Some(preview) = self
            .preview
            .as_ref()
            .filter(|preview| !preview.cleared.is_empty())
        else {
            return;
        };
        let last = match &self.reader.holding {
            Holding::Trail(trail) => trail.last().copied(),
            _ => {
                outline(surface, preview.cleared, Rgba::WHITE);
                self.reader.focus(self.board())
            }
        };
        if let Some(cell) = last {
            let (colors, size) = (
                surface.canvas.colors(),
                (surface.layout.unit * 0.32).max(13.0).round(),
            );
            let (text, style) = (
                surface.signed(preview.points),
                outlined_text(size, colors.accent),
            );
            let tag = vec2(
                surface.canvas.measure(&text, &style, 0.0).x + size,
                size * 1.5,
            )
            .round();
            let above =
                surface.layout.point(cell_center(cell) - vec2(0.0, 0.55)) - vec2(0.0, tag.y * 0.6);
            let tag = Rect::around(vec2(above.x, above.y.max(tag.y / 2.0)), tag);
            let panel = Panel::new(colors.panel.opaque(), tag.h / 2.0)
                .edge(size / 14.0, colors.accent)
                .shadow(size * 0.3, Rgba::BLACK.fade(0.6));
            surface.canvas.panel(tag, &panel);
            surface.canvas.text(&text, tag, &style);
        }
    }

    pub(in crate::board) fn draw_cursor(&self, surface: &mut BoardSurface<'_>) {
        if self.reader.by_keys && !arrows_move(&self.tester) {
            let breath = if surface.reduced_motion {
                0.0
            } else {
                surface.pulse(1.2)
            };
            let rect = surface.layout.rect(self.cursor_shown);
            let (side, scale) = (surface.layout.side(), 1.14 + 0.03 * breath);
            let shadow = Panel::new(Rgba::CLEAR, side * 0.16)
                .edge(side * 0.07, Rgba::BLACK.fade(0.75))
                .glow(side * 0.22, Rgba::BLACK.fade(0.85));
            surface.canvas.panel(rect.inset(-side * 0.05), &shadow);
            surface
                .canvas
                .sprite_with("cursor", rect, Paint::PLAIN.scale(scale));
        }
    }

    fn draw_hint(&self, surface: &mut BoardSurface<'_>) {
        let Some(hint) = self.shown_hint() else {
            return;
        };
        let breath = if surface.reduced_motion {
            1.0
        } else {
            surface.pulse(1.0)
        };
        let color = surface
            .canvas
            .colors()
            .accent
            .lighten(0.3 + 0.25 * breath)
            .fade(ease::out(hint.age * 4.0));
        if let Some(direction) = hint.made.direction() {
            let middle = (board_size(self.board()) - Vec2::splat(1.0)) / 2.0;
            let way = step(direction) * (surface.layout.unit / surface.layout.side());
            let middle = middle + way * (0.12 * breath);
            return arrow(
                surface,
                &[middle - way * 0.8, middle + way * 0.8],
                2.2,
                color,
            );
        }
        // The button of an action without a target shows the hint.
        let Some(gesture) = hint.gesture else { return };
        let (cells, first) = (hint.made.cells(), hint.made.first());
        let pushed = hint.preview.pushes.iter().find(|(from, _)| *from == first);
        let marked = match gesture {
            Gesture::Tap => hint.preview.cleared | CellSet::of(first),

            _ => CellSet::of(first),
        };
        if gesture == Gesture::Swap {
            let (unit, accent) = (
                surface.layout.unit.min(surface.layout.side()),
                surface.canvas.colors().accent,
            );
            let (from, to) = (
                surface.layout.point(cell_center(first)),
                surface.layout.point(cell_center(hint.made.last())),
            );
            let pair = Rect::around(
                from.lerp(to, 0.5),
                surface.layout.cell + vec2((to.x - from.x).abs(), (to.y - from.y).abs()),
            );
            let ring = Panel::new(Rgba::CLEAR, unit * 0.2)
                .edge(unit * 0.055, accent.lighten(0.45))
                .glow(unit * 0.25, accent);
            let opacity = ease::out(hint.age * 4.0) * (0.85 + 0.15 * breath);
            surface.canvas.faded(opacity, |canvas| {
                canvas.panel(pair.inset(-unit * 0.03), &ring)
            });
        } else {
            outline(surface, marked, color);
        }
        match (gesture, pushed) {
            (Gesture::Tap, Some(&(_, to))) => arrow(
                surface,
                &[
                    cell_center(first).lerp(cell_center(to), 0.55),
                    cell_center(to),
                ],
                1.0,
                color,
            ),
            (Gesture::Line | Gesture::Path, _) => arrow(
                surface,
                &cells
                    .iter()
                    .map(|&cell| cell_center(cell))
                    .collect::<Vec<_>>(),
                1.0,
                color,
            ),
            _ => {}
        }
    }
}

/// A line around a group of cells.
fn outline(surface: &mut BoardSurface<'_>, cells: CellSet, color: Rgba) {
    let width = (surface.layout.unit * 0.065).max(2.0).round();

    let mut edges = Vec::new();
    for cell in cells {
        for direction in Direction::ALL
            .into_iter()
            .filter(|&way| !cell.step(way).is_some_and(|next| cells.contains(next)))
        {
            let (dx, dy) = direction.delta();
            let out = vec2(dx as f32, dy as f32) / 2.0;
            let (from, to) = (
                cell_center(cell) + out - out.perpendicular(),
                cell_center(cell) + out + out.perpendicular(),
            );

            let (from, to) = (surface.layout.point(from), surface.layout.point(to));
            let size = vec2((to.x - from.x).abs(), (to.y - from.y).abs()) + Vec2::splat(width);
            edges.push(Rect::around(from.lerp(to, 0.5), size));
        }
    }
    // A dark rim keeps the line clear among bright tiles.
    let rim = Rgba {
        a: color.a,
        ..color.darken(0.88)
    };
    for (margin, color) in [((width * 0.4).round(), rim), (0.0, color)] {
        edges
            .iter()
            .for_each(|edge| surface.canvas.fill(edge.inset(-margin), color));
    }
}

/// A line through `points` with a head at the last.
fn arrow(surface: &mut BoardSurface<'_>, points: &[Vec2], weight: f32, color: Rgba) {
    let points: Vec<_> = points.iter().map(|&at| surface.layout.point(at)).collect();
    let &[.., before, tip] = &points[..] else {
        return;
    };
    let unit = weight * surface.layout.unit.min(surface.layout.side());
    let barb = Vec2::from_angle((before - tip).angle()) * (unit * 0.3);
    let mut strokes: Vec<_> = points.windows(2).map(|pair| (pair[0], pair[1])).collect();
    strokes.extend([
        (tip + barb.rotated(0.7), tip),
        (tip + barb.rotated(-0.7), tip),
    ]);
    surface.canvas.faded(f32::from(color.a) / 255.0, |canvas| {
        for (width, color) in [
            (unit * 0.16, color.darken(0.8).opaque()),
            (unit * 0.09, color.opaque()),
        ] {
            for &(from, to) in &strokes {
                canvas.line(from, to, width, color);
                for end in [from, to] {
                    canvas.panel(
                        Rect::around(end, Vec2::splat(width)),
                        &Panel::new(color, width / 2.0),
                    );
                }
            }
        }
    });
}
