//! Moving a part of a column down as a whole.

use wide::u8x16;

use super::{Board, ORIGIN, STRIDE, slot};
use crate::{Cell, CellSet, Color, Piece};

impl Board {
    /// Moves everything from row `top` to the empty cell `gap` down one row, and puts `piece` on top.
    #[inline(always)]
    pub(crate) fn push_down(&mut self, top: usize, gap: Cell, piece: Option<Piece>) {
        /// For each number of rows, all bits of that many from the top.
        static FIRST_ROWS: [u8x16; 17] = {
            let mut masks = [u8x16::ZERO; 17];
            let mut rows = 1;
            while rows <= 16 {
                masks[rows] = u8x16::from_array((u128::MAX >> (128 - 8 * rows)).to_le_bytes());
                rows += 1;
            }
            masks
        };
        let ((x, y), top) = (slot(gap), top % 16);
        let entering = FIRST_ROWS[top + 1] & !FIRST_ROWS[top];
        let (moved, changed) = (
            FIRST_ROWS[y + 1] & !FIRST_ROWS[top + 1],
            FIRST_ROWS[y + 1] & !FIRST_ROWS[top],
        );
        let push = |column: &mut [u8; 16], new: u8| {
            let old = u8x16::from_array(*column);
            let lower = u8x16::from_array(std::array::from_fn(|y| {
                if y == 0 { 0 } else { old.as_array()[y - 1] }
            }));
            *column = (old & !changed | lower & moved | u8x16::splat(new) & entering).to_array();
        };
        push(&mut self.kinds[x], piece.map_or(0, |it| it.kind.0));
        push(&mut self.values[x], piece.map_or(0, |it| it.value));
        if let Some(colors) = self.colors[ORIGIN + x * STRIDE..].first_chunk_mut() {
            push(colors, Color::to_byte(piece.and_then(|it| it.color)));
        }
    }

    /// Moves everything above the empty cell `gap` down one cell, across holes, as far up as a `fixed`
    /// piece. If there is none, `refill` gives what enters at the top.
    #[inline(always)]
    pub(crate) fn close_gap(
        &mut self,
        mut gap: Cell,
        fixed: CellSet,
        mut refill: impl FnMut() -> Option<Piece>,
    ) {
        let x = gap.x();
        let (cells, fixed) = (
            u32::from(self.cells.column_bits(x)),
            u32::from(fixed.column_bits(x)),
        );
        // The row after the lowest one of `rows` that lies above `y`, or else 0.
        let after_last = |rows: u32, y: usize| (2 * (rows & ((1 << y) - 1)) + 1).ilog2() as usize;
        loop {
            let top = after_last(!cells | fixed, gap.y().into());
            let Some(above) = after_last(cells, top).checked_sub(1) else {
                return self.push_down(top, gap, refill());
            };
            if fixed >> above & 1 == 1 {
                return self.push_down(top, gap, None);
            }
            let above = Cell::new(x, above as u8);
            self.push_down(top, gap, self.piece(above));
            gap = above;
        }
    }
}
