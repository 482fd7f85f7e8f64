//! Any bytes as a level file.

#![no_main]

use std::cell::RefCell;
use std::collections::HashMap;

use gridfall_content::{Edit, Level, Source, edit_level, level_toml};
use gridfall_core::Game;
use gridfall_fuzz::{LoadedScripts, STOCK, check_refusal, deal, play};

const MOST_LOADED: usize = 1000;

thread_local! {
    /// By all that loading depends on. `None` for mods that refuse that.
    static LOADED: RefCell<HashMap<String, Option<LoadedScripts>>> = RefCell::default();
}

fn start(level: &Level, input: &[u8]) -> Option<Game> {
    let (setup, mods) = (&level.setup, level.mods().iter());
    let mods: Vec<_> = mods.map(|used| &used.name).collect();
    let key = format!("{:?}", (mods, &setup.mode, &setup.goals, &setup.params));
    LOADED.with_borrow_mut(|loaded| {
        if loaded.len() >= MOST_LOADED {
            loaded.clear();
        }
        let scripts = loaded.entry(key).or_insert_with(|| {
            let scripts = level.scripts(setup).map_err(check_refusal).ok();
            scripts.as_ref().map(LoadedScripts::new)
        });
        deal(level, scripts.as_ref()?, input)
    })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::decode("fuzz.toml", bytes) else {
        return;
    };
    let read = STOCK.level_from_text("fuzz.toml", source.text());
    let Ok(level) = read.map_err(check_refusal) else {
        return;
    };
    let Some(mut game) = start(&level, bytes) else {
        return;
    };
    play(&mut game, [0, 7]);

    let edited = edit_level(level.text(), &[Edit::Moves(9)]).expect("a sound level can be edited");
    let edited = STOCK
        .level_from_text("edited.toml", &edited)
        .expect("and stays sound");
    assert_eq!(edited.setup.moves, Some(9));

    let written = level_toml("Copy", &level.setup, level.seed);
    let written = edit_level(
        &written,
        &[Edit::Key(
            "rules".into(),
            gridfall_core::Value::List(vec![]),
        )],
    );
    let copy = STOCK
        .level_from_text("copy.toml", &written.unwrap())
        .expect("a written level can be read");
    assert_eq!((copy.setup, copy.seed), (level.setup, level.seed));
});
