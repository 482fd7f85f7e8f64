//! The cheapest known way from the start to each position.

use std::collections::VecDeque;

use super::graph::{Edge, Graph, START};

const UNREACHED: u32 = u32::MAX;

pub(super) struct Routes {
    /// For each position, the moves that lead to it, and the position before.
    steps: Vec<(u32, u32)>,
}

impl Routes {
    /// Routes that reach only the start.
    pub(super) fn from_start() -> Self {
        let mut steps = vec![(UNREACHED, START); START as usize];
        steps.push((0, START));
        Self { steps }
    }

    /// The cheapest routes along the edges that `graph` has now. It is a breadth-first search that
    /// takes free moves first, and visits a position again if it finds a cheaper way there.
    pub(super) fn new(graph: &Graph) -> Self {
        let mut routes = Self::from_start();
        routes.steps.resize(graph.len().max(2), (UNREACHED, START));
        let mut queue = VecDeque::from([START]);
        while let Some(position) = queue.pop_front() {
            for edge in graph.edges(position) {
                match routes.take_if_cheaper(position, edge) {
                    Some(_) if edge.cost == 0 => queue.push_front(edge.to),
                    Some(_) => queue.push_back(edge.to),
                    None => {}
                }
            }
        }
        routes
    }

    /// The moves that lead to `position`, if any are known to.
    pub(super) fn cost(&self, position: u32) -> Option<u32> {
        let &(cost, _) = self.steps.get(position as usize)?;
        (cost != UNREACHED).then_some(cost)
    }

    /// Routes the end of `edge` through `from`, if that is cheaper, and then gives its new cost.
    #[inline]
    pub(super) fn take_if_cheaper(&mut self, from: u32, edge: &Edge) -> Option<u32> {
        let (cost, to) = (self.cost(from)?.saturating_add(edge.cost), edge.to as usize);
        if to >= self.steps.len() {
            self.steps.resize(to + 1, (UNREACHED, START));
        }
        (cost < self.steps[to].0).then(|| {
            self.steps[to] = (cost, from);
            cost
        })
    }

    /// The positions from the start to `end`, which must have been reached.
    pub(super) fn to(&self, end: u32) -> Vec<u32> {
        let before = |&position: &u32| (position != START).then(|| self.steps[position as usize].1);
        let mut route: Vec<_> = std::iter::successors(Some(end), before).collect();
        route.reverse();
        route
    }
}
