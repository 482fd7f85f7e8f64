//! What the panel's sections are made of.

use gridfall_sdl::{Align, Rect, Rgba};
use gridfall_ui::{Button, Cut, NumberField, ROW, SMALL, Ui};

use super::Control;

/// The height of a line of text.
pub(super) const LINE: f32 = 22.0;

/// A share as `64%`. Only none is 0%, and only all is 100%.
pub(super) fn percent(share: f64) -> String {
    let is_partial = 0.0 < share && share < 1.0;
    let rounded = (share * 100.0).round();
    format!(
        "{}%",
        if is_partial {
            rounded.clamp(1.0, 99.0)
        } else {
            rounded
        }
    )
}

/// Starts a section, and gives the room at the end of its title's line.
pub(super) fn title(ui: &mut Ui, column: &mut Rect, key: &str) -> Rect {
    column.cut_top(7.0);
    rectangle(ui, column.cut_top(1.0), ui.colors.text_dim.fade(0.25));
    let mut line = column.cut_top(26.0);
    let taken = ui.label(key, line, ui.font(SMALL + 1.0).bold());
    line.cut_left(taken.w + 10.0);
    line
}

/// Dim text at the end of `rect`.
pub(super) fn aside(ui: &mut Ui, rect: Rect, text: &str) {
    let style = ui.font_in(SMALL - 1.0, ui.colors.text_dim);
    ui.text(text, rect, style.align(Align::End));
}

pub(super) fn rectangle(ui: &mut Ui, rect: Rect, color: Rgba) {
    ui.canvas.fill(ui.metrics.to_pixels(rect), color);
}

/// A thin bar, filled to `share`.
pub(super) fn bar(ui: &mut Ui, rect: Rect, share: f64, color: Rgba) {
    let mut groove = rect.middle(rect.w, 8.0);
    rectangle(ui, groove, Rgba::BLACK.fade(0.35));
    rectangle(ui, groove.cut_left(groove.w * share as f32), color);
}

/// A line with a name, a bar and a figure. Without a `result` it waits for one.
pub(super) fn bar_line(
    ui: &mut Ui,
    mut line: Rect,
    name: &str,
    result: Option<(f64, String)>,
    color: Rgba,
) {
    let (share, figure) = result.unwrap_or((0.0, "…".to_owned()));
    ui.text(
        name,
        line.cut_left(line.w * 0.52).pad(1.0, 0.0),
        ui.font(SMALL - 1.0),
    );
    let style = ui.font(SMALL - 1.0).bold().align(Align::End);
    ui.text(&figure, line.cut_right(48.0), style);
    bar(ui, line.pad(4.0, 0.0), share, color);
}

/// A field for a wanted share in percent, and under it the button that brings it about.
pub(super) fn wish(
    ui: &mut Ui,
    column: &mut Rect,
    (control, key, wanted): (Control, &str, i64),
    grant: Button,
) {
    let mut row = column.cut_top(ROW + 4.0).cut_bottom(ROW);
    let field = NumberField::new(control, key, Some(wanted), 1..=99).step(5);
    ui.number_field(row.cut_right(104.0), field);
    ui.label(key, row, ui.font(SMALL - 1.0));
    button(ui, column, grant);
}

pub(super) fn button(ui: &mut Ui, column: &mut Rect, button: Button) {
    ui.small_button(column.cut_top(ROW + 4.0).cut_bottom(ROW), button);
}
