//! All that the program prints. Printing never panics, never stops a command, and never sends a
//! control code from someone's file to the terminal.

use std::fmt::{self, Write as _};
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use clap::builder::styling::AnsiColor;
use console::Term;
use gridfall_content::{Diagnostic, is_control_code};

/// Prints one line of results to standard output.
macro_rules! out {
    ($($format:tt)*) => { $crate::cli::output::result_line(format_args!($($format)*)) };
}

/// Prints one line to standard error.
macro_rules! note {
    ($($format:tt)*) => { $crate::cli::output::note_line(format_args!($($format)*)) };
}

/// Why standard output takes no more.
static OUTPUT_ERROR: OnceLock<io::Error> = OnceLock::new();

/// The state of the progress line. Its lock also keeps two threads' lines from mixing.
static PROGRESS_LINE: Mutex<ProgressLine> = Mutex::new(ProgressLine::Blank);

#[derive(PartialEq)]
enum ProgressLine {
    Blank,
    Drawn,
    /// The program is about to end, and must leave the line blank.
    Closed,
}

/// `text` with each control code written as `\u001b` is. That is also how JSON spells them, so a
/// line of JSON keeps its value.
fn escaped(text: impl fmt::Display) -> String {
    let mut line = String::new();
    for character in text.to_string().chars() {
        if is_control_code(character) {
            let _ = write!(line, "\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line
}

pub(crate) fn result_line(line: fmt::Arguments) {
    result_bytes((escaped(line) + "\n").as_bytes());
}

/// Prints text of the program's own, as it is.
pub(crate) fn result_bytes(bytes: &[u8]) {
    let mut stdout = io::stdout().lock();
    if !is_closed()
        && let Err(error) = stdout.write_all(bytes).and_then(|()| stdout.flush())
    {
        let _ = OUTPUT_ERROR.set(error);
    }
}

/// Whether results go nowhere, as after `| head`. A command that writes no files may then stop.
pub(crate) fn is_closed() -> bool {
    OUTPUT_ERROR.get().is_some()
}

/// Why results were lost, unless it was only that their reader had seen enough.
pub(crate) fn lost_results() -> Option<&'static io::Error> {
    (OUTPUT_ERROR.get()).filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
}

pub(crate) fn note_line(line: fmt::Arguments) {
    note_text(&(escaped(line) + "\n"));
}

fn note_text(text: &str) {
    let _line = blank_progress_line();
    #[cfg(windows)]
    super::windows::keep_if_unread(text);
    // There is nowhere to report a failure.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Prints diagnostics to standard error, in colour if it is a terminal that shows colour.
pub(crate) fn report(faults: &[Diagnostic]) {
    let colored = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
    for fault in faults {
        let lines = fault.to_string();
        let mut text: String = lines.lines().map(|line| escaped(line) + "\n").collect();
        if colored {
            let color = if fault.is_error() {
                AnsiColor::Red
            } else {
                AnsiColor::Yellow
            };
            let (style, label) = (color.on_default().bold(), format!("{}:", fault.severity));
            text = text.replacen(&label, &format!("{style}{label}{style:#}"), 1);
        }
        note_text(&text);
    }
}

/// Whether standard error is a terminal that can write a line over again.
pub(super) fn can_show_progress() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

pub(super) fn show_progress(text: &str) {
    let terminal = Term::buffered_stderr();
    // The terminal echoes Ctrl-C as `^C`. If that began a new line, this one could not be erased.
    let width = usize::from(terminal.size().1).saturating_sub(3);
    let text = escaped(text);
    let mut line = progress_line();
    if *line != ProgressLine::Closed {
        *line = ProgressLine::Drawn;
        let _ = (terminal.clear_line())
            .and_then(|()| terminal.write_str(&console::truncate_str(&text, width, "")))
            .and_then(|()| terminal.flush());
    }
}

pub(super) fn hide_progress() {
    drop(blank_progress_line());
}

/// Hides the progress line for good.
pub(super) fn close_progress() {
    *blank_progress_line() = ProgressLine::Closed;
}

fn progress_line() -> MutexGuard<'static, ProgressLine> {
    PROGRESS_LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn blank_progress_line() -> MutexGuard<'static, ProgressLine> {
    let mut line = progress_line();
    if *line == ProgressLine::Drawn {
        *line = ProgressLine::Blank;
        let _ = Term::stderr().clear_line();
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escaping_leaves_no_control_code_and_keeps_the_value_of_json() {
        let text: String = ('\0'..'\u{3000}').chain(['\\', '\u{9b}', '😀']).collect();
        let line = escaped(serde_json::json!({ "name": text }));
        assert!(!line.contains(is_control_code));
        let read: serde_json::Value = serde_json::from_str(&line).unwrap();
        assert_eq!(read["name"], text);
        assert_eq!(escaped("é\x1b[2J\u{202e}שלום"), "é\\u001b[2J\\u202eשלום");
    }
}
