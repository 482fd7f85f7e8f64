//! Which level a record or a saved game belongs to, once files have been renamed or edited.
//!
//! A record and a save are filed under a key, which is the level's path at the time that it was
//! first played and never changes. Beside each key, `progress.json` notes what its level looked
//! like when it was last seen. [`assign`] pairs those notes with the levels as they now are. It
//! tries the surest [rule](RULES) on every key first, then the next on what is left, and gives no
//! level two keys. A key that finds no level keeps its record, in case the level comes back.

use std::collections::BTreeMap;

use gridfall_content::{LevelId, LevelIdentity};
use serde::{Deserialize, Serialize};

/// What a record and a saved game are filed under.
pub(crate) type Key = String;

/// A level as it was last seen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Seen {
    /// When, in milliseconds since 1970. Of two running copies' notes the later wins. It is 0
    /// for a key without a note, of which only the path is known.
    pub(crate) at: i64,
    pub(crate) level: LevelId,
    /// Its `id` key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    /// Its `name` key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// A hash of what it plays, in hexadecimal. A file that cannot be read has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    content: Option<String>,
}

impl Seen {
    pub(crate) fn of(identity: &LevelIdentity) -> Self {
        Self {
            at: 0,
            level: identity.level.clone(),
            id: identity.id.clone(),
            name: identity.name.clone(),
            content: identity.content.map(|hash| format!("{hash:016x}")),
        }
    }

    /// A level of which only the path is known, and perhaps the name that a save shows.
    pub(crate) fn only_at(level: LevelId, name: Option<&str>) -> Self {
        Self {
            at: 0,
            level,
            id: None,
            name: name.map(Into::into),
            content: None,
        }
    }

    /// Whether they say the same, whenever they were seen.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (&self.level, &self.id) == (&other.level, &other.id) && self.is_copy_of(other)
    }

    /// Whether `now`, which [`assign`] has paired with this, is surely the same level. One without
    /// a name or an id that has become a copy of one of the `others` may be that one passing
    /// through, as when two files are exchanged by copying.
    pub(crate) fn is_surely<'a>(
        &self,
        now: &Self,
        mut others: impl Iterator<Item = &'a Self>,
    ) -> bool {
        let is_labelled = now.id.is_some() || now.name.is_some();
        now.content.is_some()
            && (is_labelled
                || self.content.is_none()
                || self.content == now.content
                || !others.any(|other| other.level != now.level && other.is_copy_of(now)))
    }

    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        (&self.name, &self.content) == (&other.name, &other.content)
    }

    pub(crate) fn has_same_id(&self, other: &Self) -> bool {
        // A level without an id has its path as one.
        let is_path_of =
            |id: &str, seen: &Self| matches!(&seen.level, LevelId::Named(path) if path == id);
        match (&self.id, &other.id) {
            (Some(id), Some(other)) => id == other,
            (Some(id), None) => is_path_of(id, other),
            (None, Some(id)) => is_path_of(id, self),
            (None, None) => false,
        }
    }

    fn has_other_id(&self, other: &Self) -> bool {
        self.id.is_some() && other.id.is_some() && self.id != other.id
    }

    fn has_same_name(&self, other: &Self) -> bool {
        self.name.is_some() && self.name == other.name
    }

    fn pack(&self) -> Option<&str> {
        let LevelId::Named(name) = &self.level else {
            return None;
        };
        Some(name.rsplit_once('/').map_or("", |(pack, _)| pack))
    }
}

/// The levels as they now are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Levels {
    pub(crate) known: BTreeMap<LevelId, Seen>,
    /// Every level of the data folder is known, so that one which is not has gone.
    pub(crate) has_all_named: bool,
}

impl Levels {
    pub(crate) fn all(identities: &[LevelIdentity]) -> Self {
        let known = identities
            .iter()
            .map(|level| (level.level.clone(), Seen::of(level)));
        Self {
            known: known.collect(),
            has_all_named: true,
        }
    }

