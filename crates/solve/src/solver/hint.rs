//! Hints that hold to one plan.

use gridfall_core::{Board, Game, Move, Status};

use super::search::Search;
use super::{Options, SolveError, improve, solver_for};
use crate::panics::is_panic;

/// Gives hints, and the moves of auto-play, for the game in hand.
///
/// It remembers the line that it found, and leaves it only for a better one. So hints come at once
/// while the player follows them, and following them cannot go round in a circle. It needs no word
/// of other moves, undo or a reload: the line is replayed before each use.
#[derive(Clone, Debug, Default)]
pub struct Hinter {
    line: Vec<Move>,
    /// The hash of the board before each move of the line.
    boards: Vec<u64>,
    /// The moves used and the score at the end of the line.
    promise: (u32, i64),
    optimal: bool,
}

fn hash(board: &Board) -> u64 {
    std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, board)
}

impl Hinter {
    /// The next move to make, or `None` if the game is over or the search was cancelled.
    ///
    /// # Panics
    ///
    /// If the search does, so that a caller's task can report it and not show a guess as a hint.
    pub fn hint(&mut self, game: &Game, options: &Options) -> Option<Move> {
        let any_move = game.state().legal_moves().get(0)?;
        let here = hash(game.state().board());
        let place = self.boards.iter().rposition(|&board| board == here);
        let known = &self.line[place.unwrap_or(self.line.len())..];
        if self.still_stands(game, known, options) {
            return known.first().cloned();
        }
        let solution = match improve(game, options, known) {
            Ok(solution) => solution,
            Err(SolveError::Cancelled) => return None,
            Err(SolveError::Fault(fault)) if is_panic(&fault) => panic!("{fault}"),
            // The player will be shown the fault on making a move that meets it.
            Err(SolveError::Fault(_)) => return Some(any_move),
        };
        *self = Self {
            promise: (solution.moves_used, solution.score),
            optimal: solution.optimal,
            ..Self::default()
        };
        let mut game = game.fork();
        for made in solution.moves() {
            self.boards.push(hash(game.state().board()));
            self.line.push(made.clone());
            if game.play_without_rollback(made).is_err() {
                break;
            }
        }
        self.line.first().cloned().or(Some(any_move))
    }

    /// Whether `rest` of the line still ends well, and is not worth another search.
    fn still_stands(&self, game: &Game, rest: &[Move], options: &Options) -> bool {
        let solver = solver_for(game);
        if rest.is_empty() || !self.optimal && (solver.rewards_retrying)(game) {
            return false;
        }
        let replayed = Search::new(game, solver, options).replay(&mut game.fork(), rest);
        replayed.is_ok_and(|end| match end.status {
            Status::Won | Status::Finished => (end.moves_used, end.score) == self.promise,
            Status::Playing | Status::Lost => false,
        })
    }
}
