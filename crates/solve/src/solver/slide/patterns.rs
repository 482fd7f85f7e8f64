//! Additive pattern tables for boards of up to sixteen cells.
//!
//! The tiles are split into patterns. For every placing of a pattern's tiles, a table holds the
//! fewest moves of those tiles that bring them home; the sum over the patterns is a lower bound.
//! A square board is also looked up mirrored in its diagonal, and the higher sum is taken.

use memmap2::MmapMut;

use super::optimal::Estimate;
use super::puzzle::Puzzle;

pub(super) const MOST_CELLS: usize = 16;
const UNREACHED: u8 = u8::MAX;

/// Where one tile's pattern is found. A placing has four bits a tile, pattern after pattern.
#[derive(Clone, Copy, Default)]
struct TileSlot {
    tile_shift: u8,
    pattern_shift: u8,
    pattern_mask: u32,
    table_start: u32,
}

/// The split of one board's tiles into patterns.
pub(super) struct PatternSplit {
    width: usize,
    height: usize,
    patterns: Vec<Vec<u8>>,
}

impl PatternSplit {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let patterns = if (width, height) == (4, 4) {
            vec![
                vec![0, 4, 5, 8, 9, 12],
                vec![6, 7, 10, 11, 13, 14],
                vec![1, 2, 3],
            ]
        } else {
            // Neighbours get in each other's way the most, so the board is cut across its length.
            let mut tiles: Vec<u8> = (0..(width * height - 1) as u8).collect();
            if width > height {
                tiles.sort_by_key(|&tile| usize::from(tile) % width);
            }
            tiles.chunks(5).map(<[u8]>::to_vec).collect()
        };
        Self {
            width,
            height,
            patterns,
        }
    }

    /// The size of all the tables, in bytes.
    pub(super) fn bytes(&self) -> usize {
        self.patterns
            .iter()
            .map(|tiles| 1 << (4 * tiles.len()))
            .sum()
    }

    /// Builds all the tables, and now and then tells `report` the share that is done.
    pub(super) fn build(&self, report: impl Fn(f64)) -> Vec<u8> {
        let cells = self.width * self.height;
        let placings = |tiles: &Vec<u8>| {
            (0..tiles.len())
                .map(|index| cells - index)
                .product::<usize>()
        };
        let total: usize = self.patterns.iter().map(placings).sum();
        let mut tables = vec![UNREACHED; self.bytes()];
        let (mut rest, mut done) = (&mut tables[..], 0);
        for tiles in &self.patterns {
            let table;
            (table, rest) = rest.split_at_mut(1 << (4 * tiles.len()));
            self.fill(tiles, table, |reached| {
                report((done + reached) as f64 / total as f64)
            });
            done += placings(tiles);
        }
        report(1.0);
        tables
    }

    /// Searches breadth first from home. Other tiles move for free, so a position is a placing
    /// and the region of cells that the gap can reach.
    fn fill(&self, tiles: &[u8], table: &mut [u8], report: impl Fn(usize)) {
        let (width, cells) = (self.width, self.width * self.height);
        let all = (1u32 << cells) - 1;
        let first_column: u32 = (0..self.height).map(|y| 1 << (y * width)).sum();
        let beside = |set: u32| {
            ((set << 1 & !first_column) | (set & !first_column) >> 1 | set << width | set >> width)
                & all
        };
        let region = |cell: u32, free: u32| {
            let mut region = 1 << cell;
            while beside(region) & free & !region != 0 {
                region |= beside(region) & free;
            }
            region as u16
        };
        let shifts = (0..4 * tiles.len() as u32).step_by(4);
        let taken = |placing: u32| {
            shifts
                .clone()
                .fold(0, |set, shift| set | 1 << (placing >> shift & 15))
        };

        let home: u32 = shifts
            .clone()
            .zip(tiles)
            .map(|(shift, &tile)| u32::from(tile) << shift)
            .sum();
        // For each placing, the gap's cells that have been seen.
        let mut seen = vec![0u16; table.len()];
        let mut layer = vec![(home, region(cells as u32 - 1, !taken(home)))];
        (seen[home as usize], table[home as usize]) = (layer[0].1, 0);
        let (mut depth, mut reached) = (0, 1);
        while !layer.is_empty() {
            depth += 1;
            let mut next = Vec::new();
            for batch in layer.chunks(1 << 16) {
                for &(placing, gaps) in batch {
                    let taken = taken(placing);
                    for shift in shifts.clone() {
                        let from = placing >> shift & 15;
                        let mut targets = beside(1 << from) & u32::from(gaps);
                        while targets != 0 {
                            let to = targets.trailing_zeros();
                            targets &= targets - 1;
                            let moved = placing ^ (from ^ to) << shift;
                            let seen = &mut seen[moved as usize];
                            if *seen >> from & 1 == 1 {
                                continue;
                            }
                            if *seen == 0 {
                                table[moved as usize] = depth;
                                reached += 1;
                            }
                            let gaps = region(from, !(taken ^ 1 << from ^ 1 << to));
                            *seen |= gaps;
                            next.push((moved, gaps));
                        }
                    }
                }
                report(reached);
            }
            // In order, the next layer's look-ups sweep through memory rather than jump about.
            next.sort_unstable_by_key(|&(placing, _)| placing);
            layer = next;
        }
    }
}

