//! The shortest solution, by iterative deepening (IDA*).
//!
//! An [`Estimate`] gives a number of moves that a position needs at least. The search tries every
//! line, depth first, but drops one as soon as its length plus that estimate passes a limit. The
//! limit starts at the estimate for the first position, and rises until a line solves the puzzle.
//! No shorter line can have been dropped, so that one is the shortest. It needs little memory, but
//! each rise multiplies the time, so it gives up after a set number of positions.

use super::super::budget::SearchBudget;
use super::puzzle::{Neighbors, Path, Puzzle};

/// Positions between two looks at the budget.
const BATCH: u64 = 4096;
/// The table of positions already searched has two to the power of this many places.
const SEEN_BITS: u32 = 17;

/// A lower bound on the moves left, which is 0 only when the puzzle is solved.
pub(super) trait Estimate {
    /// What is carried from one position to the next.
    type Carried: Copy;

    fn start(&self, puzzle: &Puzzle) -> Self::Carried;
    fn moves(&self, carried: &Self::Carried) -> u32;
    fn least(&self, puzzle: &Puzzle) -> usize {
        self.moves(&self.start(puzzle)) as usize
    }
    /// A number that is this position's alone, if the memo holds one.
    fn identity(&self, _: &Self::Carried) -> Option<u64> {
        None
    }
    /// The memo once the tile at `from` has slid to `to`.
    fn after(&self, carried: &Self::Carried, tiles: &[u8; 256], from: u8, to: u8) -> Self::Carried;
}

/// Returns a shortest solution: `known` if none is shorter. Gives up after about `most` positions.
pub(super) fn shortest<E: Estimate>(
    puzzle: &Puzzle,
    estimate: &E,
    known: &[u8],
    budget: &SearchBudget,
    most: u64,
) -> Option<Path> {
    let mut search = Deepening {
        estimate,
        neighbors: puzzle.neighbor_table(),
        tiles: [0; 256],
        path: Path::new(),
        budget,
        positions: 0,
        most,
        gave_up: false,
        seen: Vec::new(),
    };
    search.tiles[..puzzle.cells()].copy_from_slice(&puzzle.tiles);
    let carried = estimate.start(puzzle);
    if estimate.identity(&carried).is_some() {
        search.seen = vec![0; 1 << SEEN_BITS];
    }
    // All solutions of one position are odd in length, or all even.
    let least = estimate.moves(&carried).max(1);
    let least = least + (least + known.len() as u32) % 2;
    for moves in (least..known.len() as u32).step_by(2) {
        let gap = puzzle.gap as u8;
        if search.descend(&carried, gap, gap, moves) {
            search.path.reverse();
            return (!search.gave_up).then_some(search.path);
        }
    }
    Some(known.to_vec())
}

struct Deepening<'a, E> {
    estimate: &'a E,
    neighbors: Vec<Neighbors>,
    /// What the gap's cell holds is of no meaning.
    tiles: [u8; 256],
    /// Written on the way back from the solution.
    path: Path,
    budget: &'a SearchBudget,
    positions: u64,
    most: u64,
    gave_up: bool,
    /// The rest of a position's hash, over the moves that it was searched with.
    seen: Vec<u64>,
}

