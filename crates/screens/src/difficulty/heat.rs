//! The heat maps: choosing one, and laying it over the board.

use gridfall_core::Cell;
use gridfall_sdl::{Panel, Rect, Rgba};
use gridfall_session::{Heat, Insight};
use gridfall_ui::{Button, Cut, ROW, Ui};

use super::parts::{aside, rectangle, title};
use super::{Control, Findings};

fn color(share: f64) -> Rgba {
    let [red, green, blue] = Heat::color(share);
    Rgba::rgb(red, green, blue)
}

pub(super) fn draw_choices(ui: &mut Ui, column: &mut Rect, found: Findings, chosen: Option<Heat>) {
    let insight = found.insight();
    let mut beside = title(ui, column, "difficulty.heat");
    if let Some((map, insight)) = chosen.zip(insight).filter(|&(map, it)| it.has(map)) {
        aside(ui, beside.cut_right(40.0), &map.short(insight.hottest(map)));
        let scale = beside.cut_right(72.0).middle(72.0, 8.0);
        for (step, part) in (0_u8..).zip(scale.grid(12, 1, 0.0)) {
            rectangle(ui, part.pad(-0.3, 0.0), color(f64::from(step) / 11.0));
        }
        aside(ui, beside.pad(5.0, 0.0), "0");
    }
    let key = |map: Heat, part: &str| format!("difficulty.{}{part}", map.name());
    for (map, place) in Heat::ALL
        .into_iter()
        .zip(column.cut_top(ROW).grid(4, 1, 4.0))
    {
        let is_chosen = chosen == Some(map);
        let has_any = is_chosen || insight.is_none_or(|insight| insight.has(map));
        let button = Button::new(Control::Heat(map), "", key(map, ""));
        ui.small_button(place, button.accent_if(is_chosen).enabled(has_any));
        ui.tip(
            place,
            ui.lang
                .get(&key(map, if has_any { "_means" } else { "_none" })),
        );
    }
    if let Some(map) = chosen {
        let has_any = insight.is_none_or(|insight| insight.has(map));
        column.cut_top(4.0);
        let key = key(map, if has_any { "_means" } else { "_none" });
        ui.note(column, ui.lang.get(&key), ui.colors.text_dim);
    }
    if let Some(count @ 1..) = insight.map(|insight| insight.never_refilled().len()) {
        column.cut_top(4.0);
        let warning = ui
            .lang
            .fill("difficulty.never_refill", &[("count", &count)]);
        ui.note(column, &warning, ui.colors.accent);
    }
}

/// `place` gives each cell's pixels.
pub(super) fn draw_map(ui: &mut Ui, insight: &Insight, map: Heat, place: impl Fn(Cell) -> Rect) {
    if !insight.has(map) {
        return;
    }
    let (hottest, never_refilled) = (insight.hottest(map), insight.never_refilled());
    for cell in insight.cells {
        let (rect, value) = (ui.metrics.to_units(place(cell)), insight.heat(map, cell));
        if value == 0.0 {
            rectangle(ui, rect, color(0.0).fade(0.55));
            continue;
        }
        let share = value / hottest;
        rectangle(ui, rect, color(share).fade(0.8));
        if map == Heat::Empty && never_refilled.contains(&cell) {
            let ring =
                Panel::new(Rgba::CLEAR, ui.px(6.0)).edge(ui.px(3.5), Rgba::rgb(20, 184, 196));
            ui.panel(rect.inset(2.0), ring);
        }
        let ink = if share > 0.65 {
            color(0.0)
        } else {
            Rgba::WHITE
        };
        let style = ui
            .font_in((rect.h * 0.32).clamp(9.0, 22.0), ink)
            .bold()
            .centered();
        ui.text(&map.short(value), rect, style);
    }
}
