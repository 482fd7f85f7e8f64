//! Saving the game in hand, and what it has earned.

use gridfall_store::Store;

use super::{Origin, Session};

impl Session {
    /// Saves the game and what it has earned, and says whether that is a new best: in score, or
    /// in moves for a game that shows no score.
    ///
    /// A game that is continued takes the place of its own save, and a new one that of its
    /// level's, from its first move on.
    pub fn save(&self, store: &mut Store) -> bool {
        if self.origin == Origin::Replay {
            return false;
        }
        let is_best = self.save_record(store);
        let level = &self.level.id;
        match &self.origin {
            Origin::Played => store.save_game(level, self.to_saved_game(), None),
            Origin::Saved(file) => store.save_game(level, self.to_saved_game(), Some(file)),
            Origin::Untouched | Origin::Replay => {}
        }
        is_best
    }

    fn save_record(&self, store: &mut Store) -> bool {
        let level = &self.level.id;
        let old = store.record(level);
        if !store.add_record(level, self.to_record()) {
            return false;
        }
        let new = store.record(level);
        if self.game.catalog().hud.score {
            new.best_score.is_some() && (new.best_score, &new.day) != (old.best_score, &old.day)
        } else {
            new.fewest_moves.is_some()
                && (new.fewest_moves, &new.day) != (old.fewest_moves, &old.day)
        }
    }
}
