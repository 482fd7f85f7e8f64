//! Finding matches, groups, and the swaps that would make a match.

use wide::u8x16;

use crate::{Board, Cell, CellSet, Color, Direction, Shape, board::rows};

/// Runs and shapes of one colour that share cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// Its cells.
    pub cells: CellSet,
    /// Its colour.
    pub color: Color,
    /// The length of its longest run; 0 if it is made of shapes alone.
    pub longest: u8,
    /// Whether its longest run lies in a row. A row wins a tie.
    pub horizontal: bool,
    /// Whether a run in a row crosses one in a column.
    pub crossed: bool,
    /// One bit for each of the catalog's shapes that it holds.
    pub shapes: u16,
    /// The cell that the player moved a piece to; failing that the crossing, or else the
    /// middle of the longest run.
    pub cell: Cell,
}

impl Match {
    /// A match of `cells` that has no run and no shape yet.
    pub fn new(cells: CellSet, color: Color, cell: Cell) -> Self {
        Self {
            cells,
            color,
            longest: 0,
            horizontal: false,
            crossed: false,
            shapes: 0,
            cell,
        }
    }

    fn absorb(&mut self, other: &Self) {
        let crossing = (self.cells & other.cells)
            .first()
            .filter(|_| self.longest.min(other.longest) > 0);
        let longer = (other.longest, other.horizontal) > (self.longest, self.horizontal);
        if longer {
            (self.longest, self.horizontal) = (other.longest, other.horizontal);
        }
        self.cell = match crossing {
            _ if self.crossed => self.cell,
            _ if other.crossed => other.cell,
            Some(crossing) => crossing,
            None if longer => other.cell,
            None => self.cell,
        };
        self.crossed |= other.crossed || crossing.is_some();
        self.cells |= other.cells;
        self.shapes |= other.shapes;
    }
}

/// Adds `part`, joined with every match that it shares a cell with.
#[inline(always)]
fn join(found: &mut Vec<Match>, seen: &mut CellSet, part: Match) {
    if (*seen & part.cells).is_empty() {
        found.push(part);
    } else {
        merge(found, part);
    }
    *seen |= part.cells;
}

#[cold]
fn merge(found: &mut Vec<Match>, mut part: Match) {
    let cells = part.cells;
    found.retain(|other| {
        let apart = (other.cells & cells).is_empty();
        if !apart {
            part.absorb(other);
        }
        apart
    });
    found.push(part);
}

impl Board {
    /// The first cells of every three in a row, and of every three in a column.
    #[inline]
    pub(crate) fn triples(&self) -> [CellSet; 2] {
        CellSet::several_from_columns(
            self.width(),
            #[inline(always)]
            |x| {
                let color = self.color_column(x, 0, 0);
                let same = |dx, dy| color.simd_eq(self.color_column(x, dx, dy));
                let colored = !color.simd_eq(u8x16::ZERO);
                [
                    rows(colored & same(1, 0) & same(2, 0)),
                    rows(colored & same(0, 1) & same(0, 2)),
                ]
            },
        )
    }

