//! The grid and what is on it.

mod counting;
mod falling;

use std::ops::Range;

use wide::u8x16;

use crate::{Cell, CellSet, Color, Event, Kind, Layer, LayerKind, MAX_SIDE, Piece, Side};

/// A byte for each cell, column by column, so that a column is one SIMD vector.
type Plane = [[u8; 16]; 16];

/// Colours have a margin of zeros, so that comparing a column with one up to three cells
/// away needs no edge cases.
const STRIDE: usize = 20;
const ORIGIN: usize = 2 * STRIDE + 4;
const PADDED: usize = ORIGIN + 19 * STRIDE;

/// A rectangle of cells, some of which may be holes, with their pieces and layers.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Board {
    width: u8,
    height: u8,
    cells: CellSet,
    colors: [u8; PADDED],
    kinds: Plane,
    values: Plane,
    /// The top layer on each side.
    layers: [LayerPlane; 2],
    /// The layers under those, which few boards have. They are sorted by cell and side, and then
    /// bottom first.
    buried: Vec<(Cell, Side, Layer)>,
}

impl Clone for Board {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            buried: self.buried.clone(),
            ..*self
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let Self {
            width,
            height,
            cells,
            colors,
            kinds,
            values,
            layers,
            buried,
        } = source;
        (self.width, self.height, self.cells) = (*width, *height, *cells);
        self.colors = *colors;
        self.kinds = *kinds;
        self.values = *values;
        self.layers = *layers;
        if !(buried.is_empty() && self.buried.is_empty()) {
            self.buried.clone_from(buried);
        }
    }
}

/// The most layers on one side of a cell.
pub(crate) const MAX_STACK: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct LayerPlane {
    cells: CellSet,
    kinds: Plane,
    hp: Plane,
}

#[inline(always)]
fn slot(cell: Cell) -> (usize, usize) {
    (usize::from(cell.x()), usize::from(cell.y()))
}

#[inline(always)]
pub(crate) fn rows(mask: u8x16) -> u16 {
    mask.to_bitmask() as u16
}

impl Board {
    /// An empty board, without the cells in `holes`. Sides above [`MAX_SIDE`] are cut to it.
    pub fn new(width: u8, height: u8, holes: CellSet) -> Self {
        let (width, height) = (width.min(MAX_SIDE), height.min(MAX_SIDE));
        Self {
            width,
            height,
            cells: CellSet::rectangle(0, 0, i64::from(width) - 1, i64::from(height) - 1) - holes,
            colors: [0; PADDED],
            kinds: Plane::default(),
            values: Plane::default(),
            layers: Default::default(),
            buried: Vec::new(),
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u8 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u8 {
        self.height
    }

    /// Every cell that exists: the rectangle without its holes.
    #[inline]
    pub fn cells(&self) -> CellSet {
        self.cells
    }

    /// The cells that exist, row by row from the top.
    pub fn reading_order(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, cells) = (self.width, self.cells);
        (0..self.height)
            .flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
            .filter(move |&cell| cells.contains(cell))
    }

    /// The piece in `cell`.
    #[inline]
    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        let (x, y) = slot(cell);
        let kind = self.kinds[x][y];
        (kind != 0).then(|| Piece {
            kind: Kind(kind),
            color: self.color(cell),
            value: self.values[x][y],
        })
    }

    /// The colour of the piece in `cell`.
    #[inline]
    pub fn color(&self, cell: Cell) -> Option<Color> {
        Color::from_byte(self.color_byte(cell, 0, 0))
    }

    /// Puts `piece` in `cell`, or empties it. A cell that does not exist stays empty.
    #[inline]
    pub fn set_piece(&mut self, cell: Cell, piece: Option<Piece>) {
        if piece.is_some() && !self.cells.contains(cell) {
            return;
        }
        let (x, y) = slot(cell);
        self.kinds[x][y] = piece.map_or(0, |piece| piece.kind.0);
        self.values[x][y] = piece.map_or(0, |piece| piece.value);
        self.set_color(cell, piece.and_then(|piece| piece.color));
    }

    #[inline]
    pub(crate) fn set_color(&mut self, cell: Cell, color: Option<Color>) {
        let (x, y) = slot(cell);
        self.colors[ORIGIN + x * STRIDE + y] = Color::to_byte(color);
    }

    /// Exchanges what two cells hold, if both exist.
    #[inline]
    pub fn swap(&mut self, a: Cell, b: Cell) {
        if self.cells.contains(a) && self.cells.contains(b) {
            let ((ax, ay), (bx, by)) = (slot(a), slot(b));
            self.kinds.as_flattened_mut().swap(a.index(), b.index());
            self.values.as_flattened_mut().swap(a.index(), b.index());
            self.colors
                .swap(ORIGIN + ax * STRIDE + ay, ORIGIN + bx * STRIDE + by);
        }
    }

