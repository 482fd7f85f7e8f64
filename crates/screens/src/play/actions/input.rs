//! Input for actions and directions: their keys, the bar, the cards and the second mouse button.

use std::time::Duration;

use gridfall_core::{Control, Direction, Gesture, Move, Status};
use gridfall_sdl::{BoardInput, Cue, InputEvent, Key, MouseButton, PadButton};

use super::bar_button;
use crate::play::command::Command;
use crate::play::{Play, keys};
use crate::shared::Shared;

/// The name that scripts have for the key that `event` presses. With Ctrl or Alt it has none,
/// which leaves a way to a shortcut whose letter an action has taken.
fn key_name(event: &InputEvent) -> Option<String> {
    match *event {
        InputEvent::KeyDown { modifiers, .. } if modifiers.ctrl || modifiers.alt => None,
        InputEvent::KeyDown {
            key: Key::Char(typed),
            ..
        } => Some(typed.into()),
        InputEvent::KeyDown {
            key: Key::Space, ..
        } => Some("space".into()),
        _ => None,
    }
}

fn is_repeat(event: &InputEvent) -> bool {
    matches!(
        event,
        InputEvent::KeyDown { repeat: true, .. } | InputEvent::PadDown { repeat: true, .. }
    )
}

impl Play {
    /// Whether `event` presses an action's own key. That is never a shortcut, even while the
    /// action is hidden, so a late press cannot restart the game.
    pub(in crate::play) fn is_action_key(&self, event: &InputEvent) -> bool {
        key_name(event).is_some_and(|name| self.has_action_key(&name))
    }

    /// What to press for `command`: its key, with Ctrl if an action has taken that.
    pub(in crate::play) fn shortcut(&self, command: &Command) -> Option<String> {
        let key = keys::shortcut(command, self.keys)?;
        let is_taken = self.has_action_key(&key.to_lowercase());
        Some(if is_taken { format!("Ctrl+{key}") } else { key })
    }

    fn has_action_key(&self, name: &str) -> bool {
        let mut actions = self.session.game().catalog().actions.iter();
        !self.is_replay() && actions.any(|action| action.key.as_deref() == Some(name))
    }

    /// Takes `event` if it is for an action or a direction, and says whether it was.
    pub(in crate::play) fn take_action_event(
        &mut self,
        event: &InputEvent,
        shared: &mut Shared,
    ) -> bool {
        let is_taken = if self.takes_moves() {
            self.take_key(event, shared)
                || self.take_choice(event, shared)
                || self.take_on_board(event, shared)
        } else {
            false
        };
        if is_taken {
            self.idle = 0.0;
        }
        is_taken || self.is_action_key(event)
    }

    /// Chooses the action with this `index`, by its button or by a key's `press`.
    pub(in crate::play) fn choose_action(
        &mut self,
        index: usize,
        press: Option<&InputEvent>,
        shared: &mut Shared,
    ) {
        let action = self.session.game().catalog().actions.get(index);
        let Some(action) = action.filter(|_| self.takes_moves()).cloned() else {
            return;
        };
        if !self.offers.has_cards() {
            self.offers.selected = None;
        }
        let mut offers = self.offers.in_reach().iter();
        // The buttons of a busy board are out of date. Once it rests, an illegal action is disarmed.
        let is_legal = self.view.is_busy()
            || offers.any(|offer| offer.view.index == index && offer.view.is_legal);
        if action.gesture.is_none() {
            if let Some(press) = press.filter(|_| action.repeat) {
                self.held
                    .hold(press, action.on(&[]), self.session.has_timers());
            }
            let offered = self.view.offer(action.on(&[]));
            self.make(offered, shared);
        } else if self.view.armed() == Some(&action) {
            self.view.arm(None);
        } else if is_legal {
            self.held.clear();
            self.view.arm(Some(&action));
            // A hint for another move would pass for this one's target.
            self.hints.cancel();
            self.found_move = None;
            if self.view.hint().and_then(Move::action) != Some(&*action.name) {
                self.view.set_hint(None);
            }
            if press.is_some() {
                self.view.show_cursor();
            }
            shared.cues.push(Cue::new("select"));
        } else {
            shared.cues.push(Cue::new("invalid").at_volume(0.6));
        }
    }

