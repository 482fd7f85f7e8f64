//! A window on running scripts: what they print, and the time that they take.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

pub(crate) const MAX_LINES: usize = 200;
const MAX_LINE_LENGTH: usize = 500;

/// Collects `print` output and hook timings. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Mutex<Collected>>);

#[derive(Debug, Default)]
struct Collected {
    lines: VecDeque<String>,
    timings: Vec<Timing>,
}

/// The time spent in one hook.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// The hook, such as `score` or `bomb.blast`.
    pub hook: String,
    /// How often it ran.
    pub calls: u32,
    /// How long those calls took together.
    pub time: Duration,
    /// How many of them left the fast path, and so would slow a bot down.
    pub slow_calls: u32,
}

impl Monitor {
    fn log(&self) -> MutexGuard<'_, Collected> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The lines printed since the last call: the newest 200, cut to 500 characters and
    /// without control characters.
    pub fn take_output(&self) -> Vec<String> {
        self.log().lines.drain(..).collect()
    }

    /// The hooks that have run since [`reset_timings`](Self::reset_timings), slowest first.
    pub fn timings(&self) -> Vec<Timing> {
        let mut timings = self.log().timings.clone();
        timings.sort_by_key(|timing| std::cmp::Reverse(timing.time));
        timings
    }

    /// Starts the timings afresh.
    pub fn reset_timings(&self) {
        self.log().timings.clear();
    }

    pub(crate) fn print(&self, text: &str) {
        let mut log = self.log();
        if log.lines.len() == MAX_LINES {
            log.lines.pop_front();
        }
        log.lines.push_back(
            text.chars()
                .take(MAX_LINE_LENGTH)
                .map(|c| if c.is_control() { ' ' } else { c })
                .collect(),
        );
    }

    /// Prints what `other` holds, and leaves it there.
    pub(crate) fn repeat(&self, other: &Self) {
        let lines = other.log().lines.clone();
        lines.iter().for_each(|line| self.print(line));
    }

    pub(crate) fn time(&self, hook: &str, time: Duration) {
        self.update(hook, |timing| {
            (timing.calls, timing.time) = (timing.calls.saturating_add(1), timing.time + time)
        });
    }

    pub(crate) fn note_slow_call(&self, hook: &str) {
        self.update(hook, |it| it.slow_calls = it.slow_calls.saturating_add(1));
    }

    fn update(&self, hook: &str, change: impl FnOnce(&mut Timing)) {
        let timings = &mut self.log().timings;
        let known = timings.iter().position(|timing| timing.hook == hook);
        let index = known.unwrap_or_else(|| {
            timings.push(Timing {
                hook: hook.to_owned(),
                calls: 0,
                time: Duration::ZERO,
                slow_calls: 0,
            });
            timings.len() - 1
        });
        change(&mut timings[index]);
    }
}
