//! Looking at the game, and drawing random numbers.

use gridfall_core::{Cell, CellSet, Color, LayerKind, Move, Moves, Table};
use rhai::{Array, Dynamic};

use super::{
    Api,
    changes::{cells_to_rotate, rotation},
};
use crate::{
    args::{NOTHING, PackedPiece, PieceField, PieceHandle, color_of},
    call::{self, query, read_catalog, read_level, read_uncached},
    convert::{self, Thing, color_name, or_unit},
    errors::{ScriptResult, fail, unknown},
    request::{FORGOTTEN, NOT_A_NUMBER, Query},
    sandbox::{Absence, budget, note_absence},
};

pub(super) fn thing(name: &str) -> ScriptResult<Thing> {
    read_catalog(|catalog| Thing::named(catalog, name))
}

pub(super) fn layer_kind(name: &str) -> ScriptResult<LayerKind> {
    read_catalog(|catalog| {
        catalog
            .find_layer(name)
            .ok_or_else(|| unknown("layer", name, catalog.layers().map(|(_, of)| &of.name)))
    })
}

fn unless_nothing(answer: i64) -> Dynamic {
    or_unit((answer != NOTHING).then_some(answer))
}

fn read_cell_set(read: impl FnOnce(&Table) -> CellSet) -> ScriptResult<CellSet> {
    read_uncached(|table, _| read(table))
}

pub(super) fn register(api: &mut Api) {
    api.section("Looking at the game");
    register_counts(api);
    register_board(api);

    api.section("Chance and memory");
    api.add(
        "random(bound: int) -> int",
        "A number from 0 to `bound - 1`, from the game's seed. Undo, saves and bots respect it.",
        |bound: i64| {
            usize::try_from(bound)
                .ok()
                .filter(|&bound| bound > 0)
                .map_or_else(
                    || fail("`random` needs a bound of at least 1"),
                    call::random,
                )
        },
    );
    api.add(
        "pick(cells: Cells) -> Cell or ()",
        "A random one of the cells.",
        |cells: CellSet| -> ScriptResult<Dynamic> {
            Ok(if cells.is_empty() {
                Dynamic::UNIT
            } else {
                or_unit(cells.nth(call::random(cells.len())? as usize))
            })
        },
    );
    api.add(
        "pick(items: array) -> any",
        "A random one of the items.",
        |mut items: Array| -> ScriptResult<Dynamic> {
            Ok(if items.is_empty() {
                Dynamic::UNIT
            } else {
                items.swap_remove(call::random(items.len())? as usize)
            })
        },
    );
    api.add(
        "shuffled(items: array) -> array",
        "The items in a random order.",
        |mut items: Array| -> ScriptResult<Array> {
            budget::charge_operations(items.len() as u64);
            for last in (1..items.len()).rev() {
                items.swap(last, call::random(last + 1)? as usize);
            }
            Ok(items)
        },
    );
    api.add(
        "recall(key: string, fallback: any) -> any",
        "What `remember` kept as `key`, or `fallback`. All mods share the keys.",
        |key: &str, fallback: Dynamic| match query(Query::Recall(key.into()))? {
            FORGOTTEN => Ok(fallback),
            NOT_A_NUMBER => read_uncached(|table, _| {
                table
                    .state()
                    .recall(key)
                    .map_or(fallback, convert::to_dynamic)
            }),
            number => Ok(number.into()),
        },
    );
}

