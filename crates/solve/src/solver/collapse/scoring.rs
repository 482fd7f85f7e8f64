//! What a level pays, and what else the searches need from outside the model.

use super::position::{COLORS, Counts, Position, Spot};

/// What the level pays, as learnt from its script.
#[derive(Clone)]
pub(super) struct Scoring {
    /// By colour and size, the points for a group.
    pub(super) group: [Vec<i64>; COLORS],
    /// By colour and count, the most that those tiles can earn in groups of any sizes.
    pub(super) potential: [Vec<f32>; COLORS],
    /// What clearing the board is worth over leaving a dozen tiles.
    pub(super) clearing: f32,
}

impl Scoring {
    pub(super) fn new(group: [Vec<i64>; COLORS], clearing: f32) -> Self {
        let potential = group.each_ref().map(|group| {
            let mut best = vec![0f32; group.len()];
            for tiles in 2..group.len() {
                let splits = (2..=tiles).map(|size| group[size] as f32 + best[tiles - size]);
                best[tiles] = splits.fold(best[tiles - 1], f32::max);
            }
            best
        });
        Self {
            group,
            potential,
            clearing,
        }
    }

    /// The rough size of a good score from a board with these tiles.
    pub(super) fn scale(&self, counts: &Counts) -> f32 {
        let worth = |color: usize| self.potential[color][usize::from(counts[color])];
        (0..COLORS).map(worth).fold(0.0, f32::max) + self.clearing.abs()
    }
}

/// A way to the end of the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct TapLine {
    pub(super) taps: Vec<Spot>,
    pub(super) points: i64,
}

/// The world outside the model.
pub(super) trait SearchHost {
    /// The end-of-board points when tapping `spot` leaves the tiles `left` and no group.
    fn ending(&mut self, before: &Position, spot: Spot, left: &Counts) -> i64;
    /// Takes note of the positions looked at, and says whether to go on.
    fn proceed(&mut self, positions: u64) -> bool;
    /// Takes a line from the start, which may be the best so far.
    fn found(&mut self, _line: &TapLine) {}
    /// The share of the budget that is spent.
    fn used(&self) -> f64 {
        0.0
    }
}
