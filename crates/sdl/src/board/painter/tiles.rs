//! Cuts a picture into tiles.

use std::sync::Arc;

use crate::bitmap::{self, Bitmap};
use crate::board::layout::BoardLayout;
use crate::board::tiles::{TileShape, Tiles};
use crate::canvas::{Canvas, Paint, Panel, TextStyle, key, rounded_distance};
use crate::color::Rgba;
use crate::geometry::{Rect, Region, Vec2, vec2};

/// A mask reaches this share of a cell past each of the cell's sides.
const MASK_MARGIN: f32 = 0.3;

impl Tiles {
    /// The room, in cells, that tiles need around the board.
    pub(in crate::board) fn reach(&self) -> f32 {
        if self.picture.is_some() && matches!(self.shape, TileShape::Mask(_)) {
            MASK_MARGIN * 0.55
        } else {
            0.0
        }
    }
}

/// The picture at the board's size, ready to be cut.
pub(super) struct TileCutter {
    /// Both have a clear border of one pixel.
    sheet: Arc<Bitmap>,
    mask: Option<Arc<Bitmap>>,
    rounded: bool,
    span: Vec2,
}

impl TileCutter {
    pub(super) fn new(
        canvas: &mut Canvas,
        layout: &BoardLayout,
        span: Vec2,
        tiles: &Tiles,
    ) -> Option<Self> {
        let sheet = canvas.rasterized(tiles.picture.as_ref()?, layout.grid.size())?;
        let mask = match &tiles.shape {
            TileShape::Mask(mask) => {
                canvas.rasterized(mask, layout.cell * (1.0 + 2.0 * MASK_MARGIN))
            }
            _ => None,
        };
        Some(Self {
            sheet,
            mask,
            rounded: tiles.shape == TileShape::Rounded,
            span,
        })
    }

    /// Draws the tile `number`, counted from 1, over the cell-sized `rect`.
    pub(super) fn draw(&self, canvas: &mut Canvas, number: usize, rect: Rect, paint: Paint) {
        let (index, columns) = (number.saturating_sub(1), self.span.x as usize);
        let home = vec2((index % columns) as f32, (index / columns) as f32);
        let size = vec2(
            self.sheet.width as f32 - 2.0,
            self.sheet.height as f32 - 2.0,
        ) / self.span;
        let cell = Rect::around((home + Vec2::splat(0.5)) * size, size);
        // Neighbours share their rounded edges, so no strip of the picture is lost or shown twice.
        let reach = if self.mask.is_some() {
            size * MASK_MARGIN
        } else {
            Vec2::ZERO
        };
        let part = Region::of(Rect::around(cell.center(), size + reach * 2.0).inset(-1.0));
        let look = key((
            "tile",
            self.sheet.id,
            self.mask.as_ref().map(|mask| mask.id),
            self.rounded,
            part,
        ));
        let bitmap = canvas.cached(look, || self.cut(home, cell, part));
        // The sheet is of another size only while the right one is being drawn.
        let zoom = if (rect.size() - size).length() < 0.01 {
            Vec2::splat(1.0)
        } else {
            rect.size() / size
        };
        let center = rect.center() + (part.rect().center() - cell.center()) * zoom;
        canvas.bitmap(
            &bitmap,
            Rect::around(center, part.rect().size() * zoom),
            paint,
        );
    }

    fn cut(&self, home: Vec2, cell: Rect, part: Region) -> Bitmap {
        let (width, height) = (part.width() as usize, part.height() as usize);
        let place = |index: usize| {
            (
                part.left + (index % width) as i32,
                part.top + (index / width) as i32,
            )
        };
        let shape: Vec<u8> = (0..width * height)
            .map(place)
            .map(|(x, y)| {
                (self.coverage(home, cell, vec2(x as f32 + 0.5, y as f32 + 0.5)) * 255.0) as u8
            })
            .collect();
        // The slope of the blurred shape lights a bevel.
        let bevel = (cell.w.min(cell.h) / 70.0).clamp(1.0, 4.0) as usize;
        let mut relief = shape.clone();
        bitmap::blur(&mut relief, width, bevel);
        let height_at = |x: usize, y: usize| {
            if x < width && y < height {
                f32::from(relief[y * width + x]) / 255.0
            } else {
                0.0
            }
        };
        Bitmap::from_fn(width, height, |x, y| {
            let (sheet_x, sheet_y) = place(y * width + x);
            let pixel = bitmap::over(self.sheet.get(sheet_x + 1, sheet_y + 1), 0xff20_2020);
            let slope = height_at(x + bevel, y + bevel)
                - height_at(x.wrapping_sub(bevel), y.wrapping_sub(bevel));
            let groove = ((0.8 - height_at(x, y)) * 2.2).max(0.0);
            let lit = bitmap::over(bitmap::covered(u32::MAX, slope * 0.5), pixel);
            let shaded = bitmap::over(
                bitmap::covered(0xff00_0000, (-slope * 0.5).max(0.0) + groove * 0.6),
                lit,
            );
            bitmap::covered(shaded, f32::from(shape[y * width + x]) / 255.0)
        })
    }

