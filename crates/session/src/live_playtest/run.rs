//! The threads of one live playtest, and what they share.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, TryLockError};

use gridfall_content::Diagnostic;
use gridfall_core::Fault;
use gridfall_solve::{Bot, Insight, Monitor, Playtest, Skill, Stats, Tester};

use super::schedule::{self, FIRST_GAMES, GAMES, Job};
use super::{Difficulty, Subject, Tally, playtest_of, yield_to_other_threads};
use crate::{Task, Wake};

/// Each thread must learn the rules' answers for itself, so more gain little on the first games.
const MOST_THREADS: usize = 4;
/// A lost game is played on for as many moves again, within these bounds.
const EXTRA_MOVES: (u32, u32) = (40, 100);

/// A level, and how each game of it has come out so far.
pub(super) struct Measured {
    pub(super) subject: Arc<Subject>,
    bot: Option<Bot>,
    /// Finding the usual bot takes some play, so the first thread to need this makes it.
    plan: OnceLock<Playtest>,
    outcomes: Vec<OnceLock<Tally>>,
}

impl Measured {
    pub(super) fn new(subject: Arc<Subject>, bot: Option<Bot>) -> Arc<Self> {
        Arc::new(Self {
            subject,
            bot,
            plan: OnceLock::new(),
            outcomes: vec![OnceLock::new(); GAMES as usize],
        })
    }

    /// Whether enough games were played for its rate to have been worth reading.
    pub(super) fn has_rate(&self) -> bool {
        let mut total = Tally::default();
        let known = self.outcomes.iter().filter_map(OnceLock::get);
        known.for_each(|&outcome| total.add(outcome));
        total.is_close()
    }

    fn plan(&self) -> &Playtest {
        self.plan.get_or_init(|| {
            let game = self.subject.fork();
            let limit = (game.setup().moves).filter(|_| !game.state().goals().is_empty());
            Playtest {
                extra_moves: limit.map_or(0, |limit| limit.clamp(EXTRA_MOVES.0, EXTRA_MOVES.1)),
                ..playtest_of(&self.subject.level, &game, self.bot)
            }
        })
    }
}

/// A playtest under way. Dropping it stops its threads within a move.
pub(super) struct Run {
    shared: Arc<Shared>,
    threads: Vec<Task<Result<(), Diagnostic>>>,
    /// All that the threads found has been taken, or else their fault.
    is_over: bool,
}

struct Shared {
    now: Arc<Measured>,
    before: Option<Arc<Measured>>,
    monitor: Monitor,
    next_job: AtomicUsize,
    /// The findings, and whether they have changed since they were last taken.
    found: Mutex<(Option<Difficulty>, bool)>,
    wake: Wake,
}

impl Drop for Run {
    fn drop(&mut self) {
        self.shared.monitor.cancel();
    }
}

