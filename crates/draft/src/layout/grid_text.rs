//! Writing rows of words the way that the file already has them.

use std::ops::Range;

type Span = Range<usize>;

/// A new value for `rows`, with their columns lined up.
pub(super) fn fresh(rows: &[Vec<String>]) -> String {
    let pitches = tight_pitches(rows, 1);
    let lines: String = rows
        .iter()
        .map(|row| padded(row, &pitches) + "\n")
        .collect();
    let escaped = lines.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"\"\"\n{escaped}\"\"\"")
}

/// The stretch of `text` from its first word to its last, and that stretch with `rows` in place of
/// its words, which are at `words`. What stands between the rows is kept, as is their spacing.
pub(super) fn edited(
    text: &str,
    words: &[Vec<Span>],
    rows: &[Vec<String>],
) -> Option<(Span, String)> {
    let extents = words
        .iter()
        .map(|row| Some(row.first()?.start..row.last()?.end));
    let extents: Vec<_> = extents.collect::<Option<_>>()?;
    let between = extents
        .windows(2)
        .map(|pair| text.get(pair[0].end..pair[1].start));
    let between: Vec<_> = between.collect::<Option<_>>()?;
    let plainest = *between.iter().min_by_key(|gap| gap.len())?;
    let spacing = Spacing::of(text, words, rows);
    let mut edited = String::new();
    for (y, row) in rows.iter().enumerate() {
        if y > 0 {
            edited += between.get(y - 1).unwrap_or(&plainest);
        }
        edited += &match (&spacing, words.get(y)) {
            (Spacing::Columns(pitches), _) => padded(row, pitches),
            (Spacing::Free(_), Some(old)) if old.len() == row.len() => in_place(text, old, row),
            (Spacing::Free(gap), _) => row.join(gap),
        };
    }
    Some((extents.first()?.start..extents.last()?.end, edited))
}

/// Where each arrow of a written `gravity` is, row by row. `value` is where all of it is.
pub(super) fn arrows(text: &str, value: Span) -> Vec<Vec<Span>> {
    let mut start = value.start;
    let row = |line: &str| {
        let offset = std::mem::replace(&mut start, 0);
        start = offset + line.len();
        let marks = line.match_indices(|mark| "vV^<>#.=".contains(mark));
        marks
            .map(|(at, _)| offset + at..offset + at + 1)
            .collect::<Vec<_>>()
    };
    let rows = text[value].split_inclusive(['\n', ',']).map(row);
    rows.filter(|row| !row.is_empty()).collect()
}

enum Spacing<'a> {
    /// The columns are lined up. Each is this far from the next.
    Columns(Vec<usize>),
    /// They are not, and this stands between most words.
    Free(&'a str),
}

impl<'a> Spacing<'a> {
    fn of(text: &'a str, words: &[Vec<Span>], rows: &[Vec<String>]) -> Self {
        let pairs = || words.iter().flat_map(|row| row.windows(2));
        let gaps = || pairs().filter_map(|pair| text.get(pair[0].end..pair[1].start));
        let narrowest = gaps().min_by_key(|gap| gap.len()).unwrap_or(" ");
        let are_letters = rows.iter().flatten().all(|word| length(word) == 1);
        let pitches = |row: &Vec<Span>| -> Vec<usize> {
            let pitch = |pair: &[Span]| text.get(pair[0].start..pair[1].start).map_or(0, length);
            row.windows(2).map(pitch).collect()
        };
        let old = words.first().map(pitches).unwrap_or_default();
        if narrowest.is_empty() {
            return match are_letters {
                true => Self::Free(""),
                false => Self::Columns(tight_pitches(rows, 1)),
            };
        }
        if gaps().any(|gap| gap.contains('\t')) || words.iter().any(|row| pitches(row) != old) {
            return Self::Free(narrowest);
        }
        let spelt = |row: &Vec<Span>| row.iter().map(|it| text[it.clone()].to_owned()).collect();
        let old_rows: Vec<Vec<_>> = words.iter().map(spelt).collect();
        let mut new = tight_pitches(rows, narrowest.len());
        // Columns that were wider than their words need were meant so, and stay so.
        if !tight_pitches(&old_rows, narrowest.len()).starts_with(&old) {
            let least = tight_pitches(rows, 1);
            for (x, pitch) in new.iter_mut().enumerate() {
                *pitch = least[x].max(old.get(x).or(old.last()).copied().unwrap_or(0));
            }
        }
        Self::Columns(new)
    }
}

fn length(word: &str) -> usize {
    word.chars().count()
}

/// For each column, its longest word and `gap` more.
fn tight_pitches(rows: &[Vec<String>], gap: usize) -> Vec<usize> {
    let longest = |x| {
        rows.iter()
            .filter_map(|row| row.get(x))
            .map(|it: &String| length(it))
            .max()
    };
    (0..)
        .map_while(longest)
        .map(|longest| longest + gap)
        .collect()
}

fn padded(row: &[String], pitches: &[usize]) -> String {
    let cells = row
        .iter()
        .zip(pitches)
        .map(|(word, &pitch)| format!("{word:pitch$}"));
    cells.collect::<String>().trim_end().to_owned()
}

/// The row at `old`, with other words and the same white space.
fn in_place(text: &str, old: &[Span], row: &[String]) -> String {
    let gaps = old
        .windows(2)
        .map(|pair| text.get(pair[0].end..pair[1].start).unwrap_or(" "));
    row.iter()
        .zip(gaps.chain([""]))
        .flat_map(|(word, gap)| [word, gap])
        .collect()
}
