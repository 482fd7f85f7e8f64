//! Where the bar of buttons goes: beside the board or under it, whichever leaves the board larger.

use gridfall_sdl::{Rect, vec2};
use gridfall_ui::Cut;

const GAP: f32 = 10.0;
const MARGIN: f32 = 14.0;
const WIDTH: f32 = 186.0;
const LEAST_WIDTH: f32 = 128.0;
const HEIGHT: f32 = 68.0;
/// The height of the note under the buttons, in a column and in rows.
const NOTE_BESIDE: f32 = 104.0;
const NOTE_UNDER: f32 = 42.0;

/// The room of the bar, which depends only on how many buttons the rules declare.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::play) struct BarRoom {
    rect: Rect,
    /// 0 if there is no bar.
    slots: usize,
    columns: usize,
    is_beside: bool,
    /// The note has no room of its own, and takes that of the line under the board while it shows.
    borrows_line: bool,
}

/// The width that a bar of `slots` buttons would like beside the board.
pub(in crate::play) fn width_beside(slots: usize) -> f32 {
    if slots == 0 { 0.0 } else { WIDTH + MARGIN }
}

/// The least height of a bar of `slots` buttons beside the board.
pub(in crate::play) fn height_beside(slots: usize) -> f32 {
    slots as f32 * 46.0 + NOTE_BESIDE
}

impl BarRoom {
    /// A bar that has been given `rect`, beside the board.
    pub(in crate::play) fn column(rect: Rect, slots: usize) -> Self {
        Self {
            rect,
            slots,
            columns: 1,
            is_beside: true,
            borrows_line: false,
        }
    }

    /// Shares `room` between a board of this `aspect` and a bar of `slots` buttons. If it
    /// `may_borrow`, there is a line of text under `room` that can give way to the note.
    pub(in crate::play) fn share(
        room: Rect,
        aspect: f32,
        slots: usize,
        may_borrow: bool,
    ) -> (Rect, Self) {
        if slots == 0 {
            return (room.fit(aspect), Self::default());
        }
        let most = (((room.w + GAP) / (LEAST_WIDTH + GAP)) as usize).max(1);
        let rows = slots.div_ceil(most);
        let button = if rows > 2 || may_borrow {
            HEIGHT - 14.0
        } else {
            HEIGHT
        };
        let note = if may_borrow { 0.0 } else { NOTE_UNDER };
        let height = (rows as f32 * (button + GAP) - GAP + note).min(room.h / 2.0);
        let above = room.pad(0.0, (height + MARGIN) / 2.0).fit(aspect);
        let left = room.pad((WIDTH + MARGIN) / 2.0, 0.0).fit(aspect);
        let is_beside = left.w >= above.w && room.h >= height_beside(slots);
        let (board, rect, columns) = if is_beside {
            let board = left.offset(vec2(-(WIDTH + MARGIN) / 2.0, 0.0));
            (
                board,
                Rect::new(board.right() + MARGIN, room.y, WIDTH, room.h),
                1,
            )
        } else {
            let board = above.offset(vec2(0.0, -(height + MARGIN) / 2.0));
            let rect = Rect::new(room.x, board.bottom() + MARGIN, room.w, height);
            (board, rect, slots.div_ceil(rows))
        };
        (
            board,
            Self {
                rect,
                slots,
                columns,
                is_beside,
                borrows_line: may_borrow && !is_beside,
            },
        )
    }

    pub(super) fn borrows_line(&self) -> bool {
        self.borrows_line
    }

    /// Moves the room for a `line` of text up under the board, or under a bar that is there.
    pub(in crate::play) fn line_under(&self, board: Rect, mut line: Rect) -> Rect {
        line.y = board.bottom() + 8.0;
        if self.is_beside {
            line.cut_right(WIDTH + MARGIN);
        } else {
            line.y = line.y.max(self.rect.bottom() + 8.0);
        }
        line
    }

    /// The places of `count` buttons, and of the note under them.
    pub(super) fn places(&self, count: usize) -> (Vec<Rect>, Rect) {
        let (mut room, count) = (self.rect, count.min(self.slots).max(1));
        if self.is_beside {
            let height = (count as f32 * (HEIGHT + GAP) - GAP).min(room.h - NOTE_BESIDE);
            room.cut_top(((room.h - height) / 2.0).min(room.h - height - NOTE_BESIDE));
            let gap = if count > 8 { GAP / 2.0 } else { GAP };
            let buttons = room.cut_top(height).grid(1, count, gap).collect();
            return (buttons, room.cut_top(NOTE_BESIDE + 40.0));
        }
        room.h += NOTE_UNDER * f32::from(self.borrows_line);
        let (note, columns) = (room.cut_bottom(NOTE_UNDER), self.columns.clamp(1, count));
        let room = room.middle(columns as f32 * (WIDTH + GAP) - GAP, room.h);
        let rows = self.slots.div_ceil(self.columns.max(1)).max(1);
        (room.grid(columns, rows, GAP).take(count).collect(), note)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_that_borrows_the_line_leaves_no_band_over_it() {
        let room = Rect::new(0.0, 0.0, 640.0, 640.0);
        let (board, bar) = BarRoom::share(room, 1.0, 2, true);
        let (buttons, note) = bar.places(2);
        assert!(board.h > BarRoom::share(room, 1.0, 2, false).0.h + NOTE_UNDER);
        assert!((buttons[0].bottom() - room.bottom()).abs() < 1.0 && note.y > 639.0);
    }

    #[test]
    fn buttons_stay_in_the_room_and_off_the_board() {
        let is_in = |outer: Rect, inner: Rect| {
            let outer = outer.inset(-0.5);
            outer.contains(inner.origin()) && outer.contains(inner.origin() + inner.size())
        };
        for (w, h) in [
            (906.0, 692.0),
            (586.0, 932.0),
            (572.0, 540.0),
            (586.0, 400.0),
        ] {
            for (slots, aspect) in
                (1..=12).flat_map(|slots| [0.3, 1.0, 3.0].map(|aspect| (slots, aspect)))
            {
                let room = Rect::new(20.0, 30.0, w, h);
                let (board, bar) = BarRoom::share(room, aspect, slots, false);
                let (buttons, note) = bar.places(slots);
                assert!(is_in(room, board) && is_in(room, note) && buttons.len() == slots);
                for button in buttons {
                    assert!(is_in(room, button) && button.h >= 40.0 && button.w >= LEAST_WIDTH);
                    assert!(button.x >= board.right() || button.y >= board.bottom());
                }
            }
        }
    }
}
