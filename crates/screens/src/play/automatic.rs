//! The moves that the player does not make: hints, auto-play and replays.

use gridfall_core::Event;
use gridfall_sdl::Cue;
use gridfall_session::Refused;

use super::{Play, report_fault};
use crate::shared::Shared;

/// Seconds without input before a hint comes unasked.
const IDLE_HINT: f32 = 8.0;
/// Seconds that auto-play and replays leave between moves, at normal speed.
const MOVE_GAP: f32 = 0.25;
/// The same for a choice of cards, which takes some reading.
const CARD_GAP: f32 = 1.2;

impl Play {
    pub(super) fn take_found_move(&mut self, shared: &mut Shared) {
        let was_searching = self.hints.is_searching();
        match self.hints.poll(&self.session) {
            Some(Ok(made)) => self.found_move = Some(made),
            Some(Err(crash)) => {
                (self.automatic, self.idle) = (false, 0.0);
                report_fault(crash, shared);
            }
            None if was_searching && self.hints.has_given_up(&self.session) => {
                self.automatic = false;
                let key = match self.session.is_at_deal() {
                    true => "notice.never_winnable",
                    false => "notice.unwinnable",
                };
                shared.toast("hint", key);
            }
            None => {}
        }
        // Ticks go on while a move waits for the board.
        if self.session.has_timers() {
            let game = self.session.game();
            self.found_move
                .take_if(|made| game.fork().check(made).is_err());
        }
        if !self.automatic
            && !self.view.is_busy()
            && let Some(made) = self.found_move.take()
        {
            if (self.view.armed()).is_some_and(|armed| made.action() != Some(&*armed.name)) {
                self.view.arm(None);
            }
            self.view.set_hint(Some(&made));
            shared.cues.push(Cue::new("hint"));
        }
    }

    pub(super) fn play_by_itself(&mut self, shared: &mut Shared) {
        let gap = if self.offers.has_cards() {
            CARD_GAP / self.view.options.speed
        } else if self.session.has_timers() {
            // The solver counts on moving as often as its bots do.
            let move_time = self.session.game().catalog().move_time;
            move_time.map_or(MOVE_GAP, |milliseconds| milliseconds as f32 / 1000.0)
        } else {
            MOVE_GAP / self.view.options.speed
        };
        let is_rested = !self.view.is_busy() && self.idle >= gap;
        if self.is_replay() {
            if self.automatic && is_rested && !self.session.has_timers() {
                self.advance_replay(shared);
            }
        } else if self.automatic {
            match self.found_move.take_if(|_| is_rested) {
                Some(made) => {
                    let played = self.session.auto_play(&made);
                    self.show_move(played, shared);
                }
                None if self.found_move.is_none() => self.hints.ask(&self.session),
                None => {}
            }
        } else if self.idle >= IDLE_HINT
            && shared.store.settings().idle_hints
            && self.view.hint().is_none()
            && self.session.game().taught_move().is_none()
            && !self.hints.has_given_up(&self.session)
            && self.view.armed().is_none()
        {
            self.hints.ask(&self.session);
        }
    }

    pub(super) fn step(&mut self, shared: &mut Shared) {
        if self.view.options.stepping && self.view.is_busy() {
            return self.view.step();
        }
        self.view.skip();
        if self.is_replay() {
            self.automatic = false;
            self.advance_replay(shared);
        }
    }

    pub(super) fn advance_replay(&mut self, shared: &mut Shared) {
        let replay = self.replay.as_mut();
        let played = replay.and_then(|replay| replay.inputs.step(&mut self.session));
        self.show_replayed(played, shared);
    }

    pub(super) fn show_replayed(
        &mut self,
        played: Option<Result<Vec<Event>, Refused>>,
        shared: &mut Shared,
    ) {
        match played {
            Some(Err(Refused::Illegal(_) | Refused::Over)) => {
                shared.toast("replay", "notice.replay_broken")
            }
            Some(played) => self.show_move(played, shared),
            None => self.automatic = false,
        }
    }

    pub(super) fn stop_automatic(&mut self) {
        (self.automatic, self.found_move) = (false, None);
        self.hints.cancel();
    }
}
