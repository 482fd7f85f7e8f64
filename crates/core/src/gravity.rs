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
    #[inline]
    pub fn fall(&mut self, rules: &mut dyn Rules, refill: bool) -> Result<(), Fault> {
        let fixed = if self.spec.features.fixed {
            self.pieces_where(|of| !of.falls)
                | self.layers_where(|of| of.holds) & self.board().occupied()
        } else {
            CellSet::EMPTY
        };
        if !(self.spec.features.plain_refills
            && refill
            && fixed.is_empty()
            && self.events.is_none())
        {
            return self.fall_along_lanes(rules, refill, fixed);
        }
        // The same outcome as the general way, down to the order of the random draws.
        let (gem, colors) = (self.catalog().new_piece(Kind::GEM, None), self.spec.colors);
        let (board, mut rng) = (&mut self.state.board, self.state.rng.clone());
        for gap in board.cells() - board.occupied() {
            board.push_down(
                gap,
                Piece {
                    color: Some(colors.draw(&mut rng)),
                    ..gem
                },
            );
        }
        self.state.rng = rng;
        Ok(())
    }

    #[inline(never)]
    fn fall_along_lanes(
        &mut self,
        rules: &mut dyn Rules,
        refill: bool,
        mut fixed: CellSet,
    ) -> Result<(), Fault> {
        let spec = Arc::clone(&self.spec);
        let spawners = if refill {
            spec.lanes.spawners
        } else {
            CellSet::EMPTY
        };
        let mut slides = SLIDES_PER_CELL * self.board().cells().len();
        let mut joined = self.state.moves_used() as usize;
        let mut changed = self.board().cells() - self.board().occupied();
        loop {
            for lane in spec
                .lanes
                .all
                .iter()
                .filter(|lane| !(lane.set & changed).is_empty())
            {
                self.drop_lane(lane, fixed);
                self.refill_lane(rules, lane, spawners, &mut fixed)?;
            }
            let occupied = self.board().occupied();
            if let Some((from, to)) = self.pick_feeder(occupied, fixed, joined) {
                self.move_along(&[from, to]);
                changed = CellSet::of(from) | CellSet::of(to);
                joined += 1;
                continue;
            }
            if !spec.setup.diagonals || slides == 0 {
                return Ok(());
            }
            let unfed_gaps = self.unfed_gaps(occupied, fixed, refill);
            let Some((from, to)) = self.pick_slide(unfed_gaps, occupied - fixed, slides) else {
                return Ok(());
            };
            self.shift_piece(from, to, Route::Slide);
            changed = CellSet::of(from) | CellSet::of(to);
            slides -= 1;
        }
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
        spawners: CellSet,
        fixed: &mut CellSet,
    ) -> Result<(), Fault> {
        let empty = |table: &Self, cell: &Cell| table.board().piece(*cell).is_none();
        for (start, &entry) in lane.cells.iter().enumerate().rev() {
            if !spawners.contains(entry) {
                continue;
            }
            let gaps = lane.cells[start..]
                .iter()
                .take_while(|cell| empty(self, cell))
                .count();
            for end in (start..start + gaps).rev() {
                let piece = self.next_refill(rules, entry)?;
                let path = &lane.cells[start..=end];
                let straight = path
                    .iter()
                    .position(|&cell| self.spec.lanes.bends.contains(cell))
                    .unwrap_or(end - start);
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
        if !self.spec.lanes.bends.is_empty() {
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

    /// The gaps that nothing can fall into: those under a fixed piece or a wall and, on a board
    /// that refills, those that no spawner feeds.
    fn unfed_gaps(&self, occupied: CellSet, fixed: CellSet, refill: bool) -> CellSet {
        let gaps = self.board().cells() - occupied;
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
    /// there. `turn` says which is asked first, so that all give alike.
    #[inline]
    fn pick_feeder(&self, occupied: CellSet, fixed: CellSet, turn: usize) -> Option<(Cell, Cell)> {
        let mut empty = self
            .spec
            .lanes
            .junctions
            .iter()
            .filter(|(to, _)| !occupied.contains(*to));
        empty.find_map(|(to, feeders)| {
            let mut in_turn = (0..feeders.len()).map(|nth| feeders[(turn + nth) % feeders.len()]);
            Some((
                in_turn.find(|&from| (occupied - fixed).contains(from))?,
                *to,
            ))
        })
    }

    /// The slide into the lowest gap that has a loose piece at an upper corner. Where both
    /// corners have one, `turn` alternates between them so that both columns give alike.
    fn pick_slide(&self, gaps: CellSet, loose: CellSet, turn: usize) -> Option<(Cell, Cell)> {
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
        let stuck = self.layers_where(|of| of.holds) & self.board().occupied()
            | self.pieces_where(PieceType::is_big);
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
