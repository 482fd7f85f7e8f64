//! Solvers: the best line that can be found from one position of one seed.
//!
//! A mechanic with a fast model of its own is listed in [`SOLVERS`]. Any other, and any level whose
//! scripts turn out to disagree with the model, is searched through the real engine: by the
//! [`generic`] beam, and if nothing is left to chance, by the [`puzzle`] solver too. Either way a
//! line counts only once the engine has replayed it.

mod budget;
mod collapse;
mod generic;
mod hint;
mod options;
mod puzzle;
mod search;
mod slide;
mod split_mix;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

use std::panic::resume_unwind;
use std::thread;

use gridfall_core::{Game, Move, Status};

use crate::bot::has_chance;
use crate::panics::catch_panic;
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

/// Whether `game` has no solver of its own, and as far as a few moves show, nothing in it is hidden
/// or left to chance.
fn is_puzzle(game: &Game) -> bool {
    // The search will meet any fault, and report it.
    solver_for(game).aim == Aim::Win && catch_panic(|| has_chance(game)) == Ok(Ok(false))
}

/// Whether [`solve`] looks for the shortest way to `game`'s goals, as it does where there is no chance.
#[doc(hidden)]
pub fn has_shortest_win(game: &Game) -> bool {
    solver_for(game).aim == Aim::FewestMoves || !game.state().goals().is_empty() && is_puzzle(game)
}

/// The solvers for `game`. Each gets what the one before has left of the budget.
fn solvers_for(game: &Game) -> Vec<&'static Solver> {
    // Where pieces clear and fall, games are short and moves are many, which suits the beam. Without
    // a goal, only the beam knows what to look for.
    let only_rearranges = (game.mode()).is_some_and(|mode| !mode.matches && !mode.gravity);
    if !is_puzzle(game) {
        vec![solver_for(game)]
    } else if only_rearranges && !game.state().goals().is_empty() {
        vec![&puzzle::SOLVER, &generic::SOLVER]
    } else {
        vec![&generic::SOLVER, &puzzle::SOLVER]
    }
}

/// Finds the best line that it can from the present state of `game`, refills and secrets
/// included, and boosters left out.
///
/// For collapse that is the highest score, and for any other game without chance the shortest win.
/// With chance it is any win, or the highest score if the level has no goals. When no win turns up,
/// the line that came nearest is returned. A panic on any of its threads is reported as a fault.
pub fn solve(game: &Game, options: &Options) -> Result<Solution, SolveError> {
    improve(game, options, &[])
}

/// As [`solve`], for a bot that has many games to play: in a puzzle, the first win will do.
pub(crate) fn plan(game: &Game, mut options: Options) -> Result<Solution, SolveError> {
    options.stop_when_won = solver_for(game).aim == Aim::Win;
    solve(game, &options)
}

/// As [`solve`], but never worse than the `known` line.
fn improve(game: &Game, options: &Options, known: &[Move]) -> Result<Solution, SolveError> {
    let work = |game: Game| catch_panic(|| take_turns(game, options, known))?;
    let on_script_thread = || {
        thread::scope(|scope| {
            let fork = game.fork();
            match script_thread().spawn_scoped(scope, || work(fork)) {
                Ok(thread) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
                Err(_) => work(game.fork()),
            }
        })
    };
    catch_panic(on_script_thread)?
}

fn take_turns(mut game: Game, options: &Options, known: &[Move]) -> Result<Solution, SolveError> {
    game.withhold_boosters()?;
    let solvers = solvers_for(&game);
    let mut search = Search::new(&game, solvers[0], options);
    if search.start.status() == Status::Lost {
        search.conclude();
    }
    if !known.is_empty() {
        search.submit(&mut game, known);
    }
    for (turn, solver) in solvers.into_iter().enumerate() {
        if search.start.status() == Status::Playing && (turn == 0 || search.pass_to(solver)) {
            game.restore(&search.start);
            search.guarded(|| (solver.run)(&mut game, &search));
        }
    }
    search.finish()
}
