//! Trying moves in imagined futures.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use gridfall_core::{Fault, Game, Move, MoveError, Place, Rng, State};

use super::appraisal::Appraisal;
use super::history::History;
use crate::pace::{is_real_time, pass_time};

/// Of a longer list of legal moves, a bot tries only this many, evenly spread.
const MOST_TRIED: usize = 256;

/// More than any progress that a move can make, and less than a loss.
const REVISIT: f64 = 4.0;
/// The same for a board that comes back with other things remembered, which may well be progress.
const REVISIT_BOARD: f64 = 0.1;

/// Makes a move that the game listed as legal. A fault is not rolled back.
#[inline]
pub(crate) fn play_listed(game: &mut Game, made: &Move) -> Result<(), Fault> {
    game.play_without_rollback(made)
        .map_err(|error| match error {
            MoveError::Fault(fault) => fault,
            refusal => Fault::new(
                Place::Level,
                format!("the move `{made}` was listed as legal, but {refusal}"),
            ),
        })
}

/// Indices into a list of `count` moves, from a random start so that ties fall evenly.
pub(super) fn candidates(count: usize, rng: &mut Rng) -> impl Iterator<Item = usize> + use<> {
    let (start, tried) = (rng.below(count), count.min(MOST_TRIED));
    (0..tried).map(move |nth| {
        let index = start
            + if tried == count {
                nth
            } else {
                nth * count / tried
            };
        if index < count { index } else { index - count }
    })
}

/// Whether `made` counts as no move.
#[inline]
pub(crate) fn is_free(game: &Game, made: &Move) -> bool {
    game.catalog()
        .action_of(made)
        .is_some_and(|action| action.free)
}

/// Fills `moves` with the legal moves that cost a turn, or with all if there is none.
pub(super) fn list_turns(game: &Game, moves: &mut Vec<Move>) {
    let legal = game.state().legal_moves();
    moves.clear();
    moves.extend(legal.iter().filter(|made| !is_free(game, made)));
    if moves.is_empty() {
        moves.extend(legal.iter());
    }
}

/// The real position, from which moves are tried and to which the game returns.
#[derive(Debug)]
pub(super) struct Trials {
    pub(super) root: State,
    /// What [`list_turns`] gives there.
    pub(super) turns: Vec<Move>,
    pub(super) appraisal: Appraisal,
    pub(super) history: History,
    /// The position in the future that is being tried.
    imagined: State,
    /// The milliseconds that pass after each move, in a game with timers.
    move_time: Option<u32>,
    cancel: Arc<AtomicBool>,
    pub(super) deadline: Option<Instant>,
}

impl Trials {
    pub(super) fn new(game: &Game, move_time: u32, cancel: Arc<AtomicBool>) -> Self {
        Self {
            root: game.state().clone(),
            turns: Vec::new(),
            appraisal: Appraisal::default(),
            history: History::default(),
            imagined: game.state().clone(),
            move_time: is_real_time(game).then_some(move_time),
            cancel,
            deadline: None,
        }
    }

    /// Lets `decide` try moves from the position of `game`, then goes back to it.
    pub(super) fn decide(
        &mut self,
        game: &mut Game,
        decide: impl FnOnce(&mut Self, &mut Game) -> Result<Option<Move>, Fault>,
    ) -> Result<Option<Move>, Fault> {
        self.history.note(game);
        self.root.clone_from(game.state());
        list_turns(game, &mut self.turns);
        // An `aim` may read a secret, so even the position to measure against is an imagined one.
        let chosen = (game.imagine(0))
            .and_then(|()| self.appraisal.start_from(game))
            .and_then(|()| decide(self, game));
        game.restore(&self.root);
        chosen
    }

    /// Whether the best move so far will have to do.
    pub(super) fn is_hurried(&self) -> bool {
        self.cancel.load(Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Makes up the refills and the secrets of `future`, for the attempts that follow, and leaves
    /// `game` at its start.
    pub(super) fn imagine(&mut self, game: &mut Game, future: u64) -> Result<(), Fault> {
        game.restore(&self.root);
        game.imagine(future)?;
        self.imagined.clone_from(game.state());
        // Only what a move changes may count, and not how one guess differs from another.
        if !game.catalog().secrets.is_empty() {
            self.appraisal.start_from(game)?;
        }
        Ok(())
    }

    /// Goes back to the start of the imagined future.
    #[inline]
    pub(super) fn rewind(&self, game: &mut Game) {
        game.restore(&self.imagined);
    }

    /// Makes `made` at the start of the imagined future, and gives its worth.
    #[inline]
    pub(super) fn attempt(&self, game: &mut Game, made: &Move) -> Result<f64, Fault> {
        self.rewind(game);
        self.go_on(game, made)
    }

    /// Makes `made` in an imagined position, and gives the worth of all since the real one.
    #[inline]
    pub(super) fn go_on(&self, game: &mut Game, made: &Move) -> Result<f64, Fault> {
        play_listed(game, made)?;
        Ok(self.gain_in_time(game)? - self.staleness(game))
    }

    /// What has been gained, once the time of one move has passed.
    #[inline]
    pub(super) fn gain_in_time(&self, game: &mut Game) -> Result<f64, Fault> {
        if let Some(milliseconds) = self.move_time {
            pass_time(game, milliseconds)?;
        }
        self.appraisal.gain(game)
    }

    /// What it costs to come back to a position. Without this a bot would slide one tile to and
    /// fro for ever. A move that scores cannot come back, which spares most games the look-up.
    #[inline]
    fn staleness(&self, game: &Game) -> f64 {
        let state = game.state();
        if state.score() != self.root.score() {
            return 0.0;
        }
        let visits = self.history.visits(game);
        // A count of steps that the rules keep makes every position new.
        if visits == 0
            && self.move_time.is_none()
            && state.memory().len() > 0
            && state.board() != self.root.board()
        {
            return REVISIT_BOARD * f64::from(self.history.visits_to_board(game));
        }
        REVISIT * f64::from(visits)
    }
}
