//! The player's best on each level: `progress.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::format::{FORMAT, Stored, Unreadable, from_json};
use crate::identity::{Key, Seen};
use crate::trophies::Trophies;

/// The best of all games of one level. Each figure may come from another game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub won: bool,
    /// 0 to 3.
    pub stars: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_score: Option<i64>,
    /// Of the games won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fewest_moves: Option<u32>,
    /// Of the games won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_time_ms: Option<u64>,
    /// The furthest stage of a run that has been reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_stage: Option<i64>,
    /// The date of the daily board that these figures are for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day: Option<String>,
    /// The same figures, of the games that used no undo, hint or booster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unaided: Option<Box<Record>>,
    /// And of those that did. A figure in neither is from a release that did not tell them apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aided: Option<Box<Record>>,
}

impl Record {
    /// One game's record, filed by whether it `used_aids`, if that is known.
    #[must_use]
    pub fn of_kind(mut self, used_aids: Option<bool>) -> Self {
        let figures = Self {
            day: None,
            ..self.clone()
        };
        match used_aids.filter(|_| self.has_best()) {
            Some(true) => self.aided = Some(figures.into()),
            Some(false) => self.unaided = Some(figures.into()),
            None => {}
        }
        self
    }

    /// Whether the player has set any figure. A win by auto-play sets none.
    pub fn has_best(&self) -> bool {
        self.stars > 0 || self.best_score.is_some() || self.best_time_ms.is_some()
    }

    /// Whether the best used aids, if that is known. The best is the score; or without one the
    /// fewest moves; or else the time. One that was also reached without aids did not need them.
    pub fn best_used_aids(&self) -> Option<bool> {
        let has_best = |kind: &Option<Box<Self>>| {
            kind.as_ref().is_some_and(|it| match self {
                _ if self.best_score.is_some_and(|score| score != 0) => {
                    it.best_score == self.best_score
                }
                _ if self.fewest_moves.is_some() => it.fewest_moves == self.fewest_moves,
                _ => it.best_time_ms == self.best_time_ms,
            })
        };
        match has_best(&self.unaided) {
            true => Some(false),
            false => has_best(&self.aided).then_some(true),
        }
    }

