//! Match-3, PopStar and sliding puzzles with rules you can edit while you play.
//!
//! The whole program is this library, so that another can run it with more mechanics:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     let mechanics = gridfall_core::Mechanics::stock();
//!     // Register your own here.
//!     gridfall::main(mechanics)
//! }
//! ```

// First, so that `out!` and `note!` are known in the rest.
#[macro_use]
mod cli;

mod commands;
mod program;

pub use program::main;
