//! Builds a level of a native mode on the stock mods, and plays it if it passes validation.

#![no_main]

use std::sync::LazyLock;

use gridfall_fuzz::BuiltLevels;

/// What the scripts are compiled for. The `level` target varies these; this one varies the rest.
const HEADS: [&str; 12] = [
    "goals = [{ kind = 'collect', color = 'red', count = 30 }]",
    "rules = ['classic', 'jelly', 'crates', 'locks', 'moss', 'countdown', 'acorns']",
    "rules = ['classic', 'jelly', 'locks', 'finale']\ngoals = [{ kind = 'score', count = 300 }]",
    "rules = ['classic', 'crates', 'acorns']\ngoals = [{ kind = 'acorns', count = 2 }]",
    "rules = ['blaze', 'homing', 'jelly', 'crates', 'locks', 'moss']",
    "rules = ['classic', 'barrels', 'chests', 'color_crates', 'hives', 'jokers', 'finale']",
    "rules = ['classic', 'chameleons', 'double_bombs', 'boosters']\nboosters = { hammer = 2, free_swap = 2, row = 1, shuffle = 1 }",
    "rules = ['classic', 'prizes', 'sand', 'water', 'crates']\ngoals = [{ kind = 'water' }]",
    "mode = 'collapse'",
    "mode = 'collapse'\nrules = ['samegame', 'crates', 'locks', 'jelly']",
    "mode = 'collapse'\nrules = ['popstar', 'moss', 'acorns']\ngoals = [{ kind = 'clear' }]",
    "mode = 'slide'\nrules = ['slide', 'locks']",
];

static LEVELS: LazyLock<BuiltLevels> = LazyLock::new(|| BuiltLevels::new(&HEADS));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| LEVELS.build_and_play(bytes));
