//! Where a brush has been, and the mirror images of that.

use gridfall_core::{Cell, CellSet, Direction};

use crate::layout::point;
use crate::{Area, Axis, Layout};

/// Where a brush has been.
#[derive(Clone, Debug, PartialEq)]
pub enum Stroke {
    /// From cell to neighbouring cell.
    Path(Vec<Cell>),
    /// Over these cells at once. A wall goes round them.
    Cells(CellSet),
    /// Along the edges between these neighbours.
    Edges(Vec<(Cell, Cell)>),
}

/// The mirrors in which each stroke is repeated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    /// Between left and right.
    pub across: bool,
    /// Between top and bottom.
    pub up_down: bool,
}

impl Symmetry {
    /// For each image of a stroke, the mirrors that make it. The stroke itself comes last.
    pub(crate) fn images(self) -> Vec<Vec<Axis>> {
        let mut images = vec![Vec::new()];
        for (axis, is_on) in [(Axis::Across, self.across), (Axis::UpDown, self.up_down)] {
            let seen = images.iter().map(|image| [&image[..], &[axis]].concat());
            images.extend(seen.filter(|_| is_on).collect::<Vec<_>>());
        }
        images.reverse();
        images
    }

    /// `cells` with their images on `layout`.
    pub fn spread(self, cells: CellSet, layout: &Layout) -> CellSet {
        let images = self.images().into_iter();
        let image = |axes: Vec<Axis>| {
            cells
                .iter()
                .map(move |it| reflect(layout.area(), &axes, it))
        };
        images.flat_map(image).collect()
    }
}

/// Where the mirrors `axes` through the middle of `grid` show `cell`.
pub(crate) fn reflect(grid: Area, axes: &[Axis], cell: Cell) -> Cell {
    let (x, y) = axes
        .iter()
        .fold(point(cell), |at, &axis| grid.reflect(axis, at));
    Cell::at(x, y).unwrap_or(cell)
}

impl Stroke {
    pub(crate) fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Path(cells) => cells.clone(),
            Self::Cells(cells) => cells.iter().collect(),
            Self::Edges(_) => Vec::new(),
        }
    }

    pub(crate) fn edges(&self) -> Vec<(Cell, Cell)> {
        match self {
            Self::Path(_) => Vec::new(),
            Self::Cells(cells) => {
                let around = |cell: Cell| Direction::ALL.map(|way| Some((cell, cell.step(way)?)));
                let edges = cells.iter().flat_map(around).flatten();
                edges.filter(|&(_, other)| !cells.contains(other)).collect()
            }
            Self::Edges(edges) => edges.clone(),
        }
    }

    pub(crate) fn map(&self, to: impl Fn(Cell) -> Cell) -> Self {
        match self {
            Self::Path(cells) => Self::Path(cells.iter().copied().map(to).collect()),
            Self::Cells(cells) => Self::Cells(cells.iter().map(to).collect()),
            Self::Edges(edges) => Self::Edges(edges.iter().map(|&(a, b)| (to(a), to(b))).collect()),
        }
    }
}
