//! The goals' tiles.

use gridfall_core::{Catalog, Color, GoalInfo, Piece, Progress};
use gridfall_sdl::{Panel, Rect, Vec2};
use gridfall_ui::{Lang, SHADOW, Ui};

use super::flow::Group;
use super::tile::{Tile, count};

/// A goal with a longer label than this is given more lines for it.
const LABEL_LETTERS: usize = 24;

/// The room that the goals would like.
pub(super) fn group(lang: &Lang, catalog: &Catalog) -> Group {
    let height = |goal: &GoalInfo| {
        let letters = lang.get(&goal.label).chars().count();
        let extra_lines = letters.saturating_sub(LABEL_LETTERS).div_ceil(20);
        1.0 + 0.3 * extra_lines.min(6) as f32
    };
    Group {
        title: None,
        heights: catalog.goals.iter().map(height).collect(),
    }
}

/// Draws one goal, and returns where its icon is.
pub(in crate::play) fn goal(
    ui: &mut Ui,
    rect: Rect,
    catalog: &Catalog,
    info: &GoalInfo,
    progress: Progress,
    pulse: f32,
) -> Vec2 {
    let Progress { have, need, met } = progress;
    let is_counted = need > 1 || have > 1;
    let bar_height = if is_counted {
        Tile::bar_height(rect)
    } else {
        0.0
    };
    let tile = Tile::draw(ui, rect, true, true, bar_height);
    tile.draw_icon(ui, &sprites(ui, catalog, info), pulse);
    let (ink, fill) = if met {
        tick(ui, tile.icon);
        (ui.colors.good, ui.colors.good)
    } else {
        (ui.colors.text, ui.colors.accent)
    };
    if is_counted {
        tile.draw_label(ui, ui.lang.get(&info.label));
        let count = count(ui, if met { have.min(need) } else { have }, need);
        tile.draw_bar(ui, &count, have as f32 / need.max(1) as f32, ink, fill);
    } else {
        ui.label(&info.label, tile.label, ui.font_in(17.0, ink).bold().wrap());
    }
    tile.icon.center()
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
