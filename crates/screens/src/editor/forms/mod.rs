//! The forms, which set the keys which are not drawn on the board.
//!
//! They follow from the table of keys: each key gets the widgets of its [`ValueShape`], in the
//! group of the key before it unless [`GROUPS`] names it. A widget is drawn together with its
//! answer, a closure that edits the draft.

mod form;
mod goals;
mod level;
mod pick_buttons;
mod picking;
mod pieces;
mod rules;
mod shapes;
mod values;

use std::sync::LazyLock;
use std::time::Duration;

use gridfall_content::{Diagnostic, KeyInfo, ValueShape, described_level_keys, is_file_key};
use gridfall_core::Cell;
use gridfall_draft::KeyPath;
use gridfall_sdl::{BoardPainter, InputEvent, Key, Rect};
use gridfall_ui::{Action, Choice, Cut, Entry, ROW, Ui, Use};

use super::tab::{Tab, Work};
use crate::screen::Request;
use crate::shared::Shared;
use form::{Answer, Form, Part, Row};
use picking::Picking;

/// The keys that the board's tools write.
const DRAWN_KEYS: [&str; 8] = [
    "size",
    "board",
    "gravity",
    "walls",
    "conveyors",
    "spawners",
    "exits",
    "portals",
];

/// Each page's groups in order, with their keys.
const GROUPS: [(Page, &str, &[&str]); 14] = [
    (Page::Level, "", &["name", "lesson", "hard", "mode", "seed"]),
    (Page::Level, "colors", &["colors"]),
    (
        Page::Level,
        "picture",
        &["image", "caption", "tile_shape", "tile_mask", "move_sound"],
    ),
    (Page::Level, "board", &["refill", "shuffle", "diagonals"]),
    (Page::Level, "legend", &["legend"]),
    (Page::Level, "file", &["id", "format"]),
    (Page::Goals, "limits", &["moves", "time"]),
    (Page::Goals, "goals", &["goals"]),
    (Page::Goals, "stars", &["stars"]),
    (Page::Rules, "rules", &["rules"]),
    (Page::Rules, "params", &["params"]),
    (Page::Rules, "boosters", &["boosters"]),
    (Page::Rules, "spawns", &["spawns"]),
    (Page::Tutorial, "tutorial", &["tutorial"]),
];

/// The keys of each of [`GROUPS`].
static GROUPED: LazyLock<Vec<Vec<KeyInfo>>> = LazyLock::new(|| {
    let mut groups = vec![Vec::new(); GROUPS.len()];
    let mut group = 0;
    for key in described_level_keys()
        .into_iter()
        .filter(|key| !DRAWN_KEYS.contains(&key.name))
    {
        group = GROUPS
            .iter()
            .position(|(.., names)| names.contains(&key.name))
            .unwrap_or(group);
        groups[group].push(key);
    }
    for (keys, (.., names)) in groups.iter_mut().zip(GROUPS) {
        keys.sort_by_key(|key: &KeyInfo| {
            names
                .iter()
                .position(|&it| it == key.name)
                .unwrap_or(usize::MAX)
        });
    }
    groups
});

/// The name and the keys of each group on `page`.
fn groups_of(page: Page) -> impl Iterator<Item = (&'static str, &'static Vec<KeyInfo>)> {
    let own = GROUPS
        .into_iter()
        .zip(&*GROUPED)
        .filter(move |((own, ..), _)| *own == page);
    own.map(|((_, name, _), keys)| (name, keys))
}

