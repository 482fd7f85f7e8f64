//! Time passing in a session: the time limit, and the ticks of the rules' timers.

use std::time::Duration;

use gridfall_core::{Event, MoveError, Status};

use super::{Refused, Session};

impl Session {
    /// Whether the rules have timers, so that the position changes by itself.
    pub fn has_timers(&self) -> bool {
        !self.game.catalog().timers.is_empty()
    }

    /// How long it is until time next does something, if it ever does.
    pub fn quiet_time(&self) -> Option<Duration> {
        let quiet = self.game.quiet_time().filter(|_| self.is_clock_running())?;
        Some(Duration::from_millis(quiet).saturating_sub(self.spare_time))
    }

    /// The [revision](Self::revision) that the last move, undo, restart or reload left. Ticks do
    /// not change it.
    pub fn revision_before_ticks(&self) -> u64 {
        match self.ticked {
            Some((from, to)) if to == self.revision => from,
            _ => self.revision,
        }
    }

    /// Lets time pass. There are events only when a timer ticks or the time runs out.
    pub fn tick(&mut self, passed: Duration) -> Result<Vec<Event>, Refused> {
        if !self.is_clock_running() {
            return Ok(Vec::new());
        }
        let passed = passed.saturating_add(self.spare_time);
        self.spare_time = Duration::from_nanos((passed.subsec_nanos() % 1_000_000).into());
        let milliseconds = u32::try_from(passed.as_millis()).unwrap_or(u32::MAX);
        let outcome = self.wait(milliseconds);
        match outcome {
            Ok(_) => self.history.waited(milliseconds),
            Err(Refused::Fault(_)) => self.clock_stuck_at = Some(self.revision),
            Err(_) => {}
        }
        outcome
    }

    fn is_clock_running(&self) -> bool {
        self.state().status() == Status::Playing
            && self.clock_stuck_at != Some(self.revision)
            && self.waiting().is_none()
    }

    fn wait(&mut self, milliseconds: u32) -> Result<Vec<Event>, Refused> {
        let is_eventful = (self.game.quiet_time()).is_some_and(|due| due <= milliseconds.into());
        let before = is_eventful.then(|| self.state().clone());
        let events = (self.game.wait(milliseconds)).map_err(|error| self.refusal(error))?;
        if let Some(before) = before {
            let from = self.revision_before_ticks();
            self.accept(&before).map_err(Refused::Fault)?;
            self.ticked = Some((from, self.revision));
            self.account.tally.add(&events, self.game.catalog());
            self.saving.is_uncounted = true;
            if self.state().status() != Status::Playing || self.state().score() != before.score() {
                self.saving.earned = self.to_record();
            }
        }
        Ok(events)
    }

    /// After going back to an earlier position, lets the time up to `elapsed` pass again, and says
    /// how much that was. None does in a game with timers and no time limit: there the ticks since
    /// the move are taken back with it. After a fault the position is of no use.
    pub(super) fn catch_up_to(&mut self, elapsed: u64) -> Result<u32, MoveError> {
        if self.has_timers() && self.state().time_left().is_none() {
            return Ok(0);
        }
        let since = elapsed.saturating_sub(self.state().elapsed());
        let since = u32::try_from(since).unwrap_or(u32::MAX);
        let mut left = since;
        while left > 0 {
            let part = left.min(self.game.longest_wait());
            self.game.wait_without_rollback(part)?;
            left -= part;
        }
        Ok(since)
    }
}
