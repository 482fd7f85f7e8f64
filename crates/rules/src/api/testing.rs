//! What a mod's tests call.

use gridfall_core::{Cell, CellSet, Event, Fault, Input, Move, MoveError};
use rhai::{Array, Dynamic, Map, NativeCallContext};

use super::Api;
use crate::{
    call::{self, Phase},
    convert,
    errors::{ScriptResult, fail, raise, unplaced_fault},
    sandbox::budget::charge_work,
    testing::TestGame,
};

pub(super) fn with_test_game<T>(
    work: impl FnOnce(&mut TestGame) -> Result<T, Fault>,
) -> ScriptResult<T> {
    call::with(|phase| match phase {
        Phase::Test(test) => work(test),
        _ => Err(unplaced_fault("this can only be called inside a test")),
    })
}

/// The cells that `cell_of` finds in the events of one wave of the last move.
fn cells_in_wave(wave: i64, cell_of: fn(&Event) -> Option<Cell>) -> ScriptResult<CellSet> {
    with_test_game(|test| {
        let _ = charge_work(4 * test.events.len() as u64);
        let mut waves = test
            .events
            .split(|event| matches!(event, Event::Wave { .. }));
        let events = waves.nth(wave as usize).unwrap_or_default();
        Ok(events.iter().filter_map(cell_of).collect())
    })
}

fn rows() -> ScriptResult<Vec<String>> {
    charge_work(50_000)?;
    call::read_uncached(|table, _| table.catalog().rows(table.board()))
}

fn assert_board(expected: &str) -> ScriptResult<()> {
    let actual = rows()?;
    let expected: Vec<_> = expected
        .lines()
        .filter(|row| !row.trim().is_empty())
        .collect();
    let fits = |(wanted, row): (&&str, &String)| {
        wanted.split_whitespace().count() == row.split(' ').count()
            && wanted
                .split_whitespace()
                .zip(row.split(' '))
                .all(|(wanted, token)| wanted == "*" || wanted.eq_ignore_ascii_case(token))
    };
    if expected.len() == actual.len() && expected.iter().zip(&actual).all(fits) {
        return Ok(());
    }
    Err(raise(
        unplaced_fault("the board is not as expected")
            .with_help(format!("it is:\n{}", actual.join("\n"))),
    ))
}

pub(super) fn register(api: &mut Api) {
    api.section("In tests");
    api.add(
        "level(keys: map)",
        "Starts a game, with keys as in a level file, but a `board` that is one text needs spaces between its cells. `rules` defaults to the mode's own and the mod under test, and `seed` to 1. Tests can then look at the game as hooks do, and `remember` sets a value and judges the game anew. A fault in a widget, a look, a ghost or an action's face fails the test.",
        |keys: Map| with_test_game(|test| test.start(&keys.into())),
    );
    api.add(
        "play(moves: string)",
        "Makes moves, such as `\"3,4-4,4 0,7-0,6\"`. An illegal one fails the test.",
        |moves: &str| {
            with_test_game(|test| {
                Input::parse_all(moves)
                    .map_err(|error| unplaced_fault(error.to_string()))?
                    .iter()
                    .try_for_each(|input| test.apply(input))
            })
        },
    );
    api.add(
        "wait(milliseconds: int)",
        "Lets time pass.",
        |milliseconds: i64| {
            with_test_game(|test| {
                let milliseconds = convert::int_in(&milliseconds.into(), 0, u32::MAX.into())?;
                test.apply(&Input::Wait(milliseconds as u32))
            })
        },
    );
    api.add(
        "is_legal(one_move: string) -> bool",
        "Whether a move could be made.",
        |text: &str| {
            with_test_game(|test| {
                match test.game_mut()?.check(
                    &text
                        .parse::<Move>()
                        .map_err(|error| unplaced_fault(error.to_string()))?,
                ) {
                    Err(MoveError::Fault(fault)) => Err(fault),
                    outcome => Ok(outcome.is_ok()),
                }
            })
        },
    );
    api.add(
        "legal_moves() -> array",
        "The moves that hints and bots choose from, as text.",
        || {
            with_test_game(|test| {
                Ok(test
                    .game_mut()?
                    .state()
                    .legal_moves()
                    .iter()
                    .map(|made| made.to_string().into())
                    .collect::<Array>())
            })
        },
    );
    api.add(
        "status() -> string",
        "`playing`, `won`, `lost` or `finished`.",
        || with_test_game(|test| Ok(test.game_mut()?.state().status().name())),
    );
    api.add("stars_earned() -> int", "The stars earned so far.", || {
        with_test_game(|test| test.game_mut()?.stars().map(i64::from))
    });
    api.add(
        "progress(index: int) -> map",
        "A goal's `have`, `need` and `met`, counting goals from 0.",
        |index: i64| {
            with_test_game(|test| {
                let goal = *test
                    .game_mut()?
                    .state()
                    .goals()
                    .get(index as usize)
                    .ok_or_else(|| unplaced_fault(format!("the level has no goal {index}")))?;
                Ok(Map::from([
                    ("have".into(), goal.have.into()),
                    ("need".into(), goal.need.into()),
                    ("met".into(), goal.met.into()),
                ]))
            })
        },
    );
    api.add(
        "waves() -> int",
        "How many waves the last move had.",
        || {
            with_test_game(|test| {
                let _ = charge_work(4 * test.events.len() as u64);
                Ok(test
                    .events
                    .iter()
                    .filter(|event| matches!(event, Event::Wave { .. }))
                    .count() as i64)
            })
        },
    );
    api.add(
        "cleared(wave: int) -> Cells",
        "The cells that a wave of the last move cleared, counting waves from 1.",
        |wave: i64| {
            cells_in_wave(wave, |event| match event {
                Event::Cleared { cell, .. } => Some(*cell),
                _ => None,
            })
        },
    );
    api.add(
        "created(wave: int) -> Cells",
        "The cells where a wave of the last move left a new piece, such as a match's special, before it fell.",
        |wave: i64| cells_in_wave(wave, |event| match event { Event::Created { cell, .. } => Some(*cell), _ => None }),
    );
    api.add(
        "board() -> string",
        "The board as a level writes it.",
        || rows().map(|rows| rows.join("\n")),
    );
    api.add(
        "assert(fact: bool)",
        "Fails the test unless `fact` is true.",
        |fact: bool| {
            if fact {
                Ok(())
            } else {
                fail("the assertion failed")
            }
        },
    );
    api.add(
        "assert_eq(actual: any, expected: any)",
        "Fails the test unless the two are equal.",
        |context: NativeCallContext, actual: Dynamic, expected: Dynamic| {
            if actual.type_id() == expected.type_id()
                && context.call_native_fn::<bool>("==", (actual.clone(), expected.clone()))?
            {
                return Ok(());
            }
            let show = |value: Dynamic| context.call_native_fn::<String>("to_debug", (value,));
            fail(format!(
                "expected {}, but got {}",
                show(expected)?,
                show(actual)?
            ))
        },
    );
    api.add(
        "assert_board(rows: string)",
        "Fails the test unless the board has these tokens; `*` stands for any.",
        assert_board,
    );
}
