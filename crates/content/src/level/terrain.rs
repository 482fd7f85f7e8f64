//! The forms of the keys that build the board's terrain: gravity, walls and conveyors.

use std::ops::RangeInclusive;

use gridfall_core::{Cell, Direction, Gravity, MAX_SIDE, ParseError};
use serde_json::{Value as Json, json};
use toml_edit::{Item as Toml, value};

use super::forms::{CELL_PATTERN, CellPosition, Form};
use super::read::Reading;
use super::schema::{in_any_case, one_or_many};
use crate::document::Item;

const ARROWS: [(char, Direction); 4] = [
    ('v', Direction::Down),
    ('^', Direction::Up),
    ('<', Direction::Left),
    ('>', Direction::Right),
];
/// What may stand in the place of a hole.
const NO_ARROW: &str = "#.=";

/// A direction's name, or rows of arrows.
pub(super) struct GravityForm;

impl Form for GravityForm {
    type Value = Gravity;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Gravity> {
        let word = item.raw().as_str().map(|text| text.trim().to_lowercase());
        if let Some(direction) = word.as_deref().and_then(Direction::parse) {
            return Some(Gravity::Board(direction));
        }
        reading.spans.keys.insert("gravity", item.key_span.clone());
        let mut rows = Vec::new();
        for part in item.one_or_many() {
            for line in part.text()?.lines().filter(|line| !line.trim().is_empty()) {
                let marks = line.chars().filter(|mark| !mark.is_whitespace());
                let row = marks
                    .take(2 * usize::from(MAX_SIDE))
                    .map(read_arrow)
                    .collect::<Result<_, _>>();
                rows.push(
                    row.map_err(|mark| refuse_mark(&part, mark, line.trim()))
                        .ok()?,
                );
                rows.truncate(2 * usize::from(MAX_SIDE));
            }
        }
        Some(Gravity::Cells(rows))
    }

    fn schema(&self) -> Json {
        let names = Direction::ALL.map(Direction::name);
        let spelt = format!(r"^\s*({})\s*$", names.map(in_any_case).join("|"));
        let rows = json!({ "type": "string", "pattern": r"^[vV^<>#.=\s]*$" });
        json!({ "anyOf": [{ "enum": names }, { "type": "string", "pattern": spelt }, one_or_many(rows, json!({}))] })
    }

    fn print(&self, gravity: &Gravity) -> Toml {
        let arrow = |way: &Option<Direction>| {
            ARROWS
                .iter()
                .find(|(_, it)| Some(*it) == *way)
                .map_or('#', |&(mark, _)| mark)
                .to_string()
        };
        let line = |row: &Vec<Option<Direction>>| {
            row.iter().map(arrow).collect::<Vec<_>>().join(" ") + "\n"
        };
        match gravity {
            Gravity::Board(direction) => value(direction.name()),
            Gravity::Cells(rows) => value(rows.iter().map(line).collect::<String>()),
            _ => Toml::None,
        }
    }
}

fn read_arrow(mark: char) -> Result<Option<Direction>, char> {
    match ARROWS
        .iter()
        .find(|(arrow, _)| arrow.eq_ignore_ascii_case(&mark))
    {
        Some(&(_, direction)) => Ok(Some(direction)),
        None if NO_ARROW.contains(mark) => Ok(None),
        None => Err(mark),
    }
}

fn refuse_mark(item: &Item, mark: char, line: &str) {
    let usual =
        "write down, up, left or right, or rows with one of v ^ < > for each cell".to_owned();
    if line.len() > 1 && line.len() < 20 && line.chars().all(char::is_alphabetic) {
        let near = gridfall_core::suggest(line, Direction::ALL.map(Direction::name));
        item.fault(format!("unknown direction `{line}`"), near.or(Some(usual)));
    } else {
        item.fault(format!("`{mark}` is not a direction"), Some(usual));
    }
}

/// Some cells in order, as `"0,4-1,4"` or as a list of cells.
struct CellChain {
    length: RangeInclusive<usize>,
    /// What it must be, for a fault to say.
    wanted: &'static str,
}

const WALL: CellChain = CellChain {
    length: 2..=2,
    wanted: "a wall is two neighbouring cells, as in \"2,3-3,3\"",
};
const BELT: CellChain = CellChain {
    length: 2..=256,
    wanted: "a conveyor is its ends and corners in the order of travel, as in \"0,4-2,4-2,6\"",
};

impl Form for CellChain {
    type Value = Vec<Cell>;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Vec<Cell>> {
        let cells: Vec<_> = match item.raw().as_str() {
            Some(text) => {
                let text: String = text.split_whitespace().collect();
                let cells = text
                    .split('-')
                    .map(str::parse)
                    .collect::<Result<_, ParseError>>();
                cells
                    .map_err(|error| item.fault(error.to_string(), Some(self.wanted.into())))
                    .ok()?
            }
            None => {
                let items = item.list("\"2,3-3,3\"")?;
                items
                    .iter()
                    .map(|item| CellPosition.read(item, reading))
                    .collect::<Option<_>>()?
            }
        };
        if !self.length.contains(&cells.len()) {
            let count = if cells.len() == 1 {
                "1 cell".to_owned()
            } else {
                format!("{} cells", cells.len())
            };
            item.fault(format!("this names {count}"), Some(self.wanted.into()));
            return None;
        }
        reading.spans.note_entry(item);
        Some(cells)
    }

    fn schema(&self) -> Json {
        let (least, most) = (self.length.start(), self.length.end());
        let pattern = format!(
            "^{CELL_PATTERN}(-{CELL_PATTERN}){{{},{}}}$",
            least - 1,
            most - 1
        );
        let list = json!({ "type": "array", "items": CellPosition.schema(), "minItems": least, "maxItems": most });
        json!({ "anyOf": [{ "type": "string", "pattern": pattern }, list] })
    }

    fn print(&self, cells: &Vec<Cell>) -> Toml {
        value(
            cells
                .iter()
                .map(Cell::to_string)
                .collect::<Vec<_>>()
                .join("-"),
        )
    }
}

/// The two cells that a wall stands between.
pub(super) struct Wall;

impl Form for Wall {
    type Value = (Cell, Cell);

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<(Cell, Cell)> {
        WALL.read(item, reading).map(|cells| (cells[0], cells[1]))
    }

    fn schema(&self) -> Json {
        WALL.schema()
    }

    fn print(&self, &(a, b): &(Cell, Cell)) -> Toml {
        WALL.print(&vec![a, b])
    }
}

/// A belt, of which the ends and the corners are enough. A ring may end on its first cell.
pub(super) struct Belt;

impl Form for Belt {
    type Value = Vec<Cell>;

    fn read(&self, item: &Item, reading: &mut Reading) -> Option<Vec<Cell>> {
        let mut cells: Vec<Cell> = Vec::new();
        for to in BELT.read(item, reading)? {
            if let Some(&from) = cells.last() {
                cells.extend(between(from, to));
            }
            cells.push(to);
        }
        if cells.len() > 2 && cells.first() == cells.last() {
            cells.pop();
        }
        Some(cells)
    }

    fn schema(&self) -> Json {
        BELT.schema()
    }

    fn print(&self, cells: &Vec<Cell>) -> Toml {
        BELT.print(cells)
    }
}

/// The cells between two of one row or column, in order. Any other two have none.
fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let dx = i32::from(to.x()) - i32::from(from.x());
    let dy = i32::from(to.y()) - i32::from(from.y());
    let steps = if dx * dy == 0 { (dx + dy).abs() } else { 0 };
    (1..steps).filter_map(move |step| from.offset(step * dx.signum(), step * dy.signum()))
}
