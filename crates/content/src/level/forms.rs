//! The forms that the values of a level's keys take.
//!
//! A form keeps together three things that must agree: how a value is read, the schema that
//! accepts the same values, and how one is printed.

use std::fmt::Display;
use std::ops::RangeInclusive;

use gridfall_core::{Cell, MAX_SIDE, ParseError};
use serde_json::{Value as Json, json};
use toml::de::DeValue;
use toml_edit::{Item as Toml, value};

use super::described::ValueShape;
use super::read::Reading;
use super::schema::{TableSchema, in_any_case, one_or_many};
use crate::document::{FORMAT, Item};
use crate::limits;

/// One way of writing a value.
pub(super) trait Form: Send + Sync + 'static {
    type Value: PartialEq;

    /// Reads all that it can of `item`, and records a fault on it for the rest.
    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Self::Value>;

    /// The JSON Schema of what [`read`](Self::read) takes without a fault.
    fn schema(&self) -> Json;

    /// What an editor's form is to offer for it.
    fn shape(&self) -> ValueShape {
        ValueShape::of(&self.schema())
    }

    /// Something that reads back as `value`.
    fn print(&self, value: &Self::Value) -> Toml;
}

/// A form for a field that is `None` until it is written.
pub(super) struct Optional<F>(pub(super) F);

impl<F: Form> Form for Optional<F> {
    type Value = Option<F::Value>;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Self::Value> {
        Some(self.0.read(item, reading))
    }

    fn shape(&self) -> ValueShape {
        self.0.shape()
    }

    fn schema(&self) -> Json {
        self.0.schema()
    }

    fn print(&self, value: &Self::Value) -> Toml {
        value
            .as_ref()
            .map_or(Toml::None, |value| self.0.print(value))
    }
}

/// A list whose items have one form.
pub(super) struct List<F> {
    items: F,
    example: &'static str,
    most: Option<usize>,
}

impl<F> List<F> {
    pub(super) fn of(items: F, example: &'static str) -> Self {
        let most = None;
        Self {
            items,
            example,
            most,
        }
    }

    pub(super) fn at_most(self, most: usize) -> Self {
        let most = Some(most);
        Self { most, ..self }
    }
}

impl<F: Form> Form for List<F> {
    type Value = Vec<F::Value>;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Self::Value> {
        let mut items = item.list(self.example)?;
        if let Some(most) = self.most.filter(|&most| items.len() > most) {
            let message = format!("`{}` may have at most {most} values", item.key);
            items[most].fault(message, Some(format!("write it like {}", self.example)));
            items.truncate(most);
        }
        let read = |item| self.items.read(item, reading);
        Some(items.iter().filter_map(read).collect())
    }

    fn shape(&self) -> ValueShape {
        ValueShape::List(self.items.shape().into())
    }

    fn schema(&self) -> Json {
        let mut schema = json!({ "type": "array", "items": self.items.schema() });
        if let Some(most) = self.most {
            schema["maxItems"] = most.into();
        }
        schema
    }

    fn print(&self, items: &Self::Value) -> Toml {
        let print = |item| self.items.print(item).into_value().ok();
        Toml::Value(items.iter().filter_map(print).collect())
    }
}

/// Text, without the white space around it. Blank text counts as none.
pub(super) struct Text;

impl Form for Text {
    type Value = String;

    fn read(&self, item: &Item, _: &mut Reading) -> Option<String> {
        Some(item.text()?.trim().to_owned()).filter(|text| !text.is_empty())
    }

    fn schema(&self) -> Json {
        json!({ "type": "string" })
    }

    fn print(&self, text: &String) -> Toml {
        value(text)
    }
}

/// A level's `id`. It has no `:`, which marks the stored name of a level outside the data folder.
pub(super) struct Id;

impl Form for Id {
    type Value = String;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<String> {
        let text = item.text()?;
        if text.chars().count() > limits::ID_LENGTH
            || text.contains(|c: char| c == ':' || c.is_control())
        {
            let most = limits::ID_LENGTH;
            let message = format!("an `id` is one line of up to {most} characters, without `:`");
            item.fault(message, Some("write it like \"stone-bridge\"".into()));
            return None;
        }
        Text.read(item, reading)
    }

    fn schema(&self) -> Json {
        let pattern = r"^[^:\x00-\x1f\x7f-\x9f]*$";
        json!({ "type": "string", "maxLength": limits::ID_LENGTH, "pattern": pattern })
    }

    fn print(&self, text: &String) -> Toml {
        value(text)
    }
}

/// `true` or `false`.
pub(super) struct Flag;

impl Form for Flag {
    type Value = bool;

    fn read(&self, item: &Item, _: &mut Reading) -> Option<bool> {
        item.boolean()
    }

    fn schema(&self) -> Json {
        json!({ "type": "boolean" })
    }

    fn print(&self, flag: &bool) -> Toml {
        value(*flag)
    }
}

/// A whole number in a range.
pub(super) struct Whole<T>(pub(super) RangeInclusive<T>);

