//! Draws the marks that stand at a cell's edge: portals, the ends of belts, spawners and exits.

use gridfall_core::{BoardData, Catalog, Cell, CellSet, Color, Direction, Piece};

use crate::board::layout::{cell_at, cell_center, step_toward};
use crate::board::routes::{self, Link};
use crate::board::sprite_shapes::quarter_turns;
use crate::board::surface::{BoardSurface, EffectColor};
use crate::canvas::{Paint, Panel, TextStyle};
use crate::color::Rgba;
use crate::geometry::{Rect, Vec2, vec2};

/// How far a mark stands out of its cell, and how far out its letter or its pieces are, in cells.
pub(super) const REACH: f32 = 0.47;
const LABEL: f32 = 30.0 / 128.0;
/// The size of a mark that has a cell behind it, which it must not hide.
const SQUEEZED: f32 = 0.7;
/// The most pieces that a spawner shows.
const MOST_DROPS: usize = 3;
const INK: Rgba = Rgba::rgb(23, 13, 46);
/// The colours of links. Neighbours in the list are far apart in hue.
const LINK_COLORS: [Color; 8] = [
    Color::Cyan,
    Color::Orange,
    Color::Green,
    Color::Purple,
    Color::Yellow,
    Color::Blue,
    Color::Red,
    Color::White,
];

#[derive(Clone, Copy)]
enum Label<'a> {
    None,
    /// The colour and letter of the link with this index.
    Link(usize),
    Drops(&'a [Piece]),
}

pub(super) struct Mark<'a> {
    cell: Cell,
    edge: Direction,
    sprite: &'static str,
    /// The way that its sprite's bottom faces.
    facing: Direction,
    label: Label<'a>,
    /// Where it meets the cell's edge, in board units.
    foot: Vec2,
    size: f32,
}

impl<'a> Mark<'a> {
    fn new(
        (cell, edge): (Cell, Direction),
        sprite: &'static str,
        facing: Direction,
        label: Label<'a>,
    ) -> Self {
        Self {
            cell,
            edge,
            sprite,
            facing,
            label,
            foot: cell_center(cell) + step_toward(edge) / 2.0,
            size: 1.0,
        }
    }

    /// The point `cells` out from the edge, as the sprite measures.
    fn outside(&self, cells: f32) -> Vec2 {
        self.foot + step_toward(self.edge) * (cells * self.size)
    }
}

/// Every mark that is on the board, each in its place.
pub(super) fn marks(data: &BoardData) -> Vec<Mark<'_>> {
    let (terrain, cells, mut marks) = (&*data.terrain, data.board.cells(), Vec::new());
    for (index, link) in routes::links(data).into_iter().enumerate() {
        let ([from, to], label) = (link.ends(), Label::Link(index));
        marks.extend(match link.is_belt {
            true => [from, to].map(|end| Mark::new(end, "belt-end", end.1, label)),
            false => [
                Mark::new(from, "portal-in", link.from.1, label),
                Mark::new(to, "portal-out", link.to.1, label),
            ],
        });
    }
    let with_drops = data.drops.iter().map(|(cell, _)| cell);
    let spawners: CellSet = data.spawners.iter().chain(with_drops).copied().collect();
    for cell in spawners {
        let drops = data.drops.iter().find(|(other, _)| *other == cell);
        let label = drops.map_or(Label::None, |(_, pieces)| Label::Drops(pieces));
        let way = terrain.direction(cell);
        marks.push(Mark::new((cell, way.opposite()), "spawner", way, label));
    }
    for cell in data.exits {
        let way = terrain.direction(cell);
        marks.push(Mark::new((cell, way), "exit", way, Label::None));
    }
    marks.retain(|mark| cells.contains(mark.cell));
    make_room(&mut marks, cells | terrain.pipes);
    marks
}

