//! The level that is being edited.

mod saving;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridfall_content::{Data, Diagnostic, LevelId, Source, Written};
use gridfall_core::{Direction, Gravity, MAX_SIDE, Setup};
use toml_edit::Value;

pub use saving::Synced;

use crate::file::Content;
use crate::history::History;
use crate::{Area, CheckJob, Checked, Document, KeyPath, Layout, Offer, layout};

/// A level's text with its history, and the file that it belongs to. It may have any faults.
#[derive(Debug)]
pub struct Draft {
    data: Data,
    id: LevelId,
    path: Option<PathBuf>,
    key: Option<String>,
    /// The file as it was last seen.
    known: Content,
    /// The texts that the draft has written over since another's last save, oldest first. A text
    /// editor may still hold one of them.
    replaced: Vec<Arc<str>>,
    is_stock: bool,
    offer: Arc<Offer>,
    /// Counts the changes of other files, and the count that the offer was made at.
    data_version: u64,
    offer_version: Option<u64>,
    now: Reading,
    version: u64,
    history: History,
    open: Option<OpenStep>,
}

/// A text, and what it says.
#[derive(Clone, Debug)]
struct Reading {
    document: Document,
    written: Written,
    layout: Layout,
}

/// A step that further edits can still join.
#[derive(Debug)]
struct OpenStep {
    before: Reading,
    joined_by: JoinedBy,
}

#[derive(Debug, PartialEq)]
enum JoinedBy {
    Any,
    SetOf(KeyPath),
    Stroke,
    /// Further nudges of what was in this area, and has come this far.
    Nudge(Area, (i32, i32)),
    None,
}

impl Draft {
    /// Reads the level `id`. It runs no script, so it offers nothing until it has been checked.
    pub fn open(data: &Data, id: &LevelId) -> Result<Self, Diagnostic> {
        let found = data.file_to_edit(id)?;
        let name = found.file.name();
        let known = Content::decode(name.trim_start_matches("<stock>/"), found.file.bytes()?)?;
        let mode = data.read_written(&known.source).setup.mode;
        let offer = Arc::new(Offer::bare(data, &mode));
        Ok(Self {
            now: Reading::of(Document::new(known.source.text()), data, &offer),
            data: data.seen_by(id),
            id: id.clone(),
            is_stock: found.file.is_stock(),
            path: found.path,
            key: found.key,
            known,
            replaced: Vec::new(),
            offer,
            data_version: 0,
            offer_version: None,
            version: 0,
            history: History::default(),
            open: None,
        })
    }

    /// Which level it is.
    pub fn id(&self) -> &LevelId {
        &self.id
    }

    /// Where it is saved.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Its path in the data folder, if it is there.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// What diagnostics call its file.
    pub fn file_name(&self) -> &str {
        self.known.source.name()
    }

    /// Whether it is a stock level that has no copy yet.
    pub fn is_stock(&self) -> bool {
        self.is_stock
    }

    /// The text as it is now.
    pub fn text(&self) -> &str {
        self.now.document.text()
    }

    /// It rises with each change of the text.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The keys that could be read.
    pub fn setup(&self) -> &Setup {
        &self.now.written.setup
    }

    /// The board and its terrain.
    pub fn layout(&self) -> &Layout {
        &self.now.layout
    }

    /// What could be put in it when it was last checked.
    pub fn offer(&self) -> &Arc<Offer> {
        &self.offer
    }

    /// Whether edits are made. They are not while the text is not TOML or is for a newer Gridfall.
    pub fn is_editable(&self) -> bool {
        self.now.document.is_readable() && !self.now.written.is_newer_format
    }

    /// Whether strokes are made. They would destroy a `board` or `gravity` that cannot be read.
    pub fn is_paintable(&self) -> bool {
        let (setup, document) = (self.setup(), &self.now.document);
        let fits = |length: usize| length <= MAX_SIDE.into();
        let has_sound_board = match &setup.board {
            Some(rows) => fits(rows.len()) && rows.iter().all(|row| fits(row.len())),
            None => document.get("board").is_none(),
        };
        let is_down = |it: Value| {
            it.as_str()
                .is_some_and(|it| it.trim().eq_ignore_ascii_case("down"))
        };
        let has_sound_gravity =
            setup.gravity != Gravity::default() || document.get("gravity").is_none_or(is_down);
        self.is_editable() && has_sound_board && has_sound_gravity
    }

    /// See [`Document::get`].
    pub fn get(&self, path: impl Into<KeyPath>) -> Option<Value> {
        self.now.document.get(path)
    }

    /// See [`Document::count`].
    pub fn count(&self, path: impl Into<KeyPath>) -> usize {
        self.now.document.count(path)
    }

