//! Moves that only prepare another: free actions, and steering in a game with timers.
//!
//! A free action that gains something is taken at once. Otherwise the bot searches, breadth first
//! and in one imagined future, through the positions that preparing moves lead to, and tries each
//! real move from there. It prepares only if the best such line beats every move that it could make
//! at once. So it turns a piece before it drops it, and leaves flags alone.

use std::collections::VecDeque;

use gridfall_core::{Fault, Game, Move, Rng, State, Status};
use rustc_hash::FxHashSet;

use super::appraisal::WIN;
use super::trial::{Trials, candidates, is_free, list_turns};
use crate::pace::is_real_time;
use crate::position_key::{board_key, visible_key};

/// A free action is given up once this many of its moves have gained nothing.
pub(crate) const PATIENCE: usize = 4;
/// After this many free moves, one that costs a turn is made.
pub(crate) const MOST_FREE_IN_A_ROW: u32 = 16;
/// No further position is searched once this many moves have been tried.
const EFFORT: usize = 100;
const STEERING_EFFORT: usize = 320;
/// Less than a point is worth, and more than rounding.
const MARGIN: f64 = 1e-10;

#[derive(Debug)]
pub(super) struct Preparation {
    has_free_actions: bool,
    /// Any move that only moves pieces about counts as preparing.
    steers: bool,
    /// The rest of the line that is being steered, last first.
    line: Vec<Move>,
}

/// Some moves from the real position, and the worth of where they lead.
struct Line {
    moves: Vec<Move>,
    worth: f64,
}

impl Line {
    fn none() -> Self {
        Self {
            moves: Vec::new(),
            worth: f64::NEG_INFINITY,
        }
    }

    fn keep_if_better(&mut self, before: &[Move], made: &Move, worth: f64) {
        if worth > self.worth + MARGIN {
            (self.moves, self.worth) = (followed_by(before, made), worth);
        }
    }
}

fn followed_by(before: &[Move], made: &Move) -> Vec<Move> {
    before.iter().chain([made]).cloned().collect()
}

impl Preparation {
    pub(super) fn new(game: &Game, steers: bool) -> Self {
        Self {
            has_free_actions: game.catalog().actions.iter().any(|action| action.free),
            steers: steers && game.setup().moves.is_none(),
            line: Vec::new(),
        }
    }

    pub(super) fn forget(&mut self) {
        self.line.clear();
    }

    /// The move to make, unless preparing has nothing to offer.
    pub(super) fn choose(
        &mut self,
        trials: &mut Trials,
        game: &mut Game,
        rng: &mut Rng,
    ) -> Result<Option<Move>, Fault> {
        let legal = trials.root.legal_moves();
        if let Some(next) = self.line.pop().filter(|made| legal.contains(made)) {
            return Ok(Some(next));
        }
        self.line.clear();
        let may_be_free = self.has_free_actions
            && trials.turns.len() < legal.len()
            && trials.history.may_go_on_for_free();
        if !may_be_free && !self.steers {
            return Ok(None);
        }
        trials.imagine(game, rng.next_u64())?;
        if may_be_free {
            if let Some(made) = gaining_free_move(trials, game, rng)? {
                return Ok(Some(made));
            }
            trials.rewind(game);
        }
        let mut line = self.best_line(trials, game, rng)?;
        if !self.steers {
            // A free action may draw on chance, so the rest of the line is searched for anew.
            return Ok(line.into_iter().next().filter(|made| is_free(game, made)));
        }
        line.reverse();
        self.line = line;
        Ok(self.line.pop())
    }

    /// The best line that prepares and then makes one real move, from the position of `game`.
    fn best_line(
        &self,
        trials: &Trials,
        game: &mut Game,
        rng: &mut Rng,
    ) -> Result<Vec<Move>, Fault> {
        let effort = if self.steers { STEERING_EFFORT } else { EFFORT };
        let pieces = |state: &State| (state.board().occupied().len(), state.score());
        let at_start = pieces(game.state());
        let mut seen = FxHashSet::from_iter([key(game)]);
        let mut queue = VecDeque::from([(game.state().clone(), Vec::new())]);
        let (mut ended, mut open) = (Line::none(), Line::none());
        let (mut moves, mut tried) = (Vec::new(), 0);
        while let Some((state, before)) = queue.pop_front() {
            game.restore(&state);
            let free = free_moves_to_follow(game, rng);
            if before.is_empty() && free.is_empty() && !self.steers {
                break;
            }
            list_turns(game, &mut moves);
            let turns = candidates(moves.len(), rng).map(|index| &moves[index]);
            for made in turns.chain(&free) {
                game.restore(&state);
                let worth = trials.go_on(game, made)?;
                let prepares =
                    is_free(game, made) || self.steers && pieces(game.state()) == at_start;
                if !prepares || game.state().status() != Status::Playing {
                    ended.keep_if_better(&before, made, worth);
                } else if !trials.history.is_of_this_turn(game) && seen.insert(key(game)) {
                    open.keep_if_better(&before, made, worth);
                    queue.push_back((game.state().clone(), followed_by(&before, made)));
                }
                tried += 1;
            }
            if tried >= effort || ended.worth >= WIN || trials.is_hurried() {
                break;
            }
        }
        // Where every real move in sight loses, steering at least puts that off.
        if self.steers && ended.worth < -WIN / 2.0 && open.worth > ended.worth {
            open.moves.truncate(1);
            return Ok(open.moves);
        }
        Ok(ended.moves)
    }
}

/// Timers keep counts that differ from move to move, so under them only the board is compared.
fn key(game: &Game) -> u64 {
    if is_real_time(game) {
        board_key(game)
    } else {
        visible_key(game)
    }
}

/// The legal moves of each free action.
fn free_moves(game: &Game) -> Vec<Vec<Move>> {
    let legal = game.state().legal_moves().iter();
    let free: Vec<_> = legal.filter(|made| is_free(game, made)).collect();
    (free.chunk_by(|a, b| a.action() == b.action()))
        .map(<[Move]>::to_vec)
        .collect()
}

/// A few moves of each free action. Beside secrets, marking a cell would only fit one guess.
fn free_moves_to_follow(game: &Game, rng: &mut Rng) -> Vec<Move> {
    let has_secrets = !game.catalog().secrets.is_empty();
    let mut chosen = Vec::new();
    for moves in free_moves(game) {
        let some = candidates(moves.len(), rng).step_by(moves.len().div_ceil(PATIENCE));
        chosen.extend(some.map(|index| moves[index].clone()));
    }
    chosen.retain(|made| !has_secrets || made.cells().is_empty());
    chosen
}

/// The free move that gains most, if any gains more than doing nothing does.
fn gaining_free_move(
    trials: &Trials,
    game: &mut Game,
    rng: &mut Rng,
) -> Result<Option<Move>, Fault> {
    let actions = free_moves(game);
    let mut best = Line::none();
    let idle = trials.gain_in_time(game)?;
    best.worth = idle;
    for moves in actions {
        let mut order: Vec<_> = candidates(moves.len(), rng).collect();
        // The first few should be spread over the board.
        for nth in 0..order.len().min(PATIENCE) {
            let other = nth + rng.below(order.len() - nth);
            order.swap(nth, other);
        }
        let mut has_gained = false;
        for (nth, index) in order.into_iter().enumerate() {
            if nth >= PATIENCE && !has_gained || trials.is_hurried() {
                break;
            }
            let worth = trials.attempt(game, &moves[index])?;
            has_gained |= worth > idle + MARGIN;
            best.keep_if_better(&[], &moves[index], worth);
        }
    }
    Ok(best.moves.pop())
}
