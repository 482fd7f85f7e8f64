//! Looking for any win, however long.
//!
//! Two queues take turns. One always expands the position that seems nearest to the goals. That is
//! quick, until it meets a dead end that looks promising, and tries everything in it. The other
//! prefers what is novel: among the positions that seem equally far from the goals, it counts how
//! often each cell has held each thing, and expands the position with the rarest. So it is the first
//! to push a box where none has been, even away from the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridfall_core::CellChange;
use rustc_hash::FxHashMap;

use super::graph::{Graph, Halt, START};

/// The counts start again once there are this many, which keeps them under 100 MB.
const MOST_COUNTS: usize = 1_500_000;
/// Counted for every position, so that one with the starting board has a count too.
const ANY_BOARD: CellChange = [u8::MAX; 4];

pub(super) struct Seeker {
    /// By distance, then by age.
    nearest: BinaryHeap<Reverse<(i64, u32)>>,
    /// By how common their rarest cell is, and then likewise.
    novel: BinaryHeap<Reverse<(u32, i64, u32)>>,
    counts: FxHashMap<(i64, CellChange), u32>,
    stages: Vec<Stage>,
    is_novels_turn: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Unseen,
    Queued,
    Expanded,
}

impl Seeker {
    pub(super) fn new() -> Self {
        Self {
            nearest: BinaryHeap::from([Reverse((0, START))]),
            novel: BinaryHeap::new(),
            counts: FxHashMap::default(),
            stages: vec![Stage::Queued; START as usize + 1],
            is_novels_turn: true,
        }
    }

    /// Goes on until the graph has a win, `moves` more have been tried, or no position is left.
    pub(super) fn run(&mut self, graph: &mut Graph, moves: u64) -> Result<(), Halt> {
        let end = graph.tried() + moves;
        while graph.tried() < end && !graph.has_win() {
            let Some(position) = self.next() else { break };
            graph.expand(position)?;
            self.stages.resize(graph.len(), Stage::Unseen);
            self.stages[position as usize] = Stage::Expanded;
            for edge in graph.edges(position) {
                if self.stages[edge.to as usize] == Stage::Unseen {
                    self.queue(graph, edge.to);
                }
            }
        }
        Ok(())
    }

    fn next(&mut self) -> Option<u32> {
        self.is_novels_turn = !self.is_novels_turn;
        loop {
            let position = match self.is_novels_turn {
                true => self.novel.pop()?.0.2,
                false => self.nearest.pop()?.0.1,
            };
            if self.stages[position as usize] != Stage::Expanded {
                return Some(position);
            }
        }
    }

    fn queue(&mut self, graph: &Graph, position: u32) {
        if self.counts.len() > MOST_COUNTS {
            self.counts.clear();
        }
        let (distance, mut rarest) = (graph.distance(position), u32::MAX);
        for &change in graph.cell_changes(position).iter().chain([&ANY_BOARD]) {
            let count = self.counts.entry((distance, change)).or_default();
            rarest = rarest.min(*count);
            *count += 1;
        }
        self.stages[position as usize] = Stage::Queued;
        self.nearest.push(Reverse((distance, position)));
        self.novel.push(Reverse((rarest, distance, position)));
    }
}
