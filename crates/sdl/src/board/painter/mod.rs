//! Draws a board from plain data, from the plate up. It knows nothing of games, moves or input.

mod links;
mod marks;
mod pieces;
mod plate;
mod terrain;
mod tiles;

use gridfall_core::{Appearance, Board, BoardData, Cell, CellSet, Color, Direction, Layer, Side};

use super::tiles::Tiles;

use super::ViewOptions;
use super::layout::{BoardLayout, board_size, cell_center};
use super::looks::Looks;
use super::routes;
use super::surface::{BoardSurface, EffectSprite};
use super::timeline::Pose;
use crate::canvas::{Align, Canvas, Paint, Panel, TextStyle};
use crate::color::Rgba;
use crate::ease;
use crate::geometry::{Rect, Vec2, vec2};
use tiles::TileCutter;

/// Draws boards, playable or not: [`lay_out`](Self::lay_out), then [`draw`](Self::draw).
#[derive(Default)]
pub struct BoardPainter {
    /// How numbered tiles look. Lay the board out again after changing it.
    pub tiles: Tiles,
    layout: BoardLayout,
}

/// A board at one moment.
pub(super) struct BoardFrame<'a> {
    pub(super) data: &'a BoardData,
    /// The pieces, each with the cell that it belongs to and any look that a script has given it.
    /// They stand in for those in `data`.
    pub(super) poses: Vec<(Cell, Pose, Option<&'a Appearance>)>,
    /// The looks of the layers.
    pub(super) looks: &'a Looks,
    /// How strongly the whole picture shows over its tiles, from 0 to 1.
    pub(super) peek: f32,
    /// The seconds since the picture was completed.
    pub(super) revealed: Option<f32>,
    /// Whether picture tiles show their numbers.
    pub(super) numbers: bool,
    /// How far the belts are through their step, from 0 to 1.
    pub(super) belt_travel: f32,
    /// Where the pointer or the cursor is, in board units.
    pub(super) pointed: Option<Vec2>,
    /// The board may have faults, which are to be shown.
    pub(super) is_draft: bool,
}

/// Whether `area` is all of a thing of `size`.
fn is_whole(area: CellSet, size: (u8, u8)) -> bool {
    area.len() == usize::from(size.0.max(1)) * usize::from(size.1.max(1))
}

/// The cells whose big piece or big layer lacks some of its cells.
fn fragments(data: &BoardData) -> CellSet {
    let (board, catalog, mut found) = (&data.board, &data.catalog, CellSet::EMPTY);
    for (kind, of) in catalog.pieces().filter(|(_, of)| of.is_big()) {
        let areas = catalog.piece_areas(board, kind);
        found = (areas.filter(|&area| !is_whole(area, of.size))).fold(found, |all, it| all | it);
    }
    for (kind, of) in catalog.layers().filter(|(_, of)| of.is_big()) {
        let areas = catalog.layer_areas(board, kind);
        found = (areas.filter(|&area| !is_whole(area, of.size))).fold(found, |all, it| all | it);
    }
    found
}

impl BoardPainter {
    /// The width of `board` divided by its height.
    pub fn aspect(&self, board: &Board) -> f32 {
        let size = board_size(board);
        self.tiles
            .picture
            .as_ref()
            .map_or(size.x / size.y, |picture| picture.aspect())
    }

    /// Makes `board` as large as fits in `area`, and returns the outside of its frame.
    ///
    /// Portals, spawners and exits on the board's edge stand up to half a cell outside their cells.
    pub fn lay_out(&mut self, board: &Board, area: Rect) -> Rect {
        let picture = self.tiles.picture.as_ref().map(|picture| picture.aspect());
        self.layout = BoardLayout::new(area, board_size(board), picture, self.tiles.reach());
        self.layout.outline()
    }

    /// Like [`lay_out`](Self::lay_out), with room in `area` for the marks that stand outside the frame.
    #[doc(hidden)]
    pub fn lay_out_with_marks(&mut self, data: &BoardData, area: Rect) -> Rect {
        let frame = self.lay_out(&data.board, area);
        let marks = marks::marks(data);
        if marks.is_empty() {
            return frame;
        }
        let beyond = (links::REACH * self.layout.side() - (self.layout.grid.x - frame.x)).ceil();
        let [left, top, right, bottom] = [
            Direction::Left,
            Direction::Up,
            Direction::Right,
            Direction::Down,
        ]
        .map(|edge| beyond.max(0.0) * f32::from(marks::stand_out(&marks, data, edge)));
        let grown = |rect: Rect, by: f32| {
            Rect::new(
                rect.x - left * by,
                rect.y - top * by,
                (rect.w + (left + right) * by).max(0.0),
                (rect.h + (top + bottom) * by).max(0.0),
            )
        };
        grown(self.lay_out(&data.board, grown(area, -1.0)), 1.0)
    }

