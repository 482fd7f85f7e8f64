//! What the targets share: the stock data, and what must hold of any game.

mod built_levels;
mod rules;

use std::sync::LazyLock;

use gridfall_content::{Data, Diagnostics, Level};
use gridfall_core::{Game, Input, MoveError, Setup, Status};

pub use built_levels::BuiltLevels;
pub use rules::LoadedScripts;

/// The built-in files.
pub static STOCK: LazyLock<Data> = LazyLock::new(Data::stock);

/// Reads a sound level, and compiles its mods.
pub fn compile(text: &str) -> (Setup, LoadedScripts) {
    let level = STOCK
        .level_from_text("fuzz.toml", text)
        .expect("a sound level");
    let scripts = level.scripts(&level.setup).expect("the stock mods load");
    (level.setup, LoadedScripts::new(&scripts))
}

/// A refusal must name a place, and must print.
pub fn check_refusal(faults: Diagnostics) {
    assert!(faults.has_errors());
    assert!(
        faults.iter().all(|fault| fault.location.is_some()),
        "{faults}"
    );
    assert!(!faults.to_string().is_empty());
}

/// Deals `level` by `scripts`, for the fuzzer's `input`, or checks its refusal.
pub fn deal(level: &Level, scripts: &LoadedScripts, input: &[u8]) -> Option<Game> {
    let dealt = scripts.game(&level.setup, 1, input);
    let explained = dealt.map_err(|faults| {
        let shown = faults.iter().take(8);
        shown.map(|fault| level.explain(fault)).collect()
    });
    explained.map_err(check_refusal).ok()
}

/// Applies an input, legal or not, and checks the promises that the core makes about it.
/// Tells whether it was accepted.
pub fn apply(game: &mut Game, input: &Input) -> bool {
    let before = game.state().clone();
    let applied = game.apply(input);
    match &applied {
        Ok(events) => {
            let mut board = before.board().clone();
            events.iter().for_each(|event| board.apply(event));
            assert_eq!(
                &board,
                game.state().board(),
                "the events tell the whole of {input}"
            );
        }
        Err(error) => {
            assert_eq!(&before, game.state(), "a refused {input} changes nothing");
            let is_listed =
                matches!(input, Input::Move(made) if before.legal_moves().contains(made));
            assert!(
                !is_listed || matches!(error, MoveError::Fault(_)),
                "{input} is listed, but {error}"
            );
        }
    }
    let state = game.state();
    let goes_on = state.status() == Status::Playing;
    if !goes_on || game.catalog().timers.is_empty() {
        assert_eq!(goes_on, !state.legal_moves().is_empty());
    }
    applied.is_ok()
}

/// Makes the legal move that each of `choices` picks, until the game is over or a hook fails.
/// Under timers, some time passes before each. Gives the number of moves made.
pub fn play(game: &mut Game, choices: impl IntoIterator<Item = u8>) -> usize {
    let make = |&choice: &u8| {
        if !game.catalog().timers.is_empty() {
            apply(game, &Input::Wait(4 * u32::from(choice)));
        }
        let legal = game.state().legal_moves();
        let made = legal.get(usize::from(choice) % legal.len().max(1));
        made.is_some_and(|made| apply(game, &Input::Move(made)))
    };
    choices.into_iter().take_while(make).count()
}
