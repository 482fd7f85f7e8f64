//! Any text as `--moves`, in a game of each gesture, and in games with actions and timers.

#![no_main]

use gridfall_core::{Game, Input};
use gridfall_fuzz::{STOCK, apply};

thread_local! {
    static GAMES: [Game; 8] = ["swap", "collapse", "slide", "shift", "chain", "merge", "mines", "stack"].map(|mode| {
        let level = STOCK.level_from_text("fuzz.toml", &format!("mode = '{mode}'\nsize = [6, 6]\ntime = 60"));
        level.and_then(|level| level.game(1)).expect("a stock mode")
    });
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(inputs) = Input::parse_all(text) else {
        return;
    };
    assert_eq!(
        Input::parse_all(&Input::join(&inputs)).as_ref(),
        Ok(&inputs)
    );
    GAMES.with(|games| {
        let mut game = games[text.len() % games.len()].fork();
        inputs.iter().for_each(|input| _ = apply(&mut game, input));
    });
});
