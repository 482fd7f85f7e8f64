//! Writing what has changed in a layout into the level's text.

use std::ops::Range;

use gridfall_content::{Data, Source, Written};
use gridfall_core::{Cell, Direction, Gravity};
use toml_edit::Value;

use super::{HOLE, Layout, Spot, grid_text, spelling};
use crate::{Document, KeyPath, Offer};

/// Changes `document`, which reads as `written` and `old`, so that it reads as `new`.
pub(crate) fn write(
    document: &mut Document,
    (written, old): (&Written, &Layout),
    mut new: Layout,
    (data, offer): (&Data, &Offer),
) {
    let read = |document: &Document| data.read_written(&Source::new("", document.text()));
    let is_resized = (old.width, old.height) != (new.width, new.height);
    let is_repainted = |(old, new): (&Spot, &Spot)| old.token != new.token;
    let has_board = written.setup.board.is_some();
    let writes_board = match has_board {
        true => is_resized || old.spots.iter().zip(&new.spots).any(is_repainted),
        false => new.spots.iter().any(|spot| spot.token != new.fill),
    };
    if writes_board {
        for spot in new.spots.iter_mut().filter(|spot| spot.token.is_empty()) {
            *spot = Spot::new(HOLE, None);
        }
        let spelt = spelling::spell(&new, &written.legend, offer);
        let says_it = |document: &Document| {
            let words = read(document).words;
            let found = words
                .iter()
                .flatten()
                .map(|span| &document.text()[span.clone()]);
            words.len() == spelt.rows.len() && found.eq(spelt.rows.iter().flatten())
        };
        write_grid(document, "board", &written.words, &spelt.rows, says_it);
        for (name, token) in spelt.new_names {
            document.set(KeyPath::from("legend").key(name), token);
        }
    }
    if is_resized && (document.get("size").is_some() || !has_board && !writes_board) {
        document.set(
            "size",
            Value::from_iter([new.width, new.height].map(i64::from)),
        );
    }

    let was_grid = matches!(written.setup.gravity, Gravity::Cells(_));
    match new.gravity() {
        _ if new.falls_by(&written.setup.gravity) && !(was_grid && is_resized) => {}
        Gravity::Board(Direction::Down) => document.remove("gravity"),
        Gravity::Board(direction) => document.set("gravity", direction.name()),
        gravity => {
            let words = document.span("gravity").filter(|_| was_grid);
            let words = words.map(|value| grid_text::arrows(document.text(), value));
            let says_it = |document: &Document| read(document).setup.gravity == gravity;
            write_grid(
                document,
                "gravity",
                &words.unwrap_or_default(),
                &new.rows(arrow),
                says_it,
            );
        }
    }
    write_lists(document, old, &new);
}

fn arrow(spot: &Spot) -> String {
    let mark = match spot.flow {
        Some(Direction::Down) => "v",
        Some(Direction::Up) => "^",
        Some(Direction::Left) => "<",
        Some(Direction::Right) => ">",
        None if spot.token == super::PIPE => super::PIPE,
        None => HOLE,
    };
    mark.to_owned()
}

/// Writes `rows` over the words of `key`; or anew, if that does not give a text that `says_it`.
fn write_grid(
    document: &mut Document,
    key: &str,
    words: &[Vec<Range<usize>>],
    rows: &[Vec<String>],
    says_it: impl Fn(&Document) -> bool,
) {
    let mut tried = document.clone();
    let edited = grid_text::edited(document.text(), words, rows);
    if edited.is_some_and(|(span, text)| tried.replace(span, &text)) && says_it(&tried) {
        *document = tried;
        return;
    }
    document.set(key, "");
    if let Some(span) = document.span(key) {
        document.replace(span, &grid_text::fresh(rows));
    }
}

