//! The tiles of the widgets that scripts declare.

use std::sync::Arc;

use gridfall_core::{Icon, Tint, Widget, WidgetValue};
use gridfall_sdl::{Align, Rect, Rgba, Vec2, vec2};
use gridfall_ui::{Cut, Ui};

use super::changes::WidgetChanges;
use super::flow::{Group, Placed};
use super::tile::{Tile, count, draw_sprites};

/// Icons in a row shrink to this, and those that still do not fit are only counted.
const LEAST_ICON: f32 = 18.0;

/// `widgets` as they stand: each group together, where its first widget is.
pub(super) fn in_order(widgets: &[Widget]) -> Vec<&Widget> {
    let mut ordered: Vec<_> = widgets.iter().collect();
    // Those without a group come first, or they would seem to belong to the title above them.
    ordered.sort_by_key(|widget| {
        let is_kin = |other: &Widget| other.group.is_some() && other.group == widget.group;
        widgets.iter().position(is_kin)
    });
    ordered
}

/// The room that `ordered` widgets would like.
pub(super) fn groups(ordered: &[&Widget]) -> Vec<Group> {
    let height = |widget: &&Widget| match &widget.value {
        WidgetValue::Icons(_) if widget.label.is_some() => 1.25,
        WidgetValue::Text(text) if text.chars().count() > 24 => 1.4,
        _ => 1.0,
    };
    let group = |widgets: &[&Widget]| Group {
        title: widgets[0].group.clone(),
        heights: widgets.iter().map(height).collect(),
    };
    ordered
        .chunk_by(|a, b| a.group == b.group)
        .map(group)
        .collect()
}

/// Draws `ordered` widgets, and returns where things fly to for each.
pub(super) fn draw(
    ui: &mut Ui,
    ordered: &[&Widget],
    placed: &Placed,
    changes: &WidgetChanges,
) -> Vec<(Arc<str>, Vec2)> {
    for (title, rect) in &placed.titles {
        let style = ui.font_in(16.0, ui.colors.accent).bold();
        ui.label(title, rect.pad(6.0, 0.0).offset(vec2(0.0, -1.0)), style);
    }
    let draw = |(widget, &rect): (&&Widget, &Rect)| {
        // Without its title, a group is named in each of its labels.
        let group = widget.group.as_ref().filter(|_| placed.titles.is_empty());
        let words = [group, widget.label.as_ref()].into_iter().flatten();
        let words: Vec<_> = words.map(|text| ui.lang.get(text)).collect();
        let spot = draw_widget(ui, rect, widget, &words.join(" · "), changes);
        (widget.name.clone(), spot)
    };
    ordered.iter().zip(&placed.tiles).map(draw).collect()
}

fn draw_widget(
    ui: &mut Ui,
    rect: Rect,
    widget: &Widget,
    label: &str,
    changes: &WidgetChanges,
) -> Vec2 {
    let (share, pulse) = changes.share_and_pulse(ui, widget);
    let color = widget.color.and_then(|tint| match tint {
        Tint::Gem(color) => ui.colors.gem(color.name()),
        Tint::Rgba([r, g, b, a]) => Some(Rgba::new(r, g, b, a)),
    });
    // A gem's own colour is too dark to read on the card.
    let ink = color.map_or(ui.colors.text, |color| color.lighten(0.35));
    let value_height = match widget.value {
        WidgetValue::Meter(..) => Tile::bar_height(rect),
        _ => rect.h,
    };
    let has_icon = widget.icon.is_some();
    let tile = Tile::draw(ui, rect, has_icon, !label.is_empty(), value_height);
    if let Some(icon) = &widget.icon {
        tile.draw_icon(ui, &icon.sprites, pulse);
    }
    if !label.is_empty() {
        tile.draw_label(ui, label);
    }
    let room = tile.value;
    match &widget.value {
        &WidgetValue::Meter(have, most) => {
            let fill = color.unwrap_or(ui.colors.accent).lighten(0.4 * pulse);
            tile.draw_bar(ui, &count(ui, have, most), share, ui.colors.text, fill);
        }
        &WidgetValue::Counter(number) => {
            let text = ui.lang.number(number);
            let style = ui.font_in((room.h * 0.86).clamp(12.0, 30.0), ink).bold();
            let width = ui.measure(&text, style, 0.0).x.min(room.w);
            let middle = vec2(room.x + width / 2.0, room.center().y);
            ui.zoomed(middle, 1.0 + 0.3 * pulse, |ui| ui.text(&text, room, style));
        }
        WidgetValue::Text(text) => {
            let size = (room.h * 0.76).clamp(12.0, 19.0);
            let style = ui.font_in(size, ink.lighten(0.6 * pulse)).bold();
            ui.label(
                text,
                room,
                if room.h >= 29.0 { style.wrap() } else { style },
            );
        }
        WidgetValue::Icons(icons) => draw_row(ui, room, icons, pulse),
    }
    if has_icon { tile.icon } else { room }.center()
}

fn draw_row(ui: &mut Ui, mut room: Rect, icons: &[Icon], pulse: f32) {
    if icons.is_empty() {
        ui.text("–", room, ui.font_in(17.0, ui.colors.text_dim));
        return;
    }
    let mut shown = icons.len();
    if shown as f32 * LEAST_ICON > room.w {
        let rest = room.cut_right(32.0);
        shown = (room.w / LEAST_ICON) as usize;
        let style = ui.font(14.0).bold().align(Align::End);
        ui.text(&format!("+{}", icons.len() - shown), rest, style);
    }
    let side = (room.w / shown.max(1) as f32).min(room.h).min(52.0);
    for icon in &icons[..shown] {
        let at = room.cut_left(side).center();
        draw_sprites(ui, &icon.sprites, at, side, pulse / 2.0);
    }
}
