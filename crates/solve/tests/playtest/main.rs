//! Bots, playtests and tuning under small native rules. This is a binary of its own because
//! it counts allocations.

mod allocation;
mod bots;
mod panics;
mod results;
mod rules;
mod skill;
mod tuning;

use gridfall_core::Game;
use gridfall_solve::{Bot, Monitor, Playtest, Stats};

fn games(bot: Bot, games: u64) -> Playtest {
    Playtest {
        games,
        ..Playtest::new(bot)
    }
}

fn run(playtest: &Playtest, game: &Game) -> Stats {
    playtest.run(game, &Monitor::default()).unwrap()
}
