//! Draws a board from plain data, from the plate up. It knows nothing of games, moves or input.

mod pieces;
mod plate;
mod terrain;
mod tiles;

use gridfall_core::{Appearance, Board, BoardData, Cell, CellSet, Color, Layer, Side};

use super::tiles::Tiles;

use super::ViewOptions;
use super::layout::{BoardLayout, board_size, cell_center, step_toward};
use super::looks::Looks;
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
}

/// The top left cell of each of `areas` that has all of its `size`.
fn whole_corners(
    areas: impl Iterator<Item = CellSet>,
    size: (u8, u8),
) -> impl Iterator<Item = Cell> {
    let cells = usize::from(size.0.max(1)) * usize::from(size.1.max(1));
    areas
        .filter(move |area| area.len() == cells)
        .filter_map(|area| area.first())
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
    pub fn lay_out(&mut self, board: &Board, area: Rect) -> Rect {
        let picture = self.tiles.picture.as_ref().map(|picture| picture.aspect());
        self.layout = BoardLayout::new(area, board_size(board), picture, self.tiles.reach());
        self.layout.outline()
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
        };
        let surface = &mut BoardSurface::new(canvas, &self.layout, options, 0.0);
        self.draw_frame(surface, &frame, |_| {});
        if options.coordinates {
            self.draw_coordinates(canvas, &data.board);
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
        self.draw_floor(surface.canvas, data);
        self.draw_layers(surface, frame, Side::Under);
        under_pieces(surface);
        self.draw_pieces(surface, frame, cutter.as_ref());
        self.draw_layers(surface, frame, Side::Over);
        self.draw_walls(surface.canvas, &data.terrain);
        self.draw_unreadable(surface.canvas, data);
        self.draw_marks(surface.canvas, data);
        self.draw_whole_picture(surface, frame, cutter.as_ref());
    }

    /// Starts drawing every sprite that a board of `colors` may come to show.
    pub(super) fn prepare(&self, canvas: &mut Canvas, data: &BoardData, colors: &[Color]) {
        for (name, size) in EffectSprite::ALL.map(|sprite| sprite.source(&self.layout)) {
            canvas.prepare(name, size);
        }
        let catalog = &data.catalog;
        let pieces = catalog.pieces().flat_map(|(kind, _)| {
            colors
                .iter()
                .map(move |&color| catalog.new_piece(kind, Some(color)))
        });
        let layers = catalog
            .layers()
            .flat_map(|(kind, _)| catalog.layer_sprites(Layer { kind, hp: 1 }));
        for name in pieces
            .flat_map(|piece| catalog.sprites(piece))
            .chain(layers)
        {
            canvas.prepare(&name, self.layout.cell);
        }
    }

    /// Draws the stacks from the bottom up. A big layer is drawn with its top left cell's, and
    /// before the small ones at its height, so that it never lies on what covers it.
    fn draw_layers(&self, surface: &mut BoardSurface<'_>, frame: &BoardFrame<'_>, side: Side) {
        let (board, catalog) = (&frame.data.board, &frame.data.catalog);
        let mut shown = Vec::new();
        for cell in board.layered(side) {
            for (height, layer) in board.layers(side, cell).enumerate() {
                let of = catalog.layer(layer.kind);
                if !of.is_big()
                    || whole_corners(catalog.layer_areas(board, layer.kind), of.size)
                        .any(|it| it == cell)
                {
                    shown.push((height, !of.is_big(), cell, layer));
                }
            }
        }
        shown.sort_by_key(|&(height, is_small, ..)| (height, is_small));
        for (_, is_small, cell, layer) in shown {
            let rect = self
                .layout
                .area(cell_center(cell), catalog.layer(layer.kind).size);
            let is_top = board.layer(side, cell) == Some(layer);
            match frame
                .looks
                .get(cell, Some(side))
                .filter(|_| is_top && is_small)
            {
                Some(look) => surface.look(&look, rect.center(), Paint::PLAIN),
                None => (catalog.layer_sprites(layer).iter())
                    .for_each(|name| surface.canvas.sprite(name, rect)),
            }
        }
    }

    fn draw_unreadable(&self, canvas: &mut Canvas, data: &BoardData) {
        let (bad, side) = (canvas.colors().bad, self.layout.side());
        let panel = Panel::new(bad.fade(0.25), side * 0.13).edge((side * 0.04).max(1.0), bad);
        let style = TextStyle::new((side * 0.55).round(), bad).bold().centered();
        for cell in data.unreadable {
            canvas.panel(self.cell_rect(cell).inset(side * 0.06), &panel);
            canvas.text("!", self.cell_rect(cell), &style);
        }
    }

    /// Portals, spawners and exits, each turned with its cell's flow.
    fn draw_marks(&self, canvas: &mut Canvas, data: &BoardData) {
        let portals = data
            .portals
            .iter()
            .flat_map(|&(from, to)| [(from, "portal-in"), (to, "portal-out")]);
        let spawners = data.spawners.iter().map(|&cell| (cell, "spawner"));
        let exits = data.exits.iter().map(|cell| (cell, "exit"));
        for (cell, sprite) in portals.chain(spawners).chain(exits) {
            if data.board.cells().contains(cell) {
                let turn =
                    step_toward(data.terrain.direction(cell)).angle() - vec2(0.0, 1.0).angle();
                canvas.sprite_with(sprite, self.cell_rect(cell), Paint::PLAIN.rotate(turn));
            }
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
