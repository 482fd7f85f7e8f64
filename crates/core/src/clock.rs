//! Time as an input: the time limit, and the rules' timers.
//!
//! A timer ticks whenever the time played is a multiple of its interval. That needs no state of
//! its own, so a game goes the same way however its time is cut into waits.

use crate::{Event, Game, MoveError, Status};

/// The most ticks in one wait, which bounds the work that one input can ask for.
const MAX_TICKS: u64 = 100_000;
/// The events after which a wait may not go on, which bounds its memory.
const MAX_EVENTS: usize = 500_000;
/// A shuffle that fails takes hundreds of tries. So a board that is still dead gets another only
/// at a timer's first tick in each stretch of this many milliseconds.
const SHUFFLE_RETRY: u64 = 2000;
const TOO_LONG: &str = "a wait this long has too many ticks: write it as several";

impl Game {
    /// Lets `milliseconds` pass, which may run timers and end a timed game. Once it is over, time
    /// stands still. On an error the position stays as it was.
    pub fn wait(&mut self, milliseconds: u32) -> Result<Vec<Event>, MoveError> {
        if self
            .quiet_time()
            .is_some_and(|quiet| quiet <= milliseconds.into())
        {
            self.with_events_and_rollback(|game| game.wait_without_rollback(milliseconds))
        } else {
            self.wait_without_rollback(milliseconds)
                .map(|()| Vec::new())
        }
    }

    /// Waits as [`wait`](Self::wait) does, but without events. After a fault the position is of
    /// no use, until a [`restore`](Self::restore).
    #[doc(hidden)]
    pub fn wait_without_rollback(&mut self, milliseconds: u32) -> Result<(), MoveError> {
        if milliseconds > self.longest_wait() {
            return Err(MoveError::Illegal(TOO_LONG));
        }
        let mut left = u64::from(milliseconds);
        while self.state().status == Status::Playing {
            let quiet = self.quiet_time().filter(|&quiet| quiet <= left);
            let elapsed = &mut self.table.state.counters.elapsed_ms;
            *elapsed = elapsed.saturating_add(quiet.unwrap_or(left));
            let Some(quiet) = quiet else { break };
            left -= quiet;
            if (self.table.events.as_ref()).is_some_and(|events| events.len() > MAX_EVENTS) {
                return Err(MoveError::Illegal(TOO_LONG));
            }
            self.run_timers()?;
        }
        Ok(())
    }

    /// The most milliseconds that one wait may take.
    #[doc(hidden)]
    pub fn longest_wait(&self) -> u32 {
        let timers = &self.catalog().timers;
        let longest = timers
            .iter()
            .map(|&every| u64::from(every) * MAX_TICKS / timers.len() as u64);
        longest
            .min()
            .and_then(|ms| ms.try_into().ok())
            .unwrap_or(u32::MAX)
    }

    /// The milliseconds until time next does something, if it ever does.
    #[doc(hidden)]
    pub fn quiet_time(&self) -> Option<u64> {
        let state = self.state();
        let timers = self
            .catalog()
            .timers
            .iter()
            .map(|&every| u64::from(every.max(1)));
        let ticks = timers.map(|every| every - state.elapsed() % every);
        (ticks.chain(state.time_left()).min()).filter(|_| state.status == Status::Playing)
    }

    /// Runs the timers that are due, in order, and then calls time if it is up. Timers rest while
    /// the player chooses a card.
    fn run_timers(&mut self) -> Result<(), MoveError> {
        for index in 0..self.catalog().timers.len() {
            let (state, every) = (self.state(), self.catalog().timers[index]);
            if state.elapsed().is_multiple_of(every.into())
                && state.status == Status::Playing
                && !state.legal.is_choice
            {
                let first = state.legal.get(0);
                let was_dead = first.is_none_or(|made| made.action().is_some());
                let is_retry = state.elapsed() % SHUFFLE_RETRY < every.into();
                self.begin();
                self.table.turn.skips_shuffle = was_dead && !is_retry;
                self.rules.tick(&mut self.table, index)?;
                self.settle_if_needed()?;
                self.judge()?;
            }
        }
        if self.state().status == Status::Playing && self.state().time_left() == Some(0) {
            self.begin();
            self.judge()?;
        }
        Ok(())
    }
}
