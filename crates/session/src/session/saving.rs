//! Saving the game in hand, and what it has earned.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gridfall_store::{Record, Store};

use super::Session;

/// What a session has to save, and what that takes the place of.
#[derive(Clone, Debug, Default)]
pub(super) struct Saving {
    /// What the player's last move, or the clock's running out, earned. Nothing else sets it, so
    /// no reload can make a record.
    pub(super) earned: Record,
    /// The statistics have not yet been asked about that move, or about a tick since.
    pub(super) is_uncounted: bool,
    /// The player has made this game their own. Until then it replaces no save, and deletes none.
    pub(super) has_begun: bool,
    /// The file that it was last saved in, or continued from.
    pub(super) file: Option<PathBuf>,
    /// A replay is not the player's game at all.
    pub(super) is_replay: bool,
    pub(super) boosters: BTreeMap<String, Payment>,
}

/// How many of one earned booster a game has taken from the player's stock.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Payment {
    pub(super) paid: u32,
    /// Those that the game has ended with, which no undo gives back.
    pub(super) for_good: u32,
}

impl Session {
    /// Saves the game and what it has earned, and says whether that is a new best: in score, or
    /// in moves for a game that shows no score, or in time for one that shows neither.
    ///
    /// A game that is continued takes the place of its own save, and a new one that of its
    /// level's, from its first move on.
    pub fn save(&mut self, store: &mut Store) -> bool {
        let (saving, level) = (self.saving.clone(), &self.level.identity());
        if saving.is_replay {
            return false;
        }
        self.pay_for_boosters(store);
        store.follow_level(level);
        let changed = store.add_record(level, &saving.earned);
        if saving.has_begun {
            let file = store.save_game(level, self.to_saved_game(), saving.file.as_deref());
            self.saving.file = file.or(saving.file);
        }
        changed.is_some_and(|(old, new)| self.is_new_best(&old, &new))
    }

    fn is_new_best(&self, old: &Record, new: &Record) -> bool {
        if self.game.catalog().hud.score {
            // A first game that scores nothing is no cause for confetti.
            new.best_score.is_some_and(|score| score != 0)
                && (new.best_score, &new.day) != (old.best_score, &old.day)
        } else if self.saving.earned.fewest_moves.is_some() {
            (new.fewest_moves, &new.day) != (old.fewest_moves, &old.day)
        } else {
            new.best_time_ms.is_some()
                && (new.best_time_ms, &new.day) != (old.best_time_ms, &old.day)
        }
    }
}
