//! The legal moves of a position.

use crate::{Cell, CellSet, Gesture, Move};

/// The legal moves of a position. A swap is listed once, from its left or upper cell, unless a
/// script lists it otherwise. Actions come last.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves {
    taps: CellSet,
    right: CellSet,
    down: CellSet,
    /// The sizes of the three sets.
    counts: [u16; 3],
    others: Vec<Move>,
    /// A swap among `others` may be made from either of its cells.
    either_way: bool,
    /// The moves are cards to choose from, and no other move is legal.
    pub(crate) is_choice: bool,
    /// The one move is that of a tutorial's step.
    pub(crate) is_taught: bool,
}

impl Clone for Moves {
    fn clone(&self) -> Self {
        Self {
            others: self.others.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.others.clone_from(&source.others);
        (self.taps, self.right, self.down, self.counts) =
            (source.taps, source.right, source.down, source.counts);
        (self.either_way, self.is_choice) = (source.either_way, source.is_choice);
        self.is_taught = source.is_taught;
    }
}

impl Moves {
    /// The number of moves.
    #[inline]
    pub fn len(&self) -> usize {
        usize::from(self.counts[0] + self.counts[1] + self.counts[2]) + self.others.len()
    }

    /// Whether there is no move.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The move with `index` moves before it.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Move> {
        let [taps, right, down] = self.counts.map(usize::from);
        if index < taps {
            return self.taps.nth(index).map(Move::tap);
        }
        let index = index - taps;
        if index >= right + down {
            return self.others.get(index - right - down).cloned();
        }
        let (set, index, dx) = if index < right {
            (&self.right, index, 1)
        } else {
            (&self.down, index - right, 0)
        };
        set.nth(index).map(|cell| swap_from(cell, dx))
    }

    /// The moves in order.
    pub fn iter(&self) -> impl Iterator<Item = Move> + '_ {
        (self.taps.iter().map(Move::tap))
            .chain(self.right.iter().map(|cell| swap_from(cell, 1)))
            .chain(self.down.iter().map(|cell| swap_from(cell, 0)))
            .chain(self.others.iter().cloned())
    }

    /// Whether `made` is listed. A swap counts in both directions.
    #[inline]
    pub fn contains(&self, made: &Move) -> bool {
        let in_sets = match *made.cells() {
            _ if made.action().is_some() => false,
            [cell] => self.taps.contains(cell),
            [a, b] if a.distance(b) == 1 => if a.y() == b.y() {
                &self.right
            } else {
                &self.down
            }
            .contains(a.min(b)),
            _ => false,
        };
        in_sets || self.others.contains(made) || self.either_way && self.has_reverse_of(made)
    }

    /// Whether a swap that is listed one way round counts for the other too.
    pub(crate) fn has_two_way_swaps(&self) -> bool {
        self.either_way || self.counts[1] + self.counts[2] > 0
    }

    fn has_reverse_of(&self, made: &Move) -> bool {
        made.action().is_none() && self.others.contains(&made.reversed())
    }

    /// Adds a tap on each of `cells`.
    pub fn add_taps(&mut self, cells: CellSet) {
        self.taps |= cells;
        self.counts[0] = self.taps.len() as u16;
    }

    /// Adds the swap of each cell in `right` with its right neighbour, and of each in `down`
    /// with the one below.
    #[inline]
    pub fn add_swaps(&mut self, right: CellSet, down: CellSet) {
        self.right |= right;
        self.down |= down;
        self.counts = [
            self.counts[0],
            self.right.len() as u16,
            self.down.len() as u16,
        ];
    }

    /// Adds a move that fits `gesture`. Adding a tap or a swap twice lists it once.
    pub fn add(&mut self, gesture: Gesture, made: Move) {
        let start = CellSet::of(made.first().min(made.last()));
        match gesture {
            Gesture::Tap => self.add_taps(start),
            Gesture::Swap if made.first().y() == made.last().y() => {
                self.add_swaps(start, CellSet::EMPTY)
            }
            Gesture::Swap => self.add_swaps(CellSet::EMPTY, start),
            Gesture::Line | Gesture::Path | Gesture::Direction => self.push(made),
        }
    }

    /// As [`add`](Self::add), but a swap is listed the way round that it is given.
    #[doc(hidden)]
    pub fn add_as_given(&mut self, gesture: Gesture, made: Move) {
        if gesture != Gesture::Swap || made.first() < made.last() {
            self.add(gesture, made);
        } else if !self.others.contains(&made) {
            self.either_way = true;
            self.push(made);
        }
    }

    /// Adds exactly this move to the end of the list.
    #[doc(hidden)]
    pub fn push(&mut self, made: Move) {
        self.others.push(made);
    }

    pub(crate) fn retain_others(&mut self, keep: impl FnMut(&Move) -> bool) {
        self.others.retain(keep);
    }

    /// Takes out swaps that [`add_swaps`](Self::add_swaps) would add.
    pub(crate) fn remove_swaps(&mut self, right: CellSet, down: CellSet) {
        (self.right, self.down) = (self.right - right, self.down - down);
        self.add_swaps(CellSet::EMPTY, CellSet::EMPTY);
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        (self.taps, self.right, self.down, self.counts) = Default::default();
        (self.either_way, self.is_choice, self.is_taught) = Default::default();
        self.others.clear();
    }
}

#[inline]
fn swap_from(cell: Cell, dx: u8) -> Move {
    Move::drag(cell, Cell::new(cell.x() + dx, cell.y() + 1 - dx))
}
