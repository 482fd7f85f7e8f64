//! The hook cache: for each hook, a decision tree of the requests that it made and what it
//! returned. `docs/hook-cache.md` explains it with a worked example.
//!
//! A script can learn about the game only through [`HookRequest`]s, so what it does next follows
//! from the answers so far. Following the tree performs the same requests in Rust, changes and
//! random draws included, and arrives at the same result without running Rhai. Where the tree
//! ends, the script runs, is given the answers so far once more, and the tree grows.

use gridfall_core::Table;
use rustc_hash::FxHashMap;

use crate::{
    args::{Args, Field},
    hook_result::HookResult,
    request::HookRequest,
    sandbox::{MAX_TEXT, budget::Budget, memory},
};

/// A full cache is emptied, which keeps a playtest's memory flat. This leaves room for the call
/// that fills it, and for lists that have set aside twice what they hold.
const FULL: usize =
    ((memory::CACHE - memory::FAST_PATH) as usize - 2 * MAX_REQUESTS * MAX_TEXT) / 2;
/// A call that makes more requests than this is unlikely to be repeated exactly.
pub(crate) const MAX_REQUESTS: usize = 48;
/// This many answers, from -1 up, find their child by index. It is a power of two.
const DENSE: i64 = 256;

#[derive(Clone, Copy, Debug, Default)]
enum NodeKind {
    /// The script must run from here.
    #[default]
    Unknown,
    /// As `Unknown`, but for good: what it does next cannot be recorded.
    Uncacheable,
    /// Branch on a field of the hook's argument.
    Field(Field),
    /// Branch on the answer to the request with this index.
    Request(u32),
    /// Return the result with this index.
    Return(u32),
    /// Return this number, or nothing, at the cost that the node has in place of children. Most
    /// results are such, and a look into `results` would be one more wait for memory.
    Number(i32),
    Nothing,
}

/// Small, with all else kept apart, so that a busy tree stays in the processor's cache.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    kind: NodeKind,
    /// Where its children start in `children`, by answer plus one, and how many places they have.
    /// At the end of a branch, the operations and the work that the call used.
    first: u32,
    places: u32,
}

