//! What a cell can hold: a piece, and a layer under and over it.

use std::fmt;

/// One of the eight gem colours. A level with `n` colours uses the first `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Color {
    Red,
    Green,
    Blue,
    Yellow,
    Purple,
    Orange,
    Cyan,
    White,
}

impl Color {
    /// Every colour, in order.
    pub const ALL: [Self; 8] = [
        Self::Red,
        Self::Green,
        Self::Blue,
        Self::Yellow,
        Self::Purple,
        Self::Orange,
        Self::Cyan,
        Self::White,
    ];

    /// The place in [`ALL`](Self::ALL).
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The name that scripts and levels use, such as `red`.
    pub const fn name(self) -> &'static str {
        [
            "red", "green", "blue", "yellow", "purple", "orange", "cyan", "white",
        ][self.index()]
    }

    /// The letter on a written board, such as `R`.
    pub const fn letter(self) -> char {
        b"RGBYPOCW"[self.index()] as char
    }

    /// The colour with this name or letter, in either case.
    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|color| {
            let name = color.name();
            text.eq_ignore_ascii_case(name) || text.eq_ignore_ascii_case(&name[..1])
        })
    }

    /// A colour as the board stores it, with 0 for none.
    #[inline]
    pub(crate) fn to_byte(color: Option<Self>) -> u8 {
        color.map_or(0, |color| color as u8 + 1)
    }

    #[inline]
    pub(crate) fn from_byte(byte: u8) -> Option<Self> {
        Self::ALL.get(usize::from(byte.wrapping_sub(1))).copied()
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A kind of piece. It has meaning only in the [`Catalog`](crate::Catalog) that gave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub(crate) u8);

impl Kind {
    /// The plain gem, which every catalog has.
    pub const GEM: Self = Self(1);
    /// The numbered picture tile, which every catalog has.
    pub const TILE: Self = Self(2);

    /// The place in the catalog's list of pieces.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

/// A kind of layer. It has meaning only in the [`Catalog`](crate::Catalog) that gave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayerKind(pub(crate) u8);

impl LayerKind {
    /// The place in the catalog's list of layers.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

/// A gem, special, blocker or tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// What it is.
    pub kind: Kind,
    /// The colour that it matches by.
    pub color: Option<Color>,
    /// Its hit points, or the number that it shows if its kind is numbered.
    pub value: u8,
}

impl Piece {
    /// A plain gem with one hit point.
    pub const fn gem(color: Color) -> Self {
        Self {
            kind: Kind::GEM,
            color: Some(color),
            value: 1,
        }
    }

    /// The picture tile `number`, counted from 1 in reading order.
    pub const fn tile(number: u8) -> Self {
        Self {
            kind: Kind::TILE,
            color: None,
            value: number,
        }
    }
}

/// Something that stays with its cell, such as jelly or a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer {
    /// What it is.
    pub kind: LayerKind,
    /// The hits that it still takes, at least 1.
    pub hp: u8,
}

/// Where a layer lies. A cell holds a stack of up to four on each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    /// Beneath the piece.
    #[default]
    Under,
    /// On top of the piece.
    Over,
}

impl Side {
    /// Both sides, in drawing order.
    pub const ALL: [Self; 2] = [Self::Under, Self::Over];
}
