//! What goals and widgets are drawn from: a well with an icon, a label and a bar.

use gridfall_sdl::{Align, Paint, Rect, Rgba, Vec2, vec2};
use gridfall_ui::{Cut, Ui};

use super::legible;

/// In a narrower tile the label has the whole width, and the icon stands under it.
const WIDE: f32 = 190.0;
/// In a higher tile, the count has a line of its own over the bar.
const HIGH: f32 = 60.0;

/// The places in a tile.
pub(super) struct Tile {
    /// A square. It is empty in a tile without an icon.
    pub(super) icon: Rect,
    pub(super) label: Rect,
    pub(super) value: Rect,
}

impl Tile {
    /// Draws the well, and divides it. The value is at most `value_height` high under a label.
    pub(super) fn draw(
        ui: &mut Ui,
        rect: Rect,
        has_icon: bool,
        has_label: bool,
        value_height: f32,
    ) -> Self {
        ui.well(rect, (rect.h * 0.25).min(16.0));
        let mut room = rect.pad(7.0, ((rect.h - 38.0) / 4.0).clamp(1.0, 7.0));
        let icon_in = |room: &mut Rect| {
            let side = room.h.min(60.0).min(room.w * 0.4);
            if !has_icon {
                *room = room.pad(3.0, 0.0);
                return room.cut_left(0.0);
            }
            let icon = room.cut_left(side).middle(side, side);
            room.cut_left(6.0);
            icon
        };
        let label_in = |room: &mut Rect| {
            let height = (room.h - value_height).max(18.0_f32.min(room.h / 2.0));
            room.cut_top(if has_label { height } else { 0.0 })
        };
        let (icon, label);
        if rect.w >= WIDE || !has_icon || value_height == 0.0 {
            icon = icon_in(&mut room);
            label = label_in(&mut room);
        } else {
            label = label_in(&mut room);
            icon = icon_in(&mut room);
        }
        Self {
            icon,
            label,
            value: room,
        }
    }

    /// The height under a label that a bar and its count would like, in a tile at `rect`.
    pub(super) fn bar_height(rect: Rect) -> f32 {
        if rect.h >= HIGH { 34.0 } else { 21.0 }
    }

    pub(super) fn draw_label(&self, ui: &mut Ui, text: &str) {
        let style = ui.font_in(legible(ui, 15.0), ui.colors.text_dim).bold();
        let has_two_lines = self.label.h >= 29.0;
        ui.text(
            text,
            self.label,
            if has_two_lines { style.wrap() } else { style },
        );
    }

    /// Draws `sprites` as the icon, swollen by `pulse`.
    pub(super) fn draw_icon(&self, ui: &mut Ui, sprites: &[String], pulse: f32) {
        draw_sprites(ui, sprites, self.icon.center(), self.icon.w, pulse);
    }

    /// Draws a bar that is filled to `share`, with `count` over it or else beside it.
    pub(super) fn draw_bar(&self, ui: &mut Ui, count: &str, share: f32, ink: Rgba, fill: Rgba) {
        let mut room = self.value;
        if room.h >= 32.0 {
            room = room.middle(room.w, 40.0);
            let thickness = room.h - 23.0;
            ui.meter(
                room.cut_bottom(thickness.min(15.0)).cut_left(room.w - 4.0),
                share,
                fill,
            );
            ui.text(count, room, ui.font_in(21.0, ink).bold());
            return;
        }
        let style = ui.font_in(16.0, ink).bold().align(Align::End);
        // Going by the longest count of this kind keeps the bar's length from changing with it.
        let longest = count.rsplit(' ').next().unwrap_or_default();
        let letters = (2 * longest.len() + 2).max(count.len() - 1);
        let width = (letters as f32 * 8.6).min(room.w * 0.68);
        ui.text(count, room.cut_right(width), style);
        room.cut_right(4.0);
        ui.meter(
            room.middle(room.w, 11.0).offset(vec2(0.0, 1.0)),
            share,
            fill,
        );
    }
}

/// Draws `sprites`, bottom first, in a square.
pub(super) fn draw_sprites(ui: &mut Ui, sprites: &[String], at: Vec2, side: f32, pulse: f32) {
    for name in sprites {
        // Icons fill their square, where pieces leave a margin.
        let share = if name.starts_with("icon-") { 0.72 } else { 1.0 };
        ui.sprite_at(
            name,
            at,
            side * share,
            Paint::PLAIN.scale(1.0 + 0.3 * pulse),
        );
    }
}

/// `have` out of `need`, in words.
pub(super) fn count(ui: &Ui, have: i64, need: i64) -> String {
    let (have, need) = (ui.lang.number(have), ui.lang.number(need));
    ui.lang
        .fill("menu.out_of", &[("have", &have), ("need", &need)])
}
