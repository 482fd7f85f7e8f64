//! Rewriting the list `levels` of a `pack.toml`. Each entry takes its comments with it.

use gridfall_draft::Value;
use gridfall_draft::toml_edit::{Array, DocumentMut, RawString};

/// The names by which the list may call a level.
pub(super) struct Listed {
    pub(super) file: String,
    pub(super) id: Option<String>,
}

#[derive(Default)]
struct Line {
    /// Whole lines of comment, each with its line end.
    above: String,
    /// As TOML.
    value: String,
    name: String,
    after: String,
}

/// `manifest` with its levels listed as `wanted`, or `None` if it is not TOML. Entries that name
/// no level stay, at the end. `renamed` is a file's old name and its new one.
pub(super) fn reordered(
    manifest: &str,
    wanted: &[Listed],
    renamed: Option<(&str, &str)>,
) -> Option<String> {
    let mut document: DocumentMut = manifest.parse().ok()?;
    let written = document
        .iter()
        .find(|(key, _)| key.eq_ignore_ascii_case("levels"));
    let key = written.map_or("levels", |(key, _)| key).to_owned();
    let old = match document.get(&key) {
        Some(item) => item.as_array()?.clone(),
        None => Array::new(),
    };
    let (opening, mut lines, closing) = split(&old);
    let names_file = |line: &Line, file: &str| {
        line.name
            .trim_end_matches(".toml")
            .eq_ignore_ascii_case(file)
    };
    if let Some((old, new)) = renamed
        && let Some(line) = lines.iter_mut().find(|line| names_file(line, old))
    {
        (line.name, line.value) = (new.to_owned(), Value::from(new).to_string());
    }
    let mut ordered = Vec::new();
    for level in wanted {
        let by_id = || {
            lines
                .iter()
                .position(|line| Some(&line.name) == level.id.as_ref())
        };
        let known = lines
            .iter()
            .position(|line| names_file(line, &level.file))
            .or_else(by_id);
        let new = || Line {
            value: Value::from(&level.file).to_string(),
            ..Line::default()
        };
        ordered.push(known.map_or_else(new, |index| lines.remove(index)));
    }
    let line = |line: Line| format!("{}  {},{}\n", line.above, line.value, line.after);
    let body: String = ordered.into_iter().chain(lines).map(line).collect();
    let mut list: Value = format!("[{opening}\n{body}{closing}]").parse().ok()?;
    *list.decor_mut() = old.decor().clone();
    document[&key] = list.into();
    Some(document.to_string())
}

/// The comment after the opening bracket, the entries, and the comments after the last one's line.
fn split(list: &Array) -> (String, Vec<Line>, String) {
    let text = |raw: Option<&RawString>| {
        raw.and_then(RawString::as_str)
            .unwrap_or_default()
            .to_owned()
    };
    // The first line stands for the bracket.
    let (mut lines, mut gap) = (vec![Line::default()], String::new());
    let take_comments = |lines: &mut Vec<Line>, gap: &str| {
        let (same_line, below) = gap.split_once('\n').unwrap_or((gap, ""));
        if let Some(last) = lines.last_mut() {
            last.after = same_line.trim_end().to_owned();
        }
        below[..below.rfind('\n').map_or(0, |end| end + 1)].to_owned()
    };
    for value in list {
        let above = take_comments(&mut lines, &(gap + &*text(value.decor().prefix())));
        gap = text(value.decor().suffix());
        lines.push(Line {
            above,
            value: value.clone().decorated("", "").to_string(),
            name: value.as_str().unwrap_or_default().trim().to_owned(),
            after: String::new(),
        });
    }
    let closing = take_comments(&mut lines, &(gap + &*text(Some(list.trailing()))));
    (lines.remove(0).after, lines, closing)
}