    /// Where `cell` is on the canvas.
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        self.layout.rect(cell_center(cell))
    }

    /// Draws `data` with every piece at rest in its cell.
    pub fn draw(&self, canvas: &mut Canvas, data: &BoardData, options: &ViewOptions) {
        if self.layout.is_empty() {
            return;
        }
        let at_rest = |cell| {
            Some((
                cell,
                Pose::at_rest(data.board.piece(cell)?, cell_center(cell)),
                None,
            ))
        };
        let frame = BoardFrame {
            data,
            poses: data.board.cells().iter().filter_map(at_rest).collect(),
            looks: &Looks::default(),
            peek: 0.0,
            revealed: None,
            numbers: options.numbers,
            belt_travel: 0.0,
            pointed: None,
            is_draft: true,
        };
        let surface = &mut BoardSurface::new(canvas, &self.layout, options, 0.0);
        self.draw_frame(surface, &frame, |_| {});
        if options.coordinates {
            self.draw_coordinates(canvas, &data.board);
        }
    }

    /// Shows where each portal or belt with an end in `cell` leads. Call it after [`draw`](Self::draw).
    #[doc(hidden)]
    pub fn draw_links(&self, canvas: &mut Canvas, data: &BoardData, cell: Cell) {
        if !self.layout.is_empty() && data.board.cells().contains(cell) {
            let surface =
                &mut BoardSurface::new(canvas, &self.layout, &ViewOptions::default(), 0.0);
            links::draw(surface, &links::pointed_at(data, cell_center(cell)));
        }
    }

    pub(super) fn layout(&self) -> &BoardLayout {
        &self.layout
    }

    /// `under_pieces` draws between the lower layers and the pieces.
    pub(super) fn draw_frame(
        &self,
        surface: &mut BoardSurface<'_>,
        frame: &BoardFrame<'_>,
        under_pieces: impl FnOnce(&mut BoardSurface<'_>),
    ) {
        let (data, layout) = (frame.data, &self.layout);
        let cutter = TileCutter::new(surface.canvas, layout, board_size(&data.board), &self.tiles);
        plate::draw(
            surface.canvas,
            layout,
            &data.board,
            self.tiles.picture.is_none(),
        );
        let pipes = routes::pipe_crossings(data);
        terrain::draw_belts(surface, &data.terrain, frame.belt_travel);
        terrain::draw_pipes(surface, &pipes);
        self.draw_layers(surface, frame, Side::Under);
        under_pieces(surface);
        if data.has_flows() {
            terrain::draw_flows(surface, frame);
        }
        self.draw_pieces(surface, frame, cutter.as_ref());
        self.draw_layers(surface, frame, Side::Over);
        terrain::draw_pipe_ends(surface, &data.terrain, &pipes);
        terrain::draw_walls(surface, &data.terrain);
        if frame.is_draft {
            self.draw_faults(surface.canvas, data.unreadable | fragments(data));
        }
        let lit = (frame.pointed).map_or_else(Vec::new, |at| links::pointed_at(data, at));
        marks::draw(surface, &data.catalog, &marks::marks(data), &lit);
        links::draw(surface, &lit);
        self.draw_whole_picture(surface, frame, cutter.as_ref());
    }

    /// Starts drawing every sprite that a board of `colors` may come to show.
    pub(super) fn prepare(&self, canvas: &mut Canvas, data: &BoardData, colors: &[Color]) {
        for (name, size) in EffectSprite::ALL.map(|sprite| sprite.source(&self.layout)) {
            canvas.prepare(name, size);
        }
        let catalog = &data.catalog;
        let has_flows = data.has_flows();
        for (kind, of) in catalog.pieces() {
            let size = self.layout.cell - Vec2::splat(2.0 * self.margin(of, has_flows));
            for &color in colors {
                for name in catalog.sprites(catalog.new_piece(kind, Some(color))) {
                    canvas.prepare(&name, size);
                }
            }
        }
        for (kind, _) in catalog.layers() {
            for name in catalog.layer_sprites(Layer { kind, hp: 1 }) {
                canvas.prepare(&name, self.layout.cell);
            }
        }
    }

    /// Draws each cell's stack from the bottom up. A big layer may lie at another height in each
    /// of its cells, so each draws its own part.
    fn draw_layers(&self, surface: &mut BoardSurface<'_>, frame: &BoardFrame<'_>, side: Side) {
        let (board, catalog) = (&frame.data.board, &frame.data.catalog);
        for cell in board.layered(side) {
            let (own, count) = (self.cell_rect(cell), board.layers(side, cell).count());
            for (height, layer) in board.layers(side, cell).enumerate() {
                let of = catalog.layer(layer.kind);
                let draw = |canvas: &mut Canvas, rect: Rect| {
                    (catalog.layer_sprites(layer).iter()).for_each(|name| canvas.sprite(name, rect))
                };
                if of.is_big() {
                    let corner = catalog.layer_area(board, layer.kind, cell).first();
                    let whole = (self.layout).area(cell_center(corner.unwrap_or(cell)), of.size);
                    surface.canvas.clipped(own, |canvas| draw(canvas, whole));
                } else if let Some(look) =
                    (frame.looks.get(cell, Some(side))).filter(|_| height + 1 == count)
                {
                    surface.look(&look, own.center(), Paint::PLAIN);
                } else {
                    draw(surface.canvas, own);
                }
            }
        }
    }

    fn draw_faults(&self, canvas: &mut Canvas, cells: CellSet) {
        let (bad, side) = (canvas.colors().bad, self.layout.side());
        let panel = Panel::new(bad.fade(0.25), side * 0.13).edge((side * 0.04).max(1.0), bad);
        let style = TextStyle::new((side * 0.55).round(), bad).bold().centered();
        for cell in cells {
            canvas.panel(self.cell_rect(cell).inset(side * 0.06), &panel);
            canvas.text("!", self.cell_rect(cell), &style);
        }
    }

    /// On a win the last tile drops in and the lines between tiles fade. A peek shows the same picture.
    fn draw_whole_picture(
        &self,
        surface: &mut BoardSurface<'_>,
        frame: &BoardFrame<'_>,
        cutter: Option<&TileCutter>,
    ) {
        let (Some(picture), Some(cutter)) = (&self.tiles.picture, cutter) else {
            return;
        };
        let (grid, mut whole) = (self.layout.grid, frame.peek);
        if let Some(age) = frame.revealed {
            let size = if surface.reduced_motion {
                1.0
            } else {
                1.5 - 0.5 * ease::out(age / 0.35)
            };
            let last = self
                .layout
                .rect(board_size(&frame.data.board) - Vec2::splat(1.0));
            cutter.draw(
                surface.canvas,
                frame.data.board.cells().len(),
                last,
                Paint::PLAIN.alpha(age / 0.25).scale(size),
            );
            whole = whole.max(ease::in_out((age - 0.35) / 0.45));
        }
        surface
            .canvas
            .picture(picture, grid, Paint::PLAIN.alpha(whole));
        if let Some(age) = frame.revealed.filter(|_| !surface.reduced_motion) {
            let t = (age - 0.3) / 0.9;
            let at = grid.origin() + grid.size() * ease::in_out(t);
            let shine = Paint::PLAIN
                .alpha(0.4 * ease::arch(t))
                .additive()
                .rotate(-0.9);
            surface.clipped(grid, |surface| {
                surface.fx_at(
                    EffectSprite::Beam,
                    at,
                    vec2(grid.size().length() * 2.0, self.layout.unit * 2.5),
                    shine,
                );
            });
        }
    }

    pub(super) fn draw_coordinates(&self, canvas: &mut Canvas, board: &Board) {
        let size = (self.layout.side() * 0.17).clamp(8.0, 18.0).round();
        let style = TextStyle::new(size, Rgba::WHITE)
            .bold()
            .valign(Align::Start)
            .outline(1.5, Rgba::BLACK);
        for cell in board.cells() {
            canvas.text(
                &cell.to_string(),
                self.layout.rect(cell_center(cell)).offset(vec2(3.0, 1.0)),
                &style,
            );
        }
    }
}
