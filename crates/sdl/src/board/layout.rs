//! Where the board is on the canvas.
//!
//! The rest of the view uses board units: the middle of the cell `x,y` is at `(x, y)`.

use gridfall_core::{Board, Cell, Direction};

use crate::geometry::{Rect, Vec2, vec2};

/// The gap between the cells and the frame, and the frame's width, in [`BoardLayout::unit`]s.
pub(super) const GAP: f32 = 0.07;
pub(super) const RIM: f32 = 0.085;

/// The middle of a cell, in board units.
pub(super) fn cell_center(cell: Cell) -> Vec2 {
    vec2(cell.x().into(), cell.y().into())
}

/// One step in `direction`, in board units.
pub(super) fn step_toward(direction: Direction) -> Vec2 {
    let (dx, dy) = direction.delta();
    vec2(dx as f32, dy as f32)
}

/// The columns and rows of a board.
pub(super) fn board_size(board: &Board) -> Vec2 {
    vec2(board.width().into(), board.height().into())
}

/// The cell that a point in board units is in, if it is on the board.
pub(super) fn cell_at(board: &Board, at: Vec2) -> Option<Cell> {
    let at = at.round();
    Cell::at(at.x as i32, at.y as i32).filter(|&cell| board.cells().contains(cell))
}

/// From one end of a row or column to the other, for a piece that is moving by `way`.
pub(super) fn line_period(board: &Board, way: Vec2) -> Vec2 {
    board_size(board)
        * if way.x.abs() >= way.y.abs() {
            vec2(1.0, 0.0)
        } else {
            vec2(0.0, 1.0)
        }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct BoardLayout {
    /// The cells, without the frame.
    pub(super) grid: Rect,
    /// The size of a cell: whole and square, unless the board shows a picture.
    pub(super) cell: Vec2,
    /// The length that the frame and the lettering are measured in: a cell of an 8 by 8 board.
    pub(super) unit: f32,
    /// Room inside the frame for tiles that reach out of their cells.
    pub(super) overhang: f32,
}

impl BoardLayout {
    /// `picture` is the shape that the cells must make together; `reach` is in cells.
    pub(super) fn new(area: Rect, span: Vec2, picture: Option<f32>, reach: f32) -> Self {
        let aspect = picture.unwrap_or(span.x / span.y);
        let rough = area.fit(aspect);
        let unit = (rough.w.max(rough.h) / 8.4)
            .min((rough.size() / span).x * 1.5)
            .max(1.0)
            .floor();
        let overhang = ((rough.w / span.x).max(rough.h / span.y) * reach).floor();
        let room = area
            .inset((unit * (GAP + RIM)).ceil() + overhang)
            .fit(aspect);
        let size = match picture {
            Some(_) => vec2(room.w.max(span.x), room.h.max(span.y)).round(),
            // A tiny board with enormous gems looks like a mistake.
            None => {
                span * (room.w / span.x)
                    .min(area.w.min(area.h) / 4.5)
                    .max(1.0)
                    .floor()
            }
        };
        let corner = (area.center() - size / 2.0).round();
        Self {
            grid: Rect::new(corner.x, corner.y, size.x, size.y),
            cell: size / span,
            unit,
            overhang,
        }
    }

    /// The outside of the frame.
    pub(super) fn outline(&self) -> Rect {
        self.grid
            .inset(-(self.unit * (GAP + RIM)).ceil() - self.overhang)
    }

    /// Whether there is no room to show a board, as before the first laying out.
    pub(super) fn is_empty(&self) -> bool {
        self.side() < 1.0
    }

    /// The shorter side of a cell.
    pub(super) fn side(&self) -> f32 {
        self.cell.x.min(self.cell.y)
    }

    pub(super) fn point(&self, at: Vec2) -> Vec2 {
        self.grid.origin() + (at + Vec2::splat(0.5)) * self.cell
    }

    /// The cell-sized rectangle around a point in board units.
    pub(super) fn rect(&self, at: Vec2) -> Rect {
        Rect::around(self.point(at), self.cell)
    }

    /// The rectangle of `size` cells whose top left cell is around a point in board units.
    pub(super) fn area(&self, corner: Vec2, size: (u8, u8)) -> Rect {
        let span = vec2(size.0.max(1).into(), size.1.max(1).into());
        Rect::around(
            self.point(corner + (span - Vec2::splat(1.0)) / 2.0),
            self.cell * span,
        )
    }

    pub(super) fn units(&self, point: Vec2) -> Vec2 {
        (point - self.grid.origin()) / self.cell - Vec2::splat(0.5)
    }
}
