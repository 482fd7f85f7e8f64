//! What the play screen does with the player's input.

use gridfall_content::LevelId;
use gridfall_core::Status;
use gridfall_sdl::{BoardInput, Cue, InputEvent, Key};
use gridfall_session::Start;

use super::command::Command;
use super::end_card::EndCard;
use super::numbers::NumbersDialog;
use super::pause::Pause;
use super::{Play, keys, report_fault};
use crate::dialogs::{Confirm, Help};
use crate::launch::Launch;
use crate::menus::Map;
use crate::screen::{Request, Screen};
use crate::shared::{FaultSource, Shared};

impl Play {
    /// The board takes every event, until the card at the end of the game covers it.
    pub(super) fn take_event(
        &mut self,
        event: &InputEvent,
        shared: &mut Shared,
    ) -> Option<Request> {
        let is_free = !self.is_covered() && !self.is_action_key(event);
        let steered = self.keys.as_fixed(event).filter(|_| is_free);
        self.held.release(event);
        let event = steered.as_ref().unwrap_or(event);
        self.held.release(event);
        if keys::command_for(event, self.keys) == Some(Command::Edit) {
            return Some(self.command(Command::Edit, shared));
        }
        if self.introduction.is_some() {
            let is_press = match event {
                InputEvent::KeyDown {
                    repeat, modifiers, ..
                } => !repeat && !modifiers.alt,
                InputEvent::PadDown { repeat, .. } => !repeat,
                _ => matches!(event, InputEvent::PointerDown(..)),
            };
            self.introduction.take_if(|_| is_press);
            return Some(Request::Nothing);
        }
        if !self.is_covered() && self.take_action_event(event, shared) {
            return Some(Request::Nothing);
        }
        let command = match *event {
            _ if self.is_covered() => keys::command_for(event, self.keys)
                .filter(|command| matches!(command, Command::Undo | Command::Restart))
                .filter(|_| !self.is_action_key(event))
                .map(Some)?,
            InputEvent::KeyDown {
                key: Key::Escape,
                repeat: true,
                ..
            } => None,
            // Escape lets go of a piece or an action before it pauses.
            InputEvent::KeyDown {
                key: Key::Escape, ..
            } if !self.is_aiming() => Some(Command::Pause),
            InputEvent::PadConnected(false) => Some(Command::Pause),
            _ => {
                if let Some(input) = BoardInput::from_event(event) {
                    self.board_input(input, shared);
                }
                keys::command_for(event, self.keys)
            }
        };
        Some(command.map_or(Request::Nothing, |command| self.command(command, shared)))
    }

    /// Whether a gesture is under way or an action is armed, and so there is something to cancel.
    pub(super) fn is_aiming(&self) -> bool {
        self.view.is_holding() || self.view.armed().is_some()
    }

    fn board_input(&mut self, input: BoardInput, shared: &mut Shared) {
        let is_deliberate = !matches!(input, BoardInput::PointerMoved(_) | BoardInput::PointerLeft);
        let is_press = matches!(input, BoardInput::PointerDown(_) | BoardInput::Confirm);
        if is_press && (self.view.is_held() || self.session.state().status() != Status::Playing) {
            // Nobody should have to sit through a long finale twice.
            self.end_card.iter_mut().for_each(EndCard::hurry);
            return self.step(shared);
        }
        if self.is_replay() || self.session.waiting().is_some() {
            return;
        }
        if is_deliberate {
            self.idle = 0.0;
        }
        if self.peeking && (is_press || matches!(input, BoardInput::Arrow(_))) {
            return self.peek(false);
        }
        let offered = self.view.input(input);
        self.make(offered, shared);
    }