fn register_counts(api: &mut Api) {
    let plain = [
        ("score() -> int", "The score.", Query::Score),
        (
            "opponent_score() -> int",
            "The points made in the opponent's turns.",
            Query::OpponentScore,
        ),
        (
            "moves_used() -> int",
            "The moves made, the one in progress included.",
            Query::MovesUsed,
        ),
        (
            "elapsed() -> int",
            "The milliseconds played, as the game recorded them.",
            Query::Elapsed,
        ),
        (
            "seed() -> int",
            "The seed of the deal, without its highest bit. On a daily board it is the date, such as 20261225.",
            Query::Seed,
        ),
        (
            "combo() -> int",
            "The waves so far in this move.",
            Query::Combo,
        ),
        (
            "pieces_left() -> int",
            "How many pieces are on the board.",
            Query::PiecesLeft,
        ),
        (
            "tiles_home() -> int",
            "How many numbered tiles are in their place.",
            Query::TilesHome,
        ),
        (
            "tiles_distance() -> int",
            "The steps from each numbered tile to its place, added up.",
            Query::TilesDistance,
        ),
    ];
    for (signature, doc, which) in plain {
        api.add(signature, doc, move || query(which.clone()));
    }
    api.add(
        "moves_left() -> int or ()",
        "The moves left, if there is a limit.",
        || query(Query::MovesLeft).map(unless_nothing),
    );
    api.add(
        "time_left() -> int or ()",
        "The milliseconds left, if there is a limit.",
        || query(Query::TimeLeft).map(unless_nothing),
    );
    api.add(
        "opponents_turn() -> bool",
        "Whether it is the opponent's turn.",
        || query(Query::OpponentsTurn).map(|is| is == 1),
    );
    api.add("won() -> bool", "Whether the game is over and won.", || {
        query(Query::Won).map(|won| won == 1)
    });
    api.add(
        "collected(thing: string) -> int",
        "How many have been cleared so far, by any cause.",
        |name: &str| query(Query::Collected(thing(name)?)),
    );
    api.add(
        "count(thing: string) -> int",
        "How many are on the board.",
        |name: &str| query(Query::Count(thing(name)?)),
    );
    api.add(
        "strength(thing: string) -> int",
        "Their hit points, added up.",
        |name: &str| query(Query::Strength(thing(name)?)),
    );
    api.add(
        "distance_to_exits(thing: string) -> int",
        "Their `exit_distance`s, added up. One with no exit on its way counts as the board's width plus its height.",
        |name: &str| query(Query::DistanceToExits(thing(name)?)),
    );
    api.add(
        "colors() -> array",
        "The names of the colours that are dealt.",
        || {
            read_level(|table| {
                table
                    .colors()
                    .map(|color| color.name().into())
                    .collect::<Array>()
            })
        },
    );
    api.add(
        "commonest_color() -> string or ()",
        "The colour with the most pieces; of equals, the first.",
        || query(Query::CommonestColor).map(color_of).map(color_name),
    );
    api.add(
        "can_spawn(thing: string) -> bool",
        "Whether refills may bring this colour or piece. A `spawn_at` hook counts for any piece.",
        |name: &str| {
            let wanted = thing(name)?;
            let (can, work) = read_level(|table| {
                let refills = table.possible_refills();
                (can_spawn(table, &refills, wanted), 4 * refills.len() as u64)
            })?;
            budget::charge_work(work).map(|()| can)
        },
    );
    api.add(
        "spawns_left(thing: string) -> int or ()",
        "How many more of a kind of piece the level's `spawns` can bring, or `()` if they have no end.",
        |name: &str| -> ScriptResult<Dynamic> {
            let rules = read_level(|table| {
                let rules = table.setup().spawns.iter();
                rules
                    .map(|rule| 1 + rule.queue.len() + rule.weights.len())
                    .sum::<usize>()
            })?;
            // In a level without them, the hook that asks can still be cached.
            let (Thing::Piece(kind), 1..) = (thing(name)?, rules) else {
                return Ok(Dynamic::from_int(0));
            };
            budget::charge_work(16 * rules as u64)?;
            read_uncached(|table, _| or_unit(table.spawns_left(kind).map(i64::from)))
        },
    );
}

fn can_spawn(table: &Table, refills: &[gridfall_core::Piece], wanted: Thing) -> bool {
    let catalog = table.catalog();
    let dealt = |color: Color| table.colors().any(|other| other == color);
    let possible = match wanted {
        Thing::Color(color) => refills.iter().any(|piece| {
            piece
                .color
                .map_or(catalog.piece(piece.kind).colored && dealt(color), |own| {
                    own == color
                })
        }),
        Thing::Piece(kind) => {
            catalog.chooses_spawns
                || refills.iter().any(|piece| piece.kind == kind)
                || kind == gridfall_core::Kind::GEM
        }
        Thing::Layer(_) => false,
    };
    possible && table.setup().refill && !table.spawners().is_empty()
}

