//! The Rhai host: mods, hooks and limits.
//!
//! [`Scripts::load`] compiles a level's mods, and gives the [`Rules`](gridfall_core::Rules)
//! that a game plays by. This is the only crate that names Rhai, and it reads no files.
//!
//! ```
//! use gridfall_core::{Game, Mechanics, Setup};
//! use gridfall_rules::{Mod, Script, Scripts};
//!
//! let script = Script::new("sevens.rhai", "fn score(wave) { 7 * wave.cleared }");
//! let setup = Setup::default();
//! let scripts = Scripts::load(&[Mod::new("sevens", script)], &setup).expect("it compiles");
//! let mut game = Game::new(&setup, scripts.rules(), &Mechanics::stock(), 1).expect("it deals");
//! let first = game.state().legal_moves().get(0).expect("a dealt board has a move");
//! game.play(&first).expect("the move is legal");
//! assert!(game.state().score() >= 21 && game.state().score() % 7 == 0);
//! ```

mod achievements;
mod api;
mod args;
mod assets;
mod cache;
mod call;
mod check;
mod closure_state;
mod comparisons;
mod convert;
mod declare;
mod errors;
mod failure;
mod fast;
mod goals;
mod hook_result;
mod hooks;
mod host;
mod keys;
mod lint;
mod load;
mod monitor;
mod program;
mod reference;
mod request;
mod sample_game;
mod sample_shown;
mod sandbox;
mod scripts;
mod shown;
mod source;
mod syntax;
mod tally;
mod testing;

#[doc(hidden)]
pub use achievements::{Achievement, Achievements, GameFacts, LevelFacts, LevelKind, Statistic};
pub use check::Findings;
#[doc(hidden)]
pub use goals::GoalKey;
pub use monitor::{Monitor, Timing};
pub use reference::{definitions, reference};
#[doc(hidden)]
pub use sample_shown::shown_at_rest;
#[doc(hidden)]
pub use sandbox::{budget::operations_used, with_deep_stack};
pub use scripts::Scripts;
pub use source::{Mod, Script};
#[doc(hidden)]
pub use tally::Tally;
#[doc(hidden)]
pub use testing::run_tests_reading;
pub use testing::{TestResult, run_tests};

/// The version of the script API, which a mod states in its `mod.toml`.
pub const API_VERSION: u32 = 1;
