//! A bit-packed model of a collapse board: full columns of plain tiles, and nothing else.

use super::super::split_mix::scramble;
use super::mask::{Columns, Mask, words};

pub(super) const COLORS: usize = 8;
pub(super) const MOST_TILES: usize = 256;

/// How many tiles there are of each colour.
pub(super) type Counts = [u16; COLORS];

/// A cell of the model, counted from the bottom left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot(u8);

impl Spot {
    pub(super) fn new(column: usize, height: usize) -> Self {
        Self((column * 16 + height) as u8)
    }

    pub(super) fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn column(self) -> usize {
        usize::from(self.0 / 16)
    }

    pub(super) fn height(self) -> usize {
        usize::from(self.0 % 16)
    }
}

/// A mask of each single cell; reading one is faster than building it.
static SPOTS: [Columns; MOST_TILES] = {
    let mut spots = [[0; 16]; MOST_TILES];
    let mut index = 0;
    while index < MOST_TILES {
        spots[index][index / 16] = 1 << (index % 16);
        index += 1;
    }
    spots
};

/// The stored form of a board: the three bits of each tile's colour, and where tiles are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Position {
    color_bits: [Columns; 3],
    filled: Columns,
}

impl Position {
    /// Puts a tile on an empty spot.
    pub(super) fn put(&mut self, spot: Spot, color: usize) {
        self.filled[spot.column()] |= 1 << spot.height();
        for (bit, plane) in self.color_bits.iter_mut().enumerate() {
            plane[spot.column()] |= (color as u16 >> bit & 1) << spot.height();
        }
    }

    #[inline(always)]
    pub(super) fn color(&self, spot: Spot) -> usize {
        let bit = |plane: usize| self.color_bits[plane][spot.column()] >> spot.height() & 1;
        usize::from(bit(0) | bit(1) << 1 | bit(2) << 2)
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = (Spot, usize)> {
        (0..=u8::MAX)
            .map(Spot)
            .filter(|spot| self.filled[spot.column()] >> spot.height() & 1 == 1)
            .map(|spot| (spot, self.color(spot)))
    }

    /// A hash for each column together with the one before it.
    pub(super) fn column_pair_keys(&self) -> impl Iterator<Item = u64> {
        let [a, b, c] = &self.color_bits;
        let mut before = 0u64;
        (0..16).take_while(|&x| self.filled[x] != 0).map(move |x| {
            let column = [self.filled[x], a[x], b[x], c[x]]
                .into_iter()
                .fold(0, |word, bits| word << 16 | u64::from(bits));
            let own = scramble(column);
            own ^ std::mem::replace(&mut before, own).rotate_left(7)
        })
    }

    pub(super) fn counts(&self) -> Counts {
        let mut counts = [0; COLORS];
        for (_, color) in self.tiles() {
            counts[color] += 1;
        }
        counts
    }

    #[inline(always)]
    pub(super) fn fingerprint(&self) -> u64 {
        const KEYS: [u64; 4] = [
            0x9e37_79b9_7f4a_7c15,
            0xbf58_476d_1ce4_e5b9,
            0x94d0_49bb_1331_11eb,
            0xd6e8_feb8_6659_fd93,
        ];
        let mut hash = 0u64;
        for plane in [
            &self.color_bits[0],
            &self.color_bits[1],
            &self.color_bits[2],
            &self.filled,
        ] {
            let [a, b, c, d] = words(plane);
            let product = (u128::from(a ^ KEYS[0]) * u128::from(b ^ KEYS[1]))
                ^ (u128::from(c ^ KEYS[2]) * u128::from(d ^ KEYS[3]));
            hash = hash
                .rotate_left(23)
                .wrapping_add(product as u64 ^ (product >> 64) as u64);
        }
        hash
    }
}

/// A position loaded for work.
#[derive(Clone, Copy)]
pub(super) struct TileMasks<M> {
    color_bits: [M; 3],
    pub(super) filled: M,
}

impl<M: Mask> TileMasks<M> {
    #[inline(always)]
    pub(super) fn load(position: &Position) -> Self {
        let [a, b, c] = &position.color_bits;
        Self {
            color_bits: [M::load(a), M::load(b), M::load(c)],
            filled: M::load(&position.filled),
        }
    }

    #[inline(always)]
    pub(super) fn store(&self) -> Position {
        let [a, b, c] = self.color_bits;
        Position {
            color_bits: [a.columns(), b.columns(), c.columns()],
            filled: self.filled.columns(),
        }
    }

    #[inline(always)]
    pub(super) fn of_color(&self, color: usize) -> M {
        static WANTED: [Columns; 2] = [[0; 16], [u16::MAX; 16]];
        let [a, b, c] = self.color_bits;
        self.filled.without(
            (a ^ M::load(&WANTED[color & 1]))
                | (b ^ M::load(&WANTED[color >> 1 & 1]))
                | (c ^ M::load(&WANTED[color >> 2 & 1])),
        )
    }

