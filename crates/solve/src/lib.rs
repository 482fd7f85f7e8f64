//! Bots, solvers, playtests and level generation.
//!
//! [`solve`] finds the best line that it can for one seed, and a [`Hinter`] gives hints from the
//! same solvers. Everything here plays the level's real rules, whatever the mods.

mod bot;
mod generate;
mod pace;
mod panics;
mod playtest;
mod position_key;
mod solver;
mod tune;
mod winnable;

pub use bot::{Bot, Player, Skill, SkillEvidence, SkillFit};
pub use generate::{Blocker, Draft, GenerateError, Generated, Materials, Recipe};
#[doc(hidden)]
pub use pace::{keeps_time, pass_time};
pub use playtest::{GoalStats, Histogram, Monitor, Playtest, PlaytestError, Stats, WinRate};
#[doc(hidden)]
pub use playtest::{Heat, Insight, LostGame, SpecialCount, Tester, skill_share};
#[doc(hidden)]
pub use solver::has_shortest_win;
pub use solver::{Hinter, Options, Progress, Solution, SolveError, finish_saving_tables, solve};
#[doc(hidden)]
pub use tune::stars_for;
pub use tune::{Knob, Setting, TuneError, Tuned, Tuning, fewest_sensible_moves, suggest_stars};
pub use winnable::why_unwinnable;
