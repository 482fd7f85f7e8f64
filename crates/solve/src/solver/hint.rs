//! Hints, from nothing but what the player can see.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use gridfall_core::{Fault, Game, Move, Status};

use super::search::{Aim, Search};
use super::{Options, Solution, SolveError, Solver, improve, solver_for, solvers_for};
use crate::bot::{History, advise, has_chance};
use crate::panics::is_panic;
use crate::position_key::visible_key;

/// Gives hints, and the moves of auto-play, for the game in hand. It sees neither the refills to
/// come nor secrets, so in a game of chance a hint is the search bot's move.
///
/// Otherwise it remembers the line that a solver found, and leaves it only for a better one. So hints
/// come at once while the player follows them, and following them cannot go round in a circle. It
/// needs no word of other moves, undo or a reload: the line is replayed before each use.
#[derive(Clone, Debug, Default)]
pub struct Hinter {
    /// The positions in which the search bot was asked, and the last of them with its answer.
    history: History,
    advice: Option<((u64, u32), Move)>,
    line: Vec<Move>,
    /// The key of the position before each move of the line.
    positions: Vec<u64>,
    /// The moves used and the score at the end of the line.
    promise: (u32, i64),
    optimal: bool,
    is_unwinnable: bool,
    /// How long it may search for a win, where that is longer than the options' time.
    time_for_win: Duration,
}

impl Hinter {
    /// A hinter that, in a puzzle with a goal, searches on for up to `time` until it finds a win.
    #[doc(hidden)]
    pub fn seeking_win_for(time: Duration) -> Self {
        Self {
            time_for_win: time,
            ..Self::default()
        }
    }

    /// Whether the search for the last hint proved that the game can no longer be won.
    #[doc(hidden)]
    pub fn found_unwinnable(&self) -> bool {
        self.is_unwinnable
    }

    /// The next move to make, or `None` if there is none or the search was cancelled.
    ///
    /// # Panics
    ///
    /// If the search does, so that a caller's task can report it and not show a guess as a hint.
    pub fn hint(&mut self, game: &Game, options: &Options) -> Option<Move> {
        self.is_unwinnable = false;
        let any_move = game.state().legal_moves().get(0)?;
        let found = match has_chance(game) {
            Ok(true) => self.ask_bot(game, options).map_err(SolveError::Fault),
            Ok(false) => self.ask_solver(game, options),
            Err(fault) => Err(fault.into()),
        };
        let is_cancelled = options
            .cancel
            .as_ref()
            .is_some_and(|flag| flag.load(Relaxed));
        match found {
            Err(SolveError::Fault(fault)) if is_panic(&fault) => panic!("{fault}"),
            _ if is_cancelled => {
                self.advice = None;
                None
            }
            Ok(Some(made)) => Some(made),
            // The player will be shown a fault on making a move that meets it.
            _ => Some(any_move),
        }
    }

    fn ask_bot(&mut self, game: &Game, options: &Options) -> Result<Option<Move>, Fault> {
        let here = (visible_key(game), game.state().moves_used());
        if let Some((place, made)) = &self.advice
            && *place == here
            && game.state().legal_moves().contains(made)
        {
            return Ok(Some(made.clone()));
        }
        let deadline = Instant::now().checked_add(options.time);
        let cancel = options.cancel.clone().unwrap_or_default();
        let chosen = advise(&mut game.fork(), &mut self.history, deadline, cancel)?;
        self.advice = chosen.clone().map(|made| (here, made));
        Ok(chosen)
    }

    fn ask_solver(&mut self, game: &Game, options: &Options) -> Result<Option<Move>, SolveError> {
        // Chance may still lie further on, and the solver must not see how it falls.
        let mut game = game.fork();
        game.imagine(0)?;
        let here = visible_key(&game);
        let place = self.positions.iter().rposition(|&key| key == here);
        let known = &self.line[place.unwrap_or(self.line.len())..];
        if self.still_stands(&game, known, options) {
            return Ok(known.first().cloned());
        }
        // On the line of an earlier search, a long one has been made already. If it found no win,
        // another for each move would only keep the player waiting.
        let solution = if known.is_empty() && is_open_puzzle(&mut game) {
            self.win_and_shorten(&game, options)?
        } else {
            improve(&game, options, known)?
        };
        self.is_unwinnable = solution.unwinnable;
        (self.promise, self.optimal) = ((solution.moves_used, solution.score), solution.optimal);
        self.line.clear();
        self.positions.clear();
        for made in solution.moves() {
            self.positions.push(visible_key(&game));
            self.line.push(made.clone());
            if game.play_without_rollback(made).is_err() {
                break;
            }
        }
        Ok(self.line.first().cloned())
    }

    fn win_and_shorten(&self, game: &Game, options: &Options) -> Result<Solution, SolveError> {
        let for_any_win = Options {
            time: options.time.max(self.time_for_win),
            stop_when_won: true,
            ..options.clone()
        };
        let first = improve(game, &for_any_win, &[])?;
        if first.status != Status::Won || first.optimal {
            return Ok(first);
        }
        improve(game, options, &first.moves().cloned().collect::<Vec<_>>())
    }

    /// Whether `rest` of the line still ends well, and is not worth another search.
    fn still_stands(&self, game: &Game, rest: &[Move], options: &Options) -> bool {
        let solver = solver_for(game);
        let rewards_retrying = |solver: &Solver| (solver.rewards_retrying)(game);
        if rest.is_empty() || !self.optimal && solvers_for(game).into_iter().any(rewards_retrying) {
            return false;
        }
        let replayed = Search::new(game, solver, options).replay(&mut game.fork(), rest);
        replayed.is_ok_and(|end| match end.status {
            Status::Won | Status::Finished => (end.moves_used, end.score) == self.promise,
            Status::Playing | Status::Lost => false,
        })
    }
}

/// Whether the search is for a win, and for all that the rules can tell, there may be one.
fn is_open_puzzle(game: &mut Game) -> bool {
    solver_for(game).aim == Aim::Win
        && !game.state().goals().is_empty()
        && game.hopeless_goals().is_ok_and(|found| found.is_empty())
}
