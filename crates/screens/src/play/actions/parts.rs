//! What buttons and cards are both made of.

use gridfall_core::{ActionView, Icon};
use gridfall_sdl::{Align, Paint, Panel, Rect, Rgba, Vec2, vec2};
use gridfall_ui::{Cut, Role, SHADOW, Ui, Widget};

use crate::play::command::Command;

/// What stands out among the buttons or the cards. Each is a place in the catalog's actions.
#[derive(Clone, Copy)]
pub(super) struct Marked {
    pub(super) armed: Option<usize>,
    pub(super) hinted: Option<usize>,
    pub(super) selected: Option<usize>,
}

/// Keys and the controller reach actions through the play screen, which has the arrows.
pub(super) fn widget(command: Command, label: &str, rect: Rect) -> Widget {
    Widget {
        action: command.into(),
        rect,
        label: label.to_owned(),
        role: Role::PointerOnly,
    }
}

impl Marked {
    /// The ring around what is selected, or else the glow of a hint.
    pub(super) fn draw(&self, ui: &mut Ui, view: &ActionView, rect: Rect, radius: f32) {
        let (accent, ring) = (
            ui.colors.accent,
            Panel::new(Rgba::CLEAR, ui.px(radius + 4.0)),
        );
        if self.hinted == Some(view.index) {
            let breath = if ui.motion.reduced {
                1.0
            } else {
                0.8 + 0.2 * (ui.decoration_time() * 6.0).sin()
            };
            let glow = ring
                .edge(ui.px(4.5), accent.lighten(0.4))
                .glow(ui.px(18.0), accent);
            ui.faded(breath, |ui| ui.panel(rect.inset(-4.0), glow));
        }
        if self.selected == Some(view.index) {
            ui.panel(
                rect.inset(-4.0),
                ring.edge(ui.px(3.5), Rgba::WHITE)
                    .glow(ui.px(8.0), accent.fade(0.9)),
            );
        }
    }
}

pub(super) fn icon(ui: &mut Ui, icon: &Icon, rect: Rect, opacity: f32) {
    for name in &icon.sprites {
        // Icons fill their square, where pieces leave a margin.
        let share = if name.starts_with("icon-") { 0.72 } else { 1.0 };
        ui.sprite_at(
            name,
            rect.center(),
            rect.w.min(rect.h) * share,
            Paint::PLAIN.alpha(opacity),
        );
    }
}

/// The amounts of a price in one line, each after its icon.
pub(super) fn price(ui: &mut Ui, view: &ActionView, mut line: Rect, ink: Rgba, align: Align) {
    let amounts: Vec<_> = view
        .price
        .iter()
        .map(|(amount, icon)| (ui.lang.number(*amount), icon))
        .collect();
    let in_heights = |(amount, icon): &(String, &Option<Icon>)| {
        f32::from(icon.is_some()) + 0.48 * amount.len() as f32 + 0.3
    };
    let length: f32 = amounts.iter().map(in_heights).sum();
    let height = line.h.min(line.w / length.max(1.0));
    if align != Align::Start {
        line = line.middle(length * height, line.h);
    }
    for part in &amounts {
        let mut room = line.cut_left(in_heights(part) * height);
        if let Some(picture) = part.1 {
            icon(ui, picture, room.cut_left(height), 1.0);
        }
        let style = ui.font_in(height * 0.78, ink).bold().align(Align::Start);
        ui.text(&part.0, room.pad(height * 0.08, 0.0), style);
    }
}

/// The name of a key or a controller button, on a plate at the bottom left `corner`,
/// as far as can be from the count.
pub(super) fn key_tag(ui: &mut Ui, name: &str, corner: Vec2) {
    let name = match name {
        "space" => ui.lang.get("actions.space").to_owned(),
        _ => name.to_uppercase(),
    };
    let style = ui.font_in(14.0, ui.colors.accent_text).bold().centered();
    let width = (ui.measure(&name, style, 0.0).x + 12.0).max(22.0);
    let plate = Rect::new(corner.x, corner.y - 22.0, width, 22.0);
    ui.plate(plate, 7.0, ui.colors.text);
    ui.text(&name, plate, style);
}

/// An action's count, in a badge at the top right `corner`.
pub(super) fn count(ui: &mut Ui, view: &ActionView, corner: Vec2) {
    let Some(count) = view.count else { return };
    let times = if count < 0 { "" } else { "×" };
    let text = format!("{times}{}", ui.lang.number(count));
    let width = (14.0 + 10.0 * text.chars().count() as f32).clamp(26.0, 70.0);
    let badge = Rect::around(corner + vec2(-width / 2.0, 12.0), vec2(width, 24.0));
    let fill = if count > 0 {
        ui.colors.accent
    } else {
        ui.colors.text_dim
    };
    ui.panel(
        badge,
        Panel::new(fill, ui.px(12.0)).shadow(ui.px(3.0), SHADOW),
    );
    ui.text(
        &text,
        badge.pad(3.0, 0.0),
        ui.font_in(16.0, ui.colors.accent_text).bold().centered(),
    );
}
