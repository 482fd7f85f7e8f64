//! The `path` gesture: which cells a trail takes in.

use gridfall_core::{Board, Cell, Gesture, Move};

use super::gesture::GestureResult;
use super::tester::MoveTester;
use crate::audio::Cue;

/// Takes `trail` back to `cell`, or on to it.
pub(super) fn extend_trail(
    trail: &mut Vec<Cell>,
    cell: Cell,
    tester: &mut MoveTester,
    board: &Board,
) -> GestureResult {
    if let Some(index) = trail.iter().position(|&other| other == cell) {
        // Crossing the trail further back is more often a slip than a wish to lose all since.
        if index + 2 != trail.len() {
            return GestureResult::Nothing;
        }
        trail.pop();
    } else {
        let longer = [&trail[..], &[cell]].concat();
        if Gesture::Path.fits(&longer).is_err() || is_slip(&longer, tester, board) {
            return GestureResult::Nothing;
        }
        *trail = longer;
    }
    GestureResult::Sound(Cue::new("select").raised((trail.len() as f32 - 1.0).min(16.0)))
}

/// Whether the last cell of `trail` was only brushed on the way to another.
///
/// The rules judge whole moves, and a trail that they refuse may just be too short. So a cell is
/// passed over only if it changes the colour, every listed move keeps to one colour, and the
/// trail is legal neither as it is nor with one more cell.
fn is_slip(trail: &[Cell], tester: &mut MoveTester, board: &Board) -> bool {
    let &[.., before, cell] = trail else {
        return false;
    };
    let is_one_color = |cells: &[Cell]| {
        let color = cells.first().and_then(|&first| board.color(first));
        color.is_some() && cells.iter().all(|&other| board.color(other) == color)
    };
    if is_one_color(&[before, cell]) || !tester.listed().all(|made| is_one_color(made.cells())) {
        return false;
    }
    let around = (-1..=1).flat_map(|dx| (-1..=1).filter_map(move |dy| cell.offset(dx, dy)));
    let onward = around.map(|next| [trail, &[next]].concat());
    !std::iter::once(trail.to_vec())
        .chain(onward)
        .filter_map(|cells| Move::path(&cells))
        .any(|made| tester.takes(made))
}
