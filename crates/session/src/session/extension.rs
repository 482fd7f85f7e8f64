//! Going on from "out of moves" with a booster that adds some.
//!
//! The engine ends a game at its last move, and replays and saves rely on that. So the booster is
//! used just before that move, which is then made again: inputs that any release plays alike.

use gridfall_core::{ActionView, Ending, Event, Move, Status};

use super::history::Undoable;
use super::{Refused, Session};

impl Session {
    /// The booster that would let a game go on which was lost for want of moves, if one is left.
    pub fn extension(&self) -> Option<ActionView> {
        let last = self.losing_move()?;
        let mut game = self.game.fork();
        self.history.visit_last(&mut game).ok()?;
        let before = game.state().clone();
        let (views, _) = game.action_views();
        views.into_iter().find(|view| {
            let action = &self.game.catalog().actions[view.index];
            game.restore(&before);
            action.booster
                && action.gesture.is_none()
                && game.play_without_rollback(&action.on(&[])).is_ok()
                && game.state().moves_left() > before.moves_left()
                && game.play_without_rollback(&last).is_ok()
                && game.state().status() != Status::Lost
        })
    }

    /// Uses the [extension](Self::extension), and returns the booster's own events.
    pub fn extend(&mut self) -> Result<Vec<Event>, Refused> {
        let (Some(view), Some(last)) = (self.extension(), self.losing_move()) else {
            return Err(Refused::Over);
        };
        let lost = self.state().clone();
        (self.history.visit_last(&mut self.game)).map_err(|error| self.refusal(error))?;
        self.accept(&lost).map_err(Refused::Fault)?;
        self.history.undone();
        self.account.take_back();
        let events = self.play(&self.game.catalog().actions[view.index].on(&[]))?;
        self.play(&last)?;
        Ok(events)
    }

    /// The move that used up the last of the level's.
    fn losing_move(&self) -> Option<Move> {
        let state = self.state();
        let has_run_out =
            state.status() == Status::Lost && state.ending() == Some(&Ending::OutOfMoves);
        // Ticks since the move would be lost, and a replay is not the player's game.
        let may_go_back = !self.has_timers() && !self.saving.is_replay && self.waiting().is_none();
        match self.history.next_undo() {
            Some(Undoable::Move(made)) if has_run_out && may_go_back => Some(made.clone()),
            _ => None,
        }
    }
}
