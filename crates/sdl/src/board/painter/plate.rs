//! The plate under the pieces and the frame that follows its shape, holes included.

use gridfall_core::{Board, Cell};

use crate::art::Palette;
use crate::bitmap::{Bitmap, MAX_SIDE, covered, over};
use crate::board::layout::{BoardLayout, GAP, RIM};
use crate::canvas::{Canvas, Paint, key, rounded_distance};
use crate::color::Rgba;
use crate::ease;
use crate::geometry::{Rect, Vec2, vec2};

/// How far the shadow reaches past the frame, in [`BoardLayout::unit`]s.
const SHADOW: f32 = 0.26;

/// Without `chequered`, the plate is plain, as under picture tiles.
pub(super) fn draw(canvas: &mut Canvas, layout: &BoardLayout, board: &Board, chequered: bool) {
    let margin = (layout.unit * (GAP + RIM + SHADOW)).ceil() + layout.overhang;
    let whole = layout.grid.inset(-margin);
    if whole.w.max(whole.h) > MAX_SIDE as f32 {
        return;
    }
    let colors = canvas.colors();
    let shape: Vec<_> = (0..board.width())
        .map(|x| board.cells().column_bits(x))
        .collect();
    let sizes = [whole.w, whole.h, layout.cell.x, layout.unit, margin].map(f32::to_bits);
    let bitmap = canvas.cached(key(("frame", shape, sizes, colors, chequered)), || {
        let plate = Plate::new(layout, board, colors, chequered);
        Bitmap::from_fn(whole.w as usize, whole.h as usize, |x, y| {
            plate.pixel(vec2(x as f32, y as f32) + Vec2::splat(0.5 - margin))
        })
    });
    canvas.bitmap(&bitmap, whole, Paint::PLAIN);
}

struct Plate<'a> {
    layout: &'a BoardLayout,
    board: &'a Board,
    colors: Palette,
    floor: u32,
    /// A light and a dark cell, on the floor.
    cells: Option<[Bitmap; 2]>,
}

impl<'a> Plate<'a> {
    fn new(layout: &'a BoardLayout, board: &'a Board, colors: Palette, chequered: bool) -> Self {
        let (floor, side) = (colors.board.pixel(), layout.side());
        let cell = |color: Rgba| {
            Bitmap::from_fn(side as usize, side as usize, |x, y| {
                let at = vec2(x as f32, y as f32) + Vec2::splat(0.5 - side / 2.0);
                let outside =
                    rounded_distance(at, Vec2::splat(side - (side / 36.0).max(1.0)), side * 0.11);
                over(covered(color.pixel(), 0.5 - outside), floor)
            })
        };
        let cells = chequered.then(|| [cell(colors.cell_light), cell(colors.cell_dark)]);
        Self {
            layout,
            board,
            colors,
            floor,
            cells,
        }
    }

    fn has(&self, column: i32, row: i32) -> bool {
        Cell::at(column, row).is_some_and(|cell| self.board.cells().contains(cell))
    }

    /// `at` is in pixels from the grid's corner.
    fn pixel(&self, at: Vec2) -> u32 {
        let size = self.layout.cell;
        let (column, row) = (
            (at.x / size.x).floor() as i32,
            (at.y / size.y).floor() as i32,
        );
        if !self.has(column, row) {
            return self.border(at, column, row);
        }
        let within = at - size * vec2(column as f32, row as f32);
        self.cells.as_ref().map_or(self.floor, |cells| {
            cells[(column + row) as usize % 2].get(within.x as i32, within.y as i32)
        })
    }

    fn border(&self, at: Vec2, column: i32, row: i32) -> u32 {
        let BoardLayout {
            cell: size,
            unit,
            overhang,
            grid,
        } = *self.layout;
        let (column, row) = (
            column.clamp(0, i32::from(self.board.width()) - 1),
            row.clamp(0, i32::from(self.board.height()) - 1),
        );
        // Measuring to cells with rounded corners makes the frame's corners rounder still.
        let round = self.layout.side().min(unit) * 0.1;
        let mut away = Vec2::splat(1e4);
        for (x, y) in
            (column - 1..=column + 1).flat_map(|x| (row - 1..=row + 1).map(move |y| (x, y)))
        {
            if self.has(x, y) {
                let inset = |dx, dy| if self.has(x + dx, y + dy) { 0.0 } else { round };
                let cell = Rect::new(x as f32 * size.x, y as f32 * size.y, size.x, size.y);
                let nearest = vec2(
                    at.x.max(cell.x + inset(-1, 0))
                        .min(cell.right() - inset(1, 0)),
                    at.y.max(cell.y + inset(0, -1))
                        .min(cell.bottom() - inset(0, 1)),
                );
                if (at - nearest).length() < away.length() {
                    away = at - nearest;
                }
            }
        }
        let outward = away / away.length().max(0.01);
        let (depth, width) = (away.length() - round - overhang - unit * GAP, unit * RIM);
        let shade = 1.0 - ease::out((depth - width) / (unit * SHADOW * (0.75 + 0.25 * outward.y)));
        let behind = if depth < width / 2.0 {
            self.floor
        } else {
            covered(0x8c00_0000, shade)
        };
        let coverage = (depth + 0.5).min(width - depth + 0.5);
        if coverage <= 0.0 {
            return behind;
        }
        // The frame is a round bar, lit from the upper left, with slow glints along it.
        let across = (2.0 * depth / width - 1.0).clamp(-1.0, 1.0);
        let lit = -across * (outward.x * 0.5 + outward.y * 0.85);
        let glint = ((at.x + at.y) / (grid.w + grid.h) * 17.0).sin() * 0.14;
        let light = lit * 0.55 + glint + 0.2 - 0.75 * across.powi(4);
        let edge = self.colors.board_edge;
        let metal = if light > 0.0 {
            edge.lighten(light * 1.2)
        } else {
            edge.darken(-light * 0.8)
        };
        over(covered(metal.pixel(), coverage), behind)
    }
}
