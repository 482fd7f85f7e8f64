//! Beam search through the real engine, for any mechanic under any rules.
//!
//! From each position that it holds, it makes every legal move, rates the results, and keeps only the
//! best few for the next move. How many it keeps is the beam's width, and the time grows with it.
//! Each attempt is wider than the last and weighs the goals a little differently, so that no one
//! bad guess about what matters can keep a level from being won.

use gridfall_core::{Fault, Game, Kind, Move, MoveError, State, Status};
use rustc_hash::FxHashSet;

use super::Solver;
use super::search::{Aim, Rank, Search};
use super::split_mix::SplitMix;
use crate::bot::{MOST_FREE_IN_A_ROW, PATIENCE, is_free};
use crate::pace::is_real_time;
use crate::position_key::full_key;

pub(super) const SOLVER: Solver = Solver {
    aim: Aim::Win,
    pace: 1000,
    run: |game, search| {
        let specials = game.catalog().pieces().filter(|(_, piece)| piece.special);
        let guide = Specials(specials.map(|(kind, _)| kind).collect());
        run(game, search, &guide);
    },
    rewards_retrying: |_| false,
};

/// The positions that all threads may hold in one layer: about 100 MB.
const WIDEST: usize = 16_384;
/// How far to play a game that has neither a limit nor a goal.
const ENDLESS_MOVES: usize = 50;
/// The same in a game with timers, in milliseconds.
const ENDLESS_TIME: u32 = 60_000;
/// How far any line may go.
const MOST_MOVES: usize = 5_000;

/// What a position promises beyond its score and its goals' counts.
#[derive(Default)]
pub(super) struct Outlook {
    /// Points that are likely to come.
    pub(super) points: f64,
    /// An advantage, as a number of average moves.
    pub(super) moves: f64,
}

/// Knowledge of one mechanic that steers the search.
pub(super) trait Guide: Sync {
    fn outlook(&self, _state: &State) -> Outlook {
        Outlook::default()
    }

    /// Whether every game comes to an end by itself.
    fn runs_out(&self) -> bool {
        false
    }
}

/// Counts each special on the board as a move in hand.
struct Specials(Vec<Kind>);

impl Guide for Specials {
    fn outlook(&self, state: &State) -> Outlook {
        let specials: usize = self
            .0
            .iter()
            .map(|&kind| state.board().of_kind(kind).len())
            .sum();
        let usable = specials.min(state.moves_left().map_or(usize::MAX, |left| left as usize));
        Outlook {
            points: 0.0,
            moves: 0.7 * usable as f64,
        }
    }
}

/// Searches until the budget is spent, or nothing is left to try.
pub(super) fn run(game: &mut Game, search: &Search, guide: &dyn Guide) {
    let has_free_moves = game.catalog().actions.iter().any(|action| action.free);
    let widest = (WIDEST / search.threads()).max(64);
    search.on_each_thread(game, |game, thread| {
        let mut rng = SplitMix::new(thread as u64);
        let mut width = 1;
        // What a puzzle remembers is often only for show, such as a count of pushes, and would make
        // every position new. So boards alone are compared, until that leaves nothing to try.
        let mut with_memory = game.mode().is_none() || search.limited() || is_real_time(game);
        for number in 0.. {
            let goal_weights =
                GoalWeights::new(&search.start, (number + thread > 0).then_some(&mut rng));
            let before = search.budget.used();
            let mut attempt = Attempt {
                game,
                search,
                guide,
                goal_weights,
                trail: Vec::new(),
                best: None,
                complete: true,
                has_free_moves,
                with_memory,
            };
            match attempt.run(width, number) {
                Ok(true) if with_memory => search.budget.stop(),
                Ok(true) => with_memory = true,
                Ok(false) => {}
                Err(error) => search.fail(error),
            }
            if !search.budget.remains() {
                return;
            }
            let used = search.budget.used();
            let affordable = width as f64 * 0.8 * (1.0 - used) / (used - before).max(1e-9);
            width = (3 * width).min(affordable as usize).clamp(1, widest);
        }
    });
}

/// How much one attempt cares for each thing.
struct GoalWeights {
    /// For each goal, the worth of one count.
    goals: Vec<f64>,
    points: f64,
    moves: f64,
}

impl GoalWeights {
    fn new(start: &State, mut rng: Option<&mut SplitMix>) -> Self {
        let mut vary = |low, high| {
            rng.as_mut()
                .map_or(1.0, |rng| rng.between(low, high).into())
        };
        let distances = start
            .goals()
            .iter()
            .map(|goal| goal.need.abs_diff(goal.have).max(1));
        Self {
            goals: distances
                .map(|distance| vary(0.5, 1.5) / distance as f64)
                .collect(),
            points: vary(0.3, 1.4),
            moves: vary(0.0, 2.0),
        }
    }

