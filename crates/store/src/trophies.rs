//! The statistics and achievements in `progress.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Statistics only rise, and achievements only come, so two copies merge like records do. But
/// sums must not lose what both have added: a copy writes those as [additions](Self::add).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Trophies {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) statistics: BTreeMap<String, i64>,
    /// The date on which each was earned.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) achievements: BTreeMap<String, String>,
}

impl Trophies {
    pub(crate) fn is_empty(&self) -> bool {
        self.statistics.is_empty() && self.achievements.is_empty()
    }

    pub(crate) fn add(&mut self, key: &str, amount: i64) {
        let total = self.statistics.entry(key.into()).or_default();
        *total = total.saturating_add(amount);
    }

    pub(crate) fn raise(&mut self, key: &str, value: i64) {
        let most = self.statistics.entry(key.into()).or_default();
        *most = value.max(*most);
    }

    pub(crate) fn earn(&mut self, key: &str, date: &str) {
        if (self.achievements.get(key)).is_none_or(|known| date < known.as_str()) {
            self.achievements.insert(key.into(), date.into());
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for (key, &value) in &other.statistics {
            self.raise(key, value);
        }
        for (key, date) in &other.achievements {
            self.earn(key, date);
        }
    }
}
