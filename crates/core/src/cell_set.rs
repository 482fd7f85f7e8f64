//! Sets of cells as bit masks.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign},
};

use wide::{u16x8, u64x2};

use crate::{Cell, MAX_SIDE};

/// The top cell of each of a word's four columns.
const TOPS: u64 = 0x0001_0001_0001_0001;

/// A set of cells. `|` is union, `&` intersection and `-` difference.
///
/// It iterates by column, then by row.
// Vectors, not four words: a set that is stored word by word and then loaded as a vector
// stalls the processor, and the compiler mixes the two unless the type forbids it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CellSet([u64x2; 2]);

/// The set of each single cell.
static SINGLES: [CellSet; 256] = {
    let mut sets = [CellSet::EMPTY; 256];
    let mut index = 0;
    while index < 256 {
        let mut words = [0; 4];
        words[index / 64] = 1 << (index % 64);
        sets[index] = CellSet::from_words(words);
        index += 1;
    }
    sets
};

impl CellSet {
    /// The set without cells.
    pub const EMPTY: Self = Self::from_words([0; 4]);

    /// The set of one cell.
    #[inline]
    pub fn of(cell: Cell) -> Self {
        SINGLES[cell.index()]
    }

    /// Each word holds four columns of sixteen rows.
    #[inline(always)]
    const fn from_words([a, b, c, d]: [u64; 4]) -> Self {
        Self([u64x2::from_array([a, b]), u64x2::from_array([c, d])])
    }

    #[inline(always)]
    fn words(&self) -> [u64; 4] {
        let ([a, b], [c, d]) = (self.0[0].to_array(), self.0[1].to_array());
        [a, b, c, d]
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0[index / 2 % 2].as_array()[index % 2]
    }

    /// The cells from `left,top` to `right,bottom`, both included, as far as they exist.
    pub fn rectangle(left: i64, top: i64, right: i64, bottom: i64) -> Self {
        let side = i64::from(MAX_SIDE);
        let below = |y: i64| (1u32 << y.clamp(0, side)) - 1;
        let rows = (below(bottom.saturating_add(1)) & !below(top)) as u16;
        Self::from_columns(MAX_SIDE, |x| {
            if (left..=right).contains(&(x as i64)) {
                rows
            } else {
                0
            }
        })
    }

    /// Builds a set from a mask of rows for each column below `width`, rounded up to eight.
    #[inline(always)]
    pub(crate) fn from_columns(width: u8, mut rows: impl FnMut(usize) -> u16) -> Self {
        let [set] = Self::several_from_columns(
            width,
            #[inline(always)]
            |x| [rows(x)],
        );
        set
    }

    /// Builds `N` sets in one pass, as [`from_columns`](Self::from_columns) builds one.
    #[inline(always)]
    pub(crate) fn several_from_columns<const N: usize>(
        width: u8,
        mut rows: impl FnMut(usize) -> [u16; N],
    ) -> [Self; N] {
        let low = eight_columns(0, &mut rows);
        let high = if width > 8 {
            eight_columns(8, &mut rows)
        } else {
            [u64x2::ZERO; N]
        };
        let mut sets = [Self::EMPTY; N];
        for index in 0..N {
            sets[index] = Self([low[index], high[index]]);
        }
        sets
    }

    /// The cells of column `x` that `rows` has a bit for.
    #[inline]
    pub(crate) fn in_column(x: u8, rows: u16) -> Self {
        let top = u32::from(x % 4) * 16;
        let word = Self::of(Cell::new(x / 4 * 4, 0)).0;
        let rows = u64x2::splat(u64::from(rows) << top);
        Self([
            (u64x2::ZERO - word[0]) & rows,
            (u64x2::ZERO - word[1]) & rows,
        ])
    }

    /// The rows of column `x` that are in the set, one bit each from the top.
    #[inline]
    pub fn column_bits(&self, x: u8) -> u16 {
        (self.word(usize::from(x / 4)) >> (16 * (x % 4))) as u16
    }