    /// See [`Document::keys`].
    pub fn keys(&self, path: impl Into<KeyPath>) -> Vec<String> {
        self.now.document.keys(path)
    }

    /// See [`Document::set`]. Several of one path in a row are one step.
    pub fn set(&mut self, path: impl Into<KeyPath>, value: impl Into<Value>) {
        let path = path.into();
        self.edit(JoinedBy::SetOf(path.clone()), |it| it.set(path, value));
    }

    /// See [`Document::remove`].
    pub fn remove(&mut self, path: impl Into<KeyPath>) {
        self.edit(JoinedBy::None, |it| it.remove(path));
    }

    /// See [`Document::push`].
    pub fn push(&mut self, path: impl Into<KeyPath>, value: impl Into<Value>) {
        self.edit(JoinedBy::None, |it| it.push(path, value));
    }

    /// See [`Document::swap`].
    pub fn swap(&mut self, path: impl Into<KeyPath>, a: usize, b: usize) {
        self.edit(JoinedBy::None, |it| it.swap(path, a, b));
    }

    /// Makes the board this large, at its right and bottom edges.
    pub fn resize(&mut self, width: u8, height: u8) {
        self.change(|layout| {
            layout.grow(
                Direction::Right,
                i32::from(width) - i32::from(layout.width()),
            );
            layout.grow(
                Direction::Down,
                i32::from(height) - i32::from(layout.height()),
            );
        });
    }

    /// Changes the board or its terrain, as one step.
    pub fn change(&mut self, change: impl FnOnce(&mut Layout)) {
        self.begin(JoinedBy::None);
        self.write_layout(change);
    }

    /// Shows a stroke as far as it has come. `change` is given the layout from before the stroke,
    /// and so replaces the last call's, until [`end_step`](Self::end_step).
    pub fn stroke(&mut self, change: impl FnOnce(&mut Layout)) {
        self.begin(JoinedBy::Stroke);
        self.replace_open_step(change);
    }

    /// Moves what is in `area`. Several nudges in a row are one move from where it began, so that
    /// it leaves what it passes over as it was.
    pub fn nudge(&mut self, area: Area, by: (i32, i32)) {
        let (from, so_far) = match self.open.as_ref().map(|it| &it.joined_by) {
            Some(&JoinedBy::Nudge(from, (x, y))) if from.cells().shifted(x, y) == area.cells() => {
                (from, (x, y))
            }
            _ => {
                self.begin(JoinedBy::None);
                (area, (0, 0))
            }
        };
        let total = (so_far.0 + by.0, so_far.1 + by.1);
        if let Some(open) = &mut self.open {
            open.joined_by = JoinedBy::Nudge(from, total);
        }
        self.replace_open_step(|layout| layout.shift(from, total));
    }

    fn replace_open_step(&mut self, change: impl FnOnce(&mut Layout)) {
        let (version, shown) = (self.version, self.now.document.clone());
        if let Some(open) = &self.open {
            self.now = open.before.clone();
        }
        self.write_layout(change);
        self.version = version + u64::from(shown.text() != self.text());
    }

    /// Takes back the stroke that is under way.
    pub fn cancel_stroke(&mut self) {
        if self.is_in_stroke() {
            self.stroke(|_| {});
            self.end_step();
        }
    }

    /// Whether a stroke is under way. A save from elsewhere ends it.
    pub fn is_in_stroke(&self) -> bool {
        self.open
            .as_ref()
            .is_some_and(|it| it.joined_by == JoinedBy::Stroke)
    }

    /// Sees to it that the level runs the mod `name`, by `rules` if it must.
    pub fn require_mod(&mut self, name: &str) {
        let mut document = self.now.document.clone();
        self.add_mod(&mut document, name);
        self.edit(JoinedBy::None, |it| *it = document);
    }

    /// Makes the edits of `edit` one step.
    pub fn step(&mut self, edit: impl FnOnce(&mut Self)) {
        let is_inner = self
            .open
            .as_ref()
            .is_some_and(|it| it.joined_by == JoinedBy::Any);
        self.begin(JoinedBy::Any);
        edit(self);
        if !is_inner {
            self.end_step();
        }
    }

    /// Lets no further edit join the last step.
    pub fn end_step(&mut self) {
        if let Some(open) = self
            .open
            .take()
            .filter(|it| it.before.document.text() != self.text())
        {
            self.history.push(open.before.document.text());
        }
    }

    /// Whether there is a step to take back.
    pub fn can_undo(&self) -> bool {
        self.has_open_change() || self.history.can_undo()
    }

    /// Whether there is a step to make again.
    pub fn can_redo(&self) -> bool {
        !self.has_open_change() && self.history.can_redo()
    }

