//! Tabs, drop-downs and scrolling columns.

use gridfall_sdl::{Paint, Rect, Rgba, vec2};

use super::compact::{CORNER, ROW, SMALL};
use super::{Button, Ui};
use crate::action::{Action, Choice, Use};
use crate::controls::{BAR, Column, Control, Entry};
use crate::focus::{Role, Widget};
use crate::layout::Cut;

/// More than any column holds.
const ENDLESS: f32 = 1e6;
const MOST_LIST_ROWS: f32 = 11.5;
const MOST_LIST_WIDTH: f32 = 680.0;
/// The scroll of this many columns is remembered.
const MOST_COLUMNS: usize = 64;

/// Names the column of the open list.
#[derive(Debug, PartialEq)]
struct ListColumn;

impl Choice for ListColumn {}

impl Ui<'_> {
    /// A row of tabs, which answers with [`Use::Pick`].
    pub fn tabs(&mut self, rect: Rect, choice: impl Choice, entries: &[Entry], current: usize) {
        let action: Action = choice.into();
        self.hollow(rect, false, None);
        let places = rect.inset(2.0).grid(entries.len(), 1, 2.0);
        for (index, (entry, rect)) in entries.iter().zip(places).enumerate() {
            let (action, label) = (action.with(Use::Pick(index)), self.lang.get(&entry.label));
            let widget = Widget {
                action,
                rect,
                label: label.to_owned(),
                role: Role::Button,
            };
            let colors = self.colors;
            let (fill, ink) = match (self.compact_widget(widget), index == current) {
                (_, true) => (colors.accent, colors.accent_text),
                (true, false) => (colors.button_hover, colors.text),
                (false, false) => (Rgba::CLEAR, colors.text_dim),
            };
            self.plate(rect, CORNER - 2.0, fill);
            self.icon_and_label(rect.pad(4.0, 0.0), entry.icon, label, ink);
            if entry.is_marked {
                self.plate(
                    Rect::new(rect.right() - 9.0, rect.y + 1.0, 8.0, 8.0),
                    4.0,
                    colors.bad,
                );
            }
        }
    }

    /// Shows the `chosen` entry, or else `label`, and opens a list of them all. It answers with
    /// [`Use::Pick`].
    pub fn drop_down(
        &mut self,
        rect: Rect,
        label: &str,
        choice: impl Choice,
        entries: &[Entry],
        chosen: Option<usize>,
    ) {
        let (action, label): (Action, _) = (choice.into(), self.lang.get(label));
        let is_open = self.offer_list(rect, label, &action, entries, chosen);
        let is_lit = self.compact_widget(Widget {
            action,
            rect,
            label: label.to_owned(),
            role: Role::Button,
        });
        self.hollow(rect, is_lit, is_open.then_some(self.colors.accent));
        let mut line = rect.pad(8.0, 0.0);
        let (tip, ink) = (
            line.cut_right(14.0).center() + vec2(0.0, 2.5),
            self.colors.text_dim,
        );
        for side in [-4.5, 4.5] {
            let [from, to] = [tip + vec2(side, -4.5), tip].map(|at| at * self.metrics.scale);
            self.canvas.line(from, to, self.px(1.8), ink);
        }
        match chosen.and_then(|index| entries.get(index)) {
            _ if line.w < 12.0 => {}
            Some(entry) => self.entry(line, entry, self.colors.text),
            None => _ = self.text(label, line, self.font_in(14.0, ink.fade(0.75))),
        }
    }

    /// A small button that opens a list, and answers with [`Use::Pick`].
    pub fn menu_button(&mut self, rect: Rect, button: Button, entries: &[Entry]) {
        self.offer_list(
            rect,
            self.lang.get(&button.label),
            &button.action,
            entries,
            None,
        );
        self.small_button(rect, button);
    }

    /// Whether `choice`'s list is open. While it is not, it needs only its chosen entry.
    pub fn is_open(&self, choice: &impl Choice) -> bool {
        let open = self.focus.controls.list.as_ref();
        open.is_some_and(|list| list.owner.get() == Some(choice))
    }

    /// A column that scrolls inside `window`. `draw` cuts its rows off the top of the rectangle
    /// that it is given. `choice` names the column from one frame to the next.
    pub fn scroll(
        &mut self,
        window: Rect,
        choice: impl Choice,
        draw: impl FnOnce(&mut Ui, &mut Rect),
    ) {
        self.scroll_showing(window, choice.into(), None, draw);
    }

    /// Whether any of `rect` is in the window of the column that is being drawn.
    pub fn is_visible(&self, rect: Rect) -> bool {
        let window = self.focus.window.unwrap_or(self.screen());
        rect.bottom() > window.y && rect.y < window.bottom()
    }

    /// Scrolls the column that is being drawn until `rect` shows.
    pub fn reveal(&mut self, rect: Rect) {
        self.focus.controls.revealed = Some(rect);
    }

    fn scroll_showing(
        &mut self,
        window: Rect,
        name: Action,
        offset: Option<f32>,
        draw: impl FnOnce(&mut Ui, &mut Rect),
    ) {
        let columns = &mut self.focus.controls.columns;
        let mut column = match columns.iter().position(|column| column.name == name) {
            Some(known) => columns.remove(known),
            None => Column {
                name,
                window,
                height: 0.0,
                offset: 0.0,
                is_drawn: true,
                grip: None,
            },
        };
        (column.window, column.is_drawn) = (window, true);
        column.offset = offset.unwrap_or(column.offset);
        let (had_bar, drawn_at) = (column.thumb().is_some(), column.offset);
        // On whole pixels, so that text and frames scroll together.
        let top = window.y - self.px(drawn_at).round() / self.metrics.scale;
        let mut rest = Rect::new(
            window.x,
            top,
            window.w - if had_bar { BAR } else { 0.0 },
            ENDLESS,
        );
        let first = self.focus.widgets().len();
        let outer = self.focus.window.replace(window);
        self.clipped(window.pad(-3.0, 0.0), |ui| draw(ui, &mut rest));
        self.focus.window = outer;

        column.height = rest.y - top;
        let focused = self.focus.current().filter(|_| self.focus.has_moved);
        let is_inside = |it: &&Widget| {
            self.focus.widgets()[first..]
                .iter()
                .any(|own| own.action == it.action)
        };
        let focused = focused
            .filter(is_inside)
            .map(|widget| widget.rect.inset(-6.0));
        let by = self
            .focus
            .controls
            .revealed
            .take()
            .or(focused)
            .map_or(0.0, |rect| {
                (rect.bottom() - window.bottom())
                    .max(0.0)
                    .min(rect.y - window.y)
            });
        column.scroll_to(drawn_at + by);
        if let Some(thumb) = column.thumb() {
            let is_lit =
                column.grip.is_some() || self.focus.pointer.is_some_and(|at| thumb.contains(at));
            let bar = |rect: Rect| Rect {
                x: window.right() - 6.0,
                w: 6.0,
                ..rect
            };
            self.plate(bar(window), 3.0, Rgba::BLACK.fade(0.3));
            self.plate(
                bar(thumb),
                3.0,
                self.colors.text_dim.fade(if is_lit { 0.9 } else { 0.5 }),
            );
        }
        let controls = &mut self.focus.controls;
        controls.must_redraw |=
            (column.offset - drawn_at).abs() > 0.1 || column.thumb().is_some() != had_bar;
        if controls.columns.len() == MOST_COLUMNS {
            controls.columns.remove(0);
        }
        controls.columns.push(column);
    }

    /// Makes `action`'s widget open a list, and says whether that is open.
    fn offer_list(
        &mut self,
        anchor: Rect,
        label: &str,
        action: &Action,
        entries: &[Entry],
        chosen: Option<usize>,
    ) -> bool {
        let controls = &mut self.focus.controls;
        controls.drawn.push((action.clone(), Control::DropDown));
        let Some(list) = controls.list.as_mut().filter(|list| list.owner == *action) else {
            return false;
        };
        let named = |entry: &Entry| Entry {
            label: self.lang.get(&entry.label).to_owned(),
            ..entry.clone()
        };
        list.entries = entries.iter().map(named).collect();
        (list.anchor, list.chosen, list.label) = (anchor, chosen, label.to_owned());
        true
    }

    pub(crate) fn draw_open_list(&mut self) {
        let controls = &mut self.focus.controls;
        let Some(mut list) = controls
            .list
            .take()
            .filter(|list| controls.find(&list.owner).is_some())
        else {
            return;
        };
        list.first_widget = self.focus.widgets().len();
        let is_new = list.lit.is_none();
        let lit = *list.lit.get_or_insert(list.chosen.unwrap_or(0));
        let (style, note_style) = (self.font(SMALL), self.font_in(13.0, self.colors.text_dim));
        let (mut labels, mut notes) = (0.0_f32, 0.0_f32);
        for entry in list.entries.iter().take(200) {
            let picture = if entry.sprites.is_empty() { 0.0 } else { 28.0 };
            labels = labels.max(self.measure(&entry.label, style, 0.0).x + picture + 20.0);
            notes = notes.max(self.measure(&entry.note, note_style, 0.0).x);
        }
        let width = (labels + notes + 28.0 + BAR).max(list.anchor.w);
        let rows = (list.entries.len() as f32).clamp(1.0, MOST_LIST_ROWS);
        let size = vec2(
            width.min(MOST_LIST_WIDTH).min(self.screen().w - 12.0),
            rows * ROW + 8.0,
        );
        let rect = self.beside(list.anchor, list.anchor.x, size);
        self.popup(rect);
        let must_scroll = std::mem::take(&mut list.must_scroll);
        self.scroll_showing(
            rect.inset(4.0),
            ListColumn.into(),
            is_new.then_some(0.0),
            |ui, column| {
                for (index, entry) in list.entries.iter().enumerate() {
                    let rect = column.cut_top(ROW);
                    let action = list.owner.with(Use::Pick(index));
                    let label = format!("{}: {}", list.label, entry.label);
                    ui.focus.add(Widget {
                        action,
                        rect,
                        label,
                        role: Role::PointerOnly,
                    });
                    if index == lit && must_scroll {
                        ui.reveal(rect);
                    }
                    if !ui.is_visible(rect) {
                        continue;
                    }
                    if index == lit {
                        ui.plate(rect, CORNER - 2.0, ui.colors.button);
                    }
                    let ink = if list.chosen == Some(index) {
                        ui.colors.accent
                    } else {
                        ui.colors.text
                    };
                    let mut line = rect.pad(8.0, 0.0);
                    ui.entry(line.cut_left(labels), entry, ink);
                    if line.w > 8.0 {
                        ui.text(&entry.note, line, note_style);
                    }
                }
            },
        );
        self.focus.controls.list = Some(list);
    }

    /// Draws an entry's picture and label.
    fn entry(&mut self, mut line: Rect, entry: &Entry, ink: Rgba) {
        let sprites: Vec<_> = entry
            .sprites
            .iter()
            .filter(|it| self.has_sprite(it))
            .collect();
        if !sprites.is_empty() {
            let center = line.cut_left(28.0).center() - vec2(3.0, 0.0);
            for sprite in sprites {
                self.sprite_at(sprite, center, 24.0, Paint::PLAIN);
            }
        }
        self.label(&entry.label, line, self.font_in(SMALL, ink));
    }
}
