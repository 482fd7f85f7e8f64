//! The properties of what hooks are called with.

use gridfall_core::{Cell, CellSet, Subject};
use rhai::{Array, Dynamic};

use super::{Api, game::thing};
use crate::{
    args::{
        Args, CAUSES, Field, FinaleHandle, LAYERS, MatchHandle, PackedPiece, PairHandle,
        PieceField, PieceHandle, WaveHandle, WhichPiece, color_of,
    },
    call::{self, field},
    convert::color_name,
    errors::{ScriptResult, unknown},
    request::Query,
};

fn flag(which: Field) -> ScriptResult<bool> {
    Ok(field(which)? == 1)
}

pub(super) fn cell(index: i64) -> Cell {
    Cell::from_index(index as u8)
}

impl PieceHandle {
    pub(super) fn field(self, which: PieceField) -> ScriptResult<i64> {
        match self {
            Self::Argument(piece) => field(Field::of_piece(piece, which)),
            Self::Found(cell, packed) => Ok(packed.field(cell, which)),
        }
    }

    pub(super) fn name(self) -> ScriptResult<String> {
        let kind = self.field(PieceField::Kind)?;
        call::read_catalog(|catalog| {
            let name = match kind - LAYERS {
                ..0 => catalog.pieces().nth(kind as usize).map(|(_, of)| &of.name),
                layer => catalog.layers().nth(layer as usize).map(|(_, of)| &of.name),
            };
            Ok(name.cloned().unwrap_or_default())
        })
    }

    fn is(self, test: fn(&gridfall_core::PieceType) -> bool) -> ScriptResult<bool> {
        let kind = self.field(PieceField::Kind)?;
        call::read_catalog(|catalog| {
            Ok(catalog
                .pieces()
                .nth(kind as usize)
                .is_some_and(|(_, of)| test(of)))
        })
    }
}

pub(super) fn register(api: &mut Api) {
    api.engine
        .register_type_with_name::<MatchHandle>("Match")
        .register_type_with_name::<WaveHandle>("Wave")
        .register_type_with_name::<PairHandle>("Pair")
        .register_type_with_name::<FinaleHandle>("End")
        .register_type_with_name::<PieceHandle>("Piece");
    api.section("What hooks get");
    register_match(api);
    register_wave(api);
    register_piece(api);
    api.add(
        "Pair.first -> Piece",
        "The piece that was dragged, in its new cell.",
        |_: &mut PairHandle| PieceHandle::Argument(WhichPiece::First),
    );
    api.add(
        "Pair.second -> Piece",
        "The other piece, in its new cell.",
        |_: &mut PairHandle| PieceHandle::Argument(WhichPiece::Second),
    );
    api.add(
        "Pair.cell -> Cell",
        "The cell dragged to.",
        |_: &mut PairHandle| field(Field::FirstCell).map(cell),
    );
    api.add(
        "Pair.cells -> Cells",
        "Both cells.",
        |_: &mut PairHandle| -> ScriptResult<CellSet> {
            [WhichPiece::First, WhichPiece::Second]
                .into_iter()
                .map(|piece| {
                    PieceHandle::Argument(piece)
                        .field(PieceField::Cell)
                        .map(cell)
                })
                .collect()
        },
    );
    api.add(
        "End.won -> bool",
        "Whether the game is won already. Goals marked `at_end` are still open.",
        |_: &mut FinaleHandle| flag(Field::Won),
    );
    api.add(
        "End.round -> int",
        "0 the first time that `finale` is called.",
        |_: &mut FinaleHandle| field(Field::Round),
    );
}

fn register_match(api: &mut Api) {
    api.add(
        "Match.size -> int",
        "How many gems it has.",
        |_: &mut MatchHandle| field(Field::Size),
    );
    api.add(
        "Match.longest -> int",
        "The length of its longest run; 0 if it is only a shape.",
        |_: &mut MatchHandle| field(Field::Longest),
    );
    api.add(
        "Match.crossed -> bool",
        "Whether two of its runs cross, as in an L, T or +.",
        |_: &mut MatchHandle| flag(Field::Crossed),
    );
    api.add(
        "Match.horizontal -> bool",
        "Whether its longest run lies in a row.",
        |_: &mut MatchHandle| flag(Field::Horizontal),
    );
    api.add(
        "Match.color -> string",
        "Its colour.",
        |_: &mut MatchHandle| field(Field::Color).map(color_of).map(color_name),
    );
    api.add(
        "Match.cell -> Cell",
        "The swapped cell that is in it; in a cascade the crossing, or else the middle of the run (right of or below the middle, for an even run).",
        |_: &mut MatchHandle| field(Field::Cell).map(cell),
    );
    api.add(
        "Match.cells -> Cells",
        "Its cells.",
        |_: &mut MatchHandle| {
            call::read_uncached(|_, args| {
                if let Args::Match(found) = args {
                    found.cells
                } else {
                    CellSet::EMPTY
                }
            })
        },
    );
    api.add(
        "has(m: Match, shape: string) -> bool",
        "Whether it holds a declared shape: `m.has(\"square\")`.",
        |_: MatchHandle, name: &str| -> ScriptResult<bool> {
            let wanted = call::read_catalog(|catalog| {
                let named = catalog
                    .shapes()
                    .iter()
                    .zip(0..)
                    .filter(|(shape, _)| shape.name.eq_ignore_ascii_case(name));
                let bits = named
                    .map(|(_, index)| 1i64 << index)
                    .reduce(|all, bit| all | bit);
                bits.ok_or_else(|| {
                    unknown(
                        "shape",
                        name,
                        catalog.shapes().iter().map(|shape| &shape.name),
                    )
                })
            })?;
            Ok(field(Field::Shapes)? & wanted != 0)
        },
    );
}

