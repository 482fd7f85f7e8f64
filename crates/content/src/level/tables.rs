//! The forms of the keys that hold tables: `[[spawns]]`, `[[tutorial]]` and `boosters`.

use std::collections::BTreeMap;

use gridfall_core::{Move, ParseError, SpawnRule, TutorialStep};
use serde_json::{Value as Json, json};
use toml_edit::{Item as Toml, value};

use super::described::ValueShape;
use super::forms::{CellPosition, Form, List, Optional, Text, Whole};
use super::keys::{Key, key_of};
use super::read::{MOVE_UP, Reading};
use super::schema::{TableSchema, one_or_many};
use crate::document::Item;

const MOST_TABLES: usize = 64;
const MOST_NAMES: usize = 256;

/// A list of tables, or just one, that all have these keys.
pub(super) struct Tables<T> {
    keys: Vec<Key<T>>,
    example: &'static str,
}

#[rustfmt::skip]
pub(super) fn spawn_rules() -> Tables<SpawnRule> {
    let count = |least| Optional(Whole(least..=u32::MAX));
    let keys: Vec<Key<SpawnRule>> = vec![
        key_of("at", Optional(List::of(CellPosition, "[\"0,0\", \"1,0\"]")), |rule: &mut SpawnRule| &mut rule.at)
            .means("The spawners that this is for. By default all."),
        key_of("queue", Tokens, |rule: &mut SpawnRule| &mut rule.queue)
            .means("The first pieces to enter at each of them, in order."),
        key_of("weights", Weights, |rule: &mut SpawnRule| &mut rule.weights)
            .means("What is drawn from after those: pieces, each with its weight."),
        key_of("piece", Optional(Token), |rule: &mut SpawnRule| &mut rule.piece)
            .means("A piece that enters whenever the limits below allow it."),
        key_of("every", count(1), |rule: &mut SpawnRule| &mut rule.every)
            .means("The moves from the start to the first, and from each to the next."),
        key_of("chance", Optional(Whole(1..=100)), |rule: &mut SpawnRule| &mut rule.chance)
            .means("Of a hundred refills that could be the piece, how many are."),
        key_of("least", count(0), |rule: &mut SpawnRule| &mut rule.least)
            .means("With fewer than this on the board, one enters at once."),
        key_of("most", count(1), |rule: &mut SpawnRule| &mut rule.most)
            .means("The most on the board at once."),
        key_of("total", count(1), |rule: &mut SpawnRule| &mut rule.total)
            .means("The most that enter in one game."),
    ];
    Tables { keys, example: "`[[spawns]]`, with piece = \"?:bomb\" below it" }
}

#[rustfmt::skip]
pub(super) fn tutorial_steps() -> Tables<TutorialStep> {
    let keys: Vec<Key<TutorialStep>> = vec![
        key_of("text", Text, |step: &mut TutorialStep| &mut step.text)
            .means("The line that it says."),
        key_of("move", Optional(MoveText), |step: &mut TutorialStep| &mut step.only_move)
            .means("The only move that it allows, such as `3,4-4,4`. By default any."),
        key_of("cells", List::of(CellPosition, "[\"0,0\", \"1,0\"]"), |step: &mut TutorialStep| &mut step.cells)
            .means("The cells that it lights, besides those of its move."),
    ];
    Tables { keys, example: "`[[tutorial]]`, with text and move below it" }
}

impl<T: Clone + Default + PartialEq + 'static> Tables<T> {
    fn read_one(&self, item: &Item, reading: &mut Reading) -> Option<T> {
        let (mut table, mut read) = (item.table(self.example)?, T::default());
        for key in &self.keys {
            if let Some(item) = table.get(key.name) {
                key.field.read(&item, reading, &mut read);
            }
        }
        let names: Vec<_> = self.keys.iter().map(|key| key.name).collect();
        for other in table.rest().iter().take(MOST_NAMES) {
            let help = match super::keys::is_key(other.key) {
                true => Some(MOVE_UP.into()),
                false => gridfall_core::suggest_or_list(other.key, &names, "keys"),
            };
            item.document.fault(
                other.key_span.clone(),
                format!("unknown key `{}` in `{}`", other.key, item.key),
                help,
            );
        }
        reading.spans.note_entry(item);
        Some(read)
    }
}

impl<T: Clone + Default + PartialEq + 'static> Form for Tables<T> {
    type Value = Vec<T>;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Vec<T>> {
        let items = item.one_or_many();
        if let Some(extra) = items.get(MOST_TABLES) {
            extra.fault(
                format!("`{}` may have at most {MOST_TABLES} tables", item.key),
                None,
            );
        }
        Some(
            items
                .iter()
                .take(MOST_TABLES)
                .filter_map(|item| self.read_one(item, reading))
                .collect(),
        )
    }

    fn shape(&self) -> ValueShape {
        ValueShape::Tables(self.keys.iter().map(Key::info).collect())
    }

    fn schema(&self) -> Json {
        let add = |table: TableSchema, key: &Key<T>| {
            table.optional(key.name, key.meaning, key.field.schema())
        };
        let table = self.keys.iter().fold(TableSchema::closed(), add);
        one_or_many(table.finish(), json!({ "maxItems": MOST_TABLES }))
    }

    fn print(&self, tables: &Vec<T>) -> Toml {
        let table = |one: &T| {
            let written = self
                .keys
                .iter()
                .filter_map(|key| Some((key.name, key.field.print(&mut one.clone())?)));
            written.collect::<toml_edit::Table>()
        };
        Toml::ArrayOfTables(tables.iter().map(table).collect())
    }
}