    /// Makes the moves that have waited for the board, and that of a held key.
    pub(in crate::play) fn make_waiting_moves(&mut self, passed: Duration, shared: &mut Shared) {
        let repeated = self.held.update(passed);
        if !self.takes_moves() {
            return self.held.clear();
        }
        if let queued @ Some(_) = self.view.next_move() {
            self.make(queued, shared);
        } else if let Some(made) = repeated.filter(|made| self.view.may_repeat(made)) {
            let offered = self.view.offer(made);
            self.make(offered, shared);
        }
    }

    fn takes_moves(&self) -> bool {
        !self.is_replay()
            && self.session.waiting().is_none()
            && self.session.state().status() == Status::Playing
    }

    fn take_key(&mut self, event: &InputEvent, shared: &mut Shared) -> bool {
        let Some(name) = key_name(event) else {
            return false;
        };
        let mut offers = self.offers.in_reach().iter();
        let Some(offer) = offers.find(|offer| offer.key.as_ref() == Some(&name)) else {
            return false;
        };
        let (index, has_cursor) = (offer.view.index, !self.view.takes_directions());
        match self.view.pointed_cell() {
            _ if is_repeat(event) => {}
            Some(cell) if has_cursor && offer.control == Control::RightClick => {
                let made = self.session.game().catalog().actions[index].on(&[cell]);
                let offered = self.view.offer(made);
                self.make(offered, shared);
            }
            _ => self.choose_action(index, Some(event), shared),
        }
        true
    }

    /// Works the cards, or the bar once Tab or its controller button has led into it.
    fn take_choice(&mut self, event: &InputEvent, shared: &mut Shared) -> bool {
        let (has_cards, opener) = (self.offers.has_cards(), bar_button(self.has_picture()).0);
        if self.offers.in_reach().is_empty() || has_cards && self.view.armed().is_some() {
            return false;
        }
        let selected = self.offers.selected().map(|offer| offer.view.index);
        match (event, BoardInput::from_event(event), selected) {
            (
                InputEvent::KeyDown {
                    key: Key::Tab,
                    modifiers,
                    ..
                },
                ..,
            ) => self.offers.steer(!modifiers.shift),
            (InputEvent::PadDown { button, .. }, ..) if *button == opener => {
                self.offers.steer(true)
            }
            (.., None) => return false,
            // A key that is still held from before the cards came must not steer them.
            (_, Some(BoardInput::Arrow(_)), _) if has_cards && is_repeat(event) => {}
            (_, Some(BoardInput::Arrow(way)), _) => {
                self.offers
                    .steer(matches!(way, Direction::Right | Direction::Down));
            }
            (_, Some(BoardInput::Confirm), Some(index)) => {
                self.choose_action(index, Some(event), shared)
            }
            (_, Some(BoardInput::PointerDown(_)), _) if has_cards => {}
            (_, Some(BoardInput::PointerDown(_)), _) => {
                self.offers.selected = None;
                return false;
            }
            (_, Some(BoardInput::Cancel), _) if !has_cards => self.offers.selected = None,
            _ => return false,
        }
        true
    }

    /// Takes a direction's key, and the buttons that have an action on the board.
    fn take_on_board(&mut self, event: &InputEvent, shared: &mut Shared) -> bool {
        let has_directions = self.view.takes_directions();
        let may_right_click = self.offers.first_right_click().is_some() && !self.is_aiming();
        let offered = match (event, BoardInput::from_event(event)) {
            (_, Some(BoardInput::Arrow(way))) if has_directions => {
                let mode = self.session.game().mode();
                if !is_repeat(event) && mode.is_some_and(|mode| mode.repeat.contains(&way)) {
                    self.held
                        .hold(event, Move::toward(way), self.session.has_timers());
                }
                // The board gets the first press, and none of the system's repeats.
                return is_repeat(event);
            }
            (
                InputEvent::PadDown {
                    button: PadButton::A,
                    ..
                },
                _,
            ) if has_directions => {
                if let Some(first) = self.offers.buttons.first() {
                    self.choose_action(first.view.index, Some(event), shared);
                }
                None
            }
            (&InputEvent::PointerDown(at, MouseButton::Right), _) if may_right_click => {
                self.view.input(BoardInput::PointerMoved(at));
                self.view.right_click()
            }
            (
                InputEvent::PadDown {
                    button: PadButton::B,
                    ..
                },
                _,
            ) if may_right_click && self.session.game().gesture() != Gesture::Direction => {
                self.view.show_cursor();
                self.view.right_click()
            }
            _ => return false,
        };
        self.make(offered, shared);
        true
    }
}