fn register_board(api: &mut Api) {
    api.add(
        "piece_at(cell: Cell) -> Piece or ()",
        "The piece in a cell. During a wave, cleared pieces stay until all hits are dealt.",
        |cell: Cell| -> ScriptResult<Dynamic> {
            let answer = query(Query::PieceAt(cell))?;
            if answer == NOTHING {
                note_absence(Absence::EmptyCell);
            }
            Ok(or_unit(
                (answer != NOTHING).then_some(PieceHandle::Found(cell, PackedPiece(answer))),
            ))
        },
    );
    api.add(
        "color_at(cell: Cell) -> string or ()",
        "The colour of the piece in a cell.",
        |cell: Cell| -> ScriptResult<Dynamic> {
            let answer = query(Query::PieceAt(cell))?;
            Ok(color_name(color_of(
                PackedPiece(answer.max(0)).field(cell, PieceField::Color),
            )))
        },
    );
    for name in ["piece_at", "color_at"] {
        api.engine.register_fn(name, |(): ()| ());
    }
    api.add(
        "layer_at(cell: Cell, layer: string) -> int",
        "The hit points of that layer in a cell; 0 if it is not there.",
        |cell: Cell, name: &str| query(Query::LayerAt(cell, layer_kind(name)?)),
    );
    api.add(
        "cells_of(thing: string) -> Cells",
        "The cells that hold a colour, a kind of piece or a kind of layer.",
        |name: &str| {
            let wanted = thing(name)?;
            read_cell_set(|table| wanted.cells(table.board()))
        },
    );
    api.add(
        "areas(thing: string) -> array",
        "The same, as the Cells of each one. That matters for a thing of several cells.",
        |name: &str| {
            let wanted = thing(name)?;
            read_uncached(|table, _| {
                wanted
                    .areas(table)
                    .into_iter()
                    .map(Dynamic::from)
                    .collect::<Array>()
            })
        },
    );
    api.add(
        "buried(layer: string) -> Cells",
        "The cells where another layer lies on that one.",
        |name: &str| {
            let kind = layer_kind(name)?;
            read_cell_set(|table| table.board().buried(kind))
        },
    );
    api.add(
        "underlaid() -> Cells",
        "The cells that have any layer under the piece.",
        || read_cell_set(|table| table.board().layered(gridfall_core::Side::Under)),
    );
    api.add(
        "occupied() -> Cells",
        "The cells that hold a piece.",
        || read_cell_set(|table| table.board().occupied()),
    );
    api.add(
        "empty_cells() -> Cells",
        "The cells that hold none.",
        || read_cell_set(|table| table.board().cells() - table.board().occupied()),
    );
    api.add(
        "specials() -> Cells",
        "The cells that hold a special.",
        || read_cell_set(|table| table.pieces_where(|of| of.special)),
    );
    api.add(
        "movable() -> Cells",
        "The cells whose piece the player may move.",
        || read_cell_set(Table::movable),
    );
    api.add(
        "clearing() -> Cells",
        "The cells that the wave in progress is already clearing.",
        || read_cell_set(Table::doomed),
    );
    api.add(
        "targeted() -> Cells",
        "The cells that the wave in progress has hit or is about to. A wave hits a cell only once.",
        || read_cell_set(Table::targeted),
    );
    api.add(
        "group(cell: Cell) -> Cells",
        "The pieces of one colour that touch side to side, from `cell`.",
        |cell: Cell| read_cell_set(|table| table.board().group(cell)),
    );
    api.add(
        "groups() -> array",
        "Every group of two or more, each as Cells.",
        || read_uncached(|table, _| table.board().groups().map(Dynamic::from).collect::<Array>()),
    );
    api.add(
        "legal_swaps() -> array",
        "The swaps that match-3 would allow, each as an array of two cells.",
        || {
            budget::charge_operations(32);
            read_uncached(|table, _| {
                let mut swaps = Moves::default();
                table.list_swaps(&mut swaps);
                let cells = |made: Move| {
                    Dynamic::from_array(made.cells().iter().copied().map(Dynamic::from).collect())
                };
                swaps.iter().map(cells).collect::<Array>()
            })
        },
    );
    api.add(
        "matches_after_swap(a: Cell, b: Cell) -> Cells",
        "The cells that would be in a match after `swap`.",
        |a: Cell, b: Cell| matches_after(&[(a, b), (b, a)]),
    );
    api.add(
        "matches_after_rotate(cells: cells, steps: int) -> Cells",
        "The cells that would be in a match after `rotate`.",
        |cells: Dynamic, steps: i64| matches_after(&rotation(&cells, steps)?),
    );
    api.add(
        "matching_rotations(cells: cells) -> array",
        "Each number of steps, from 1, for which `rotate` would make a match.",
        matching_rotations,
    );
}

fn matching_rotations(cells: Dynamic) -> ScriptResult<Array> {
    let cells = cells_to_rotate(&cells)?;
    budget::charge_operations((cells.len() * cells.len()) as u64);
    read_uncached(|table, _| {
        let matching = table.matching_rotations(&cells).into_iter();
        matching.map(|steps| i64::from(steps).into()).collect()
    })
}

fn matches_after(moves: &[(Cell, Cell)]) -> ScriptResult<CellSet> {
    budget::charge_operations(8);
    read_cell_set(|table| matched_after(table, moves))
}

pub(crate) fn matched_after(table: &Table, moves: &[(Cell, Cell)]) -> CellSet {
    let mut board = table.board().clone();
    board.rearrange(moves);
    table.matched_on(&board)
}