    /// The better of each figure, or the later day's record. The order in which records are
    /// merged never matters, so any number of copies can share the file.
    pub(crate) fn merged(&self, other: &Self) -> Self {
        fn least<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
            a.into_iter().chain(b).min()
        }
        let both = |a: &Option<Box<Self>>, b: &Option<Box<Self>>| match (a, b) {
            (Some(a), Some(b)) => Some(a.merged(b).into()),
            _ => a.clone().or_else(|| b.clone()),
        };
        if self.day != other.day {
            return if self.day > other.day { self } else { other }.clone();
        }
        Self {
            won: self.won || other.won,
            stars: self.stars.max(other.stars),
            best_score: self.best_score.max(other.best_score),
            fewest_moves: least(self.fewest_moves, other.fewest_moves),
            best_time_ms: least(self.best_time_ms, other.best_time_ms),
            best_stage: self.best_stage.max(other.best_stage),
            day: self.day.clone(),
            unaided: both(&self.unaided, &other.unaided),
            aided: both(&self.aided, &other.aided),
        }
    }

    /// Whether it says nothing.
    pub(crate) fn is_blank(&self) -> bool {
        *self
            == Self {
                day: self.day.clone(),
                ..Self::default()
            }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProgressFile {
    format: u64,
    pub(crate) levels: BTreeMap<Key, Record>,
    /// The level that each key stands for, saved games' keys too.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) seen: BTreeMap<Key, Seen>,
    /// For a daily board, the record of each date. `levels` has only the last.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) days: BTreeMap<Key, BTreeMap<String, Record>>,
    #[serde(default, skip_serializing_if = "Trophies::is_empty")]
    pub(crate) trophies: Trophies,
}

impl Default for ProgressFile {
    fn default() -> Self {
        Self {
            format: FORMAT,
            levels: BTreeMap::new(),
            seen: BTreeMap::new(),
            days: BTreeMap::new(),
            trophies: Trophies::default(),
        }
    }
}

impl ProgressFile {
    /// Merges `record` in, and says whether that changed anything.
    pub(crate) fn add(&mut self, key: &Key, record: &Record) -> bool {
        let known = self.levels.entry(key.clone()).or_default();
        let merged = known.merged(record);
        let is_news = std::mem::replace(known, merged) != *known;
        let day = record.day.as_ref().filter(|_| record.has_best());
        day.is_some_and(|day| self.add_day(key, day, record)) || is_news
    }

    fn add_day(&mut self, key: &Key, day: &str, record: &Record) -> bool {
        let days = self.days.entry(key.clone()).or_default();
        let known = days.entry(day.into()).or_default();
        let merged = known.merged(&Record {
            day: None,
            unaided: None,
            aided: None,
            ..record.clone()
        });
        std::mem::replace(known, merged) != *known
    }

    /// Takes `seen` as the note on `key`, unless there is a later one.
    pub(crate) fn note(&mut self, key: &Key, seen: &Seen) {
        if self.seen.get(key) < Some(seen) {
            self.seen.insert(key.clone(), seen.clone());
        }
    }

    /// Merges all of `other` in, and says whether that changed a record.
    pub(crate) fn add_all(&mut self, other: &Self) -> bool {
        let mut is_news = false;
        for (key, record) in &other.levels {
            is_news |= self.add(key, record);
        }
        for (key, days) in &other.days {
            for (day, record) in days {
                is_news |= self.add_day(key, day, record);
            }
        }
        self.trophies.merge(&other.trophies);
        for (key, seen) in &other.seen {
            self.note(key, seen);
        }
        is_news
    }
}

impl Stored for ProgressFile {
    fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        let mut progress: Self = from_json(bytes)?;
        if progress.levels.values().any(|record| record.stars > 3) {
            return Err(Unreadable::damaged("a level has more than three stars"));
        }
        // The first release kept only a daily board's last day.
        let dailies = (progress.levels.iter()).filter(|(_, record)| record.day.is_some());
        let dailies: Vec<_> = dailies.map(|(key, it)| (key.clone(), it.clone())).collect();
        for (key, record) in dailies {
            progress.add(&key, &record);
        }
        Ok(progress)
    }
}

#[cfg(test)]
mod tests {
    use gridfall_core::Rng;

    use super::*;

    #[test]
    fn records_merge_to_the_best_of_each_in_any_order() {
        let mut dice = Rng::new(1);
        let mut record = || {
            let mut maybe = || Some(dice.below(4)).filter(|&number| number > 0);
            Record {
                won: maybe().is_none(),
                stars: maybe().unwrap_or(0) as u8,
                best_score: maybe().map(|number| number as i64 - 2),
                fewest_moves: maybe().map(|number| number as u32),
                best_time_ms: maybe().map(|number| number as u64),
                best_stage: maybe().map(|number| number as i64),
                day: maybe().map(|number| format!("2026-12-0{}", number / 3 + 1)),
                ..Record::default()
            }
            .of_kind(maybe().map(|number| number > 1))
        };
        for _ in 0..500 {
            let (a, b, c) = (record(), record(), record());
            assert_eq!(a.merged(&b), b.merged(&a));
            assert_eq!(a.merged(&b).merged(&c), a.merged(&b.merged(&c)));
            assert_eq!(a.merged(&a), a);
        }
        let of = |score, moves| Record {
            best_score: Some(score),
            fewest_moves: moves,
            ..Record::default()
        };
        assert_eq!(
            of(-5, Some(9))
                .merged(&of(-2, None))
                .merged(&of(-7, Some(4))),
            of(-2, Some(4))
        );
        let on = |day: &str, score| Record {
            day: Some(day.into()),
            ..of(score, None)
        };
        assert_eq!(
            on("2026-12-31", 900).merged(&on("2027-01-01", 5)),
            on("2027-01-01", 5)
        );
    }
}
