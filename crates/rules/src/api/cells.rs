//! Cells, sets of them, and the board's shape.

use gridfall_core::{Cell, CellSet, Direction};
use rhai::{Array, Dynamic};

use super::Api;
use crate::{
    call::read_level,
    convert::{self, or_unit},
    errors::{ScriptResult, fail, raise},
    sandbox::{Absence, budget::charge_work, note_absence},
};

pub(super) fn read_cells(cells: &Dynamic) -> ScriptResult<CellSet> {
    convert::cells(cells).map_err(raise)
}

fn on_board(cells: CellSet) -> ScriptResult<CellSet> {
    read_level(|table| cells & table.board().cells())
}

fn existing(cell: Option<Cell>) -> ScriptResult<Dynamic> {
    let cell = read_level(|table| cell.filter(|&cell| table.board().cells().contains(cell)))?;
    if cell.is_none() {
        note_absence(Absence::OffBoard);
    }
    Ok(or_unit(cell))
}

pub(crate) fn clamp_offset(number: i64) -> i32 {
    number.clamp(-64, 64) as i32
}

fn lines(direction: Dynamic) -> ScriptResult<Array> {
    let (dx, dy) = convert::direction(&direction).map_err(raise)?.delta();
    read_level(|table| {
        let board = table.board().cells();
        let step = |cell: Cell, sign: i32| {
            let next = cell.offset(sign * dx, sign * dy)?;
            (board.contains(next) && !table.terrain().has_wall(cell, next)).then_some(next)
        };
        let line_from = |start| {
            let cells = std::iter::successors(Some(start), |&cell| step(cell, -1));
            Dynamic::from_array(cells.map(Dynamic::from).collect())
        };
        board
            .iter()
            .filter(|&cell| step(cell, 1).is_none())
            .map(line_from)
            .collect()
    })
}

pub(super) fn register(api: &mut Api) {
    api.engine
        .register_type_with_name::<Cell>("Cell")
        .register_type_with_name::<CellSet>("Cells")
        .register_iterator::<CellSet>();
    for name in ["to_string", "to_debug"] {
        api.engine
            .register_fn(name, |cell: &mut Cell| cell.to_string());
        api.engine.register_fn(name, |cells: &mut CellSet| {
            charge_work(100 * cells.len() as u64).map(|()| format!("{cells:?}"))
        });
    }
    for (operator, same) in [("==", true), ("!=", false)] {
        api.engine
            .register_fn(operator, move |a: Cell, b: Cell| (a == b) == same);
        api.engine
            .register_fn(operator, move |a: CellSet, b: CellSet| (a == b) == same);
    }
    register_comparison_with_nothing::<Cell>(api);
    register_comparison_with_nothing::<CellSet>(api);
    register_comparison_with_nothing::<crate::args::PieceHandle>(api);

    api.section("Cells");
    api.add(
        "cell(x: int, y: int) -> Cell or ()",
        "The cell at `x,y`, from 0 at the top left, or `()` for a hole or off the board.",
        |x: i64, y: i64| existing(Cell::at(x, y)),
    );
    api.add("Cell.x -> int", "Its column.", |cell: &mut Cell| {
        i64::from(cell.x())
    });
    api.add("Cell.y -> int", "Its row.", |cell: &mut Cell| {
        i64::from(cell.y())
    });
    api.add(
        "offset(cell: Cell, dx: int, dy: int) -> Cell or ()",
        "The cell `dx` to the right and `dy` below.",
        |cell: Cell, dx: i64, dy: i64| existing(cell.offset(clamp_offset(dx), clamp_offset(dy))),
    );
    api.add(
        "directions() -> array",
        "The four directions: `left`, `right`, `up` and `down`.",
        || {
            Direction::ALL
                .into_iter()
                .map(|it| it.name().into())
                .collect::<Array>()
        },
    );
    api.add(
        "neighbor(cell: Cell, direction: string) -> Cell or ()",
        "The next cell in a direction, unless a wall is in the way. Beyond `()` there is `()`.",
        |cell: Cell, direction: Dynamic| {
            let next = cell.step(convert::direction(&direction).map_err(raise)?);
            existing(read_level(|table| {
                next.filter(|&next| !table.terrain().has_wall(cell, next))
            })?)
        },
    );
    api.engine.register_fn("neighbor", |(): (), _: &str| ());
    api.add("lines(direction: string) -> array", "The rows or the columns, each as an array of cells that starts at the edge which `direction` points to. A hole or a wall divides a line in two.", lines);
    api.add(
        "distance(a: Cell, b: Cell) -> int",
        "Side-to-side steps between two cells.",
        |a: Cell, b: Cell| i64::from(a.distance(b)),
    );
    api.add("width() -> int", "The board's columns.", || {
        read_level(|table| i64::from(table.board().width()))
    });
    api.add("height() -> int", "The board's rows.", || {
        read_level(|table| i64::from(table.board().height()))
    });
    register_areas(api);
    register_sets(api);
}

