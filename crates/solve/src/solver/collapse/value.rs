//! A guess at the points that a position still holds.
//!
//! A small network reads the position's measures and answers with shares: how much of each
//! colour's potential will be earned, and how likely the board is to be cleared. It knows no
//! scoring formula; the shares multiply what the level's script was seen to pay.

use std::sync::LazyLock;

use super::mask::{Floats, Mask};
use super::measures::{BOARD_MEASURES, COLOR_MEASURES, Measures, measure, sum};
use super::position::{COLORS, Counts, Links, TileMasks};
use super::scoring::Scoring;

pub(super) const UNITS: usize = 16;
/// One number for each unit of a layer.
pub(super) type UnitValues = [f32; UNITS];

// Where each part of the network starts among its rows.
pub(super) const FROM_COLOR: usize = 0;
pub(super) const FROM_BOARD: usize = FROM_COLOR + COLOR_MEASURES;
pub(super) const FROM_POOL: usize = FROM_BOARD + BOARD_MEASURES;
pub(super) const POOL_BIAS: usize = FROM_POOL + UNITS;
pub(super) const OWN_SHARE: usize = POOL_BIAS + 1;
pub(super) const COMMON_SHARE: usize = OWN_SHARE + 1;
pub(super) const CLEARING_SHARE: usize = COMMON_SHARE + 1;
pub(super) const ROWS: usize = CLEARING_SHARE + 1;

/// The first layer runs once for each colour; the second reads the sum of those runs.
#[repr(align(32))]
pub(super) struct Network(pub(super) [UnitValues; ROWS]);

/// The weights that `training` made from random boards.
pub(super) static TRAINED: LazyLock<Network> =
    LazyLock::new(|| Network::parse(include_str!("weights.txt")));

/// What there is to earn from a position.
#[derive(Clone, Copy)]
pub(super) struct PointsLeft {
    pub(super) potential: [f32; COLORS],
    pub(super) clearing: f32,
}

/// The network's units on one position; training needs them as well as the value.
#[cfg_attr(not(test), expect(dead_code))]
pub(super) struct Activity<F> {
    pub(super) pooled: Units<F>,
    /// The first layer's runs, each weighted by its colour's potential.
    pub(super) weighted: Units<F>,
    pub(super) second: Units<F>,
    pub(super) value: f32,
}

/// A row loaded for work.
#[derive(Clone, Copy)]
pub(super) struct Units<F>([F; UNITS / 8]);

impl<F: Floats> Units<F> {
    #[inline(always)]
    pub(super) fn zero() -> Self {
        Self([F::splat(0.0); UNITS / 8])
    }

    #[inline(always)]
    pub(super) fn load(row: &UnitValues) -> Self {
        let mut units = Self::zero();
        for (eight, lanes) in units.0.iter_mut().zip(row.as_chunks().0) {
            *eight = F::load(lanes);
        }
        units
    }

    #[inline(always)]
    pub(super) fn row(self) -> UnitValues {
        let mut row = [0.0; UNITS];
        for (lanes, eight) in row.as_chunks_mut().0.iter_mut().zip(self.0) {
            *lanes = eight.lanes();
        }
        row
    }

    /// These units plus `other` times `scale`.
    #[inline(always)]
    pub(super) fn plus(mut self, other: Self, scale: f32) -> Self {
        for (sum, term) in self.0.iter_mut().zip(other.0) {
            *sum = *sum + term * F::splat(scale);
        }
        self
    }

    #[inline(always)]
    fn rectified(mut self) -> Self {
        for eight in &mut self.0 {
            *eight = eight.rectified();
        }
        self
    }

    /// The products with `other`, summed down to eight.
    #[inline(always)]
    pub(super) fn products(self, other: Self) -> F {
        let mut sum = self.0[0] * other.0[0];
        for index in 1..UNITS / 8 {
            sum = sum + self.0[index] * other.0[index];
        }
        sum
    }
}

impl Network {
    pub(super) fn parse(text: &str) -> Self {
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let mut numbers = lines
            .flat_map(str::split_whitespace)
            .filter_map(|word| word.parse().ok());
        Self(std::array::from_fn(|_| {
            std::array::from_fn(|_| numbers.next().unwrap_or(0.0))
        }))
    }

