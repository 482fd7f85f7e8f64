//! A win rate for each of many levels, in the background.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridfall_content::{Data, Level, LevelId};
use gridfall_solve::{Monitor, Playtest};

use super::{Meaning, meaning, playtest_of, yield_to_other_threads};
use crate::{Task, Wake};

/// Enough for any rate to be known within seven points either way.
const GAMES: u64 = 200;

/// How a level's usual bot fares on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelRate {
    /// The share of games won, and its 95% interval.
    Won { share: f64, interval: (f64, f64) },
    /// Nothing is won or lost.
    NoGoals,
    /// It does not load, or a game of it failed.
    Faulty,
}

#[derive(Default)]
struct Known {
    by_level: HashMap<LevelId, LevelRate>,
    /// A level that is renamed or copied need not be played again.
    by_meaning: Vec<(Meaning, LevelRate)>,
    is_running: bool,
}

/// Playtests a list of levels in turn, on one thread that yields to the frame loop.
pub struct LevelRates {
    wake: Wake,
    known: Arc<Mutex<Known>>,
    monitor: Monitor,
}

impl Drop for LevelRates {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

impl LevelRates {
    pub fn new(wake: Wake) -> Self {
        Self {
            wake,
            known: Arc::default(),
            monitor: Monitor::default(),
        }
    }

    /// Turns to `levels` as `data` has them. Those that play as they did keep their rates.
    pub fn measure(&mut self, data: &Data, levels: Vec<LevelId>) {
        std::mem::take(&mut self.monitor).cancel();
        lock(&self.known).is_running = true;
        let worker = Worker {
            known: Arc::clone(&self.known),
            monitor: self.monitor.clone(),
            wake: Arc::clone(&self.wake),
        };
        let data = data.clone();
        // The monitor stops it, and its results are in `known`.
        drop(Task::spawn(&self.wake, move |_| worker.run(&data, levels)));
    }

    /// The rate of `level`, once it is known.
    pub fn get(&self, level: &LevelId) -> Option<LevelRate> {
        lock(&self.known).by_level.get(level).copied()
    }

    /// Whether more rates are to come.
    pub fn is_running(&self) -> bool {
        lock(&self.known).is_running
    }
}

struct Worker {
    known: Arc<Mutex<Known>>,
    monitor: Monitor,
    wake: Wake,
}

impl Worker {
    /// First takes away the rates that no longer hold, and then plays for those that are missing.
    fn run(&self, data: &Data, levels: Vec<LevelId>) {
        yield_to_other_threads();
        let mut missing = Vec::new();
        for id in levels
            .into_iter()
            .take_while(|_| !self.monitor.is_cancelled())
        {
            let level = data.level(&id).ok();
            let rate = (level.as_ref()).map_or(Some(LevelRate::Faulty), |level| self.recall(level));
            missing.extend(
                level
                    .filter(|_| rate.is_none())
                    .map(|level| (id.clone(), level)),
            );
            self.change(|known| match rate {
                Some(rate) => drop(known.by_level.insert(id, rate)),
                None => drop(known.by_level.remove(&id)),
            });
        }
        for (id, level) in missing
            .into_iter()
            .take_while(|_| !self.monitor.is_cancelled())
        {
            let rate = self.recall(&level).or_else(|| self.play(&level));
            let (meaning, rate) = (meaning(&level), rate.unwrap_or(LevelRate::Faulty));
            self.change(|known| {
                known.by_meaning.push((meaning, rate));
                known.by_level.insert(id, rate);
            });
        }
        self.change(|known| known.is_running = false);
    }

    fn recall(&self, level: &Level) -> Option<LevelRate> {
        let (wanted, known) = (meaning(level), lock(&self.known));
        let found = known.by_meaning.iter().find(|(it, _)| *it == wanted);
        found.map(|&(_, rate)| rate)
    }

    fn play(&self, level: &Level) -> Option<LevelRate> {
        let game = level.game(level.seed.unwrap_or_default()).ok()?;
        if game.state().goals().is_empty() {
            return Some(LevelRate::NoGoals);
        }
        let playtest = Playtest {
            games: GAMES,
            ..playtest_of(level, &game, None)
        };
        let rate = playtest.run(&game, &self.monitor).ok()?.rate;
        Some(LevelRate::Won {
            share: rate.share(),
            interval: rate.interval(),
        })
    }

    fn change(&self, change: impl FnOnce(&mut Known)) {
        let mut known = lock(&self.known);
        if !self.monitor.is_cancelled() {
            change(&mut known);
            drop(known);
            (self.wake)();
        }
    }
}

fn lock(known: &Mutex<Known>) -> MutexGuard<'_, Known> {
    known.lock().unwrap_or_else(PoisonError::into_inner)
}