/// Lets `value == ()` ask whether there is a value.
fn register_comparison_with_nothing<T: Clone + Send + Sync + 'static>(api: &mut Api) {
    for (operator, answer) in [("==", false), ("!=", true)] {
        api.engine.register_fn(operator, move |_: T, (): ()| answer);
        api.engine.register_fn(operator, move |(): (), _: T| answer);
    }
}

fn register_areas(api: &mut Api) {
    api.add("all_cells() -> Cells", "The whole board.", || {
        read_level(|table| table.board().cells())
    });
    api.add("no_cells() -> Cells", "The empty set.", || CellSet::EMPTY);
    api.add(
        "to_cells(cells: cells) -> Cells",
        "A Cell or an array, as a set.",
        |cells: Dynamic| read_cells(&cells),
    );
    api.add(
        "row(y: int) -> Cells",
        "A row; empty off the board.",
        |y: i64| on_board(CellSet::rectangle(0, y, 15, y)),
    );
    api.add(
        "column(x: int) -> Cells",
        "A column; empty off the board.",
        |x: i64| on_board(CellSet::rectangle(x, 0, x, 15)),
    );
    api.add(
        "square(middle: Cell, reach: int) -> Cells",
        "The square that reaches out from `middle`: 1 gives 3x3.",
        |middle: Cell, reach: i64| {
            let (x, y, reach) = (
                i64::from(middle.x()),
                i64::from(middle.y()),
                i64::from(clamp_offset(reach)),
            );
            on_board(CellSet::rectangle(
                x - reach,
                y - reach,
                x + reach,
                y + reach,
            ))
        },
    );
    api.add(
        "rectangle(left: int, top: int, right: int, bottom: int) -> Cells",
        "The cells between two corners, both included.",
        |left: i64, top: i64, right: i64, bottom: i64| {
            on_board(CellSet::rectangle(left, top, right, bottom))
        },
    );
    api.add(
        "diagonals(middle: Cell) -> Cells",
        "Both diagonals through `middle`.",
        |middle: Cell| {
            on_board(
                (-15..=15)
                    .flat_map(|step| [middle.offset(step, step), middle.offset(step, -step)])
                    .flatten()
                    .collect(),
            )
        },
    );
    api.add(
        "neighbors(cells: cells) -> Cells",
        "The cells that touch these side to side.",
        |cells: Dynamic| on_board(read_cells(&cells)?.neighbors()),
    );
    api.add(
        "open_neighbors(cells: cells) -> Cells",
        "The same, without those behind a wall.",
        |cells: Dynamic| {
            let cells = read_cells(&cells)?;
            read_level(|table| table.terrain().neighbors(cells) & table.board().cells())
        },
    );
    api.add(
        "gravity_at(cell: Cell) -> string",
        "The direction that a piece falls out of a cell.",
        |cell: Cell| read_level(|table| table.terrain().direction(cell).name()),
    );
    api.add(
        "shifted(cells: cells, dx: int, dy: int) -> Cells",
        "The same pattern, `dx` to the right and `dy` lower.",
        |cells: Dynamic, dx: i64, dy: i64| {
            on_board(read_cells(&cells)?.shifted(clamp_offset(dx), clamp_offset(dy)))
        },
    );
    api.add(
        "conveyors() -> Cells",
        "The cells that lie on a belt.",
        || {
            read_level(|table| {
                table
                    .terrain()
                    .conveyors
                    .iter()
                    .flatten()
                    .copied()
                    .collect::<CellSet>()
            })
        },
    );
    api.add("spawners() -> Cells", "Where new pieces enter.", || {
        read_level(gridfall_core::Table::spawners)
    });
    api.add(
        "exits() -> Cells",
        "Where pieces declared with `exits` leave.",
        || read_level(gridfall_core::Table::exits),
    );
    api.add(
        "exit_distance(cell: Cell) -> int or ()",
        "How far a piece must fall from here to an exit, through portals too.",
        |cell: Cell| {
            read_level(|table| or_unit(table.exit_distance(cell).map(|distance| distance as i64)))
        },
    );
}

