//! Live difficulty: a playtest of the level in hand, in the background.

mod level_rates;
mod run;
mod schedule;

use std::sync::{Arc, Mutex, PoisonError};

use gridfall_content::{Diagnostic, Level};
use gridfall_core::Game;
use gridfall_solve::{Bot, Insight, Playtest, Stats, WinRate};
use gridfall_store::{Deal, Fingerprint};

use crate::{BotGame, Session, Wake};
pub use level_rates::{LevelRate, LevelRates};
use run::{Measured, Run};

/// A level to measure.
pub struct Subject {
    level: Level,
    deal: Deal,
    /// Each thread forks its own from this.
    game: Mutex<Game>,
}

impl Subject {
    /// `level`, of which `game` is any game.
    pub fn new(level: &Level, game: &Game) -> Self {
        Self {
            level: level.clone(),
            deal: Deal::default(),
            game: Mutex::new(game.fork()),
        }
    }

    /// The level of `session`, at its size and its stage.
    pub fn of_session(session: &Session) -> Self {
        let (level, game, deal) = session.newest();
        Self {
            deal: Deal {
                seed: 0,
                chosen_seed: None,
                day: None,
                earned_boosters: Default::default(),
                ..deal.clone()
            },
            ..Self::new(level, game)
        }
    }

    fn fork(&self) -> Game {
        let game = self.game.lock().unwrap_or_else(PoisonError::into_inner);
        game.fork()
    }

    fn plays_like(&self, other: &Self) -> bool {
        self.deal == other.deal && meaning(&self.level) == meaning(&other.level)
    }
}

/// All of a level that a playtest depends on.
type Meaning = (Fingerprint, Option<u64>, Option<u32>);

fn meaning(level: &Level) -> Meaning {
    (Fingerprint::of(level), level.seed, level.move_time)
}

/// The playtest that `gridfall playtest` would run, by `bot` or else the usual one.
fn playtest_of(level: &Level, game: &Game, bot: Option<Bot>) -> Playtest {
    Playtest {
        deal: level.seed,
        move_time: Playtest::usual_move_time(game),
        ..Playtest::new(bot.unwrap_or_else(|| Bot::suited_to(game)))
    }
}

/// The wins and the points of some games.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub rate: WinRate,
    points: f64,
}

impl Tally {
    pub fn mean_score(self) -> f64 {
        self.points / self.rate.games.max(1) as f64
    }

    /// Whether the win rate is known within ten points either way.
    pub fn is_close(self) -> bool {
        let ((low, high), share) = (self.rate.interval(), self.rate.share());
        (share - low).max(high - share) <= 0.1
    }

    fn of(stats: &Stats) -> Self {
        Self {
            rate: stats.rate,
            points: stats.scores.mean().unwrap_or(0.0) * stats.rate.games as f64,
        }
    }

    fn add(&mut self, more: Self) {
        self.rate.games += more.rate.games;
        self.rate.wins += more.rate.wins;
        self.points += more.points;
    }
}

/// What the games so far say. These are a bot's results, not people's.
#[derive(Clone, Debug, PartialEq)]
pub struct Difficulty {
    pub bot: Bot,
    pub now: Tally,
    /// The level as it was last measured, on just the seeds of `now`.
    pub before: Option<Tally>,
    /// The findings that take longer, once there are any.
    pub details: Option<(Stats, Insight)>,
    /// The results at each of [`Skill::SHOWN`](gridfall_solve::Skill::SHOWN), on the same seeds.
    pub skills: Option<[Stats; 3]>,
}

/// Playtests one level at a time, on threads that yield to the frame loop.
pub struct LivePlaytest {
    wake: Wake,
    bot: Option<Bot>,
    /// The level in hand, and a game of it for this thread.
    now: Option<(Arc<Measured>, Game)>,
    /// The last other level that was measured for long enough to have had a rate.
    before: Option<Arc<Measured>>,
    run: Option<Run>,
    reading: Option<Result<Difficulty, Diagnostic>>,
    /// The reading is of the level in hand.
    is_current: bool,
    /// The level has changed, and what it is now is not known yet.
    is_outdated: bool,
}

impl LivePlaytest {
    pub fn new(wake: Wake) -> Self {
        Self {
            wake,
            bot: None,
            now: None,
            before: None,
            run: None,
            reading: None,
            is_current: false,
            is_outdated: false,
        }
    }

    /// Turns to `subject`, unless that plays as the level in hand does.
    pub fn measure(&mut self, subject: Subject) {
        let was_cut_short = std::mem::take(&mut self.is_outdated) && self.run.is_none();
        match self.now.take() {
            Some((now, game)) if now.subject.plays_like(&subject) => {
                self.now = Some((now, game));
                if was_cut_short {
                    self.start();
                }
            }
            last => {
                let last = last.map(|(last, _)| last).filter(|last| last.has_rate());
                self.before = last.or(self.before.take());
                let game = subject.fork();
                self.now = Some((Measured::new(Arc::new(subject), self.bot), game));
                self.start();
            }
        }
    }

    /// Stops, because the level has changed. The last reading stays until there is another.
    pub fn outdate(&mut self) {
        self.is_outdated = true;
        self.run.take_if(|run| !run.is_over());
    }

    /// Measures with `bot` from now on. What another bot did before is no comparison.
    pub fn set_bot(&mut self, bot: Bot) {
        (self.bot, self.before, self.run) = (Some(bot), None, None);
        if let Some((now, _)) = &mut self.now {
            *now = Measured::new(Arc::clone(&now.subject), self.bot);
        }
        if !self.is_outdated {
            self.start();
        }
    }

    fn start(&mut self) {
        // The old threads must be told to stop before new ones compete with them.
        (self.run, self.is_current) = (None, false);
        let start =
            |(now, _): &(_, _)| Run::start(Arc::clone(now), self.before.clone(), &self.wake);
        self.run = self.now.as_ref().map(start);
    }

    /// Takes in the games that have ended. It never waits for another thread.
    pub fn poll(&mut self) {
        if let Some(reading) = self.run.as_mut().and_then(Run::news) {
            (self.reading, self.is_current) = (Some(reading), true);
        }
    }

    /// The latest results, or the fault that a bot ran into.
    pub fn reading(&self) -> Option<&Result<Difficulty, Diagnostic>> {
        self.reading.as_ref()
    }

    /// Whether the reading is of the level as it now is, and by the bot now chosen.
    pub fn is_current(&self) -> bool {
        self.is_current && !self.is_outdated
    }

    /// Whether the reading will still change, and so is worth drawing again soon.
    pub fn is_running(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !run.is_over())
    }

    /// Who plays, once that is known.
    pub fn bot(&self) -> Option<Bot> {
        let last = || Some(self.reading()?.as_ref().ok()?.bot);
        self.bot.or_else(last)
    }

    /// A game of the level in hand.
    pub fn game(&self) -> Option<&Game> {
        self.now.as_ref().map(|(_, game)| game)
    }

    /// A typical one of the games that the bot has lost on the level in hand.
    pub fn typical_loss(&self) -> Option<BotGame> {
        let reading = self
            .reading()?
            .as_ref()
            .ok()
            .filter(|_| self.is_current())?;
        let ((stats, insight), (now, _)) = reading.details.as_ref().zip(self.now.as_ref())?;
        Some(BotGame {
            level: now.subject.level.clone(),
            deal: now.subject.deal.clone(),
            bot: reading.bot,
            game: Arc::clone(insight.typical_loss(stats.hardest_goal())?),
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
