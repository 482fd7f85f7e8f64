//! Plain data that levels hand to scripts, and that scripts keep.

use std::{collections::BTreeMap, fmt, fmt::Write};

use serde::{Deserialize, Serialize};

use crate::{Cell, CellSet, MAX_SIDE};

/// A remembered cell or set of cells is kept as text that starts with one of these, which are
/// not characters of any writing. So every release that reads a `Value` can read it.
const CELL: char = '\u{fdd0}';
const CELLS: char = '\u{fdd1}';

/// Values by name.
pub type Params = BTreeMap<String, Value>;

/// A level parameter, a goal's key, or something that a script remembers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A finite number with a fraction.
    Float(f64),
    /// Text.
    Text(String),
    /// Values in order.
    List(Vec<Value>),
    /// Values by name.
    Map(Params),
}

impl Value {
    /// A cell, as scripts remember it.
    #[doc(hidden)]
    pub fn of_cell(cell: Cell) -> Self {
        Self::Text(format!("{CELL}{cell}"))
    }

    /// A set of cells, as scripts remember it: each column's rows as a hexadecimal number.
    #[doc(hidden)]
    pub fn of_cells(cells: CellSet) -> Self {
        let columns = cells.iter().last().map_or(0, |cell| cell.x() + 1);
        let mut text = CELLS.to_string();
        for x in 0..columns {
            let _ = write!(text, "{:x} ", cells.column_bits(x));
        }
        Self::Text(text)
    }

    /// The cell, if it is one.
    #[doc(hidden)]
    pub fn as_cell(&self) -> Option<Cell> {
        self.as_text()?.strip_prefix(CELL)?.parse().ok()
    }

    /// The set of cells, if it is one.
    #[doc(hidden)]
    pub fn as_cells(&self) -> Option<CellSet> {
        let columns = self.as_text()?.strip_prefix(CELLS)?.split_whitespace();
        columns
            .zip(0..MAX_SIDE)
            .try_fold(CellSet::EMPTY, |cells, (rows, x)| {
                Some(cells | CellSet::in_column(x, u16::from_str_radix(rows, 16).ok()?))
            })
    }

    /// A rough measure of what it costs to copy.
    pub(crate) fn weight(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.len() / 32,
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Map(map) => map
                .iter()
                .map(|(key, item)| 8 + key.len() / 32 + item.weight())
                .sum(),
            _ => 0,
        }
    }

    /// The whole number, if it is one.
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(*number),
            _ => None,
        }
    }

    /// The text, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Text(value) => match (self.as_cell(), self.as_cells()) {
                (Some(cell), _) => cell.fmt(f),
                (_, Some(cells)) => write!(f, "{cells:?}"),
                _ => value.fmt(f),
            },
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Map(map) => {
                let items: Vec<_> = map
                    .iter()
                    .map(|(key, value)| format!("{key} = {value}"))
                    .collect();
                write!(f, "{{ {} }}", items.join(", "))
            }
        }
    }
}
