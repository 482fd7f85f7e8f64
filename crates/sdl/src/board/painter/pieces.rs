//! Draws the pieces in their poses.

use std::borrow::Cow;
use std::f32::consts::TAU;

use gridfall_core::{Appearance, Board, Cell, CellSet, PieceType, Side};

use super::tiles::{self, TileCutter};
use super::{BoardFrame, BoardPainter};
use crate::board::effects::Scatter;
use crate::board::layout::board_size;
use crate::board::surface::{BoardSurface, EffectColor, EffectSprite, SPECIAL_GLOW};
use crate::board::tiles::TileShape;
use crate::board::timeline::{PieceClip, Pose};
use crate::canvas::{Paint, TextStyle};
use crate::color::Rgba;
use crate::ease;
use crate::geometry::{Rect, Vec2, vec2};

/// A number this low on a piece is a warning.
const URGENT: u8 = 3;
/// How much smaller a piece that would hide a layer is drawn, as a share of one cell.
const LAYER_SHOWS: f32 = 0.22;
/// What a falling piece leaves bare on each side for the arrows of a flow, as a share of one cell.
const ARROW_ROOM: f32 = 0.065;

/// The top left cell of each big piece that shows whole. Its one sprite is drawn from there.
fn big_corners(frame: &BoardFrame<'_>) -> CellSet {
    let catalog = &frame.data.catalog;
    let mut kinds = catalog.pieces().filter(|(_, of)| of.is_big()).peekable();
    if kinds.peek().is_none() {
        return CellSet::EMPTY;
    }
    let mut shown = Board::new(
        frame.data.board.width(),
        frame.data.board.height(),
        CellSet::EMPTY,
    );
    for (cell, pose, _) in frame
        .poses
        .iter()
        .filter(|it| catalog.piece(it.1.piece.kind).is_big())
    {
        shown.set_piece(*cell, Some(pose.piece));
    }
    let areas = kinds.flat_map(|(kind, of)| {
        (catalog.piece_areas(&shown, kind)).filter(move |&area| super::is_whole(area, of.size))
    });
    areas.filter_map(|area| area.first()).collect()
}

/// The cells with a layer that no piece may hide. A board without gems has none: there a layer is
/// a floor, and its walls and boxes should meet.
fn layers_to_show(frame: &BoardFrame<'_>) -> CellSet {
    let layered = frame.data.board.layered(Side::Under);
    let is_gem = |pose: &Pose| frame.data.catalog.piece(pose.piece.kind).gem;
    if layered.is_empty() || frame.poses.iter().any(|(_, pose, _)| is_gem(pose)) {
        layered
    } else {
        CellSet::EMPTY
    }
}

/// How far a piece of `size` whose top left cell is at `at` lies on `cells`, from 0 to 1.
fn share_on(cells: CellSet, at: Vec2, size: (u8, u8)) -> f32 {
    let (left, top) = (at.x.floor(), at.y.floor());
    let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)];
    let share = |(dx, dy): (f32, f32)| {
        let (x, y) = ((left + dx) as i64, (top + dy) as i64);
        let [width, height] = [size.0, size.1].map(|side| i64::from(side.max(1)));
        let area = CellSet::rectangle(x, y, x + width - 1, y + height - 1);
        let nearness = (1.0 - (at.x - left - dx).abs()) * (1.0 - (at.y - top - dy).abs());
        nearness * f32::from(!(area & cells).is_empty())
    };
    corners.into_iter().map(share).sum()
}

/// `pose`, made smaller if it would hide the layers in `layered`.
fn uncovering(
    surface: &mut BoardSurface<'_>,
    frame: &BoardFrame<'_>,
    layered: CellSet,
    mut pose: Pose,
    look: Option<&Appearance>,
) -> Pose {
    let catalog = &frame.data.catalog;
    let size = catalog.piece(pose.piece.kind).size;
    let share = share_on(layered, pose.at, size);
    if share > 0.0 {
        let art = match look {
            Some(look) => look.sprites.first().cloned(),
            None => catalog.sprites(pose.piece).into_iter().next(),
        };
        if art.is_some_and(|name| surface.fills_cell(&name)) {
            let cells = vec2(size.0.max(1).into(), size.1.max(1).into());
            pose.scale = pose.scale * (cells - Vec2::splat(LAYER_SHOWS * share)) / cells;
        }
    }
    pose
}

