//! What a hook is called with.
//!
//! Scripts get empty handles, and each property that they read is fetched from here. So the
//! cache knows which properties an answer depends on, and new ones cost old hooks nothing.

use gridfall_core::{Cause, Cell, Color, Finale, Layer, Match, Pair, Piece, Subject, Wave};
use rhai::Dynamic;

use crate::program::Program;

/// An answer that stands for `()`.
pub(crate) const NOTHING: i64 = -1;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Args<'a> {
    None,
    Match(&'a Match),
    Wave(&'a Wave),
    Pair(&'a Pair),
    Subject(Subject, Cause),
    Finale(Finale),
    Number(i64),
    Cell(Cell),
    Goal(usize),
    /// Any other value. A call with one is never cached.
    Value(&'a Dynamic),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct MatchHandle;
#[derive(Clone, Copy, Debug)]
pub(crate) struct WaveHandle;
#[derive(Clone, Copy, Debug)]
pub(crate) struct PairHandle;
#[derive(Clone, Copy, Debug)]
pub(crate) struct FinaleHandle;

/// A piece or a layer, as scripts hold it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PieceHandle {
    /// One of the hook's arguments.
    Argument(WhichPiece),
    /// One read off the board.
    Found(Cell, PackedPiece),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WhichPiece {
    First,
    Second,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PieceField {
    Cell,
    /// A piece's index in the catalog, or a layer's plus [`LAYERS`].
    Kind,
    Color,
    Value,
}

pub(crate) const LAYERS: i64 = 128;

/// A piece or a layer in one number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedPiece(pub(crate) i64);

impl PackedPiece {
    #[inline]
    fn layer(layer: Layer) -> Self {
        Self((layer.kind.index() as i64 + LAYERS) << 4 | i64::from(layer.hp) << 12)
    }

    #[inline]
    pub(crate) fn piece(piece: Piece) -> Self {
        Self(
            (piece.kind.index() as i64) << 4
                | (color_code(piece.color) + 1)
                | i64::from(piece.value) << 12,
        )
    }

    #[inline]
    pub(crate) fn field(self, cell: Cell, field: PieceField) -> i64 {
        match field {
            PieceField::Cell => cell.index() as i64,
            PieceField::Kind => self.0 >> 4 & 0xff,
            PieceField::Color => (self.0 & 0xf) - 1,
            PieceField::Value => self.0 >> 12,
        }
    }
}

#[inline]
pub(crate) fn color_code(color: Option<Color>) -> i64 {
    color.map_or(NOTHING, |color| color.index() as i64)
}

pub(crate) fn color_of(code: i64) -> Option<Color> {
    Color::ALL.get(usize::try_from(code).ok()?).copied()
}

pub(crate) const CAUSES: [Cause; 4] = [Cause::Match, Cause::Blast, Cause::Near, Cause::Exit];

/// One property of the arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Size,
    Longest,
    Crossed,
    Horizontal,
    Shapes,
    Color,
    Cell,
    Combo,
    Cleared,
    Broken,
    Exited,
    Layers,
    Matches,
    Won,
    Round,
    Cause,
    Piece(WhichPiece, PieceField),
    /// The argument, where scripts get it by value and not as a handle.
    Whole,
}

impl Args<'_> {
    /// The argument as scripts get it.
    pub(crate) fn value(&self, program: &Program) -> Option<Dynamic> {
        Some(match *self {
            Self::None => return None,
            Self::Match(_) => Dynamic::from(MatchHandle),
            Self::Wave(_) => Dynamic::from(WaveHandle),
            Self::Pair(_) => Dynamic::from(PairHandle),
            Self::Subject(..) => Dynamic::from(PieceHandle::Argument(WhichPiece::First)),
            Self::Finale(_) => Dynamic::from(FinaleHandle),
            Self::Number(number) => number.into(),
            Self::Cell(cell) => Dynamic::from(cell),
            Self::Goal(index) => Dynamic::from_map(program.goals.get(index)?.keys.clone()),
            Self::Value(value) => value.clone(),
        })
    }

    /// The cell that the hook is about.
    pub(crate) fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Match(found) => Some(found.cell),
            Self::Pair(pair) => Some(pair.first.0),
            Self::Subject(Subject::Piece(cell, _) | Subject::Layer(cell, _), _)
            | Self::Cell(cell) => Some(cell),
            _ => None,
        }
    }

    /// Whether scripts get the argument by value, so that any answer may depend on it. A goal
    /// does not count, since each has trees of its own.
    pub(crate) fn is_by_value(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Cell(_))
    }

    /// The value of one field, or [`NOTHING`] if this kind of argument lacks it.
    #[inline(always)]
    pub(crate) fn field(&self, field: Field) -> i64 {
        match (*self, field) {
            (Self::Match(found), Field::Cell) => found.cell.index() as i64,
            (Self::Match(found), Field::Color) => color_code(Some(found.color)),
            (Self::Match(found), Field::Size) if found.crossed || found.shapes != 0 => {
                found.cells.len() as i64
            }
            (Self::Match(found), Field::Size | Field::Longest) => found.longest.into(),
            (Self::Match(found), Field::Crossed) => found.crossed.into(),
            (Self::Match(found), Field::Horizontal) => found.horizontal.into(),
            (Self::Match(found), Field::Shapes) => found.shapes.into(),
            (Self::Wave(wave), Field::Color) => color_code(wave.color),
            (Self::Wave(wave), Field::Combo) => wave.combo.into(),
            (Self::Wave(wave), Field::Cleared) => wave.cleared.into(),
            (Self::Wave(wave), Field::Broken) => wave.broken.into(),
            (Self::Wave(wave), Field::Exited) => wave.exited.into(),
            (Self::Wave(wave), Field::Layers) => wave.layers.into(),
            (Self::Wave(wave), Field::Matches) => wave.matches.into(),
            (Self::Pair(pair), Field::Cell) => pair.first.0.index() as i64,
            (Self::Pair(pair), Field::Piece(which, field)) => {
                let (cell, piece) = match which {
                    WhichPiece::First => pair.first,
                    WhichPiece::Second => pair.second,
                };
                PackedPiece::piece(piece).field(cell, field)
            }
            (Self::Subject(Subject::Piece(cell, piece), _), Field::Piece(_, field)) => {
                PackedPiece::piece(piece).field(cell, field)
            }
            (Self::Subject(Subject::Layer(cell, layer), _), Field::Piece(_, field)) => {
                PackedPiece::layer(layer).field(cell, field)
            }
            (Self::Subject(_, cause), Field::Cause) => {
                let index = CAUSES.iter().position(|&other| other == cause);
                index.map_or(NOTHING, |index| index as i64)
            }
            (Self::Finale(finale), Field::Won) => finale.won.into(),
            (Self::Finale(finale), Field::Round) => finale.round.into(),
            (Self::Number(number), Field::Whole) => number,
            (Self::Cell(cell), Field::Whole) => cell.index() as i64,
            _ => NOTHING,
        }
    }
}
