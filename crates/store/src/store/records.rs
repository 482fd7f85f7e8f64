//! All of the player's records at once, and the statistics and achievements.

use gridfall_content::LevelId;

use super::Store;
use crate::trophies::Trophies;
use crate::writer::Job;
use crate::{Days, Record};

impl Store {
    /// Each level that has a record.
    pub fn records(&self) -> impl Iterator<Item = (&LevelId, &Record)> {
        let keys = self.keys.iter();
        keys.filter_map(|(level, key)| Some((level, self.progress.levels.get(key)?)))
    }

    /// Rises whenever [`records`](Self::records) or [`days`](Self::days) may have changed.
    pub fn records_version(&self) -> u64 {
        self.records_version
    }

    /// The days on which a daily board was played.
    pub fn days(&self, level: &LevelId) -> Days {
        let stored = (self.keys.get(level)).and_then(|key| self.progress.days.get(key));
        let dated = stored.into_iter().flatten();
        let dated = dated.filter_map(|(day, record)| Some((day.parse().ok()?, record.clone())));
        Days(dated.collect())
    }

    /// A statistic that is counted in play.
    pub fn statistic(&self, key: &str) -> i64 {
        let stored = self.progress.trophies.statistics.get(key);
        stored.copied().unwrap_or_default()
    }

    /// Adds to a statistic that is a sum.
    pub fn add_to_statistic(&mut self, key: &str, amount: i64) {
        if amount > 0 {
            self.progress.trophies.add(key, amount);
            self.send(Job::Count(key.into(), amount));
        }
    }

    /// Offers a value to a statistic that keeps the highest.
    pub fn raise_statistic(&mut self, key: &str, value: i64) {
        if value > self.statistic(key) {
            self.change_trophies(|trophies| trophies.raise(key, value));
        }
    }

    /// The date on which an achievement was earned, such as `2026-12-25`.
    pub fn achievement(&self, key: &str) -> Option<&str> {
        (self.progress.trophies.achievements.get(key)).map(String::as_str)
    }

    /// Notes an achievement as earned today, unless it has been before.
    pub fn earn(&mut self, key: &str) {
        let today = jiff::ZonedDateTime::now().date().to_string();
        self.change_trophies(|trophies| trophies.earn(key, &today));
    }

    fn change_trophies(&mut self, change: impl FnOnce(&mut Trophies)) {
        let mut news = Trophies::default();
        change(&mut news);
        self.progress.trophies.merge(&news);
        self.send(Job::Trophies(news));
    }
}
