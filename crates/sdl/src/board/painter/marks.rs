//! Draws the marks that stand at a cell's edge: portals, the ends of belts, spawners and exits.

use gridfall_core::{BoardData, Catalog, Cell, CellSet, Color, Direction, Piece};

use super::links::{self, INK, REACH};
use crate::board::layout::{cell_center, step_toward};
use crate::board::routes::{self, Link};
use crate::board::sprite_shapes::quarter_turns;
use crate::board::surface::BoardSurface;
use crate::canvas::{Paint, Panel, TextStyle};
use crate::color::Rgba;
use crate::geometry::{Rect, Vec2, vec2};

/// How far outside its cell a mark has its letter, in cells.
const LABEL: f32 = 30.0 / 128.0;
/// The depth of the window in which a spawner shows its pieces, in cells.
const WINDOW: f32 = 0.58;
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

    /// A step along its edge, rightwards or downwards.
    fn along(&self) -> Vec2 {
        let out = step_toward(self.edge);
        vec2(out.y.abs(), out.x.abs())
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
        mark.size = (1.1 / count).min(1.0);
        mark.foot += mark.along() * ((before + 0.5) / count - 0.5);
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
        match mark.label {
            Label::None => {}
            Label::Link(index) => {
                let color = links::color(surface, index);
                let paint = Paint::tinted(color.darken(0.5 * f32::from(is_dim)));
                let quarters = quarter_turns(mark.edge);
                surface.turned("portal-light", middle, mark.size, quarters, paint);
                let style = TextStyle::new((side * 0.28).max(8.0).round(), INK);
                let point = surface.layout.point(mark.outside(LABEL));
                let rect = Rect::around(point, surface.layout.cell);
                let name = links::name(index);
                surface.canvas.text(&name, rect, &style.bold().centered());
            }
            Label::Drops(pieces) => draw_drops(surface, catalog, mark, pieces),
        }
    }
}

/// Shows `pieces` in a row, in a window on the spawner `mark`. They overlap sooner than shrink.
fn draw_drops(
    surface: &mut BoardSurface<'_>,
    catalog: &Catalog,
    mark: &Mark<'_>,
    pieces: &[Piece],
) {
    let pieces = &pieces[..pieces.len().min(MOST_DROPS)];
    let (count, colors) = (pieces.len() as f32, surface.canvas.colors());
    let (side, along) = (surface.layout.side() * mark.size, mark.along());
    let point = surface.layout.point(mark.outside(REACH - WINDOW / 2.0));
    let size = (side * if pieces.len() < 3 { 0.52 } else { 0.44 }).round();
    let step = (side * 0.97 - size) / (count - 1.0).max(1.0);
    let depth = (side * WINDOW).round();
    let length = (size + step * (count - 1.0) + side * 0.03).max(depth);
    let window = Panel::new(colors.cell_light.opaque().lighten(0.3), side * 0.16)
        .edge((side * 0.025).max(1.0), INK);
    let shape = along * length + vec2(along.y, along.x) * depth;
    surface.canvas.panel(Rect::around(point, shape), &window);
    for (index, &piece) in pieces.iter().enumerate() {
        let at = point + along * (step * (index as f32 - (count - 1.0) / 2.0));
        let mut rect = Rect::around(at, Vec2::splat(size));
        // As among the goals, white stands for any colour.
        let is_any_color = piece.color.is_none() && catalog.piece(piece.kind).colored;
        let mut sprites = catalog.sprites(piece);
        if is_any_color {
            let mut white = piece;
            white.color = Some(Color::White);
            sprites = catalog.sprites(white);
        }
        if is_any_color && let [_, badge] = &sprites[..] {
            // A badge in a corner would be too small, so it is brought to the middle, alone.
            let offset = surface.offset_of_art(badge);
            if offset != Vec2::ZERO {
                let size = (size * (1.0 + 2.0 * offset.length())).round();
                rect = Rect::around(at - offset * size, Vec2::splat(size));
                sprites.remove(0);
            }
        }
        for name in &sprites {
            surface.canvas.sprite(name, rect);
        }
    }
}
