//! Going through all lines, shortest first: the A* search.
//!
//! It always expands the position whose moves so far and moves still needed add up to least. The
//! rules never overstate what is needed, so once that sum is as long as a known win, no line can be
//! shorter. If the positions run out first and no win is known, there is none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, Halt, START, WIN};
use super::routes::Routes;

pub(super) struct Prover {
    routes: Routes,
    /// The sum, the moves so far and the position. Of equal sums, the furthest on comes first.
    queue: BinaryHeap<(Reverse<u32>, u32, u32)>,
    move_limit: Option<u32>,
}

impl Prover {
    pub(super) fn new(graph: &Graph) -> Self {
        Self {
            routes: Routes::from_start(),
            queue: BinaryHeap::from([(Reverse(0), 0, START)]),
            move_limit: graph.move_limit(),
        }
    }

    pub(super) fn routes(&self) -> &Routes {
        &self.routes
    }

    /// Tries about `moves` moves, and says whether it has finished. Then no win is shorter than both
    /// `to_beat` and that of its [`routes`](Self::routes), either of which may be missing.
    pub(super) fn run(
        &mut self,
        graph: &mut Graph,
        to_beat: Option<u32>,
        moves: u64,
    ) -> Result<bool, Halt> {
        let end = graph.tried() + moves;
        while graph.tried() < end {
            let Some((Reverse(sum), cost, position)) = self.queue.pop() else {
                return Ok(true);
            };
            if position == WIN || to_beat.is_some_and(|moves| sum >= moves) {
                return Ok(true);
            }
            // What is needed cannot be held against the limit, since the rules may yet raise that.
            let is_over = self.move_limit.is_some_and(|limit| cost >= limit);
            if is_over || self.routes.cost(position) != Some(cost) {
                continue;
            }
            graph.expand(position)?;
            for edge in graph.edges(position) {
                if let Some(cost) = self.routes.take_if_cheaper(position, edge) {
                    let sum = cost.saturating_add(graph.needed(edge.to));
                    self.queue.push((Reverse(sum), cost, edge.to));
                }
            }
        }
        Ok(false)
    }
}
