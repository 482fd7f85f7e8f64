//! A beam search for a short solution, where the shortest is out of reach.
//!
//! It lowers the sum of the squares of the tiles' distances from home, which moves many tiles
//! a little on each trip of the gap, where building row by row moves one. Positions compete
//! only with those that have the gap in the same cell, or the gap would never leave a tidy corner.

use super::super::budget::SearchBudget;
use super::super::split_mix::scramble;
use super::construct::construct;
use super::puzzle::{Path, Puzzle};

#[derive(Clone, Copy)]
struct BeamPosition {
    cost: u32,
    hash: u64,
    /// The index in its layer of the position before.
    parent: u32,
    gap: u8,
}

/// For each tile and cell, what it costs that the tile is there.
fn costs(puzzle: &Puzzle) -> Vec<u32> {
    let (width, cells) = (puzzle.width, puzzle.cells());
    let cost = |index: usize| {
        let (tile, cell) = (index / cells, index % cells);
        let (dx, dy) = (
            (tile % width).abs_diff(cell % width),
            (tile / width).abs_diff(cell / width),
        );
        if tile == cells - 1 {
            0
        } else {
            (dx * dx + dy * dy) as u32
        }
    };
    (0..cells * cells).map(cost).collect()
}

/// A solution from a beam of `width`. Where the beam stalls or `going` says to stop, it is
/// finished row by row.
pub(super) fn shorten(
    puzzle: &Puzzle,
    width: usize,
    budget: &SearchBudget,
    going: impl Fn() -> bool,
) -> Path {
    let cells = puzzle.cells();
    let (costs, neighbors) = (costs(puzzle), puzzle.neighbor_table());
    let key = |tile: usize, cell: usize| scramble((tile * cells + cell) as u64 + 1);
    let cost = (0..cells)
        .map(|cell| costs[usize::from(puzzle.tiles[cell]) * cells + cell])
        .sum();
    let mut layer = vec![BeamPosition {
        cost,
        hash: 0,
        parent: 0,
        gap: puzzle.gap as u8,
    }];
    let (mut boards, mut next_boards) = (puzzle.tiles.clone(), Vec::new());
    let mut children = Vec::new();
    let mut by_gap = vec![Vec::new(); cells];
    // In any one layer the gap can be on only half the cells.
    let each = (2 * width).div_ceil(cells);
    // Recent positions only: a forgotten one costs no more than a wasted place in the beam.
    let mut seen = vec![0u64; (16 * each * cells).next_power_of_two()];
    let wrap = seen.len() - 1;
    let mut trail: Vec<Vec<(u32, u8)>> = Vec::new();
    // The lowest cost, with its depth and index.
    let mut best = (cost, 0, 0);
    let moves_without_gain = 4 * (puzzle.width + puzzle.height) + 40;

    while best.0 > 0 && trail.len() < best.1 + moves_without_gain && !layer.is_empty() && going() {
        children.clear();
        for (parent, (node, board)) in (0..).zip(layer.iter().zip(boards.chunks(cells))) {
            let to = usize::from(node.gap);
            for &gap in neighbors[to].cells() {
                let (from, tile) = (usize::from(gap), usize::from(board[usize::from(gap)]));
                let hash = node.hash ^ key(tile, from) ^ key(tile, to);
                if std::mem::replace(&mut seen[hash as usize & wrap], hash) != hash {
                    let cost = node.cost + costs[tile * cells + to] - costs[tile * cells + from];
                    by_gap[from].push(BeamPosition {
                        cost,
                        hash,
                        parent,
                        gap,
                    });
                }
            }
        }
        for rivals in &mut by_gap {
            if rivals.len() > each {
                rivals.select_nth_unstable_by_key(each, |node| {
                    u64::from(node.cost) << 32 | node.hash >> 32
                });
                rivals.truncate(each);
            }
            children.append(rivals);
        }
        budget.spend(children.len() as u64);
        next_boards.clear();
        for (index, child) in children.iter().enumerate() {
            let parent = child.parent as usize;
            next_boards.extend_from_slice(&boards[parent * cells..][..cells]);
            next_boards[index * cells..].swap(child.gap.into(), layer[parent].gap.into());
            if child.cost < best.0 {
                best = (child.cost, trail.len() + 1, index);
            }
        }
        trail.push(
            children
                .iter()
                .map(|child| (child.parent, child.gap))
                .collect(),
        );
        std::mem::swap(&mut boards, &mut next_boards);
        std::mem::swap(&mut layer, &mut children);
    }

    let (_, depth, mut index) = best;
    let mut opening = Path::new();
    for steps in trail[..depth].iter().rev() {
        opening.push(steps[index].1);
        index = steps[index].0 as usize;
    }
    opening.reverse();
    construct(puzzle, &opening)
}
