//! What a bot remembers of the game so far, so that it does not go round in circles.

use gridfall_core::Game;

use super::MOST_FREE_IN_A_ROW;
use crate::position_key::{board_key, visible_key};

const VISIT_SLOTS: usize = 4096;

/// How often recent positions have been seen in this game. A new one may push out an old one.
#[derive(Clone, Debug)]
pub(crate) struct History {
    slots: Vec<Visit>,
    /// Entries of earlier games count as empty, so nothing need be wiped.
    game: u64,
    /// The score and the moves used at the last decision of this game.
    last: Option<(i64, u32)>,
    /// The first positions since a move was last used up, in a game with actions.
    this_turn: Vec<u64>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    game: u64,
    hash: u64,
    count: u8,
}

impl Default for History {
    fn default() -> Self {
        Self {
            slots: vec![Visit::default(); VISIT_SLOTS],
            game: 1,
            last: None,
            this_turn: Vec::new(),
        }
    }
}

impl History {
    pub(super) fn clear(&mut self) {
        self.game += 1;
        self.last = None;
    }

    /// Notes that a move is to be chosen in the position of `game`.
    pub(super) fn note(&mut self, game: &Game) {
        let (score, used) = (game.state().score(), game.state().moves_used());
        // After an undo, the positions that were seen lie ahead again.
        if self.last.is_some_and(|(_, before)| used < before) {
            self.clear();
        }
        let last = self.last.replace((score, used));
        if last.is_none_or(|(_, before)| before != used) {
            self.this_turn.clear();
        }
        if !game.catalog().actions.is_empty() && self.may_go_on_for_free() {
            self.this_turn.push(visible_key(game));
        }
        if last.is_some_and(|(before, _)| before == score) {
            let (whole, board) = (visible_key(game), board_key(game));
            for hash in [whole].into_iter().chain((board != whole).then_some(board)) {
                let (slot, mut visit) = self.find(hash);
                visit.count = (visit.count + 1).min(100);
                self.slots[slot] = visit;
            }
        }
    }

    /// Whether another free move may come before one that costs a turn.
    pub(super) fn may_go_on_for_free(&self) -> bool {
        self.this_turn.len() <= MOST_FREE_IN_A_ROW as usize
    }

    /// Whether free moves have led here already, since the last move that cost a turn.
    pub(super) fn is_of_this_turn(&self, game: &Game) -> bool {
        self.this_turn.contains(&visible_key(game))
    }

    pub(super) fn visits(&self, game: &Game) -> u8 {
        self.find(visible_key(game)).1.count
    }

    /// The visits to this board, whatever was remembered then.
    pub(super) fn visits_to_board(&self, game: &Game) -> u8 {
        self.find(board_key(game)).1.count
    }

    fn find(&self, hash: u64) -> (usize, Visit) {
        let slot = hash as usize % VISIT_SLOTS;
        let known = self.slots[slot];
        let seen = known.game == self.game && known.hash == hash;
        let visit = Visit {
            game: self.game,
            hash,
            count: if seen { known.count } else { 0 },
        };
        (slot, visit)
    }
}
