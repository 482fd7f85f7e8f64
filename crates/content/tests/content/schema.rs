//! The schema accepts what the reader does, and rejects what it rejects.

use std::collections::HashMap;

use gridfall_content::{Data, level_keys_table, level_schema};
use regex_lite::Regex;
use serde_json::Value as Json;

/// A validator for the part of JSON Schema that ours uses. It panics at any other keyword.
struct Validator {
    root: Json,
    patterns: std::cell::RefCell<HashMap<String, Regex>>,
}

impl Validator {
    fn matches(&self, pattern: &str, text: &str) -> bool {
        let mut patterns = self.patterns.borrow_mut();
        let compiled = patterns.entry(pattern.into());
        compiled
            .or_insert_with(|| Regex::new(pattern).unwrap())
            .is_match(text)
    }

    fn accepts(&self, schema: &Json, value: &Json) -> bool {
        let Some(keywords) = schema.as_object() else {
            return schema.as_bool().unwrap();
        };
        keywords
            .iter()
            .all(|(word, rule)| self.holds(schema, word, rule, value))
    }

    fn holds(&self, schema: &Json, keyword: &str, rule: &Json, value: &Json) -> bool {
        let number = |json: &Json| json.as_number().and_then(|number| number.as_i128());
        let count = || rule.as_u64().unwrap() as usize;
        let mut branches = rule.as_array().into_iter().flatten();
        let mut items = value.as_array().into_iter().flatten();
        let mut entries = value.as_object().into_iter().flatten();
        let by_pattern = |key: &str| {
            let patterns = schema["patternProperties"]
                .as_object()
                .into_iter()
                .flatten();
            let fitting = patterns.filter(|(pattern, _)| self.matches(pattern, key));
            fitting.map(|(_, schema)| schema).collect::<Vec<_>>()
        };
        match keyword {
            "$schema" | "title" | "description" | "definitions" => true,
            "$ref" => self.accepts(
                self.root.pointer(&rule.as_str().unwrap()[1..]).unwrap(),
                value,
            ),
            "type" => match rule.as_str().unwrap() {
                "string" => value.is_string(),
                "integer" => number(value).is_some(),
                "number" => value.is_number(),
                "boolean" => value.is_boolean(),
                "array" => value.is_array(),
                "object" => value.is_object(),
                other => panic!("unknown type {other}"),
            },
            "enum" => branches.any(|choice| choice == value),
            "anyOf" => branches.any(|branch| self.accepts(branch, value)),
            "allOf" => branches.all(|branch| self.accepts(branch, value)),
            "not" => !self.accepts(rule, value),
            "minimum" if rule.is_f64() => value.as_f64().is_none_or(|n| Some(n) >= rule.as_f64()),
            "maximum" if rule.is_f64() => value.as_f64().is_none_or(|n| Some(n) <= rule.as_f64()),
            "minimum" => number(value).is_none_or(|n| Some(n) >= number(rule)),
            "maximum" => number(value).is_none_or(|n| Some(n) <= number(rule)),
            "pattern" => value
                .as_str()
                .is_none_or(|text| self.matches(rule.as_str().unwrap(), text)),
            "maxLength" => value
                .as_str()
                .is_none_or(|text| text.chars().count() <= count()),
            "items" => items.all(|item| self.accepts(rule, item)),
            "contains" => !value.is_array() || items.any(|item| self.accepts(rule, item)),
            "minItems" => !value.is_array() || items.count() >= count(),
            "maxItems" => items.count() <= count(),
            "maxProperties" => entries.count() <= count(),
            "propertyNames" => entries.all(|(key, _)| self.accepts(rule, &key.as_str().into())),
            "properties" => {
                entries.all(|(key, of)| rule.get(key).is_none_or(|rule| self.accepts(rule, of)))
            }
            "patternProperties" => {
                entries.all(|(key, of)| by_pattern(key).iter().all(|rule| self.accepts(rule, of)))
            }
            "additionalProperties" => entries.all(|(key, of)| {
                schema["properties"].get(key).is_some()
                    || !by_pattern(key).is_empty()
                    || self.accepts(rule, of)
            }),
            other => panic!("unknown keyword {other}"),
        }
    }
}

