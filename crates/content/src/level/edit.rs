//! Writing levels: changing values in an existing one, and setting out a new one.

use gridfall_core::{Setup, Value};
use toml_edit::{DocumentMut, Item, TableLike};

use super::forms::{Seed, seed_value};
use super::params::toml_value;
use super::{Level, LevelFile};
use crate::data::{Role, same_name};
use crate::{Diagnostic, File, write_atomic};

/// One value to set in a level file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// The move limit.
    Moves(u32),
    /// The time limit, in seconds.
    Time(u32),
    /// The seed.
    Seed(u64),
    /// The star thresholds.
    Stars(Vec<i64>),
    /// The `count` of a goal.
    GoalCount {
        /// Which goal, from 0.
        index: usize,
        /// The new count.
        count: i64,
    },
    /// Any key of a goal.
    GoalKey {
        /// Which goal, from 0.
        index: usize,
        /// The key.
        key: String,
        /// Its new value.
        value: Value,
    },
    /// A value in `[params]`.
    Param(String, Value),
    /// Any other top-level key, such as `rules` or `image`.
    Key(String, Value),
}

/// The level `text` with `edits` made, and its comments and layout kept.
pub fn edit_level(text: &str, edits: &[Edit]) -> Result<String, Diagnostic> {
    let mut document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        Diagnostic::error(format!("cannot edit this level: {}", error.message()))
    })?;
    for edit in edits {
        let root: &mut dyn TableLike = document.as_table_mut();
        match edit {
            Edit::Moves(moves) => set(root, "moves", i64::from(*moves).into()),
            Edit::Time(seconds) => set(root, "time", i64::from(*seconds).into()),
            Edit::Seed(seed) => set(root, "seed", seed_value(Seed::Number(*seed))),
            Edit::Stars(stars) => set(root, "stars", stars.iter().copied().collect()),
            Edit::GoalCount { index, count } => set(goal(root, *index)?, "count", (*count).into()),
            Edit::GoalKey { index, key, value } => set(goal(root, *index)?, key, toml_value(value)),
            Edit::Key(key, value) => set(root, key, toml_value(value)),
            Edit::Param(key, value) => {
                let params = root
                    .entry(&spelling(root, "params"))
                    .or_insert(toml_edit::table());
                let params = params
                    .as_table_like_mut()
                    .ok_or(Diagnostic::error("`params` is not a table"))?;
                set(params, key, toml_value(value));
            }
        }
    }
    Ok(document.to_string())
}

impl Level {
    /// Makes `edits` in the level's file, atomically and in the encoding that it has.
    ///
    /// The file is read again first, so that whatever was saved meanwhile is kept.
    pub fn save_edits(&self, edits: &[Edit]) -> Result<(), Diagnostic> {
        let name = self.source.name();
        let path = self.path().ok_or_else(|| {
            Diagnostic::error("this level has no file to write to")
                .in_file(name)
                .with_help("`gridfall new stock` copies the stock files out for editing")
        })?;
        let source = File::read(name.into(), path, Role::Toml, true).text()?;
        let text = edit_level(source.text(), edits).map_err(|fault| fault.in_file(name))?;
        write_atomic(path, &source.encode(&text)).map_err(|error| {
            Diagnostic::error(format!("cannot write this file: {error}")).in_file(name)
        })
    }
}

/// `key` in the letter case that the table has it in.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    let alike = || {
        table
            .iter()
            .map(|(written, _)| written)
            .find(|written| same_name(written, key))
    };
    if table.contains_key(key) {
        key
    } else {
        alike().unwrap_or(key)
    }
    .to_owned()
}

fn set(table: &mut dyn TableLike, key: &str, mut value: toml_edit::Value) {
    let key = spelling(table, key);
    match table.get_mut(&key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = table.insert(&key, Item::Value(value)),
    }
}

fn goal(root: &mut dyn TableLike, index: usize) -> Result<&mut dyn TableLike, Diagnostic> {
    let goals = root.get_mut(&spelling(root, "goals"));
    let goal = goals.and_then(|goals| {
        if goals.is_table_like() && index == 0 {
            Some(goals)
        } else {
            goals.get_mut(index)
        }
    });
    goal.and_then(Item::as_table_like_mut)
        .ok_or_else(|| Diagnostic::error(format!("this level has no goal {}", index + 1)))
}

/// A level file for `setup`, without the keys that have their default.
///
/// It has its mode's own mods. [`Edit::Key`] adds `rules` and other keys that a `Setup` lacks.
pub fn level_toml(name: &str, setup: &Setup, seed: Option<u64>) -> String {
    let mut file = LevelFile::new(setup);
    file.name = Some(name.to_owned());
    file.seed = seed.map(Seed::Number);
    file.into_toml()
}
