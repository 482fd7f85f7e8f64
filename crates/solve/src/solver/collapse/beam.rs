//! Beam search over the bit-packed model.
//!
//! Positions compete only with others that have as many tiles left. That compares like with like,
//! and brings every order of the same moves into one layer, where duplicates are merged.

use super::layer::{BeamLayer, BeamNode, Pruner, TrailEntry};
use super::mask::{Mask, MaskJob, Portable, run_fastest};
use super::position::{Position, Spot, TileMasks, first_spot};
use super::scoring::{Scoring, SearchHost, TapLine};
use super::value::{Network, TRAINED, Valuer};

/// The widest beam, which takes about 100 MB.
pub(super) const WIDEST: usize = 4096;
/// A layer gathers this many times the width, to choose a varied beam from.
const POOL: usize = 6;
/// Only big groups reach the layers further ahead than this, which need no pool.
const NEAR_LAYERS: usize = 6;
/// The share of a good score that a position loses each time its look-alikes double.
const CROWDING: f32 = 0.05;
/// Positions expanded between two looks at the budget.
const BATCH: usize = 32;
const START: u32 = u32::MAX;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct BeamResult {
    pub(super) best: Option<TapLine>,
    /// Whether every position that can be reached was looked at.
    pub(super) exhaustive: bool,
}

/// Searches from `start` until the board ends or the referee says to stop.
pub(super) fn search(
    start: &Position,
    scoring: &Scoring,
    width: usize,
    host: &mut dyn SearchHost,
) -> BeamResult {
    run_fastest(Beam::new(start, scoring, &TRAINED, width, host))
}

/// A better line that follows `line` until `share` of the tiles are left, if a beam finds one.
pub(super) fn refinish(
    start: &Position,
    scoring: &Scoring,
    line: &TapLine,
    share: f32,
    width: usize,
    host: &mut dyn SearchHost,
) -> Option<TapLine> {
    let mut tiles = TileMasks::<Portable>::load(start);
    let cut = (tiles.filled.count() as f32 * share) as u32;
    let mut better = TapLine::default();
    for &spot in line.taps.split_last()?.1 {
        let group = tiles.links().group_at(spot);
        if tiles.filled.count() - group.count() < cut {
            break;
        }
        let points = scoring.group[tiles.store().color(spot)][group.count() as usize];
        better.points = better.points.saturating_add(points);
        better.taps.push(spot);
        tiles = tiles.after(group);
    }
    let rest = search(&tiles.store(), scoring, width, host).best?;
    better.points = better.points.saturating_add(rest.points);
    better.taps.extend(rest.taps);
    (better.points > line.points).then_some(better)
}

/// One search under way.
pub(super) struct Beam<'a> {
    scoring: &'a Scoring,
    valuer: Valuer<'a>,
    host: &'a mut dyn SearchHost,
    width: usize,
    crowding: f32,
    /// By tiles left.
    layers: Vec<BeamLayer>,
    trail: Vec<TrailEntry>,
    pruner: Pruner,
    best: Option<(i64, TrailEntry)>,
}

impl<'a> Beam<'a> {
    pub(super) fn new(
        start: &Position,
        scoring: &'a Scoring,
        network: &'a Network,
        width: usize,
        host: &'a mut dyn SearchHost,
    ) -> Self {
        let counts = start.counts();
        let mut layers: Vec<_> = start.tiles().map(|_| BeamLayer::default()).collect();
        let step = TrailEntry {
            previous: START,
            spot: Spot::default(),
        };
        let root = BeamNode {
            position: *start,
            fingerprint: 0,
            points: 0,
            value: 0.0,
            step,
        };
        layers.push(BeamLayer {
            nodes: vec![root],
            ..BeamLayer::default()
        });
        Self {
            scoring,
            valuer: Valuer::new(network, scoring, &counts),
            host,
            width: width.clamp(1, WIDEST),
            crowding: CROWDING * scoring.scale(&counts),
            layers,
            trail: Vec::new(),
            pruner: Pruner::default(),
            best: None,
        }
    }

    fn result(&self, finished: bool) -> BeamResult {
        let best = self.best.map(|(points, mut step)| {
            let mut taps = Vec::new();
            while step.previous != START {
                taps.push(step.spot);
                step = self.trail[step.previous as usize];
            }
            taps.reverse();
            TapLine { taps, points }
        });
        BeamResult {
            best,
            exhaustive: finished && !self.pruner.dropped_any,
        }
    }

    /// Offers each move's result to its layer, and returns how many moves there were.
    #[inline(always)]
    fn expand<M: Mask>(&mut self, node: &BeamNode) -> u64 {
        let previous = self.trail.len() as u32;
        self.trail.push(node.step);
        let tiles = TileMasks::<M>::load(&node.position);
        let (links, counts) = (tiles.links(), tiles.counts(self.valuer.colors()));
        let mut untried = links.grouped();
        let mut moves = 0;
        while let Some(spot) = first_spot(untried) {
            let group = links.group_at(spot);
            untried = untried.without(group);
            moves += 1;

            let (color, size) = (node.position.color(spot), group.count() as usize);
            let mut left = counts;
            left[color] -= size as u16;
            let points = node.points.saturating_add(self.scoring.group[color][size]);
            let step = TrailEntry { previous, spot };
            let child = tiles.after(group);
            let child_links = child.links();
            if child_links.is_empty() {
                let points = points.saturating_add(self.host.ending(&node.position, spot, &left));
                if self.best.is_none_or(|(best, _)| points > best) {
                    self.best = Some((points, step));
                }
                continue;
            }

            let value = points as f32 + self.valuer.value(&child, &child_links, &left);
            let index = self.layers.len() - size;
            let layer = &mut self.layers[index];
            if value > layer.floor {
                let position = child.store();
                let fingerprint = position.fingerprint();
                layer.nodes.push(BeamNode {
                    position,
                    fingerprint,
                    points,
                    value,
                    step,
                });
                let room = self.width * if size <= NEAR_LAYERS { POOL } else { 1 };
                if layer.nodes.len() >= 2 * room + 8 {
                    self.pruner.prune(layer, room);
                }
            }
        }
        moves
    }
}

impl MaskJob for Beam<'_> {
    type Output = BeamResult;

    #[inline(always)]
    fn run<M: Mask>(mut self) -> BeamResult {
        while let Some(mut layer) = self.layers.pop() {
            self.pruner.prune(&mut layer, self.width * POOL);
            self.pruner
                .diversify(&mut layer.nodes, self.width, self.crowding);
            for batch in layer.nodes.chunks(BATCH) {
                let mut children = 0;
                for node in batch {
                    children += self.expand::<M>(node);
                }
                if !self.host.proceed(children) {
                    return self.result(false);
                }
            }
            if let Some(index) = self.layers.len().checked_sub(NEAR_LAYERS + 1) {
                // This layer is now near, and gets its pool, in memory that is already warm.
                let near = &mut self.layers[index];
                layer.nodes.clear();
                layer.nodes.append(&mut near.nodes);
                *near = BeamLayer {
                    nodes: layer.nodes,
                    ..BeamLayer::default()
                };
            }
        }
        self.result(true)
    }
}