/// One piece, or the legend's name for it.
struct Token;

impl Form for Token {
    type Value = String;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<String> {
        let word = Text.read(item, reading)?;
        Some(reading.spans.token_for(word.trim()))
    }

    fn shape(&self) -> ValueShape {
        ValueShape::Token
    }

    fn schema(&self) -> Json {
        Text.schema()
    }

    fn print(&self, token: &String) -> Toml {
        value(token)
    }
}

/// Tokens, in a list or in one text with white space between them. The legend's names stand for theirs.
struct Tokens;

impl Form for Tokens {
    type Value = Vec<String>;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Vec<String>> {
        let texts = item
            .one_or_many()
            .iter()
            .filter_map(Item::text)
            .collect::<Vec<_>>();
        let words = texts.into_iter().flat_map(str::split_whitespace);
        if words.clone().nth(MOST_NAMES).is_some() {
            item.fault(
                format!("`{}` may have at most {MOST_NAMES} pieces", item.key),
                None,
            );
            return None;
        }
        Some(words.map(|word| reading.spans.token_for(word)).collect())
    }

    fn shape(&self) -> ValueShape {
        ValueShape::Tokens
    }

    fn schema(&self) -> Json {
        one_or_many(Text.schema(), json!({}))
    }

    fn print(&self, tokens: &Vec<String>) -> Toml {
        value(tokens.join(" "))
    }
}

/// A table of names, each with a whole number.
pub(crate) struct Counts;

impl Counts {
    pub(crate) fn read_table(item: &Item, example: &str) -> Option<Vec<(String, u32)>> {
        let items = item.table(example)?.rest();
        if let Some(extra) = items.get(MOST_NAMES) {
            extra.fault(
                format!("`{}` may have at most {MOST_NAMES} names", item.key),
                None,
            );
        }
        let entry = |item: &Item| Some((item.key.trim().to_owned(), item.integer(0..=1_000_000)?));
        Some(items.iter().take(MOST_NAMES).filter_map(entry).collect())
    }

    /// Boosters, each with its uses.
    pub(crate) fn read_boosters(item: &Item) -> Option<BTreeMap<String, u32>> {
        let read = Self::read_table(item, "{ hammer = 2, shuffle = 1 }")?;
        Some(
            read.into_iter()
                .map(|(name, uses)| (name.to_lowercase(), uses))
                .collect(),
        )
    }
}

fn inline<'a>(counts: impl Iterator<Item = (&'a String, &'a u32)>) -> Toml {
    Toml::Value(
        counts
            .map(|(name, &count)| (name, i64::from(count)))
            .collect(),
    )
}

impl Form for Counts {
    type Value = BTreeMap<String, u32>;

    fn read(&self, item: &Item, _: &mut Reading) -> Option<Self::Value> {
        Self::read_boosters(item)
    }

    fn schema(&self) -> Json {
        json!({ "type": "object", "maxProperties": MOST_NAMES, "additionalProperties": Whole(0..=1_000_000).schema() })
    }

    fn print(&self, counts: &Self::Value) -> Toml {
        inline(counts.iter())
    }
}

/// Tokens, each with its weight, in the order written.
struct Weights;

impl Form for Weights {
    type Value = Vec<(String, u32)>;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Self::Value> {
        let read = Counts::read_table(item, "{ \"?\" = 9, \"?:bomb\" = 1 }")?;
        Some(
            read.into_iter()
                .map(|(word, weight)| (reading.spans.token_for(&word), weight))
                .collect(),
        )
    }

    fn shape(&self) -> ValueShape {
        ValueShape::Weights
    }

    fn schema(&self) -> Json {
        Counts.schema()
    }

    fn print(&self, weights: &Self::Value) -> Toml {
        inline(weights.iter().map(|(token, weight)| (token, weight)))
    }
}

/// A move, as `run` takes it.
struct MoveText;

impl Form for MoveText {
    type Value = Move;

    fn read(&self, item: &Item, _: &mut Reading) -> Option<Move> {
        let text: String = item.text()?.split_whitespace().collect();
        let help = "write a move as `gridfall run` takes it: 3,4-4,4 or left or hammer@3,4";
        text.parse()
            .map_err(|error: ParseError| item.fault(error.to_string(), Some(help.into())))
            .ok()
    }

    fn shape(&self) -> ValueShape {
        ValueShape::Move
    }

    fn schema(&self) -> Json {
        Text.schema()
    }

    fn print(&self, made: &Move) -> Toml {
        value(made.to_string())
    }
}