    /// Where the level that was `then` now is.
    pub(crate) fn find(&self, then: Seen) -> Option<LevelId> {
        assign(&BTreeMap::from([(Key::new(), then)]), self)
            .into_keys()
            .next()
    }

    /// Whether it would know of a level at this path, if there were one.
    pub(crate) fn covers(&self, level: &LevelId) -> bool {
        self.has_all_named && matches!(level, LevelId::Named(_))
    }
}

/// A key's note, a level that may be its own, and what else the rules go by.
struct Pairing<'a> {
    then: &'a Seen,
    now: &'a Seen,
    levels: &'a Levels,
    notes: &'a BTreeMap<Key, Seen>,
}

impl Pairing<'_> {
    fn is_compatible(&self) -> bool {
        !self.then.has_other_id(self.now)
    }

    /// The level at the note's own path.
    fn in_place(&self) -> Option<&Seen> {
        self.levels.known.get(&self.then.level)
    }

    /// Whether the level may have left its path. One that is still there under its name has only
    /// been edited, unless what is there is a level that another key knows.
    fn may_have_moved(&self) -> bool {
        let is_anothers = |there: &Seen| self.notes.values().any(|note| note.is_copy_of(there));
        let is_edited = |there: &Seen| there.has_same_name(self.then) && !is_anothers(there);
        self.levels.covers(&self.then.level) && !self.in_place().is_some_and(is_edited)
    }
}

enum Where {
    SamePath,
    Anywhere,
}

/// The rules, surest first.
#[allow(clippy::type_complexity)]
const RULES: [(Where, fn(&Pairing) -> bool); 7] = [
    // An id decides.
    (Where::SamePath, |pair| pair.then.has_same_id(pair.now)),
    (Where::Anywhere, |pair| pair.then.has_same_id(pair.now)),
    // Untouched but for its id, or too broken to tell.
    (Where::SamePath, |pair| {
        pair.then.is_copy_of(pair.now) || pair.now.content.is_none()
    }),
    // Renamed or moved.
    (Where::Anywhere, |pair| {
        pair.then.content.is_some()
            && pair.then.is_copy_of(pair.now)
            && pair.is_compatible()
            && pair.may_have_moved()
    }),
    // Edited, or given another name.
    (Where::SamePath, |pair @ Pairing { then, now, .. }| {
        then.content.is_some()
            && (then.name == now.name || then.content == now.content)
            && pair.is_compatible()
    }),
    // Renamed within its pack, and edited too.
    (Where::Anywhere, |pair @ Pairing { then, now, .. }| {
        then.has_same_name(now)
            && then.pack() == now.pack()
            && pair.is_compatible()
            && pair.may_have_moved()
    }),
    // Only the path is known.
    (Where::SamePath, |pair| pair.then.content.is_none()),
];

/// The key of each level that has one.
pub(crate) fn assign(notes: &BTreeMap<Key, Seen>, levels: &Levels) -> BTreeMap<LevelId, Key> {
    let mut keys = BTreeMap::new();
    let mut open: Vec<_> = notes.iter().collect();
    // Where two keys fit one level equally well, the one seen last has it.
    open.sort_by_key(|(_, note)| std::cmp::Reverse(note.at));
    for (place, fits) in &RULES {
        open.retain(|&(key, then)| {
            let is_free_and_fits = |now: &&Seen| {
                fits(&Pairing {
                    then,
                    now,
                    levels,
                    notes,
                }) && !keys.contains_key(&now.level)
            };
            let found = match place {
                Where::SamePath => levels.known.get(&then.level).filter(is_free_and_fits),
                Where::Anywhere => levels.known.values().find(is_free_and_fits),
            };
            found
                .map(|now| keys.insert(now.level.clone(), key.clone()))
                .is_none()
        });
    }
    // A level outside the data folder is taken to be where it was, until it is opened.
    for (key, note) in open {
        if !levels.covers(&note.level) && !levels.known.contains_key(&note.level) {
            keys.entry(note.level.clone()).or_insert(key.clone());
        }
    }
    keys
}

