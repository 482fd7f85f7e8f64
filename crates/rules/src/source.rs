//! Scripts as text, and the way back from a position to its file.

use std::{collections::BTreeMap, sync::Arc};

use gridfall_core::{Fault, Place};
use rhai::Position;

/// Rhai counts lines in 16 bits.
const MAX_LINES: usize = 65_000;

/// One file of Rhai.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// The path that faults name.
    pub path: String,
    /// The source.
    pub text: Arc<str>,
}

impl Script {
    /// The script at `path`.
    pub fn new(path: impl Into<String>, text: impl Into<Arc<str>>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
        }
    }
}

/// The scripts of one mod.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mod {
    /// The name that levels give in `rules`.
    pub name: String,
    /// The script that is run first.
    pub main: Script,
    /// The scripts that it can import, by their path in the mod, such as `goals.rhai`.
    pub others: BTreeMap<String, Script>,
}

impl Mod {
    /// A mod of one script.
    pub fn new(name: impl Into<String>, main: Script) -> Self {
        Self {
            name: name.into(),
            main,
            others: BTreeMap::new(),
        }
    }
}

/// Numbers the lines of all of a level's scripts in one run. A Rhai position has no file,
/// but this way its line says which file it is in, whichever mod's function was running.
#[derive(Debug, Default)]
pub(crate) struct SourceMap {
    /// Each script, after the number of lines before it.
    files: Vec<(usize, Script)>,
    total: usize,
}

impl SourceMap {
    /// Returns the text to compile for `script`: its own, after one blank line for each line
    /// already taken.
    pub(crate) fn add(&mut self, script: &Script) -> Result<String, Fault> {
        let text = script.text.trim_start_matches('\u{feff}');
        let before = self.total;
        self.total += text.matches('\n').count() + 1;
        if self.total > MAX_LINES {
            let place = Place::Script {
                file: script.path.clone(),
                line: 1,
                column: 1,
            };
            return Err(Fault::new(
                place,
                format!("a level's scripts can have {MAX_LINES} lines in all"),
            ));
        }
        self.files.push((before, script.clone()));
        Ok("\n".repeat(before) + text)
    }

    /// The place of `position`, or the start of the newest script if it has none.
    pub(crate) fn place(&self, position: Position) -> Place {
        let found = position.line().and_then(|line| {
            let (before, script) = self.files.iter().rfind(|(before, _)| *before < line)?;
            Some((script, line - before))
        });
        match found.or_else(|| Some((&self.files.last()?.1, 1))) {
            Some((script, line)) => Place::Script {
                file: script.path.clone(),
                line,
                column: position.position().unwrap_or(1).max(1),
            },
            None => Place::Level,
        }
    }

    /// The text of the line that `position` is in.
    pub(crate) fn line(&self, position: Position) -> &str {
        let found = position.line().and_then(|line| {
            let (before, script) = self.files.iter().rfind(|(before, _)| *before < line)?;
            script.text.lines().nth(line - before - 1)
        });
        found.unwrap_or_default()
    }

    /// Where `text` first stands in any script.
    pub(crate) fn find(&self, text: &str) -> Option<Position> {
        self.files.iter().find_map(|(lines_before, script)| {
            let before = &script.text[..script.text.find(text)?];
            let line = lines_before + before.matches('\n').count() + 1;
            let column = before.rsplit('\n').next()?.chars().count() + 1;
            Some(Position::new(
                line.try_into().ok()?,
                column.try_into().ok()?,
            ))
        })
    }

    /// Whether a line of any script begins by declaring `name` with `keyword`.
    pub(crate) fn declare(&self, keyword: &str, name: &str) -> bool {
        let start = format!("{keyword} {name}");
        let mut lines = self
            .files
            .iter()
            .flat_map(|(_, script)| script.text.lines());
        lines.any(|line| {
            // An indented `let` is taken to be inside a function.
            let line = if keyword == "let" {
                line
            } else {
                line.trim_start()
            };
            let rest = line.trim_start_matches("export ").strip_prefix(&start);
            rest.is_some_and(|rest| !rest.starts_with(|it: char| it.is_alphanumeric() || it == '_'))
        })
    }

    /// Whether any script holds `text`.
    pub(crate) fn contain(&self, text: &str) -> bool {
        self.files
            .iter()
            .any(|(_, script)| script.text.contains(text))
    }

    /// How often `text` stands in the scripts.
    pub(crate) fn count(&self, text: &str) -> usize {
        self.files
            .iter()
            .map(|(_, script)| script.text.matches(text).count())
            .sum()
    }
}
