//! As `play`, for the games that are written in script. Each of their moves takes as long as many
//! whole games of the others, so they have a target of their own.

#![no_main]

use std::sync::LazyLock;

use gridfall_fuzz::BuiltLevels;

const HEADS: [&str; 9] = [
    "mode = 'shift'\nrules = ['shift', 'crates', 'locks']",
    "mode = 'chain'\nrules = ['chain', 'jelly', 'locks', 'moss']",
    "mode = 'blast'",
    "mode = 'boxes'",
    "mode = 'merge'",
    "mode = 'mines'",
    "mode = 'stack'",
    "rules = ['duel']",
    "rules = ['perks']",
];

static LEVELS: LazyLock<BuiltLevels> = LazyLock::new(|| BuiltLevels::new(&HEADS));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| LEVELS.build_and_play(bytes));
