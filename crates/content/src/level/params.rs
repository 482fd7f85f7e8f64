//! The forms whose keys belong to the scripts: `[[goals]]` and `[params]`.

use std::collections::BTreeMap;

use gridfall_core::{Goal, Params, Value};
use serde_json::{Value as Json, json};
use toml::de::DeValue;
use toml_edit::Item as Toml;

use super::forms::Form;
use super::read::{MOVE_UP, Reading};
use super::schema::{TableSchema, one_or_many};
use crate::document::Item;
use crate::limits;

/// A goal's table, or a list of them.
pub(super) struct Goals;

impl Form for Goals {
    type Value = Vec<Goal>;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Vec<Goal>> {
        let items = item.one_or_many();
        if let Some(extra) = items.get(limits::GOALS) {
            extra.fault(
                format!("a level may have at most {} goals", limits::GOALS),
                None,
            );
        }
        let allowed = items.iter().take(limits::GOALS);
        Some(
            allowed
                .filter_map(|item| read_goal(item, reading))
                .collect(),
        )
    }

    fn schema(&self) -> Json {
        // The kind decides which other keys there are, and their types.
        let goal = TableSchema::open()
            .required(
                "kind",
                "A kind that the level's mods declare, such as `collect` or `score`.",
                json!({ "type": "string" }),
            )
            .optional("color", "The colour to collect.", json!({}))
            .optional("count", "How many.", json!({}));
        one_or_many(goal.finish(), json!({ "maxItems": limits::GOALS }))
    }

    fn print(&self, goals: &Vec<Goal>) -> Toml {
        let table = |goal: &Goal| {
            let mut table = toml_edit::Table::from_iter([("kind", &goal.kind)]);
            table.extend(entries(&goal.keys));
            table
        };
        Toml::ArrayOfTables(goals.iter().map(table).collect())
    }
}

fn read_goal(item: &Item, reading: &mut Reading) -> Option<Goal> {
    let mut table = item.table("`[[goals]]`, with kind = \"collect\" below it")?;
    let kind = table.get("kind");
    let rest = table.rest();
    let Some(kind) = kind else {
        let slip = rest
            .iter()
            .find(|other| crate::closest(other.key, ["kind", "type"]).is_some());
        let help = match slip {
            Some(slip) => format!("write `kind` in place of `{}`", slip.key),
            None => "add a line such as kind = \"collect\"".into(),
        };
        let span = slip.map_or(item.span(), |slip| slip.key_span.clone());
        item.document
            .fault(span, "this goal has no `kind`", Some(help));
        return None;
    };
    let mut goal = Goal {
        kind: kind.text()?.trim().to_lowercase(),
        keys: Params::new(),
    };
    let mut spans = BTreeMap::from([("kind".to_owned(), kind.span())]);
    for item in rest {
        let key = item.key.to_lowercase();
        if reading.is_strayed(&key) {
            reading.spans.strayed.push(key.clone());
        }
        if spans.insert(key.clone(), item.whole_span()).is_some() {
            item.fault(
                format!("`{key}` is set twice"),
                Some("remove one of them".into()),
            );
        }
        goal.keys
            .extend(read_value(&item, 1).map(|value| (key, value)));
    }
    reading.spans.goals.push(spans);
    Some(goal)
}

/// A table of any values.
pub(super) struct FreeValues;

impl Form for FreeValues {
    type Value = Params;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Params> {
        let mut items = item.table("`[params]`, with its keys below it")?.rest();
        if let Some(extra) = items.get(limits::PARAMS) {
            extra.fault(
                format!("`[params]` may have at most {} keys", limits::PARAMS),
                None,
            );
            items.truncate(limits::PARAMS);
        }
        for item in items.iter().filter(|item| reading.is_strayed(item.key)) {
            let message = format!(
                "this `{}` is a parameter for the scripts, not the level's own",
                item.key
            );
            let fault = item.document.source.error(item.key_span.clone(), message);
            item.document.push(fault.warning().with_help(MOVE_UP));
        }
        let spans = items
            .iter()
            .map(|item| (item.key.into(), item.whole_span()));
        reading.spans.params = spans.collect();
        let entry = |item: &Item| Some((item.key.into(), read_value(item, 1)?));
        Some(items.iter().filter_map(entry).collect())
    }

    fn schema(&self) -> Json {
        json!({ "type": "object", "maxProperties": limits::PARAMS })
    }

    fn print(&self, params: &Params) -> Toml {
        Toml::Table(entries(params).collect())
    }
}

fn read_value(item: &Item, depth: usize) -> Option<Value> {
    if depth > limits::VALUE_DEPTH {
        item.fault(
            format!("values may be at most {} deep", limits::VALUE_DEPTH),
            None,
        );
        return None;
    }
    match item.raw() {
        DeValue::Boolean(value) => Some(Value::Bool(*value)),
        DeValue::String(text) => Some(Value::Text(text.to_string())),
        DeValue::Datetime(date) => Some(Value::Text(date.to_string())),
        DeValue::Integer(_) => item.integer(i64::MIN..=i64::MAX).map(Value::Int),
        DeValue::Float(text) => {
            let number = text.as_str().parse().ok();
            let number = number.filter(|number: &f64| number.is_finite());
            if number.is_none() {
                item.fault(format!("`{}` must be a finite number", item.key), None);
            }
            number.map(Value::Float)
        }
        DeValue::Array(_) => {
            let items = item.one_or_many();
            let values = items.iter().filter_map(|item| read_value(item, depth + 1));
            Some(Value::List(values.collect()))
        }
        DeValue::Table(_) => {
            let entry = |item: Item| Some((item.key.to_owned(), read_value(&item, depth + 1)?));
            let entries = item.table("")?.rest().into_iter().filter_map(entry);
            Some(Value::Map(entries.collect()))
        }
    }
}

fn entries(values: &Params) -> impl Iterator<Item = (&String, toml_edit::Value)> {
    values.iter().map(|(key, value)| (key, toml_value(value)))
}

pub(super) fn toml_value(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(value) => (*value).into(),
        Value::Int(value) => (*value).into(),
        Value::Float(value) => (*value).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().map(toml_value).collect(),
        Value::Map(map) => entries(map).collect(),
    }
}
