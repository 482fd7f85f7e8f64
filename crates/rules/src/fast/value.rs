//! A script's value in one word.

use gridfall_core::Cell;

use crate::args::{PackedPiece, WhichPiece};

/// The most items that a value may hold at all depths, where four letters count as one. Such a
/// value is within all of the sandbox's limits.
pub(super) const MAX_WEIGHT: usize = 2_000;

/// A whole number of 60 bits, or else a type with its contents or their place in the heap.
///
/// The lowest four bits are the type. Above them an array has the bit [`OWNED`], its weight from
/// bit 8, its length from bit 20 and its start from bit 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Value(pub(super) u64);

pub(super) const INT: u64 = 0;
pub(super) const UNIT: u64 = 1;
pub(super) const BOOL: u64 = 2;
pub(super) const CELL: u64 = 3;
pub(super) const TEXT: u64 = 4;
/// The hook's Match, Wave, Pair or End.
pub(super) const ARGUMENT: u64 = 5;
pub(super) const PIECE: u64 = 6;
/// A piece that the hook is about.
pub(super) const OWN_PIECE: u64 = 7;
pub(super) const CELLS: u64 = 8;
pub(super) const ARRAY: u64 = 9;
/// Keys and values in turn.
pub(super) const MAP: u64 = 10;

/// No other value refers to this array's items, and they have room up to the next power of two.
const OWNED: u64 = 1 << 4;

impl Value {
    pub(super) const UNIT: Self = Self(UNIT);
    pub(super) const ARGUMENT: Self = Self(ARGUMENT);
    pub(super) const EMPTY_ARRAY: Self = Self(ARRAY);

    #[inline(always)]
    pub(super) fn new(tag: u64, contents: usize) -> Self {
        Self(tag | (contents as u64) << 32)
    }

    #[inline(always)]
    pub(super) fn int(number: i64) -> Option<Self> {
        number.checked_mul(16).map(|word| Self(word as u64))
    }

    #[inline(always)]
    pub(super) fn small(number: impl Into<i32>) -> Self {
        Self((i64::from(number.into()) << 4) as u64)
    }

    #[inline(always)]
    pub(super) fn bool(is_true: bool) -> Self {
        Self::new(BOOL, is_true.into())
    }

    #[inline(always)]
    pub(super) fn cell(cell: Cell) -> Self {
        Self::new(CELL, cell.index())
    }

    #[inline(always)]
    pub(super) fn cell_or_unit(cell: Option<Cell>) -> Self {
        cell.map_or(Self::UNIT, Self::cell)
    }

    #[inline(always)]
    pub(super) fn piece(cell: Cell, piece: PackedPiece) -> Self {
        Self::new(PIECE, (piece.0 as usize) << 8 | cell.index())
    }

    pub(super) fn own_piece(which: WhichPiece) -> Self {
        Self::new(OWN_PIECE, which as usize)
    }

    /// A text, an array or a map that starts at `start`.
    #[inline(always)]
    pub(super) fn stored(tag: u64, start: usize, len: usize, weight: usize) -> Option<Self> {
        let sizes = (len << 20 | weight << 8) as u64;
        (weight <= MAX_WEIGHT).then_some(Self(Self::new(tag, start).0 | sizes))
    }

    #[inline(always)]
    pub(super) fn tag(self) -> u64 {
        self.0 & 15
    }

    /// Whether the word says all there is to say, whichever call it is in.
    #[inline(always)]
    pub(super) fn is_plain(self) -> bool {
        self.tag() < CELLS
    }

    #[inline(always)]
    pub(super) fn contents(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub(super) fn contents_of(self, tag: u64) -> Option<usize> {
        (self.tag() == tag).then_some(self.contents())
    }

    #[inline(always)]
    pub(super) fn as_int(self) -> Option<i64> {
        (self.tag() == INT).then_some(self.0 as i64 >> 4)
    }

    #[inline(always)]
    pub(super) fn as_bool(self) -> Option<bool> {
        self.contents_of(BOOL).map(|it| it == 1)
    }

    #[inline(always)]
    pub(super) fn as_cell(self) -> Option<Cell> {
        self.contents_of(CELL).map(|it| Cell::from_index(it as u8))
    }

    #[inline(always)]
    pub(super) fn as_piece(self) -> Option<(Cell, PackedPiece)> {
        let both = self.contents_of(PIECE)?;
        Some((Cell::from_index(both as u8), PackedPiece(both as i64 >> 8)))
    }

    pub(super) fn as_own_piece(self) -> Option<WhichPiece> {
        Some([WhichPiece::First, WhichPiece::Second][self.contents_of(OWN_PIECE)?])
    }

    /// The number of an array's items, or of a map's keys and values.
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        (self.0 >> 20 & 0xfff) as usize
    }

    #[inline(always)]
    pub(super) fn weight(self) -> usize {
        match self.tag() {
            INT => 0,
            _ => (self.0 >> 8 & 0xfff) as usize,
        }
    }

    /// An array without its first item, only for going through it.
    #[inline(always)]
    pub(super) fn rest(self) -> Self {
        Self(self.0 + (1 << 32) - (1 << 20))
    }

    #[inline(always)]
    pub(super) fn is_owned(self) -> bool {
        self.0 & 31 == ARRAY | OWNED
    }

    #[inline(always)]
    pub(super) fn owned(self) -> Self {
        Self(self.0 | OWNED)
    }

    /// The value, fit to be in two places.
    #[inline(always)]
    pub(super) fn shared(self) -> Self {
        Self(self.0 & !(u64::from(self.is_owned()) * OWNED))
    }
}
