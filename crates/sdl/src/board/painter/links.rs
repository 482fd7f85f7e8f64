//! The colour and letter that the two ends of a link share, and the line that shows it when pointed at.

use gridfall_core::{BoardData, Cell, Color, Direction};

use crate::board::layout::{cell_at, cell_center, step_toward};
use crate::board::routes::{self, Link};
use crate::board::sprite_shapes::quarter_turns;
use crate::board::surface::{BoardSurface, EffectColor};
use crate::canvas::{Paint, Panel};
use crate::color::Rgba;
use crate::geometry::{Rect, Vec2};

/// How far a mark stands out of its cell, in cells.
pub(super) const REACH: f32 = 0.47;
pub(super) const INK: Rgba = Rgba::rgb(23, 13, 46);
/// The colours of links. Neighbours in the list are far apart in hue.
const COLORS: [Color; 8] = [
    Color::Cyan,
    Color::Orange,
    Color::Green,
    Color::Purple,
    Color::Yellow,
    Color::Blue,
    Color::Red,
    Color::White,
];

pub(super) fn color(surface: &mut BoardSurface<'_>, index: usize) -> Rgba {
    let color = COLORS[index % COLORS.len()];
    surface.color(&EffectColor::Gem(color)).lighten(0.28)
}

/// `A` to `Z`, then `a` to `z`, then numbers.
pub(super) fn name(index: usize) -> String {
    let letter = ('A'..='Z').chain('a'..='z').nth(index);
    letter.map_or_else(|| (index - 51).to_string(), String::from)
}

/// Each link that has an end at `pointed`, in its cell or on its mark, with its index.
pub(super) fn pointed_at(data: &BoardData, pointed: Vec2) -> Vec<(usize, Link)> {
    let is_off_board = cell_at(&data.board, pointed).is_none();
    let is_pointed = |(cell, edge): (Cell, Direction)| {
        let on_mark = pointed - step_toward(edge) * REACH;
        (if is_off_board { on_mark } else { pointed }).round() == cell_center(cell)
    };
    let is_shown = |(_, link): &(usize, Link)| {
        let is_whole = (link.ends().iter()).all(|&(cell, _)| data.board.cells().contains(cell));
        is_whole && link.ends().into_iter().any(is_pointed)
    };
    let all = routes::links(data).into_iter().enumerate();
    all.filter(is_shown).collect()
}

pub(super) fn draw(surface: &mut BoardSurface<'_>, links: &[(usize, Link)]) {
    for &(index, link) in links {
        let color = color(surface, index);
        draw_link(surface, link, color);
    }
}

/// Rings both cells, and runs a line of dots from the one to the other.
fn draw_link(surface: &mut BoardSurface<'_>, link: Link, color: Rgba) {
    let side = surface.layout.side();
    let ring = Panel::new(Rgba::CLEAR, side * 0.16)
        .edge((side * 0.055).max(2.0), color)
        .glow(side * 0.16, color.fade(0.8));
    for (cell, _) in link.ends() {
        let rect = surface.layout.rect(cell_center(cell));
        surface.canvas.panel(rect, &ring);
    }
    let path = link_path(link);
    let spacing = 0.26;
    let march = (surface.seconds * 2.5).fract() as f32 * f32::from(!surface.reduced_motion);
    let width = (side * 0.19).max(6.0).round();
    let dot = Panel::new(color.lighten(0.2), width / 2.0).edge((width * 0.17).max(1.0), INK);
    let mut ahead = march * spacing;
    for pair in path.windows(2) {
        let length = (pair[1] - pair[0]).length();
        while ahead < length {
            let point = surface.layout.point(pair[0].lerp(pair[1], ahead / length));
            let rect = Rect::around(point, Vec2::splat(width));
            surface.canvas.panel(rect, &dot);
            ahead += spacing;
        }
        ahead -= length;
    }
    let (cell, way) = link.to;
    let head = cell_center(cell) - step_toward(way) * 0.36;
    let paint = Paint::tinted(color);
    surface.turned("board-flow", head, 1.5, quarter_turns(way), paint);
}

/// A curve that leaves one mark and enters the other as the pieces do, in board units.
fn link_path(link: Link) -> Vec<Vec2> {
    let [(start, out), (end, back)] = link.ends().map(|(cell, edge)| {
        let out = step_toward(edge);
        (cell_center(cell) + out * (0.5 + REACH), out)
    });
    let way = end - start;
    let ahead = way.x * out.x + way.y * out.y;
    // Between marks that face each other, the line keeps to the gap.
    let room = if out == -back && ahead > -0.5 {
        ahead.max(0.0) * 0.6
    } else {
        way.length() * 0.3
    };
    let pull = room.min(0.6);
    // A link straight back along its own row or column bows aside, to be told from the pieces.
    let is_straight_back = out == -back && (way + out * way.length()).length() < 0.1;
    let aside = out.perpendicular() * if is_straight_back { -0.8 } else { 0.0 };
    let (second, third) = (start + out * pull + aside, end + back * pull + aside);
    let point = |step: u8| {
        let t = f32::from(step) / 32.0;
        let middle = second.lerp(third, t);
        (start.lerp(second, t).lerp(middle, t)).lerp(middle.lerp(third.lerp(end, t), t), t)
    };
    (0..=32).map(point).collect()
}