    #[inline(always)]
    pub(super) fn row<F: Floats>(&self, index: usize) -> Units<F> {
        Units::load(&self.0[index])
    }

    /// The part of the first layer's input that all colours share.
    #[inline(always)]
    pub(super) fn shared<F: Floats>(&self, measures: &Measures) -> Units<F> {
        let mut sum = Units::zero();
        for (index, &measure) in measures.board.iter().enumerate() {
            sum = sum.plus(self.row(FROM_BOARD + index), measure);
        }
        sum
    }

    #[inline(always)]
    pub(super) fn first_layer<F: Floats>(
        &self,
        measures: &Measures,
        shared: Units<F>,
        color: usize,
    ) -> Units<F> {
        let mut sum = Units::zero();
        for (index, measure) in measures.by_color.iter().enumerate() {
            sum = sum.plus(self.row(FROM_COLOR + index), measure[color]);
        }
        sum.plus(shared, 1.0).rectified()
    }

    #[inline(always)]
    pub(super) fn run<F: Floats>(
        &self,
        measures: &Measures,
        stakes: &PointsLeft,
        counts: &Counts,
    ) -> Activity<F> {
        let shared = self.shared(measures);
        let (mut pooled, mut weighted) = (Units::zero(), Units::zero());
        for (color, &count) in counts.iter().enumerate() {
            if count > 0 {
                let first = self.first_layer(measures, shared, color);
                pooled = pooled.plus(first, 1.0);
                weighted = weighted.plus(first, stakes.potential[color]);
            }
        }
        // Two sums, so that neither waits for the other.
        let (mut even, mut odd) = (self.row(POOL_BIAS), Units::zero());
        for (pair, units) in pooled.row().as_chunks::<2>().0.iter().enumerate() {
            even = even.plus(self.row(FROM_POOL + 2 * pair), units[0]);
            odd = odd.plus(self.row(FROM_POOL + 2 * pair + 1), units[1]);
        }
        let second = even.plus(odd, 1.0).rectified();
        let terms = weighted.products(self.row(OWN_SHARE)) + second.products(self.worth(stakes));
        Activity {
            pooled,
            weighted,
            second,
            value: sum(&terms.lanes()),
        }
    }

    /// The points that each unit of the second layer stands for.
    #[inline(always)]
    pub(super) fn worth<F: Floats>(&self, stakes: &PointsLeft) -> Units<F> {
        Units::zero()
            .plus(self.row(COMMON_SHARE), sum(&stakes.potential))
            .plus(self.row(CLEARING_SHARE), stakes.clearing)
    }
}

/// The network with one level's scoring.
pub(super) struct Valuer<'a> {
    network: &'a Network,
    scoring: &'a Scoring,
    colors: usize,
}

impl<'a> Valuer<'a> {
    pub(super) fn new(network: &'a Network, scoring: &'a Scoring, counts: &Counts) -> Self {
        Self {
            network,
            scoring,
            colors: counts
                .iter()
                .rposition(|&count| count > 0)
                .map_or(0, |last| last + 1),
        }
    }

    /// One more than the highest colour on the board.
    pub(super) fn colors(&self) -> usize {
        self.colors
    }

    #[inline(always)]
    pub(super) fn stakes(&self, counts: &Counts) -> PointsLeft {
        let mut potential = [0.0; COLORS];
        for color in 0..self.colors.min(COLORS) {
            potential[color] = self.scoring.potential[color][usize::from(counts[color])];
        }
        PointsLeft {
            potential,
            clearing: self.scoring.clearing,
        }
    }

    #[inline(always)]
    pub(super) fn value<M: Mask>(
        &self,
        tiles: &TileMasks<M>,
        links: &Links<M>,
        counts: &Counts,
    ) -> f32 {
        let measures = measure(tiles, links, counts, self.colors);
        self.network
            .run::<M::Floats>(&measures, &self.stakes(counts), counts)
            .value
    }
}
