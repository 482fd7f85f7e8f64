//! Draws the cards that the player must choose from.

use gridfall_sdl::{Align, Panel, Rect, Rgba, Vec2, vec2};
use gridfall_ui::{Cut, Device, SHADOW, Ui};

use super::parts::{self, Marked};
use super::{Offer, Offers};
use crate::play::command::Command;

/// A card at its full size. All that is on it shrinks with it.
const CARD: Vec2 = vec2(200.0, 290.0);
const GAP: f32 = 16.0;
const TITLE: f32 = 64.0;
/// Cards reach past the sides of a board that is narrower than this.
const LEAST_ROOM: Vec2 = vec2(560.0, 400.0);

impl Offers {
    pub(super) fn draw_cards(&self, ui: &mut Ui, board: Rect, marked: Marked) {
        let shade = ui.colors.shade.fade(ui.progress(self.cards_age, 0.0, 0.2));
        ui.plate(board, 18.0, shade);
        let size = vec2(board.w.max(LEAST_ROOM.x), board.h.max(LEAST_ROOM.y));
        let room = Rect::around(board.center(), size).inset(GAP);
        let count = self.cards.len();
        let scale_for = |columns: usize| {
            let grid = vec2(columns as f32, count.div_ceil(columns) as f32);
            let each = (room.size() - vec2(0.0, TITLE)) / grid / (CARD + Vec2::splat(GAP));
            each.x.min(each.y).min(1.0)
        };
        // Fewer rows read better, and are worth slightly smaller cards.
        let merit =
            |columns: usize| scale_for(columns) * 0.9_f32.powi(count.div_ceil(columns) as i32);
        let best = (1..=count)
            .rev()
            .max_by(|&a, &b| merit(a).total_cmp(&merit(b)));
        let columns = best.unwrap_or(1);
        let scale = scale_for(columns);
        let step = (CARD + Vec2::splat(GAP)) * scale;
        let mut room = room.middle(room.w, TITLE + step.y * count.div_ceil(columns) as f32);
        let title = room.cut_top(TITLE);
        ui.rising(self.cards_age, 0.0, |ui| {
            ui.label("actions.choose", title, ui.headline(36.0))
        });
        for (row, cards) in self.cards.chunks(columns).enumerate() {
            let line = room
                .cut_top(step.y)
                .middle(step.x * cards.len() as f32, step.y);
            for (column, (cell, offer)) in line.grid(cards.len(), 1, 0.0).zip(cards).enumerate() {
                let start = 0.05 * (row + column).min(6) as f32;
                let rect = Rect::around(cell.center(), CARD * scale);
                ui.rising(self.cards_age, start, |ui| card(ui, offer, rect, marked));
            }
        }
    }
}

fn card(ui: &mut Ui, offer: &Offer, rect: Rect, marked: Marked) {
    let (view, lang, colors, scale) = (&offer.view, ui.lang, ui.colors, rect.w / CARD.x);
    let opaque = Rgba {
        a: 255,
        ..colors.panel
    };
    let (label, radius) = (lang.get(&view.label), 22.0 * scale);
    ui.widget(
        parts::widget(Command::Action(view.index), label, rect),
        radius,
        |ui, lit| {
            let is_lit = view.is_legal && (lit || marked.selected == Some(view.index));
            let (fill, edge) = match (view.is_legal, is_lit) {
                (true, true) => (colors.button_hover, colors.accent),
                (true, false) => (colors.button, colors.board_edge),
                (false, _) => (opaque, colors.panel_edge),
            };
            let body = Panel::new(fill, ui.px(radius))
                .gradient(opaque.darken(0.1))
                .edge(ui.px(3.0), edge)
                .shadow(ui.px(14.0), SHADOW);
            ui.panel(rect, body);
            ui.faded(if view.is_legal { 1.0 } else { 0.45 }, |ui| {
                let mut room = rect.inset(14.0 * scale);
                if let Some(icon) = &view.icon {
                    let picture = room.cut_top(114.0 * scale).inset(3.0 * scale).fit(1.0);
                    ui.panel(
                        picture,
                        Panel::new(Rgba::BLACK.fade(0.28), ui.px(picture.w / 2.0)),
                    );
                    parts::icon(ui, icon, picture.inset(10.0 * scale), 1.0);
                }
                if !view.price.is_empty() {
                    parts::price(
                        ui,
                        view,
                        room.cut_bottom(28.0 * scale),
                        colors.text,
                        Align::Center,
                    );
                }
                let name = if view.text.is_some() {
                    room.cut_top(46.0 * scale)
                } else {
                    room
                };
                ui.text(label, name, ui.headline(27.0 * scale));
                if let Some(text) = &view.text {
                    ui.label(
                        text,
                        room,
                        ui.font((18.0 * scale).max(13.0)).centered().wrap(),
                    );
                }
            });
            marked.draw(ui, view, rect, radius);
            parts::count(ui, view, vec2(rect.right() + 4.0, rect.y - 4.0));
            if let Some(key) = offer
                .key
                .as_deref()
                .filter(|_| ui.focus.device != Device::Pad)
            {
                parts::key_tag(ui, key, vec2(rect.x - 4.0, rect.bottom() + 4.0));
            }
        },
    );
}
