//! Falling, refilling and sliding round blockers.
//!
//! Pieces drop along each lane as far as they can, and the lane's spawners fill the gaps that they
//! reach. A gap that is still empty cannot be fed from above, so one piece slides into the lowest
//! such gap from an upper corner. The two lanes that this touched drop and refill again, and so on
//! until no piece can slide.

use std::sync::Arc;

use crate::{Cell, CellSet, Event, Fault, Kind, Piece, Route, Rules, Table, lanes::Lane};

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
        let simple =
            self.spec.lanes.plain && !self.catalog().chooses_spawns && self.spec.spawns.is_empty();
        if !(simple && refill && fixed.is_empty() && self.events.is_none()) {
            return self.fall_along_lanes(rules, refill, fixed);
        }
        // The same outcome as the general way, down to the order of the random draws.
        let (gem, colors) = (self.catalog().new_piece(Kind::GEM, None), self.spec.colors);
        let (board, mut rng) = (&mut self.state.board, self.state.rng.clone());
        for gap in board.cells() - board.occupied() {
            board.push_down(
                gap,
                Piece {
                    color: Some(rng.color(colors)),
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
            if !spec.setup.diagonals || slides == 0 {
                return Ok(());
            }
            let occupied = self.board().occupied();
            let unfed_gaps = self.unfed_gaps(occupied, fixed, refill);
            let Some((from, to)) = pick_slide(unfed_gaps, occupied - fixed, slides) else {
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
                    .position(|&cell| self.spec.lanes.portals.contains(cell))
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

    fn next_refill(&mut self, rules: &mut dyn Rules, entry: Cell) -> Result<Piece, Fault> {
        let chosen = if self.catalog().chooses_spawns {
            rules.spawn(self, entry)?
        } else {
            None
        };
        self.turn.rules_chose_pieces |= chosen.is_some_and(|piece| piece.color.is_some());
        Ok(match chosen {
            Some(piece) => self.with_color(piece),
            None => self.draw_refill(),
        })
    }

    /// Moves the piece at the start of `path` to its end, one straight stretch or portal at
    /// a time.
    fn move_along(&mut self, path: &[Cell]) {
        let (mut from, last) = (path[0], path[path.len() - 1]);
        if !self.spec.lanes.portals.is_empty() {
            for step in path.windows(2) {
                if self.spec.lanes.portals.contains(step[0]) {
                    self.shift_piece(from, step[0], Route::Drop);
                    self.shift_piece(step[0], step[1], Route::Portal);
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

    /// The gaps that nothing can fall into: those under a fixed piece and, on a board that
    /// refills, those that no spawner feeds.
    fn unfed_gaps(&self, occupied: CellSet, fixed: CellSet, refill: bool) -> CellSet {
        let gaps = self.board().cells() - occupied;
        if refill || gaps.is_empty() {
            return gaps;
        }
        let blocked = self
            .spec
            .lanes
            .all
            .iter()
            .filter(|lane| !(lane.set & fixed).is_empty());
        blocked
            .flat_map(|lane| {
                lane.cells
                    .iter()
                    .copied()
                    .skip_while(|&cell| !fixed.contains(cell))
            })
            .collect::<CellSet>()
            & gaps
    }
}

/// The slide into the lowest gap that has a loose piece at an upper corner. Where both
/// corners have one, `turn` alternates between them so that both columns give alike.
fn pick_slide(gaps: CellSet, loose: CellSet, turn: usize) -> Option<(Cell, Cell)> {
    let reached = gaps & (loose.shifted(1, 1) | loose.shifted(-1, 1));
    let to = reached
        .iter()
        .min_by_key(|cell| std::cmp::Reverse(cell.y()))?;
    let sides = if turn.is_multiple_of(2) {
        [-1, 1]
    } else {
        [1, -1]
    };
    let from = sides
        .into_iter()
        .filter_map(|dx| to.offset(dx, -1))
        .find(|&from| loose.contains(from))?;
    Some((from, to))
}