/// Where the level that was `then` is among `levels`, which are all those of the data folder.
pub fn find_level(then: &LevelIdentity, levels: &[LevelIdentity]) -> Option<LevelId> {
    Levels::all(levels).find(Seen::of(then))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads `PATH ID NAME CONTENT`, with `-` for what is missing.
    fn seen(text: &str) -> Seen {
        let mut words = text
            .split(' ')
            .map(|word| (word != "-").then(|| word.to_owned()));
        let mut next = || words.next().unwrap();
        Seen {
            at: 1,
            level: next().unwrap().into(),
            id: next(),
            name: next(),
            content: next(),
        }
    }

    /// For each level that there was, its path now.
    fn follow(then: &str, now: &str) -> String {
        let notes: BTreeMap<_, _> = then
            .split(", ")
            .map(seen)
            .map(|note| (note.level.to_string(), note))
            .collect();
        let known = now
            .split(", ")
            .map(seen)
            .map(|level| (level.level.clone(), level));
        let keys = assign(
            &notes,
            &Levels {
                known: known.collect(),
                has_all_named: true,
            },
        );
        let path = |key| keys.iter().find(|(_, found)| *found == key);
        let paths = notes
            .keys()
            .map(|key| path(key).map_or("-".into(), |(path, _)| path.to_string()));
        paths.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_key_finds_its_own_level_or_none() {
        for (what, then, now, paths) in [
            ("untouched", "1 - A a, 2 - B b", "1 - A a, 2 - B b", "1 2"),
            ("exchanged", "1 - A a, 2 - B b", "1 - B b, 2 - A a", "2 1"),
            (
                "exchanged, without names",
                "1 - - a, 2 - - b",
                "1 - - b, 2 - - a",
                "2 1",
            ),
            (
                "exchanged, with one name",
                "1 - A a, 2 - A b",
                "1 - A b, 2 - A a",
                "2 1",
            ),
            (
                "exchanged and edited",
                "1 - A a, 2 - B b",
                "1 - B y, 2 - A x",
                "2 1",
            ),
            (
                "one put in front",
                "1 - - a, 2 - - b",
                "1 - - n, 2 - - a, 3 - - b",
                "2 3",
            ),
            ("one taken out", "1 - A a, 2 - B b", "1 - B b", "- 1"),
            ("moved to another pack", "p/1 - A a", "q/1 - A a", "q/1"),
            ("a namesake in another pack", "p/1 - A a", "q/1 - A x", "-"),
            ("edited", "1 - A a, 2 - - b", "1 - A x, 2 - - y", "1 2"),
            ("edited, beside a copy", "1 - A a", "0 - A a, 1 - A x", "1"),
            ("copied", "1 - A a", "0 - A a, 1 - A a", "1"),
            ("given another name", "1 - A a", "1 - Z a", "1"),
            ("replaced", "1 - A a", "1 - Z z", "-"),
            ("broken", "1 - A a", "0 - A a, 1 - - -", "1"),
            (
                "all changed but the id",
                "1 i A a",
                "1 - A a, q/9 i Z z",
                "q/9",
            ),
            ("given an id", "1 - A a", "1 i A x", "1"),
            ("its old path as its id", "p/1 - A a", "q/9 p/1 Z z", "q/9"),
            ("its id half typed", "1 i A a", "1 it A a", "1"),
            ("another id", "1 i A a", "1 j A x, 2 k A a", "-"),
            ("known only by its path", "1 - - -", "1 - A a", "1"),
            (
                "its path taken by a known level",
                "1 - - -, 2 - B b",
                "1 - B b",
                "- 1",
            ),
            (
                "known by a save's name",
                "1 - - -, 2 - B -",
                "1 - B b, 2 - A a",
                "- 1",
            ),
            ("outside the data folder", "file:x - A a", "1 - A a", "x"),
        ] {
            assert_eq!(follow(then, now), paths, "{what}");
        }
    }
}