impl Node {
    #[inline(always)]
    fn cost(self) -> Budget {
        Budget {
            operations: self.first.into(),
            work: self.places.into(),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct HookCache {
    /// Tree `n` starts at node `n + 1`.
    nodes: Vec<Node>,
    /// Children; 0 is none.
    children: Vec<u32>,
    sparse_children: FxHashMap<(u32, i64), u32>,
    /// For each node, the one before it and the answer that led from there.
    parents: Vec<Option<(u32, i64)>>,
    requests: Vec<HookRequest>,
    /// What hooks returned, each with what the call cost.
    results: Vec<(HookResult, Budget)>,
    /// What `requests` own.
    owned_bytes: usize,
    trees: usize,
}

/// Where a call left the tree: at `node`, or at its missing child for `answer`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CacheMiss {
    node: u32,
    answer: Option<i64>,
}

/// The requests that a script made beyond those that the tree had.
#[derive(Debug, Default)]
pub(crate) struct NewRequests {
    pub(crate) answered: Vec<(HookRequest, i64)>,
    /// It went on to do something that cannot be recorded, such as reading a set of cells.
    pub(crate) incomplete: bool,
}

impl HookCache {
    pub(crate) fn new(trees: usize) -> Self {
        Self {
            nodes: vec![Node::default(); trees + 1],
            parents: vec![None; trees + 1],
            trees,
            ..Self::default()
        }
    }

    /// One that gets its trees one by one. It never empties itself, so its owner must replace it.
    pub(crate) fn growing() -> Self {
        Self::new(0)
    }

    pub(crate) fn add_tree(&mut self) -> usize {
        self.parents.push(None);
        append(&mut self.nodes, Node::default()) as usize - 1
    }

    /// Does what the hook of `tree` is known to do. `before_change` hears of each request
    /// that is more than a question, and `used` grows by what the script used.
    #[inline(always)]
    pub(crate) fn follow(
        &self,
        tree: usize,
        table: &mut Table,
        args: &Args,
        mut before_change: impl FnMut(&Table, &HookRequest),
        used: &mut Budget,
    ) -> Result<HookResult, CacheMiss> {
        let fields = args.fields();
        let mut index = tree as u32 + 1;
        loop {
            let node = self.nodes[index as usize];
            let answer = match node.kind {
                NodeKind::Field(field) => fields[field as usize].into(),
                NodeKind::Number(number) => {
                    return pay(index, node.cost(), used)
                        .map(|()| HookResult::Number(number.into()));
                }
                NodeKind::Nothing => {
                    return pay(index, node.cost(), used).map(|()| HookResult::Nothing);
                }
                NodeKind::Return(result) => {
                    let (result, cost) = &self.results[result as usize];
                    return pay(index, *cost, used).map(|()| *result);
                }
                NodeKind::Request(request) => match &self.requests[request as usize] {
                    HookRequest::Query(query) => query.answer(table),
                    request => {
                        before_change(table, request);
                        request.perform(table, args)
                    }
                },
                NodeKind::Unknown | NodeKind::Uncacheable => {
                    return Err(CacheMiss {
                        node: index,
                        answer: None,
                    });
                }
            };
            let place = answer.wrapping_add(1) as u64;
            let child = if place < node.places.into() {
                self.children[node.first as usize + place as usize]
            } else {
                self.sparse_child(index, answer)
            };
            if child == 0 {
                return Err(CacheMiss {
                    node: index,
                    answer: Some(answer),
                });
            }
            index = child;
        }
    }

    #[inline(never)]
    fn sparse_child(&self, node: u32, answer: i64) -> u32 {
        self.sparse_children
            .get(&(node, answer))
            .copied()
            .unwrap_or(0)
    }

    /// The answers on the way to `miss`, last first. An argument passed by value is not one of
    /// them, since the script does not ask for it.
    pub(crate) fn answers(&self, miss: CacheMiss, args: &Args) -> Vec<i64> {
        let last = miss
            .answer
            .map(|answer| (miss.node, answer))
            .or(self.parents[miss.node as usize]);
        let mut answers: Vec<_> =
            std::iter::successors(last, |&(node, _)| self.parents[node as usize])
                .map(|(_, answer)| answer)
                .collect();
        if args.is_by_value() {
            answers.pop();
        }
        answers
    }

    /// Adds what the script went on to do from `miss`.
    pub(crate) fn record(
        &mut self,
        miss: CacheMiss,
        args: &Args,
        new_requests: NewRequests,
        result: HookResult,
        cost: Budget,
    ) {
        if miss.answer.is_none()
            && !matches!(self.nodes[miss.node as usize].kind, NodeKind::Unknown)
        {
            return;
        }
        if self.trees > 0 && self.bytes() > FULL {
            *self = Self::new(self.trees);
            return;
        }
        let whole = (miss.answer.is_none() && args.is_by_value()).then(|| {
            (
                HookRequest::Field(Field::Whole),
                args.fields()[Field::Whole as usize].into(),
            )
        });
        let mut index = miss
            .answer
            .map_or(miss.node, |answer| self.add_child(miss.node, answer));
        for (request, answer) in whole.into_iter().chain(new_requests.answered) {
            self.owned_bytes += request.owned_bytes();
            self.nodes[index as usize].kind = match request {
                HookRequest::Field(field) => NodeKind::Field(field),
                request => NodeKind::Request(append(&mut self.requests, request)),
            };
            index = self.add_child(index, answer);
        }
        let kind = match result {
            _ if new_requests.incomplete => NodeKind::Uncacheable,
            HookResult::Nothing => NodeKind::Nothing,
            HookResult::Number(number) if number == i64::from(number as i32) => {
                NodeKind::Number(number as i32)
            }
            _ => NodeKind::Return(append(&mut self.results, (result, cost))),
        };
        // A call that ended well is within the limits, which both fit.
        self.nodes[index as usize] = Node {
            kind,
            first: cost.operations as u32,
            places: cost.work as u32,
        };
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.children[..])
            + size_of_val(&self.parents[..])
            + size_of_val(&self.requests[..])
            + size_of_val(&self.results[..])
            + 32 * self.sparse_children.len()
            + self.owned_bytes
    }

    fn add_child(&mut self, parent: u32, answer: i64) -> u32 {
        let child = append(&mut self.nodes, Node::default());
        self.parents.push(Some((parent, answer)));
        if !(-1..DENSE - 1).contains(&answer) {
            self.sparse_children.insert((parent, answer), child);
            return child;
        }
        let (node, place) = (&mut self.nodes[parent as usize], (answer + 1) as u32);
        if place >= node.places {
            let first = self.children.len();
            self.children
                .extend_from_within(node.first as usize..(node.first + node.places) as usize);
            (node.first, node.places) = (first as u32, (place + 1).next_power_of_two());
            self.children.resize(first + node.places as usize, 0);
        }
        self.children[(node.first + place) as usize] = child;
        child
    }
}

/// Adds `cost` to what is `used`, for a call that ends at `node`.
#[inline(always)]
fn pay(node: u32, cost: Budget, used: &mut Budget) -> Result<(), CacheMiss> {
    let total = *used + cost;
    if !total.is_within_limits() {
        // Only the script can say at which line the budget runs out.
        return Err(CacheMiss { node, answer: None });
    }
    *used = total;
    Ok(())
}

/// Adds `item`, and returns its index.
fn append<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::request::Query;

    #[test]
    fn long_keys_do_not_overfill_it() {
        let key: std::sync::Arc<str> = "k".repeat(MAX_TEXT).into();
        let (mut cache, mut emptied) = (HookCache::new(1), 0);
        for first_answer in 0..40 {
            let recall = (HookRequest::Query(Query::Recall(key.clone())), 0);
            let new_requests = NewRequests {
                answered: vec![recall; MAX_REQUESTS],
                incomplete: false,
            };
            let miss = CacheMiss {
                node: 1,
                answer: Some(first_answer),
            };
            cache.record(
                miss,
                &Args::None,
                new_requests,
                HookResult::Nothing,
                Budget::default(),
            );
            assert!(cache.requests.len() * MAX_TEXT < memory::CACHE as usize);
            emptied += usize::from(cache.requests.is_empty());
        }
        assert!((1..10).contains(&emptied), "{emptied}");
    }
}
