//! Undoing what the rules have done to a game in mid-move.

use crate::{Cause, Cell, CellSet, Pair, Piece, State, Table, table::Turn};

/// All of a [`Table`] that a hook can change. Saving into one again reuses its memory.
#[derive(Debug, Default)]
pub struct Checkpoint {
    /// Without its goals and legal moves, which no hook changes.
    state: Option<State>,
    turn: Turn,
    hits: Vec<(CellSet, Cause)>,
    created: Vec<(Cell, Piece)>,
    pairs: Vec<Pair>,
    events: usize,
    to_show: (usize, usize),
}

impl Table {
    /// Notes how the game stands, for [`roll_back`](Self::roll_back).
    #[doc(hidden)]
    pub fn save(&self, checkpoint: &mut Checkpoint) {
        let state = checkpoint.state.get_or_insert_with(|| self.state.clone());
        state.copy_position_from(&self.state);
        checkpoint.turn = self.turn;
        checkpoint.hits.clone_from(&self.hits);
        checkpoint.created.clone_from(&self.created);
        checkpoint.pairs.clone_from(&self.pairs);
        checkpoint.events = self.events.as_ref().map_or(0, Vec::len);
        checkpoint.to_show = self.to_show.size();
    }

    /// Undoes all that a hook has done since `checkpoint` was saved.
    #[doc(hidden)]
    pub fn roll_back(&mut self, checkpoint: &Checkpoint) {
        let Some(state) = &checkpoint.state else {
            return;
        };
        self.state.copy_position_from(state);
        self.turn = checkpoint.turn;
        self.hits.clone_from(&checkpoint.hits);
        self.created.clone_from(&checkpoint.created);
        self.pairs.clone_from(&checkpoint.pairs);
        if let Some(events) = &mut self.events {
            events.truncate(checkpoint.events);
        }
        self.to_show.shrink_to(checkpoint.to_show);
    }
}
