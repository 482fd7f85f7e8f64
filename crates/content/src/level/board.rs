//! The written board and its legend.

use gridfall_core::{Color, MAX_SIDE};
use serde_json::{Value as Json, json};
use toml_edit::Item as Toml;

use super::forms::Form;
use super::read::{MOVE_UP, Reading};
use crate::data::same_name;
use crate::document::{Document, Item};
use crate::text::Span;

/// An entry of `[legend]`.
#[derive(Clone, Debug)]
pub(super) struct Alias {
    pub(super) name: String,
    pub(super) token: String,
    pub(super) span: Span,
}

/// A cell as it was written.
#[derive(Clone, Debug)]
pub(super) struct WrittenCell {
    /// The token, with the legend's names replaced.
    pub(super) token: String,
    pub(super) span: Span,
    pub(super) from_legend: bool,
}

const MOST_ALIASES: usize = (MAX_SIDE as usize).pow(2);

/// A table of names for tokens.
pub(super) struct Legend;

impl Form for Legend {
    type Value = Vec<(String, String)>;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Self::Value> {
        reading.spans.legend = read_legend(item, |name| reading.is_strayed(name));
        let pair = |alias: &Alias| (alias.name.clone(), alias.token.clone());
        Some(reading.spans.legend.iter().map(pair).collect())
    }

    fn schema(&self) -> Json {
        json!({
            "type": "object",
            "maxProperties": MOST_ALIASES,
            "propertyNames": { "pattern": r"^[^\s+]+$" },
            "additionalProperties": { "type": "string" },
        })
    }

    fn print(&self, legend: &Self::Value) -> Toml {
        Toml::Table(legend.iter().map(|(name, token)| (name, token)).collect())
    }
}

/// A board as one text, or as a list of rows. Its value has the legend's names replaced.
pub(super) struct Rows;

impl Form for Rows {
    type Value = Vec<Vec<String>>;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Self::Value> {
        let spans = &mut reading.spans;
        // The value runs over many lines, so a fault in all of it points at the key.
        spans.keys.insert("board", item.key_span.clone());
        spans.board = read_board(item, &spans.legend)?;
        let tokens = |row: &Vec<WrittenCell>| row.iter().map(|cell| cell.token.clone()).collect();
        Some(spans.board.iter().map(tokens).collect())
    }

    fn schema(&self) -> Json {
        let not_blank = json!({ "type": "string", "pattern": r"\S" });
        let rows = json!({ "type": "array", "items": { "type": "string" }, "contains": not_blank });
        json!({ "anyOf": [not_blank, rows] })
    }

    fn print(&self, rows: &Self::Value) -> Toml {
        toml_edit::value(board_text(rows))
    }
}

/// The rows with their columns lined up.
fn board_text(rows: &[Vec<String>]) -> String {
    let width = |x: usize| {
        rows.iter()
            .filter_map(|row| row.get(x))
            .map(String::len)
            .max()
            .unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row
            .iter()
            .enumerate()
            .map(|(x, token)| format!("{token:0$}", width(x)))
            .collect();
        format!("{}\n", cells.join(" ").trim_end())
    };
    rows.iter().map(line).collect()
}

fn read_legend(legend: &Item, is_strayed: impl Fn(&str) -> bool) -> Vec<Alias> {
    let Some(table) = legend.table("`[legend]`, with lines such as J = \"?+jelly\" below it")
    else {
        return Vec::new();
    };
    let read = |item: Item| {
        if item.key.is_empty() || item.key.contains(|c: char| c.is_whitespace() || c == '+') {
            let message = "a name in the legend must be one word, without `+`";
            item.document.fault(item.key_span, message, None);
            return None;
        }
        if is_strayed(item.key) {
            let message = format!("`{}` is inside `[legend]`", item.key);
            item.document
                .fault(item.key_span, message, Some(MOVE_UP.into()));
            return None;
        }
        let token = item.text()?.split_whitespace().collect();
        Some(Alias {
            name: item.key.into(),
            token,
            span: item.span(),
        })
    };
    let most = MOST_ALIASES;
    let entries = table.rest();
    if let Some(extra) = entries.get(most) {
        extra.fault(format!("a legend may have at most {most} names"), None);
    }
    entries.into_iter().take(most).filter_map(read).collect()
}