/// Values of every shape, good for one key or another or for none. Each key is tried with all.
const VALUES: &str = r#"
true; false; -1; 0; 1; 2; 8; 9; 0x10; 4294967295; 4294967296; 9223372036854775807; 2.5
""; " "; "classic"; "swap"; "a:b"; "a\nb"; "daily"; "DAILY"; " daily"; "7"; "plain"; " Jigsaw "; "jigsw"
"9223372036854775807"; "9223372036854775808"; "9300000000000000000"; "9223372036854775799"
"10000000000000000000"; "18446744073709551615"; "18446744073709551616"; "18500000000000000000"
"+09223372036854775808"; "20000000000000000000"; "? ?\n? ?"
[]; [""]; ["", "? ?"]; ["classic", "jelly"]; ["classic", 7]; [8]; [8, 6]; [1, 8]; [16, 17]; [8, 2.5]
[1, 2, 3]; [1, 2, 3, 4]; [-5]; [[]]; [true]
["0,0"]; [" 15 , 15 "]; ["1 5,+03"]; ["16,0"]; ["0,20"]; ["-1,0"]; ["1,2,3"]; ["1"]; [","]
[[0, 15]]; [[20, 1]]; [[1, 16]]; [[-1, 0]]; [[1]]; [[1, 2, 3]]; [["1", "2"]]
[["1,1", [2, 2]]]; [["1,1", "2,20"]]; [["1,1", "2,2", "3,3"]]; [{ from = "1,1", to = [2, 2] }]
[{ FROM = "1,1", To = "2,2" }]; [{ from = "1,1" }]; [{ from = "1,1", to = "2,2", by = 1 }]
{ from = "1,1", to = "2,2" }; [{ from = "1,1", to = 3 }]
"up"; " LEFT "; "sideways"; "v >\n^ #"; ["vv", "<>"]; ["red", "B"]; ["red", "pink"]; ["red"]
["1,1-2,1"]; ["1,1-2,1-3,1"]; ["1,1-2,20"]; [["1,1", "2,1"]]; { hammer = 2 }; { hammer = -1 }
[{ queue = "R G", at = ["0,0"] }]; { piece = "R", Every = 2 }; { piece = "R", chance = 101 }
[{ weights = { R = 1 } }]; [{ text = "a", move = "1,1-2,1", cells = [[0, 0]] }]; [{ text = 1 }]
{}; [{}]; { kind = "score" }; [{ Kind = "score", count = "any" }]; [{ kind = 3 }]; [{ type = "score" }]
{ J = "?+jelly" }; { "J K" = "?" }; { "J+" = "?" }; { "" = "?" }; { J = 1 }; { a = [1, { b = 2.5 }] }
"#;

/// Whether the reader takes `text`. A name that leads nowhere is not a fault in the file's form,
/// and nor is what the rules have against the level once it has been read.
fn is_read(text: &str) -> bool {
    const LATER: [&str; 4] = [
        "there is no ",
        "unknown mod",
        "outside the folders",
        "cells stand apart",
    ];
    let is_later = |message: &str| LATER.iter().any(|words| message.contains(words));
    match Data::stock().level_from_text("a", text) {
        Ok(_) => true,
        Err(faults) => faults
            .iter()
            .all(|fault| !fault.is_error() || is_later(&fault.message)),
    }
}

#[test]
fn the_schema_and_the_reader_agree_on_every_key_with_every_value() {
    let validator = Validator {
        root: serde_json::from_str(&level_schema()).unwrap(),
        patterns: Default::default(),
    };
    let many =
        |count, item: fn(usize) -> String| (0..count).map(item).collect::<Vec<_>>().join(", ");
    let mut values: Vec<String> = VALUES
        .split([';', '\n'])
        .map(|value| value.trim().into())
        .collect();
    values.retain(|value| !value.is_empty());
    values.extend([8, 9].map(|n| format!("[{}]", many(n, |_| "{ kind = 'score' }".into()))));
    values.extend([256, 257].map(|n| format!("{{ {} }}", many(n, |n| format!("k{n} = '?'")))));
    values.extend([200, 201].map(|n| format!("'{}'", "é".repeat(n))));
    let keys = validator.root["properties"].as_object().unwrap().keys();
    let mut disagreements = Vec::new();
    for key in keys.map(String::as_str).chain(["colours"]) {
        let mut accepted = 0;
        for (index, value) in values.iter().enumerate() {
            let spelling = if index % 3 == 0 {
                key.to_uppercase()
            } else {
                key.into()
            };
            let text = format!("{spelling} = {value}");
            let file = serde_json::to_value(text.parse::<toml::Table>().unwrap()).unwrap();
            let is_valid = validator.accepts(&validator.root, &file);
            accepted += usize::from(is_valid);
            if is_valid != is_read(&text) {
                disagreements.push(format!("{text}: the schema says {is_valid}"));
            }
        }
        assert_eq!(
            accepted > 0,
            key != "colours",
            "add a good value for `{key}`"
        );
    }
    assert!(disagreements.is_empty(), "{disagreements:#?}");
}

/// Fails unless the page `name` is as `refresh` would make it.
fn assert_current(name: &str, refresh: impl Fn(&str) -> String) {
    let path = format!("{}/../../docs/{name}", env!("CARGO_MANIFEST_DIR"));
    let stored = std::fs::read_to_string(&path)
        .unwrap()
        .replace("\r\n", "\n");
    if std::env::var_os("GRIDFALL_UPDATE_DOCS").is_some() {
        return std::fs::write(path, refresh(&stored)).unwrap();
    }
    assert!(
        stored == refresh(&stored),
        "docs/{name} is stale: run `./dev docs`"
    );
}

#[test]
fn the_schema_in_the_docs_is_current() {
    assert_current("level.schema.json", |_| level_schema());
}

#[test]
fn the_table_of_keys_in_the_manual_is_current() {
    assert_current("levels.md", |page| {
        let (before, table) = page.split_once("| key | meaning | default |").unwrap();
        let (_, after) = table.split_once("\n\n").unwrap();
        format!("{before}{}\n{after}", level_keys_table())
    });
}
