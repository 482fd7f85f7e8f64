//! What the threads of one search share: the budget, and the best line that the engine has replayed.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use gridfall_core::{Fault, Game, Input, Move, MoveError, SCRIPT_STACK, State, Status};

use super::budget::SearchBudget;
use super::{Options, Progress, Solution, SolveError, Solver};
use crate::pace::{is_real_time, move_time, pass_time, waits};
use crate::panics::catch_panic;

const MOST_THREADS: usize = 256;
/// The most milliseconds that a move takes under timers, unless the rules say otherwise.
const REAL_TIME_PACE: u32 = 1000;

/// What makes one won game better than another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// Nothing: the first win ends the search.
    Win,
    Score,
    FewestMoves,
    /// The fewest moves too, but of lines that do not win, the highest score.
    ShortestWin,
}

impl Aim {
    fn merit(self, won: bool, score: i64, moves_used: u32) -> i64 {
        match (self, won) {
            (Self::FewestMoves, _) | (Self::ShortestWin, true) => -i64::from(moves_used),
            _ => score,
        }
    }
}

/// Orders the ends of lines: the later fields only break ties.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Rank {
    won: bool,
    /// The sum of each goal's share that is reached.
    goals: f64,
    /// A line that was cut short has not paid its penalties yet.
    ended: bool,
    merit: i64,
}

pub(super) struct Search<'a> {
    /// The position that lines start from: the one given, or the first after it that has a move.
    pub(super) start: State,
    /// The waits that lead there.
    opening: Vec<Input>,
    pub(super) budget: SearchBudget,
    pub(super) options: &'a Options,
    aim: Aim,
    /// The milliseconds that pass after each move.
    pub(super) pace: u32,
    best: Mutex<Option<(Rank, Solution)>>,
    fault: Mutex<Option<Fault>>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A thread on which scripts run at full speed.
pub(super) fn script_thread() -> thread::Builder {
    thread::Builder::new()
        .name("solver".into())
        .stack_size(SCRIPT_STACK)
}