/// The tables of one board, ready for searching.
pub(super) struct Patterns {
    tables: MmapMut,
    slots: [TileSlot; MOST_CELLS],
    /// Each cell's mirror image, which is also each tile's. `None` unless the board is square.
    mirror: Option<[u8; MOST_CELLS]>,
}

/// Where every tile is, and the sum of the tables for that.
#[derive(Clone, Copy, Default)]
pub(super) struct Placing {
    cells: u64,
    moves: u32,
}

impl Patterns {
    pub(super) fn new(split: &PatternSplit, tables: Vec<u8>) -> Self {
        let mut slots = [TileSlot::default(); MOST_CELLS];
        let (mut pattern_shift, mut table_start) = (0, 0);
        for tiles in &split.patterns {
            let pattern_mask = (1 << (4 * tiles.len())) - 1;
            for (tile_shift, &tile) in (pattern_shift..).step_by(4).zip(tiles) {
                slots[usize::from(tile)] = TileSlot {
                    tile_shift,
                    pattern_shift,
                    pattern_mask,
                    table_start,
                };
            }
            pattern_shift += 4 * tiles.len() as u8;
            table_start += pattern_mask + 1;
        }
        let side = split.width;
        let mirror = (side == split.height)
            .then(|| std::array::from_fn(|cell| (cell % side * side + cell / side) as u8));
        Self {
            tables: in_huge_pages(&tables),
            slots,
            mirror,
        }
    }

    #[inline]
    fn look_up(&self, slot: TileSlot, cells: u64) -> u32 {
        let index = slot.table_start + ((cells >> slot.pattern_shift) as u32 & slot.pattern_mask);
        self.tables[index as usize].into()
    }

    fn place(&self, puzzle: &Puzzle, view: impl Fn(u8) -> u8) -> Placing {
        let mut cells = 0;
        for (cell, &tile) in (0..)
            .zip(&puzzle.tiles)
            .filter(|&(cell, _)| usize::from(cell) != puzzle.gap)
        {
            cells |= u64::from(view(cell)) << self.slots[usize::from(view(tile))].tile_shift;
        }
        let firsts = self.slots[..puzzle.cells() - 1]
            .iter()
            .filter(|slot| slot.tile_shift == slot.pattern_shift);
        Placing {
            cells,
            moves: firsts.map(|&slot| self.look_up(slot, cells)).sum(),
        }
    }

    #[inline]
    fn slide(&self, placing: Placing, tile: u8, from: u8, to: u8) -> Placing {
        let slot = self.slots[usize::from(tile) % MOST_CELLS];
        let cells = placing.cells ^ u64::from(from ^ to) << slot.tile_shift;
        Placing {
            cells,
            moves: placing.moves + self.look_up(slot, cells) - self.look_up(slot, placing.cells),
        }
    }
}

/// Look-ups jump all over the tables, and with small pages most would miss the processor's
/// cache of addresses as well as its cache of memory.
fn in_huge_pages(tables: &[u8]) -> MmapMut {
    let mut memory = MmapMut::map_anon(tables.len().next_multiple_of(2 << 20))
        .unwrap_or_else(|_| std::alloc::handle_alloc_error(std::alloc::Layout::for_value(tables)));
    // It is only advice: without it the search is slower, and no less right.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    memory[..tables.len()].copy_from_slice(tables);
    memory
}

impl Estimate for Patterns {
    /// The board, and its mirror image.
    type Carried = [Placing; 2];

    fn start(&self, puzzle: &Puzzle) -> [Placing; 2] {
        let mirrored = self
            .mirror
            .map(|mirror| self.place(puzzle, |cell| mirror[usize::from(cell)]));
        [
            self.place(puzzle, |cell| cell),
            mirrored.unwrap_or_default(),
        ]
    }

    #[inline]
    fn moves(&self, carried: &[Placing; 2]) -> u32 {
        carried[0].moves.max(carried[1].moves)
    }

    #[inline]
    fn identity(&self, carried: &[Placing; 2]) -> Option<u64> {
        Some(carried[0].cells)
    }

    #[inline]
    fn after(&self, carried: &[Placing; 2], tiles: &[u8; 256], from: u8, to: u8) -> [Placing; 2] {
        let tile = tiles[usize::from(from)];
        let mut next = [self.slide(carried[0], tile, from, to), carried[1]];
        if let Some(mirror) = &self.mirror {
            let image = |cell: u8| mirror[usize::from(cell) % MOST_CELLS];
            next[1] = self.slide(carried[1], image(tile), image(from), image(to));
        }
        next
    }
}
