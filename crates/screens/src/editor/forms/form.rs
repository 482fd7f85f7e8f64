//! A form being drawn: its rows, cards, lists and faults.

use std::rc::Rc;

use gridfall_content::{Diagnostic, title};
use gridfall_draft::{Draft, KeyPath, Value};
use gridfall_sdl::{Paint, Panel, Rect, Rgba, vec2};
use gridfall_ui::{Action, Button, Choice, Cut, Entry, ROW, Ui, Use, quoted};

use super::picking::Picking;
use super::values::{entries, plain};
use super::{Forms, Page};
use crate::editor::tab::Work;
use crate::shared::Shared;

pub(super) const GAP: f32 = 6.0;
const LABEL_WIDTH: f32 = 104.0;
const MOST_FAULTS: usize = 3;

/// One widget of a form.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Part {
    pub(super) page: Page,
    pub(super) path: KeyPath,
    /// Which of that key's widgets.
    name: String,
}

impl Choice for Part {}

/// What a widget does to the draft. It may also start a picking on the board.
pub(super) type Answer = Box<dyn Fn(&Action, &mut Draft) -> Option<Picking>>;

/// One key, as a form shows it.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) path: KeyPath,
    pub(super) label: String,
    /// What its widget is called, which tells it from the same key of another table.
    pub(super) name: String,
    /// Its tooltip.
    pub(super) about: String,
    /// What holds while it is left out.
    pub(super) hint: String,
    /// It is a sentence, and gets several lines.
    pub(super) is_long: bool,
}

/// Edits the draft, and may ask for cells to be picked.
type Choose = dyn Fn(&mut Draft) -> Option<Picking>;

/// A line of a list, with what choosing it does.
pub(super) struct Offered {
    entry: Entry,
    is_chosen: bool,
    choose: Rc<Choose>,
}

impl Offered {
    pub(super) fn new(entry: Entry, choose: impl Fn(&mut Draft) + 'static) -> Self {
        Self::picking(entry, move |draft| {
            choose(draft);
            None
        })
    }

    pub(super) fn picking(
        entry: Entry,
        choose: impl Fn(&mut Draft) -> Option<Picking> + 'static,
    ) -> Self {
        Self {
            entry,
            is_chosen: false,
            choose: Rc::new(choose),
        }
    }

    /// One that sets `path` to `text`.
    pub(super) fn text(entry: Entry, path: &KeyPath, text: &str) -> Self {
        let (path, text) = (path.clone(), text.to_owned());
        Self::new(entry, move |draft| draft.set(&path, &*text))
    }

    /// One that leaves `path` out.
    pub(super) fn nothing(label: &str, path: &KeyPath) -> Self {
        let path = path.clone();
        Self::new(Entry::new(label), move |draft| draft.remove(&path))
    }

    pub(super) fn chosen_if(self, is_chosen: bool) -> Self {
        Self { is_chosen, ..self }
    }
}

pub(super) struct Form<'a, 'u> {
    pub(super) ui: &'a mut Ui<'u>,
    /// The room below what has been drawn.
    pub(super) column: Rect,
    pub(super) work: &'a Work,
    pub(super) shared: &'a Shared,
    pub(super) tab: &'a mut Forms,
    /// The name of the card that is being drawn.
    card: String,
    top: f32,
    shown_faults: Vec<&'a Diagnostic>,
}

impl<'a, 'u> Form<'a, 'u> {
    pub(super) fn new(
        ui: &'a mut Ui<'u>,
        column: Rect,
        tab: &'a mut Forms,
        work: &'a Work,
        shared: &'a Shared,
    ) -> Self {
        let (card, top, shown_faults) = (String::new(), column.y, Vec::new());
        Self {
            ui,
            column,
            work,
            shared,
            tab,
            card,
            top,
            shown_faults,
        }
    }

