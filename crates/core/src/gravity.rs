//! Falling, refilling and sliding round blockers.
//!
//! Pieces drop along each lane as far as they can, and the lane's spawners fill the gaps that they
//! reach. Where flows meet, they take turns to let one piece into the empty cell that they share.
//! A gap that is still empty cannot be fed from above, so one piece slides into the lowest such gap
//! from an upper corner. The two lanes that a step touched drop and refill again, and so on until
//! no piece can move. "Above" and "lowest" go by the direction of the flow.

use std::sync::Arc;

use crate::{
    Cell, CellSet, Event, Fault, Kind, Piece, PieceType, Route, Rules, Table,
    lanes::{Lane, depth_order},
};

/// Diagonal slides allowed for each cell of the board in one fall. No piece needs more than
/// 15, unless a portal lets it go round for ever.
const SLIDES_PER_CELL: usize = 16;

impl Table {
    /// Lets pieces fall until all rest. With `refill`, new ones enter at the spawners.
    pub fn fall(&mut self, rules: &mut dyn Rules, refill: bool) -> Result<(), Fault> {
        let (cells, mut occupied) = (self.board().cells(), self.board().occupied());
        let mut fixed = CellSet::EMPTY;
        if self.spec.features.fixed {
            fixed = self.board().of_kinds(&self.spec.kinds.fixed) | self.held() & occupied;
        }
        let at_once = self.falls_in_columns() && (self.spec.features.plain_refills || !refill);
        let (mut changed, mut slides, mut joined) = (cells - occupied, 0, 0);
        loop {
            if !at_once {
                self.fall_along_lanes(rules, changed, refill, &mut fixed)?;
            } else if self.fall_in_columns(
                changed.whole_columns() & (cells - occupied),
                fixed,
                refill,
            ) {
                return Ok(());
            }
            occupied = self.board().occupied();
            let (from, to) = if let Some((from, to)) = self.pick_feeder(occupied, fixed, joined) {
                self.move_along(&[from, to]);
                joined += 1;
                (from, to)
            } else if let Some((from, to)) = self.pick_slide(occupied, fixed, refill, slides) {
                self.shift_piece(from, to, Route::Slide);
                slides += 1;
                (from, to)
            } else {
                return Ok(());
            };
            changed = CellSet::of(from) | CellSet::of(to);
            occupied = (occupied | changed) - CellSet::of(from);
        }
    }

    /// Whether a column can be moved as a whole. That has the same outcome as moving its pieces one
    /// by one, down to the order of the random draws, but tells of nothing.
    #[inline]
    fn falls_in_columns(&self) -> bool {
        self.spec.lanes.are_columns && self.events.is_none()
    }

    /// Closes each of `gaps` in turn, with a plain gem if one can enter. It returns true only if the
    /// board is sure to be full.
    #[inline]
    fn fall_in_columns(&mut self, gaps: CellSet, fixed: CellSet, refill: bool) -> bool {
        let (gem, colors) = (self.catalog().new_piece(Kind::GEM, None), self.spec.colors);
        let (board, mut rng) = (&mut self.state.board, self.state.rng.clone());
        let mut new_gem = || {
            let color = Some(colors.draw(&mut rng));
            Piece { color, ..gem }
        };
        let is_open = refill && fixed.is_empty();
        if is_open && self.spec.lanes.are_unbroken {
            (gaps.iter()).for_each(|gap| board.push_down(0, gap, Some(new_gem())));
        } else {
            for gap in gaps.without_stretches_under(fixed) {
                board.close_gap(gap, fixed, || refill.then(&mut new_gem));
            }
        }
        self.state.rng = rng;
        is_open
    }

    /// Drops and refills the lanes that have `changed`.
    #[inline(never)]
    fn fall_along_lanes(
        &mut self,
        rules: &mut dyn Rules,
        changed: CellSet,
        refill: bool,
        fixed: &mut CellSet,
    ) -> Result<(), Fault> {
        let spec = Arc::clone(&self.spec);
        let gaps = (self.board().cells() - self.board().occupied()).without_stretches_under(*fixed);
        for lane in (spec.lanes.all.iter()).filter(|lane| !(lane.set & changed).is_empty()) {
            if self.falls_in_columns() {
                for gap in lane.set & gaps {
                    self.state.board.close_gap(gap, *fixed, || None);
                }
            } else {
                self.drop_lane(lane, *fixed);
            }
            if refill {
                self.refill_lane(rules, lane, fixed)?;
            }
        }
        Ok(())
    }

    fn drop_lane(&mut self, lane: &Lane, fixed: CellSet) {
        let mut floor = lane.cells.len();
        for (index, &cell) in lane.cells.iter().enumerate().rev() {
            if fixed.contains(cell) {
                floor = index;
            } else if self.board().piece(cell).is_some() {
                floor -= 1;
                if floor != index {
                    self.move_along(&lane.cells[index..=floor]);
                }
            }
        }
    }