impl<T> Form for Whole<T>
where
    T: Copy + PartialOrd + Display + TryFrom<i128> + Into<i64> + Send + Sync + 'static,
{
    type Value = T;

    fn read(&self, item: &Item, _: &mut Reading) -> Option<T> {
        item.integer(self.0.clone())
    }

    fn schema(&self) -> Json {
        let [least, most]: [i64; 2] = [*self.0.start(), *self.0.end()].map(Into::into);
        json!({ "type": "integer", "minimum": least, "maximum": most })
    }

    fn print(&self, number: &T) -> Toml {
        value(Into::<i64>::into(*number))
    }
}

/// A number of seconds, which may have a fraction. It is kept in milliseconds.
pub(super) struct Seconds;

const SECONDS: RangeInclusive<f64> = 0.001..=3600.0;

impl Form for Seconds {
    type Value = u32;

    fn read(&self, item: &Item, _: &mut Reading) -> Option<u32> {
        let seconds = match item.raw() {
            DeValue::Float(text) => text.as_str().parse().ok(),
            DeValue::Integer(whole) => u32::from_str_radix(whole.as_str(), whole.radix())
                .ok()
                .map(f64::from),
            _ => return item.mismatch("a number of seconds", "`3.5`"),
        };
        let seconds = seconds.filter(|seconds| SECONDS.contains(seconds));
        if seconds.is_none() {
            let (key, least, most) = (item.key, SECONDS.start(), SECONDS.end());
            item.fault(format!("`{key}` must be from {least} to {most}"), None);
        }
        seconds.map(|seconds| (seconds * 1000.0).round() as u32)
    }

    fn schema(&self) -> Json {
        json!({ "type": "number", "minimum": SECONDS.start(), "maximum": SECONDS.end() })
    }

    fn print(&self, milliseconds: &u32) -> Toml {
        value(f64::from(*milliseconds) / 1000.0)
    }
}

