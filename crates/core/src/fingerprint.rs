//! The text that a level's fingerprint is a hash of.
//!
//! Saved games and replays hold fingerprints, so for a given [`Setup`] this text must never
//! change. It looks like a level file, but nothing reads it, and it shares no code with the
//! printer or with a TOML library, either of which is free to change.
//!
//! A new field of `Setup` does not compile until both functions here say what becomes of it.
//! Add its line at the end, and write nothing when it has its default, so that the levels
//! without it keep their fingerprints.

use crate::{Cell, Direction, Goal, Gravity, Params, Setup, SpawnRule, TutorialStep, Value};

impl Setup {
    /// All that the level means to the game, as text to hash.
    #[doc(hidden)]
    #[deny(unused_variables)]
    pub fn fingerprint_text(&self) -> String {
        let Self {
            mode,
            size,
            colors,
            moves,
            time,
            refill,
            shuffle,
            diagonals,
            board,
            spawners,
            portals,
            exits,
            goals,
            stars,
            params,
            chosen_colors,
            gravity,
            walls,
            conveyors,
            spawns,
            boosters,
            tutorial,
        } = self;
        let number = |number: &Option<u32>| number.map(|number| number.to_string());
        let when_off = |flag: &bool| (!flag).then(|| "false".to_owned());
        let cells = |cells: &Vec<Cell>| list(cells.iter().map(cell));
        let portal = |(from, to): &_| format!("{{ from = {}, to = {} }}", cell(from), cell(to));
        let lines = [
            ("mode", Some(quoted(mode))),
            ("size", size.map(|(x, y)| format!("[{x}, {y}]"))),
            ("colors", number(colors)),
            ("moves", number(moves)),
            ("time", number(time)),
            (
                "stars",
                (!stars.is_empty()).then(|| list(stars.iter().map(i64::to_string))),
            ),
            ("refill", when_off(refill)),
            ("shuffle", when_off(shuffle)),
            ("diagonals", when_off(diagonals)),
            ("spawners", spawners.as_ref().map(cells)),
            ("exits", exits.as_ref().map(cells)),
            (
                "portals",
                (!portals.is_empty()).then(|| list(portals.iter().map(portal))),
            ),
            ("board", board.as_deref().map(rows)),
            (
                "chosen_colors",
                unless_empty(chosen_colors.iter().map(|color| color.index().to_string())),
            ),
            (
                "gravity",
                (*gravity != Gravity::Board(Direction::Down)).then(|| ways(gravity)),
            ),
            (
                "walls",
                unless_empty(walls.iter().map(|&(a, b)| cells(&vec![a, b]))),
            ),
            ("conveyors", unless_empty(conveyors.iter().map(cells))),
            ("spawns", unless_empty(spawns.iter().map(spawn_rule))),
            ("boosters", unless_empty(boosters.iter().map(counted))),
            ("tutorial", unless_empty(tutorial.iter().map(tutorial_step))),
        ];
        let mut text = String::from("format = 1\nname = \"\"\n");
        for (key, value) in lines {
            text.extend(value.map(|value| format!("{key} = {value}\n")));
        }
        for Goal { kind, keys } in goals {
            text += &format!("\n[[goals]]\nkind = {}\n{}", quoted(kind), table(keys));
        }
        if !params.is_empty() {
            text += &format!("\n[params]\n{}", table(params));
        }
        text
    }

    /// The same for the part of the level that a position depends on. When only the rest is
    /// edited, a game in progress can go on.
    #[doc(hidden)]
    pub fn board_fingerprint_text(&self) -> String {
        // Every field is named, so that a new one has to be put on one side or the other.
        let part = Self {
            mode: self.mode.clone(),
            size: self.size,
            colors: self.colors,
            refill: self.refill,
            shuffle: self.shuffle,
            diagonals: self.diagonals,
            board: self.board.clone(),
            spawners: self.spawners.clone(),
            portals: self.portals.clone(),
            exits: self.exits.clone(),
            chosen_colors: self.chosen_colors.clone(),
            gravity: self.gravity.clone(),
            walls: self.walls.clone(),
            conveyors: self.conveyors.clone(),
            spawns: Vec::new(),
            boosters: Default::default(),
            tutorial: Vec::new(),
            moves: None,
            time: None,
            goals: Vec::new(),
            stars: Vec::new(),
            params: Params::new(),
        };
        part.fingerprint_text()
    }
}

