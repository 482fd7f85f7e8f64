//! Places on a board.

use std::{fmt, str::FromStr};

/// The most columns, and the most rows, that a board can have.
pub const MAX_SIDE: u8 = 16;

/// A place on a board, counted from 0 at the top left. Its text is `x,y`.
///
/// Cells sort by column, then by row.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell at `x,y`, or `None` outside the largest board.
    #[inline]
    pub fn at(x: impl TryInto<u8>, y: impl TryInto<u8>) -> Option<Self> {
        let (x, y) = (x.try_into().ok()?, y.try_into().ok()?);
        (x < MAX_SIDE && y < MAX_SIDE).then(|| Self::new(x, y))
    }

    /// The cell at `x,y`, for coordinates known to be below [`MAX_SIDE`]. Larger ones wrap.
    #[inline]
    pub const fn new(x: u8, y: u8) -> Self {
        Self((x % MAX_SIDE) * MAX_SIDE + y % MAX_SIDE)
    }

    /// The cell with this [`index`](Self::index).
    #[inline]
    pub const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// A number below 256 that is this cell's alone: `16x + y`.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The column, from the left.
    #[inline]
    pub const fn x(self) -> u8 {
        self.0 / MAX_SIDE
    }

    /// The row, from the top.
    #[inline]
    pub const fn y(self) -> u8 {
        self.0 % MAX_SIDE
    }

    /// The cell `dx` to the right and `dy` below, or `None` outside the largest board.
    #[inline]
    pub fn offset(self, dx: i32, dy: i32) -> Option<Self> {
        Self::at(
            i32::from(self.x()).saturating_add(dx),
            i32::from(self.y()).saturating_add(dy),
        )
    }

    /// The neighbour in `direction`, or `None` outside the largest board.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (dx, dy) = direction.delta();
        self.offset(dx, dy)
    }

    /// The number of side-to-side steps to `other`. Neighbours are 1 apart.
    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        self.x().abs_diff(other.x()) + self.y().abs_diff(other.y())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x(), self.y())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not a cell, a move or an input. Its message says what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let number = |part: &str| part.trim().parse::<u64>().ok();
        let (x, y) = text
            .split_once(',')
            .and_then(|(x, y)| Some((number(x)?, number(y)?)))
            .ok_or_else(|| ParseError(format!("`{text}` is not a cell: write x,y, as in 3,4")))?;
        Self::at(x, y).ok_or_else(|| ParseError(format!("the cell {x},{y} is off the board")))
    }
}

/// Stores a type as the text that `Display` writes and `FromStr` reads.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(from)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;

serde_as_text!(Cell);

/// One of the four ways to a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
}

impl Direction {
    /// All four directions.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The word that moves and scripts use, such as `left`.
    pub const fn name(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }

    /// The direction with this name.
    pub fn parse(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    /// The way back.
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The change in `x` and `y` of one step.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        match self {
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Up => (0, -1),
            Self::Down => (0, 1),
        }
    }
}
