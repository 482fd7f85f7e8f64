//! TOML text in which values can be set and removed.
//!
//! Each edit replaces one stretch of the text, which is then parsed again. So all else stays as it
//! was, byte for byte, and no comment on a line of its own is ever removed.

mod inline;
mod node;
mod path;

use std::sync::Arc;

use gridfall_content::level_keys;
use toml_edit::{InlineTable, Key, Table, Value};

use node::{Node, Span, header_line, whole_lines};
pub use path::KeyPath;
use path::Step;

/// The keys of a level that are written as a `[table]`, and as `[[tables]]`.
const TABLES: [&str; 2] = ["legend", "params"];
const LISTS_OF_TABLES: [&str; 3] = ["goals", "spawns", "tutorial"];

/// A TOML file's text. While that is not TOML, it has no keys and edits do nothing.
#[derive(Clone, Debug)]
pub struct Document {
    text: Arc<str>,
    parsed: Option<Arc<toml_edit::Document<Arc<str>>>>,
}

impl Document {
    /// `text` has `\n` at the end of its lines.
    pub fn new(text: &str) -> Self {
        let text: Arc<str> = text.into();
        let parsed = toml_edit::Document::parse(text.clone()).ok().map(Arc::new);
        Self { text, parsed }
    }

    /// The text as it is now.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the text is TOML.
    pub fn is_readable(&self) -> bool {
        self.parsed.is_some()
    }

    /// The value at `path`. A table is given as an inline one, and `[[tables]]` as a list.
    pub fn get(&self, path: impl Into<KeyPath>) -> Option<Value> {
        let path = path.into();
        let (node, depth) = self.toward(&path)?;
        if depth < path.0.len() && !matches!(node, Node::Pair(..)) {
            return None;
        }
        let mut value = inline::find(&mut node.value(&self.text)?, &path, depth)?.clone();
        value.decor_mut().clear();
        Some(value)
    }

    /// The number of entries in a list. Any other value counts as a list of one.
    pub fn count(&self, path: impl Into<KeyPath>) -> usize {
        self.entries(path).len()
    }

    /// The entries of a list. Any other value counts as a list of one.
    pub fn entries(&self, path: impl Into<KeyPath>) -> Vec<Value> {
        match self.get(path) {
            Some(Value::Array(list)) => list.into_iter().collect(),
            other => other.into_iter().collect(),
        }
    }

    /// The keys of a table, in the file's order.
    pub fn keys(&self, path: impl Into<KeyPath>) -> Vec<String> {
        match self.get(path) {
            Some(Value::InlineTable(table)) => table.iter().map(|(key, _)| key.into()).collect(),
            _ => Vec::new(),
        }
    }

    /// Sets the value at `path`, and makes the tables and lists that are missing on the way.
    pub fn set(&mut self, path: impl Into<KeyPath>, value: impl Into<Value>) {
        let (path, value, old) = (path.into(), value.into(), self.clone());
        let Some((node, depth)) = old.toward(&path) else {
            return;
        };
        if old
            .get(&path)
            .is_some_and(|it| inline::is_same(&it, &value))
        {
            return;
        }
        let here = KeyPath(path.0[..depth].to_vec());
        match (node, &path.0[depth..], value) {
            (Node::Pair(..), _, value) => {
                self.edit_value(node, |old| inline::set(old, &path, depth, value));
            }
            (Node::Table(_), [], Value::InlineTable(new)) => self.set_table(&path, &new),
            (Node::Tables(_), [], Value::Array(new)) => {
                for (index, entry) in new.iter().enumerate() {
                    self.set(path.at(index), entry);
                }
                (new.len()..old.count(&path)).for_each(|_| self.remove(path.at(new.len())));
            }
            (Node::Table(table), [Step::Key(key), rest @ ..], value) => {
                self.add_key(table, &here, key, inline::nested(rest, value));
            }
            (Node::Tables(_), [Step::Index(_), rest @ ..], value) => {
                self.add_table(node, &here, inline::nested(rest, value));
            }
            (Node::Table(table), [Step::Index(_), ..], value) if self.make_list(table) => {
                self.set(path, value);
            }
            // The value changes its shape, so it is written anew.
            (_, _, value) => {
                if let Some(mut whole) = node.value(&old.text).filter(|_| depth > 0) {
                    inline::set(&mut whole, &path, depth, value);
                    self.remove_lines(node, "");
                    if self.get(&here).is_none() {
                        self.set(here, whole);
                    }
                }
            }
        }
    }