    /// Whether `cell` is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.word(cell.index() / 64) >> (cell.index() % 64) & 1 == 1
    }

    /// Adds `cell`.
    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        *self |= Self::of(cell);
    }

    /// Takes `cell` out.
    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        *self -= Self::of(cell);
    }

    /// Whether there are no cells.
    #[inline]
    pub fn is_empty(&self) -> bool {
        let [a, b] = (self.0[0] | self.0[1]).to_array();
        a | b == 0
    }

    /// The number of cells.
    #[inline]
    pub fn len(&self) -> usize {
        let [a, b, c, d] = self.words();
        let low = a.count_ones() + b.count_ones();
        // Boards up to eight columns wide never use the upper half.
        if c | d == 0 {
            return low as usize;
        }
        (low + c.count_ones() + d.count_ones()) as usize
    }

    /// The first cell.
    #[inline]
    pub fn first(&self) -> Option<Cell> {
        self.iter().next()
    }

    /// The cell with `n` cells before it.
    #[inline]
    pub fn nth(&self, mut n: usize) -> Option<Cell> {
        for (index, word) in self.words().into_iter().enumerate() {
            let count = word.count_ones() as usize;
            if n < count {
                let rest = (0..n).fold(word, |word, _| word & (word - 1));
                return Some(Cell::from_index(
                    index as u8 * 64 + rest.trailing_zeros() as u8,
                ));
            }
            n -= count;
        }
        None
    }

    /// The cells in order.
    #[inline]
    pub fn iter(&self) -> Cells {
        let [a, b, c, d] = self.words().map(u128::from);
        Cells {
            current: a | b << 64,
            next: c | d << 64,
            base: 0,
        }
    }

    /// Every cell moved `dx` to the right and `dy` down. Cells that leave the largest board
    /// are dropped.
    #[inline(always)]
    pub fn shifted(self, dx: i32, dy: i32) -> Self {
        if dx.unsigned_abs().max(dy.unsigned_abs()) >= u32::from(MAX_SIDE) {
            return Self::EMPTY;
        }
        let [mut low, mut high] = self.0;
        let down = dy.unsigned_abs();
        if dy > 0 {
            let keep = u64x2::splat(TOPS * u64::from(u16::MAX << down));
            (low, high) = (low << down & keep, high << down & keep);
        } else if dy < 0 {
            let keep = u64x2::splat(TOPS * u64::from(u16::MAX >> down));
            (low, high) = (low >> down & keep, high >> down & keep);
        }
        // Up to three columns at a time, so that each word takes from one neighbour.
        let mut rest = dx;
        while rest != 0 {
            let step = rest.clamp(-3, 3);
            let bits = 16 * step.unsigned_abs();
            let [a, b, c, d] = Self([low, high]).words();
            let pair = |first, second| u64x2::from_array([first, second]);
            (low, high) = if step > 0 {
                (
                    low << bits | pair(0, a) >> (64 - bits),
                    high << bits | pair(b, c) >> (64 - bits),
                )
            } else {
                (
                    low >> bits | pair(b, c) << (64 - bits),
                    high >> bits | pair(d, 0) << (64 - bits),
                )
            };
            rest -= step;
        }
        Self([low, high])
    }

    /// All of each column that has a cell in the set.
    #[inline]
    pub(crate) fn whole_columns(self) -> Self {
        Self(self.0.map(|half| {
            let columns: u16x8 = wide::bytemuck::cast(half);
            wide::bytemuck::cast(!columns.simd_eq(u16x8::ZERO))
        }))
    }

    /// The set without each unbroken stretch of a column that starts right under one of `roofs`.
    #[inline]
    pub(crate) fn without_stretches_under(self, roofs: Self) -> Self {
        let starts = roofs.shifted(0, 1) & self;
        // Adding a stretch's first bit carries through all of it, and leaves zeros.
        let carry = |half: usize| {
            let [own, starts]: [u16x8; 2] = wide::bytemuck::cast([self.0[half], starts.0[half]]);
            wide::bytemuck::cast(own & (own + starts))
        };
        Self([carry(0), carry(1)])
    }

    /// The cells outside the set that touch it side to side.
    pub fn neighbors(self) -> Self {
        (self.shifted(1, 0) | self.shifted(-1, 0) | self.shifted(0, 1) | self.shifted(0, -1)) - self
    }
}

