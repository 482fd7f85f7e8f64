//! What a caller asks of a solver, and what it gets back.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gridfall_core::{Fault, Input, Move, Status};

/// How hard to search. Start from `Options::default()` or [`Options::hint`].
#[derive(Clone)]
pub struct Options {
    /// The longest that the search may take, making tables included.
    pub time: Duration,
    /// A limit on the positions looked at. With one thread and enough `time`, the result is then
    /// the same on every machine. A million take a quarter of a second to a few seconds.
    pub effort: Option<u64>,
    /// The number of threads. A sliding puzzle uses one, as does any other that is searched for
    /// its shortest line.
    pub threads: usize,
    /// Whether any win will do, however long its line or low its score.
    pub stop_when_won: bool,
    /// The folder that keeps the 4x4 sliding puzzle's tables from one run to the next.
    pub cache: Option<PathBuf>,
    /// Set this flag from another thread to abandon the search.
    pub cancel: Option<Arc<AtomicBool>>,
    /// Told how the search is going, from any of its threads.
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Default for Options {
    /// Ten seconds on one thread.
    fn default() -> Self {
        Self {
            time: Duration::from_secs(10),
            effort: None,
            threads: 1,
            stop_when_won: false,
            cache: None,
            cancel: None,
            progress: None,
        }
    }
}

impl Options {
    /// A search short enough for a player to wait for.
    pub fn hint() -> Self {
        Self {
            time: Duration::from_millis(250),
            ..Self::default()
        }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("time", &self.time)
            .field("effort", &self.effort)
            .field("threads", &self.threads)
            .field("stop_when_won", &self.stop_when_won)
            .field("cache", &self.cache)
            .finish_non_exhaustive()
    }
}

/// News of a search under way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// Tables are being built.
    Tables {
        /// The share that is done, from 0 to 1.
        done: f64,
    },
    /// The tables could not be saved, and the next run will have to build them again.
    CacheFailed {
        /// The file and the cause.
        reason: String,
    },
    /// A goal's `stuck` or `moves_needed` has turned out to be wrong. The search goes on without them.
    FalsePromise {
        /// What it gave, and where.
        reason: String,
    },
    /// A better line was found.
    Improved {
        /// The score at its end.
        score: i64,
        /// The moves used at its end.
        moves_used: u32,
        /// How the game stands at its end.
        status: Status,
    },
}

/// A line of play, and where the engine found that it leads. Its text is what `gridfall run` takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The line. It has waits only in a game with a timer or a time limit.
    pub inputs: Vec<Input>,
    /// The score at its end.
    pub score: i64,
    /// How the game stands at its end.
    pub status: Status,
    /// The moves used at its end, counted from the start of the game.
    pub moves_used: u32,
    /// Whether it is proven that no line wins in fewer moves, or in collapse that none scores more.
    pub optimal: bool,
    /// Whether it is proven that no line wins. Only a puzzle without chance can have that proof.
    pub unwinnable: bool,
}

impl Solution {
    /// The line without its waits.
    pub fn moves(&self) -> impl Iterator<Item = &Move> {
        self.inputs.iter().filter_map(|input| match input {
            Input::Move(made) => Some(made),
            Input::Wait(_) => None,
        })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Input::join(&self.inputs))
    }
}

/// Why there is no solution to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The cancel flag was set.
    #[error("the search was cancelled")]
    Cancelled,
    /// The rules failed on a legal move.
    #[error(transparent)]
    Fault(#[from] Fault),
}
