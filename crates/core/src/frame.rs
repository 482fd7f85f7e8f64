//! The board turned so that its pieces fall downward.
//!
//! Some choices have nothing to go by but a cell's place: which of two gaps fills first, or which
//! of a run's two middle cells gets its special. They are all made on the upright board, and so a
//! level that is turned together with its gravity plays as the turned game.

use crate::{Cell, CellSet, Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    /// The direction on the real board that is down on the upright one.
    pub(crate) down: Direction,
    pub(crate) width: u8,
    pub(crate) height: u8,
}

impl Frame {
    pub(crate) fn is_turned(self) -> bool {
        self.down != Direction::Down
    }

    /// Whether rows have become columns.
    pub(crate) fn is_sideways(self) -> bool {
        matches!(self.down, Direction::Left | Direction::Right)
    }

    /// The columns and rows of the upright board.
    pub(crate) fn size(self) -> (u8, u8) {
        if self.is_sideways() {
            (self.height, self.width)
        } else {
            (self.width, self.height)
        }
    }

    /// Where a cell of the real board is on the upright one.
    #[inline]
    pub(crate) fn upright(self, cell: Cell) -> Cell {
        let from_end = |side: u8, at: u8| side.wrapping_sub(at + 1);
        let (x, y) = (cell.x(), cell.y());
        match self.down {
            Direction::Down => cell,
            Direction::Up => Cell::new(from_end(self.width, x), from_end(self.height, y)),
            Direction::Right => Cell::new(from_end(self.height, y), x),
            Direction::Left => Cell::new(y, from_end(self.width, x)),
        }
    }

    /// Where a cell of the upright board is on the real one.
    pub(crate) fn real(self, cell: Cell) -> Cell {
        let down = if self.is_sideways() {
            self.down.opposite()
        } else {
            self.down
        };
        let (width, height) = self.size();
        Self {
            down,
            width,
            height,
        }
        .upright(cell)
    }

    #[inline]
    pub(crate) fn upright_set(self, cells: CellSet) -> CellSet {
        if self.is_turned() {
            cells.iter().map(|cell| self.upright(cell)).collect()
        } else {
            cells
        }
    }

    pub(crate) fn real_set(self, cells: CellSet) -> CellSet {
        cells.iter().map(|cell| self.real(cell)).collect()
    }

    /// The step on the upright board that `direction` is on the real one.
    pub(crate) fn upright_step(self, direction: Direction) -> (i32, i32) {
        let ((x, y), (down_x, down_y)) = (direction.delta(), self.down.delta());
        (x * down_y - y * down_x, x * down_x + y * down_y)
    }
}
