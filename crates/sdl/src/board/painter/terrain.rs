//! Draws what a level builds into its board: flows, belts, pipes and walls.

use gridfall_core::{Cell, CellSet, Direction, Terrain};

use super::BoardFrame;
use crate::board::layout::{cell_at, cell_center, step_toward};
use crate::board::routes::{self, Crossing};
use crate::board::sprite_shapes::quarter_turns;
use crate::board::surface::BoardSurface;
use crate::canvas::Paint;
use crate::geometry::{Vec2, vec2};

/// The width of the sprite of an arrow between two cells, in cells, and its opacity.
const FLOW_SIZE: f32 = 0.8;
const FLOW_OPACITY: f32 = 0.85;

/// Draws the `straight` sprite along `crossing`, or else `bend`, which joins the top edge to the right.
fn draw_length(surface: &mut BoardSurface<'_>, crossing: Crossing, straight: &str, bend: &str) {
    let (inward, outward) = (
        quarter_turns(crossing.inward),
        quarter_turns(crossing.outward),
    );
    let (name, quarters) = if !crossing.is_bend() {
        (straight, outward)
    } else if outward == (inward + 3) % 4 {
        (bend, inward)
    } else {
        (bend, outward + 2)
    };
    let at = cell_center(crossing.cell);
    surface.turned(name, at, 1.0, quarters, Paint::PLAIN);
}

/// Draws a sprite that leads down so that it leads along `heading`.
fn draw_heading(surface: &mut BoardSurface<'_>, name: &str, (at, heading): (Vec2, Vec2)) {
    let is_along = |way: &Direction| (step_toward(*way) - heading).length() < 0.01;
    let (quarters, angle) = match Direction::ALL.into_iter().find(is_along) {
        Some(way) => (quarter_turns(way), 0.0),
        None => (0, heading.angle() - vec2(0.0, 1.0).angle()),
    };
    surface.turned(name, at, 1.0, quarters, Paint::PLAIN.rotate(angle));
}

/// `travel` is how far the belts are through their step, from 0 to 1.
pub(super) fn draw_belts(surface: &mut BoardSurface<'_>, terrain: &Terrain, travel: f32) {
    for belt in &terrain.conveyors {
        let crossings = routes::belt_crossings(terrain, belt);
        for &crossing in &crossings {
            draw_length(surface, crossing, "board-belt", "board-belt-bend");
        }
        // Arrows travel between the pieces. One on an edge is drawn in both cells, so that none
        // pokes out of a belt's end.
        for crossing in crossings {
            let cell = surface.layout.rect(cell_center(crossing.cell));
            surface.clipped(cell, |surface| {
                for share in [travel - 1.0, travel, travel + 1.0] {
                    if (-0.25..1.25).contains(&share) {
                        draw_heading(surface, "board-tread", crossing.along(share));
                    }
                }
            });
        }
    }
}

/// The tubes, which lie under the pieces in them.
pub(super) fn draw_pipes(surface: &mut BoardSurface<'_>, pipes: &[Crossing]) {
    // Where pipes join, a straight one covers the end of a bend.
    for is_bend in [true, false] {
        for &crossing in pipes.iter().filter(|it| it.is_bend() == is_bend) {
            draw_length(surface, crossing, "board-pipe", "board-pipe-bend");
        }
    }
    for crossing in pipes {
        let is_alone = pipes.iter().filter(|it| it.cell == crossing.cell).count() == 1;
        let middle = cell_center(crossing.cell);
        let arrow = if is_alone {
            let (at, heading) = crossing.along(0.5);
            (middle.lerp(at, 0.75), heading)
        } else {
            let outward = step_toward(crossing.outward);
            (middle + outward * 0.15, outward)
        };
        draw_heading(surface, "board-flow", arrow);
    }
}

