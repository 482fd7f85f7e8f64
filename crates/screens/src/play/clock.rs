//! Game time on the play screen: when it passes, and what its ticks show.

use std::time::Duration;

use gridfall_core::{Event, Status};
use gridfall_sdl::Cue;
use gridfall_session::{Refused, Session};

use super::{Play, hud};
use crate::shared::{FaultSource, Shared};

/// The time that timers stand still when the player is put before a position, to take it in.
pub(super) const READY: Duration = Duration::from_millis(1500);
/// More than this between frames means that the machine slept, which is not the player's time.
const LONGEST_TICK: Duration = Duration::from_secs(2);

/// A tick with a beat or a wave does as much as a move, as when a falling piece lands.
fn outdates_hints(event: &Event) -> bool {
    matches!(event, Event::Beat { .. } | Event::Wave { .. })
}

impl Play {
    /// Lets game time pass, unless the player could not use it. `was_busy` is about the time that
    /// has `passed`.
    pub(super) fn tick(&mut self, passed: Duration, was_busy: bool, shared: &mut Shared) {
        let passed = passed.min(LONGEST_TICK);
        if self.view.is_held() || self.session.has_timers() && was_busy {
            return;
        }
        if self.is_replay() {
            return self.watch_for(passed, shared);
        }
        if self.session.has_timers() && !self.automatic && !self.ready_in.is_zero() {
            self.ready_in = self.ready_in.saturating_sub(passed);
            return;
        }
        let is_last = |left| u128::from(left) <= passed.as_millis() + 1;
        // The last move is seen to its end before time is called.
        if self.view.is_busy() && self.session.state().time_left().is_some_and(is_last) {
            return;
        }
        let seconds_left =
            |session: &Session| session.state().time_left().map(|left| left.div_ceil(1000));
        let (before, revision) = (seconds_left(&self.session), self.session.revision());
        let waited = self.session.tick(passed);
        let now = seconds_left(&self.session);
        if now < before && now <= Some(hud::LOW_SECONDS) && now > Some(0) {
            shared.cues.push(Cue::new("tick"));
        }
        self.show_wait(waited, revision, shared);
    }

    /// How soon a tick or a held key calls for a frame.
    pub(super) fn next_due(&self) -> Option<Duration> {
        let is_running = !self.view.is_busy() && (self.automatic || !self.is_replay());
        let tick = self.session.quiet_time().filter(|_| is_running);
        tick.into_iter().chain(self.held.due_in()).min()
    }

    /// A replay of a game with timers runs on its recorded time.
    fn watch_for(&mut self, passed: Duration, shared: &mut Shared) {
        let mut passed = passed.mul_f32(self.view.options.speed);
        while self.automatic && self.session.has_timers() && !self.view.is_busy() {
            let Some(replay) = &mut self.replay else {
                return;
            };
            let (is_move, revision) = (replay.inputs.is_move_due(), self.session.revision());
            let watched = replay
                .inputs
                .watch_for(std::mem::take(&mut passed), &mut self.session);
            let goes_on = is_move || replay.inputs.is_move_due();
            match watched {
                Some(waited @ (Ok(_) | Err(Refused::Fault(_)))) if !is_move => {
                    self.show_wait(waited, revision, shared)
                }
                played => self.show_replayed(played, shared),
            }
            if !goes_on {
                return;
            }
        }
    }

    /// Takes the hint away. One that is still awaited is looked for in the new position.
    fn renew_hint(&mut self) {
        self.view.set_hint(None);
        if self.found_move.take().is_some() || self.hints.is_searching() {
            self.hints.ask_afresh(&self.session);
        }
    }

    /// Shows what a wait did to the position that had this `revision`.
    fn show_wait(
        &mut self,
        waited: Result<Vec<Event>, Refused>,
        revision: u64,
        shared: &mut Shared,
    ) {
        match waited {
            Ok(events) if self.session.revision() != revision => {
                self.view.play_wait(&events, self.session.game());
                self.note_scene_faults(&events);
                if events.iter().any(outdates_hints) {
                    self.renew_hint();
                }
                let has_scored = events
                    .iter()
                    .any(|event| matches!(event, Event::Scored { .. }));
                // Ticks come many times a second, and most are worth neither a save nor a look.
                if has_scored || self.session.state().status() != Status::Playing {
                    self.inspector.follow(&events, &self.session);
                    self.save(shared);
                }
            }
            // Each move starts the clock again, and the same fault is not printed again for it.
            Err(Refused::Fault(fault)) => {
                self.stop_automatic();
                shared.set_faults(FaultSource::Move, fault.into());
            }
            _ => {}
        }
    }
}
