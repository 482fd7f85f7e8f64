//! Rectangles of cells.

use gridfall_core::{Cell, CellSet, Direction};

/// A place that may be off the board.
pub(crate) type Point = (i32, i32);

pub(crate) fn point(cell: Cell) -> Point {
    (cell.x().into(), cell.y().into())
}

/// What a mirror exchanges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Left and right.
    Across,
    /// Top and bottom.
    UpDown,
}

impl Axis {
    /// `direction` as the mirror shows it.
    pub fn turn(self, direction: Direction) -> Direction {
        match (self, direction.delta()) {
            (Self::Across, (0, _)) | (Self::UpDown, (_, 0)) => direction,
            _ => direction.opposite(),
        }
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its top left cell.
    pub first: Cell,
    /// Its bottom right cell.
    pub last: Cell,
}

impl Area {
    /// The rectangle with these opposite corners.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            first: Cell::new(a.x().min(b.x()), a.y().min(b.y())),
            last: Cell::new(a.x().max(b.x()), a.y().max(b.y())),
        }
    }

    /// The smallest one that holds `cells`.
    pub fn around(cells: CellSet) -> Option<Self> {
        let (xs, ys) = (|| cells.iter().map(Cell::x), || cells.iter().map(Cell::y));
        Some(Self {
            first: Cell::new(xs().min()?, ys().min()?),
            last: Cell::new(xs().max()?, ys().max()?),
        })
    }

    /// Its cells.
    pub fn cells(self) -> CellSet {
        let (first, last) = (self.first, self.last);
        CellSet::rectangle(
            first.x().into(),
            first.y().into(),
            last.x().into(),
            last.y().into(),
        )
    }

    /// Its columns and rows.
    pub fn size(self) -> (u8, u8) {
        let (first, last) = (self.first, self.last);
        (last.x() - first.x() + 1, last.y() - first.y() + 1)
    }

    /// Where a mirror through its middle shows `at`.
    pub(crate) fn reflect(self, axis: Axis, (x, y): Point) -> Point {
        let (first, last) = (point(self.first), point(self.last));
        match axis {
            Axis::Across => (first.0 + last.0 - x, y),
            Axis::UpDown => (x, first.1 + last.1 - y),
        }
    }
}
