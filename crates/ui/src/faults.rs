//! The panel that shows a fault.

use gridfall_content::Diagnostic;
use gridfall_sdl::{Align, Panel, Rect, Rgba};

use crate::layout::Cut;
use crate::ui::{SHADOW, Ui};

/// The heights of a fault's advice, and of each call under it.
const ADVICE: f32 = 42.0;
const CALL: f32 = 20.0;

/// The height that [`draw_faults`] needs.
pub fn faults_height(faults: &[&Diagnostic]) -> f32 {
    faults.first().map_or(0.0, |fault| {
        let code = if fault.location.is_some() { 38.0 } else { 0.0 };
        let help = help_lines(fault).len().checked_sub(1);
        96.0 + code + help.map_or(0.0, |calls| ADVICE + calls as f32 * CALL)
    })
}

/// The lines of a fault's help: its advice, and then any calls that led to it. Of many calls,
/// the first and the last say most. The terminal has them all.
fn help_lines(fault: &Diagnostic) -> Vec<&str> {
    let mut lines: Vec<_> = fault.help.iter().flat_map(|help| help.lines()).collect();
    if lines.len() > 5 {
        lines.splice(2..lines.len() - 2, ["…"]);
    }
    lines
}

/// Draws the first of `faults`: its place, cause, source line and mend.
pub fn draw_faults(ui: &mut Ui, rect: Rect, faults: &[&Diagnostic]) {
    let Some(fault) = faults.first() else { return };
    let bad = ui.colors.bad;
    let look = Panel::new(Rgba::rgb(28, 12, 20), ui.px(14.0)).edge(ui.px(2.5), bad);
    ui.panel(rect, look.shadow(ui.px(10.0), SHADOW));
    let mut room = rect.pad(16.0, 10.0);
    let mut line = room.cut_top(28.0);
    ui.icon("cross", line.cut_left(20.0).center(), 20.0, bad);
    line.cut_left(8.0);
    if faults.len() > 1 {
        let more = ui
            .lang
            .fill("fault.more", &[("count", &(faults.len() - 1))]);
        ui.text(
            &more,
            line.cut_right(110.0),
            ui.font_in(16.0, bad).align(Align::End),
        );
    }
    let place = fault
        .place()
        .unwrap_or_else(|| ui.lang.get("fault.error").to_owned());
    let fitting = (line.w / 10.0) as usize;
    ui.text(
        &tail(&place, fitting),
        line,
        ui.font_in(17.0, bad.lighten(0.35)).mono(),
    );
    ui.text(
        &quoted(&fault.message),
        room.cut_top(48.0),
        ui.font_in(19.0, Rgba::WHITE).bold().wrap(),
    );
    if let Some(at) = &fault.location {
        let code = room.cut_top(38.0).pad(0.0, 2.0);
        ui.plate(code, 6.0, Rgba::BLACK.fade(0.6));
        let style =
            gridfall_sdl::TextStyle::new(ui.px(17.0).round(), Rgba::rgb(230, 230, 240)).mono();
        let letter = ui.measure("0123456789", style, 0.0).x / 10.0;
        // A long line scrolls, to keep the fault in view.
        let skipped = (at.indent + at.width.min(20) + 4).saturating_sub((code.w / letter) as usize);
        let shown: String = at.source_line.chars().skip(skipped).collect();
        ui.clipped(code, |ui| {
            let code = code.pad(10.0, 0.0);
            let x = code.x + at.indent.saturating_sub(skipped) as f32 * letter;
            let mark = Rect::new(x, code.y + 4.0, at.width as f32 * letter, code.h - 8.0);
            ui.plate(mark, 3.0, bad.fade(0.35));
            ui.plate(
                Rect {
                    y: mark.bottom() - 2.0,
                    h: 3.0,
                    ..mark
                },
                1.0,
                bad,
            );
            ui.text(&shown, code, style);
        });
    }
    if let [advice, calls @ ..] = &help_lines(fault)[..] {
        ui.text(
            &quoted(advice),
            room.cut_top(ADVICE),
            ui.font_in(16.0, ui.colors.good).wrap(),
        );
        for call in calls {
            ui.text(
                &quoted(call),
                room.cut_top(CALL),
                ui.font_in(15.0, ui.colors.text_dim),
            );
        }
    }
}

/// A diagnostic's text with quotation marks for its backticks, which look like stray accents.
pub fn quoted(text: &str) -> String {
    let mut marks = ['‘', '’'].into_iter().cycle();
    text.chars()
        .filter_map(|letter| {
            if letter == '`' {
                marks.next()
            } else {
                Some(letter)
            }
        })
        .collect()
}

/// The last `length` characters of `text`. In a path, the end says the most.
fn tail(text: &str, length: usize) -> String {
    match text.chars().count().saturating_sub(length) {
        0 => text.to_owned(),
        excess => "…".chars().chain(text.chars().skip(excess + 1)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_chain_of_calls_keeps_its_ends_and_the_panel_its_size() {
        let fault = |help| Diagnostic::error("it failed").with_help(help);
        let deep = fault("mend it\na\nb\nc\nd\ne\nf");
        assert_eq!(help_lines(&deep), ["mend it", "a", "…", "e", "f"]);
        assert_eq!(
            faults_height(&[&deep]) - faults_height(&[&fault("mend it")]),
            4.0 * CALL
        );
    }
}
