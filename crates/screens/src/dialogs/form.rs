//! The parts that dialogs are made of.

use gridfall_sdl::{Rect, vec2};
use gridfall_ui::{Back, Button, Cut, Ui};

const ROW: f32 = 54.0;
const GAP: f32 = 8.0;
pub(crate) const BUTTON: f32 = 64.0;
/// The height of a dialog's banner and margins.
pub(crate) const FRAME: f32 = 82.0;

/// A dialog of `count` rows, which `draw` fills, above a row of buttons.
pub(crate) fn form(
    ui: &mut Ui,
    age: f32,
    title: &str,
    count: usize,
    closing: Vec<Button>,
    draw: impl FnOnce(&mut Ui, &[Rect]),
) {
    // Many rows are squeezed, to leave room for the banner.
    let most = ui.screen().h - 56.0 - FRAME - 20.0 - BUTTON;
    let height = (count as f32 * (ROW + GAP) - GAP).min(most);
    ui.dialog(
        age,
        vec2(600.0, FRAME + height + 20.0 + BUTTON),
        ui.lang.get(title),
        |ui, mut room| {
            let rows: Vec<_> = room.cut_top(height).grid(1, count, GAP).collect();
            draw(ui, &rows);
            buttons(ui, room.cut_bottom(BUTTON), closing);
        },
    );
}

pub(crate) fn buttons(ui: &mut Ui, rect: Rect, buttons: Vec<Button>) {
    let cells = rect
        .middle(buttons.len() as f32 * 240.0, rect.h)
        .grid(buttons.len(), 1, 14.0);
    for (cell, button) in cells.zip(buttons) {
        ui.button(cell, button);
    }
}

pub(crate) fn done() -> Vec<Button> {
    vec![Button::new(Back, "check", "menu.done").accent()]
}

pub(crate) fn cancel() -> Button {
    Button::new(Back, "back", "menu.back")
}