    /// Takes back the last step, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.end_step();
        let text = self.history.undo(self.now.document.text());
        text.map(|text| self.show(Document::new(&text))).is_some()
    }

    /// Makes the last step that was taken back again, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        self.end_step();
        let text = self.history.redo(self.now.document.text());
        text.map(|text| self.show(Document::new(&text))).is_some()
    }

    /// Takes a new snapshot of the files, in which mods may have changed.
    pub fn set_data(&mut self, data: &Data) {
        self.data = data.seen_by(&self.id);
        self.data_version += 1;
    }

    /// The work of checking it as it is now. Only one may be under way.
    pub fn check_job(&mut self) -> CheckJob {
        let is_current = self.offer_version.replace(self.data_version) == Some(self.data_version);
        CheckJob {
            data: self.data.clone(),
            id: self.id.clone(),
            name: self.file_name().to_owned(),
            document: self.now.document.clone(),
            version: self.version,
            offer: is_current.then(|| self.offer.clone()),
        }
    }

    /// Takes in what a check has found the mods to offer.
    pub fn take_checked(&mut self, checked: &Checked) {
        if !Arc::ptr_eq(&self.offer, &checked.offer) {
            self.offer = checked.offer.clone();
            self.now = Reading::of(self.now.document.clone(), &self.data, &self.offer);
        }
    }

    /// Checks it on this thread.
    pub fn check(&mut self) -> Checked {
        let checked = self.check_job().run();
        self.take_checked(&checked);
        checked
    }

    fn has_open_change(&self) -> bool {
        self.open
            .as_ref()
            .is_some_and(|it| it.before.document.text() != self.text())
    }

    /// Opens a step, unless the next edit can join the one that is open.
    fn begin(&mut self, joined_by: JoinedBy) {
        let joins = self.open.as_ref().is_some_and(|open| {
            open.joined_by == JoinedBy::Any
                || open.joined_by == joined_by && joined_by != JoinedBy::None
        });
        if !joins {
            self.end_step();
            let before = self.now.clone();
            self.open = Some(OpenStep { before, joined_by });
        }
    }

    fn edit(&mut self, joined_by: JoinedBy, edit: impl FnOnce(&mut Document)) {
        if self.is_editable() {
            self.begin(joined_by);
            let mut document = self.now.document.clone();
            edit(&mut document);
            self.show(document);
        }
    }

    fn show(&mut self, document: Document) {
        if document.text() != self.text() {
            self.now = Reading::of(document, &self.data, &self.offer);
            self.version += 1;
        }
    }

    fn write_layout(&mut self, change: impl FnOnce(&mut Layout)) {
        let Reading {
            document,
            written,
            layout: old,
        } = &self.now;
        let (mut document, mut new) = (document.clone(), old.clone());
        change(&mut new);
        if new == *old || !self.is_paintable() {
            return;
        }
        let added = &names_in(&new) - &names_in(old);
        layout::write(
            &mut document,
            (written, old),
            new,
            (&self.data, &self.offer),
        );
        for owner in added.iter().filter_map(|name| self.offer.owner(name)) {
            self.add_mod(&mut document, &owner.name);
        }
        self.show(document);
    }

    /// A level without `rules` finds the stock mods by itself.
    fn add_mod(&self, document: &mut Document, name: &str) {
        let add_on = |name: &str| {
            self.offer
                .add_ons
                .iter()
                .find(|it| it.name.eq_ignore_ascii_case(name))
        };
        let mut names = match self
            .data
            .read_written(&Source::new("", document.text()))
            .rules
        {
            Some(names) => names,
            None if add_on(name).is_some_and(|it| it.is_stock) => return,
            None => self.offer.level_mods().to_vec(),
        };
        let running = self.data.mods(&names).unwrap_or_default();
        if running
            .iter()
            .map(|it| &it.name)
            .chain(&names)
            .any(|it| it == name)
        {
            return;
        }
        // Mods that only change rules, such as the finale, are meant to override the others.
        let last = names.iter().rposition(|it| add_on(it).is_some());
        names.insert(
            last.map_or(names.len().min(1), |at| at + 1),
            name.to_owned(),
        );
        document.set("rules", Value::from_iter(names));
    }
}

impl Reading {
    fn of(document: Document, data: &Data, offer: &Offer) -> Self {
        let written = data.read_written(&Source::new("", document.text()));
        Self {
            layout: Layout::read(&written, document.text(), offer),
            written,
            document,
        }
    }
}

/// The words in the board's tokens, among which are the names of its pieces and layers.
fn names_in(layout: &Layout) -> BTreeSet<String> {
    let parts = layout
        .cells()
        .flat_map(|cell| layout.token(cell).split([':', '+']));
    parts
        .filter(|part| part.len() > 1)
        .map(str::to_lowercase)
        .collect()
}