fn read_board(board: &Item, legend: &[Alias]) -> Option<Vec<Vec<WrittenCell>>> {
    let document = board.document;
    let mut rows = Vec::new();
    for item in board.one_or_many() {
        let Some(text) = item.raw().as_str() else {
            return item.mismatch("rows of text", "board = \"\"\", then the rows, then \"\"\"");
        };
        let mut finder = WordFinder {
            text: document.source.text(),
            rest: item.span(),
        };
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let words = split_row(line, legend);
            let spans: Vec<Span> = words.iter().map(|word| finder.find(word)).collect();
            let row_span = spans[0].start..spans[spans.len() - 1].end;
            // The core would say so too, but only after we had built every cell.
            if rows.len() > 2 * usize::from(MAX_SIDE) || words.len() > 2 * usize::from(MAX_SIDE) {
                let help = format!("use 2 to {MAX_SIDE} columns and 2 to {MAX_SIDE} rows");
                document.fault(row_span, "this board is too large", Some(help));
                return None;
            }
            if let Some(mark) = line.chars().find(|&c| is_separator(c, legend)) {
                let message = format!("cells stand apart by white space, not by `{mark}`");
                document.fault(row_span, message, Some("write a row like R G B ? #".into()));
                return None;
            }
            rows.push(words.into_iter().zip(spans).collect::<Vec<_>>());
        }
    }
    if rows.is_empty() {
        board.fault(
            "the board has no rows",
            Some("leave `board` out for a random one".into()),
        );
        return None;
    }
    let is_used = |name: &str| {
        rows.iter()
            .flatten()
            .any(|(word, _)| word.split('+').any(|part| part == name))
    };
    let written = |(word, span): &(&str, Span)| {
        let parts = word
            .split('+')
            .map(|part| look_up(part, legend, &is_used, document, span));
        let token = parts.collect::<Vec<_>>().join("+");
        WrittenCell {
            from_legend: token != *word,
            token,
            span: span.clone(),
        }
    };
    Some(
        rows.iter()
            .map(|row| row.iter().map(written).collect())
            .collect(),
    )
}

fn is_separator(character: char, legend: &[Alias]) -> bool {
    matches!(character, ',' | ';' | '|')
        && !legend.iter().any(|alias| alias.name.contains(character))
}

/// Splits a row at white space, or into letters when it is written like `RGBRG`.
///
/// No board is one cell wide, so a row of one word cannot mean anything else.
fn split_row<'a>(line: &'a str, legend: &[Alias]) -> Vec<&'a str> {
    let too_many = 2 * usize::from(MAX_SIDE) + 1;
    let words: Vec<_> = line.split_whitespace().take(too_many).collect();
    let [word] = words[..] else { return words };
    let letters = word
        .char_indices()
        .map(|(at, letter)| &word[at..at + letter.len_utf8()]);
    let letters: Vec<_> = letters.take(too_many).collect();
    let is_token = |letter: &&&str| {
        letter.starts_with(|c: char| c.is_ascii_digit() || "?.#=".contains(c))
            || Color::parse(letter).is_some()
            || legend.iter().any(|alias| same_name(&alias.name, letter))
    };
    // Mostly unknown letters are a lone word, which is better reported whole.
    let is_compact =
        !word.contains([':', '+']) && letters.iter().filter(is_token).count() * 2 >= letters.len();
    if is_compact { letters } else { words }
}

/// What the legend makes of `word`. Letter case counts only where it tells two things apart.
fn look_up<'a>(
    word: &'a str,
    legend: &'a [Alias],
    is_used: &dyn Fn(&str) -> bool,
    document: &Document,
    span: &Span,
) -> &'a str {
    if let Some(alias) = legend.iter().find(|alias| alias.name == word) {
        return &alias.token;
    }
    let mut alike = legend.iter().filter(|alias| same_name(&alias.name, word));
    let Some(alias) = alike.next() else {
        return word;
    };
    let other = match (alike.next(), Color::parse(word)) {
        (None, None) => return &alias.token,
        // A board that has both `b` and `B` means two things by them.
        (None, Some(_)) if is_used(&alias.name) => return word,
        (None, Some(color)) => color.name().to_owned(),
        (Some(second), _) => format!("its `{}`", second.name),
    };
    let message = format!("`{word}` could be the legend's `{}` or {other}", alias.name);
    document.fault(
        span.clone(),
        message,
        Some("spell it as the legend does, or rename it there".into()),
    );
    word
}

/// Finds the words of a TOML string, one after another, in the file that spells it.
struct WordFinder<'a> {
    text: &'a str,
    rest: Span,
}

impl WordFinder<'_> {
    fn find(&mut self, word: &str) -> Span {
        let found = self
            .text
            .get(self.rest.clone())
            .and_then(|rest| rest.find(word));
        // A word written with escapes is not there to find.
        let Some(offset) = found else {
            return self.rest.start..self.rest.start;
        };
        let start = self.rest.start + offset;
        self.rest.start = start + word.len();
        start..self.rest.start
    }
}
