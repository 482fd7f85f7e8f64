//! Finding a draft's faults, and the cells and keys that they are about.

use std::sync::Arc;

use gridfall_content::{Data, Diagnostic, Level, LevelId, Source, Written};
use gridfall_core::{Cell, Game};

use crate::{Document, KeyPath, Offer};

/// Compiles and deals a draft, which is too slow for a frame.
#[derive(Debug)]
pub struct CheckJob {
    pub(crate) data: Data,
    pub(crate) id: LevelId,
    pub(crate) name: String,
    pub(crate) document: Document,
    pub(crate) version: u64,
    /// The last one, unless files have changed since.
    pub(crate) offer: Option<Arc<Offer>>,
}

/// What the mods make of a draft.
pub struct Checked {
    /// The [version](crate::Draft::version) of the draft that this is of.
    pub version: u64,
    /// As much of the level as could be read.
    pub level: Level,
    /// A game of it, if it has no errors.
    pub game: Option<Game>,
    /// Errors first.
    pub faults: Vec<DraftFault>,
    /// What can be put in it.
    pub offer: Arc<Offer>,
}

/// A fault, with the parts of the level that it is about.
#[derive(Clone, Debug)]
pub struct DraftFault {
    /// Its place in the file, and its cause.
    pub diagnostic: Diagnostic,
    /// The cells that it lies in, or names.
    pub cells: Vec<Cell>,
    /// The key that it lies in.
    pub key: Option<KeyPath>,
}

impl Checked {
    /// The first fault at `path`, or under it.
    pub fn fault_at(&self, path: &KeyPath) -> Option<&Diagnostic> {
        let is_there =
            |fault: &&DraftFault| fault.key.as_ref().is_some_and(|it| it.starts_with(path));
        self.faults
            .iter()
            .find(is_there)
            .map(|fault| &fault.diagnostic)
    }
}

impl CheckJob {
    /// It runs scripts, so its thread needs a deep stack.
    pub fn run(self) -> Checked {
        let source = Source::new(&self.name, self.document.text());
        let written = self.data.read_written(&source);
        let (level, errors) = self.data.level_as(&self.id, source);
        let dealt = errors.map_or_else(|| level.game(level.seed.unwrap_or_default()), Err);
        let (game, mut faults) = match dealt {
            Ok(game) => {
                let idle = level.idle_settings(&game);
                (Some(game), idle)
            }
            Err(faults) => (None, faults),
        };
        faults.extend(level.warnings.iter().cloned());
        let mut faults: Vec<_> = faults
            .into_iter()
            .map(|it| self.place(it, &written))
            .collect();
        faults.sort_by_key(|fault| !fault.diagnostic.is_error());
        let offer = self.offer.filter(|offer| offer.fits(&level));
        Checked {
            offer: offer.unwrap_or_else(|| Offer::of(&self.data, &level).into()),
            version: self.version,
            level,
            game,
            faults,
        }
    }

    fn place(&self, diagnostic: Diagnostic, written: &Written) -> DraftFault {
        let text = self.document.text();
        let is_ours = diagnostic.file.as_deref() == Some(&self.name);
        let span = diagnostic
            .location
            .as_ref()
            .filter(|_| is_ours)
            .and_then(|place| {
                let lines = text.split_inclusive('\n').take(place.line.checked_sub(1)?);
                let line: usize = lines.map(str::len).sum();
                let (column, _) = text[line..]
                    .char_indices()
                    .nth(place.column.checked_sub(1)?)?;
                Some(line + column..line + column + place.width)
            });
        let mut cells = Vec::new();
        for (y, row) in written.words.iter().enumerate() {
            let is_at_fault =
                |x: &usize| span.as_ref().is_some_and(|it| it.contains(&row[*x].start));
            cells.extend(
                (0..row.len())
                    .filter(is_at_fault)
                    .filter_map(|x| Cell::at(x, y)),
            );
        }
        // The faults of walls, belts, portals and flows name their cells.
        let named = diagnostic
            .message
            .split(|c: char| !c.is_ascii_digit() && c != ',');
        let named = named.filter_map(|word| word.trim_matches(',').parse::<Cell>().ok());
        cells.extend(named.filter(|_| is_ours));
        DraftFault {
            key: span.and_then(|span| self.document.path_at(span.start)),
            cells,
            diagnostic,
        }
    }
}
