//! The card on a map with the player's boosters, and with what the next stars bring.

use std::collections::BTreeMap;

use gridfall_sdl::{Align, Paint, Rect, Vec2, vec2};
use gridfall_ui::{Cut, Ui};

use crate::shared::Standing;

pub(super) const WIDTH: f32 = 560.0;
pub(super) const HEIGHT: f32 = 92.0;
const ICON: f32 = 52.0;
/// More kinds than this in one row would be too small to see.
const MOST_KINDS: usize = 8;

pub(super) fn draw(ui: &mut Ui, rect: Rect, standing: Standing) {
    ui.card(rect, 22.0);
    let mut room = rect.pad(18.0, 7.0);
    let caption = ui.caption(18.0).align(Align::Start);
    let to_come = standing.rewards().1;
    let mut tip = None;
    let is_pointed_at =
        |ui: &Ui, part: Rect| ui.focus.pointer().is_some_and(|at| part.contains(at));
    if let Some(next) = to_come.first() {
        let mut part = room.cut_right(262.0);
        if is_pointed_at(ui, part) {
            let boosters = standing.route.list(ui.lang, &next.boosters);
            tip = Some(ui.lang.fill(
                "map.reward",
                &[("stars", &next.stars), ("boosters", &boosters)],
            ));
        }
        ui.label("map.next_reward", part.cut_top(24.0), caption);
        let icons = part.cut_right(ICON * next.boosters.len().min(2) as f32);
        boosters(ui, icons, standing, &next.boosters);
        part.cut_right(8.0);
        stars_to_go(ui, part, standing.stars(), next.stars);
        room.cut_right(12.0);
    }
    let stock = standing.stock();
    if is_pointed_at(ui, room) && !stock.is_empty() {
        tip = Some(standing.route.list(ui.lang, &stock));
    }
    ui.label("map.stock", room.cut_top(24.0), caption);
    if stock.is_empty() {
        ui.icon("gift", room.cut_left(36.0).center(), 32.0, ui.colors.accent);
        room.cut_left(8.0);
        let key = if to_come.is_empty() {
            "map.all_spent"
        } else {
            "map.no_stock"
        };
        ui.label(key, room, ui.font(20.0).bold());
    }
    boosters(ui, room, standing, &stock);
    if let Some(tip) = tip {
        let card = Rect::new(rect.x, rect.y - 46.0, rect.w, 40.0);
        ui.card(card, 14.0);
        ui.text(&tip, card.pad(14.0, 0.0), ui.font(20.0).bold().centered());
    }
}

/// A bar that fills as the player's `stars` rise `to` those of the next reward.
fn stars_to_go(ui: &mut Ui, room: Rect, stars: u32, to: u32) {
    let mut bar = room.middle(room.w, 30.0);
    let star = bar.cut_left(16.0).center() + vec2(8.0, -1.0);
    let share = stars as f32 / to as f32;
    ui.meter(bar, share, ui.colors.good.darken(0.15));
    ui.sprite_at("star-full", star, 40.0, Paint::PLAIN);
    let count = (ui.lang).fill("menu.out_of", &[("have", &stars), ("need", &to)]);
    bar.cut_left(16.0);
    ui.text(&count, bar, ui.headline_in(19.0, ui.colors.text));
}

/// A row of boosters, each with its number.
fn boosters(ui: &mut Ui, mut room: Rect, standing: Standing, counts: &BTreeMap<String, u32>) {
    let side = ICON.min(room.w / counts.len().clamp(1, MOST_KINDS) as f32);
    for (name, &count) in counts.iter().take(MOST_KINDS) {
        let cell = room.cut_left(side).middle(side - 4.0, side - 4.0);
        let icon = standing.route.look(name).icon;
        if icon.is_empty() {
            ui.icon("gift", cell.center(), cell.w * 0.8, ui.colors.accent);
        }
        for sprite in icon {
            let rect = ui.metrics.to_pixels(cell.fit(sprite.aspect()));
            ui.canvas.picture(&sprite, rect, Paint::PLAIN);
        }
        let tag = Rect::around(
            vec2(cell.right() - 9.0, cell.bottom() - 8.0),
            Vec2::splat(25.0),
        );
        ui.plate(tag, 12.5, ui.colors.accent);
        let style = ui.font_in(19.0, ui.colors.accent_text).bold().centered();
        ui.text(&count.to_string(), tag.pad(2.0, 0.0), style);
    }
}
