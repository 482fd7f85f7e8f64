//! A paged list: of packs, replays or saved games.

use gridfall_sdl::{Align, Paint, Rect};
use gridfall_ui::{Action, Cut, Paging, Role, Ui, Widget, shorten};

use super::parts::draw_star_count;

const ROW_HEIGHT: f32 = 112.0;
const GAP: f32 = 14.0;

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) action: Action,
    pub(super) sprite: String,
    pub(super) title: String,
    pub(super) detail: String,
    pub(super) stars: Option<String>,
}

pub(super) fn draw(ui: &mut Ui, mut room: Rect, rows: &[Row], paging: &mut Paging, age: f32) {
    let pager = room.cut_bottom(64.0);
    let fitting = ((room.h / (ROW_HEIGHT + GAP)) as usize).max(1);
    let columns = if ui.is_portrait() || rows.len() <= fitting {
        1
    } else {
        2
    };
    let shown = &rows[paging.fit(rows.len(), columns * fitting, 0)];
    let lines = rows.len().div_ceil(columns).clamp(1, fitting);
    let width = if columns == 1 { 680.0 } else { 1100.0 };
    let cells = room
        .middle(width, lines as f32 * (ROW_HEIGHT + GAP) - GAP)
        .grid(columns, lines, GAP);
    for (index, (rect, row)) in cells.zip(shown).enumerate() {
        ui.rising(age, index as f32 * 0.03, |ui| draw_row(ui, rect, row));
    }
    paging.draw(ui, pager);
    if let Some(first) = shown.first() {
        ui.prefer(first.action.clone());
    }
}

/// Says, in the text for `key`, why there is no list.
pub(super) fn nothing(ui: &mut Ui, room: Rect, key: &str) {
    let card = room.middle(560.0, 170.0);
    ui.card(card, 24.0);
    ui.label(key, card.inset(24.0), ui.font(22.0).centered().wrap());
}

fn draw_row(ui: &mut Ui, rect: Rect, row: &Row) {
    let widget = Widget {
        action: row.action.clone(),
        rect,
        label: row.title.clone(),
        role: Role::Button,
    };
    ui.widget(widget, 22.0, |ui, lit| {
        ui.card(rect, 22.0);
        if lit {
            ui.plate(rect.inset(2.5), 20.0, ui.colors.button_hover.fade(0.55));
        }
        let mut room = rect.inset(14.0);
        let emblem = room.cut_left(room.h);
        ui.well(emblem, 16.0);
        let side = if row.sprite.starts_with("icon-") {
            48.0
        } else {
            68.0
        };
        ui.sprite_at(&row.sprite, emblem.center(), side, Paint::PLAIN);
        room.cut_left(16.0);
        let mut line = room.cut_top(if row.detail.is_empty() { room.h } else { 38.0 });
        if let Some(stars) = &row.stars {
            draw_star_count(ui, line.cut_right(124.0), stars);
        }
        ui.text(&shorten(&row.title, 44), line, ui.font(25.0).bold());
        ui.text(
            &row.detail,
            room,
            ui.font_in(18.0, ui.colors.text_dim)
                .valign(Align::Start)
                .wrap(),
        );
    });
}
