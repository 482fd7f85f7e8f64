//! Between Rhai's values and the core's.

use std::sync::Arc;

use gridfall_core::{
    Catalog, Cell, CellSet, Color, Direction, Fault, Kind, LayerKind, MAX_SIDE, Params, Piece,
    Value,
};
use rhai::{Array, Dynamic, ImmutableString, Map};

use crate::{
    api::engine,
    args::PieceHandle,
    errors::{unknown, unplaced_fault},
    request::Target,
};

const MAX_DEPTH: usize = 8;
const MAX_LISTED: usize = 4_096;
const MAX_PRICE_KEYS: usize = 8;
/// The most numbers, texts and letters in one stored value.
pub(crate) const MAX_STORED: usize = 4_096;

/// The fault for a `value` that is not `wanted`.
pub(crate) fn mismatch(wanted: &str, value: &Dynamic) -> Fault {
    let found = match engine().map_type_name(value.type_name()) {
        "()" => "nothing".to_owned(),
        "i64" => "a whole number".to_owned(),
        "f64" => "a number with a fraction".to_owned(),
        "bool" => "true or false".to_owned(),
        "string" => "a text".to_owned(),
        "array" => "an array".to_owned(),
        "Fn" => "a function".to_owned(),
        other => format!("a {other}"),
    };
    let help = value
        .is_float()
        .then(|| "`to_int()` makes a whole number of it".to_owned());
    unplaced_fault(format!("expected {wanted}, but got {found}")).with_help(help)
}

pub(crate) fn int(value: &Dynamic) -> Result<i64, Fault> {
    value
        .as_int()
        .map_err(|_| mismatch("a whole number", value))
}

pub(crate) fn int_in(value: &Dynamic, least: i64, most: i64) -> Result<i64, Fault> {
    let number = int(value)?;
    let fits = (least..=most).contains(&number);
    fits.then_some(number).ok_or_else(|| {
        unplaced_fault(format!(
            "expected a number from {least} to {most}, but got {number}"
        ))
    })
}

pub(crate) fn boolean(value: &Dynamic) -> Result<bool, Fault> {
    value
        .as_bool()
        .map_err(|_| mismatch("true or false", value))
}

pub(crate) fn text(value: &Dynamic) -> Result<ImmutableString, Fault> {
    value
        .clone()
        .into_immutable_string()
        .map_err(|_| mismatch("a text", value))
}

pub(crate) fn cast<T: Clone + 'static>(value: &Dynamic, wanted: &str) -> Result<T, Fault> {
    value
        .flatten_clone()
        .try_cast()
        .ok_or_else(|| mismatch(wanted, value))
}

/// `None` for `()`, and otherwise what `read` makes of `value`.
pub(crate) fn optional<T>(
    value: &Dynamic,
    read: impl FnOnce(&Dynamic) -> Result<T, Fault>,
) -> Result<Option<T>, Fault> {
    (!value.is_unit()).then(|| read(value)).transpose()
}

/// A cell, a set or an array of either, in order. `()` is no cell.
pub(crate) fn cell_list(value: &Dynamic) -> Result<Vec<Cell>, Fault> {
    let plain = |item: &Dynamic| match (item.read_lock::<Cell>(), item.read_lock::<CellSet>()) {
        (Some(cell), _) => Ok(CellSet::of(*cell)),
        (_, Some(set)) => Ok(*set),
        _ if item.is_unit() => Ok(CellSet::EMPTY),
        _ => Err(mismatch("a cell, cells or an array of cells", item)),
    };
    let Some(items) = value.read_lock::<Array>() else {
        return Ok(plain(value)?.iter().collect());
    };
    let mut cells = Vec::with_capacity(items.len());
    for item in items.iter() {
        match item.read_lock::<Cell>() {
            Some(cell) if cells.len() < MAX_LISTED => cells.push(*cell),
            _ => cells.extend(plain(item)?.iter().take(MAX_LISTED - cells.len())),
        }
    }
    Ok(cells)
}

