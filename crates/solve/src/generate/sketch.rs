//! Outlines and patterns for boards. All are the same from the left as from the right.

use gridfall_core::{Cell, CellSet, Rng};

/// Where a cell lies, in terms that do not tell left from right.
#[derive(Clone, Copy, Debug)]
pub(super) struct MirroredCell {
    /// Columns to the nearer side.
    pub(super) side: u8,
    /// Rows to the top.
    pub(super) top: u8,
    /// Rows to the bottom.
    pub(super) bottom: u8,
    /// Columns to the middle one, or to the nearer of the middle two.
    pub(super) across: u8,
    /// Rows to the middle one, likewise.
    pub(super) along: u8,
}

impl MirroredCell {
    /// Rows to the nearer of the top and the bottom.
    fn end(self) -> u8 {
        self.top.min(self.bottom)
    }
}

/// Which cells belong to a pattern.
pub(super) type Pattern = fn(MirroredCell) -> bool;

/// Outlines for boards that refill: each name, with the cells that it cuts away.
pub(super) const OUTLINES: [(&str, Pattern); 12] = [
    ("Court", |at| at.side + at.end() < 1),
    ("Octagon", |at| at.side + at.end() < 2),
    ("Cross", |at| at.side < 2 && at.end() < 2),
    ("Well", |at| {
        at.across + at.along < 1 || at.side + at.end() < 1
    }),
    ("Hourglass", |at| at.side + at.along < 2),
    ("Heart", |at| {
        at.top == 0 && (at.side == 0 || at.across == 0) || at.side + at.bottom < 3
    }),
    ("Arch", |at| {
        at.across < 1 && at.bottom < 3 || at.side + at.top < 2
    }),
    ("Crown", |at| {
        at.top == 0 && at.side % 3 != 0 || at.side + at.bottom < 1
    }),
    ("Windows", |at| at.side == 1 && at.end() == 2),
    ("Shield", |at| at.side + at.bottom < 3),
    ("Dome", |at| at.side + at.top < 3),
    ("Butterfly", |at| {
        at.across + at.end() < 2 || at.side + at.along < 1
    }),
];

/// Patterns for what lies on a board.
pub(super) const MOTIFS: [Pattern; 10] = [
    |at| at.across <= 1 && at.along <= 1,
    |at| at.across.max(at.along) == 2,
    |at| at.across + at.along == 2,
    |at| at.across + at.along <= 2,
    |at| at.across == at.along && at.across <= 2,
    |at| at.bottom < 2,
    |at| at.across + at.bottom < 3,
    |at| at.side == 1 && at.top > 1,
    |at| at.side < 2 && at.bottom < 3,
    |at| at.bottom < 4 && (at.across + at.bottom) % 2 == 0 && at.side > 0,
];

/// Any one of `items`.
pub(super) fn pick<'a, T>(items: &'a [T], rng: &mut Rng) -> &'a T {
    &items[rng.below(items.len())]
}

/// A board being drawn.
pub(super) struct BoardSketch {
    width: usize,
    cells: Vec<(MirroredCell, String)>,
}

impl BoardSketch {
    /// Random gems in every cell but `holes`. A board too small for that outline has none.
    pub(super) fn new((width, height): (u8, u8), holes: Pattern) -> Self {
        let spot = |x: u8, y: u8| MirroredCell {
            side: x.min(width - 1 - x),
            top: y,
            bottom: height - 1 - y,
            across: (2 * x).abs_diff(width - 1) / 2,
            along: (2 * y).abs_diff(height - 1) / 2,
        };
        let spots = (0..height).flat_map(|y| (0..width).map(move |x| spot(x, y)));
        let mut board = Self {
            width: width.into(),
            cells: spots.map(|at| (at, "?".to_owned())).collect(),
        };
        if width.min(height) >= 6 {
            board.paint(holes, "#");
        }
        board
    }

    /// Writes `token` on the plain cells of `pattern`, and says how many there were.
    pub(super) fn paint(&mut self, pattern: impl Fn(MirroredCell) -> bool, token: &str) -> usize {
        let plain = self
            .cells
            .iter_mut()
            .filter(|(at, old)| old == "?" && pattern(*at));
        plain.map(|(_, old)| token.clone_into(old)).count()
    }

    /// Writes `token` over a rectangle of `size` and its mirror image, at the first corner among
    /// `corners` where both find plain cells. It says how many rectangles that made.
    pub(super) fn paint_rectangles(
        &mut self,
        corners: &[Cell],
        size: (u8, u8),
        token: &str,
    ) -> usize {
        let plain = self.cells_where(|_, token| token == "?");
        for corner in corners {
            let (x, y) = (i64::from(corner.x()), i64::from(corner.y()));
            let area =
                CellSet::rectangle(x, y, x + i64::from(size.0) - 1, y + i64::from(size.1) - 1);
            if (area & plain).len() < usize::from(size.0) * usize::from(size.1) {
                continue;
            }
            let image: CellSet = area.iter().map(|cell| self.mirrored(cell)).collect();
            if (image - plain).is_empty() && (image == area || (image & area).is_empty()) {
                self.write(area | image, token);
                return 1 + usize::from(image != area);
            }
        }
        0
    }

    /// The cells whose place and token pass `test`.
    pub(super) fn cells_where(&self, test: impl Fn(MirroredCell, &str) -> bool) -> CellSet {
        let passing = (0..)
            .zip(&self.cells)
            .filter(|(_, (at, token))| test(*at, token));
        passing
            .filter_map(|(index, _): (usize, _)| Cell::at(index % self.width, index / self.width))
            .collect()
    }

    pub(super) fn write(&mut self, cells: CellSet, token: &str) {
        for cell in cells {
            let index = usize::from(cell.y()) * self.width + usize::from(cell.x());
            token.clone_into(&mut self.cells[index].1);
        }
    }

    /// The cell that lies as far from the other side.
    pub(super) fn mirrored(&self, cell: Cell) -> Cell {
        Cell::new(self.width as u8 - 1 - cell.x(), cell.y())
    }

    pub(super) fn rows(&self) -> Vec<Vec<String>> {
        let row = |cells: &[(MirroredCell, String)]| {
            cells.iter().map(|(_, token)| token.clone()).collect()
        };
        self.cells.chunks(self.width).map(row).collect()
    }
}
