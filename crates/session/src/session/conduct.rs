//! How the game in hand has been played: the aids used, and what it adds to the statistics.
//!
//! A statistic's hook says what the game has to show so far. A sum gets only the part of that which
//! is above all that this game has shown before. So a move that is taken back and made again
//! counts once, and so does a game that is saved and continued.

use std::collections::{BTreeMap, VecDeque};

use gridfall_content::{AchievementScript, Diagnostic};
use gridfall_core::Status;
use gridfall_rules::{GameFacts, Tally};
use gridfall_store::{Aids, Conduct, Store};

use super::Session;
use super::deal::was_entered_late;
use super::history::UNDO_DEPTH;

#[derive(Clone, Debug, Default)]
pub(super) struct Account {
    pub(super) aids: Aids,
    pub(super) tally: Tally,
    /// The most that the game has shown for each sum.
    counted: BTreeMap<String, i64>,
    /// What stood before each move and restart that can be undone, the last one last.
    earlier: VecDeque<Earlier>,
}

#[derive(Clone, Debug)]
enum Earlier {
    Move(Tally),
    Restart(Conduct),
}

impl Account {
    pub(super) fn to_stored(&self) -> Conduct {
        Conduct {
            aids: self.aids,
            tally: self.tally.0.clone(),
            counted: self.counted.clone(),
        }
    }

    /// Goes on from a saved game, whose moves have been made again.
    pub(super) fn resume(&mut self, stored: Option<Conduct>) {
        match stored {
            Some(stored) => {
                (self.aids, self.tally) = (stored.aids, Tally(stored.tally));
                self.counted = stored.counted;
            }
            None => self.aids.unknown = true,
        }
    }

    pub(super) fn before_move(&mut self) {
        self.push(Earlier::Move(self.tally.clone()));
    }

    pub(super) fn before_restart(&mut self) {
        self.push(Earlier::Restart(self.to_stored()));
    }

    fn push(&mut self, earlier: Earlier) {
        if self.earlier.len() == UNDO_DEPTH {
            self.earlier.pop_front();
        }
        self.earlier.push_back(earlier);
    }

    /// Begins another attempt, which has used nothing unless it `keeps_aids`.
    pub(super) fn begin_afresh(&mut self, keeps_aids: bool) {
        self.counted.clear();
        if !keeps_aids {
            self.aids = Aids::default();
        }
    }

    /// Notes an undo. Taking back a restart is no aid: it only brings the game back as it was.
    pub(super) fn undone(&mut self) {
        match self.earlier.pop_back() {
            Some(Earlier::Move(tally)) => (self.tally, self.aids.undo) = (tally, true),
            Some(Earlier::Restart(old)) => {
                (self.aids, self.tally) = (self.aids.and(old.aids), Tally(old.tally));
                for (key, value) in old.counted {
                    self.count(&key, value);
                }
            }
            None => self.aids.undo = true,
        }
    }

    /// Notes that the game shows `value`, and gives the part of it that is new.
    fn count(&mut self, key: &str, value: i64) -> i64 {
        let counted = self.counted.get(key).copied().unwrap_or_default();
        if value > counted {
            self.counted.insert(key.into(), value);
        }
        value.saturating_sub(counted).max(0)
    }
}

impl Session {
    /// The help that the player has asked for in this game, or in this run.
    pub fn aids(&self) -> Aids {
        self.account.aids
    }

    /// Notes that the player has asked for a hint. One that can only repeat the tutorial is free.
    pub fn note_hint(&mut self) {
        self.account.aids.hints |= self.allows_hints()
            && self.state().status() == Status::Playing
            && self.game.taught_move().is_none();
    }

    /// Whether this is the player's own game, on the level's own board.
    pub fn sets_records(&self) -> bool {
        !self.assisted && self.deal.size.is_none() && !self.saving.is_replay
    }

    /// Adds what the player's last move has done to the statistics, and gives the faults of their
    /// scripts. It comes before [`save`](Self::save), which stores how much has been counted.
    pub fn count(&mut self, scripts: &[AchievementScript], store: &mut Store) -> Vec<Diagnostic> {
        let is_due = std::mem::take(&mut self.saving.is_uncounted);
        if !is_due || !self.sets_records() || was_entered_late(&self.deal) {
            return Vec::new();
        }
        let (level, tally) = (self.level.kind(), self.account.tally.clone());
        let facts = GameFacts {
            level: &level,
            tally: &tally,
            stars: self.stars(),
            unaided: self.aids().were_used() == Some(false),
        };
        let mut faults = Vec::new();
        for script in scripts.iter().filter(|it| it.watches(&self.level)) {
            let (values, fault) = script.declared.measure_game(&mut self.game, facts);
            faults.extend(fault.map(|fault| script.explain(&fault)));
            for (statistic, value) in values {
                let key = &statistic.key;
                match statistic.keeps_most {
                    true => store.raise_statistic(key, value),
                    false => store.add_to_statistic(key, self.account.count(key, value)),
                }
            }
        }
        faults
    }
}
