//! Matching as a level has it: on the upright board, and with jokers.
//!
//! The quick search in `matching` knows only colours. So for a board with jokers it runs once for
//! each colour, on a copy where the jokers have that colour and all else has none. A joker can so be
//! in matches of two colours at once. Jokers alone make no match, since it would have no colour.

use smallvec::SmallVec;

use crate::{Board, Cell, CellSet, Color, Match, Table, frame::Frame, spec::Spec};

impl Spec {
    #[inline]
    fn jokers(&self, board: &Board) -> CellSet {
        if !self.features.jokers {
            return CellSet::EMPTY;
        }
        let kinds = self.catalog.pieces().filter(|(_, of)| of.joker);
        kinds.fold(CellSet::EMPTY, |cells, (kind, _)| {
            cells | board.of_kind(kind)
        })
    }

    /// Replaces `found` with the matches on `board`, and returns all of their cells.
    #[inline]
    pub(crate) fn find_matches(&self, board: &Board, found: &mut Vec<Match>) -> CellSet {
        let jokers = self.jokers(board);
        if jokers.is_empty() && !self.terrain.frame.is_turned() {
            board.find_matches(self.catalog.shapes(), found)
        } else {
            self.find_matches_on_copies(board, jokers, found)
        }
    }

    #[inline(never)]
    fn find_matches_on_copies(
        &self,
        board: &Board,
        jokers: CellSet,
        found: &mut Vec<Match>,
    ) -> CellSet {
        let (frame, shapes) = (self.terrain.frame, self.catalog.shapes());
        if jokers.is_empty() {
            let colors = board.colored().iter().map(|cell| (cell, board.color(cell)));
            upright_board(frame, colors).find_matches(shapes, found);
        } else {
            found.clear();
            let mut of_one_color = Vec::new();
            for (color, own) in colors_on(board) {
                upright_board(frame, (own | jokers).iter().map(|cell| (cell, Some(color))))
                    .find_matches(shapes, &mut of_one_color);
                let own = frame.upright_set(own);
                found.extend(
                    of_one_color
                        .iter()
                        .filter(|one| !(one.cells & own).is_empty()),
                );
            }
        }
        let mut matched = CellSet::EMPTY;
        for one in found {
            (one.cells, one.cell) = (frame.real_set(one.cells), frame.real(one.cell));
            one.horizontal ^= frame.is_sideways() && one.longest > 0;
            matched |= one.cells;
        }
        matched
    }

    /// The cells whose swap with the right neighbour would make a match, and those whose swap with
    /// the one below would.
    #[inline]
    pub(crate) fn matching_swaps(&self, board: &Board) -> [CellSet; 2] {
        match self.jokers(board) {
            jokers if jokers.is_empty() => board.matching_swaps(self.catalog.shapes()),
            jokers => self.matching_swaps_with(jokers, board),
        }
    }

    #[inline(never)]
    fn matching_swaps_with(&self, jokers: CellSet, board: &Board) -> [CellSet; 2] {
        let mut swaps = [CellSet::EMPTY; 2];
        for (color, own) in colors_on(board) {
            let [right, down] =
                painted(board, own | jokers, color).matching_swaps(self.catalog.shapes());
            swaps = [swaps[0] | right, swaps[1] | down];
        }
        if jokers.len() < 3 {
            return swaps;
        }
        // Some of those may only line up jokers.
        let (mut trial, mut found) = (board.clone(), Vec::new());
        [(swaps[0], 1), (swaps[1], 0)].map(|(cells, dx)| {
            let mut makes_match = |&cell: &Cell| {
                let other = cell.offset(dx, 1 - dx).unwrap_or(cell);
                trial.swap(cell, other);
                let matched = self.find_matches(&trial, &mut found);
                trial.swap(cell, other);
                !matched.is_empty()
            };
            cells.iter().filter(&mut makes_match).collect()
        })
    }

    /// One bit for each colour that would put the colourless `cell` in a match.
    #[inline]
    pub(crate) fn matching_colors(&self, board: &Board, cell: Cell) -> u8 {
        let (jokers, shapes) = (self.jokers(board), self.catalog.shapes());
        if jokers
            .iter()
            .all(|joker| joker.distance(cell) > 2 && shapes.is_empty())
        {
            return board.matching_colors(shapes, cell);
        }
        Color::ALL.into_iter().fold(0, |barred, color| {
            barred
                | painted(board, board.of_color(color) | jokers, color)
                    .matching_colors(shapes, cell)
        })
    }
}

impl Table {
    /// The cells of `board` that are in a match, under this level's rules.
    #[doc(hidden)]
    pub fn matched_on(&self, board: &Board) -> CellSet {
        self.spec.find_matches(board, &mut Vec::new())
    }

    /// Each number of steps, from 1, that the pieces in `cells` could go along them, wrapping round,
    /// to leave a match on the board.
    #[doc(hidden)]
    pub fn matching_rotations(&self, cells: &[Cell]) -> Vec<u8> {
        let (mut board, mut found) = (self.board().clone(), Vec::new());
        let only_colors_count = self.catalog().shapes().is_empty()
            && self.spec.jokers(&board).is_empty()
            && cells.iter().all(|&cell| board.cells().contains(cell));
        let mut colors: SmallVec<[_; 32]> = cells.iter().map(|&cell| board.color(cell)).collect();
        colors.extend_from_slice(&colors.clone());
        let mut matches = |&steps: &usize| {
            if only_colors_count {
                for (&cell, &color) in cells.iter().zip(&colors[cells.len() - steps..]) {
                    board.set_color(cell, color);
                }
                let [across, down] = board.triples();
                return !(across | down).is_empty();
            }
            let mut carried = cells.last().and_then(|&last| board.piece(last));
            for &cell in cells {
                let lifted = board.piece(cell);
                board.set_piece(cell, carried);
                carried = lifted;
            }
            !self.spec.find_matches(&board, &mut found).is_empty()
        };
        let matching = (1..cells.len()).filter(&mut matches);
        matching.map(|steps| steps as u8).collect()
    }
}

/// Each colour that is on `board`, with its cells.
fn colors_on(board: &Board) -> impl Iterator<Item = (Color, CellSet)> {
    let colors = Color::ALL
        .into_iter()
        .map(|color| (color, board.of_color(color)));
    colors.filter(|(_, cells)| !cells.is_empty())
}

/// A board of the size of `board` that has only colours: `color` in `cells`.
pub(crate) fn painted(board: &Board, cells: CellSet, color: Color) -> Board {
    let mut copy = Board::new(board.width(), board.height(), CellSet::EMPTY);
    cells
        .iter()
        .for_each(|cell| copy.set_color(cell, Some(color)));
    copy
}

/// The upright board with only these colours.
fn upright_board(frame: Frame, colors: impl Iterator<Item = (Cell, Option<Color>)>) -> Board {
    let (width, height) = frame.size();
    let mut copy = Board::new(width, height, CellSet::EMPTY);
    colors.for_each(|(cell, color)| copy.set_color(frame.upright(cell), color));
    copy
}
