//! Moves and their text.

use std::{fmt, mem::replace, str::FromStr, sync::Arc};

use smallvec::SmallVec;

use crate::{Cell, CellSet, Direction, ParseError, catalog::is_name, cell::serde_as_text};

/// How the player makes a move, and so what a [`Move`]'s cells mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gesture {
    /// One cell.
    Tap,
    /// A piece dragged to its neighbour: two cells.
    Swap,
    /// A cell dragged along its row or column: the first cell and the last.
    Line,
    /// A trail through two or more cells that touch at a side or a corner, none twice.
    Path,
    /// An arrow key or a swipe: a [`Direction`], and no cell.
    Direction,
}

impl Gesture {
    /// Every gesture that is made of cells.
    pub const ALL: [Self; 4] = [Self::Tap, Self::Swap, Self::Line, Self::Path];

    /// The word that scripts use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tap => "tap",
            Self::Swap => "swap",
            Self::Line => "line",
            Self::Path => "path",
            Self::Direction => "direction",
        }
    }

    /// Whether `cells` make this gesture. The error says what it takes.
    #[inline]
    pub fn fits(self, cells: &[Cell]) -> Result<(), &'static str> {
        let touch = |a: Cell, b: Cell| a.x().abs_diff(b.x()) <= 1 && a.y().abs_diff(b.y()) <= 1;
        match (self, cells) {
            (Self::Tap, [_]) => Ok(()),
            (Self::Tap, _) => Err("a move here is one cell, as in 3,4"),
            (Self::Swap, [a, b]) if a.distance(*b) == 1 => Ok(()),
            (Self::Swap, _) => Err("a move here is two neighbouring cells, as in 3,4-4,4"),
            (Self::Line, [a, b]) if (a.x() == b.x()) != (a.y() == b.y()) => Ok(()),
            (Self::Line, _) => Err("a move here is two cells of one row or column, as in 1,4-5,4"),
            (Self::Path, [_, _, ..])
                if cells.windows(2).all(|pair| touch(pair[0], pair[1]))
                    && cells.iter().copied().collect::<CellSet>().len() == cells.len() =>
            {
                Ok(())
            }
            (Self::Path, _) => {
                Err("a move here is a trail of touching cells, none twice, as in 0,0-0,1-1,1")
            }
            (Self::Direction, _) => Err("a move here is left, right, up or down"),
        }
    }
}

/// One thing that a player does: a gesture on cells, a direction, or a named action.
///
/// Its text is `3,4` or `3,4-4,4` for cells, `left` for a direction, and `shuffle` or
/// `hammer@3,4` for an action.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    name: Name,
    cells: SmallVec<[Cell; 16]>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Name {
    None,
    Direction(Direction),
    Action(Arc<str>),
}

impl Move {
    #[inline]
    fn on(cells: SmallVec<[Cell; 16]>) -> Self {
        Self {
            name: Name::None,
            cells,
        }
    }

    /// A tap on `cell`.
    #[inline]
    pub fn tap(cell: Cell) -> Self {
        Self::on(SmallVec::from_buf_and_len([cell; 16], 1))
    }

    /// A swap, or a line, dragged from one cell to another.
    #[inline]
    pub fn drag(from: Cell, to: Cell) -> Self {
        let mut cells = [to; 16];
        cells[0] = from;
        Self::on(SmallVec::from_buf_and_len(cells, 2))
    }

    /// The move through `cells`, or `None` if there are none.
    pub fn path(cells: &[Cell]) -> Option<Self> {
        (!cells.is_empty()).then(|| Self::on(SmallVec::from_slice(cells)))
    }

    /// A move in `direction`.
    pub fn toward(direction: Direction) -> Self {
        Self {
            name: Name::Direction(direction),
            cells: SmallVec::new(),
        }
    }

    /// The action called `name`, on `cells` if it has a target.
    pub fn named(name: impl Into<Arc<str>>, cells: &[Cell]) -> Self {
        Self {
            name: Name::Action(name.into()),
            cells: SmallVec::from_slice(cells),
        }
    }

    /// The direction, if the move is one.
    #[inline]
    pub fn direction(&self) -> Option<Direction> {
        match self.name {
            Name::Direction(direction) => Some(direction),
            _ => None,
        }
    }

    /// The action's name, if the move is one.
    #[inline]
    pub fn action(&self) -> Option<&str> {
        match &self.name {
            Name::Action(name) => Some(name),
            _ => None,
        }
    }

    /// The cells. A direction has none, nor has an action without a target.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cell where the gesture starts, or `0,0` if the move has no cells.
    #[inline]
    pub fn first(&self) -> Cell {
        self.cells.first().copied().unwrap_or_default()
    }

    /// The cell where the gesture ends, or `0,0` if the move has no cells.
    #[inline]
    pub fn last(&self) -> Cell {
        self.cells.last().copied().unwrap_or_default()
    }

    /// The same move, made from its last cell to its first.
    pub(crate) fn reversed(&self) -> Self {
        let mut reversed = self.clone();
        reversed.cells.reverse();
        reversed
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = match &self.name {
            Name::None => "",
            Name::Direction(direction) => return f.write_str(direction.name()),
            Name::Action(name) => f.write_str(name).map(|()| "@")?,
        };
        (self.cells.iter()).try_for_each(|cell| write!(f, "{}{cell}", replace(&mut before, "-")))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let cells = |cells: &str| {
            let read = cells.split('-').map(str::parse);
            read.collect::<Result<SmallVec<_>, ParseError>>()
                .map_err(|cause| match text.contains(['-', '@']) {
                    true => ParseError(format!("in the move `{text}`, {cause}")),
                    false => cause,
                })
        };
        let (name, target) = text.split_once('@').unzip();
        let name = name.unwrap_or(text).trim().to_ascii_lowercase();
        match (Direction::parse(&name), target) {
            _ if !is_name(&name) => cells(text).map(Self::on),
            (Some(direction), None) => Ok(Self::toward(direction)),
            (Some(_), Some(_)) => Err(ParseError(format!("the move `{name}` takes no cells"))),
            (None, None) => Ok(Self::named(name, &[])),
            (None, Some(target)) => Ok(Self::named(name, &cells(target)?)),
        }
    }
}

/// One step of a recorded game. Time is an input, so that timed games replay exactly.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// A move.
    Move(Move),
    /// This many milliseconds pass. Its text is `+1500ms`.
    Wait(u32),
}

impl Input {
    /// Reads inputs that stand apart by white space.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, ParseError> {
        text.split_whitespace().map(str::parse).collect()
    }

    /// The text that [`parse_all`](Self::parse_all) reads.
    pub fn join(inputs: &[Self]) -> String {
        inputs
            .iter()
            .map(Self::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(made) => made.fmt(f),
            Self::Wait(ms) => write!(f, "+{ms}ms"),
        }
    }
}

impl FromStr for Input {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let Some(wait) = text.strip_prefix('+') else {
            return text.parse().map(Self::Move);
        };
        let ms = wait.strip_suffix("ms").and_then(|ms| ms.parse().ok());
        ms.map(Self::Wait)
            .ok_or_else(|| ParseError(format!("`{text}` is not a wait: write it as in +1500ms")))
    }
}

serde_as_text!(Move);
serde_as_text!(Input);