impl BoardPainter {
    /// The pixels between a piece's sprite and the edge of its cell.
    pub(super) fn margin(&self, of: &PieceType, has_flows: bool) -> f32 {
        let makes_room = has_flows && of.falls && !of.is_big();
        (self.layout.side() * ARROW_ROOM * f32::from(makes_room)).round()
    }

    pub(super) fn draw_pieces(
        &self,
        surface: &mut BoardSurface<'_>,
        frame: &BoardFrame<'_>,
        cutter: Option<&TileCutter>,
    ) {
        let mut poses: Vec<_> = frame.poses.iter().collect();
        // Last cell first, so that a tile's tabs lie over its right and lower neighbours.
        poses.sort_by_key(|(cell, pose, _)| (pose.raised, std::cmp::Reverse(cell.index())));
        let (corners, layered) = (big_corners(frame), layers_to_show(frame));
        let has_flows = frame.data.has_flows();
        for &(cell, mut pose, look) in poses {
            if frame.data.catalog.piece(pose.piece.kind).is_big() && !corners.contains(cell) {
                continue;
            }
            if !layered.is_empty() {
                pose = uncovering(surface, frame, layered, pose, look);
            }
            let mut copy = |at: Vec2, clip: Option<Rect>| {
                let clip = clip.unwrap_or(surface.canvas.bounds().inset(-1e4));
                surface.clipped(clip, |surface| {
                    let piece = (cell, &Pose { at, ..pose }, look);
                    self.draw_piece(surface, frame, piece, cutter, has_flows);
                });
            };
            match pose.clip {
                PieceClip::None => copy(pose.at, None),
                PieceClip::Opening { from, to } => {
                    copy(pose.at, Some(self.layout.rect(to)));
                    if let Some((from, at)) = from {
                        copy(at, Some(self.layout.rect(from)));
                    }
                }
                PieceClip::Wrap(period) => {
                    let size = board_size(&frame.data.board);
                    let at = vec2(pose.at.x.rem_euclid(size.x), pose.at.y.rem_euclid(size.y));
                    copy(at, Some(self.layout.grid));
                    copy(at - period, Some(self.layout.grid));
                }
            }
        }
    }

    fn draw_piece(
        &self,
        surface: &mut BoardSurface<'_>,
        frame: &BoardFrame<'_>,
        (cell, pose, look): (Cell, &Pose, Option<&Appearance>),
        cutter: Option<&TileCutter>,
        has_flows: bool,
    ) {
        let catalog = &frame.data.catalog;
        let of = catalog.piece(pose.piece.kind);
        let sprites: Cow<[String]> = match look {
            Some(look) => look.sprites.as_slice().into(),
            None => catalog.sprites(pose.piece).into(),
        };
        let paint = Paint::PLAIN
            .alpha(pose.alpha)
            .stretch(pose.scale)
            .rotate(pose.angle);
        if sprites.is_empty() && look.is_none() && of.look.art.is_none() {
            return self.draw_tile(surface, frame, pose, cutter, paint);
        }
        let margin = self.margin(of, has_flows);
        let rect = self.layout.area(pose.at, of.size).inset(margin);
        let point = rect.center();
        if frame.data.undealt.contains(cell) {
            return self.draw_undealt(surface, &sprites, rect);
        }
        let shimmers = of.special || of.wild;
        if shimmers {
            let color = surface.color(
                &pose
                    .piece
                    .color
                    .map_or(EffectColor::Light, EffectColor::Gem),
            );
            let breath = if surface.reduced_motion {
                0.0
            } else {
                surface.pulse(0.7)
            };
            surface.light(
                EffectSprite::Glow,
                self.layout.units(point),
                SPECIAL_GLOW,
                color.lighten(0.45),
                pose.alpha * (0.75 + 0.25 * breath),
            );
        }
        let lively = shimmers && !surface.reduced_motion;
        for (layer, name) in sprites.iter().enumerate() {
            let paint = match layer {
                0 if lively && of.wild => paint.rotate(0.16 * surface.pulse(0.35)),
                1.. if lively => paint.scale(1.0 + 0.045 * surface.pulse(1.4)),
                _ => paint,
            };
            let paint = look.filter(|_| layer == 0).map_or(paint, |look| {
                surface
                    .tinted(look.tint, paint)
                    .rotate(f32::from(look.angle).to_radians())
            });
            surface.canvas.sprite_with(name, rect, paint);
            if pose.flash > 0.0 {
                surface
                    .canvas
                    .sprite_with(name, rect, paint.alpha(pose.flash.min(1.0)).additive());
            }
        }
        if let Some(look) = look {
            surface.look_text(look, point, paint);
        } else if of.numbered {
            let badge = sprites.last().filter(|_| of.look.badge.is_some());
            let offset = badge.map_or(Vec2::ZERO, |name| surface.offset_of_art(name));
            let offset = (offset * rect.size() * pose.scale).rotated(pose.angle);
            self.draw_count(surface, pose.piece.value, point + offset.round(), paint);
        }
        if !surface.reduced_motion && of.gem && !sprites.is_empty() {
            self.draw_glint(surface, cell, pose, if shimmers { 1.1 } else { 45.0 });
        }
    }

