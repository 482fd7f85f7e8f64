//! Cards under headings, a page at a time.

use gridfall_sdl::{Align, Rect};
use gridfall_ui::{Cut, Paging, Ui};

const GAP: f32 = 8.0;
const HEADING: f32 = 38.0;

/// How much larger than usual text must be here, so that it can be read in a small window.
pub(super) fn zoom(ui: &Ui) -> f32 {
    (0.68 / ui.metrics.scale).clamp(1.0, 1.4)
}

pub(super) struct Section<T> {
    pub(super) title: String,
    /// A few words at the other end of the heading.
    pub(super) note: String,
    pub(super) items: Vec<T>,
}

/// The least width and the height of a card.
pub(super) type CardSize = (f32, f32);

/// Draws one page of `sections`, each item with `card`.
pub(super) fn draw<T>(
    ui: &mut Ui,
    room: Rect,
    sections: &[Section<T>],
    (width, height): CardSize,
    paging: &mut Paging,
    mut card: impl FnMut(&mut Ui, Rect, &T),
) {
    let zoom = zoom(ui);
    let columns = ((room.w + GAP) / (width * zoom + GAP)).max(1.0) as usize;
    let (heading, height) = (HEADING * zoom, height * zoom + GAP);
    let placed = place(sections, columns, room.h + GAP, (heading, height));
    let pages = placed.last().map_or(0, |row| row.page + 1);
    let page = paging.fit(pages, 1, 0).start;
    for row in placed.iter().filter(|row| row.page == page) {
        let section = &sections[row.section];
        if row.has_heading {
            let rect = Rect::new(room.x, room.y + row.top - heading, room.w, heading - 4.0);
            let title = ui.font_in(22.0 * zoom, ui.colors.accent).bold();
            let mut rect = rect.pad(8.0, 0.0);
            let note = rect.cut_right(130.0 * zoom);
            ui.text(
                &section.note,
                note,
                ui.caption(18.0 * zoom).align(Align::End),
            );
            ui.text(&section.title, rect, title);
        }
        let cells = Rect::new(room.x, room.y + row.top, room.w, height - GAP).grid(columns, 1, GAP);
        for (rect, item) in cells.zip(&section.items[row.first..]) {
            card(ui, rect, item);
        }
    }
}

#[derive(Debug, PartialEq)]
struct Row {
    page: usize,
    top: f32,
    section: usize,
    /// Its first item.
    first: usize,
    has_heading: bool,
}

/// A section that goes on over the page has its heading there again.
fn place<T>(
    sections: &[Section<T>],
    columns: usize,
    room: f32,
    (heading, height): (f32, f32),
) -> Vec<Row> {
    let (mut rows, mut page, mut top) = (Vec::new(), 0, 0.0);
    for (section, of) in sections.iter().enumerate() {
        for first in (0..of.items.len()).step_by(columns) {
            let needed = height + if first == 0 { heading } else { 0.0 };
            if top > 0.0 && top + needed > room {
                (page, top) = (page + 1, 0.0);
            }
            let has_heading = first == 0 || top == 0.0;
            top += if has_heading { heading } else { 0.0 };
            rows.push(Row {
                page,
                top,
                section,
                first,
                has_heading,
            });
            top += height;
        }
    }
    rows
}