pub(crate) fn cells(value: &Dynamic) -> Result<CellSet, Fault> {
    match (value.read_lock::<CellSet>(), value.read_lock::<Array>()) {
        (Some(set), _) => Ok(*set),
        (_, Some(items)) if !items.iter().any(Dynamic::is_array) => items
            .iter()
            .try_fold(CellSet::EMPTY, |all, item| Ok(all | cells(item)?)),
        _ => Ok(cell_list(value)?.into_iter().collect()),
    }
}

/// Cells, or the name of a thing whose cells are meant.
pub(crate) fn target(value: &Dynamic, catalog: &Catalog) -> Result<Target, Fault> {
    match value.read_lock::<ImmutableString>() {
        Some(name) => Thing::named(catalog, &name).map(Target::Thing),
        None => cells(value).map(Target::Cells),
    }
}

pub(crate) fn color(name: &str) -> Result<Color, Fault> {
    Color::parse(name).ok_or_else(|| unknown("colour", name, Color::ALL.map(Color::name)))
}

/// Columns and rows, each `least` or more.
pub(crate) fn size(value: &Dynamic, least: i64) -> Result<(u8, u8), Fault> {
    let side = |side| int_in(side, least, MAX_SIDE.into()).map(|side| side as u8);
    match &cast::<Array>(value, "columns and rows, as in [4, 4]")?[..] {
        [width, height] => Ok((side(width)?, side(height)?)),
        _ => Err(unplaced_fault("expected columns and rows, as in [4, 4]")),
    }
}

/// A piece that can fall in, or be left by a match.
pub(crate) fn refill(token: &str, catalog: &Catalog) -> Result<Piece, Fault> {
    let piece = catalog.parse_piece(token)?;
    if catalog.piece(piece.kind).is_big() {
        return Err(unplaced_fault(format!(
            "`{token}` covers several cells, and cannot enter one"
        )));
    }
    Ok(piece)
}

pub(crate) fn direction(value: &Dynamic) -> Result<Direction, Fault> {
    let name = text(value).map_err(|_| mismatch("a direction, such as \"left\"", value))?;
    Direction::parse(&name)
        .ok_or_else(|| unknown("direction", &name, Direction::ALL.map(Direction::name)))
}

/// An action's price: remembered keys, each with an amount.
pub(crate) fn price(value: &Dynamic) -> Result<Vec<(Arc<str>, i64)>, Fault> {
    let map = cast::<Map>(
        value,
        "a map of remembered keys to amounts, as in #{ mana: 6 }",
    )?;
    if map.len() > MAX_PRICE_KEYS {
        return Err(unplaced_fault(format!(
            "a price can have {MAX_PRICE_KEYS} keys"
        )));
    }
    let entry = |(key, amount): (&rhai::Identifier, _)| {
        Ok((key.as_str().into(), int_in(amount, 0, i64::MAX)?))
    };
    map.iter().map(entry).collect()
}

pub(crate) fn or_unit<T: Clone + Send + Sync + 'static>(value: Option<T>) -> Dynamic {
    value.map_or(Dynamic::UNIT, Dynamic::from)
}

pub(crate) fn color_name(color: Option<Color>) -> Dynamic {
    color.map_or(Dynamic::UNIT, |color| color.name().into())
}

/// Something that can be counted on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thing {
    Color(Color),
    Piece(Kind),
    Layer(LayerKind),
}

impl Thing {
    pub(crate) fn find(catalog: &Catalog, name: &str) -> Option<Self> {
        (Color::parse(name).map(Self::Color))
            .or_else(|| catalog.find_piece(name).map(Self::Piece))
            .or_else(|| catalog.find_layer(name).map(Self::Layer))
    }

