//! Draws what a level builds into its board: flows, belts, pipes and walls.

use gridfall_core::{BoardData, Cell, Direction, Terrain};

use super::BoardPainter;
use crate::board::layout::{cell_center, step_toward};
use crate::canvas::{Canvas, Panel};
use crate::color::Rgba;
use crate::geometry::{Rect, Vec2, vec2};

impl BoardPainter {
    /// What lies under the layers and the pieces.
    pub(super) fn draw_floor(&self, canvas: &mut Canvas, data: &BoardData) {
        let terrain = &*data.terrain;
        for belt in &terrain.conveyors {
            self.draw_belt(canvas, belt);
        }
        if terrain.one_direction() == Some(Direction::Down) && terrain.pipes.is_empty() {
            return;
        }
        let faint = canvas.colors().text.fade(0.55);
        let mut piped = Vec::new();
        for cell in data.board.cells() {
            let passage = terrain.passage(cell);
            if passage
                .through
                .iter()
                .any(|&hole| terrain.pipes.contains(hole))
            {
                let path = [cell].into_iter().chain(passage.through).chain(passage.to);
                piped.extend(path.clone().zip(path.skip(1)));
            }
            if terrain.one_direction() != Some(Direction::Down) {
                let step = step_toward(terrain.direction(cell));
                self.draw_arrow(canvas, cell_center(cell) + step * 0.45, step, 0.08, faint);
            }
        }
        self.draw_pipes(canvas, terrain, &piped);
    }

    /// An arrowhead at a point in board units, which reaches `reach` cells to each side.
    fn draw_arrow(&self, canvas: &mut Canvas, at: Vec2, step: Vec2, reach: f32, color: Rgba) {
        let (tip, width) = (
            at + step * (reach / 2.0),
            (self.layout.side() * reach * 0.45).max(1.0),
        );
        for across in [vec2(step.y, -step.x), vec2(-step.y, step.x)] {
            let end = tip + (across - step) * reach;
            canvas.line(self.layout.point(end), self.layout.point(tip), width, color);
        }
    }

    /// The rectangle around the straight way between two points, `margin` cells larger on each side.
    fn band(&self, from: Vec2, to: Vec2, margin: f32) -> Rect {
        let span = vec2((to.x - from.x).abs(), (to.y - from.y).abs()) + Vec2::splat(2.0 * margin);
        Rect::around(
            self.layout.point(from.lerp(to, 0.5)),
            span * self.layout.cell,
        )
    }

    fn draw_belt(&self, canvas: &mut Canvas, belt: &[Cell]) {
        let (colors, side) = (canvas.colors(), self.layout.side());
        let is_ring = belt.len() > 2 && belt[0].distance(belt[belt.len() - 1]) == 1;
        let ends = belt
            .iter()
            .zip(belt.iter().cycle().skip(1))
            .take(belt.len() - usize::from(!is_ring));
        let steps: Vec<_> = ends
            .map(|(&from, &to)| (cell_center(from), cell_center(to)))
            .collect();
        for (margin, color) in [
            (0.49, colors.board_edge.darken(0.15)),
            (0.44, colors.board.darken(0.55)),
        ] {
            for &(from, to) in &steps {
                canvas.panel(
                    self.band(from, to, margin),
                    &Panel::new(color, side * (margin - 0.3)),
                );
            }
        }
        for (from, to) in steps {
            self.draw_arrow(canvas, from.lerp(to, 0.5), to - from, 0.16, colors.accent);
        }
    }

    /// `steps` lead from cells through holes, of which only the pipes show.
    fn draw_pipes(&self, canvas: &mut Canvas, terrain: &Terrain, steps: &[(Cell, Cell)]) {
        let (metal, side) = (canvas.colors().board_edge, self.layout.side());
        let mut halves = Vec::new();
        for &(from, to) in steps {
            for (pipe, other) in [(from, to), (to, from)] {
                let (middle, toward) = (cell_center(pipe), cell_center(other) - cell_center(pipe));
                halves.extend(terrain.pipes.contains(pipe).then_some((middle, toward)));
            }
        }
        for (margin, color) in [
            (0.32, metal.darken(0.45)),
            (0.27, metal.darken(0.1)),
            (0.13, metal.lighten(0.3)),
        ] {
            for &(middle, toward) in &halves {
                let band = self.band(middle, middle + toward * (0.5 - margin), margin);
                canvas.fill(band, color);
            }
        }
        for &(from, to) in steps
            .iter()
            .filter(|(from, _)| terrain.pipes.contains(*from))
        {
            let (middle, toward) = (cell_center(from), cell_center(to) - cell_center(from));
            self.draw_arrow(
                canvas,
                middle,
                toward,
                (8.0 / side).max(0.12),
                metal.darken(0.7),
            );
        }
    }

    pub(super) fn draw_walls(&self, canvas: &mut Canvas, terrain: &Terrain) {
        let (metal, side) = (canvas.colors().board_edge, self.layout.side());
        let panel = Panel::new(metal.lighten(0.35), side * 0.06)
            .gradient(metal.darken(0.15))
            .edge((side * 0.02).max(1.0), metal.darken(0.65));
        let right = terrain
            .walls_right
            .iter()
            .map(|cell| (cell, vec2(0.5, -0.5)));
        let below = terrain
            .walls_below
            .iter()
            .map(|cell| (cell, vec2(-0.5, 0.5)));
        for (cell, start) in right.chain(below) {
            let middle = cell_center(cell);
            canvas.panel(
                self.band(middle + start, middle + Vec2::splat(0.5), 0.065),
                &panel,
            );
        }
    }
}
