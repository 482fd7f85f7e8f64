//! Pieces and layers that cover several cells.
//!
//! The board holds such a thing in each of its cells, and does not record which belong together.
//! It need not: all of one kind have one size, and rectangles of one size can tile a set of cells
//! in only one way. The first cell that is left, by column and then by row, is always a top left
//! corner.

use crate::{Board, Catalog, Cell, CellSet, Fault, Kind, LayerKind, Place};

/// The rectangle of `size` whose top left cell is `corner`, as far as any board reaches.
pub(crate) fn rectangle(corner: Cell, (width, height): (u8, u8)) -> CellSet {
    let (x, y) = (i64::from(corner.x()), i64::from(corner.y()));
    CellSet::rectangle(
        x,
        y,
        x + i64::from(width.max(1)) - 1,
        y + i64::from(height.max(1)) - 1,
    )
}

/// Divides `cells` into rectangles of `size`. Where they do not fit, it gives the parts that do.
fn divide(mut cells: CellSet, size: (u8, u8)) -> impl Iterator<Item = CellSet> {
    std::iter::from_fn(move || {
        let area = rectangle(cells.first()?, size) & cells;
        cells -= area;
        Some(area)
    })
}

impl CellSet {
    /// Those of the cells where things of `size` go, so that none is put on another.
    #[doc(hidden)]
    pub fn corners(self, size: (u8, u8)) -> Self {
        if size.0 <= 1 && size.1 <= 1 {
            return self;
        }
        let areas = divide(self, size);
        areas.filter_map(|area| area.first()).collect()
    }
}

impl Catalog {
    /// The cells of each piece of `kind` on `board`.
    #[doc(hidden)]
    pub fn piece_areas(&self, board: &Board, kind: Kind) -> impl Iterator<Item = CellSet> + use<> {
        divide(board.of_kind(kind), self.piece(kind).size)
    }

    /// The cells of each layer of `kind` on `board`.
    #[doc(hidden)]
    pub fn layer_areas(
        &self,
        board: &Board,
        kind: LayerKind,
    ) -> impl Iterator<Item = CellSet> + use<> {
        divide(board.of_layer(kind), self.layer(kind).size)
    }

    /// The cells of the piece in `cell`, or just that cell.
    #[doc(hidden)]
    pub fn piece_area(&self, board: &Board, cell: Cell) -> CellSet {
        let big = board
            .piece(cell)
            .filter(|piece| self.piece(piece.kind).is_big());
        let area = big.and_then(|piece| {
            self.piece_areas(board, piece.kind)
                .find(|area| area.contains(cell))
        });
        area.unwrap_or(CellSet::of(cell))
    }

    /// The cells of the layer of `kind` in `cell`, or just that cell.
    #[doc(hidden)]
    pub fn layer_area(&self, board: &Board, kind: LayerKind, cell: Cell) -> CellSet {
        let big = self
            .layer(kind)
            .is_big()
            .then(|| self.layer_areas(board, kind));
        big.and_then(|mut areas| areas.find(|area| area.contains(cell)))
            .unwrap_or(CellSet::of(cell))
    }

    /// A fault for each kind whose cells on a written board do not make whole rectangles.
    pub(crate) fn check_areas(&self, board: &Board) -> Vec<Fault> {
        let check =
            |name: &str, size: (u8, u8), cells: CellSet, value: &dyn Fn(Cell) -> Option<u8>| {
                let is_whole = |area: &CellSet| {
                    area.len() == usize::from(size.0.max(1)) * usize::from(size.1.max(1))
                        && area
                            .iter()
                            .all(|cell| value(cell) == area.first().and_then(value))
                };
                let corner = divide(cells, size).find(|area| !is_whole(area))?.first()?;
                let message = format!(
                    "a `{name}` covers {} by {} cells, but this one does not",
                    size.0, size.1
                );
                Some(
                    Fault::new(Place::Cell(corner), message)
                        .with_help("write the same token in each of its cells".to_owned()),
                )
            };
        let pieces = self
            .pieces()
            .filter(|(_, of)| of.is_big())
            .filter_map(|(kind, of)| {
                check(&of.name, of.size, board.of_kind(kind), &|cell| {
                    Some(board.piece(cell)?.value)
                })
            });
        let layers = self
            .layers()
            .filter(|(_, of)| of.is_big())
            .filter_map(|(kind, of)| {
                check(&of.name, of.size, board.of_layer(kind), &|cell| {
                    Some(board.layer_of_kind(kind, cell)?.hp)
                })
            });
        pieces.chain(layers).collect()
    }
}