fn solution(inputs: Vec<Input>, end: &State) -> Solution {
    Solution {
        inputs,
        score: end.score(),
        status: end.status(),
        moves_used: end.moves_used(),
        optimal: false,
        unwinnable: false,
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(game: &Game, solver: &Solver, options: &'a Options) -> Self {
        let pace = match game.state().time_left() {
            _ if is_real_time(game) => move_time(game, REAL_TIME_PACE),
            Some(_) => game.catalog().move_time.unwrap_or(solver.pace),
            None => 0,
        };
        let mut search = Self {
            start: game.state().clone(),
            opening: Vec::new(),
            budget: SearchBudget::new(options.time, options.effort, options.cancel.clone()),
            options,
            aim: solver.aim,
            pace,
            best: Mutex::new(None),
            fault: Mutex::new(None),
        };
        if is_real_time(game) {
            let wait = || {
                let mut game = game.fork();
                let waited = pass_time(&mut game, 0)?;
                search.opening.extend(waits(&game, waited).map(Input::Wait));
                search.start.clone_from(game.state());
                Ok(())
            };
            if let Err(fault) = catch_panic(wait).flatten() {
                search.fail(fault.into());
            }
        }
        search
    }

    /// Whether a limit on moves or time is sure to end the game.
    pub(super) fn limited(&self) -> bool {
        self.pace > 0 && self.start.time_left().is_some() || self.start.moves_left().is_some()
    }

    /// Makes a move, and then lets its time pass. Gives the milliseconds to wait for that.
    #[inline]
    pub(super) fn advance(&self, game: &mut Game, made: &Move) -> Result<u64, MoveError> {
        game.play_without_rollback(made)?;
        if self.pace == 0 || game.state().status() != Status::Playing {
            return Ok(0);
        }
        Ok(pass_time(game, self.pace)?)
    }

    /// Plays `line` from the start for as long as the game lasts, and leaves `game` at its end.
    pub(super) fn replay(&self, game: &mut Game, line: &[Move]) -> Result<Solution, MoveError> {
        game.restore(&self.start);
        let mut inputs = self.opening.clone();
        for made in line {
            if game.state().status() != Status::Playing {
                break;
            }
            let waited = self.advance(game, made)?;
            inputs.push(Input::Move(made.clone()));
            inputs.extend(waits(game, waited).map(Input::Wait));
        }
        Ok(solution(inputs, game.state()))
    }

    /// Replays `line` and keeps it if it is the best so far. Returns how many of its moves were
    /// made before the game ended, or `None` if the engine refused one.
    pub(super) fn submit(&self, game: &mut Game, line: &[Move]) -> Option<usize> {
        let found = self
            .replay(game, line)
            .map_err(|error| self.fail(error))
            .ok()?;
        let (made, rank) = (found.moves().count(), self.rank(game.state()));
        let mut best = lock(&self.best);
        if best.as_ref().is_none_or(|(best, _)| rank > *best) {
            let Solution {
                score,
                moves_used,
                status,
                ..
            } = found;
            *best = Some((rank, found));
            self.report(Progress::Improved {
                score,
                moves_used,
                status,
            });
            if rank.won && (self.options.stop_when_won || self.aim == Aim::Win) {
                self.budget.stop();
            }
        }
        Some(made)
    }

    /// Ends the search if `error` is a fault in the rules.
    pub(super) fn fail(&self, error: MoveError) {
        if let MoveError::Fault(fault) = error {
            lock(&self.fault).get_or_insert(fault);
            self.budget.stop();
        }
    }

    /// Runs one thread's `work`. If it panics, the search ends on every thread, with a fault.
    pub(super) fn guarded(&self, work: impl FnOnce()) {
        if let Err(fault) = catch_panic(work) {
            self.fail(fault.into());
        }
    }

    /// Ends the search, since no line can do better than the one that leads to `end`.
    pub(super) fn prove(&self, end: &State) {
        if let Some((rank, best)) = &mut *lock(&self.best) {
            best.optimal = *rank == self.rank(end);
        }
        self.budget.stop();
    }

    /// Ends the search, since no line wins in fewer moves than the best so far. If that does not
    /// win, none does.
    pub(super) fn conclude(&self) {
        let mut best = lock(&self.best);
        let unmoved = || solution(self.opening.clone(), &self.start);
        let (rank, best) = best.get_or_insert_with(|| (self.rank(&self.start), unmoved()));
        (best.optimal, best.unwinnable) = (rank.won, !rank.won);
        self.budget.stop();
    }

    pub(super) fn is_concluded(&self) -> bool {
        let best = lock(&self.best);
        (best.as_ref()).is_some_and(|(_, best)| best.optimal || best.unwinnable)
    }

    /// Hands what is left of the budget to `solver`, and says whether there is anything for it to do.
    pub(super) fn pass_to(&mut self, solver: &Solver) -> bool {
        self.aim = solver.aim;
        let mut is_won = false;
        if let Some((rank, best)) = &mut *lock(&self.best) {
            rank.merit = self.aim.merit(rank.won, best.score, best.moves_used);
            is_won = rank.won;
        }
        self.budget.resume();
        let is_enough = is_won && (self.options.stop_when_won || self.aim == Aim::Win);
        !is_enough && !self.is_concluded() && lock(&self.fault).is_none() && self.budget.remains()
    }

    /// The moves that the best line uses up, if it wins.
    pub(super) fn shortest_win(&self) -> Option<u32> {
        let best = lock(&self.best);
        let (_, best) = best.as_ref().filter(|(rank, _)| rank.won)?;
        Some(best.moves_used - self.start.moves_used())
    }

    /// The best line, if it wins.
    pub(super) fn winning_line(&self) -> Option<Vec<Move>> {
        let best = lock(&self.best);
        let (_, best) = best.as_ref().filter(|(rank, _)| rank.won)?;
        Some(best.moves().cloned().collect())
    }

    pub(super) fn rank(&self, end: &State) -> Rank {
        let won = end.status() == Status::Won;
        let share = |goal: &gridfall_core::Progress| match goal.met {
            true => 1.0,
            false => {
                0.99 - goal.need.abs_diff(goal.have) as f64 / goal.need.unsigned_abs().max(1) as f64
            }
        };
        Rank {
            won,
            goals: if won {
                0.0
            } else {
                end.goals().iter().map(share).sum()
            },
            ended: end.status() != Status::Playing,
            merit: self.aim.merit(won, end.score(), end.moves_used()),
        }
    }

    pub(super) fn has_line(&self) -> bool {
        lock(&self.best).is_some()
    }

    pub(super) fn is_improvement(&self, rank: Rank) -> bool {
        lock(&self.best)
            .as_ref()
            .is_none_or(|(best, _)| rank > *best)
    }

    pub(super) fn report(&self, progress: Progress) {
        if let Some(report) = &self.options.progress {
            report(progress);
        }
    }

    pub(super) fn threads(&self) -> usize {
        self.options.threads.clamp(1, MOST_THREADS)
    }

    /// Runs `work` on every thread, each with a game of its own and its number from 0.
    pub(super) fn on_each_thread(&self, game: &mut Game, work: impl Fn(&mut Game, usize) + Sync) {
        let work = |game: &mut Game, number| self.guarded(|| work(game, number));
        thread::scope(|scope| {
            for number in 1..self.threads() {
                let mut game = game.fork();
                // If the system has no more threads to give, those that started do the work.
                if script_thread()
                    .spawn_scoped(scope, move || work(&mut game, number))
                    .is_err()
                {
                    break;
                }
            }
            work(game, 0);
        });
    }

    pub(super) fn finish(self) -> Result<Solution, SolveError> {
        if self.budget.cancelled() {
            return Err(SolveError::Cancelled);
        }
        if let Some(fault) = lock(&self.fault).take() {
            return Err(fault.into());
        }
        let best = lock(&self.best).take();
        Ok(best.map_or_else(|| solution(self.opening, &self.start), |(_, best)| best))
    }
}
