//! From a level's text to a [`LevelFile`], remembering where each part was written.

use std::collections::BTreeMap;

use gridfall_core::{Cell, Fault, Mechanics, Params, Place, Setup};

use super::board::{Alias, WrittenCell};
use super::forms::Seed;
use super::keys::{KEYS, LevelFile, mode_played};
use crate::document::{Document, Item};
use crate::text::Span;
use crate::{Diagnostics, Source};

pub(super) const MOVE_UP: &str = "a level's own keys go above its first [table] or [[table]]";

/// The names that `[legend]` and `[params]` have always been checked for. Never add to them: a
/// level that is older than a key may have used its name there.
const RESERVED_NAMES: &str = "format name lesson mode rules image caption move_sound tile_shape \
    tile_mask size colors moves time seed stars refill shuffle diagonals spawners exits portals \
    legend board";

/// What reading a level finds out, besides its values.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) spans: LevelSpans,
    pub(super) is_newer_format: bool,
    pub(super) has_unreadable_mod: bool,
}

impl Reading {
    /// Whether too little was understood for checking against the rules to be of use.
    pub(super) fn is_unusable(&self) -> bool {
        self.is_newer_format || self.has_unreadable_mod
    }

    /// Whether `name`, found in a table, was surely meant for the level itself. TOML gives a
    /// line to the last `[table]` above it, which surprises people.
    pub(super) fn is_strayed(&self, name: &str) -> bool {
        self.spans.key(name).is_none() && RESERVED_NAMES.split(' ').any(|other| other == name)
    }
}

/// Where the parts of a level are in its text.
#[derive(Debug, Default)]
pub(super) struct LevelSpans {
    pub(super) keys: BTreeMap<&'static str, Span>,
    /// Each name in `rules`.
    pub(super) rules: Vec<Span>,
    pub(super) params: BTreeMap<String, Span>,
    /// Each goal's keys. Its `kind` stands for the whole.
    pub(super) goals: Vec<BTreeMap<String, Span>>,
    /// Each wall, belt, spawn rule and tutorial step that was read, under its key.
    entries: Vec<(String, Span)>,
    pub(super) board: Vec<Vec<WrittenCell>>,
    pub(super) legend: Vec<Alias>,
    /// Keys of goals that were probably meant for the level.
    pub(super) strayed: Vec<String>,
}

impl LevelSpans {
    pub(super) fn key(&self, key: &str) -> Option<Span> {
        self.keys.get(key).cloned()
    }

    pub(super) fn cell(&self, cell: Cell) -> Option<&WrittenCell> {
        self.board
            .get(usize::from(cell.y()))?
            .get(usize::from(cell.x()))
    }

    /// Notes where the next of the entries under `item`'s key is.
    pub(super) fn note_entry(&mut self, item: &Item) {
        self.entries.push((item.key.to_lowercase(), item.span()));
    }

    /// `word`, or what the legend has for it, cut off well beyond the length of any real token.
    pub(super) fn token_for(&self, word: &str) -> String {
        let alias = self.legend.iter().find(|alias| alias.name == word);
        alias
            .map_or(word, |alias| &alias.token)
            .chars()
            .take(200)
            .collect()
    }

    /// The text that best stands for `place`.
    pub(super) fn of(&self, place: &Place) -> Span {
        let exact = match place {
            Place::Key(key) => self.key(key),
            Place::Entry(key, index) => {
                let mut entries = self.entries.iter().filter(|(other, _)| other == key);
                (entries.nth(*index).map(|(_, span)| span.clone())).or_else(|| self.key(key))
            }
            Place::Param(name) => self
                .params
                .get(name)
                .cloned()
                .or_else(|| self.key("params")),
            Place::Row(y) => self
                .board
                .get(*y)
                .and_then(|row| Some(row.first()?.span.start..row.last()?.span.end)),
            Place::Cell(cell) => self.cell(*cell).map(|written| written.span.clone()),
            Place::Goal { index, key } => self.goals.get(*index).and_then(|keys| {
                key.as_ref()
                    .and_then(|key| keys.get(key))
                    .or(keys.get("kind"))
                    .cloned()
            }),
            _ => None,
        };
        exact
            .or_else(|| {
                ["board", "size", "mode"]
                    .iter()
                    .find_map(|key| self.key(key))
            })
            .unwrap_or(0..0)
    }
}

/// Reads all that can be read of a level, and lists what cannot.
pub(super) fn read(source: &Source, mechanics: &Mechanics) -> (LevelFile, Reading, Diagnostics) {
    let document = Document::parse(source);
    let (mut file, mut reading) = (LevelFile::default(), Reading::default());
    let mut table = document.root();
    let written = KEYS
        .iter()
        .filter_map(|key| Some((key, table.get(key.name)?)));
    let written: Vec<_> = written.collect();
    reading.spans.keys = written
        .iter()
        .map(|(key, item)| (key.name, item.span()))
        .collect();
    for (key, item) in &written {
        if !reading.is_newer_format {
            key.field.read(item, &mut reading, &mut file);
        }
    }
    if !reading.is_newer_format {
        table.refuse_rest();
    }
    file.setup.mode = mode_played(file.mode.as_deref(), file.image.is_some(), mechanics);
    if source.text().trim().is_empty() {
        let help = "`gridfall new level NAME` writes one to start from".into();
        document.fault(0..0, "this level is empty", Some(help));
    }
    (file, reading, document.into_faults())
}

/// A level, and its `rules` and its `seed` if it gives them.
type TestLevel = (Setup, Option<Vec<String>>, Option<u64>);

/// Reads the keys that a mod's test gives as a level.
pub(crate) fn read_keys(keys: &Params, mechanics: &Mechanics) -> Result<TestLevel, Fault> {
    let text =
        toml::to_string(keys).map_err(|error| Fault::new(Place::Level, error.to_string()))?;
    let (file, _, faults) = read(&Source::new("", &text), mechanics);
    if let Some(fault) = faults.iter().find(|fault| fault.is_error()) {
        return Err(Fault::new(Place::Level, &fault.message).with_help(fault.help.clone()));
    }
    let seed = match file.seed {
        Some(Seed::Number(seed)) => Some(seed),
        _ => None,
    };
    Ok((file.setup, file.rules, seed))
}
