//! Every move that a player could make, which may be more than the game lists.
//!
//! A swap is listed one way round, and a script with both `moves` and `allows` lists only the good
//! moves. A proof must count the others too, so each is put to [`Game::check`].

use gridfall_core::{Cell, CellSet, Direction, Game, Gesture, Move, MoveError};

use crate::solver::budget::SearchBudget;

pub(super) struct EveryMove {
    /// The moves that may be legal without being listed.
    unlisted: Vec<Move>,
    is_complete: bool,
}

impl EveryMove {
    pub(super) fn new(game: &Game) -> Self {
        let (catalog, board) = (game.catalog(), game.state().board().cells());
        let lists_all = game.mode().is_some()
            && catalog.answers.lists_every_move
            && game.setup().tutorial.is_empty();
        let actions = catalog.actions.iter().filter(|action| !action.booster);
        let actions = actions.filter_map(|action| Some((Some(action), action.gesture?)));
        let (mut unlisted, mut is_complete) = (Vec::new(), true);
        for (action, gesture) in [(None, game.gesture())].into_iter().chain(actions) {
            if lists_all && gesture != Gesture::Swap {
                continue;
            }
            let moves = moves_of(gesture, board);
            is_complete &= moves.is_some();
            let named = |made: Move| action.map_or(made.clone(), |action| action.on(made.cells()));
            unlisted.extend(moves.into_iter().flatten().map(named));
        }
        Self {
            unlisted,
            is_complete,
        }
    }

    /// Whether no legal move has been left out so far.
    pub(super) fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Fills `moves` with the legal moves of `game`, the listed ones first. There may be thousands
    /// to ask the rules about, so it gives `false` and only some if the `budget` runs out.
    pub(super) fn list(
        &mut self,
        game: &mut Game,
        moves: &mut Vec<Move>,
        budget: &SearchBudget,
    ) -> bool {
        moves.clear();
        moves.extend(game.state().legal_moves().iter());
        let listed = moves.len();
        for made in &self.unlisted {
            if !budget.remains() {
                return false;
            }
            match game.check(made) {
                Ok(()) if !moves[..listed].contains(made) => moves.push(made.clone()),
                // No bot tries this move, so the fault need not end the search.
                Err(MoveError::Fault(_)) => self.is_complete = false,
                _ => {}
            }
        }
        true
    }
}

/// All that `gesture` can be on `board`, unless there are too many to try, as there are paths.
fn moves_of(gesture: Gesture, board: CellSet) -> Option<Vec<Move>> {
    let drags_from = |from: Cell| board.iter().map(move |to| Move::drag(from, to));
    match gesture {
        Gesture::Direction => Some(Direction::ALL.map(Move::toward).into()),
        Gesture::Tap => Some(board.iter().map(Move::tap).collect()),
        Gesture::Swap | Gesture::Line => {
            let drags = board.iter().flat_map(drags_from);
            Some((drags.filter(|made| gesture.fits(made.cells()).is_ok())).collect())
        }
        _ => None,
    }
}
