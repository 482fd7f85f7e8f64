//! Solvers: the best line that can be found from one position of one seed.
//!
//! A mechanic with a fast model of its own is listed in [`SOLVERS`]. Any other, and any level whose
//! scripts turn out to disagree with the model, is searched through the real engine. Either way a
//! line counts only once the engine has replayed it.

mod budget;
mod collapse;
mod generic;
mod hint;
mod options;
mod search;
mod slide;
mod split_mix;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

use std::thread;

use gridfall_core::{Game, Move, Status};

pub use hint::Hinter;
pub use options::{Options, Progress, Solution, SolveError};
use search::{Aim, Search, script_thread};
pub use slide::finish_saving_tables;

/// How to solve the games of one mechanic.
struct Solver {
    aim: Aim,
    /// The milliseconds allowed for each move of a timed level.
    pace: u32,
    run: fn(&mut Game, &Search),
    /// Whether a second short search may well prove a better line than the first found.
    rewards_retrying: fn(&Game) -> bool,
}

const SOLVERS: [(&str, &Solver); 2] = [
    (collapse::MODE, &collapse::SOLVER),
    (slide::MODE, &slide::SOLVER),
];

fn solver_for(game: &Game) -> &'static Solver {
    // The fast models know a mechanic's own moves, and nothing else that a turn may hold.
    let catalog = game.catalog();
    if !catalog.actions.is_empty()
        || !catalog.timers.is_empty()
        || catalog.answers.forbids
        || catalog.answers.opponent
    {
        return &generic::SOLVER;
    }
    let listed = SOLVERS
        .iter()
        .find(|(name, _)| *name == game.mechanic().name());
    listed.map_or(&generic::SOLVER, |(_, solver)| solver)
}

/// Finds the best line that it can from the present state of `game`, refills and secrets
/// included.
///
/// For a sliding puzzle that is the shortest line, for collapse the highest score, and otherwise
/// a win, or the highest score if the level has no goals. When no win turns up, the line that
/// came nearest is returned. A panic on any of its threads is reported as a fault.
pub fn solve(game: &Game, options: &Options) -> Result<Solution, SolveError> {
    improve(game, options, &[])
}

/// As [`solve`], but never worse than the `known` line.
fn improve(game: &Game, options: &Options, known: &[Move]) -> Result<Solution, SolveError> {
    let solver = solver_for(game);
    let search = Search::new(game, solver, options);
    let work = |mut game: Game| {
        if !known.is_empty() {
            search.submit(&mut game, known);
        }
        if search.start.status() == Status::Playing {
            game.restore(&search.start);
            (solver.run)(&mut game, &search);
        }
    };
    let work = |game: Game| search.guarded(|| work(game));
    search.guarded(|| {
        thread::scope(|scope| {
            let fork = game.fork();
            if script_thread().spawn_scoped(scope, || work(fork)).is_err() {
                work(game.fork());
            }
        })
    });
    search.finish()
}
