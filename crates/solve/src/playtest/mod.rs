//! Playtests: many games by one bot, and what they say about a level.

mod histogram;
mod insight;
mod luck;
mod monitor;
mod observer;
mod rate;
mod stats;
mod tester;
mod worker;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use gridfall_core::{Fault, Game, SCRIPT_STACK};

pub use histogram::Histogram;
pub use insight::{Heat, Insight, LostGame, SpecialCount};
pub use luck::skill_share;
pub use monitor::Monitor;
pub use rate::WinRate;
pub use stats::{GoalStats, Stats};
pub use tester::Tester;

use crate::bot::{Bot, USUAL_MOVE_TIME, only_rearranges};
use crate::pace::{is_real_time, move_time};
use crate::panics::catch_panic;
use monitor::FinishedGames;
use worker::PlaytestWorker;

const MOST_THREADS: u64 = 256;

/// The cap on a game's moves, unless the level's own limits call for more.
const USUAL_CAP: u32 = 1000;
const GREATEST_CAP: u32 = 100_000;
/// A game with timers may last this many milliseconds, however many moves that is.
const REAL_TIME_CAP: u32 = 600_000;

/// How to playtest a level.
///
/// Game `n` follows from `seed + n` alone, so the results are the same on any number of
/// threads, and runs over neighbouring ranges of seeds add up to one run over both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playtest {
    /// Who plays.
    pub bot: Bot,
    /// How many games.
    pub games: u64,
    /// The seed of the first game.
    pub seed: u64,
    /// Deals every game from this seed. Refills and the bot's choices still vary.
    pub deal: Option<u64>,
    /// How many threads play, the calling one included.
    pub threads: usize,
    /// The milliseconds that each move takes, in a game with a timer or a time limit.
    pub move_time: u32,
    /// A game is stopped, and not won, after this many moves. By default that is 1,000, or
    /// more on a level whose limits or size call for it.
    pub move_cap: Option<u32>,
    /// A game lost for want of moves is played on for this many, to find the win rate at
    /// limits above the level's own. No other result changes.
    pub extra_moves: u32,
}

/// Why a playtest has no results.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaytestError {
    /// Its [`Monitor`] cancelled it.
    #[error("the playtest was cancelled")]
    Cancelled,
    /// The level or its rules failed.
    #[error("in the game of seed {seed}: {fault}")]
    Fault {
        /// The first game that failed.
        seed: u64,
        /// What went wrong.
        fault: Fault,
    },
}

/// The games of one run, handed out in order.
struct Queue {
    next: AtomicU64,
    /// One past the last game to play. A fault lowers it, so that earlier games still finish
    /// and the first fault is the one reported.
    end: AtomicU64,
    batch: u64,
}

/// The results of some games, and what was seen in them if they were observed.
type Results = (Stats, Option<Insight>);

/// One thread's results, or the number of the game that failed and its fault.
type ThreadResult = Result<Results, (u64, Fault)>;

impl Playtest {
    /// 1,000 games by `bot` from seed 0, on one thread, at two seconds a move.
    pub fn new(bot: Bot) -> Self {
        Self {
            bot,
            games: 1000,
            seed: 0,
            deal: None,
            threads: 1,
            move_time: USUAL_MOVE_TIME,
            move_cap: None,
            extra_moves: 0,
        }
    }

    /// The milliseconds that a bot takes over a move of `game`, unless it is told otherwise.
    #[doc(hidden)]
    pub fn usual_move_time(game: &Game) -> u32 {
        move_time(game, USUAL_MOVE_TIME)
    }

    /// The number of moves after which a game of `game`'s level is stopped.
    pub fn cap_for(&self, game: &Game) -> u32 {
        let (setup, board) = (game.setup(), game.state().board());
        let by_time = setup
            .time
            .map(|time| time.saturating_mul(1000) / self.move_time.max(1));
        let by_limit = setup.moves.or(by_time).unwrap_or(0).saturating_mul(2);
        // Each piece may have to cross the board, at several moves a cell.
        let crossings = board.cells().len() as u32 * u32::from(board.width() + board.height());
        let by_size = if only_rearranges(game) {
            4 * crossings
        } else {
            0
        };
        let by_pace = u32::from(is_real_time(game)) * REAL_TIME_CAP / self.move_time.max(1);
        self.move_cap.unwrap_or(
            by_limit
                .max(by_size)
                .max(by_pace)
                .clamp(USUAL_CAP, GREATEST_CAP),
        )
    }

    /// Plays the games of `game`'s level from their start, whatever its present position. A panic
    /// on any thread is reported as a fault in the game that met it.
    pub fn run(&self, game: &Game, monitor: &Monitor) -> Result<Stats, PlaytestError> {
        Ok(self.results(game, monitor, false)?.0)
    }

