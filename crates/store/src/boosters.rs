//! The earned boosters that the player has spent: `boosters.json`.
//!
//! What was earned follows from the stars, and so is not stored. Each running copy adds what it
//! has spent to the file as it then is, so none undoes another's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::format::{FORMAT, Stored, Unreadable, from_json};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoostersFile {
    format: u64,
    /// By pack, and then by booster. In a change to the file, less than 0 gives some back.
    spent: BTreeMap<String, BTreeMap<String, i64>>,
}

impl Default for BoostersFile {
    fn default() -> Self {
        Self {
            format: FORMAT,
            spent: BTreeMap::new(),
        }
    }
}

impl BoostersFile {
    pub(crate) fn is_empty(&self) -> bool {
        self.spent.is_empty()
    }

    fn get(&self, pack: &str, booster: &str) -> i64 {
        let spent = self.spent.get(pack).and_then(|pack| pack.get(booster));
        spent.copied().unwrap_or_default()
    }

    fn entries(&self) -> impl Iterator<Item = (&str, &str, i64)> {
        self.spent.iter().flat_map(|(pack, boosters)| {
            (boosters.iter()).map(move |(booster, &uses)| (&**pack, &**booster, uses))
        })
    }

    fn add(&mut self, pack: &str, booster: &str, uses: i64) {
        let pack = self.spent.entry(pack.into()).or_default();
        let spent = pack.entry(booster.into()).or_default();
        *spent = spent.saturating_add(uses);
    }

    pub(crate) fn add_all(&mut self, changes: &Self) {
        for (pack, booster, uses) in changes.entries() {
            self.add(pack, booster, uses);
        }
    }
}

/// What a running copy knows to have been spent.
#[derive(Debug, Default)]
pub(crate) struct Spending {
    /// As it was last read or written.
    pub(crate) file: BoostersFile,
    /// This copy's changes that are still on their way there.
    unwritten: BoostersFile,
}

impl Spending {
    pub(crate) fn spent(&self, pack: &str, booster: &str) -> u32 {
        let spent = self
            .file
            .get(pack, booster)
            .saturating_add(self.unwritten.get(pack, booster));
        spent.clamp(0, u32::MAX.into()) as u32
    }

    /// Notes a change, and gives it in the form to write.
    pub(crate) fn spend(&mut self, pack: &str, booster: &str, uses: i64) -> BoostersFile {
        let mut change = BoostersFile::default();
        change.add(pack, booster, uses);
        self.unwritten.add_all(&change);
        change
    }

    /// Takes in the `file` as it is with the `written` changes, and with other copies'.
    pub(crate) fn follow(&mut self, file: BoostersFile, written: &BoostersFile) {
        self.file = file;
        for (pack, booster, uses) in written.entries() {
            self.unwritten.add(pack, booster, -uses);
        }
    }
}

impl Stored for BoostersFile {
    fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        from_json(bytes)
    }
}