    /// How far the game has come if `hoped` points are added. Only differences mean anything.
    fn progress(&self, game: &mut Game, hoped: f64) -> Result<f64, Fault> {
        let (score, aim) = (game.state().score(), game.position_aim()? as f64);
        let Some(heaviest) = self.goals.iter().copied().reduce(f64::max) else {
            return Ok(score as f64 + hoped + aim);
        };
        // Among lines that have met the same goals, the richer is better.
        let mut progress = 1e-9 * (score as f64 + hoped) + aim / 100.0 * heaviest;
        for (index, weight) in self.goals.iter().enumerate() {
            let goal = game.state().goals()[index];
            progress += game.aim(index)? as f64 / 100.0 * weight;
            if !goal.met {
                let counts_points = goal.have == score && score != 0;
                let short =
                    goal.need.abs_diff(goal.have) as f64 - if counts_points { hoped } else { 0.0 };
                let short = short * weight;
                // The square makes the goal that lags the most pressing.
                progress -= short + 0.5 * short.max(0.0) * short;
            }
        }
        Ok(progress)
    }
}

/// A position that may join the next layer.
struct Candidate {
    value: f64,
    key: u64,
    parent: u32,
    choice: u32,
    /// Its move was free, and gained nothing.
    is_idle: bool,
}

/// A position of a layer.
struct Node {
    state: State,
    /// The index in the trail of the move that led to it.
    last: Option<usize>,
    /// How many idle moves in a row led to it.
    idle_moves: u32,
}

/// The last move of a line, and the index in the trail of the move before.
type TrailMove = (Option<usize>, Move);

struct Attempt<'a> {
    game: &'a mut Game,
    search: &'a Search<'a>,
    guide: &'a dyn Guide,
    goal_weights: GoalWeights,
    trail: Vec<TrailMove>,
    /// The best end of a game that was seen.
    best: Option<(Rank, TrailMove)>,
    /// No line has been left untried.
    complete: bool,
    has_free_moves: bool,
    /// Positions with one board count as different if other things are remembered in them.
    with_memory: bool,
}