    /// A piece whose colour is not yet chosen: a dark shape with a question mark, under its badges.
    fn draw_undealt(&self, surface: &mut BoardSurface<'_>, sprites: &[String], rect: Rect) {
        for (layer, name) in sprites.iter().enumerate() {
            let paint = match layer {
                0 => Paint::tinted(Rgba::BLACK.fade(0.5)),
                _ => Paint::PLAIN,
            };
            surface.canvas.sprite_with(name, rect, paint);
        }
        let style = TextStyle::new((self.layout.side() * 0.45).round(), Rgba::WHITE)
            .bold()
            .centered();
        surface.canvas.text("?", rect, &style);
    }

    /// Now and then, about once in `period` seconds, light catches a gem.
    fn draw_glint(&self, surface: &mut BoardSurface<'_>, cell: Cell, pose: &Pose, period: f64) {
        let turns = surface.seconds / period
            + f64::from(Scatter::new(cell.index() as u32).range(0.0, 0.97));
        let t = (turns.fract() * period / 0.7) as f32;
        let at =
            pose.at + Scatter::new(turns as u32 ^ (cell.index() as u32) << 16).direction() * 0.2;
        let paint = Paint::PLAIN
            .alpha(pose.alpha)
            .additive()
            .rotate(t * TAU / 5.0);
        surface.fx(EffectSprite::Spark, at, 0.46 * ease::arch(t), paint);
    }

    fn draw_count(&self, surface: &mut BoardSurface<'_>, value: u8, point: Vec2, paint: Paint) {
        let side = self.layout.side();
        let urgent = value <= URGENT;
        let color = if urgent {
            surface.canvas.colors().bad.lighten(0.35)
        } else {
            Rgba::WHITE
        };
        let size = side * if value < 10 { 0.34 } else { 0.27 };
        let style = TextStyle::new(size.round(), color)
            .bold()
            .centered()
            .outline(side * 0.02, Rgba::BLACK.fade(0.8));
        let throb = if urgent && !surface.reduced_motion {
            1.08 + 0.1 * surface.pulse(2.0)
        } else {
            1.0
        };
        surface.canvas.text_with(
            &value.to_string(),
            Rect::around(point, self.layout.cell),
            &style,
            paint.scale(throb),
        );
    }

    fn draw_tile(
        &self,
        surface: &mut BoardSurface<'_>,
        frame: &BoardFrame<'_>,
        pose: &Pose,
        cutter: Option<&TileCutter>,
        paint: Paint,
    ) {
        let (number, rect) = (usize::from(pose.piece.value), self.layout.rect(pose.at));
        let canvas = &mut *surface.canvas;
        let Some(cutter) = cutter else {
            let place = pose.at.round();
            let home = (place.y * board_size(&frame.data.board).x + place.x) as usize + 1 == number;
            return canvas.faded(pose.alpha, |canvas| {
                canvas.zoomed(rect.center(), pose.scale.x, |canvas| {
                    tiles::draw_blank(canvas, number, rect, home)
                });
            });
        };
        cutter.draw(canvas, number, rect, paint);
        if pose.flash > 0.0 {
            cutter.draw(
                canvas,
                number,
                rect,
                paint.alpha(pose.flash.min(1.0)).additive(),
            );
        }
        if frame.numbers {
            let centered = matches!(self.tiles.shape, TileShape::Mask(_));
            canvas.faded(pose.alpha, |canvas| {
                tiles::draw_number(canvas, number, rect, centered)
            });
        }
    }
}
