//! What a hook is called with.
//!
//! Scripts get empty handles, and each property that they read is fetched from here. So the
//! cache knows which properties an answer depends on, and new ones cost old hooks nothing.

use gridfall_core::{Cause, Cell, Color, Finale, Layer, Match, Move, Pair, Piece, Subject, Wave};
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
    /// A direction's name, or else an array of cells. Only a call with two cells at most is cached.
    Move(&'a Move),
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
    FirstCell,
    FirstKind,
    FirstColor,
    FirstValue,
    SecondCell,
    SecondKind,
    SecondColor,
    SecondValue,
    /// The argument, where scripts get it by value and not as a handle. It stays last.
    Whole,
}

impl Field {
    pub(crate) const COUNT: usize = Self::Whole as usize + 1;

    #[inline]
    pub(crate) fn of_piece(which: WhichPiece, field: PieceField) -> Self {
        match (which, field) {
            (WhichPiece::First, PieceField::Cell) => Self::FirstCell,
            (WhichPiece::First, PieceField::Kind) => Self::FirstKind,
            (WhichPiece::First, PieceField::Color) => Self::FirstColor,
            (WhichPiece::First, PieceField::Value) => Self::FirstValue,
            (WhichPiece::Second, PieceField::Cell) => Self::SecondCell,
            (WhichPiece::Second, PieceField::Kind) => Self::SecondKind,
            (WhichPiece::Second, PieceField::Color) => Self::SecondColor,
            (WhichPiece::Second, PieceField::Value) => Self::SecondValue,
        }
    }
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
            Self::Move(made) => match made.direction() {
                Some(direction) => direction.name().into(),
                None => {
                    Dynamic::from_array(made.cells().iter().copied().map(Dynamic::from).collect())
                }
            },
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
        matches!(self, Self::Number(_) | Self::Cell(_) | Self::Move(_))
    }

    /// Every field, each at its own number. Those that this kind of argument lacks are
    /// [`NOTHING`].
    #[inline(always)]
    pub(crate) fn fields(&self) -> [i32; Field::COUNT] {
        let mut fields = [NOTHING as i32; Field::COUNT];
        let mut set = |field: Field, value: i64| fields[field as usize] = value as i32;
        let mut set_piece = |which, cell, packed: PackedPiece| {
            for field in [
                PieceField::Cell,
                PieceField::Kind,
                PieceField::Color,
                PieceField::Value,
            ] {
                set(Field::of_piece(which, field), packed.field(cell, field));
            }
        };
        match *self {
            Self::Match(found) => {
                set(Field::Cell, found.cell.index() as i64);
                set(Field::Color, color_code(Some(found.color)));
                let lone_run = !found.crossed && found.shapes == 0;
                set(
                    Field::Size,
                    if lone_run {
                        found.longest.into()
                    } else {
                        found.cells.len() as i64
                    },
                );
                set(Field::Longest, found.longest.into());
                set(Field::Crossed, found.crossed.into());
                set(Field::Horizontal, found.horizontal.into());
                set(Field::Shapes, found.shapes.into());
            }
            Self::Wave(wave) => {
                set(Field::Color, color_code(wave.color));
                set(Field::Combo, wave.combo.into());
                set(Field::Cleared, wave.cleared.into());
                set(Field::Broken, wave.broken.into());
                set(Field::Exited, wave.exited.into());
                set(Field::Layers, wave.layers.into());
                set(Field::Matches, wave.matches.into());
            }
            Self::Pair(pair) => {
                set_piece(
                    WhichPiece::First,
                    pair.first.0,
                    PackedPiece::piece(pair.first.1),
                );
                set_piece(
                    WhichPiece::Second,
                    pair.second.0,
                    PackedPiece::piece(pair.second.1),
                );
            }
            Self::Subject(subject, cause) => {
                match subject {
                    Subject::Piece(cell, piece) => {
                        set_piece(WhichPiece::First, cell, PackedPiece::piece(piece))
                    }
                    Subject::Layer(cell, layer) => {
                        set_piece(WhichPiece::First, cell, PackedPiece::layer(layer))
                    }
                }
                let cause = CAUSES.iter().position(|&other| other == cause);
                set(Field::Cause, cause.map_or(NOTHING, |index| index as i64));
            }
            Self::Finale(finale) => {
                set(Field::Won, finale.won.into());
                set(Field::Round, finale.round.into());
            }
            Self::Number(number) => set(Field::Whole, number),
            Self::Cell(cell) => set(Field::Whole, cell.index() as i64),
            Self::Move(made) => {
                let digits = made.cells().iter().take(2);
                let cells = digits.fold(0, |code, cell| code * 257 + cell.index() as i64 + 1);
                set(
                    Field::Whole,
                    made.direction().map_or(cells, |it| -2 - it as i64),
                );
            }
            Self::None | Self::Goal(_) | Self::Value(_) => {}
        }
        fields
    }
}