fn register_wave(api: &mut Api) {
    let counts = [
        (
            "Wave.combo -> int",
            "1 in a move's first wave, and one more in each that follows.",
            Field::Combo,
        ),
        (
            "Wave.cleared -> int",
            "Gems cleared, specials included.",
            Field::Cleared,
        ),
        ("Wave.broken -> int", "Other pieces broken.", Field::Broken),
        (
            "Wave.exited -> int",
            "Pieces that left by an exit.",
            Field::Exited,
        ),
        ("Wave.layers -> int", "Hits on layers.", Field::Layers),
        ("Wave.matches -> int", "Matches found.", Field::Matches),
    ];
    for (signature, doc, which) in counts {
        api.add(signature, doc, move |_: &mut WaveHandle| field(which));
    }
    api.add(
        "Wave.color -> string or ()",
        "The colour of the first coloured piece cleared: a tapped group's colour.",
        |_: &mut WaveHandle| field(Field::Color).map(color_of).map(color_name),
    );
    api.add(
        "count(wave: Wave, thing: string) -> int",
        "How many pieces of a colour or a kind it cleared: `wave.count(\"red\")`.",
        |_: WaveHandle, name: &str| call::query(Query::InWave(thing(name)?)),
    );
    api.add(
        "Wave.cells -> Cells",
        "The cells that it cleared.",
        |_: &mut WaveHandle| {
            call::read_uncached(|table, _| {
                table.cleared().map(|(cell, _)| cell).collect::<CellSet>()
            })
        },
    );
    api.add(
        "Wave.pieces -> array",
        "The pieces that it cleared, each as a Piece in the cell where it was.",
        |_: &mut WaveHandle| {
            let handle =
                |(cell, piece)| Dynamic::from(PieceHandle::Found(cell, PackedPiece::piece(piece)));
            call::read_uncached(|table, _| table.cleared().map(handle).collect::<Array>())
        },
    );
}

fn register_piece(api: &mut Api) {
    api.add(
        "Piece.name -> string",
        "Its kind, such as `gem` or `bomb`. A layer's hooks get the layer as a Piece.",
        |piece: &mut PieceHandle| piece.name(),
    );
    api.add(
        "Piece.cell -> Cell",
        "Where it is.",
        |piece: &mut PieceHandle| piece.field(PieceField::Cell).map(cell),
    );
    api.add(
        "Piece.color -> string or ()",
        "Its colour.",
        |piece: &mut PieceHandle| piece.field(PieceField::Color).map(color_of).map(color_name),
    );
    api.add(
        "Piece.hp -> int",
        "Its hit points.",
        |piece: &mut PieceHandle| piece.field(PieceField::Value),
    );
    api.add(
        "Piece.number -> int",
        "The number that it shows.",
        |piece: &mut PieceHandle| piece.field(PieceField::Value),
    );
    api.add(
        "Piece.special -> bool",
        "Whether its kind is declared `special`.",
        |piece: &mut PieceHandle| piece.is(|of| of.special),
    );
    api.add("Piece.hit_by -> Cells", "In its own hook, the cells of the match or the blast that has reached it, or of the matches next to it.",
        |piece: &mut PieceHandle| call::read_uncached(|table, args| match (*piece, *args) {
            (PieceHandle::Argument(_), Args::Subject(Subject::Piece(cell, _), cause)) => table.hit_by(table.catalog().piece_area(table.board(), cell), cause),
            (PieceHandle::Argument(_), Args::Subject(Subject::Layer(cell, layer), cause)) => table.hit_by(table.catalog().layer_area(table.board(), layer.kind, cell), cause),
            _ => CellSet::EMPTY,
        }));
    api.add(
        "Piece.cause -> string or ()",
        "In its own hook, what hit it: `match`, `blast`, `near` or `exit`.",
        |piece: &mut PieceHandle| -> ScriptResult<Dynamic> {
            let code = if matches!(piece, PieceHandle::Argument(_)) {
                field(Field::Cause)?
            } else {
                -1
            };
            Ok(CAUSES
                .get(code as usize)
                .map_or(Dynamic::UNIT, |cause| cause.name().into()))
        },
    );
}
