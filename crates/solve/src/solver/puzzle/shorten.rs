//! Looking for short cuts.
//!
//! It expands the positions on the best line, then those one move away from it, then two, and so
//! on. Any that leads back to a later part of the line, or to a win, makes the cheapest route through
//! the graph shorter, and the next turn starts from that.

use std::collections::VecDeque;

use super::graph::{Graph, Halt, WIN};
use super::routes::Routes;

/// Tries about `moves` moves around the cheapest of `routes` that wins.
pub(super) fn shorten(graph: &mut Graph, mut routes: Routes, moves: u64) -> Result<(), Halt> {
    let (end, to_beat) = (graph.tried() + moves, routes.cost(WIN));
    let mut queue = VecDeque::from(routes.to(WIN));
    let mut is_seen = vec![false; graph.len()];
    queue.iter().for_each(|&on| is_seen[on as usize] = true);
    while let Some(position) = queue.pop_front().filter(|_| graph.tried() < end) {
        let at_best = (routes.cost(position)).map(|cost| cost + graph.needed(position));
        if at_best >= to_beat {
            continue;
        }
        graph.expand(position)?;
        is_seen.resize(graph.len(), false);
        for edge in graph.edges(position) {
            routes.take_if_cheaper(position, edge);
            if !std::mem::replace(&mut is_seen[edge.to as usize], true) {
                queue.push_back(edge.to);
            }
        }
    }
    Ok(())
}