/// One of some words, in any letter case.
pub(super) struct Choice<T: 'static>(pub(super) &'static [(&'static str, T)]);

impl<T: Copy + PartialEq + Send + Sync> Form for Choice<T> {
    type Value = T;

    fn read(&self, item: &Item, _: &mut Reading) -> Option<T> {
        item.choice(self.0)
    }

    fn schema(&self) -> Json {
        let names: Vec<_> = self.0.iter().map(|&(name, _)| name).collect();
        let spellings: Vec<_> = names.iter().map(|name| in_any_case(name)).collect();
        let pattern = format!(r"^\s*({})\s*$", spellings.join("|"));
        // Editors offer the first branch for completion.
        json!({ "anyOf": [{ "enum": names }, { "type": "string", "pattern": pattern }] })
    }

    fn print(&self, chosen: &T) -> Toml {
        let named = self.0.iter().find(|(_, choice)| choice == chosen);
        named.map_or(Toml::None, |&(name, _)| value(name))
    }
}

/// The file's format. After a newer one than ours, nothing more is read.
pub(super) struct FormatVersion;

impl Form for FormatVersion {
    type Value = u32;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<u32> {
        reading.is_newer_format = !item.is_known_version(FORMAT);
        Some(FORMAT)
    }

    fn schema(&self) -> Json {
        Whole(1..=FORMAT).schema()
    }

    fn print(&self, version: &u32) -> Toml {
        value(i64::from(*version))
    }
}

/// A mod's name, or a list of them.
pub(super) struct ModNames;

impl Form for ModNames {
    type Value = Vec<String>;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Vec<String>> {
        let mut names = Vec::new();
        for item in item.one_or_many() {
            let Some(name) = item.text() else {
                reading.has_unreadable_mod = true;
                continue;
            };
            names.push(name.to_owned());
            reading.spans.rules.push(item.span());
        }
        Some(names)
    }

    fn schema(&self) -> Json {
        one_or_many(Text.schema(), json!({}))
    }

    fn print(&self, names: &Vec<String>) -> Toml {
        Toml::Value(names.iter().collect())
    }
}

/// What a level asks for as its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seed {
    Number(u64),
    Daily,
}

/// A number, or `"daily"`. TOML's numbers stop at 2^63, so a larger one is written as text.
pub(super) struct SeedForm;

impl Form for SeedForm {
    type Value = Seed;

    fn read(&self, item: &Item, _: &mut Reading) -> Option<Seed> {
        let text = item.raw().as_str().unwrap_or_default();
        if text.eq_ignore_ascii_case("daily") {
            return Some(Seed::Daily);
        }
        let large = text.parse().ok().filter(|&seed| seed > i64::MAX as u64);
        large
            .or_else(|| item.integer(0..=u64::MAX))
            .map(Seed::Number)
    }

    fn schema(&self) -> Json {
        let from_2_63 = digits_between(&(1u64 << 63).to_string(), |digit| (digit + 1, b'9'));
        let to_2_64 = digits_between(&u64::MAX.to_string(), |digit| (b'0', digit - 1));
        let pattern = format!(r"^({}|\+?0*({from_2_63}|{to_2_64}))$", in_any_case("daily"));
        json!({ "anyOf": [
            { "type": "integer", "minimum": 0, "maximum": u64::MAX },
            { "enum": ["daily"] },
            { "type": "string", "pattern": pattern },
        ] })
    }

    fn print(&self, seed: &Seed) -> Toml {
        Toml::Value(seed_value(*seed))
    }
}

pub(super) fn seed_value(seed: Seed) -> toml_edit::Value {
    match seed {
        Seed::Number(seed) => {
            i64::try_from(seed).map_or_else(|_| seed.to_string().into(), Into::into)
        }
        Seed::Daily => "daily".into(),
    }
}

/// A pattern for `bound`, and for the numbers as long as it that lie on one side of it. Such a
/// number shares the first few digits of `bound`, then has one in the range that `beyond` gives
/// for the next, and then has any.
fn digits_between(bound: &str, beyond: fn(u8) -> (u8, u8)) -> String {
    let mut branches = vec![bound.to_owned()];
    // Both bounds start with the only digit that a seed of their length can start with.
    for (at, digit) in bound.bytes().enumerate().skip(1) {
        let (low, high) = beyond(digit);
        if low <= high {
            let (low, high, rest) = (char::from(low), char::from(high), bound.len() - at - 1);
            branches.push(format!("{}[{low}-{high}][0-9]{{{rest}}}", &bound[..at]));
        }
    }
    branches.join("|")
}

/// `[columns, rows]`.
pub(super) struct Size;

const SIDE: Whole<u32> = Whole(2..=MAX_SIDE as u32);

impl Form for Size {
    type Value = (u32, u32);

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<(u32, u32)> {
        let example = "[8, 6], for 8 columns and 6 rows";
        let [columns, rows] = &item.list(example)?[..] else {
            let message = format!("`{}` must be two numbers", item.key);
            item.fault(message, Some(format!("write it like {example}")));
            return None;
        };
        SIDE.read(columns, reading).zip(SIDE.read(rows, reading))
    }

    fn schema(&self) -> Json {
        pair_of(SIDE.schema())
    }

    fn print(&self, &(columns, rows): &(u32, u32)) -> Toml {
        Toml::Value([columns, rows].into_iter().map(i64::from).collect())
    }
}

fn pair_of(item: Json) -> Json {
    json!({ "type": "array", "items": item, "minItems": 2, "maxItems": 2 })
}

/// A cell, as `"x,y"` or `[x, y]`.
pub(super) struct CellPosition;

/// Two numbers from 0 to 15, with white space anywhere.
pub(super) const CELL_PATTERN: &str =
    r"\s*(\+\s*)?(0\s*)*([0-9]|1\s*[0-5])\s*,\s*(\+\s*)?(0\s*)*([0-9]|1\s*[0-5])\s*";

const COORDINATE: Whole<u8> = Whole(0..=MAX_SIDE - 1);

impl Form for CellPosition {
    type Value = Cell;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Cell> {
        let help = "write a cell like \"3,0\": its column and row, from 0 at the top left";
        let fault = |message: String| item.fault(message, Some(help.into()));
        match (item.raw(), &item.one_or_many()[..]) {
            (DeValue::String(text), _) => {
                let text: String = text.split_whitespace().collect();
                let parsed = text.parse();
                parsed
                    .map_err(|error: ParseError| fault(error.to_string()))
                    .ok()
            }
            (_, [x, y]) => {
                let (x, y) = COORDINATE
                    .read(x, reading)
                    .zip(COORDINATE.read(y, reading))?;
                Some(Cell::new(x, y))
            }
            _ => {
                fault("this is not a cell".into());
                None
            }
        }
    }

    fn shape(&self) -> ValueShape {
        ValueShape::Cell
    }

    fn schema(&self) -> Json {
        let text = json!({ "type": "string", "pattern": format!("^{CELL_PATTERN}$") });
        json!({ "anyOf": [text, pair_of(COORDINATE.schema())] })
    }

    fn print(&self, cell: &Cell) -> Toml {
        value(cell.to_string())
    }
}

/// `{ from = CELL, to = CELL }` or `[CELL, CELL]`.
pub(super) struct Portal;

impl Form for Portal {
    type Value = (Cell, Cell);

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<(Cell, Cell)> {
        let example = "{ from = \"2,3\", to = \"5,4\" }";
        let mut cell = |item: &Item| CellPosition.read(item, reading);
        if let [from, to] = &item.one_or_many()[..] {
            return cell(from).zip(cell(to));
        }
        let mut table = item.table(example)?;
        let ends = table.get("from").zip(table.get("to"));
        table.refuse_rest();
        let Some((from, to)) = ends else {
            let help = format!("write it like {example}");
            item.fault("a portal needs `from` and `to`", Some(help));
            return None;
        };
        cell(&from).zip(cell(&to))
    }

    fn schema(&self) -> Json {
        let cell = CellPosition.schema();
        let table = TableSchema::closed()
            .required("from", "Pieces fall out of this cell.", cell.clone())
            .required("to", "They come in at the top of this one.", cell.clone());
        json!({ "anyOf": [table.finish(), pair_of(cell)] })
    }

    fn print(&self, (from, to): &(Cell, Cell)) -> Toml {
        let ends = [("from", from.to_string()), ("to", to.to_string())];
        Toml::Value(ends.into_iter().collect())
    }
}
