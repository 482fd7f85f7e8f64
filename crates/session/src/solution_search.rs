//! A puzzle's shortest solution, found off the frame loop.

use std::time::Duration;

use gridfall_content::Diagnostic;
use gridfall_core::{Fault, Game, Input, Move, State, Status};
use gridfall_solve::{Options, SolveError, has_shortest_win, solve};
use gridfall_store::Folders;

use crate::{Cancel, Task, Wake};

/// What is known of a level's solution.
pub enum Finding {
    /// The game has chance in it, or is played for points.
    NoPuzzle,
    /// Each move of a win, with the position after it.
    Win {
        steps: Vec<(Move, State)>,
        /// The moves that it uses up, which free actions do not.
        moves: u32,
        is_shortest: bool,
    },
    Unwinnable,
    /// The search ended with neither a win nor a proof.
    Unknown,
    Fault(Fault),
    Crash(Diagnostic),
}

/// Looks for any win first, so that there is soon something to show, and then for the shortest.
pub struct SolutionSearch {
    wake: Wake,
    game: Game,
    time: Duration,
    task: Option<Task<Finding>>,
    is_shortening: bool,
}

impl SolutionSearch {
    /// Starts on the position of `game`. Each of the two searches may take `time`.
    pub fn start(wake: Wake, game: &Game, time: Duration) -> Self {
        let mut search = Self {
            wake,
            game: game.fork(),
            time,
            task: None,
            is_shortening: false,
        };
        search.spawn();
        search
    }

    fn spawn(&mut self) {
        let (game, time, any_win) = (self.game.fork(), self.time, !self.is_shortening);
        let work = move |cancel: &Cancel| {
            let options = Options {
                time,
                stop_when_won: any_win,
                cancel: Some(cancel.flag()),
                cache: Folders::find().map(|folders| folders.cache),
                ..Options::default()
            };
            find(game, &options)
        };
        self.task = Some(Task::spawn(&self.wake, work));
    }

    /// What each of the two searches has found, once.
    pub fn poll(&mut self) -> Option<Finding> {
        let found = self.task.as_ref()?.poll()?.unwrap_or_else(Finding::Crash);
        self.task = None;
        match found {
            Finding::Win {
                is_shortest: false, ..
            } if !self.is_shortening => {
                self.is_shortening = true;
                self.spawn();
            }
            _ => {}
        }
        Some(found)
    }

    pub fn is_searching(&self) -> bool {
        self.task.is_some()
    }
}

fn find(mut game: Game, options: &Options) -> Finding {
    if !has_shortest_win(&game) {
        return Finding::NoPuzzle;
    }
    let solution = match solve(&game, options) {
        Ok(solution) if solution.unwinnable => return Finding::Unwinnable,
        Ok(solution) if solution.status == Status::Won => solution,
        Err(SolveError::Fault(fault)) => return Finding::Fault(fault),
        _ => return Finding::Unknown,
    };
    let mut steps = Vec::new();
    for input in &solution.inputs {
        if game.apply(input).is_err() {
            return Finding::Unknown;
        }
        if let Input::Move(made) = input {
            steps.push((made.clone(), game.state().clone()));
        }
    }
    Finding::Win {
        steps,
        moves: solution.moves_used,
        is_shortest: solution.optimal,
    }
}
