//! Counting what is on a board, which goals do after every move.

use wide::{bytemuck::cast, u8x16, u16x8};

use super::{Board, Plane};
use crate::{Kind, LayerKind};

impl Board {
    /// How many cells hold a piece of `kind`, and the sum of their values.
    #[doc(hidden)]
    #[inline(always)]
    pub fn count_pieces(&self, kind: Kind) -> [u32; 2] {
        self.count(&self.kinds, kind.0, &self.values)
    }

    /// How many cells have a layer of `kind`, on top or not, and the sum of their hit points.
    #[doc(hidden)]
    #[inline(always)]
    pub fn count_layers(&self, kind: LayerKind) -> [u32; 2] {
        let mut sums = [0; 2];
        for plane in self.layers.iter().filter(|plane| !plane.cells.is_empty()) {
            let [cells, hp] = self.count(&plane.kinds, kind.0, &plane.hp);
            sums = [sums[0] + cells, sums[1] + hp];
        }
        for (.., layer) in self.buried.iter().filter(|it| it.2.kind == kind) {
            sums = [sums[0] + 1, sums[1] + u32::from(layer.hp)];
        }
        sums
    }

    #[inline(always)]
    fn count(&self, kinds: &Plane, kind: u8, values: &Plane) -> [u32; 2] {
        let in_pairs = |bytes: u8x16| {
            let pairs: u16x8 = cast(bytes);
            (pairs & u16x8::splat(0xff)) + (pairs >> 8_u32)
        };
        let (mut cells, mut sums) = (u8x16::ZERO, u16x8::ZERO);
        for (&kinds, &values) in kinds.iter().zip(values).take(self.width.into()) {
            // All bits of a byte that fits are set, which is -1.
            let fits = u8x16::from_array(kinds).simd_eq(u8x16::splat(kind));
            cells -= fits;
            sums += in_pairs(fits & u8x16::from_array(values));
        }
        let total = |parts: u16x8| u32::from(parts.to_array().into_iter().sum::<u16>());
        [total(in_pairs(cells)), total(sums)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, CellSet, Layer, Piece, Side};

    #[test]
    fn the_largest_counts_fit() {
        let mut board = Board::new(16, 16, CellSet::EMPTY);
        let [low, high] = [(1, 255), (2, 3)].map(|(kind, hp)| Layer {
            kind: LayerKind(kind),
            hp,
        });
        for cell in board.cells() {
            board.set_piece(cell, Some(Piece::tile(255)));
            board.set_layer(Side::Under, cell, Some(low));
        }
        board.set_layers(Side::Under, Cell::new(15, 15), &[low, high]);
        assert_eq!(board.count_pieces(Kind::TILE), [256, 256 * 255]);
        assert_eq!(board.count_pieces(Kind::GEM), [0, 0]);
        assert_eq!(board.count_layers(low.kind), [256, 256 * 255]);
        assert_eq!(board.count_layers(high.kind), [1, 3]);
    }
}
