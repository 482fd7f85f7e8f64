//! What happened on the board in a playtest's games.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridfall_core::{Board, Cell, CellSet, Input, Snapshot};

use super::Histogram;

/// How many lost games are kept: the first so many of the playtest.
pub(super) const MOST_LOSSES: usize = 100;

/// A heat map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heat {
    /// The mean times in a game that a piece was cleared in the cell.
    Cleared,
    /// The share of lost games that ended with something still to remove in the cell.
    Left,
    /// The mean moves in a game for which a piece that seeks an exit lay in the cell.
    Stuck,
    /// The share of moves after which the cell was empty.
    Empty,
}

impl Heat {
    /// Every map.
    pub const ALL: [Self; 4] = [Self::Cleared, Self::Left, Self::Stuck, Self::Empty];

    /// Its key in JSON and in the language file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cleared => "cleared",
            Self::Left => "left",
            Self::Stuck => "stuck",
            Self::Empty => "empty",
        }
    }

    /// One of its values, short enough for a cell.
    pub fn short(self, value: f64) -> String {
        match self {
            Self::Left | Self::Empty if 0.0 < value && value < 0.005 => "<1%".to_owned(),
            Self::Left | Self::Empty => format!("{:.0}%", value * 100.0),
            _ if value >= 9.95 || value == 0.0 => format!("{value:.0}"),
            _ if value < 0.05 => "<0.1".to_owned(),
            _ => format!("{value:.1}"),
        }
    }

    /// The colour of a cell whose value is `share` of the greatest: from a deep blue through red
    /// to a pale yellow, so that it also grows lighter all the way.
    pub fn color(share: f64) -> [u8; 3] {
        const STOPS: [[f64; 3]; 5] = [
            [24.0, 20.0, 72.0],
            [104.0, 32.0, 132.0],
            [196.0, 54.0, 92.0],
            [246.0, 138.0, 48.0],
            [252.0, 236.0, 140.0],
        ];
        let along = share.clamp(0.0, 1.0) * 4.0;
        let stop = (along as usize).min(3);
        let (from, to, part) = (STOPS[stop], STOPS[stop + 1], along - stop as f64);
        [0, 1, 2].map(|channel| (from[channel] + (to[channel] - from[channel]) * part) as u8)
    }
}

/// How often one kind of special came up, in all games together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpecialCount {
    /// The times that a match made one.
    pub made: u64,
    /// The times that one was cleared, and so set off.
    pub fired: u64,
}

/// A game that a bot did not win, as it played it.
#[derive(Clone, Debug, PartialEq)]
pub struct LostGame {
    /// `playtest --seed` repeats it from this.
    pub seed: u64,
    /// The seed of its deal.
    pub deal: u64,
    /// Where it began, if the deal was kept and the refills were not.
    pub from: Option<Snapshot>,
    /// Its moves and waits.
    pub inputs: Vec<Input>,
    /// Its final score.
    pub score: i64,
    /// Its place in the playtest, from 0.
    pub(super) number: u64,
    /// For each goal, the share of it that was missing at the end.
    pub(super) missing: Vec<f64>,
}

/// A count for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct CellCounts(Box<[u64; 256]>);

impl Default for CellCounts {
    fn default() -> Self {
        Self(Box::new([0; 256]))
    }
}

impl CellCounts {
    pub(super) fn count(&mut self, cells: CellSet) {
        cells.iter().for_each(|cell| self.0[cell.index()] += 1);
    }

    fn merge(&mut self, other: &Self) {
        for (count, more) in self.0.iter_mut().zip(other.0.iter()) {
            *count += more;
        }
    }

    fn is_zero(&self) -> bool {
        self.0.iter().all(|&count| count == 0)
    }
}

/// Where on the board things happened, and some of the lost games. As with [`Stats`](super::Stats),
/// the parts of a playtest merge into the same whole in any order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Insight {
    /// The board's columns and rows.
    pub size: (u8, u8),
    /// Its cells, without the holes.
    pub cells: CellSet,
    /// The games watched.
    pub games: u64,
    /// Those that were lost, or stopped short of their goals.
    pub lost: u64,
    /// The specials, by name.
    pub specials: BTreeMap<String, SpecialCount>,
    /// The waves of each move that had any.
    pub waves: Histogram,
    /// The moves watched, free ones included.
    pub(super) moves: u64,
    pub(super) cleared: CellCounts,
    pub(super) blockers_left: CellCounts,
    pub(super) anything_left: CellCounts,
    pub(super) left_by_name: BTreeMap<String, u64>,
    pub(super) stuck: CellCounts,
    pub(super) empty: CellCounts,
    /// The cells that held a piece again after they had been empty.
    pub(super) refilled: CellSet,
    /// New pieces fell in.
    pub(super) refills: bool,
    /// In the order of the playtest.
    pub(super) losses: Vec<Arc<LostGame>>,
}

