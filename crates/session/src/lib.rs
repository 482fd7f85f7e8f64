//! The game in hand: moves, undo, the clock, reloads, hints and runs of stages.
//!
//! Nothing here draws. Whatever can take longer than a frame says so, and belongs in a [`Task`].
//!
//! This crate is internal. It is public only for the rest of the program, and promises nothing.
#![doc(hidden)]

mod achievement_tracker;
pub mod fuzzing;
mod hints;
mod live_playtest;
mod session;
mod solution_search;
mod task;
#[cfg(test)]
mod tests;
mod verify;

pub use achievement_tracker::AchievementTracker;
pub use gridfall_rules::{Achievement, Statistic};
pub use gridfall_solve::{
    Bot, Heat, Insight, Skill, Stats, WinRate, fewest_sensible_moves, skill_share, stars_for,
};
pub use gridfall_store::Wake;
pub use hints::HintSearch;
pub use live_playtest::{Difficulty, LevelRate, LevelRates, LivePlaytest, Subject, Tally};
pub use session::{
    BotGame, PreparedReload, Refused, ReloadJob, Reloaded, ReplayInputs, Resumed, Session, Start,
};
pub use solution_search::{Finding, SolutionSearch};
pub use task::{Cancel, Task};
pub use verify::{Verification, verify};
