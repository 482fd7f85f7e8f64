//! What a bot remembers of the game so far, so that it does not go round in circles.

use gridfall_core::Game;

use crate::position_key::visible_key;

const VISIT_SLOTS: usize = 4096;

/// How often recent positions have been seen in this game. A new one may push out an old one.
#[derive(Clone, Debug)]
pub(crate) struct History {
    slots: Vec<Visit>,
    /// Entries of earlier games count as empty, so nothing need be wiped.
    game: u64,
    /// The score and the moves used at the last decision of this game.
    last: Option<(i64, u32)>,
    /// How many decisions in a row have used up no move.
    pub(super) free_in_a_row: u32,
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
            free_in_a_row: 0,
        }
    }
}

impl History {
    pub(super) fn clear(&mut self) {
        self.game += 1;
        (self.last, self.free_in_a_row) = (None, 0);
    }

    /// Notes that a move is to be chosen in the position of `game`.
    pub(super) fn note(&mut self, game: &Game) {
        let (score, used) = (game.state().score(), game.state().moves_used());
        // After an undo, the positions that were seen lie ahead again.
        if self.last.is_some_and(|(_, before)| used < before) {
            self.clear();
        }
        let last = self.last.replace((score, used));
        self.free_in_a_row = match last {
            Some((_, before)) if before == used => self.free_in_a_row.saturating_add(1),
            _ => 0,
        };
        if last.is_some_and(|(before, _)| before == score) {
            let (slot, mut visit) = self.find(game);
            visit.count = (visit.count + 1).min(100);
            self.slots[slot] = visit;
        }
    }

    pub(super) fn visits(&self, game: &Game) -> u8 {
        self.find(game).1.count
    }

    fn find(&self, game: &Game) -> (usize, Visit) {
        let hash = visible_key(game);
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
