//! Moves that repeat while their key is held.
//!
//! The system's own repeats differ from one machine to the next, and stop when another key is
//! pressed, so keys and the controller both repeat on this timing.

use std::time::Duration;

use gridfall_core::Move;
use gridfall_sdl::InputEvent;

/// Longer than a slow tap, since a step too many can spoil a puzzle.
const FIRST_REPEAT: Duration = Duration::from_millis(350);
/// In a game with timers, the player cannot wait that long.
const FIRST_REPEAT_IN_REAL_TIME: Duration = Duration::from_millis(200);
const NEXT_REPEAT: Duration = Duration::from_millis(70);

#[derive(Default)]
pub(in crate::play) struct HeldKeys {
    /// Each move with the event that ends it. The last is the one that repeats.
    held: Vec<(InputEvent, Move)>,
    first_repeat: Duration,
    due_in: Duration,
}

impl HeldKeys {
    /// Has `made` repeat until the key or button of `press` comes up.
    pub(super) fn hold(&mut self, press: &InputEvent, made: Move, has_timers: bool) {
        let release = match *press {
            InputEvent::KeyDown { key, .. } => InputEvent::KeyUp(key),
            InputEvent::PadDown { button, .. } => InputEvent::PadUp(button),
            _ => return,
        };
        self.release(&release);
        self.held.push((release, made));
        self.first_repeat = if has_timers {
            FIRST_REPEAT_IN_REAL_TIME
        } else {
            FIRST_REPEAT
        };
        self.due_in = self.first_repeat;
    }

    /// Takes every event, and heeds those that let go.
    pub(in crate::play) fn release(&mut self, event: &InputEvent) {
        if self
            .held
            .last()
            .is_some_and(|(release, _)| release == event)
        {
            self.due_in = self.first_repeat;
        }
        self.held.retain(|(release, _)| release != event);
    }

    pub(in crate::play) fn clear(&mut self) {
        self.held.clear();
    }

    pub(in crate::play) fn due_in(&self) -> Option<Duration> {
        self.held.last().map(|_| self.due_in)
    }

    /// Lets time pass, and gives the move if it is due again. A late frame makes it only once.
    pub(super) fn update(&mut self, passed: Duration) -> Option<Move> {
        let (_, made) = self.held.last()?;
        let Some(late) = passed.checked_sub(self.due_in) else {
            self.due_in -= passed;
            return None;
        };
        self.due_in = NEXT_REPEAT.checked_sub(late).unwrap_or(NEXT_REPEAT);
        Some(made.clone())
    }
}
