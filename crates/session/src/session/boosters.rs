//! Paying for the earned boosters that a game uses.
//!
//! The deal holds the player's stock as it was at the start. A level's own boosters are used
//! first. An undo gives an earned one back, and so does the first move after a restart, unless the
//! game has ended with it.

use std::collections::BTreeMap;

use gridfall_content::LevelId;
use gridfall_core::{Status, Value};
use gridfall_store::Store;

use super::Session;

impl Session {
    /// How many of each earned booster the position has used.
    fn earned_boosters_used(&self) -> BTreeMap<String, u32> {
        let used = |name: &String| {
            let mut actions = self.game.catalog().actions.iter();
            let action = actions.find(|action| action.name.eq_ignore_ascii_case(name))?;
            let count = self.state().recall(&format!("boosters.{}", action.name));
            let count = u32::try_from(count.and_then(Value::as_int)?).ok()?;
            Some(count.saturating_sub(*self.level.setup.boosters.get(name).unwrap_or(&0)))
        };
        let earned = self.deal.earned_boosters.iter();
        earned
            .map(|(name, &stock)| (name.clone(), used(name).unwrap_or(0).min(stock)))
            .collect()
    }

    /// Notes that a continued game has paid for what it used before.
    pub(super) fn count_boosters_as_paid(&mut self) {
        for (name, used) in self.earned_boosters_used() {
            self.saving.boosters.entry(name).or_default().paid = used;
        }
    }

    /// Brings the player's stock into step with the position.
    pub(super) fn pay_for_boosters(&mut self, store: &mut Store) {
        let LevelId::Named(level) = &self.level.id else {
            return;
        };
        let pack = level.rsplit_once('/').unwrap_or_default().0;
        let has_ended = self.state().status() != Status::Playing;
        let is_saved = self.saving.has_begun;
        for (name, used) in self.earned_boosters_used() {
            let payment = self.saving.boosters.entry(name.clone()).or_default();
            // After a restart the old game is still saved, and can go on with all that it has used.
            let least = if is_saved {
                payment.for_good
            } else {
                payment.paid
            };
            let due = used.max(least);
            if due != payment.paid {
                store.spend_boosters(pack, &name, i64::from(due) - i64::from(payment.paid));
            }
            payment.paid = due;
            if has_ended {
                payment.for_good = due;
            }
        }
    }
}