    /// Removes a key, or an entry of a list. A top-level list or table that is left empty goes too.
    pub fn remove(&mut self, path: impl Into<KeyPath>) {
        let (path, old) = (path.into(), self.clone());
        let found = old.get(&path).and(old.toward(&path));
        let Some(((node, depth), parent)) = found.zip(path.parent()) else {
            return;
        };
        let mut has_parts = true;
        if depth == path.0.len() {
            self.remove_lines(node, &comments_inside(node, &old.text));
        } else {
            self.edit_value(node, |value| {
                let (last, at) = (&path.0[parent.0.len()], parent.0.len());
                has_parts = inline::find(value, &parent, depth)
                    .is_some_and(|owner| inline::remove(owner, last, path.ignores_case(at)));
            });
        }
        let is_emptied = match self.get(&parent).filter(|_| parent.0.len() == 1) {
            Some(Value::Array(list)) => list.is_empty(),
            Some(Value::InlineTable(table)) => table.is_empty(),
            _ => false,
        };
        if is_emptied || !has_parts {
            self.remove(parent);
        }
    }

    /// Adds an entry to the end of a list.
    pub fn push(&mut self, path: impl Into<KeyPath>, value: impl Into<Value>) {
        let path = path.into();
        self.set(path.at(self.count(&path)), value);
    }

    /// Exchanges two entries of a list.
    pub fn swap(&mut self, path: impl Into<KeyPath>, a: usize, b: usize) {
        let (path, old) = (path.into(), self.clone());
        let (a, b) = (path.at(a.min(b)), path.at(a.max(b)));
        let block = |path| match old.toward(path)? {
            (table @ Node::Table(_), depth) if depth == path.0.len() => {
                let lines = table.extent(&old.text)?;
                Some(lines.start..old.text[..lines.end].trim_end_matches('\n').len())
            }
            _ => None,
        };
        if let Some((first, second)) = block(&a).zip(block(&b)).filter(|(a, b)| a.end < b.start) {
            let parts = [second.clone(), first.end..second.start, first.clone()];
            let swapped = parts.map(|span| &old.text[span]).concat();
            self.replace(first.start..second.end, &swapped);
        } else if let Some((first, second)) = old.get(&a).zip(old.get(&b)) {
            self.set(a, second);
            self.set(b, first);
        }
    }

    /// Where the value of a top-level `key = value` is written.
    pub(crate) fn span(&self, key: &str) -> Option<Span> {
        match self.toward(&key.into())? {
            (Node::Pair(_, value), _) => value.span(),
            _ => None,
        }
    }

    /// The longest path whose lines hold the byte `at`.
    pub(crate) fn path_at(&self, at: usize) -> Option<KeyPath> {
        let (mut node, mut path) = (Node::Table(self.parsed.as_ref()?), KeyPath::default());
        let holds =
            |(_, node): &(KeyPath, Node)| node.lines(&self.text).iter().any(|it| it.contains(&at));
        loop {
            let inner = match node {
                Node::Table(table) => (table.iter())
                    .filter_map(|(key, _)| Some((path.key(key), Node::in_table(table, key)?)))
                    .find(holds),
                Node::Tables(tables) => (tables.iter().enumerate())
                    .map(|(index, table)| (path.at(index), Node::Table(table)))
                    .find(holds),
                Node::Pair(_, value) => return Some(path_inside(value, path, at)),
            };
            match inner {
                Some(found) => (path, node) = found,
                None => return (!path.0.is_empty()).then_some(path),
            }
        }
    }

