//! The end of a wave: what it cleared leaves the board and is counted, and specials appear.

use super::{CAUSES, RunningWave, count};
use crate::{Cause, Cell, CellSet, Color, Event, Fault, Kind, Match, Piece};

impl RunningWave<'_> {
    /// Books a cell for a match's special: the one asked for, or the nearest of the match's
    /// cells that is being cleared, since a lock may keep a matched gem in place.
    pub(super) fn place_special(&mut self, found: &Match, (wanted, piece): (Cell, Piece)) {
        let taken: CellSet = self.table.created.iter().map(|&(cell, _)| cell).collect();
        let free = self.table.turn.doomed - taken;
        let cell = if free.contains(wanted) {
            Some(wanted)
        } else {
            (found.cells & free).iter().min_by_key(|&cell| {
                (
                    cell.distance(wanted),
                    self.table.terrain().frame.upright(cell),
                )
            })
        };
        if let Some(cell) = cell {
            self.table.leave_behind(cell, piece);
        }
    }

    /// Takes the doomed pieces off the board, and puts the created ones down.
    #[inline]
    pub(super) fn remove(&mut self) -> Result<(), Fault> {
        if self.table.events.is_some() {
            self.emit_cleared_events()?;
        }
        let table = &mut *self.table;
        let (state, catalog) = (&mut table.state, &*table.spec.catalog);
        let (doomed, credit) = (table.turn.doomed, !table.turn.is_opponents);
        table.cleared.0 = doomed;
        self.wave.color = doomed.iter().find_map(|cell| state.board.color(cell));
        // Nearly all are plain gems, which need no look at their type.
        let plain = if table.turn.plain_is_stale {
            CellSet::EMPTY
        } else {
            (doomed & self.plain) - self.causes[2]
        };
        for cell in plain {
            let color = usize::from(state.board.color_byte(cell, 0, 0).wrapping_sub(1) % 8);
            count(&mut state.tally.colors[color], credit);
            table.cleared.1[cell.index()] = Piece::gem(Color::ALL[color]);
            state.board.set_piece(cell, None);
            self.wave.cleared += 1;
        }
        let gems = &mut state.tally.pieces[Kind::GEM.index()];
        *gems = gems.saturating_add(self.wave.cleared * u32::from(credit));
        for cell in doomed - plain {
            let Some(piece) = state.board.piece(cell) else {
                table.cleared.0.remove(cell);
                continue;
            };
            let area = if table.spec.features.big {
                catalog.piece_area(&state.board, cell) & doomed
            } else {
                CellSet::of(cell)
            };
            area.iter()
                .for_each(|cell| state.board.set_piece(cell, None));
            table.cleared.1[cell.index()] = piece;
            count(&mut state.tally.pieces[piece.kind.index()], credit);
            if let Some(color) = piece.color {
                count(&mut state.tally.colors[color.index()], credit);
            }
            if self.causes[2].contains(cell) {
                self.wave.exited += 1;
            } else if catalog.piece(piece.kind).gem {
                self.wave.cleared += 1;
            } else {
                self.wave.broken += 1;
            }
        }
        for index in 0..table.created.len() {
            let (cell, piece) = table.created[index];
            if !table.turn.doomed.contains(cell) {
                continue;
            }
            table.state.board.set_piece(cell, Some(piece));
            table.emit(|| Event::Created { cell, piece });
        }
        table.created.clear();
        let turn = &mut table.turn;
        (turn.hit_cells, turn.doomed, turn.defused, turn.touched) = Default::default();
        Ok(())
    }

    fn emit_cleared_events(&mut self) -> Result<(), Fault> {
        let mut cells: Vec<_> = self.table.turn.doomed.iter().collect();
        if let Some(origin) = self.table.turn.origin {
            cells.sort_by_key(|cell| cell.distance(origin));
        }
        for (cell, index) in cells.into_iter().zip(0..) {
            let Some(piece) = self.table.board().piece(cell) else {
                continue;
            };
            let cause = CAUSES
                .into_iter()
                .zip(self.causes)
                .find(|(_, cells)| cells.contains(cell));
            let cause = cause.map_or(Cause::Match, |(cause, _)| cause);
            let points = self
                .table
                .ask_for_show(self.rules, |table, rules| rules.piece_points(table, index))
                .flatten();
            self.table.emit(|| Event::Cleared {
                cell,
                piece,
                cause,
                points,
            });
        }
        Ok(())
    }
}