    /// Does as [`run`](Self::run), with the same results, and also observes the board.
    #[doc(hidden)]
    pub fn study(&self, game: &Game, monitor: &Monitor) -> Result<(Stats, Insight), PlaytestError> {
        let (stats, insight) = self.results(game, monitor, true)?;
        Ok((stats, insight.unwrap_or_default()))
    }

    fn results(
        &self,
        game: &Game,
        monitor: &Monitor,
        observes: bool,
    ) -> Result<Results, PlaytestError> {
        // A panic outside any one game, as in forking the rules, is put down to the first.
        catch_panic(|| self.run_on_threads(game, monitor, observes)).unwrap_or_else(|fault| {
            Err(PlaytestError::Fault {
                seed: self.seed,
                fault,
            })
        })
    }

    /// Plays the one game of `seed`, and gives it back as it ended.
    #[doc(hidden)]
    pub fn play_one(&self, game: Game, seed: u64, monitor: &Monitor) -> Result<Game, Fault> {
        catch_panic(|| {
            let mut worker = PlaytestWorker::new(self, game, monitor);
            let (score, won) = worker.play(seed)?;
            let rate = WinRate {
                games: 1,
                wins: won.into(),
            };
            monitor.add(FinishedGames {
                rate,
                score: score.into(),
            });
            Ok(worker.game)
        })?
    }

    fn run_on_threads(
        &self,
        game: &Game,
        monitor: &Monitor,
        observes: bool,
    ) -> Result<Results, PlaytestError> {
        let threads = (self.threads as u64).min(self.games).clamp(1, MOST_THREADS);
        let queue = Queue {
            next: AtomicU64::new(0),
            end: AtomicU64::new(self.games),
            // Random games are so short that threads would queue up for single ones.
            batch: if self.bot == Bot::Random { 16 } else { 1 },
        };
        let shares: Vec<ThreadResult> = thread::scope(|scope| {
            // If the system refuses a thread, the others play its games.
            let others: Vec<_> = (1..threads)
                .filter_map(|_| {
                    let (game, queue) = (game.fork(), &queue);
                    let builder = thread::Builder::new().stack_size(SCRIPT_STACK);
                    builder
                        .spawn_scoped(scope, move || self.work(game, queue, monitor, observes))
                        .ok()
                })
                .collect();
            // On a small stack, every call of a script would first have to map a larger one.
            let own = stacker::maybe_grow(SCRIPT_STACK / 8 * 7, SCRIPT_STACK, || {
                self.work(game.fork(), &queue, monitor, observes)
            });
            let joined = others.into_iter().map(|thread| {
                thread
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            joined.chain([own]).collect()
        });
        if monitor.is_cancelled() {
            return Err(PlaytestError::Cancelled);
        }
        let faults = shares.iter().filter_map(|share| share.as_ref().err());
        if let Some((number, fault)) = faults.min_by_key(|(number, _)| number) {
            let seed = self.seed.wrapping_add(*number);
            return Err(PlaytestError::Fault {
                seed,
                fault: fault.clone(),
            });
        }
        let mut total = Stats::new(game, self.extra_moves);
        let mut seen = observes.then(|| Insight::new(game.state().board()));
        for (stats, insight) in shares.iter().flatten() {
            total.merge(stats);
            if let Some((seen, insight)) = seen.as_mut().zip(insight.as_ref()) {
                seen.merge(insight);
            }
        }
        Ok((total, seen))
    }

    fn work(&self, game: Game, queue: &Queue, monitor: &Monitor, observes: bool) -> ThreadResult {
        let worker = catch_panic(|| PlaytestWorker::new(self, game, monitor));
        let mut worker = worker.map_err(|fault| {
            queue.end.store(0, Relaxed);
            (0, fault)
        })?;
        if observes {
            worker.observe();
        }
        loop {
            let first = queue.next.fetch_add(queue.batch, Relaxed);
            let batch = first
                ..queue
                    .end
                    .load(Relaxed)
                    .min(first.saturating_add(queue.batch));
            if batch.is_empty() {
                return Ok((worker.stats, worker.insight));
            }
            let mut finished = FinishedGames::default();
            for number in batch {
                let played = catch_panic(|| worker.play(self.seed.wrapping_add(number)));
                let (score, won) = played.flatten().map_err(|fault| {
                    queue.end.fetch_min(number, Relaxed);
                    (number, fault)
                })?;
                if monitor.is_cancelled() {
                    return Ok((worker.stats, worker.insight));
                }
                finished.rate.games += 1;
                finished.rate.wins += u64::from(won);
                finished.score += i128::from(score);
            }
            monitor.add(finished);
        }
    }
}
