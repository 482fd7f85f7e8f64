//! The keys of a level as an editor's forms need them: what each holds, and which files it may name.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde_json::Value as Json;

use super::files::{IMAGE, MASK, SOUND};
use super::keys::{KEYS, Key};
use super::{Level, LevelId};
use crate::data::Role;

/// One key of a level, or of one of its tables.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyInfo {
    /// As it is written.
    pub name: &'static str,
    /// In Markdown.
    pub meaning: &'static str,
    /// In Markdown. It is empty for a key whose default is to have none.
    pub default: &'static str,
    /// What it holds.
    pub shape: ValueShape,
}

/// What a key holds.
#[derive(Clone, Debug, PartialEq)]
pub enum ValueShape {
    /// Any text.
    Text,
    /// `true` or `false`.
    Flag,
    /// A whole number.
    Whole(RangeInclusive<i64>),
    /// A number that may have a fraction.
    Number(RangeInclusive<f64>),
    /// One of these words.
    Choice(Vec<String>),
    /// A cell.
    Cell,
    /// A move, as `run` takes it.
    Move,
    /// A piece.
    Token,
    /// Pieces in order.
    Tokens,
    /// Pieces, each with a whole number.
    Weights,
    /// A list of these.
    List(Box<ValueShape>),
    /// A list of tables with these keys.
    Tables(Vec<KeyInfo>),
    /// Anything else.
    Other,
}

impl ValueShape {
    /// As much as a JSON Schema tells.
    pub(super) fn of(schema: &Json) -> Self {
        let (least, most) = (&schema["minimum"], &schema["maximum"]);
        match (
            schema["type"].as_str(),
            schema["anyOf"][0]["enum"].as_array(),
        ) {
            (Some("string"), _) => Self::Text,
            (Some("boolean"), _) => Self::Flag,
            (Some("integer"), _) => {
                Self::Whole(least.as_i64().unwrap_or(i64::MIN)..=most.as_i64().unwrap_or(i64::MAX))
            }
            (Some("number"), _) => {
                Self::Number(least.as_f64().unwrap_or(f64::MIN)..=most.as_f64().unwrap_or(f64::MAX))
            }
            (_, Some(words)) if schema["anyOf"][2].is_null() => Self::Choice(
                words
                    .iter()
                    .filter_map(|word| Some(word.as_str()?.into()))
                    .collect(),
            ),
            _ => Self::Other,
        }
    }
}

impl<T> Key<T> {
    pub(super) fn info(&self) -> KeyInfo {
        KeyInfo {
            name: self.name,
            meaning: self.meaning,
            default: self.default,
            shape: self.field.shape(),
        }
    }
}

/// Every key of a level, in the order in which they are printed.
pub fn described_level_keys() -> Vec<KeyInfo> {
    KEYS.iter().map(Key::info).collect()
}

/// Whether `key` of a level names a file.
pub fn is_file_key(key: &str) -> bool {
    [IMAGE, MASK, SOUND].iter().any(|places| places.key == key)
}

impl Level {
    /// The files that `key` can name: those beside the level, and then those under `assets/`.
    #[doc(hidden)]
    pub fn files_for(&self, key: &str) -> Vec<String> {
        let Some(places) = [IMAGE, MASK, SOUND]
            .into_iter()
            .find(|places| places.key == key)
        else {
            return Vec::new();
        };
        let roles: &[Role] = if key == SOUND.key {
            &[Role::Sound]
        } else {
            &[Role::Raster, Role::Svg]
        };
        let under = |folder: &str| {
            self.data
                .layers(folder)
                .map(|(path, _)| path.to_owned())
                .collect()
        };
        let beside: BTreeSet<String> = match &self.id {
            LevelId::Named(name) => {
                let (key, _) = self.data.named_level(name).unzip();
                under(
                    key.as_deref()
                        .and_then(|key| key.rsplit_once('/'))
                        .map_or("levels", |it| it.0),
                )
            }
            LevelId::File(path) | LevelId::Picture(path) => {
                let entries = path.parent().and_then(|folder| folder.read_dir().ok());
                let entries = entries.into_iter().flatten().flatten();
                entries
                    .filter_map(|entry| entry.file_name().into_string().ok())
                    .collect()
            }
        };
        let shared: BTreeSet<String> = under(places.in_assets);
        let all = beside.iter().chain(shared.difference(&beside));
        all.filter(|name| Role::of(name).is_some_and(|role| roles.contains(&role)))
            .cloned()
            .collect()
    }
}
