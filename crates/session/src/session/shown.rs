//! What the rules show of the position. Asking never changes the game.

use gridfall_core::{ActionView, Control, Fault, Game, Gesture, Ghost, Move, MoveError};

use super::Session;

impl Session {
    /// The actions on offer, and the faults of those that cannot be shown.
    pub fn action_views(&mut self) -> (Vec<ActionView>, Vec<Fault>) {
        self.ask(|game| {
            let (mut views, faults) = game.action_views();
            // A script may list for its bots only the taps that are worth making.
            for view in views.iter_mut().filter(|view| !view.is_legal) {
                let action = game.catalog().actions[view.index].clone();
                if action.gesture == Some(Gesture::Tap) && action.control != Control::Card {
                    let cells = game.state().board().cells().iter();
                    let mut checks = cells.map(|cell| game.check(&action.on(&[cell])));
                    let decided = checks.find(|check| !matches!(check, Err(MoveError::Illegal(_))));
                    view.is_legal = decided == Some(Ok(()));
                }
            }
            (views, faults)
        })
    }

    /// What to show while the player points at `made`.
    pub fn ghosts(&mut self, made: &Move) -> Result<Vec<Ghost>, Fault> {
        self.ask(|game| game.ghosts(made))
    }

    fn ask<T>(&mut self, question: impl FnOnce(&mut Game) -> T) -> T {
        let position = self.state().clone();
        let answer = question(&mut self.game);
        self.game.restore(&position);
        answer
    }
}
