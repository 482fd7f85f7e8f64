//! Live difficulty: a playtest of the level in hand, in the background.

use gridfall_content::Diagnostic;
use gridfall_solve::{Bot, Monitor, Playtest, PlaytestError};

use crate::{Session, Task, Wake};

/// Enough for an interval within one percentage point either way.
const GAMES: u64 = 10_000;

/// What the games so far say. These are a bot's results, not people's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difficulty {
    /// The bot's name.
    pub bot: &'static str,
    pub games: u64,
    /// 0 to 1.
    pub win_rate: f64,
    /// The win rate's 95% interval.
    pub interval: (f64, f64),
    pub mean_score: f64,
    /// Without goals nothing is won, and only the score means anything.
    pub has_goals: bool,
    /// No more games will be played.
    pub done: bool,
}

/// Playtests one level at a time, on one thread that yields to the frame loop.
pub struct LivePlaytest {
    wake: Wake,
    run: Option<RunningPlaytest>,
}

struct RunningPlaytest {
    bot: Bot,
    has_goals: bool,
    monitor: Monitor,
    task: Task<Result<(), Diagnostic>>,
    outcome: Option<Result<(), Diagnostic>>,
}

impl Drop for RunningPlaytest {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

impl LivePlaytest {
    pub fn new(wake: Wake) -> Self {
        Self { wake, run: None }
    }

    /// Starts on the session's level as it now is, and cancels the last playtest.
    pub fn start(&mut self, session: &Session) {
        self.stop();
        let (game, level) = (session.game().fork(), session.level().clone());
        let (bot, monitor) = (Bot::suited_to(&game), Monitor::default());
        let has_goals = !game.state().goals().is_empty();
        let shared = monitor.clone();
        let task = Task::spawn(&self.wake, move |_| {
            yield_to_other_threads();
            let playtest = Playtest {
                games: GAMES,
                deal: level.seed,
                move_time: Playtest::usual_move_time(&game),
                ..Playtest::new(bot)
            };
            match playtest.run(&game, &shared) {
                Err(PlaytestError::Fault { fault, .. }) => Err(level.explain(&fault)),
                _ => Ok(()),
            }
        });
        self.run = Some(RunningPlaytest {
            bot,
            has_goals,
            monitor,
            task,
            outcome: None,
        });
    }

    pub fn stop(&mut self) {
        self.run = None;
    }

    /// Whether the reading will still change, and so is worth drawing again soon.
    pub fn is_running(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.outcome.is_none())
    }

    /// The results so far, or the fault that a bot ran into. `None` before the first game ends.
    pub fn difficulty(&mut self) -> Option<Result<Difficulty, Diagnostic>> {
        let run = self.run.as_mut()?;
        run.outcome = run
            .outcome
            .take()
            .or_else(|| run.task.poll().map(Result::flatten));
        if let Some(Err(fault)) = &run.outcome {
            return Some(Err(fault.clone()));
        }
        let rate = run.monitor.rate();
        (rate.games > 0).then(|| {
            Ok(Difficulty {
                bot: run.bot.name(),
                games: rate.games,
                win_rate: rate.share(),
                interval: rate.interval(),
                mean_score: run.monitor.mean_score(),
                has_goals: run.has_goals,
                done: run.outcome.is_some(),
            })
        })
    }
}

fn yield_to_other_threads() {
    // At the usual priority the playtest is just as right, so a refusal does not matter.
    let _ = thread_priority::set_current_thread_priority(thread_priority::ThreadPriority::Min);
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    fn niceness() -> String {
        let stat = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
        let after_name = stat.rsplit(") ").next().unwrap();
        after_name.split(' ').nth(16).unwrap().to_owned()
    }

    #[test]
    fn only_the_playtests_own_thread_yields() {
        let before = niceness();
        let thread = std::thread::spawn(|| {
            super::yield_to_other_threads();
            niceness()
        });
        assert_eq!(thread.join().unwrap(), "19");
        assert_eq!(niceness(), before);
    }
}
