//! Everything that a script can ask of a game or do to it, as data that can be done again.

mod change;

use std::sync::Arc;

use gridfall_core::{Board, Cell, CellSet, Color, Kind, Piece, Table, Value};

pub(crate) use self::change::{Change, Target, blast};
use crate::{
    args::{Args, Field, NOTHING, PackedPiece, color_code},
    convert::Thing,
};

/// The most keys that scripts can remember.
pub(crate) const MAX_KEYS: usize = 256;
/// The answer to `Recall` for a value that is not a whole number.
pub(crate) const NOT_A_NUMBER: i64 = i64::MIN;
/// The answer to `Recall` for a key that holds nothing.
pub(crate) const FORGOTTEN: i64 = i64::MIN + 1;

/// One thing that a script asks of the game. Each is answered with one number.
#[derive(Clone, Debug)]
pub(crate) enum HookRequest {
    Field(Field),
    Query(Query),
    Random(usize),
    Change(Box<Change>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Query {
    Score,
    MovesUsed,
    MovesLeft,
    Elapsed,
    Seed,
    TimeLeft,
    Combo,
    Won,
    OpponentScore,
    OpponentsTurn,
    /// How many the last wave cleared.
    InWave(Thing),
    Collected(Thing),
    Count(Thing),
    Strength(Thing),
    DistanceToExits(Thing),
    PiecesLeft,
    TilesHome,
    TilesDistance,
    CommonestColor,
    PieceAt(Cell),
    LayerAt(Cell, gridfall_core::LayerKind),
    Recall(Arc<str>),
}

impl HookRequest {
    #[inline]
    pub(crate) fn changes_board(&self) -> bool {
        matches!(self, Self::Change(change) if change.changes_board())
    }

    /// The bytes that it owns beyond its own size, rounded up.
    pub(crate) fn owned_bytes(&self) -> usize {
        match self {
            Self::Field(_) | Self::Random(_) => 0,
            Self::Query(Query::Recall(key)) => 32 + key.len(),
            Self::Query(_) => 0,
            Self::Change(change) => 48 + size_of::<Change>() + change.owned_bytes(),
        }
    }

    #[inline]
    pub(crate) fn perform(&self, table: &mut Table, args: &Args) -> i64 {
        match self {
            Self::Field(field) => args.fields()[*field as usize].into(),
            Self::Query(query) => query.answer(table),
            Self::Random(bound) => table.rng().below(*bound) as i64,
            Self::Change(change) => change.apply(table, args).into(),
        }
    }
}

impl Thing {
    pub(crate) fn is(self, piece: Piece) -> bool {
        self == Self::Piece(piece.kind) || piece.color.map(Self::Color) == Some(self)
    }

    /// The cells of each one on the board.
    pub(crate) fn areas(self, table: &Table) -> Vec<CellSet> {
        let (catalog, board) = (table.catalog(), table.board());
        match self {
            Self::Color(color) => board.of_color(color).iter().map(CellSet::of).collect(),
            Self::Piece(kind) => catalog.piece_areas(board, kind).collect(),
            Self::Layer(kind) => catalog.layer_areas(board, kind).collect(),
        }
    }

    /// One cell of each on the board.
    #[inline]
    fn corners(self, table: &Table) -> CellSet {
        let is_big = match self {
            Self::Color(_) => false,
            Self::Piece(kind) => table.catalog().piece(kind).is_big(),
            Self::Layer(kind) => table.catalog().layer(kind).is_big(),
        };
        if is_big {
            self.areas(table)
                .iter()
                .filter_map(CellSet::first)
                .collect()
        } else {
            self.cells(table.board())
        }
    }

    pub(crate) fn cells(self, board: &Board) -> CellSet {
        match self {
            Self::Color(color) => board.of_color(color),
            Self::Piece(kind) => board.of_kind(kind),
            Self::Layer(kind) => board.of_layer(kind),
        }
    }
}

impl Query {
    /// The work that it is charged as: the most that it takes on the largest board.
    pub(crate) fn work(&self) -> u64 {
        match self {
            Self::DistanceToExits(_) => 10_000,
            Self::Strength(_) | Self::InWave(_) | Self::TilesHome | Self::TilesDistance => 1_000,
            _ => 0,
        }
    }

    #[inline(always)]
    pub(crate) fn answer(&self, table: &Table) -> i64 {
        let state = table.state();
        match *self {
            Self::Score => state.score(),
            Self::Collected(Thing::Color(color)) => state.collected_color(color).into(),
            Self::Collected(Thing::Piece(kind)) => state.collected_pieces(kind).into(),
            Self::Collected(Thing::Layer(kind)) => state.collected_layers(kind).into(),
            _ => self.answer_from_board(table),
        }
    }

    #[inline(never)]
    fn answer_from_board(&self, table: &Table) -> i64 {
        let (state, board, catalog) = (table.state(), table.board(), table.catalog());
        let milliseconds = |ms: u64| i64::try_from(ms).unwrap_or(i64::MAX);
        let layer_hp = |cell, kind| board.layer_of_kind(kind, cell).map_or(0, |it| it.hp.into());
        match *self {
            Self::Score | Self::Collected(_) => self.answer(table),
            Self::MovesUsed => state.moves_used().into(),
            Self::MovesLeft => state.moves_left().map_or(NOTHING, i64::from),
            Self::Elapsed => milliseconds(state.elapsed()),
            Self::Seed => (table.seed() & (u64::MAX >> 1)) as i64,
            Self::TimeLeft => state.time_left().map_or(NOTHING, milliseconds),
            Self::Combo => table.combo().into(),
            Self::Won => (state.status() == gridfall_core::Status::Won).into(),
            Self::OpponentScore => state.opponent_score(),
            Self::OpponentsTurn => table.is_opponents_turn().into(),
            Self::InWave(thing) => table
                .cleared()
                .filter(|&(_, piece)| thing.is(piece))
                .count() as i64,
            Self::Count(Thing::Piece(kind)) if !catalog.piece(kind).is_big() => {
                board.count_pieces(kind)[0].into()
            }
            Self::Count(Thing::Layer(kind)) if !catalog.layer(kind).is_big() => {
                board.count_layers(kind)[0].into()
            }
            Self::Strength(Thing::Piece(kind)) if !catalog.piece(kind).is_big() => {
                board.count_pieces(kind)[1].into()
            }
            Self::Strength(Thing::Layer(kind)) if !catalog.layer(kind).is_big() => {
                board.count_layers(kind)[1].into()
            }
            Self::Count(thing) => thing.corners(table).len() as i64,
            Self::Strength(thing @ Thing::Layer(kind)) => thing
                .corners(table)
                .iter()
                .map(|cell| layer_hp(cell, kind))
                .sum(),
            Self::Strength(thing) => thing
                .corners(table)
                .iter()
                .filter_map(|cell| board.piece(cell))
                .map(|piece| i64::from(piece.value))
                .sum(),
            Self::DistanceToExits(thing) => {
                let without_exit = usize::from(board.width() + board.height());
                let distance = |cell| table.exit_distance(cell).unwrap_or(without_exit) as i64;
                thing.cells(board).iter().map(distance).sum()
            }
            Self::PiecesLeft => board.occupied().len() as i64,
            Self::TilesHome => {
                let home = |&(cell, number): &(Cell, usize)| {
                    board.piece(cell).is_some_and(|piece| {
                        piece.kind == Kind::TILE && usize::from(piece.value) == number
                    })
                };
                board.reading_order().zip(1..).filter(home).count() as i64
            }
            Self::TilesDistance => {
                let home = |tile: Piece| {
                    let place = tile.value.saturating_sub(1);
                    Cell::new(place % board.width(), place / board.width())
                };
                let away = |cell: Cell| Some(i64::from(cell.distance(home(board.piece(cell)?))));
                board.of_kind(Kind::TILE).iter().filter_map(away).sum()
            }
            Self::CommonestColor => {
                let counts = Color::ALL
                    .into_iter()
                    .rev()
                    .map(|color| (color, board.of_color(color).len()));
                color_code(
                    counts
                        .filter(|&(_, count)| count > 0)
                        .max_by_key(|&(_, count)| count)
                        .map(|(color, _)| color),
                )
            }
            Self::PieceAt(cell) => board
                .piece(cell)
                .map_or(NOTHING, |piece| PackedPiece::piece(piece).0),
            Self::LayerAt(cell, kind) => layer_hp(cell, kind),
            Self::Recall(ref key) => match state.recall(key) {
                None => FORGOTTEN,
                Some(&Value::Int(number)) if number > FORGOTTEN => number,
                Some(_) => NOT_A_NUMBER,
            },
        }
    }
}
