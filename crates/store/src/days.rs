//! The days on which a daily board was played.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::Record;

/// A level's record for each day on which the player finished it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Days(pub BTreeMap<Date, Record>);

impl Days {
    /// The days in a row up to `today`. A streak lasts until a whole day has been missed.
    pub fn streak(&self, today: Date) -> usize {
        let is_played = |day: &Date| self.0.contains_key(day);
        let last = Some(today).filter(is_played).or(today.yesterday().ok());
        let back = std::iter::successors(last, |day| day.yesterday().ok());
        back.take_while(is_played).count()
    }

    /// The most days in a row that there have been.
    pub fn longest_streak(&self) -> usize {
        let days: Vec<_> = self.0.keys().collect();
        let runs = days.chunk_by(|day, next| day.tomorrow().ok() == Some(**next));
        runs.map(<[_]>::len).max().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_crosses_the_year_and_ends_with_a_missed_day() {
        let date = |text: &str| text.parse::<Date>().unwrap();
        let played = "2026-12-20 2026-12-21 2026-12-22 2026-12-31 2027-01-01".split(' ');
        let days = Days(played.map(|day| (date(day), Record::default())).collect());
        let on = ["2026-12-30", "2027-01-01", "2027-01-02", "2027-01-03"];
        assert_eq!(on.map(|day| days.streak(date(day))), [0, 2, 2, 0]);
        assert_eq!(days.longest_streak(), 3);
    }
}
