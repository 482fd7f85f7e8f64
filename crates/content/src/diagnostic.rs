//! Messages about faulty files, to print or to draw.

use std::fmt;

/// Whether a fault stops a file from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// The file works, but probably not as its author meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// A place in a text file, with the line ready to show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The text of the line, cut down when it is long, with no control characters.
    pub source_line: String,
    /// Characters of `source_line` before the fault.
    pub indent: usize,
    /// Characters of `source_line` at fault, at least one.
    pub width: usize,
}

impl Location {
    /// Characters kept on each side of the fault when a line is cut down.
    const CONTEXT: usize = 60;

    /// The place `width` characters long that starts at `column` of the line `text`.
    pub(crate) fn new(text: &str, line: usize, column: usize, width: usize) -> Self {
        let before = column.saturating_sub(1);
        let skipped = before.saturating_sub(Self::CONTEXT);
        let width = width.clamp(1, Self::CONTEXT);
        let mut rest = text.chars().skip(skipped).map(printable);
        let mut source_line = String::from(if skipped > 0 { "..." } else { "" });
        let indent = source_line.len() + before - skipped;
        source_line.extend(rest.by_ref().take(before - skipped + width + Self::CONTEXT));
        if rest.next().is_some() {
            source_line.push_str("...");
        }
        Self {
            line,
            column,
            source_line,
            indent,
            width,
        }
    }
}

/// Whether a character steers a terminal, breaks a line or turns the text after it round,
/// instead of being shown.
#[doc(hidden)]
pub fn is_control_code(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Keeps a stranger's file from sending control codes to the terminal.
fn printable(character: char) -> char {
    match character {
        '\t' => ' ',
        _ if is_control_code(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// Makes text that quotes a file safe to show, and no longer than a paragraph.
fn tidy(text: &str) -> String {
    const LONGEST: usize = 1200;
    let mut characters = text
        .chars()
        .map(|c| if c == '\n' { c } else { printable(c) });
    let mut tidied: String = characters.by_ref().take(LONGEST).collect();
    if characters.next().is_some() {
        tidied.push_str("...");
    }
    tidied
}

/// One fault: where it is, its cause, and what would mend it.
///
/// `Display` gives the form for a terminal:
///
/// ```text
/// levels/first.toml:3:1: error: unknown key `colours`
///   3 | colours = 5
///     | ^^^^^^^
///   help: did you mean `colors`?
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    /// Whether the file can still be used.
    pub severity: Severity,
    /// The cause.
    pub message: String,
    /// What would mend it.
    pub help: Option<String>,
    /// The file, as the user would name it.
    pub file: Option<String>,
    /// The place in the file.
    pub location: Option<Box<Location>>,
}

impl Diagnostic {
    /// An error that belongs to no file.
    pub fn error(message: impl AsRef<str>) -> Self {
        Self {
            severity: Severity::Error,
            message: tidy(message.as_ref()),
            help: None,
            file: None,
            location: None,
        }
    }

    /// Names the file at fault.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file = Some(tidy(&file.to_string().replace('\n', "\u{fffd}")));
        self
    }

    /// Says what would mend the fault.
    #[must_use]
    pub fn with_help(mut self, help: impl AsRef<str>) -> Self {
        self.help = Some(tidy(help.as_ref()));
        self
    }

    /// Says what would mend the fault, when that is known.
    #[must_use]
    pub fn maybe_help(self, help: Option<impl AsRef<str>>) -> Self {
        match help {
            Some(help) => self.with_help(help),
            None => self,
        }
    }

    /// The same fault as a warning.
    #[must_use]
    pub fn warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    /// Whether the fault stops the file from being used.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// `file:line:column`, or as much of it as is known.
    pub fn place(&self) -> Option<String> {
        let file = self.file.as_ref()?;
        Some(match &self.location {
            Some(at) => format!("{file}:{}:{}", at.line, at.column),
            None => file.clone(),
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        write!(f, "{}: {}", self.severity, self.message)?;
        if let Some(at) = &self.location {
            let number = at.line.to_string();
            let (gutter, indent) = (" ".repeat(number.len()), " ".repeat(at.indent));
            write!(f, "\n  {number} | {}", at.source_line.trim_end())?;
            write!(f, "\n  {gutter} | {indent}{}", "^".repeat(at.width))?;
        }
        if let Some(help) = &self.help {
            write!(f, "\n  help: {}", help.replace('\n', "\n        "))?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

/// Every fault that one pass found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Adds a fault, unless the same one is already there.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if !self.0.contains(&diagnostic) {
            self.0.push(diagnostic);
        }
    }

    /// Whether any fault is more than a warning.
    pub fn has_errors(&self) -> bool {
        self.0.iter().any(Diagnostic::is_error)
    }

    /// Puts each file's faults in reading order.
    pub(crate) fn sort(&mut self) {
        self.0.sort_by_key(|d| {
            (
                d.file.clone(),
                d.location.as_ref().map(|at| (at.line, at.column)),
            )
        });
    }

    /// Adds the faults of a later check, but not on a line that already has an error, where
    /// they would only echo it.
    pub(crate) fn extend_on_new_lines(&mut self, later: Self) {
        let line = |fault: &Diagnostic| Some((fault.file.clone(), fault.location.as_ref()?.line));
        let taken: Vec<_> = self
            .iter()
            .filter(|fault| fault.is_error())
            .filter_map(line)
            .collect();
        self.extend(
            later
                .into_iter()
                .filter(|fault| line(fault).is_none_or(|line| !taken.contains(&line))),
        );
    }

    /// Keeps the fault of a failed step, and gives the value of a good one.
    pub(crate) fn take<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|faults| self.extend(faults.into())).ok()
    }

    /// `value`, unless there is an error.
    pub(crate) fn or<T>(mut self, value: T) -> Result<T, Self> {
        self.sort();
        if self.has_errors() {
            Err(self)
        } else {
            Ok(value)
        }
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, faults: I) {
        faults.into_iter().for_each(|fault| self.push(fault));
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(faults: I) -> Self {
        let mut all = Self::default();
        all.extend(faults);
        all
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faults: Vec<String> = self.0.iter().map(Diagnostic::to_string).collect();
        f.write_str(&faults.join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let line = format!("{}fault{}", "é".repeat(100_000), "b".repeat(100_000));
        let at = Location::new(&line, 1, 100_001, 5);
        let marked: String = at
            .source_line
            .chars()
            .skip(at.indent)
            .take(at.width)
            .collect();
        assert_eq!(marked, "fault");
        assert!(at.source_line.chars().count() < 140);
    }

    #[test]
    fn control_codes_never_reach_the_terminal() {
        let mut fault = Diagnostic::error("a\x1b[2J")
            .with_help("b\x07")
            .in_file("c\x1b");
        fault.location = Some(Box::new(Location::new("\x1b[31m", 1, 1, 1)));
        assert!(!fault.to_string().contains(['\x1b', '\x07']));
    }
}