fn register_sets(api: &mut Api) {
    type Operator = fn(CellSet, CellSet) -> CellSet;
    let operators: [(&str, &str, Operator); 3] = [
        (
            "Cells + Cells -> Cells",
            "The cells in either. Each side of these operators may be a single Cell.",
            |a, b| a | b,
        ),
        (
            "Cells - Cells -> Cells",
            "The cells in the first alone.",
            |a, b| a - b,
        ),
        ("Cells & Cells -> Cells", "The cells in both.", |a, b| a & b),
    ];
    for (signature, doc, operator) in operators {
        api.add(signature, doc, move |a: CellSet, b: CellSet| operator(a, b));
        let name = &signature[6..7];
        // Rhai would make `a += b` of `a + b` by itself, but only after a slow, failed search.
        let assignment = format!("{name}=");
        api.engine
            .register_fn(&assignment, move |a: &mut CellSet, b: CellSet| {
                *a = operator(*a, b)
            })
            .register_fn(&assignment, move |a: &mut CellSet, b: Cell| {
                *a = operator(*a, CellSet::of(b))
            });
        api.engine
            .register_fn(name, move |a: CellSet, b: Cell| operator(a, CellSet::of(b)));
        api.engine
            .register_fn(name, move |a: Cell, b: CellSet| operator(CellSet::of(a), b));
        api.engine.register_fn(name, move |a: Cell, b: Cell| {
            operator(CellSet::of(a), CellSet::of(b))
        });
    }
    api.add(
        "len(cells: Cells) -> int",
        "How many cells there are. `for c in cells` visits them by column, then by row.",
        |cells: CellSet| cells.len() as i64,
    );
    api.add(
        "is_empty(cells: Cells) -> bool",
        "Whether there are none.",
        |cells: CellSet| cells.is_empty(),
    );
    api.engine
        .register_get("len", |cells: &mut CellSet| cells.len() as i64)
        .register_get("is_empty", |cells: &mut CellSet| cells.is_empty());
    api.add(
        "contains(cells: Cells, cell: Cell) -> bool",
        "Whether `cell` is one of them; also `cell in cells`.",
        |cells: CellSet, cell: Cell| cells.contains(cell),
    );
    api.engine
        .register_fn("contains", |_: CellSet, (): ()| false);
    api.add(
        "first(cells: Cells) -> Cell or ()",
        "The first cell; `cells[n]` gives any.",
        |cells: CellSet| or_unit(cells.first()),
    );
    api.engine
        .register_indexer_get(|cells: &mut CellSet, index: i64| -> ScriptResult<Cell> {
            let cell = usize::try_from(index)
                .ok()
                .and_then(|index| cells.nth(index));
            cell.map_or_else(
                || fail(format!("there is no cell {index} among {}", cells.len())),
                Ok,
            )
        });
    api.add(
        "to_array(cells: Cells) -> array",
        "The cells in order.",
        |cells: CellSet| cells.iter().map(Dynamic::from).collect::<Array>(),
    );
}
