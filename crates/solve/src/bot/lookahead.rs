//! The search bot in a game of chance.
//!
//! It cannot know the refills, so it tries a move with several sets of made-up ones, called futures,
//! and takes the mean gain. Trying every move in many futures would be slow, so it holds rounds: all
//! moves get two futures, the best ten get four more, and the last few are also credited with the
//! best move that could follow them. The best after the last round is played.

use gridfall_core::{CellSet, Fault, Game, Kind, Move, Rng, State};

use super::appraisal::WIN;
use super::expectimax::Expectimax;
use super::trial::{Trials, candidates, list_turns};

/// One round of the contest between moves.
struct Round {
    /// How many of the best moves so far take part.
    moves: usize,
    futures: u32,
    /// Whether the best move after each counts too.
    follow_up: bool,
}

const ROUNDS: [Round; 4] = [
    Round {
        moves: usize::MAX,
        futures: 2,
        follow_up: false,
    },
    Round {
        moves: 10,
        futures: 4,
        follow_up: false,
    },
    Round {
        moves: 5,
        futures: 2,
        follow_up: true,
    },
    Round {
        moves: 2,
        futures: 3,
        follow_up: true,
    },
];

/// The most moves tried as a follow-up.
const FOLLOW_UPS: usize = 32;

/// The share of a follow-up's gain that counts. It is the luckiest of many tries, and so
/// promises more than it will keep.
const FOLLOW_UP_SHARE: f64 = 0.8;

/// What a special left on the board is worth, in average moves. Much more, and the bot hoards.
const SPECIAL_WORTH: f64 = 0.5;

/// Over this many last moves, that worth fades to nothing.
const LAST_MOVES: u32 = 4;

#[derive(Clone, Copy, Debug, Default)]
struct Contender {
    index: usize,
    own: Mean,
    follow_up: Mean,
    specials: Mean,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mean {
    sum: f64,
    count: u32,
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.sum += value;
        self.count += 1;
    }

    fn get(self) -> f64 {
        self.sum / f64::from(self.count.max(1))
    }
}

#[derive(Debug)]
pub(super) struct Lookahead {
    contenders: Vec<Contender>,
    /// The position after the first move, and the moves that may follow.
    middle: State,
    follow_ups: Vec<Move>,
    special_kinds: Vec<Kind>,
    /// It takes the place of all this in a game with few moves.
    deeper: Option<Box<Expectimax>>,
}

impl Lookahead {
    pub(super) fn new(game: &Game) -> Self {
        let specials = game
            .catalog()
            .pieces()
            .filter(|(_, of)| of.special || of.wild);
        Self {
            contenders: Vec::new(),
            middle: game.state().clone(),
            follow_ups: Vec::new(),
            special_kinds: specials.map(|(kind, _)| kind).collect(),
            deeper: Expectimax::for_game(game).map(Box::new),
        }
    }

    pub(super) fn choose(
        &mut self,
        trials: &mut Trials,
        game: &mut Game,
        rng: &mut Rng,
    ) -> Result<Option<Move>, Fault> {
        if let Some(deeper) = &mut self.deeper {
            return deeper.choose(trials, game, rng);
        }
        self.contenders.clear();
        self.contenders
            .extend(candidates(trials.turns.len(), rng).map(|index| Contender {
                index,
                ..Contender::default()
            }));
        let moves_left = trials.root.moves_left().unwrap_or(LAST_MOVES);
        let leisure = f64::from(moves_left.min(LAST_MOVES)) / f64::from(LAST_MOVES);
        let mut special_worth = None;
        for round in &ROUNDS {
            self.contenders.truncate(round.moves);
            if self.contenders.len() < 2 {
                break;
            }
            for _ in 0..round.futures {
                self.sample(trials, game, rng, round.follow_up)?;
                if trials.is_hurried() {
                    break;
                }
            }
            let special =
                *special_worth.get_or_insert_with(|| SPECIAL_WORTH * leisure * self.average_gain());
            let worth = |of: &Contender| {
                of.own.get() + FOLLOW_UP_SHARE * of.follow_up.get() + special * of.specials.get()
            };
            self.contenders
                .sort_unstable_by(|a, b| worth(b).total_cmp(&worth(a)).then(a.index.cmp(&b.index)));
            if trials.is_hurried() {
                break;
            }
        }
        Ok(self
            .contenders
            .first()
            .map(|best| trials.turns[best.index].clone()))
    }

    /// What a move that neither wins nor loses gains, on average.
    fn average_gain(&self) -> f64 {
        let mut mean = Mean::default();
        for contender in &self.contenders {
            let gain = contender.own.get();
            if gain.abs() < WIN / 4.0 {
                mean.add(gain.max(0.0));
            }
        }
        mean.get()
    }

    /// Tries every contender in one future.
    fn sample(
        &mut self,
        trials: &mut Trials,
        game: &mut Game,
        rng: &mut Rng,
        follow_up: bool,
    ) -> Result<(), Fault> {
        let (future, later) = (rng.next_u64(), rng.next_u64());
        trials.imagine(game, future)?;
        for nth in 0..self.contenders.len() {
            if nth > 0 && self.contenders[nth].own.count == 0 && trials.is_hurried() {
                self.contenders.truncate(nth);
                break;
            }
            let own = trials.attempt(game, &trials.turns[self.contenders[nth].index])?;
            let specials = self.specials(game.state());
            self.contenders[nth].own.add(own);
            self.contenders[nth].specials.add(specials as f64);
            if follow_up {
                let further = self.best_follow_up(trials, game, rng, later)?;
                self.contenders[nth].follow_up.add(further);
            }
        }
        Ok(())
    }

    /// The specials that are still of use in `state`.
    fn specials(&self, state: &State) -> usize {
        if state.legal_moves().is_empty() {
            return 0;
        }
        let kinds = self.special_kinds.iter();
        kinds
            .fold(CellSet::EMPTY, |cells, &kind| {
                cells | state.board().of_kind(kind)
            })
            .len()
    }

    /// The most that one more move adds to the position of `game`.
    fn best_follow_up(
        &mut self,
        trials: &Trials,
        game: &mut Game,
        rng: &mut Rng,
        future: u64,
    ) -> Result<f64, Fault> {
        list_turns(game, &mut self.follow_ups);
        let count = self.follow_ups.len();
        if count == 0 {
            return Ok(0.0);
        }
        let so_far = trials.appraisal.gain(game)?;
        game.imagine(future)?;
        self.middle.clone_from(game.state());
        let mut most = f64::NEG_INFINITY;
        for index in candidates(count, rng).take(FOLLOW_UPS) {
            game.restore(&self.middle);
            most = most.max(trials.go_on(game, &self.follow_ups[index])?);
            if most >= WIN {
                break;
            }
        }
        Ok(most - so_far)
    }
}