    /// Replaces `found` with the board's matches, and returns all of their cells.
    #[inline]
    pub(crate) fn find_matches(&self, shapes: &[Shape], found: &mut Vec<Match>) -> CellSet {
        found.clear();
        let mut seen = CellSet::EMPTY;
        let [across, down] = self.triples();
        if shapes.is_empty() && (across | down).is_empty() {
            return seen;
        }
        let part = |cells, cell: Cell, longest, horizontal, shapes| {
            let color = self.color(cell).unwrap_or(Color::Red);
            Match {
                cells,
                color,
                longest,
                horizontal,
                crossed: false,
                shapes,
                cell,
            }
        };
        for start in across - across.shifted(1, 0) {
            let (x, y) = (start.x(), start.y());
            let along = |dx| CellSet::of(Cell::new(x + dx, y));
            let mut cells = along(0) | along(1) | along(2);
            let mut length = 3;
            while across.contains(Cell::new(x + length - 2, y)) {
                cells |= along(length);
                length += 1;
            }
            join(
                found,
                &mut seen,
                part(cells, Cell::new(x + length / 2, y), length, true, 0),
            );
        }
        for start in down - down.shifted(0, 1) {
            let (x, y) = (start.x(), start.y());
            let length = (down.column_bits(x) >> y).trailing_ones() as u8 + 2;
            let cells = CellSet::in_column(x, (u16::MAX >> (16 - length)) << y);
            join(
                found,
                &mut seen,
                part(cells, Cell::new(x, y + length / 2), length, false, 0),
            );
        }
        for (index, shape) in shapes.iter().enumerate() {
            let (x, y) = shape.offsets[0];
            for start in
                self.same_color_at_all(shape.offsets[1..].iter().map(|&(dx, dy)| (dx - x, dy - y)))
            {
                let cells = shape
                    .offsets
                    .iter()
                    .filter_map(|&(dx, dy)| start.offset(dx - x, dy - y));
                join(
                    found,
                    &mut seen,
                    part(cells.collect(), start, 0, false, 1 << index),
                );
            }
        }
        seen
    }

    /// The cells that are in a run of three or more, or in one of `shapes`.
    pub fn matched(&self, shapes: &[Shape]) -> CellSet {
        self.find_matches(shapes, &mut Vec::new())
    }

    /// The cells whose piece has the colour of the one `dx` to the right and `dy` below.
    #[inline]
    fn same_color_at(&self, dx: i32, dy: i32) -> CellSet {
        if (-2..=3).contains(&dx) && (-2..=3).contains(&dy) {
            return CellSet::from_columns(self.width(), |x| {
                let color = self.color_column(x, 0, 0);
                rows(
                    color.simd_eq(self.color_column(x, dx as isize, dy as isize))
                        & !color.simd_eq(u8x16::ZERO),
                )
            });
        }
        let planes = Color::ALL.into_iter().map(|color| self.of_color(color));
        planes.fold(CellSet::EMPTY, |cells, plane| {
            cells | plane & plane.shifted(-dx, -dy)
        })
    }

    fn same_color_at_all(&self, offsets: impl Iterator<Item = (i32, i32)>) -> CellSet {
        offsets.fold(self.cells(), |cells, (dx, dy)| {
            if cells.is_empty() {
                cells
            } else {
                cells & self.same_color_at(dx, dy)
            }
        })
    }

    /// The cells whose swap with the right neighbour would make a match, and those whose swap
    /// with the one below would. Whether the pieces can move is for the caller to say.
    #[inline]
    pub(crate) fn matching_swaps(&self, shapes: &[Shape]) -> [CellSet; 2] {
        // With the width known, the compiler drops all work on the sets' empty halves.
        let [mut right, mut down] = if self.width() <= 8 {
            self.swaps_into_runs(8)
        } else {
            self.swaps_into_runs(16)
        };
        for shape in shapes {
            let arriving = |direction| self.completing(shape, direction);
            right |= arriving(Direction::Right) | arriving(Direction::Left).shifted(-1, 0);
            down |= arriving(Direction::Down) | arriving(Direction::Up).shifted(0, -1);
        }
        [right, down]
    }

