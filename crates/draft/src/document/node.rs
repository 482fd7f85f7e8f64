//! The parts of a TOML file that stand on lines of their own, and where those lines are.

use std::ops::Range;

use toml_edit::{ArrayOfTables, Item, Key, Table, Value};

use super::path::{KeyPath, Step, spelling};

pub(super) type Span = Range<usize>;

#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    /// `key = value`.
    Pair(&'a Key, &'a Value),
    /// The whole file, a `[table]`, or the keys that share a dotted prefix.
    Table(&'a Table),
    /// `[[tables]]`.
    Tables(&'a ArrayOfTables),
}

impl<'a> Node<'a> {
    /// The last node on the way to `path`, and the number of steps that lead to it.
    pub(super) fn toward(root: &'a Table, path: &KeyPath) -> (Self, usize) {
        let mut node = Self::Table(root);
        for (depth, step) in path.0.iter().enumerate() {
            let next = match (node, step) {
                (Self::Table(table), Step::Key(key)) => {
                    Self::in_table(table, &spelling(table, key, path.ignores_case(depth)))
                }
                (Self::Table(_), Step::Index(0)) => Some(node),
                (Self::Tables(tables), &Step::Index(index)) => tables.get(index).map(Self::Table),
                _ => None,
            };
            match next {
                Some(next) => node = next,
                None => return (node, depth),
            }
        }
        (node, path.0.len())
    }

    pub(super) fn in_table(table: &'a Table, key: &str) -> Option<Self> {
        match table.get_key_value(key)? {
            (key, Item::Value(value)) => Some(Self::Pair(key, value)),
            (_, Item::Table(table)) => Some(Self::Table(table)),
            (_, Item::ArrayOfTables(tables)) => Some(Self::Tables(tables)),
            (_, Item::None) => None,
        }
    }

    /// Its meaning, as one value.
    pub(super) fn value(self, text: &str) -> Option<Value> {
        match self {
            Self::Pair(_, value) => text.get(value.span()?)?.parse().ok(),
            Self::Table(table) => {
                let pair = |(key, _)| Some((key, Self::in_table(table, key)?.value(text)?));
                Some(table.iter().filter_map(pair).collect())
            }
            Self::Tables(tables) => {
                let each = tables.iter().map(Self::Table);
                Some(each.filter_map(|table| table.value(text)).collect())
            }
        }
    }

    /// The whole lines of its headers and pairs, in the file's order.
    pub(super) fn lines(self, text: &str) -> Vec<Span> {
        let mut lines: Vec<_> = match self {
            Self::Pair(_, value) => Vec::from_iter(value.span().map(|it| whole_lines(text, it))),
            Self::Table(table) => {
                let inner = table
                    .iter()
                    .filter_map(|(key, _)| Self::in_table(table, key));
                let inner = inner.flat_map(|node| node.lines(text));
                inner.chain(header_line(table, text)).collect()
            }
            Self::Tables(tables) => {
                let each = tables.iter().map(Self::Table);
                each.flat_map(|table| table.lines(text)).collect()
            }
        };
        lines.sort_by_key(|span| span.start);
        lines
    }

    /// From its first line to its last.
    pub(super) fn extent(self, text: &str) -> Option<Span> {
        let lines = self.lines(text);
        Some(lines.first()?.start..lines.last()?.end)
    }

    /// Whether it is written under the header of the table that holds it.
    pub(super) fn is_under_header(self) -> bool {
        match self {
            Self::Pair(..) => true,
            Self::Table(table) => table.is_dotted(),
            Self::Tables(_) => false,
        }
    }
}

/// The line of a table's `[header]`, if it has one.
pub(super) fn header_line(table: &Table, text: &str) -> Option<Span> {
    let has_header = !table.is_dotted() && !table.is_implicit();
    let start = table.span().filter(|_| has_header)?.start;
    let line = whole_lines(text, start..start);
    text[line.clone()]
        .trim_start()
        .starts_with('[')
        .then_some(line)
}

/// `span` from the start of its first line to the end of its last.
pub(super) fn whole_lines(text: &str, span: Span) -> Span {
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[span.end..].find('\n');
    start..end.map_or(text.len(), |at| span.end + at + 1)
}