impl Run {
    pub(super) fn start(now: Arc<Measured>, before: Option<Arc<Measured>>, wake: &Wake) -> Self {
        let shared = Arc::new(Shared {
            now,
            before,
            monitor: Monitor::default(),
            next_job: AtomicUsize::new(0),
            found: Mutex::default(),
            wake: Arc::clone(wake),
        });
        let spawn = |_| {
            let shared = Arc::clone(&shared);
            Task::spawn(wake, move |_| {
                yield_to_other_threads();
                let explain = |fault| shared.now.subject.level.explain(&fault);
                shared.work().map_err(explain)
            })
        };
        // Asking the system reads files.
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = (*CORES.get_or_init(cores)).min(MOST_THREADS);
        Self {
            threads: (0..threads).map(spawn).collect(),
            shared,
            is_over: false,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_over
    }

    /// The findings if they have changed, or a fault.
    pub(super) fn news(&mut self) -> Option<Result<Difficulty, Diagnostic>> {
        if self.is_over {
            return None;
        }
        let mut fault = None;
        self.threads.retain(|thread| {
            let ended = thread.poll().map(Result::flatten);
            ended
                .map(|ended| fault = fault.take().or(ended.err()))
                .is_none()
        });
        if let Some(fault) = fault {
            self.shared.monitor.cancel();
            self.is_over = true;
            return Some(Err(fault));
        }
        // A thread of low priority can be kept from letting go of the lock for many frames.
        let mut found = match self.shared.found.try_lock() {
            Ok(found) => found,
            Err(TryLockError::Poisoned(found)) => found.into_inner(),
            Err(TryLockError::WouldBlock) => return None,
        };
        self.is_over = self.threads.is_empty();
        std::mem::take(&mut found.1).then(|| found.0.clone().map(Ok))?
    }
}

impl Shared {
    /// Takes jobs until none is left.
    fn work(&self) -> Result<(), Fault> {
        let plan = self.now.plan();
        let skill_plans = Skill::SHOWN.map(|skill| Playtest {
            bot: Bot::player(skill),
            ..plan.clone()
        });
        let tester_of = |plan| Tester::new(plan, self.now.subject.fork(), &self.monitor);
        let (mut tester, mut old_tester, mut skill_testers) = (tester_of(plan)?, None, Vec::new());
        while let Some((job, number)) = schedule::job(self.next_job.fetch_add(1, Relaxed)) {
            if self.monitor.is_cancelled() {
                break;
            }
            match job {
                Job::Rate => self.add_outcome(number, &tester.play(number)?, &mut old_tester),
                Job::Study => {
                    let (stats, insight) = tester.study(number)?;
                    if number >= FIRST_GAMES {
                        self.add_outcome(number, &stats, &mut old_tester);
                    }
                    self.add_details(stats, insight);
                }
                Job::Skills => {
                    for plan in &skill_plans[skill_testers.len()..] {
                        skill_testers.push(tester_of(plan)?);
                    }
                    let [low, middle, high] = [0, 1, 2].map(|nth| skill_testers[nth].play(number));
                    self.add_skills([low?, middle?, high?]);
                }
            }
        }
        Ok(())
    }

    /// How game `number` went on the level before, which is played now if it was not then. An old
    /// level that fails is no fault of the new one, and only ends the comparison.
    fn outcome_before<'a>(&'a self, number: u64, tester: &mut Option<Tester<'a>>) -> Option<Tally> {
        let before = self.before.as_ref()?;
        if before.plan().bot != self.now.plan().bot {
            return None;
        }
        let known = &before.outcomes[number as usize];
        if known.get().is_none() {
            if tester.is_none() {
                *tester = Tester::new(before.plan(), before.subject.fork(), &self.monitor).ok();
            }
            let stats = tester.as_mut()?.play(number).ok()?;
            if !self.monitor.is_cancelled() {
                known.get_or_init(|| Tally::of(&stats));
            }
        }
        known.get().copied()
    }

    fn add_outcome<'a>(&'a self, number: u64, stats: &Stats, old_tester: &mut Option<Tester<'a>>) {
        let (outcome, before) = (Tally::of(stats), self.outcome_before(number, old_tester));
        let mut has_become_close = false;
        self.change(|found| {
            self.now.outcomes[number as usize].get_or_init(|| outcome);
            let was_close = found.now.is_close();
            found.now.add(outcome);
            has_become_close = found.now.is_close() && !was_close;
            match found.before.as_mut().zip(before) {
                Some((total, before)) => total.add(before),
                None => found.before = None,
            }
        });
        if has_become_close {
            (self.wake)();
        }
    }

    fn add_details(&self, stats: Stats, insight: Insight) {
        self.change(|found| match &mut found.details {
            Some((all, seen)) => {
                all.merge(&stats);
                seen.merge(&insight);
            }
            none => *none = Some((stats, insight)),
        });
    }

    fn add_skills(&self, games: [Stats; 3]) {
        self.change(|found| match &mut found.skills {
            Some(all) => (all.iter_mut().zip(&games)).for_each(|(all, game)| all.merge(game)),
            none => *none = Some(games),
        });
    }

    /// Changes the findings, unless the game that would do so was cut short.
    fn change(&self, change: impl FnOnce(&mut Difficulty)) {
        if self.monitor.is_cancelled() {
            return;
        }
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        found.1 = true;
        change(found.0.get_or_insert_with(|| Difficulty {
            bot: self.now.plan().bot,
            now: Tally::default(),
            before: self.before.as_ref().map(|_| Tally::default()),
            details: None,
            skills: None,
        }));
    }
}
