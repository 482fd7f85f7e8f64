//! The goals' tiles.

use gridfall_core::{Catalog, Color, GoalInfo, Piece, Progress};
use gridfall_sdl::{Align, Panel, Rect, Vec2};
use gridfall_ui::{Cut, Lang, SHADOW, Ui};

use super::flow::Group;
use super::legible;
use super::tile::{Tile, count};

/// A goal with a longer label than this is given more lines for it.
const LABEL_LETTERS: usize = 24;

/// Up to this many goals have higher tiles than widgets do.
const FEW: usize = 3;

/// The room that the goals would like.
pub(super) fn group(lang: &Lang, catalog: &Catalog) -> Group {
    let least = if catalog.goals.len() > FEW { 1.0 } else { 1.3 };
    let height = |goal: &GoalInfo| {
        let letters = lang.get(&goal.label).chars().count();
        let extra_lines = letters.saturating_sub(LABEL_LETTERS).div_ceil(20);
        least + 0.3 * extra_lines.min(6) as f32
    };
    Group {
        title: None,
        heights: catalog.goals.iter().map(height).collect(),
    }
}

/// Draws one goal with what is left to do, and returns where its icon is.
pub(in crate::play) fn goal(
    ui: &mut Ui,
    rect: Rect,
    catalog: &Catalog,
    info: &GoalInfo,
    progress: Progress,
    pulse: f32,
) -> Vec2 {
    let Progress { have, need, met } = progress;
    let (is_counted, label) = (need > 1 || have > 1, label(ui.lang, info, need));
    let count_height = if is_counted {
        (rect.h * 0.5).min(44.0)
    } else {
        0.0
    };
    let tile = Tile::draw(ui, rect, true, true, count_height);
    tile.draw_icon(ui, &sprites(ui, catalog, info), pulse);
    if met {
        tick(ui, tile.icon);
    }
    let ink = if met { ui.colors.good } else { ui.colors.text };
    if !is_counted {
        ui.text(&label, tile.label, ui.font_in(19.0, ink).bold().wrap());
        return tile.icon.center();
    }
    tile.draw_label(ui, &label);
    let (mut room, lang) = (tile.value, ui.lang);
    let size = (room.h * 0.9).max(16.0);
    if met {
        ui.label("hud.goal_met", room, ui.font_in(size.min(26.0), ink).bold());
        return tile.icon.center();
    }
    let [left, have, need] =
        [need.saturating_sub(have).max(0), have, need].map(|it| lang.number(it));
    let count = lang.fill(
        "hud.goal_count",
        &[("left", &left), ("have", &have), ("need", &need)],
    );
    let style = ui.headline_in(size, ink).align(Align::Start);
    let number = ui.zoomed(room.center(), 1.0 + 0.12 * pulse, |ui| {
        ui.text(&count, room.pad(0.0, -size * 0.2), style)
    });
    room.cut_left(number.w + 7.0);
    let (note, style) = (
        lang.get("hud.goal_note"),
        ui.font_in(legible(ui, 15.0), ui.colors.text_dim),
    );
    if ui.measure(note, style, 0.0).x <= room.w {
        ui.text(note, room.cut_bottom((room.h * 0.8).max(22.0)), style);
    }
    tile.icon.center()
}

/// Draws how far a goal had come when the game was lost.
pub(in crate::play) fn missed_goal(
    ui: &mut Ui,
    rect: Rect,
    catalog: &Catalog,
    info: &GoalInfo,
    progress: Progress,
) {
    let Progress { have, need, met } = progress;
    if met || need <= 1 {
        goal(ui, rect, catalog, info, progress, 0.0);
        return;
    }
    let tile = Tile::draw(ui, rect, true, true, Tile::bar_height(rect));
    tile.draw_icon(ui, &sprites(ui, catalog, info), 0.0);
    tile.draw_label(ui, &label(ui.lang, info, need));
    let (count, share) = (count(ui, have, need), have as f32 / need as f32);
    tile.draw_bar(ui, &count, share, ui.colors.text, ui.colors.accent);
}

/// A goal's label, with its target written as all other numbers are.
fn label(lang: &Lang, info: &GoalInfo, need: i64) -> String {
    let (plain, grouped) = (need.to_string(), lang.number(need));
    let words = lang.get(&info.label).split(' ');
    let words = words.map(|word| {
        if word == plain {
            grouped.as_str()
        } else {
            word
        }
    });
    words.collect::<Vec<_>>().join(" ")
}

fn tick(ui: &mut Ui, icon: Rect) {
    let side = (icon.w * 0.6).min(24.0);
    let badge = Rect::around(icon.center() + Vec2::splat(icon.w * 0.3), Vec2::splat(side));
    let look = Panel::new(ui.colors.good, ui.px(side / 2.0)).shadow(ui.px(3.0), SHADOW);
    ui.panel(badge, look);
    ui.icon(
        "check",
        badge.center(),
        side * 0.7,
        ui.colors.good.darken(0.8),
    );
}

/// The token or sprite that stands for a goal.
fn sprites(ui: &Ui, catalog: &Catalog, info: &GoalInfo) -> Vec<String> {
    let icon = info.icon.as_deref().unwrap_or("star-full");
    let sprites = match catalog.parse_token(icon) {
        Ok(token) => match (token.under.or(token.over), token.piece) {
            (Some(layer), _) => catalog.layer_sprites(layer),
            (None, Some(piece)) => catalog.sprites(Piece {
                color: piece.color.or(Some(Color::White)),
                ..piece
            }),
            (None, None) => Vec::new(),
        },
        Err(_) => vec![icon.to_owned()],
    };
    if sprites.iter().any(|name| ui.has_sprite(name)) {
        sprites
    } else {
        vec!["star-full".to_owned()]
    }
}