    pub(super) fn draft(&self) -> &'a Draft {
        &self.work.draft
    }

    /// The text at `path`, or else what is there as TOML.
    pub(super) fn written(&self, path: &KeyPath) -> String {
        self.draft()
            .get(path)
            .as_ref()
            .map(plain)
            .unwrap_or_default()
    }

    /// The entries of the list at `path`. Any other value is a list of one.
    pub(super) fn entries(&self, path: &KeyPath) -> Vec<Value> {
        entries(self.draft(), path)
    }

    pub(super) fn row_named(&self, path: KeyPath, key: &str) -> Row {
        let label = self
            .ui
            .lang
            .find(&format!("forms.key.{key}"))
            .map_or_else(|| title(key), Into::into);
        self.row_labelled(path, label)
    }

    pub(super) fn row_labelled(&self, path: KeyPath, label: String) -> Row {
        let (about, hint, is_long) = Default::default();
        Row {
            path,
            name: self.name(&label),
            label,
            about,
            hint,
            is_long,
        }
    }

    /// What the widget with `label` is called in the card that is being drawn.
    pub(super) fn name(&self, label: &str) -> String {
        let (lang, card) = (self.ui.lang, &self.card);
        match card.is_empty() {
            true => lang.get(label).to_owned(),
            false => lang.fill(
                "forms.in_card",
                &[("card", card), ("name", &lang.get(label))],
            ),
        }
    }

    /// Names a widget of `path`, and notes what it does.
    pub(super) fn on(
        &mut self,
        path: &KeyPath,
        name: &str,
        answer: impl Fn(&Action, &mut Draft) + 'static,
    ) -> Part {
        self.on_picking(path, name, move |action, draft| {
            answer(action, draft);
            None
        })
    }

    pub(super) fn on_picking(
        &mut self,
        path: &KeyPath,
        name: &str,
        answer: impl Fn(&Action, &mut Draft) -> Option<Picking> + 'static,
    ) -> Part {
        let part = self.part(path, name);
        self.tab.answers.push((part.clone(), Box::new(answer)));
        part
    }

    fn part(&self, path: &KeyPath, name: &str) -> Part {
        Part {
            page: self.tab.page,
            path: path.clone(),
            name: name.to_owned(),
        }
    }

    pub(super) fn line(&mut self, height: f32) -> Rect {
        let rect = self.column.cut_top(height);
        self.column.cut_top(GAP);
        rect
    }

    /// Draws a row's label, and returns the room beside it.
    pub(super) fn beside_label(&mut self, row: &Row) -> Rect {
        let mut line = self.line(ROW);
        let label = line.cut_left(LABEL_WIDTH);
        self.label(
            row,
            Rect {
                w: label.w - 4.0,
                ..label
            },
        );
        line
    }

    pub(super) fn label(&mut self, row: &Row, rect: Rect) {
        let is_set = self.draft().get(&row.path).is_some();
        let ink = if is_set {
            self.ui.colors.text
        } else {
            self.ui.colors.text_dim
        };
        self.ui.text(&row.label, rect, self.ui.font_in(14.0, ink));
        self.ui.tip(rect, &row.about);
    }

    pub(super) fn heading(&mut self, group: &str) {
        if group.is_empty() {
            return;
        }
        self.column
            .cut_top(if self.column.y > self.top { 10.0 } else { 0.0 });
        let (mut line, color) = (self.line(20.0), self.ui.colors.accent);
        let taken = self.ui.label(
            &format!("forms.group.{group}"),
            line,
            self.ui.font_in(15.0, color).bold(),
        );
        line.cut_left(taken.w + 8.0);
        self.ui.plate(
            line.middle(line.w, 1.0).offset(vec2(0.0, 1.0)),
            0.0,
            color.fade(0.25),
        );
    }

    /// Draws the language's text for `key` as a dim note.
    pub(super) fn note(&mut self, key: &str) {
        let (text, color) = (self.ui.lang.get(key), self.ui.colors.text_dim);
        self.ui.note(&mut self.column, text, color);
        self.column.cut_top(GAP / 2.0);
    }

    pub(super) fn is_faulty(&self, path: &KeyPath) -> bool {
        self.work
            .checked
            .fault_at(path)
            .is_some_and(Diagnostic::is_error)
    }

    /// Draws the faults at or under `path` that no row has drawn yet.
    pub(super) fn faults(&mut self, path: &KeyPath) {
        let all = self.work.checked.faults.iter();
        let own = all.filter(|fault| fault.key.as_ref().is_some_and(|key| key.starts_with(path)));
        let new = own
            .map(|fault| &fault.diagnostic)
            .filter(|it| !self.shown_faults.contains(it));
        for fault in new.take(MOST_FAULTS).collect::<Vec<_>>() {
            self.shown_faults.push(fault);
            let colors = self.ui.colors;
            let color = if fault.is_error() {
                colors.bad
            } else {
                colors.accent
            };
            let mut room = self.column;
            room.cut_left(10.0);
            self.ui
                .note(&mut room, &quoted(&fault.message), color.lighten(0.3));
            if let Some(help) = &fault.help {
                self.ui.note(&mut room, &quoted(help), colors.text_dim);
            }
            let height = room.y - self.column.y;
            let rule = Rect {
                w: 3.0,
                ..self.line(height)
            };
            self.ui.plate(rule, 1.5, color);
        }
    }

    /// A framed entry of the list at `list`. `body` is given the room beside its buttons.
    pub(super) fn card(
        &mut self,
        list: &KeyPath,
        index: usize,
        name: String,
        body: impl FnOnce(&mut Self, Rect),
    ) {
        const PADDING: f32 = 8.0;
        let outer = self.column;
        self.column = outer.pad(PADDING, 0.0);
        self.column.y = outer.y + PADDING;
        let mut head = self.line(ROW);
        let buttons = head.cut_right(3.0 * 26.0 + 4.0);
        self.as_card(&name, |form| {
            body(form, head);
            form.entry_buttons(buttons, list, index);
        });
        self.faults(&list.at(index));
        let frame = Rect {
            h: self.column.y - GAP + PADDING - outer.y,
            ..outer
        };
        let look = Panel::new(Rgba::WHITE.fade(0.035), self.ui.px(10.0));
        self.ui
            .panel(frame, look.edge(self.ui.px(1.0), Rgba::WHITE.fade(0.16)));
        self.column = Rect {
            y: frame.bottom() + GAP + 2.0,
            ..outer
        };
        if self.tab.grown.as_ref() == Some(list) {
            self.ui.reveal(Rect {
                h: frame.h + ROW + 2.0 * GAP,
                ..frame
            });
        }
    }

    /// Draws widgets that are named as those of a card called `name` are.
    pub(super) fn as_card(&mut self, name: &str, draw: impl FnOnce(&mut Self)) {
        self.card = name.to_owned();
        draw(self);
        self.card.clear();
    }

    /// The buttons that move an entry of a list, and remove it.
    pub(super) fn entry_buttons(&mut self, rect: Rect, list: &KeyPath, index: usize) {
        let (entry, count) = (list.at(index), self.draft().count(list));
        let mut places = Rect {
            x: rect.x + 6.0,
            w: rect.w - 6.0,
            ..rect
        }
        .pad(0.0, 3.0)
        .grid(3, 1, 2.0);
        let moves = [
            ("forms.earlier", "back", index.checked_sub(1)),
            ("forms.later", "next", Some(index + 1)),
        ];
        for ((key, icon, other), rect) in moves.into_iter().zip(&mut places) {
            let (list, other) = (list.clone(), other.filter(|&other| other < count));
            let part = self.on(&entry, key, move |_, draft| {
                draft.swap(&list, index, other.unwrap_or(index))
            });
            let button = Button::new(part, "", self.name(key)).enabled(other.is_some());
            self.ui.flat_button(rect, button, |ui, rect, ink| {
                let down = Paint::tinted(ink).rotate(std::f32::consts::FRAC_PI_2);
                ui.sprite_at(&format!("icon-{icon}"), rect.center(), 13.0, down);
            });
        }
        if let Some(rect) = places.next() {
            self.remove_button(rect, &entry, self.name("forms.remove"));
        }
    }

    pub(super) fn remove_button(&mut self, rect: Rect, path: &KeyPath, name: String) {
        let removed = path.clone();
        let part = self.on(path, "remove", move |_, draft| draft.remove(&removed));
        let button = Button::new(part, "", name).enabled(self.draft().get(path).is_some());
        self.ui.flat_button(rect, button, |ui, rect, ink| {
            ui.icon("cross", rect.center(), 12.0, ink);
        });
    }

    /// Cuts a button that removes `row`'s key off `rect`. It is there for an empty key too, or else
    /// a second click on a plus would land on it.
    pub(super) fn clear_button(&mut self, rect: &mut Rect, row: &Row) {
        let name = self.ui.lang.fill("forms.clear", &[("name", &row.name)]);
        self.remove_button(
            rect.cut_right(28.0).cut_right(24.0).middle(24.0, 24.0),
            &row.path,
            name,
        );
    }

    /// A drop-down that shows the chosen one of `offered`.
    pub(super) fn drop_down(&mut self, rect: Rect, row: &Row, offered: Vec<Offered>) {
        let chosen = offered.iter().position(|it| it.is_chosen);
        let (part, entries) = self.offer(&row.path, "list", offered);
        self.ui.drop_down(rect, &row.name, part, &entries, chosen);
    }

    /// Cuts a narrow drop-down off `rect`, for a field that can also be typed in. `offered` is
    /// asked only while it is open.
    pub(super) fn suggest(
        &mut self,
        rect: &mut Rect,
        row: &Row,
        offered: impl FnOnce(&Self) -> Vec<Offered>,
    ) {
        let offered = self.if_open(&row.path, "list", offered);
        let (part, entries) = self.offer(&row.path, "list", offered);
        let name = self.ui.lang.fill("forms.list", &[("name", &row.name)]);
        self.ui.drop_down(
            rect.cut_right(ROW + 3.0).cut_right(ROW),
            &name,
            part,
            &entries,
            None,
        );
    }

    /// A button that opens a list of what can be added to `path`.
    pub(super) fn add_menu(
        &mut self,
        rect: Rect,
        path: &KeyPath,
        label: &str,
        offered: impl FnOnce(&Self) -> Vec<Offered>,
    ) {
        let offered = self.if_open(path, "add", offered);
        let (part, entries) = self.offer(path, "add", offered);
        self.ui
            .menu_button(rect, Button::new(part, "plus", label), &entries);
    }

    fn if_open(
        &self,
        path: &KeyPath,
        name: &str,
        offered: impl FnOnce(&Self) -> Vec<Offered>,
    ) -> Vec<Offered> {
        match self.ui.is_open(&self.part(path, name)) {
            true => offered(self),
            false => Vec::new(),
        }
    }

    fn offer(&mut self, path: &KeyPath, name: &str, offered: Vec<Offered>) -> (Part, Vec<Entry>) {
        let (entries, choices): (_, Vec<_>) =
            offered.into_iter().map(|it| (it.entry, it.choose)).unzip();
        let part = self.on_picking(path, name, move |action, draft| match action.how {
            Use::Pick(index) => choices.get(index)?(draft),
            _ => None,
        });
        (part, entries)
    }
}