/// One half of each of `N` sets, from the rows of the eight columns that start at `left`.
#[inline(always)]
fn eight_columns<const N: usize>(
    left: usize,
    rows: &mut impl FnMut(usize) -> [u16; N],
) -> [u64x2; N] {
    let mut halves = [u64x2::ZERO; N];
    let (mut first, mut second) = ([0; N], [0; N]);
    for x in 0..4 {
        let (near, far) = (rows(left + x), rows(left + x + 4));
        for index in 0..N {
            first[index] |= u64::from(near[index]) << (16 * x);
            second[index] |= u64::from(far[index]) << (16 * x);
        }
    }
    for index in 0..N {
        halves[index] = u64x2::from_array([first[index], second[index]]);
    }
    halves
}

/// The cells of a [`CellSet`], in order.
#[derive(Clone, Debug)]
pub struct Cells {
    current: u128,
    next: u128,
    base: u8,
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if self.current == 0 {
            if self.next == 0 {
                return None;
            }
            (self.current, self.next, self.base) = (self.next, 0, 128);
        }
        let bit = self.current.trailing_zeros() as u8;
        self.current &= self.current - 1;
        Some(Cell::from_index(self.base + bit))
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline]
    fn into_iter(self) -> Cells {
        self.iter()
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells
            .into_iter()
            .fold(Self::EMPTY, |set, cell| set | Self::of(cell))
    }
}

macro_rules! set_operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, $half:expr) => {
        impl $op for CellSet {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let half: fn(u64x2, u64x2) -> u64x2 = $half;
                Self([half(self.0[0], other.0[0]), half(self.0[1], other.0[1])])
            }
        }

        impl $assign for CellSet {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = $op::$method(*self, other);
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl Hash for CellSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words().hash(state);
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter().map(|cell| cell.to_string()).collect();
        f.write_str(&names.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn masks_agree_with_cell_by_cell_work() {
        let mut rng = Rng::new(1);
        for round in 0..300 {
            let set: CellSet = (0..round % 40)
                .map(|_| Cell::from_index(rng.below(256) as u8))
                .collect();
            let (dx, dy) = (rng.below(37) as i32 - 18, rng.below(37) as i32 - 18);
            let moved = set.iter().filter_map(|cell| cell.offset(dx, dy)).collect();
            assert_eq!(set.shifted(dx, dy), moved);
            assert_eq!(set.len(), set.iter().count());
            let columns = set
                .iter()
                .map(|cell| CellSet::in_column(cell.x(), u16::MAX));
            assert_eq!(
                set.whole_columns(),
                columns.fold(CellSet::EMPTY, |a, b| a | b)
            );
            let (gaps, roofs) = (set.neighbors(), set);
            let is_open = |cell: &Cell| {
                let mut above = (1..).map_while(|rows| cell.offset(0, -rows));
                above
                    .find(|&it| !gaps.contains(it))
                    .is_none_or(|it| !roofs.contains(it))
            };
            assert_eq!(
                gaps.without_stretches_under(roofs),
                gaps.iter().filter(is_open).collect()
            );
            for n in 0..=set.len() {
                assert_eq!(set.nth(n), set.iter().nth(n));
            }
        }
    }

    #[test]
    fn rectangles_are_clipped() {
        assert_eq!(CellSet::rectangle(-1, -1, 1, 0).to_string(), "0,0 1,0");
        assert_eq!(
            CellSet::rectangle(i64::MIN, i64::MIN, i64::MAX, i64::MAX).len(),
            256
        );
        assert!(CellSet::rectangle(3, 5, 3, 4).is_empty());
    }
}