const PAGES: [(Page, &str); 4] = [
    (Page::Level, "forms.tab.level"),
    (Page::Goals, "forms.tab.goals"),
    (Page::Rules, "forms.tab.rules"),
    (Page::Tutorial, "forms.tab.tutorial"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Level,
    Goals,
    Rules,
    Tutorial,
}

impl Choice for Page {}

/// The row of the pages' tabs.
#[derive(Debug, PartialEq)]
struct Pages;

impl Choice for Pages {}

#[derive(Default)]
pub(super) struct Forms {
    page: Page,
    /// What the widgets of the last frame do.
    answers: Vec<(Part, Answer)>,
    picking: Option<Picking>,
    /// The first step of the tutorial whose move is not legal, and the check that it was found in.
    illegal_step: Option<(u64, Option<usize>)>,
    /// A list that has just grown, whose last entry is to be scrolled to.
    grown: Option<KeyPath>,
}

impl Tab for Forms {
    fn title(&self) -> (&'static str, &'static str) {
        ("settings", "forms.title")
    }

    fn draw(&mut self, ui: &mut Ui, mut rect: Rect, work: &Work, shared: &Shared) {
        let entries = PAGES.map(|(page, label)| {
            let is_faulty = |key: &KeyInfo| {
                work.checked
                    .fault_at(&key.name.into())
                    .is_some_and(Diagnostic::is_error)
            };
            Entry::new(label).marked(groups_of(page).flat_map(|(_, keys)| keys).any(is_faulty))
        });
        ui.tabs(rect.cut_top(ROW), Pages, &entries, self.page as usize);
        rect.cut_top(10.0);
        self.answers.clear();
        let page = self.page;
        ui.scroll(rect, page, |ui, column| {
            let mut form = Form::new(ui, *column, self, work, shared);
            if !work.draft.is_editable() {
                form.note("forms.unreadable");
            }
            for (name, keys) in groups_of(page).filter(|_| work.draft.is_editable()) {
                let keys: Vec<_> = keys
                    .iter()
                    .filter(|key| form.is_of_use(&KeyPath::default(), key.name))
                    .collect();
                if !keys.is_empty() {
                    form.heading(name);
                }
                keys.into_iter().for_each(|key| form.level_key(key));
            }
            *column = form.column;
        });
        self.grown = None;
    }

    fn act(&mut self, action: &Action, work: &mut Work, _: &mut Shared) -> Option<Request> {
        if let (Some(Pages), Use::Pick(index)) = (action.get(), action.how) {
            (self.page, self.picking) = (PAGES[index].0, None);
            return Some(Request::Nothing);
        }
        let part = action.get::<Part>().filter(|part| part.page == self.page)?;
        let (_, answer) = self.answers.iter().find(|(known, _)| known == part)?;
        let was_picking = self.picking.take();
        let entries = work.draft.count(&part.path);
        let mut picking = None;
        work.draft.step(|draft| picking = answer(action, draft));
        // The button that starts the picking also ends it.
        self.picking = picking.filter(|new| !was_picking.is_some_and(|old| old.is_like(new)));
        self.grown = (work.draft.count(&part.path) > entries).then(|| part.path.clone());
        Some(Request::Nothing)
    }

    fn event(&mut self, event: &InputEvent, _: &mut Work, _: &mut Shared) -> Option<Request> {
        let ends = matches!(
            event,
            InputEvent::KeyDown {
                key: Key::Escape | Key::Enter,
                ..
            }
        );
        self.picking.take_if(|_| ends).map(|_| Request::Nothing)
    }

    fn update(&mut self, _: Duration, work: &mut Work, _: &mut Shared, is_open: bool) {
        let is_known = self
            .illegal_step
            .is_some_and(|(checks, _)| checks == work.checks);
        if is_open && self.page == Page::Tutorial && !is_known {
            let step = work.checked.game.as_ref().and_then(picking::illegal_step);
            self.illegal_step = Some((work.checks, step));
        }
        self.picking
            .take_if(|picking| !is_open || !picking.follow(work));
    }

    fn draw_on_board(&mut self, ui: &mut Ui, board: &BoardPainter, work: &Work, is_open: bool) {
        match &self.picking {
            Some(picking) => picking.draw(ui, board, &work.draft),
            None if is_open && self.page == Page::Tutorial => {
                picking::draw_first_step(ui, board, &work.draft)
            }
            None => {}
        }
    }

    fn click_cell(&mut self, cell: Cell, work: &mut Work) -> bool {
        let was_picking = self.picking.is_some();
        self.picking
            .take_if(|picking| !picking.click(cell, &mut work.draft));
        was_picking
    }
}

impl Form<'_, '_> {
    /// Draws the widgets of one of the level's own keys, and the faults in it.
    fn level_key(&mut self, key: &KeyInfo) {
        let row = self.row_of(&KeyPath::default(), key);
        match key.name {
            "mode" => self.mode(&row),
            "seed" => self.seed(&row),
            "colors" => self.colors(),
            "legend" => self.legend(),
            "stars" => self.stars(&row),
            "goals" => self.goals(),
            "rules" => self.mods(),
            "params" => self.parameters(),
            "boosters" => self.boosters(),
            name if is_file_key(name) => self.file(&row, name),
            _ => self.value(&row, key),
        }
        self.faults(&row.path);
    }

    /// A key that would do nothing is left out, unless it is written.
    fn is_of_use(&self, table: &KeyPath, name: &str) -> bool {
        let is_written = |name: &str| self.draft().get(table.key(name)).is_some();
        let native = self.shared.data.mechanics().get(&self.draft().setup().mode);
        let of_game = || Some(self.work.checked.game.as_ref()?.mechanic());
        let mechanic = native.map(|it| &**it).or_else(of_game);
        is_written(name)
            || match name {
                "caption" | "tile_shape" | "tile_mask" | "move_sound" => is_written("image"),
                "move_time" => {
                    is_written("time") || !self.work.checked.offer.catalog.timers.is_empty()
                }
                "every" | "chance" | "least" | "most" | "total" => is_written("piece"),
                _ => mechanic.is_none_or(|it| !it.ignored_keys().contains(&name)),
            }
    }

    /// The row of `key` in `table`, in the language's words where it has any.
    fn row_of(&self, table: &KeyPath, key: &KeyInfo) -> Row {
        let own = |kind: &str, or: &str| {
            let text = self.ui.lang.find(&format!("forms.{kind}.{}", key.name));
            text.map_or_else(|| without_markdown(or), Into::into)
        };
        Row {
            hint: own("hint", key.default),
            about: format!("{}: {}", key.name, own("about", key.meaning)),
            is_long: key.shape == ValueShape::Text
                && matches!(key.name, "lesson" | "caption" | "text"),
            ..self.row_named(table.key(key.name), key.name)
        }
    }
}

/// `text` without its code marks and its links' targets.
fn without_markdown(text: &str) -> String {
    let mut plain = text.replace('`', "");
    while let Some((open, close, end)) = plain.find("](").and_then(|close| {
        Some((
            plain[..close].rfind('[')?,
            close,
            close + plain[close..].find(')')?,
        ))
    }) {
        plain.replace_range(close..=end, "");
        plain.remove(open);
    }
    plain
}