    /// Replaces a stretch of the text, unless the result would not be TOML. Says whether it did.
    pub(crate) fn replace(&mut self, span: Span, new: &str) -> bool {
        let edited = Self::new(&[&self.text[..span.start], new, &self.text[span.end..]].concat());
        let is_sound = edited.is_readable();
        if is_sound {
            *self = edited;
        }
        is_sound
    }

    fn toward(&self, path: &KeyPath) -> Option<(Node<'_>, usize)> {
        Some(Node::toward(self.parsed.as_ref()?, path))
    }

    fn edit_value(&mut self, pair: Node, edit: impl FnOnce(&mut Value)) {
        if let Node::Pair(_, written) = pair
            && let Some((span, mut value)) = written.span().zip(pair.value(&self.text))
        {
            edit(&mut value);
            value.decor_mut().clear();
            self.replace(span, &value.to_string());
        }
    }

    fn set_table(&mut self, path: &KeyPath, new: &InlineTable) {
        for (key, value) in new {
            self.set(path.key(key), value);
        }
        let ignores_case = path.ignores_case(path.0.len());
        for key in self.keys(path) {
            if !new.contains_key(&path::spelling(new, &key, ignores_case)) {
                self.remove(path.key(key));
            }
        }
    }

    /// Adds `key` to `table`, which is at `path`.
    fn add_key(&mut self, table: &Table, path: &KeyPath, key: &str, value: Value) {
        let is_root = path.0.is_empty();
        let rank = |key: &str| level_keys().position(|it| it.eq_ignore_ascii_case(key));
        let precedes = |other: &str| !is_root || rank(key).is_none() || rank(other) <= rank(key);
        let children = || {
            let found = |(key, _)| Some((key, Node::in_table(table, key)?));
            table.iter().filter_map(found)
        };
        let text = self.text.clone();
        if is_root && let Some(block) = print_block(key, &value) {
            let earlier = children().filter(|(key, node)| precedes(key) || node.is_under_header());
            let end = earlier
                .filter_map(|(_, node)| Some(node.extent(&text)?.end))
                .max();
            return self.insert_block(end.unwrap_or(text.len()), &block);
        }
        let mut lines: Vec<_> = children()
            .filter(|(_, node)| node.is_under_header())
            .filter_map(|(key, node)| Some((key, node, node.extent(&text)?)))
            .collect();
        lines.sort_by_key(|(.., span)| span.start);
        let line = |indent: &str| format!("{indent}{} = {}\n", Key::new(key), inline::print(value));
        let header = header_line(table, &text).filter(|_| !is_root);
        match (lines.iter().rfind(|(key, ..)| precedes(key)), header) {
            (Some((_, node, span)), _) => {
                // What stands before the last key: its indentation, and any dotted prefix.
                let indent = match node {
                    Node::Pair(key, _) => key.span().and_then(|it| text.get(span.start..it.start)),
                    _ => None,
                };
                self.insert_lines(span.end, &line(indent.unwrap_or("")));
            }
            (None, Some(header)) => self.insert_lines(header.end, &line("")),
            (None, None) if is_root => {
                let first = Node::Table(table).extent(&text);
                self.insert_lines(first.map_or(text.len(), |it| it.start), &line(""));
            }
            // Only the headers of inner tables name this one so far.
            (None, None) => {
                self.insert_block(text.len(), &format!("[{}]\n{}", header_of(path), line("")))
            }
        }
    }

    /// Adds one more to the `[[tables]]` at `path`.
    fn add_table(&mut self, tables: Node, path: &KeyPath, value: Value) {
        if let Some((extent, table)) = tables.extent(&self.text).zip(value.as_inline_table()) {
            let written = self.text[whole_lines(&self.text, extent.start..extent.start)].trim();
            let header = match written.find("]]") {
                Some(end) => written[..end + 2].to_owned(),
                None => format!("[[{}]]", header_of(path)),
            };
            self.insert_block(extent.end, &print_table(&header, table));
        }
    }