    #[inline(always)]
    fn swaps_into_runs(&self, width: u8) -> [CellSet; 2] {
        let [
            colored,
            east,
            south,
            far_east,
            far_south,
            south_east,
            north_east,
        ] = CellSet::several_from_columns(
            width,
            #[inline(always)]
            |x| {
                let color = self.color_column(x, 0, 0);
                let same_color_at = |dx, dy| rows(color.simd_eq(self.color_column(x, dx, dy)));
                [
                    !rows(color.simd_eq(u8x16::ZERO)),
                    same_color_at(1, 0),
                    same_color_at(0, 1),
                    same_color_at(2, 0),
                    same_color_at(0, 2),
                    same_color_at(1, 1),
                    same_color_at(1, -1),
                ]
            },
        );
        // Each set holds the cells that have the colour of the cell in its direction. A gem
        // makes a run by stepping in line with a pair, or between two of its colour.
        let (north_west, south_west) = (south_east.shifted(1, 1), north_east.shifted(1, -1));
        let going_right = far_east & east.shifted(-2, 0)
            | north_east & (south.shifted(-1, 2) | south_east)
            | south_east & south.shifted(-1, -1);
        let going_left = far_east.shifted(2, 0) & east.shifted(3, 0)
            | north_west & (south.shifted(1, 2) | south_west)
            | south_west & south.shifted(1, -1);
        let going_down = far_south & south.shifted(0, -2)
            | south_west & (east.shifted(2, -1) | south_east)
            | south_east & east.shifted(-1, -1);
        let going_up = far_south.shifted(0, 2) & south.shifted(0, 3)
            | north_west & (east.shifted(2, 1) | north_east)
            | north_east & east.shifted(-1, 1);
        let right = going_right & colored | (going_left & colored).shifted(-1, 0);
        let down = going_down & colored | (going_up & colored).shifted(0, -1);
        [right, down]
    }

    /// The cells whose piece would complete `shape` by one step in `direction`.
    fn completing(&self, shape: &Shape, direction: Direction) -> CellSet {
        let (step_x, step_y) = direction.delta();
        let mut cells = CellSet::EMPTY;
        for &gap in &shape.offsets {
            let from = (gap.0 - step_x, gap.1 - step_y);
            if !shape.offsets.contains(&from) {
                let others = shape.offsets.iter().filter(|&&offset| offset != gap);
                cells |= self.same_color_at_all(others.map(|&(dx, dy)| (dx - from.0, dy - from.1)));
            }
        }
        cells
    }

    /// One bit for each colour that would put the colourless `cell` in a match.
    #[inline]
    pub(crate) fn matching_colors(&self, shapes: &[Shape], cell: Cell) -> u8 {
        let at = |dx, dy| self.color_byte(cell, dx, dy);
        let pair = |a: u8, b: u8| u32::from(a == b) << (a % 16);
        let line = |[a, b, c, d]: [u8; 4]| pair(a, b) | pair(b, c) | pair(c, d);
        let runs = line([at(-2, 0), at(-1, 0), at(1, 0), at(2, 0)])
            | line([at(0, -2), at(0, -1), at(0, 1), at(0, 2)]);
        let mut colors = (runs >> 1) as u8;
        for shape in shapes {
            for &gap in &shape.offsets {
                let others = shape.offsets.iter().filter(|&&offset| offset != gap);
                colors |= others.fold(u8::MAX, |shared, &(dx, dy)| {
                    let color = cell
                        .offset(dx - gap.0, dy - gap.1)
                        .and_then(|other| self.color(other));
                    shared & color.map_or(0, |color| 1 << color.index())
                });
            }
        }
        colors
    }

    /// The pieces of `cell`'s colour that it reaches side to side, itself included. It is
    /// empty if `cell` has no colour.
    pub fn group(&self, cell: Cell) -> CellSet {
        if self.color(cell).is_none() {
            return CellSet::EMPTY;
        }
        flood(cell, self.same_color_at(1, 0), self.same_color_at(0, 1))
    }

    /// Every group of two or more.
    pub fn groups(&self) -> impl Iterator<Item = CellSet> + use<> {
        let (right, down) = (self.same_color_at(1, 0), self.same_color_at(0, 1));
        let mut rest = right | down;
        std::iter::from_fn(move || {
            let group = flood(rest.first()?, right, down);
            rest -= group;
            Some(group)
        })
    }
}

/// Floods out from `start`, over the links to the `right` of and `down` from cells.
fn flood(start: Cell, right: CellSet, down: CellSet) -> CellSet {
    let mut group = CellSet::of(start);
    loop {
        let grown = group
            | (group & right).shifted(1, 0)
            | group.shifted(-1, 0) & right
            | (group & down).shifted(0, 1)
            | group.shifted(0, -1) & down;
        if grown == group {
            return group;
        }
        group = grown;
    }
}
