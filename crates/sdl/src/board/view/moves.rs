//! How a [`BoardView`] comes to offer a move: by a gesture, from its queue, or for an action.

use gridfall_core::{ActionType, Cell, Control, Event, Game, Move};

use super::BoardView;
use crate::board::Notice;
use crate::board::input::{BoardInput, InputResult};

impl BoardView {
    /// Takes one input, and returns the move that it completes, if the rules allow that move. One
    /// that they refuse is shown failing. A direction that comes while the board is busy is kept
    /// for [`next_move`](Self::next_move).
    pub fn input(&mut self, input: BoardInput) -> Option<Move> {
        if self.painter.layout().is_empty() {
            return None;
        }
        let locked = self.is_locked();
        let result = self.input.read(input, self.painter.layout(), locked);
        self.take_result(result)
    }

    /// The next legal move of those that came while the board was busy, once it no longer is. In
    /// a game of directions, call it in each frame.
    #[doc(hidden)]
    pub fn next_move(&mut self) -> Option<Move> {
        while !self.is_locked() {
            let result = self.input.dequeue()?;
            if let made @ Some(_) = self.take_result(result) {
                return made;
            }
        }
        None
    }

    /// Takes a move that one press makes, as [`input`](Self::input) takes a direction.
    #[doc(hidden)]
    pub fn offer(&mut self, made: Move) -> Option<Move> {
        if !self.input.is_playing() {
            return None;
        }
        if self.input.is_queue_full() {
            // In real time, more presses would steer what the player has not seen yet.
            if !self.input.game().catalog().timers.is_empty() {
                return None;
            }
            self.skip();
        }
        self.input.enqueue(made);
        self.next_move()
    }

    /// Whether a held key may make `made` again just now.
    #[doc(hidden)]
    pub fn may_repeat(&mut self, made: &Move) -> bool {
        !self.is_locked() && self.input.allows(made)
    }

    /// Offers the second mouse button's action on the cell that is [pointed at](Self::pointed_cell).
    #[doc(hidden)]
    pub fn right_click(&mut self) -> Option<Move> {
        let cell = self.pointed_cell()?;
        let made = self.input.action_at(Control::RightClick, cell)?;
        self.offer(made)
    }

    /// The cell under the pointer or the cursor, whichever was used last.
    #[doc(hidden)]
    pub fn pointed_cell(&self) -> Option<Cell> {
        self.input.pointed_cell()
    }

    /// Shows the cursor, as an arrow key would.
    #[doc(hidden)]
    pub fn show_cursor(&mut self) {
        self.input.show_cursor();
    }

    /// Has an action's gesture take the place of the mode's until the next move, or stops.
    #[doc(hidden)]
    pub fn arm(&mut self, action: Option<&ActionType>) {
        if self.is_holding() {
            self.take_result(InputResult::Cancelled);
        }
        self.input.arm(action);
        self.input.refresh_preview(self.is_locked());
    }

    /// The action that is [armed](Self::arm).
    #[doc(hidden)]
    pub fn armed(&self) -> Option<&ActionType> {
        self.input.armed()
    }

    /// Whether the arrows now make moves in a direction.
    #[doc(hidden)]
    pub fn takes_directions(&self) -> bool {
        self.input.takes_directions()
    }

    /// The move that the pointer, the cursor or the gesture under way points at, legal or not.
    #[doc(hidden)]
    pub fn aimed_move(&self) -> Option<&Move> {
        self.input.aimed_move()
    }

    /// Plays back the events of a wait. Unlike [`play`](Self::play), it leaves the player's
    /// gesture alone, and a hint that is still legal.
    #[doc(hidden)]
    pub fn play_wait(&mut self, events: &[Event], game: &Game) {
        self.input.follow_wait(game.state());
        let (playback, settings) = self.playback();
        playback.play(events, game.state(), &[], settings);
        if self.is_locked() && !self.takes_directions() {
            self.input.let_go();
        }
        self.input.refresh_preview(self.is_locked());
    }

    fn take_result(&mut self, result: InputResult) -> Option<Move> {
        let mut offered = None;
        match result {
            InputResult::Nothing => {}
            InputResult::Sound(cue) => self.playback.notices.push(Notice::Sound(cue)),
            InputResult::Pressed(made) => return self.offer(made),
            InputResult::Move(made) => {
                self.end_gesture(|builder| builder.rest());
                offered = Some(made);
            }
            InputResult::RefusedSwap(a, b) => {
                // An action may swap without a match, so the usual reason will not do.
                let board = self.input.game().state().board();
                if self.input.armed().is_some() && board.piece(a) == board.piece(b) {
                    (self.playback.notices).push(Notice::Said("actions.alike".into()));
                }
                self.end_gesture(|builder| builder.swap_back(a, b));
            }
            InputResult::Refused(cells) => self.end_gesture(|builder| builder.refuse(cells)),
            InputResult::Cancelled => self.end_gesture(|builder| builder.rest()),
        }
        self.input.refresh_preview(self.is_locked());
        offered
    }
}