    /// Fills the gaps that a spawner reaches, lowest first.
    fn refill_lane(
        &mut self,
        rules: &mut dyn Rules,
        lane: &Lane,
        fixed: &mut CellSet,
    ) -> Result<(), Fault> {
        let empty = |table: &Self, cell: &Cell| table.board().piece(*cell).is_none();
        for &start in lane.spawners.iter().rev() {
            let entry = lane.cells[start];
            let gaps = lane.cells[start..]
                .iter()
                .take_while(|cell| empty(self, cell))
                .count();
            for end in (start..start + gaps).rev() {
                let piece = self.next_refill(rules, entry)?;
                let path = &lane.cells[start..=end];
                let bend = |&cell: &Cell| self.spec.lanes.bends.contains(cell);
                // Only the events tell which way it took.
                let first_bend = self.is_recording().then(|| path.iter().position(bend));
                let straight = first_bend.flatten().unwrap_or(end - start);
                let cell = path[straight];
                self.state.board.set_piece(cell, Some(piece));
                self.emit(|| Event::Spawned { entry, cell, piece });
                self.move_along(&path[straight..]);
                if !self.catalog().piece(piece.kind).falls {
                    fixed.insert(lane.cells[end]);
                }
            }
        }
        Ok(())
    }

    /// Moves the piece at the start of `path` to its end, one straight stretch, pipe or portal at
    /// a time.
    fn move_along(&mut self, path: &[Cell]) {
        let (mut from, last) = (path[0], path[path.len() - 1]);
        if self.is_recording() && !self.spec.lanes.bends.is_empty() {
            for step in path.windows(2) {
                let lanes = &self.spec.lanes;
                if !lanes.bends.contains(step[0]) {
                    continue;
                }
                let jump = [(lanes.portals, Route::Portal), (lanes.pipes, Route::Pipe)]
                    .into_iter()
                    .find(|(cells, _)| cells.contains(step[0]));
                self.shift_piece(from, step[0], Route::Drop);
                from = step[0];
                if let Some((_, route)) = jump {
                    self.shift_piece(from, step[1], route);
                    from = step[1];
                }
            }
        }
        self.shift_piece(from, last, Route::Drop);
    }

    fn shift_piece(&mut self, from: Cell, to: Cell, route: Route) {
        if from != to {
            self.state.board.swap(from, to);
            self.emit(|| Event::Fell { from, to, route });
        }
    }

    /// Those of `gaps` that nothing can fall into: those under a fixed piece or a wall and, on a board
    /// that refills, those that no spawner feeds.
    #[inline]
    fn unfed(&self, gaps: CellSet, fixed: CellSet, refill: bool) -> CellSet {
        if refill || gaps.is_empty() {
            return gaps;
        }
        let lanes = self.spec.lanes.all.iter();
        let blocked = lanes.filter(|lane| lane.is_walled_off || !(lane.set & fixed).is_empty());
        let under = blocked.flat_map(|lane| {
            lane.cells
                .iter()
                .copied()
                .skip_while(|&cell| !lane.is_walled_off && !fixed.contains(cell))
        });
        under.collect::<CellSet>() & gaps
    }

    /// The step into the lowest empty junction from a loose piece in one of the flows that meet
    /// there. They take turns to be asked first, so that all give alike: `joined` pieces have stepped
    /// into a junction in this fall.
    #[inline]
    fn pick_feeder(
        &self,
        occupied: CellSet,
        fixed: CellSet,
        joined: usize,
    ) -> Option<(Cell, Cell)> {
        let mut empty = self
            .spec
            .lanes
            .junctions
            .iter()
            .filter(|(to, _)| !occupied.contains(*to));
        empty.find_map(|(to, feeders)| {
            let turn = self.state.moves_used() as usize + joined;
            let mut in_turn = (0..feeders.len()).map(|nth| feeders[(turn + nth) % feeders.len()]);
            Some((
                in_turn.find(|&from| (occupied - fixed).contains(from))?,
                *to,
            ))
        })
    }

    /// The slide into the lowest gap that has a loose piece at an upper corner. Where both
    /// corners have one, they take turns so that both columns give alike: `turn` counts the slides.
    #[inline]
    fn pick_slide(
        &self,
        occupied: CellSet,
        fixed: CellSet,
        refill: bool,
        turn: usize,
    ) -> Option<(Cell, Cell)> {
        if !self.spec.setup.diagonals || turn >= SLIDES_PER_CELL * self.board().cells().len() {
            return None;
        }
        let loose = occupied - fixed;
        let beside = loose.shifted(1, 0) | loose.shifted(-1, 0);
        let at_corners = match self.spec.lanes.are_columns {
            true => beside.shifted(0, 1),
            false => beside.shifted(0, 1) | beside.shifted(0, -1),
        };
        let gaps = self.unfed(
            (self.board().cells() - occupied) & at_corners,
            fixed,
            refill,
        );
        let into = |to: Cell| {
            let corners = self.spec.lanes.corners[to.index()];
            let mut in_turn = [corners[turn % 2], corners[1 - turn % 2]]
                .into_iter()
                .flatten();
            Some((in_turn.find(|&from| loose.contains(from))?, to))
        };
        gaps.iter()
            .filter_map(into)
            .min_by_key(|&(_, to)| depth_order(&self.spec.terrain, to))
    }

    /// Moves the pieces on each belt one cell on, the last to the first. They pass over a piece that
    /// a layer holds, or that covers several cells.
    #[inline(never)]
    pub(crate) fn run_conveyors(&mut self) {
        let stuck = self.held() & self.board().occupied() | self.pieces_where(PieceType::is_big);
        let mut moves = Vec::new();
        for belt in &self.spec.terrain.conveyors {
            let open = belt.iter().copied().filter(|&cell| !stuck.contains(cell));
            let steps = open.clone().zip(open.cycle().skip(1));
            moves.extend(
                steps.filter(|&(from, to)| from != to && self.board().piece(from).is_some()),
            );
        }
        if !moves.is_empty() {
            self.state.board.rearrange(&moves);
            self.disturb();
            self.emit(|| Event::Conveyed { moves });
        }
    }
}