impl Insight {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            size: (board.width(), board.height()),
            cells: board.cells(),
            ..Self::default()
        }
    }

    /// Adds what the same playtest saw on other seeds.
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.lost += other.lost;
        self.moves += other.moves;
        self.waves.merge(&other.waves);
        self.cleared.merge(&other.cleared);
        self.blockers_left.merge(&other.blockers_left);
        self.anything_left.merge(&other.anything_left);
        self.stuck.merge(&other.stuck);
        self.empty.merge(&other.empty);
        self.refilled |= other.refilled;
        self.refills |= other.refills;
        for (name, more) in &other.specials {
            let count = self.specials.entry(name.clone()).or_default();
            count.made += more.made;
            count.fired += more.fired;
        }
        for (name, more) in &other.left_by_name {
            *self.left_by_name.entry(name.clone()).or_default() += more;
        }
        self.losses.extend(other.losses.iter().cloned());
        self.losses.sort_by_key(|loss| loss.number);
        self.losses.truncate(MOST_LOSSES);
    }

    /// The value of `cell` in `map`.
    pub fn heat(&self, map: Heat, cell: Cell) -> f64 {
        let (counts, out_of) = match map {
            Heat::Cleared => (&self.cleared, self.games),
            // Where pieces go and none come, all of them are there to be removed.
            Heat::Left if !self.refills && !self.cleared.is_zero() => {
                (&self.anything_left, self.lost)
            }
            Heat::Left => (&self.blockers_left, self.lost),
            Heat::Stuck => (&self.stuck, self.games),
            Heat::Empty => (&self.empty, self.moves),
        };
        counts.0[cell.index()] as f64 / out_of.max(1) as f64
    }

    /// `map` as rows, top first. A hole has 0.
    pub fn grid(&self, map: Heat) -> Vec<Vec<f64>> {
        let row = |y| (0..self.size.0).map(move |x| self.heat(map, Cell::new(x, y)));
        (0..self.size.1).map(|y| row(y).collect()).collect()
    }

    /// The greatest value in `map`.
    pub fn hottest(&self, map: Heat) -> f64 {
        let values = self.cells.iter().map(|cell| self.heat(map, cell));
        values.fold(0.0, f64::max)
    }

    /// Whether `map` says anything of this level.
    pub fn has(&self, map: Heat) -> bool {
        let applies = match map {
            Heat::Left => !self.cleared.is_zero(),
            Heat::Empty => self.refills,
            Heat::Cleared | Heat::Stuck => true,
        };
        applies && self.hottest(map) > 0.0
    }

    /// On a board that refills, the cells that stayed empty in every game in which they emptied.
    pub fn never_refilled(&self) -> Vec<Cell> {
        let stays_empty = |cell: &Cell| {
            self.refills && self.empty.0[cell.index()] > 0 && !self.refilled.contains(*cell)
        };
        self.cells.iter().filter(stays_empty).collect()
    }

    /// Each kind of blocker or layer that lost games left, and on how many cells on average.
    /// The most come first.
    pub fn leftovers(&self) -> Vec<(&str, f64)> {
        let named = self.left_by_name.iter().filter(|_| self.has(Heat::Left));
        let mut left: Vec<_> = named
            .map(|(name, &cells)| (name.as_str(), cells as f64 / self.lost as f64))
            .collect();
        left.sort_by(|a, b| b.1.total_cmp(&a.1));
        left
    }

    /// The moves that set off a second wave.
    pub fn cascades(&self) -> u64 {
        let long = self.waves.counts().filter(|&(waves, _)| waves > 1);
        long.map(|(_, moves)| moves).sum()
    }

    /// `count` for each game.
    pub fn per_game(&self, count: u64) -> f64 {
        count as f64 / self.games.max(1) as f64
    }

    /// The first lost games, up to a hundred.
    pub fn losses(&self) -> &[Arc<LostGame>] {
        &self.losses
    }

    /// Of the losses that missed the `hardest` goal, the middle one by how much was missing of all
    /// goals, and then by score.
    pub fn typical_loss(&self, hardest: Option<usize>) -> Option<&Arc<LostGame>> {
        let missed = |loss: &&Arc<LostGame>| {
            hardest.is_some_and(|goal| loss.missing.get(goal).is_some_and(|&share| share > 0.0))
        };
        let mut losses: Vec<_> = self.losses.iter().filter(missed).collect();
        if losses.is_empty() {
            losses.extend(&self.losses);
        }
        let missing = |loss: &LostGame| loss.missing.iter().sum::<f64>();
        losses.sort_by(|a, b| (missing(a).total_cmp(&missing(b))).then(b.score.cmp(&a.score)));
        losses.get(losses.len() / 2).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_losses(missing: &[[f64; 2]]) -> Insight {
        let loss = |(number, missing): (u64, &[f64; 2])| LostGame {
            seed: number,
            deal: number,
            from: None,
            inputs: Vec::new(),
            score: 0,
            number,
            missing: missing.to_vec(),
        };
        Insight {
            losses: (0..).zip(missing).map(loss).map(Arc::new).collect(),
            ..Insight::default()
        }
    }

    #[test]
    fn the_typical_loss_is_the_middle_one_that_missed_the_hardest_goal() {
        let insight = with_losses(&[[0.9, 0.0], [0.0, 0.1], [0.0, 0.8], [0.7, 0.0], [0.1, 0.1]]);
        let seed = |hardest| insight.typical_loss(hardest).map(|loss| loss.seed);
        assert_eq!([Some(1), Some(0), None].map(seed), [4, 3, 3].map(Some));
        assert_eq!(with_losses(&[]).typical_loss(Some(0)), None);
    }

    #[test]
    fn a_hotter_cell_is_always_lighter() {
        let lightness = |step: u8| {
            let [red, green, blue] = Heat::color(f64::from(step) / 20.0).map(f64::from);
            0.3 * red + 0.6 * green + 0.1 * blue
        };
        assert!((0..20).all(|step| lightness(step) < lightness(step + 1)));
    }
}