    /// Moves pieces all at once, each from the first cell of its pair to the second.
    pub fn rearrange(&mut self, moves: &[(Cell, Cell)]) {
        let lifted: smallvec::SmallVec<[_; 16]> =
            moves.iter().map(|&(from, _)| self.piece(from)).collect();
        for &(from, _) in moves {
            self.set_piece(from, None);
        }
        for (&(_, to), piece) in moves.iter().zip(lifted) {
            if piece.is_some() {
                self.set_piece(to, piece);
            }
        }
    }

    /// The top layer on one side of `cell`.
    #[inline]
    pub fn layer(&self, side: Side, cell: Cell) -> Option<Layer> {
        let (plane, (x, y)) = (&self.layers[side as usize], slot(cell));
        let kind = plane.kinds[x][y];
        (kind != 0).then(|| Layer {
            kind: LayerKind(kind),
            hp: plane.hp[x][y],
        })
    }

    /// Every layer on one side of `cell`, bottom first.
    pub fn layers(&self, side: Side, cell: Cell) -> impl Iterator<Item = Layer> + '_ {
        let buried = self.buried[self.buried_at(side, cell)].iter();
        buried
            .map(|&(.., layer)| layer)
            .chain(self.layer(side, cell))
    }

    /// The layer of `kind` in `cell`, on top or not.
    pub fn layer_of_kind(&self, kind: LayerKind, cell: Cell) -> Option<Layer> {
        let mut tops = Side::ALL
            .into_iter()
            .filter_map(|side| self.layer(side, cell));
        let mut buried = self.buried.iter().filter(|it| it.0 == cell).map(|it| it.2);
        tops.find(|layer| layer.kind == kind)
            .or_else(|| buried.find(|layer| layer.kind == kind))
    }

    fn buried_at(&self, side: Side, cell: Cell) -> Range<usize> {
        let place = |&(cell, side, _): &(Cell, Side, Layer)| (cell, side as u8);
        let start = self
            .buried
            .partition_point(|it| place(it) < (cell, side as u8));
        start
            ..self
                .buried
                .partition_point(|it| place(it) <= (cell, side as u8))
    }

    /// Lays `layer` in place of the top one on one side of `cell`. `None` removes the top one, and
    /// so uncovers any beneath it.
    pub fn set_layer(&mut self, side: Side, cell: Cell, layer: Option<Layer>) {
        let layer = layer.filter(|layer| layer.hp > 0 && self.cells.contains(cell));
        let top = layer.or_else(|| {
            let uncovered = self.buried_at(side, cell).next_back()?;
            Some(self.buried.remove(uncovered).2)
        });
        self.set_top_layer(side, cell, top);
    }

    /// Replaces all the layers on one side of `cell` with the first four of `layers`, bottom first.
    pub fn set_layers(&mut self, side: Side, cell: Cell, layers: &[Layer]) {
        let exists = self.cells.contains(cell);
        let kept = layers
            .iter()
            .copied()
            .filter(|layer| layer.hp > 0 && exists);
        let mut kept: smallvec::SmallVec<[_; MAX_STACK]> = kept.take(MAX_STACK).collect();
        self.set_top_layer(side, cell, kept.pop());
        let place = self.buried_at(side, cell);
        self.buried
            .splice(place, kept.into_iter().map(|layer| (cell, side, layer)));
    }

    fn set_top_layer(&mut self, side: Side, cell: Cell, layer: Option<Layer>) {
        let (plane, (x, y)) = (&mut self.layers[side as usize], slot(cell));
        plane.kinds[x][y] = layer.map_or(0, |layer| layer.kind.0);
        plane.hp[x][y] = layer.map_or(0, |layer| layer.hp);
        match layer {
            Some(_) => plane.cells.insert(cell),
            None => plane.cells.remove(cell),
        }
    }

    /// The cells with a layer on `side`.
    #[inline]
    pub fn layered(&self, side: Side) -> CellSet {
        self.layers[side as usize].cells
    }

    /// The cells that hold a piece.
    #[inline]
    pub fn occupied(&self) -> CellSet {
        self.cells - self.holding(&self.kinds, 0)
    }

    /// The cells that hold a piece of `kind`.
    #[inline]
    pub fn of_kind(&self, kind: Kind) -> CellSet {
        self.holding(&self.kinds, kind.0)
    }

    /// The cells whose piece, or lack of one, is not as on `other`.
    pub(crate) fn pieces_unlike(&self, other: &Self) -> CellSet {
        let alike = |a: &Plane, b: &Plane, x: usize| {
            u8x16::from_array(a[x]).simd_eq(u8x16::from_array(b[x]))
        };
        let same = CellSet::from_columns(self.width, |x| {
            let colors = (self.color_column(x, 0, 0)).simd_eq(other.color_column(x, 0, 0));
            rows(
                colors
                    & alike(&self.kinds, &other.kinds, x)
                    & alike(&self.values, &other.values, x),
            )
        });
        self.cells - same
    }

    /// Whether every layer is as on `other`.
    pub(crate) fn has_layers_of(&self, other: &Self) -> bool {
        self.layers == other.layers && self.buried == other.buried
    }

    /// The cells that hold a piece of any of `kinds`.
    #[inline]
    pub(crate) fn of_kinds(&self, kinds: &[Kind]) -> CellSet {
        let eight_columns = |left: usize| {
            let mut found = [u8x16::ZERO; 8];
            for kind in kinds {
                for (found, &column) in found.iter_mut().zip(&self.kinds[left..]) {
                    *found |= u8x16::from_array(column).simd_eq(u8x16::splat(kind.0));
                }
            }
            found
        };
        if kinds.is_empty() {
            return CellSet::EMPTY;
        }
        let left = eight_columns(0);
        if self.width <= 8 {
            return CellSet::from_columns(8, |x| rows(left[x % 8]));
        }
        let right = eight_columns(8);
        CellSet::from_columns(16, |x| rows(if x < 8 { left[x % 8] } else { right[x % 8] }))
    }

    /// The cells that hold a plain gem with one hit point.
    #[inline]
    pub(crate) fn one_hit_gems(&self) -> CellSet {
        let is =
            |plane: &Plane, x: usize, byte| u8x16::from_array(plane[x]).simd_eq(u8x16::splat(byte));
        CellSet::from_columns(self.width, |x| {
            rows(is(&self.kinds, x, Kind::GEM.0) & is(&self.values, x, 1))
        })
    }

    /// The cells with a layer of `kind`, on top or not.
    #[inline]
    pub fn of_layer(&self, kind: LayerKind) -> CellSet {
        let in_use = self.layers.iter().filter(|plane| !plane.cells.is_empty());
        in_use.fold(self.buried(kind), |cells, plane| {
            cells | self.holding(&plane.kinds, kind.0)
        })
    }

    /// The cells where another layer lies on one of `kind`.
    #[inline]
    pub fn buried(&self, kind: LayerKind) -> CellSet {
        self.buried
            .iter()
            .filter(|it| it.2.kind == kind)
            .map(|it| it.0)
            .collect()
    }

    /// The cells that hold a piece of `color`.
    pub fn of_color(&self, color: Color) -> CellSet {
        let wanted = u8x16::splat(Color::to_byte(Some(color)));
        CellSet::from_columns(self.width, |x| {
            rows(self.color_column(x, 0, 0).simd_eq(wanted))
        })
    }

    /// The cells that hold a piece with a colour.
    pub fn colored(&self) -> CellSet {
        CellSet::from_columns(self.width, |x| {
            !rows(self.color_column(x, 0, 0).simd_eq(u8x16::ZERO))
        })
    }

    #[inline(always)]
    fn holding(&self, plane: &Plane, byte: u8) -> CellSet {
        CellSet::from_columns(self.width, |x| {
            rows(u8x16::from_array(plane[x]).simd_eq(u8x16::splat(byte)))
        })
    }

    /// The colours of column `x + dx`, starting `dy` rows down. Offsets run from -2 to 3.
    #[inline(always)]
    pub(crate) fn color_column(&self, x: usize, dx: isize, dy: isize) -> u8x16 {
        let start = (ORIGIN + x % 16 * STRIDE).wrapping_add_signed(dx * STRIDE as isize + dy);
        u8x16::from_array(*self.colors[start..].first_chunk().unwrap_or(&[0; 16]))
    }

    /// The colour byte at an offset of -2 to 3 from `cell`; 0 off the board.
    #[inline(always)]
    pub(crate) fn color_byte(&self, cell: Cell, dx: isize, dy: isize) -> u8 {
        let (x, y) = slot(cell);
        self.colors[(ORIGIN + x * STRIDE + y).wrapping_add_signed(dx * STRIDE as isize + dy)]
    }

    /// Does to the board what `event` tells of.
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Swapped { from, to } | Event::Fell { from, to, .. } => self.swap(from, to),
            Event::Moved { ref moves }
            | Event::Shuffled { ref moves }
            | Event::Conveyed { ref moves } => self.rearrange(moves),
            Event::Damaged { cell, piece }
            | Event::Created { cell, piece }
            | Event::Spawned { cell, piece, .. } => self.set_piece(cell, Some(piece)),
            Event::Changed { cell, piece } => self.set_piece(cell, piece),
            Event::Cleared { cell, .. } => self.set_piece(cell, None),
            Event::LayerChanged { cell, side, layer } => self.set_layer(side, cell, layer),
            Event::Stacked {
                cell,
                side,
                ref layers,
            } => self.set_layers(side, cell, layers),
            _ => {}
        }
    }
}