/// A collar at each end of each pipe, which pieces pass under.
pub(super) fn draw_pipe_ends(
    surface: &mut BoardSurface<'_>,
    terrain: &Terrain,
    pipes: &[Crossing],
) {
    for crossing in pipes {
        for edge in [crossing.inward.opposite(), crossing.outward] {
            let beyond = crossing.cell.step(edge);
            if !beyond.is_some_and(|it| terrain.pipes.contains(it)) {
                let (at, quarters) = (cell_center(crossing.cell), quarter_turns(edge.opposite()));
                surface.turned("board-pipe-end", at, 1.0, quarters, Paint::PLAIN);
            }
        }
    }
}

/// An arrow, under the pieces, wherever one can fall out of a cell, unless a mark, a pipe or a belt
/// has that edge. Those on the way from the pointer stand out. A draft also shows, faintly, where
/// a flow stops, since its designer paints each cell.
pub(super) fn draw_flows(surface: &mut BoardSurface<'_>, frame: &BoardFrame<'_>) {
    let data = frame.data;
    let (terrain, cells) = (&*data.terrain, data.board.cells());
    let start = frame.pointed.and_then(|at| cell_at(&data.board, at));
    let traced = start.map_or(CellSet::EMPTY, |cell| routes::downstream(data, cell));
    let marked: CellSet = data.portals.iter().map(|&(from, _)| from).collect();
    let outlets: CellSet = data.portals.iter().map(|&(_, to)| to).collect();
    let blocked: CellSet = (frame.poses.iter())
        .filter(|(_, pose, _)| !data.catalog.piece(pose.piece.kind).falls)
        .map(|&(cell, ..)| cell)
        .collect();
    let lit = Paint::tinted(surface.canvas.colors().accent);
    for cell in cells - marked - data.exits {
        let (way, passage) = (terrain.direction(cell), terrain.passage(cell));
        let is_taken = |next| terrain.pipes.contains(next) || is_belt_step(terrain, cell, next);
        let leads_on = !passage.is_walled
            && !blocked.contains(cell)
            && (passage.to).is_some_and(|to| !(blocked | outlets).contains(to));
        if cell.step(way).is_some_and(is_taken) || !leads_on && !frame.is_draft {
            continue;
        }
        let (reach, size, paint) = if !leads_on {
            (0.42, FLOW_SIZE, Paint::PLAIN.alpha(FLOW_OPACITY / 2.0))
        } else if traced.contains(cell) {
            (0.5, FLOW_SIZE * 1.3, lit)
        } else {
            (0.5, FLOW_SIZE, Paint::PLAIN.alpha(FLOW_OPACITY))
        };
        let at = cell_center(cell) + step_toward(way) * reach;
        surface.turned("board-flow", at, size, quarter_turns(way), paint);
    }
}

/// Whether a belt runs between two cells, either way.
fn is_belt_step(terrain: &Terrain, a: Cell, b: Cell) -> bool {
    terrain.conveyors.iter().any(|belt| {
        let mut steps = belt.iter().zip(belt.iter().cycle().skip(1));
        steps.any(|step| step == (&a, &b) || step == (&b, &a))
    })
}

pub(super) fn draw_walls(surface: &mut BoardSurface<'_>, terrain: &Terrain) {
    let mut posts = Vec::new();
    // Three quarters keep the lit side of an upright wall on the left.
    for (cells, edge, quarters) in [
        (terrain.walls_below, vec2(0.0, 0.5), 0),
        (terrain.walls_right, vec2(0.5, 0.0), 3),
    ] {
        for at in cells.iter().map(|cell| cell_center(cell) + edge) {
            surface.turned("board-wall", at, 1.0, quarters, Paint::PLAIN);
            for end in [at + edge.perpendicular(), at - edge.perpendicular()] {
                if !posts.contains(&end) {
                    posts.push(end);
                }
            }
        }
    }
    for at in posts {
        surface.turned("board-post", at, 1.0, 0, Paint::PLAIN);
    }
}
