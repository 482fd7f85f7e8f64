//! As `play`, for the modes that are written in script. Each of their moves takes as long as many
//! whole games of the others, so they have a target of their own.

#![no_main]

use std::sync::LazyLock;

use gridfall_fuzz::BuiltLevels;

const HEADS: [&str; 2] = [
    "mode = 'shift'\nrules = ['shift', 'crates', 'locks']",
    "mode = 'chain'\nrules = ['chain', 'jelly', 'locks', 'moss']",
];

static LEVELS: LazyLock<BuiltLevels> = LazyLock::new(|| BuiltLevels::new(&HEADS));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| LEVELS.build_and_play(bytes));