    pub(crate) fn named(catalog: &Catalog, name: &str) -> Result<Self, Fault> {
        Self::find(catalog, name).ok_or_else(|| {
            let known = catalog
                .pieces()
                .map(|(_, of)| of.name.as_str())
                .chain(catalog.layers().map(|(_, of)| of.name.as_str()));
            unknown(
                "colour, piece or layer",
                name,
                known.chain(Color::ALL.map(Color::name)),
            )
        })
    }
}

pub(crate) fn to_dynamic(value: &Value) -> Dynamic {
    match value {
        Value::Bool(value) => (*value).into(),
        Value::Int(value) => (*value).into(),
        Value::Float(value) => (*value).into(),
        Value::Text(text) => (value.as_cell().map(Dynamic::from))
            .or_else(|| value.as_cells().map(Dynamic::from))
            .unwrap_or_else(|| text.into()),
        Value::List(items) => Dynamic::from_array(items.iter().map(to_dynamic).collect()),
        Value::Map(map) => Dynamic::from_map(to_map(map)),
    }
}

pub(crate) fn to_map(params: &Params) -> Map {
    params
        .iter()
        .map(|(key, value)| (key.into(), to_dynamic(value)))
        .collect()
}

/// Plain data of bounded size. Rhai's own size limits miss `map[key] = ...`.
pub(crate) fn to_value(value: &Dynamic) -> Result<Value, Fault> {
    bounded_value(value, 0, &mut 0)
}

/// What `value` takes in a game's state, rounded up.
pub(crate) fn stored_bytes(value: &Value) -> u64 {
    match value {
        Value::Text(text) => 16 + text.len() as u64,
        Value::List(items) => {
            16 + items
                .iter()
                .map(|item| 32 + stored_bytes(item))
                .sum::<u64>()
        }
        Value::Map(map) => {
            let entry = |(key, item): (&String, _)| 128 + key.len() as u64 + stored_bytes(item);
            640 + map.iter().map(entry).sum::<u64>()
        }
        _ => 0,
    }
}

pub(crate) fn to_params(value: &Dynamic) -> Result<Params, Fault> {
    match to_value(value) {
        Ok(Value::Map(params)) => Ok(params),
        Err(fault) if value.is_map() => Err(fault),
        _ => Err(mismatch("a map", value)),
    }
}

fn bounded_value(value: &Dynamic, depth: usize, size: &mut usize) -> Result<Value, Fault> {
    *size += 1 + value
        .read_lock::<ImmutableString>()
        .map_or(0, |text| text.len());
    if depth > MAX_DEPTH || *size > MAX_STORED {
        let help = format!("it can hold {MAX_STORED} items and letters, nested {MAX_DEPTH} deep");
        return Err(unplaced_fault("this value is too large to keep").with_help(help));
    }
    if let Some(items) = value.read_lock::<Array>() {
        return items
            .iter()
            .map(|item| bounded_value(item, depth + 1, size))
            .collect::<Result<_, _>>()
            .map(Value::List);
    }
    if let Some(map) = value.read_lock::<Map>() {
        let entries = map.iter().map(|(key, item)| {
            *size += key.len();
            Ok((key.to_string(), bounded_value(item, depth + 1, size)?))
        });
        return entries.collect::<Result<_, _>>().map(Value::Map);
    }
    (value.as_int().map(Value::Int).ok())
        .or_else(|| value.as_bool().map(Value::Bool).ok())
        .or_else(|| {
            value
                .as_float()
                .ok()
                .filter(|number| number.is_finite())
                .map(Value::Float)
        })
        .or_else(|| value.clone().into_string().map(Value::Text).ok())
        .or_else(|| value.read_lock::<Cell>().map(|cell| Value::of_cell(*cell)))
        .or_else(|| {
            value
                .read_lock::<CellSet>()
                .map(|cells| Value::of_cells(*cells))
        })
        .ok_or_else(|| {
            let wanted = "a finite number, a text, true, false, cells, or an array or map of those";
            let help = value
                .is::<PieceHandle>()
                .then(|| "keep its `cell`, `name` or `color`".to_owned());
            mismatch(wanted, value).with_help(help)
        })
}