impl Attempt<'_> {
    /// Submits the best line that a beam of `width` finds, and says if there was no other to try.
    fn run(&mut self, width: usize, number: usize) -> Result<bool, MoveError> {
        let search = self.search;
        let ends = search.limited() || self.guide.runs_out();
        let endless = !ends && search.start.goals().is_empty();
        let mut depth = match (ends, endless) {
            (true, _) => MOST_MOVES,
            (_, true) if is_real_time(self.game) => {
                ((ENDLESS_TIME / search.pace.max(1)) as usize).clamp(ENDLESS_MOVES, MOST_MOVES)
            }
            (_, true) => ENDLESS_MOVES,
            _ => (100 * (number + 1)).min(MOST_MOVES),
        };
        self.game.restore(&search.start);
        let opening = self.goal_weights.progress(self.game, 0.0)?;
        let mut layer = vec![Node {
            state: search.start.clone(),
            last: None,
            idle_moves: 0,
        }];
        let mut next: Vec<Node> = Vec::new();
        let mut nearest = distance(&search.start);
        let (mut candidates, mut seen) = (Vec::new(), FxHashSet::default());
        let mut move_worth = 0.0;

        for made in 1.. {
            candidates.clear();
            let going = self.expand(&layer, width, move_worth, &mut candidates)?;
            candidates.sort_by(|a, b| b.value.total_cmp(&a.value).then(a.is_idle.cmp(&b.is_idle)));
            // A game that may go on for ever must not come back to where it has been.
            if ends && !self.has_free_moves {
                seen.clear();
            }
            let mut kept = 0;
            for candidate in candidates
                .iter()
                .filter(|candidate| seen.insert(candidate.key))
            {
                if kept == width || kept > 0 && !search.budget.remains() {
                    self.complete = false;
                    break;
                }
                let parent = &layer[candidate.parent as usize];
                let choice = parent
                    .state
                    .legal_moves()
                    .get(candidate.choice as usize)
                    .ok_or(MoveError::Over)?;
                self.game.restore(&parent.state);
                search.advance(self.game, &choice)?;
                if kept == 0 {
                    move_worth = (self.goal_weights.progress(self.game, 0.0)? - opening).max(0.0)
                        / made as f64;
                    // A long game is followed for as long as it keeps coming nearer to its goals.
                    if distance(self.game.state()) < nearest {
                        nearest = distance(self.game.state());
                        depth = depth.max(3 * made).min(MOST_MOVES);
                    }
                }
                match next.get_mut(kept) {
                    Some(node) => node.state.clone_from(self.game.state()),
                    None => next.push(Node {
                        state: self.game.state().clone(),
                        last: None,
                        idle_moves: 0,
                    }),
                }
                next[kept].last = Some(self.trail.len());
                next[kept].idle_moves = u32::from(candidate.is_idle) * (parent.idle_moves + 1);
                self.trail.push((parent.last, choice));
                kept += 1;
            }
            if kept > 0 {
                next.truncate(kept);
                std::mem::swap(&mut layer, &mut next);
            }
            if kept == 0 || !going || made == depth {
                self.complete &= going && kept == 0;
                break;
            }
        }

        if self.best.is_none() || !ends {
            let open = layer
                .iter()
                .filter_map(|node| Some((search.rank(&node.state), node.last?)));
            if let Some((rank, last)) = open.reduce(|a, b| if b.0 > a.0 { b } else { a }) {
                self.offer(rank, self.trail[last].clone());
            }
        }
        if let Some((rank, step)) = self.best.take() {
            self.offer(rank, step);
        }
        Ok(self.complete)
    }

    /// Tries every move of every position in `layer`, and says whether the search may go on.
    /// Free moves that gain nothing, such as flags, have no end, so a narrow beam tries only a few.
    fn expand(
        &mut self,
        layer: &[Node],
        width: usize,
        move_worth: f64,
        candidates: &mut Vec<Candidate>,
    ) -> Result<bool, MoveError> {
        for (parent, node) in (0..).zip(layer) {
            let (state, previous) = (&node.state, &node.last);
            let (mut has_turn, mut own_progress) = (false, None);
            // The action whose moves are being tried, and how many of them have been idle.
            let mut idle = (None, 0);
            for (choice, made) in (0..).zip(state.legal_moves().iter()) {
                let is_optional = is_free(self.game, &made) && has_turn;
                has_turn |= !is_free(self.game, &made);
                if is_optional {
                    let action = made
                        .action()
                        .and_then(|name| self.game.catalog().find_action(name));
                    if idle.0 != action {
                        idle = (action, 0);
                    }
                    if idle.1 >= PATIENCE * width || node.idle_moves >= MOST_FREE_IN_A_ROW {
                        self.complete = false;
                        continue;
                    }
                    if own_progress.is_none() {
                        self.game.restore(state);
                        own_progress = Some(self.goal_weights.progress(self.game, 0.0)?);
                    }
                }
                self.game.restore(state);
                self.search.advance(self.game, &made)?;
                let after = self.game.state();
                if after.status() == Status::Playing {
                    let with_memory = self.with_memory || after.board() == state.board();
                    let (key, outlook) =
                        (full_key(self.game, with_memory), self.guide.outlook(after));
                    let value = self
                        .goal_weights
                        .progress(self.game, self.goal_weights.points * outlook.points)?
                        + self.goal_weights.moves * outlook.moves * move_worth;
                    let is_idle = is_optional
                        && Some(self.goal_weights.progress(self.game, 0.0)?) <= own_progress;
                    idle.1 += usize::from(is_idle);
                    // Free moves may lead to a position later than others did, but with more points.
                    let points = if self.has_free_moves {
                        self.game.state().score()
                    } else {
                        0
                    };
                    let key = key.wrapping_add(points as u64);
                    candidates.push(Candidate {
                        is_idle,
                        value,
                        key,
                        parent,
                        choice,
                    });
                } else {
                    let (rank, won) = (self.search.rank(after), after.status() == Status::Won);
                    if self.best.as_ref().is_none_or(|(best, _)| rank > *best) {
                        self.best = Some((rank, (*previous, made.clone())));
                        if won {
                            self.offer(rank, (*previous, made));
                        }
                    }
                }
                if !self.search.budget.spend(1) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn offer(&mut self, rank: Rank, (mut previous, last): TrailMove) {
        if !self.search.is_improvement(rank) {
            return;
        }
        let mut line = vec![last];
        while let Some((before, made)) = previous.map(|index| &self.trail[index]) {
            line.push(made.clone());
            previous = *before;
        }
        line.reverse();
        self.search.submit(self.game, &line);
    }
}

/// The counts that the goals still lack, in all.
fn distance(state: &State) -> u128 {
    let open = state.goals().iter().filter(|goal| !goal.met);
    open.map(|goal| u128::from(goal.need.abs_diff(goal.have)))
        .sum()
}
