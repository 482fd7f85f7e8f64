//! A solution for any size, made as a person would: a row or a column at a time.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::puzzle::{Path, Puzzle};

/// Finishes the puzzle after `opening`. It takes a few milliseconds at most.
pub(super) fn construct(puzzle: &Puzzle, opening: &[u8]) -> Path {
    let mut builder = RowByRow {
        puzzle: puzzle.clone(),
        start: puzzle.gap,
        path: Vec::new(),
        locked: vec![false; puzzle.cells()],
    };
    builder.follow(opening);
    let (width, height) = (puzzle.width, puzzle.height);
    let (mut left, mut top) = (0, 0);
    while (width - left).max(height - top) > 2 {
        let first = top * width + left;
        if height - top >= width - left {
            builder.finish_line(first, width - left, 1, width);
            top += 1;
        } else {
            builder.finish_line(first, height - top, width, 1);
            left += 1;
        }
    }
    let first = top * width + left;
    let corner = [first, first + 1, first + width, first + width + 1];
    builder.arrange(&corner[..3], &corner);
    builder.path
}

struct RowByRow {
    puzzle: Puzzle,
    start: usize,
    path: Path,
    /// Cells that the gap must keep out of.
    locked: Vec<bool>,
}

impl RowByRow {
    fn follow(&mut self, path: &[u8]) {
        for &cell in path {
            let came_from = self
                .path
                .len()
                .checked_sub(2)
                .map_or(self.start as u8, |index| self.path[index]);
            if !self.path.is_empty() && came_from == cell {
                self.path.pop();
            } else {
                self.path.push(cell);
            }
            self.puzzle.slide(cell.into());
        }
    }

    fn place_of(&self, tile: usize) -> usize {
        self.puzzle
            .tiles
            .iter()
            .position(|&other| usize::from(other) == tile)
            .unwrap_or(tile)
    }

    /// Fills the `len` cells from `first`, which are `along` apart. Two more lines lie `across`.
    fn finish_line(&mut self, first: usize, len: usize, along: usize, across: usize) {
        let last = first + (len - 1) * along;
        let next_to_last = last - along;
        for home in (first..next_to_last).step_by(along) {
            self.carry(home, home, &[home]);
            self.locked[home] = true;
        }
        // The last two cannot go in one by one. They are brought near, and then turned into place.
        if [next_to_last, last]
            .iter()
            .any(|&home| self.place_of(home) != home)
        {
            let near = [0, across, 2 * across].map(|down| [next_to_last + down, last + down]);
            let near = near.as_flattened();
            self.carry(next_to_last, last, &[last]);
            self.locked[last] = true;
            self.carry(last, last + across, near);
            let walk = self.walk(self.place_of(last), |cell| near.contains(&cell));
            self.follow(&walk);
            self.arrange(&[next_to_last, last], near);
        }
        self.locked[next_to_last] = true;
        self.locked[last] = true;
    }

    /// Moves `tile` towards the cell `goal` until it is in one of the cells `enough`.
    fn carry(&mut self, tile: usize, goal: usize, enough: &[usize]) {
        let mut place = self.place_of(tile);
        // Each step brings it nearer, so this ends.
        while !enough.contains(&place) {
            let distance = self.puzzle.distance(place, goal);
            let ahead = |cell| {
                self.puzzle.distance(cell, place) == 1
                    && self.puzzle.distance(cell, goal) < distance
            };
            let walk = self.walk(place, ahead);
            self.follow(&walk);
            let next = self.puzzle.gap;
            self.follow(&[place as u8]);
            place = next;
        }
    }

    /// The gap's shortest way to a `wanted` cell, round the locked cells and `avoid`.
    fn walk(&self, avoid: usize, wanted: impl Fn(usize) -> bool) -> Path {
        let gap = self.puzzle.gap;
        let mut came_from = [None; 256];
        came_from[gap] = Some(gap as u8);
        let mut queue = VecDeque::from([gap]);
        while let Some(mut cell) = queue.pop_front() {
            if wanted(cell) {
                let mut path = Path::new();
                while let Some(before) = came_from[cell].filter(|_| cell != gap) {
                    path.push(cell as u8);
                    cell = before.into();
                }
                path.reverse();
                return path;
            }
            for next in self.puzzle.neighbors(cell) {
                if came_from[next].is_none() && !self.locked[next] && next != avoid {
                    came_from[next] = Some(cell as u8);
                    queue.push_back(next);
                }
            }
        }
        unreachable!("the unfinished part is two cells thick, so one tile cannot cut it in two")
    }

    /// Puts up to three `tiles` home by the fewest moves within `window`, where they and the gap are.
    fn arrange(&mut self, tiles: &[usize], window: &[usize]) {
        // The gap's cell, then each tile's.
        let mut start = [usize::MAX; 4];
        start[0] = self.puzzle.gap;
        for (place, &tile) in start[1..].iter_mut().zip(tiles) {
            *place = self.place_of(tile);
        }
        let mut came_from = FxHashMap::from_iter([(start, start)]);
        let mut queue = VecDeque::from([start]);
        while let Some(mut places) = queue.pop_front() {
            if places[1..].starts_with(tiles) {
                let mut path = Path::new();
                while places != start {
                    path.push(places[0] as u8);
                    places = came_from[&places];
                }
                path.reverse();
                return self.follow(&path);
            }
            for cell in self
                .puzzle
                .neighbors(places[0])
                .filter(|cell| window.contains(cell))
            {
                let mut next = places.map(|place| if place == cell { places[0] } else { place });
                next[0] = cell;
                came_from.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    places
                });
            }
        }
    }
}
