//! The descriptions of a level file that are made from its keys: the JSON Schema for editors,
//! and the table in the manual.

use serde_json::{Value as Json, json};

use super::keys::KEYS;

/// The JSON Schema of a level file.
///
/// It accepts the files that the reader does. It cannot judge what depends on the level's mods or
/// on another key, such as the board's tokens, or tell `5.0` from `5`.
pub fn level_schema() -> String {
    let mut table = TableSchema::closed();
    let mut definitions = serde_json::Map::new();
    for key in KEYS.iter() {
        let default = match key.default {
            "" => String::new(),
            default => format!(" Default: {default}."),
        };
        let reference = json!({ "allOf": [{ "$ref": format!("#/definitions/{}", key.name) }] });
        table = table.optional(key.name, &format!("{}{default}", key.meaning), reference);
        definitions.insert(key.name.into(), key.field.schema());
    }
    let mut schema = table.finish();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Gridfall level".into();
    schema["definitions"] = definitions.into();
    format!("{schema:#}\n")
}

/// The table of keys in `docs/levels.md`.
#[doc(hidden)]
pub fn level_keys_table() -> String {
    let mut table = String::from("| key | meaning | default |\n|---|---|---|\n");
    for key in KEYS.iter() {
        table += &format!("| `{}` | {} | {} |\n", key.name, key.meaning, key.default);
    }
    table
}

/// The schema of a table whose keys may be written in any letter case.
pub(super) struct TableSchema(Json);

impl TableSchema {
    /// A table that may have other keys than those described.
    pub(super) fn open() -> Self {
        Self(json!({ "type": "object" }))
    }

    /// A table that has no other keys.
    pub(super) fn closed() -> Self {
        Self(json!({ "type": "object", "additionalProperties": false }))
    }

    pub(super) fn optional(mut self, key: &str, meaning: &str, mut schema: Json) -> Self {
        // Editors complete the plain spelling, and the pattern lets the others through.
        self.0["patternProperties"][key_pattern(key)] = schema.clone();
        schema["description"] = meaning.into();
        self.0["properties"][key] = schema;
        self
    }

    pub(super) fn required(mut self, key: &str, meaning: &str, schema: Json) -> Self {
        // `required` knows one spelling. This says "not every key is something else".
        let is_absent = json!({ "propertyNames": { "not": { "pattern": key_pattern(key) } } });
        let mut conditions = self.0["allOf"].as_array().cloned().unwrap_or_default();
        conditions.push(json!({ "not": is_absent }));
        self.0["allOf"] = conditions.into();
        self.optional(key, meaning, schema)
    }

    pub(super) fn finish(self) -> Json {
        self.0
    }
}

fn key_pattern(key: &str) -> String {
    format!("^{}$", in_any_case(key))
}

/// A pattern for `word`, which has no punctuation but `_`.
pub(super) fn in_any_case(word: &str) -> String {
    let either = |letter: char| match letter.to_ascii_uppercase() {
        same if same == letter => letter.to_string(),
        capital => format!("[{letter}{capital}]"),
    };
    word.chars().map(either).collect()
}

/// `item`, or a list of them that also meets the conditions in `list`.
pub(super) fn one_or_many(item: Json, mut list: Json) -> Json {
    list["type"] = "array".into();
    list["items"] = item.clone();
    json!({ "anyOf": [list, item] })
}