impl<E: Estimate> Deepening<'_, E> {
    /// Notes a position, and says whether it has been searched before with as many moves. Many
    /// ways lead to one position, and a shortest solution needs only the first of the shortest.
    #[inline]
    fn repeats(&mut self, identity: u64, moves: u32) -> bool {
        // Multiplying by an odd number loses nothing, so the place and the rest tell positions apart.
        let hash = identity.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let entry = hash << SEEN_BITS | u64::from(moves);
        let place = &mut self.seen[(hash >> (64 - SEEN_BITS)) as usize];
        let known = *place >> SEEN_BITS == entry >> SEEN_BITS && *place >= entry;
        if !known {
            *place = entry;
        }
        known
    }

    /// Whether to stop: the puzzle was solved within `moves`, or the budget is spent.
    fn descend(&mut self, carried: &E::Carried, gap: u8, came_from: u8, moves: u32) -> bool {
        if self.estimate.moves(carried) == 0 {
            return true;
        }
        let identity = self.estimate.identity(carried);
        if identity.is_some_and(|identity| self.repeats(identity, moves)) {
            return false;
        }
        self.positions += 1;
        if self.positions.is_multiple_of(BATCH)
            && (!self.budget.spend(BATCH) || self.positions > self.most)
        {
            self.gave_up = true;
            return true;
        }
        let neighbors = self.neighbors[usize::from(gap)];
        // All the look-ups come before any branch on them, so that their cache misses overlap.
        let (mut children, mut count) = ([(*carried, 0); 4], 0);
        // Even the way back is looked up: its entries are at hand, and a branch would cost more.
        for &cell in neighbors.cells() {
            let next = self.estimate.after(carried, &self.tiles, cell, gap);
            children[count] = (next, cell);
            count += usize::from((self.estimate.moves(&next) < moves) & (cell != came_from));
        }
        for &(next, cell) in &children[..count] {
            let tile = self.tiles[usize::from(cell)];
            self.tiles[usize::from(gap)] = tile;
            if self.descend(&next, cell, gap, moves - 1) {
                self.path.push(cell);
                return true;
            }
            self.tiles[usize::from(cell)] = tile;
        }
        false
    }
}

/// The bound that needs no tables: each tile's distance from home, and two moves more for each
/// that must leave its home row or column to let others pass.
pub(super) struct Conflicts {
    /// Columns and rows.
    size: [usize; 2],
    /// Each cell's column and row.
    places: Vec<[usize; 2]>,
}

impl Conflicts {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let places = (0..puzzle.cells()).map(|cell| [cell % puzzle.width, cell / puzzle.width]);
        Self {
            size: [puzzle.width, puzzle.height],
            places: places.collect(),
        }
    }

    /// The extra moves in a column (`axis` 0) or a row (1), if `tile_at` gives each cell's tile.
    fn extra(&self, axis: usize, line: usize, tile_at: impl Fn(usize) -> Option<u8>) -> u32 {
        let strides = [1, self.size[0]];
        let cells =
            (0..self.size[1 - axis]).map(|along| line * strides[axis] + along * strides[1 - axis]);
        // Those that may stay are a longest rising run. The bits are the least end of each length.
        let (mut ends, mut at_home) = (0u32, 0);
        for home in cells
            .filter_map(tile_at)
            .map(|tile| self.places[usize::from(tile)])
        {
            if home[axis] == line {
                let above = ends >> home[1 - axis] << home[1 - axis];
                ends = ends ^ (above & above.wrapping_neg()) | 1 << home[1 - axis];
                at_home += 1;
            }
        }
        2 * (at_home - ends.count_ones())
    }
}

impl Estimate for Conflicts {
    type Carried = u32;

    fn start(&self, puzzle: &Puzzle) -> u32 {
        let tile_at = |cell| (cell != puzzle.gap).then(|| puzzle.tiles[cell]);
        let distances = (0..puzzle.cells())
            .filter_map(|cell| Some(puzzle.distance(cell, tile_at(cell)?.into()) as u32));
        let lines = (0..2).flat_map(|axis| (0..self.size[axis]).map(move |line| (axis, line)));
        distances
            .chain(lines.map(|(axis, line)| self.extra(axis, line, tile_at)))
            .sum()
    }

    fn moves(&self, carried: &u32) -> u32 {
        *carried
    }

    #[inline]
    fn after(&self, carried: &u32, tiles: &[u8; 256], from: u8, to: u8) -> u32 {
        let (from, to) = (usize::from(from), usize::from(to));
        let (old, new, home) = (
            self.places[from],
            self.places[to],
            self.places[usize::from(tiles[from])],
        );
        let axis = usize::from(old[0] == new[0]);
        let mut moves =
            carried + new[axis].abs_diff(home[axis]) as u32 - old[axis].abs_diff(home[axis]) as u32;
        if home[axis] == old[axis] || home[axis] == new[axis] {
            let before = |cell| (cell != to).then(|| tiles[cell]);
            let after = |cell| (cell != from).then(|| tiles[if cell == to { from } else { cell }]);
            moves =
                moves + self.extra(axis, home[axis], after) - self.extra(axis, home[axis], before);
        }
        moves
    }
}