fn cell(cell: &Cell) -> String {
    format!("\"{},{}\"", cell.x(), cell.y())
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

fn unless_empty(items: impl ExactSizeIterator<Item = String>) -> Option<String> {
    (items.len() > 0).then(|| list(items))
}

fn counted((name, count): (&String, &u32)) -> String {
    format!("{} {count}", quoted(&name.to_lowercase()))
}

fn ways(gravity: &Gravity) -> String {
    let way = |way: &Option<Direction>| way.map_or("none", Direction::name).to_owned();
    match gravity {
        Gravity::Board(direction) => direction.name().to_owned(),
        Gravity::Cells(rows) => list(rows.iter().map(|row| list(row.iter().map(way)))),
    }
}

fn spawn_rule(rule: &SpawnRule) -> String {
    let SpawnRule {
        at,
        queue,
        weights,
        piece,
        chance,
        every,
        least,
        most,
        total,
    } = rule;
    let token = |token: &String| quoted(&token.to_lowercase());
    let limits =
        [chance, every, least, most, total].map(|limit| list(limit.iter().map(u32::to_string)));
    let parts = [
        list(at.iter().map(|cells| list(cells.iter().map(cell)))),
        list(queue.iter().map(token)),
        list(
            weights
                .iter()
                .map(|(piece, weight)| counted((piece, weight))),
        ),
        list(piece.iter().map(token)),
    ];
    list(parts.into_iter().chain(limits))
}

/// What a step says and lights does not change the game.
fn tutorial_step(step: &TutorialStep) -> String {
    let TutorialStep {
        text: _,
        cells: _,
        only_move,
    } = step;
    list(only_move.iter().map(|made| quoted(&made.to_string())))
}

/// The tokens in lower case, each padded to the widest of its column.
fn rows(rows: &[Vec<String>]) -> String {
    let width = |x: usize| {
        let column = rows.iter().filter_map(|row| row.get(x));
        column.map(String::len).max().unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let padded = |(x, token)| format!("{token:0$} ", width(x));
        let line: String = row.iter().enumerate().map(padded).collect();
        format!("{}\n", line.trim_end().to_ascii_lowercase())
    };
    quoted(&rows.iter().map(line).collect::<String>())
}

fn table(values: &Params) -> String {
    values.iter().map(|pair| entry(pair) + "\n").collect()
}

fn entry((key, of): (&String, &Value)) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let key = if !key.is_empty() && key.chars().all(is_plain) {
        key.clone()
    } else if key.contains(['"', '\\']) && !key.contains(['\'', '\n']) && !has_codes(key) {
        format!("'{key}'")
    } else {
        format!("\"{}\"", escaped(key, false))
    };
    format!("{key} = {}", value(of))
}

fn value(of: &Value) -> String {
    match of {
        Value::Bool(flag) => flag.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) if number % 1.0 == 0.0 => format!("{number}.0"),
        Value::Float(number) => number.to_string(),
        Value::Text(text) => quoted(text),
        Value::List(items) => list(items.iter().map(value)),
        Value::Map(map) if map.is_empty() => "{}".to_owned(),
        Value::Map(map) => {
            let entries: Vec<_> = map.iter().map(entry).collect();
            format!("{{ {} }}", entries.join(", "))
        }
    }
}

/// Whether `text` has a control code other than a tab or a line break.
fn has_codes(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_control() && c != '\t' && c != '\n')
}

/// `text` in the first kind of quotes that can hold it as it is, or else with escapes.
fn quoted(text: &str) -> String {
    let has_lines = text.contains('\n');
    let fits = |quotes: &&str| {
        !has_codes(text)
            && !text.contains(quotes)
            && (quotes.len() == 3 || !has_lines)
            && (quotes.starts_with('\'') || !text.contains('\\'))
    };
    let quotes = ["\"", "'", "\"\"\"", "'''"].into_iter().find(fits);
    let quotes = quotes.unwrap_or(if has_lines { "\"\"\"" } else { "\"" });
    let inside = if quotes.starts_with('\'') {
        text.to_owned()
    } else {
        escaped(text, quotes.len() == 3)
    };
    let first_break = if has_lines { "\n" } else { "" };
    format!("{quotes}{first_break}{inside}{quotes}")
}

/// Within triple quotes, line breaks stay, and only every third `"` in a row is escaped.
fn escaped(text: &str, in_triple_quotes: bool) -> String {
    let (mut written, mut quotes_in_row) = (String::new(), 0);
    for letter in text.chars() {
        quotes_in_row = if letter == '"' { quotes_in_row + 1 } else { 0 };
        match letter {
            '"' if !in_triple_quotes || quotes_in_row % 3 == 0 => written += "\\\"",
            '\n' if in_triple_quotes => written.push('\n'),
            '\n' => written += "\\n",
            '\t' => written += "\\t",
            '\r' => written += "\\r",
            '\u{8}' => written += "\\b",
            '\u{c}' => written += "\\f",
            '\\' => written += "\\\\",
            _ if letter.is_ascii_control() => written += &format!("\\u{:04X}", u32::from(letter)),
            _ => written.push(letter),
        }
    }
    written
}