    pub(super) fn command(&mut self, command: Command, shared: &mut Shared) -> Request {
        let start = |start| Request::Launch(Launch::New(start));
        let (session, level) = (&self.session, &self.session.level().id);
        match (command, &self.replay) {
            (Command::Begin, _) => {
                self.introduction = None;
                Request::Nothing
            }
            (Command::Pause, _) if self.is_interlude() => self.leave(shared),
            (Command::Pause, _) => Request::open(Pause {
                is_replay: self.is_replay(),
                is_automatic: self.automatic,
                can_restart: self.is_replay() || session.can_restart(),
                can_edit: shared.has_tools() && !matches!(level, LevelId::Picture(_)),
                allows_hints: session.allows_hints(),
                has_stages: session.stage().is_some(),
                has_picture: self.has_picture(),
                has_numbers: self.shows_numbers(shared),
            }),
            (Command::Help, _) => Request::open(Help::new(shared, Some(session))),
            (Command::ChooseSize, _) => {
                let board = session.state().board();
                Request::open(NumbersDialog::size(
                    board.width().into(),
                    board.height().into(),
                ))
            }
            (Command::ChooseStage, _) => Request::open(NumbersDialog::stage(
                session.game().catalog().hud.stage.unwrap_or(1),
            )),
            (Command::Resize(columns, rows), _) => start(session.resized(columns, rows)),
            (Command::EnterStage(stage), _) => {
                start(Start::new(level.clone()).at_stage(stage.into()))
            }
            (Command::Retry, _) => start(session.again()),
            (Command::Next, _) => {
                let next_level = || shared.next_level(level).cloned().map(Start::new);
                session
                    .next_stage()
                    .or_else(next_level)
                    .map_or(Request::Nothing, start)
            }
            (Command::Restart, Some(replay)) => Request::Launch(replay.launch.clone()),
            (Command::Restart, _) if self.is_covered() && !session.can_restart() => {
                start(session.again())
            }
            (Command::Restart, _) if session.restart_loses_game() => Request::open(Confirm {
                title: "game.restart_title",
                warning: "game.restart_warning",
                icon: "restart",
                answer: "game.restart",
                then: |_| Request::PassToPage(Command::RestartForGood.into()),
            }),
            (Command::Numbers, _) => {
                let were_shown = self.shows_numbers(shared);
                self.needs_numbers = false;
                shared.change_settings(|settings| settings.tile_numbers = !were_shown);
                Request::Nothing
            }
            (Command::SaveReplay, _) => {
                shared.store.save_replay(session.to_replay());
                Request::Nothing
            }
            (Command::Edit, _) if !shared.has_tools() => Request::Nothing,
            (Command::Edit, _) => {
                self.put_away(shared);
                Request::Edit(self.session.level().id.clone())
            }
            (Command::Leave, _) => self.leave(shared),
            _ => {
                self.command_on_board(command, shared);
                Request::CloseDialogs
            }
        }
    }

    fn command_on_board(&mut self, command: Command, shared: &mut Shared) {
        self.idle = 0.0;
        match command {
            Command::Peek => self.peek(!self.peeking),
            Command::Step => self.step(shared),
            Command::AutoPlay if self.is_replay() => self.automatic ^= true,
            Command::MoreActions => self.offers.turn_page(),
            _ if self.is_replay() => {}
            Command::Action(index) => self.choose_action(index, None, shared),
            Command::Hint | Command::AutoPlay
                if !self.session.allows_hints() && !self.automatic =>
            {
                shared.toast("hint", "notice.no_hints")
            }
            Command::Undo | Command::Redo if !self.session.game().catalog().hud.undo => {
                shared.toast("undo", "notice.no_undo")
            }
            Command::Restart if !self.session.can_restart() => {
                shared.toast("restart", "notice.no_restart")
            }
            Command::AutoPlay if self.automatic => self.stop_automatic(),
            Command::AutoPlay if self.session.state().status() == Status::Playing => {
                self.automatic = true;
                shared.toast("auto", "notice.assisted");
            }
            Command::Hint => {
                self.session.note_hint();
                self.hints.ask(&self.session);
            }
            Command::Undo => match self.session.undo() {
                Ok(true) => {
                    shared.toasts.dismiss("undo");
                    self.show_step_back(shared);
                }
                Ok(false) => shared.cues.push(Cue::new("invalid")),
                Err(fault) => report_fault(fault, shared),
            },
            Command::Extend => match self.session.extend() {
                Ok(events) => {
                    self.show_position();
                    self.save(shared);
                    self.announce(&events, shared);
                }
                refused => self.show_move(refused, shared),
            },
            Command::Redo => {
                self.stop_automatic();
                self.view.skip();
                let is_restart = self.session.redoes_restart();
                match self.session.redo() {
                    Ok(_) if is_restart => self.show_step_back(shared),
                    played => self.show_move(played, shared),
                }
            }
            Command::Restart | Command::RestartForGood => match self.session.restart() {
                Ok(()) => {
                    if self.session.can_undo() {
                        shared.toast("undo", "notice.restart_undo");
                    }
                    self.show_step_back(shared);
                    self.view.deal();
                    // The hand waits for the pieces to drop in.
                    self.idle = -1.0;
                    self.open(shared);
                }
                Err(fault) => report_fault(fault, shared),
            },
            _ => {}
        }
    }

    fn put_away(&mut self, shared: &mut Shared) {
        self.session.save(&mut shared.store);
        shared.faults.clear(FaultSource::Reload);
        shared.faults.clear(FaultSource::Move);
        shared.faults.clear(FaultSource::Shown);
        shared.faults.clear(FaultSource::Counting);
    }

    /// Goes to the map that the level is on, or else to the page that it was begun from.
    fn leave(&mut self, shared: &mut Shared) -> Request {
        self.put_away(shared);
        match Map::around(&self.session.level().id, shared) {
            Some(map) if !self.is_replay() && !self.is_trial => Request::ReplacePage(Box::new(map)),
            _ => Request::ClosePage,
        }
    }
}