fn write_lists(document: &mut Document, old: &Layout, new: &Layout) {
    let pairs = |pairs: &[(Cell, Cell)]| pairs.iter().map(|&(a, b)| vec![a, b]).collect::<Vec<_>>();
    if old.walls != new.walls {
        write_list(document, &"walls".into(), &pairs(&new.walls), chain);
    }
    if old.conveyors != new.conveyors {
        write_list(document, &"conveyors".into(), &new.conveyors, chain);
    }
    if old.portals != new.portals {
        write_list(document, &"portals".into(), &pairs(&new.portals), portal);
    }
    let mut write_cells = |path: KeyPath, old: Option<&Vec<Cell>>, new: Option<&Vec<Cell>>| {
        if old != new {
            let each = new.into_iter().flatten().map(|&cell| vec![cell]);
            write_list(document, &path, &each.collect::<Vec<_>>(), chain);
        }
    };
    write_cells(
        "spawners".into(),
        old.spawners.as_ref(),
        new.spawners.as_ref(),
    );
    write_cells("exits".into(), old.exits.as_ref(), new.exits.as_ref());
    for (index, (old, new)) in old.spawns_at.iter().zip(&new.spawns_at).enumerate() {
        write_cells(
            KeyPath::from("spawns").at(index).key("at"),
            old.as_ref(),
            new.as_ref(),
        );
    }
    let steps = || old.tutorial.iter().zip(&new.tutorial).enumerate();
    let step = |index| KeyPath::from("tutorial").at(index);
    for (index, (old, new)) in steps() {
        write_cells(step(index).key("cells"), Some(&old.0), Some(&new.0));
    }
    for (index, (_, new)) in steps().filter(|(_, (old, new))| old.1 != new.1) {
        match &new.1 {
            Some(made) => document.set(step(index).key("move"), made.to_string()),
            None => document.remove(step(index).key("move")),
        }
    }
}

fn chain(cells: &[Cell]) -> Value {
    cells
        .iter()
        .map(Cell::to_string)
        .collect::<Vec<_>>()
        .join("-")
        .into()
}

fn portal(ends: &[Cell]) -> Value {
    ["from", "to"]
        .into_iter()
        .zip(ends.iter().map(Cell::to_string))
        .collect()
}

/// Makes the list at `path` say `new`. Entries that stay are not touched, and neither are those
/// that cannot be read, which are the designer's to mend.
fn write_list(
    document: &mut Document,
    path: &KeyPath,
    new: &[Vec<Cell>],
    print: fn(&[Cell]) -> Value,
) {
    let readable = |document: &Document| -> Vec<(usize, Vec<Cell>)> {
        let entries = document.entries(path).into_iter().enumerate();
        entries
            .filter_map(|(index, entry)| Some((index, cells_in(&entry)?)))
            .collect()
    };
    let old = readable(document);
    let gone = old.iter().filter(|(_, cells)| !new.contains(cells));
    let surplus: Vec<_> = gone.take(old.len().saturating_sub(new.len())).collect();
    for (index, _) in surplus.into_iter().rev() {
        document.remove(path.at(*index));
    }
    let old = readable(document);
    for ((index, old), new) in old.iter().zip(new) {
        if old != new {
            document.set(path.at(*index), print(new));
        }
    }
    for (index, _) in old.iter().skip(new.len()).rev() {
        document.remove(path.at(*index));
    }
    for cells in new.iter().skip(old.len()) {
        document.push(path, print(cells));
    }
}

/// The cells that an entry names, in any of the ways that a level can write them.
fn cells_in(entry: &Value) -> Option<Vec<Cell>> {
    let each = |values: &mut dyn Iterator<Item = &Value>| {
        Some(values.map(cells_in).collect::<Option<Vec<_>>>()?.concat())
    };
    match entry {
        Value::String(text) => {
            let text: String = text.value().split_whitespace().collect();
            text.split('-').map(|cell| cell.parse().ok()).collect()
        }
        Value::Array(list) => match list.iter().map(Value::as_integer).collect::<Vec<_>>()[..] {
            [Some(x), Some(y)] => Some(vec![Cell::at(x, y)?]),
            _ => each(&mut list.iter()),
        },
        Value::InlineTable(table) => {
            let end = |name| {
                Some(
                    table
                        .iter()
                        .find(|(key, _)| key.eq_ignore_ascii_case(name))?
                        .1,
                )
            };
            each(&mut [end("from")?, end("to")?].into_iter())
        }
        _ => None,
    }
}
