//! Draws the marks that stand at a cell's edge: portals, the ends of belts, spawners and exits.

use gridfall_core::{BoardData, Catalog, Cell, CellSet, Direction, Piece};

use super::links::{self, INK, REACH};
use crate::board::layout::{cell_center, step_toward};
use crate::board::routes::{self, Link};
use crate::board::sprite_shapes::quarter_turns;
use crate::board::surface::BoardSurface;
use crate::canvas::{Paint, Panel, TextStyle};
use crate::color::Rgba;
use crate::geometry::{Rect, Vec2, vec2};

/// How far outside its cell a mark has its letter or its pieces, in cells.
const LABEL: f32 = 30.0 / 128.0;
/// The size of a mark that has a cell behind it, which it must not hide.
const SQUEEZED: f32 = 0.7;
/// The most pieces that a spawner shows.
const MOST_DROPS: usize = 3;
/// The tint of the other links while one is pointed at.
const DIMMED: Rgba = Rgba::rgb(105, 105, 120);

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

/// While any links are `lit`, the others are dim.
pub(super) fn draw(
    surface: &mut BoardSurface<'_>,
    catalog: &Catalog,
    marks: &[Mark<'_>],
    lit: &[(usize, Link)],
) {
    for mark in marks {
        let is_dim = matches!(mark.label, Label::Link(index) if !lit.is_empty() && lit.iter().all(|it| it.0 != index));
        let shade = if is_dim { DIMMED } else { Rgba::WHITE };
        let (middle, quarters) = (mark.outside(-0.5), quarter_turns(mark.facing));
        surface.turned(
            mark.sprite,
            middle,
            mark.size,
            quarters,
            Paint::tinted(shade),
        );
        let side = surface.layout.side() * mark.size;
        let point = surface.layout.point(mark.outside(LABEL));
        match mark.label {
            Label::None => {}
            Label::Link(index) => {
                let color = links::color(surface, index);
                let paint = Paint::tinted(color.darken(0.5 * f32::from(is_dim)));
                let quarters = quarter_turns(mark.edge);
                surface.turned("portal-light", middle, mark.size, quarters, paint);
                let style = TextStyle::new((side * 0.28).max(8.0).round(), INK);
                let rect = Rect::around(point, surface.layout.cell);
                let name = links::name(index);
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
        let at = point + along * (size * (index as f32 - (count - 1.0) / 2.0));
        let mut rect = Rect::around(at, Vec2::splat(size));
        let mut sprites = catalog.sprites(piece);
        let is_any_color = piece.color.is_none() && catalog.piece(piece.kind).colored;
        if is_any_color && let [_, badge] = &sprites[..] {
            // Its badge alone stands for it. One that sits in a corner is brought to the middle.
            let offset = surface.offset_of_art(badge);
            let size = (size * (1.0 + 2.0 * offset.length())).round();
            rect = Rect::around(at - offset * size, Vec2::splat(size));
            sprites.remove(0);
        }
        for name in &sprites {
            surface.canvas.sprite(name, rect);
        }
    }
}
