//! A level's heat maps, as inline SVG.

use gridfall_solve::{Heat, Insight};

use super::super::reasons::describe;

const CELL: u32 = 32;
/// A narrower board is drawn at the scale of one this wide.
const LEAST_COLUMNS: u8 = 8;

/// A figure for each map that says something.
pub(super) fn maps(insight: &Insight) -> String {
    let shown = Heat::ALL.into_iter().filter(|&map| insight.has(map));
    shown.map(|map| figure(insight, map)).collect()
}

fn figure(insight: &Insight, map: Heat) -> String {
    let ((title, unit), hottest) = (describe(map), insight.hottest(map));
    let never_refilled = insight.never_refilled();
    let cells = insight.cells.iter().map(|cell| {
        let [x, y] = [cell.x(), cell.y()].map(|at| u32::from(at) * CELL);
        let place = format!(r#"x="{}" y="{}" width="30" height="30" rx="5""#, x + 1, y + 1);
        let value = insight.heat(map, cell);
        if value == 0.0 {
            return format!(r#"<rect class="cold" {place}/>"#);
        }
        let ([red, green, blue], short) = (Heat::color(value / hottest), map.short(value));
        let (class, note) = match map == Heat::Empty && never_refilled.contains(&cell) {
            true => (r#" class="never""#, ", and it never refills"),
            false => ("", ""),
        };
        format!(
            r##"<rect{class} {place} fill="#{red:02x}{green:02x}{blue:02x}"><title>{cell}: {short}{note}</title></rect><text class="{ink}" x="{}" y="{}">{short}</text>"##,
            x + CELL / 2,
            y + CELL / 2 + 4,
            short = short.replace('<', "&lt;"),
            ink = if value / hottest > 0.65 { "dark" } else { "light" },
        )
    });
    let (columns, rows) = insight.size;
    let [width, height] = [columns.max(LEAST_COLUMNS), rows].map(|cells| u32::from(cells) * CELL);
    let ring = match map == Heat::Empty && !never_refilled.is_empty() {
        true => "; a ringed cell never refills",
        false => "",
    };
    format!(
        r#"<figure class="heat"><figcaption><b>{title}</b><span>{unit}{ring}</span></figcaption><svg viewBox="0 0 {width} {height}" role="img" aria-label="{title}">{}</svg></figure>"#,
        cells.collect::<String>()
    )
}