    /// The counts on a board where only the first `colors` colours occur.
    #[inline(always)]
    pub(super) fn counts(&self, colors: usize) -> Counts {
        let mut counts = [0; COLORS];
        for (color, count) in counts.iter_mut().enumerate().take(colors) {
            *count = self.of_color(color).count() as u16;
        }
        counts
    }

    #[inline(always)]
    pub(super) fn down(&self) -> Self {
        let [a, b, c] = self.color_bits;
        Self {
            color_bits: [a.down(), b.down(), c.down()],
            filled: self.filled.down(),
        }
    }

    #[inline(always)]
    pub(super) fn left(&self) -> Self {
        let [a, b, c] = self.color_bits;
        Self {
            color_bits: [a.left(), b.left(), c.left()],
            filled: self.filled.left(),
        }
    }

    /// The cells that hold the same colour on both boards.
    #[inline(always)]
    pub(super) fn alike(&self, other: &Self) -> M {
        let ([a, b, c], [x, y, z]) = (self.color_bits, other.color_bits);
        (self.filled & other.filled).without((a ^ x) | (b ^ y) | (c ^ z))
    }

    #[inline(always)]
    pub(super) fn links(&self) -> Links<M> {
        Links {
            above: self.alike(&self.down()),
            beside: self.alike(&self.left()),
        }
    }

    /// This board inside `keep`, and `other` outside it.
    #[inline(always)]
    fn blend(&self, keep: M, other: &Self) -> Self {
        let ([a, b, c], [x, y, z]) = (self.color_bits, other.color_bits);
        Self {
            color_bits: [
                (a & keep) | x.without(keep),
                (b & keep) | y.without(keep),
                (c & keep) | z.without(keep),
            ],
            filled: (self.filled & keep) | other.filled.without(keep),
        }
    }

    /// The board after `group` has gone, tiles have fallen and empty columns have closed.
    #[inline(always)]
    pub(super) fn after(&self, mut group: M) -> Self {
        /// For each column, a mask of the columns to its left.
        static LEFT_OF: [Columns; 16] = {
            let mut masks = [[0; 16]; 16];
            let mut index = 0;
            while index < 256 {
                if index % 16 < index / 16 {
                    masks[index / 16][index % 16] = u16::MAX;
                }
                index += 1;
            }
            masks
        };
        let mut tiles = *self;
        while !group.is_empty() {
            let resting = group.under_lowest();
            tiles = tiles.blend(resting, &tiles.down());
            group = group.down().without(resting);
        }
        loop {
            let standing = tiles.filled.column_pairs();
            if standing & standing.wrapping_add(1) == 0 {
                return tiles;
            }
            let gap = standing.trailing_ones() as usize / 2;
            tiles = tiles.blend(M::load(&LEFT_OF[gap % 16]), &tiles.left());
        }
    }
}

/// The tiles whose neighbour above, or to the right, has their colour.
#[derive(Clone, Copy)]
pub(super) struct Links<M> {
    pub(super) above: M,
    pub(super) beside: M,
}

impl<M: Mask> Links<M> {
    /// Whether there is no group.
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        (self.above | self.beside).is_empty()
    }

    /// One link for each place where two upright runs of a colour lie side by side.
    ///
    /// Runs less joins count a colour's separate parts, but for the rare group with a hole.
    #[inline(always)]
    pub(super) fn joins(&self) -> M {
        self.beside.without(self.above & self.above.left())
    }

    /// Every tile that is in a group.
    #[inline(always)]
    pub(super) fn grouped(&self) -> M {
        self.above | self.above.up() | self.beside | self.beside.right()
    }

    #[inline(always)]
    fn spread(&self, cells: M) -> M {
        cells
            | (cells & self.above).up()
            | (cells.down() & self.above)
            | (cells & self.beside).right()
            | (cells.left() & self.beside)
    }

    #[inline(always)]
    pub(super) fn group_at(&self, spot: Spot) -> M {
        // Most groups are small: spreading blindly at first saves a mispredicted branch.
        let mut group = self.spread(self.spread(M::load(&SPOTS[usize::from(spot.0)])));
        loop {
            let wider = self.spread(group);
            if (wider ^ group).is_empty() {
                return group;
            }
            group = self.spread(wider);
        }
    }
}

/// The lowest cell in the leftmost column of `cells`.
#[inline(always)]
pub(super) fn first_spot<M: Mask>(cells: M) -> Option<Spot> {
    let column = cells.column_pairs().trailing_zeros() as usize / 2;
    let bits = *cells.columns().get(column)?;
    Some(Spot::new(column, bits.trailing_zeros() as usize))
}
