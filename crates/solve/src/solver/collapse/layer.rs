//! The positions of a beam search that have the same number of tiles left.

use super::position::{Position, Spot};

/// The move that led to a position, and the index in the search's trail of the move before.
#[derive(Clone, Copy)]
pub(super) struct TrailEntry {
    pub(super) previous: u32,
    pub(super) spot: Spot,
}

#[derive(Clone, Copy)]
pub(super) struct BeamNode {
    pub(super) position: Position,
    pub(super) fingerprint: u64,
    pub(super) points: i64,
    /// The points so far, and those hoped for.
    pub(super) value: f32,
    pub(super) step: TrailEntry,
}

pub(super) struct BeamLayer {
    pub(super) nodes: Vec<BeamNode>,
    /// No position worth this or less can make the cut.
    pub(super) floor: f32,
}

impl Default for BeamLayer {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            floor: f32::NEG_INFINITY,
        }
    }
}

/// Cuts layers down, in buffers that are kept between calls.
#[derive(Default)]
pub(super) struct Pruner {
    slots: Vec<u32>,
    ranking: Vec<(f32, u32)>,
    /// Whether any position was lost that was not a duplicate.
    pub(super) dropped_any: bool,
}

impl Pruner {
    /// Merges duplicates, and keeps the `room` positions of highest value.
    pub(super) fn prune(&mut self, layer: &mut BeamLayer, room: usize) {
        const FREE: u32 = u32::MAX;
        let nodes = &layer.nodes;
        let wrap = self.reset_slots(2 * nodes.len(), FREE);
        self.ranking.clear();
        for (index, node) in (0..).zip(nodes) {
            let mut slot = (node.fingerprint >> 20) as usize & wrap;
            loop {
                let Some(twin) = self.ranking.get_mut(self.slots[slot] as usize) else {
                    self.slots[slot] = self.ranking.len() as u32;
                    self.ranking.push((node.value, index));
                    break;
                };
                if nodes[twin.1 as usize].fingerprint == node.fingerprint {
                    if node.points > nodes[twin.1 as usize].points {
                        *twin = (node.value, index);
                    }
                    break;
                }
                slot = (slot + 1) & wrap;
            }
        }
        if let Some(floor) = self.keep_best(&mut layer.nodes, room) {
            layer.floor = floor;
        }
    }

    /// Keeps `width` positions, marking each down for the columns that better ones have too.
    ///
    /// Left alone, a beam fills with small changes to one line, and all of it shares any flaw.
    pub(super) fn diversify(&mut self, nodes: &mut Vec<BeamNode>, width: usize, crowding: f32) {
        if nodes.len() <= width {
            return;
        }
        let wrap = self.reset_slots(8 * nodes.len(), 0);
        self.ranking.clear();
        self.ranking
            .extend(nodes.iter().map(|node| node.value).zip(0..));
        self.ranking.sort_unstable_by(best_first);
        for (value, index) in &mut self.ranking {
            let (mut crowd, mut columns) = (0.0, 0.0);
            for key in nodes[*index as usize].position.column_pair_keys() {
                let seen = &mut self.slots[(key >> 40) as usize & wrap];
                *seen += 1;
                crowd += rough_log2(*seen);
                columns += 1.0;
            }
            *value -= crowding * crowd / columns;
        }
        self.keep_best(nodes, width);
    }

    /// Fills a table of at least `len` slots, and returns the mask for indices into it.
    fn reset_slots(&mut self, len: usize, fill: u32) -> usize {
        self.slots.clear();
        self.slots.resize(len.next_power_of_two(), fill);
        self.slots.len() - 1
    }

    /// Keeps the best `room` nodes of the ranking, and returns the value of the best that went.
    fn keep_best(&mut self, nodes: &mut Vec<BeamNode>, room: usize) -> Option<f32> {
        let mut floor = None;
        if self.ranking.len() > room {
            floor = Some(self.ranking.select_nth_unstable_by(room, best_first).1.0);
            self.ranking.truncate(room);
            self.dropped_any = true;
        }
        self.slots.clear();
        self.slots.resize(nodes.len(), 0);
        for &(_, index) in &self.ranking {
            self.slots[index as usize] = 1;
        }
        let mut kept = self.slots.iter();
        nodes.retain(|_| kept.next() == Some(&1));
        floor
    }
}

fn best_first(a: &(f32, u32), b: &(f32, u32)) -> std::cmp::Ordering {
    b.0.total_cmp(&a.0).then(a.1.cmp(&b.1))
}

/// Read off the bits of a float: exact at powers of two, and straight between them.
fn rough_log2(count: u32) -> f32 {
    (count as f32).to_bits() as f32 / (1 << 23) as f32 - 127.0
}