    /// How much of the sheet's pixel `at` belongs to the tile whose cell is `cell`.
    fn coverage(&self, home: Vec2, cell: Rect, at: Vec2) -> f32 {
        let Some(mask) = &self.mask else {
            let cell = Region::of(cell).rect();
            let (radius, gap) = if self.rounded {
                (cell.w.min(cell.h) * 0.13, 1.0)
            } else {
                (0.0, 0.0)
            };
            return (0.5 - rounded_distance(at - cell.center(), cell.inset(gap).size(), radius))
                .clamp(0.0, 1.0);
        };
        let within = (at - cell.center()) / cell.size();
        let on_board =
            |place: Vec2| Rect::new(-0.5, -0.5, self.span.x, self.span.y).contains(place);
        if !on_board(home + within) {
            return 0.0;
        }
        let inner = vec2(mask.width as f32 - 2.0, mask.height as f32 - 2.0);
        let alpha = |within: Vec2| {
            let texel =
                (within / (1.0 + 2.0 * MASK_MARGIN) + Vec2::splat(0.5)) * inner + Vec2::splat(0.5);
            mask.alpha_at(texel.x, texel.y)
        };
        // A socket on the picture's border takes the tab that a neighbour would have put there.
        let sides = [
            vec2(1.0, 0.0),
            vec2(-1.0, 0.0),
            vec2(0.0, 1.0),
            vec2(0.0, -1.0),
        ];
        let absent = sides.into_iter().filter(|&side| !on_board(home + side));
        absent
            .fold(alpha(within), |sum, side| sum + alpha(within - side))
            .min(1.0)
    }
}

/// A tile of a puzzle that has no picture. `home` says that it is in its place.
pub(super) fn draw_blank(canvas: &mut Canvas, number: usize, rect: Rect, home: bool) {
    let (colors, side) = (canvas.colors(), rect.w.min(rect.h));
    let (fill, ink) = if home {
        (colors.accent, colors.accent_text)
    } else {
        (colors.button_hover, colors.text)
    };
    let panel = Panel::new(fill, side * 0.12)
        .gradient(fill.darken(0.25))
        .gloss(0.3)
        .edge((side * 0.02).max(1.0), fill.lighten(0.3));
    canvas.panel(rect.inset((side * 0.03).max(1.0)), &panel);
    canvas.text(
        &number.to_string(),
        rect,
        &TextStyle::new((side * 0.42).round(), ink).bold().centered(),
    );
}

/// The number on a picture tile.
pub(super) fn draw_number(canvas: &mut Canvas, number: usize, rect: Rect, centered: bool) {
    let side = rect.w.min(rect.h);
    let size = (side * 0.17).max(11.0).min(side * 0.45).round();
    let (text, style) = (
        number.to_string(),
        TextStyle::new(size, Rgba::WHITE).bold().centered(),
    );
    let badge = vec2(
        (canvas.measure(&text, &style, 0.0).x + size * 0.5).max(size * 1.45),
        size * 1.45,
    )
    .round();
    let in_corner = rect.origin() + badge / 2.0 + Vec2::splat(side * 0.06);
    let badge = Rect::around(
        if centered || badge.x > side * 0.7 {
            rect.center()
        } else {
            in_corner
        },
        badge,
    );
    canvas.panel(badge, &Panel::new(Rgba::BLACK.fade(0.6), badge.h / 2.0));
    canvas.text(&text, badge, &style);
}