    /// Turns a lone `[table]` into the first of `[[tables]]`, and says whether it could.
    fn make_list(&mut self, table: &Table) -> bool {
        header_line(table, &self.text).is_some_and(|line| {
            let old = &self.text[line.clone()];
            let doubled = old.replacen('[', "[[", 1).replacen(']', "]]", 1);
            !old.contains("[[") && self.replace(line, &doubled)
        })
    }

    /// A file whose last line has no end keeps it so.
    fn insert_lines(&mut self, at: usize, lines: &str) {
        match at > 0 && !self.text[..at].ends_with('\n') {
            true => self.replace(at..at, &format!("\n{}", lines.trim_end_matches('\n'))),
            false => self.replace(at..at, lines),
        };
    }

    fn insert_block(&mut self, at: usize, block: &str) {
        self.insert_lines(at, &format!("{}{block}", if at == 0 { "" } else { "\n" }));
    }

    /// Puts `left` in the place of the first of them.
    fn remove_lines(&mut self, node: Node, left: &str) {
        let mut text = self.text.to_string();
        for (index, mut span) in node.lines(&self.text).into_iter().enumerate().rev() {
            let left = if index == 0 { left } else { "" };
            // The blank line that set it apart goes with it.
            let is_set_apart = span.end == text.len() || text[span.end..].starts_with('\n');
            if left.is_empty() && is_set_apart && text[..span.start].ends_with("\n\n") {
                span.start -= 1;
            }
            text.replace_range(span, left);
        }
        if !self.text.ends_with('\n') {
            text.truncate(text.trim_end_matches('\n').len());
        }
        self.replace(0..self.text.len(), &text);
    }
}

/// The comments that have lines of their own within the values of `node`.
fn comments_inside(node: Node, text: &str) -> String {
    let spans = node.lines(text).into_iter().map(|span| &text[span]);
    // In a text of several lines, such as a board, `#` starts no comment.
    let lists = spans.filter(|it| !it.contains("\"\"\"") && !it.contains("'''"));
    let lines = lists.flat_map(|it| it.split_inclusive('\n'));
    (lines
        .map(str::trim_start)
        .filter(|line| line.starts_with('#')))
    .collect()
}

/// `path`, which leads to `value`, made as long as it can be towards the byte `at`.
fn path_inside(value: &Value, path: KeyPath, at: usize) -> KeyPath {
    let holds = |value: &Value| value.span().is_some_and(|span| span.contains(&at));
    let inner = match value {
        Value::Array(list) => (list.iter().enumerate())
            .find(|(_, value)| holds(value))
            .map(|(index, value)| (path.at(index), value)),
        Value::InlineTable(table) => (table.iter())
            .find(|(_, value)| holds(value))
            .map(|(key, value)| (path.key(key), value)),
        _ => None,
    };
    inner.map_or(path, |(path, value)| path_inside(value, path, at))
}

fn header_of(path: &KeyPath) -> String {
    let keys = path.0.iter().filter_map(|step| match step {
        Step::Key(key) => Some(Key::new(key).to_string()),
        Step::Index(_) => None,
    });
    keys.collect::<Vec<_>>().join(".")
}

/// The text of a top-level key that is usually written with a header.
fn print_block(key: &str, value: &Value) -> Option<String> {
    match value {
        Value::InlineTable(table) if TABLES.contains(&key) => {
            Some(print_table(&format!("[{key}]"), table))
        }
        Value::Array(list) if LISTS_OF_TABLES.contains(&key) && !list.is_empty() => {
            let print =
                |it: &Value| Some(print_table(&format!("[[{key}]]"), it.as_inline_table()?));
            Some(
                list.iter()
                    .map(print)
                    .collect::<Option<Vec<_>>>()?
                    .join("\n"),
            )
        }
        _ => None,
    }
}

fn print_table(header: &str, table: &InlineTable) -> String {
    table
        .iter()
        .fold(format!("{header}\n"), |text, (key, value)| {
            format!(
                "{text}{} = {}\n",
                Key::new(key),
                inline::print(value.clone())
            )
        })
}