/// Marks on one edge stand side by side, and those between two cells are small and astride the edge.
fn make_room(marks: &mut [Mark<'_>], taken: CellSet) {
    let feet: Vec<_> = marks.iter().map(|mark| mark.foot).collect();
    for (index, mark) in marks.iter_mut().enumerate() {
        let on_edge = |feet: &[Vec2]| feet.iter().filter(|&&it| it == mark.foot).count() as f32;
        let (before, count) = (on_edge(&feet[..index]), on_edge(&feet));
        let out = step_toward(mark.edge);
        mark.size = (1.1 / count).min(1.0);
        mark.foot += vec2(out.y.abs(), out.x.abs()) * ((before + 0.5) / count - 0.5);
        if (mark.cell.step(mark.edge)).is_some_and(|it| taken.contains(it)) {
            mark.size = mark.size.min(SQUEEZED);
            mark.foot = mark.outside(-0.4 * REACH);
        }
    }
}

/// Whether any mark stands outside the board's rectangle on the side `edge`.
pub(super) fn stand_out(marks: &[Mark<'_>], data: &BoardData, edge: Direction) -> bool {
    let is_inside = |cell: Cell| cell.x() < data.board.width() && cell.y() < data.board.height();
    (marks.iter()).any(|mark| mark.edge == edge && !mark.cell.step(edge).is_some_and(is_inside))
}

fn link_color(surface: &mut BoardSurface<'_>, index: usize) -> Rgba {
    let color = LINK_COLORS[index % LINK_COLORS.len()];
    surface.color(&EffectColor::Gem(color)).lighten(0.28)
}

/// `A` to `Z`, then `a` to `z`, then numbers.
fn link_name(index: usize) -> String {
    let letter = ('A'..='Z').chain('a'..='z').nth(index);
    letter.map_or_else(|| (index - 51).to_string(), String::from)
}

pub(super) fn draw(surface: &mut BoardSurface<'_>, catalog: &Catalog, marks: &[Mark<'_>]) {
    for mark in marks {
        let (middle, quarters) = (mark.outside(-0.5), quarter_turns(mark.facing));
        surface.turned(mark.sprite, middle, mark.size, quarters, Paint::PLAIN);
        let side = surface.layout.side() * mark.size;
        let point = surface.layout.point(mark.outside(LABEL));
        match mark.label {
            Label::None => {}
            Label::Link(index) => {
                let paint = Paint::tinted(link_color(surface, index));
                let quarters = quarter_turns(mark.edge);
                surface.turned("portal-light", middle, mark.size, quarters, paint);
                let style = TextStyle::new((side * 0.28).max(8.0).round(), INK);
                let rect = Rect::around(point, surface.layout.cell);
                let name = link_name(index);
                surface.canvas.text(&name, rect, &style.bold().centered());
            }
            Label::Drops(pieces) => {
                let out = step_toward(mark.edge);
                let along = vec2(out.y.abs(), out.x.abs());
                draw_drops(surface, catalog, pieces, point, along, side);
            }
        }
    }
}

/// Shows `pieces` in a row, in a window around `point`. `side` is the spawner's width in pixels.
fn draw_drops(
    surface: &mut BoardSurface<'_>,
    catalog: &Catalog,
    pieces: &[Piece],
    point: Vec2,
    along: Vec2,
    side: f32,
) {
    let pieces = &pieces[..pieces.len().min(MOST_DROPS)];
    let (count, colors) = (pieces.len() as f32, surface.canvas.colors());
    let size = (side * (0.84 / count).min(0.46)).round();
    let across = (side * 0.5).round();
    let length = (size * count + side * 0.06).max(across);
    let window = Panel::new(colors.cell_dark.opaque(), side * 0.16)
        .edge((side * 0.025).max(1.0), colors.board_edge.lighten(0.3));
    let shape = along * length + vec2(along.y, along.x) * across;
    surface.canvas.panel(Rect::around(point, shape), &window);
    for (index, &piece) in pieces.iter().enumerate() {
        // A piece of any colour is shown white, if its art has a white one.
        let color = piece.color.or(Some(Color::White));
        let mut sprites = catalog.sprites(Piece { color, ..piece });
        if (sprites.iter()).any(|name| surface.canvas.theme().sprite(name).is_none()) {
            sprites = catalog.sprites(piece);
        }
        let at = point + along * (size * (index as f32 - (count - 1.0) / 2.0));
        for name in sprites {
            let rect = Rect::around(at, Vec2::splat(size));
            surface.canvas.sprite(&name, rect);
        }
    }
}

/// Shows each link that has an end at `pointed`, which is in board units: in its cell or on its mark.
pub(super) fn draw_links(surface: &mut BoardSurface<'_>, data: &BoardData, pointed: Vec2) {
    let is_off_board = cell_at(&data.board, pointed).is_none();
    let is_pointed = |(cell, edge): (Cell, Direction)| {
        let on_mark = pointed - step_toward(edge) * REACH;
        (if is_off_board { on_mark } else { pointed }).round() == cell_center(cell)
    };
    for (index, link) in routes::links(data).into_iter().enumerate() {
        let is_whole = (link.ends().iter()).all(|&(cell, _)| data.board.cells().contains(cell));
        if is_whole && link.ends().into_iter().any(is_pointed) {
            let color = link_color(surface, index);
            draw_link(surface, link, color);
        }
    }
}

/// Rings both cells, and runs a line of dots from the one to the other.
fn draw_link(surface: &mut BoardSurface<'_>, link: Link, color: Rgba) {
    let side = surface.layout.side();
    let ring = Panel::new(color.fade(0.14), side * 0.16)
        .edge((side * 0.055).max(2.0), color)
        .glow(side * 0.16, color.fade(0.8));
    for (cell, _) in link.ends() {
        let rect = surface.layout.rect(cell_center(cell));
        surface.canvas.panel(rect, &ring);
    }
    let path = link_path(link);
    let spacing = 0.26;
    let march = (surface.seconds * 2.5).fract() as f32 * f32::from(!surface.reduced_motion);
    let width = (side * 0.16).max(6.0).round();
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
    let pull = (way.length() * 0.3).min(0.6);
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
