//! The search bot in a game of chance that has only a few moves to choose from, as one of
//! directions has. It can afford to look three moves ahead.
//!
//! A move is worth the mean, over a few imagined futures, of the best that can follow it in each. All
//! moves from one position get the same futures, so that what differs is the move's own doing. Only
//! the moves that look best at once are followed further, and later moves get fewer futures.

use gridfall_core::{Ending, Fault, Game, Gesture, Move, Rng, State, Status};

use super::appraisal::WIN;
use super::trial::{Trials, list_turns};
use crate::pace::is_real_time;

/// How one move of a line is searched.
struct Depth {
    futures: usize,
    /// How many of the best moves are followed to the next depth.
    followed: usize,
}

/// With four moves, these come to at most 1,792 tries.
const DEPTHS: [Depth; 3] = [
    Depth {
        futures: 16,
        followed: 3,
    },
    Depth {
        futures: 3,
        followed: 2,
    },
    Depth {
        futures: 1,
        followed: 0,
    },
];

/// The most moves that are tried in one position.
const MOST_MOVES: usize = 8;

/// What the search holds at one depth. It is kept from move to move for its memory.
#[derive(Debug)]
struct Frame {
    position: State,
    moves: Vec<Move>,
    /// Each move's index, and its mean worth at once.
    ranking: Vec<(usize, f64)>,
    /// Where each move leads in each future, and the worth of that.
    outcomes: Vec<(State, f64)>,
}

#[derive(Debug)]
pub(super) struct Expectimax([Frame; DEPTHS.len()]);

impl Expectimax {
    /// The search, if it suits `game`. Actions may have any number of moves, under timers the bot
    /// steers instead, and beside secrets it would see its guesses come true.
    pub(super) fn for_game(game: &Game) -> Option<Self> {
        let catalog = game.catalog();
        let mut actions = catalog.actions.iter();
        let suits = game.gesture() == Gesture::Direction
            && actions.all(|action| action.is_free())
            && catalog.secrets.is_empty()
            && !is_real_time(game);
        suits.then(|| {
            Self(DEPTHS.map(|_| Frame {
                position: game.state().clone(),
                moves: Vec::new(),
                ranking: Vec::new(),
                outcomes: Vec::new(),
            }))
        })
    }

    pub(super) fn choose(
        &mut self,
        trials: &Trials,
        game: &mut Game,
        rng: &mut Rng,
    ) -> Result<Option<Move>, Fault> {
        if let [only] = &trials.turns[..] {
            return Ok(Some(only.clone()));
        }
        game.restore(&trials.root);
        let best = best_move(&mut self.0, &DEPTHS, trials, game, rng.next_u64())?;
        Ok(best.map(|(index, _)| self.0[0].moves[index].clone()))
    }
}

/// The index and the worth of the best move in the position of `game`, if it has any. The futures
/// follow from `luck`.
fn best_move(
    frames: &mut [Frame],
    depths: &[Depth],
    trials: &Trials,
    game: &mut Game,
    luck: u64,
) -> Result<Option<(usize, f64)>, Fault> {
    let ([frame, later_frames @ ..], [depth, later_depths @ ..]) = (frames, depths) else {
        return Ok(None);
    };
    frame.try_every_move(depth, trials, game, luck)?;
    let mut best = None;
    for &(index, _) in frame.ranking.iter().take(depth.followed) {
        if trials.is_hurried() {
            break;
        }
        let (mut later_luck, mut sum) = (Rng::new(!luck), 0.0);
        for (outcome, worth) in &frame.outcomes[index * depth.futures..][..depth.futures] {
            game.restore(outcome);
            let next = best_move(
                later_frames,
                later_depths,
                trials,
                game,
                later_luck.next_u64(),
            )?;
            sum += next.map_or(*worth, |(_, worth)| worth);
        }
        let mean = sum / depth.futures as f64;
        // Of equals, the one that gains soonest comes first.
        if best.is_none_or(|(_, most)| mean > most) {
            best = Some((index, mean));
        }
    }
    Ok(best.or(frame.ranking.first().copied()))
}

/// A game without goals cannot be lost, but a dead board ends it, and all the points to come.
fn dead_end_cost(state: &State) -> f64 {
    match (state.status(), state.ending()) {
        (Status::Finished, Some(Ending::NoMoves)) => WIN,
        _ => 0.0,
    }
}

impl Frame {
    fn try_every_move(
        &mut self,
        depth: &Depth,
        trials: &Trials,
        game: &mut Game,
        luck: u64,
    ) -> Result<(), Fault> {
        self.position.clone_from(game.state());
        list_turns(game, &mut self.moves);
        // With nothing but free moves left, there may be any number.
        self.moves.truncate(MOST_MOVES);
        self.ranking.clear();
        for (index, made) in self.moves.iter().enumerate() {
            let (mut futures, mut sum) = (Rng::new(luck), 0.0);
            for slot in index * depth.futures..(index + 1) * depth.futures {
                game.restore(&self.position);
                game.reseed(futures.next_u64());
                let worth = trials.go_on(game, made)? - dead_end_cost(game.state());
                sum += worth;
                match self.outcomes.get_mut(slot) {
                    _ if depth.followed == 0 => {}
                    Some(outcome) => {
                        outcome.0.clone_from(game.state());
                        outcome.1 = worth;
                    }
                    None => self.outcomes.push((game.state().clone(), worth)),
                }
            }
            self.ranking.push((index, sum / depth.futures as f64));
        }
        self.ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(())
    }
}
