//! The rows whose cells and moves are picked on the board.

use gridfall_core::{Cell, Direction, Game, Gesture, Move};
use gridfall_draft::KeyPath;
use gridfall_sdl::Rect;
use gridfall_ui::{Button, Cut, Entry};

use super::form::{Form, Offered, Row};
use super::picking::{Picking, cells_at};

impl Form<'_, '_> {
    pub(super) fn picked_cells(&mut self, row: &Row) {
        let mut rect = self.beside_label(row);
        self.clear_button(&mut rect, row);
        let cells = cells_at(self.draft(), &row.path);
        let label = match (self.is_picking(row), cells.len()) {
            (true, _) => "forms.pick.done".to_owned(),
            (false, 0) => format!(
                "forms.pick.no_{}",
                if self.tab.page == super::Page::Tutorial {
                    "cells"
                } else {
                    "spawners"
                }
            ),
            (false, 1..=3) => cells
                .iter()
                .map(Cell::to_string)
                .collect::<Vec<_>>()
                .join("  "),
            (false, count) => self.ui.lang.fill("forms.pick.count", &[("count", &count)]),
        };
        self.pick_button(rect, row, &label, None);
        if self.is_picking(row) {
            self.note("forms.pick.cells");
        }
    }

    pub(super) fn picked_move(&mut self, row: &Row) {
        let gesture = self.gesture();
        let mut rect = self.beside_label(row);
        self.suggest(&mut rect, row, |form| {
            let mut offered = vec![Offered::nothing("forms.hint.move", &row.path)];
            let ways = Direction::ALL
                .into_iter()
                .filter(|_| gesture == Gesture::Direction);
            let ways = ways.map(|way| Move::toward(way).to_string());
            offered.extend(ways.map(|way| Offered::text(Entry::new(&way), &row.path, &way)));
            let game = form.work.checked.game.as_ref();
            for action in &game
                .map_or(&form.work.checked.offer.catalog, Game::catalog)
                .actions
            {
                let (path, name, entry) = (
                    row.path.clone(),
                    action.name.to_string(),
                    Entry::new(&*action.name),
                );
                offered.push(match action.gesture {
                    Some(gesture) => Offered::picking(entry, move |_| {
                        Some(Picking::new(&path, Some((Some(name.clone()), gesture))))
                    }),
                    None => Offered::text(entry, &path, &name),
                });
            }
            offered
        });
        if gesture != Gesture::Direction || self.is_picking(row) {
            let button = rect.cut_right(62.0).cut_right(59.0);
            let label = if self.is_picking(row) {
                "forms.pick.done"
            } else {
                "forms.pick.start"
            };
            self.pick_button(button, row, label, Some(gesture));
        }
        self.field(rect, row, |text| text.into());
        let illegal = self.tab.illegal_step.and_then(|(_, step)| step);
        if illegal.is_some_and(|step| row.path.starts_with(&KeyPath::from("tutorial").at(step))) {
            let (text, color) = (
                self.ui.lang.get("forms.pick.illegal"),
                self.ui.colors.accent,
            );
            self.ui.note(&mut self.column, text, color.lighten(0.3));
        }
        let picking = self.tab.picking.as_ref().filter(|it| it.path == row.path);
        if let Some(gesture) = picking.and_then(|it| it.gesture()) {
            self.note(&format!("forms.pick.{}", gesture.name()));
            if self.work.checked.level.seed.is_none() {
                self.note("forms.pick.no_seed");
            }
        }
    }

    fn gesture(&self) -> Gesture {
        let (checked, mode) = (&self.work.checked, &self.draft().setup().mode);
        let declared = checked.offer.catalog.find_mode(mode).map(|it| it.gesture);
        let native = self
            .shared
            .data
            .mechanics()
            .get(mode)
            .map(|it| it.gesture());
        checked
            .game
            .as_ref()
            .map(Game::gesture)
            .or(native)
            .or(declared)
            .unwrap_or(Gesture::Swap)
    }

    fn is_picking(&self, row: &Row) -> bool {
        self.tab
            .picking
            .as_ref()
            .is_some_and(|it| it.path == row.path)
    }

    fn pick_button(&mut self, rect: Rect, row: &Row, label: &str, gesture: Option<Gesture>) {
        let path = row.path.clone();
        let part = self.on_picking(&row.path, "pick", move |_, _| {
            Some(Picking::new(&path, gesture.map(|it| (None, it))))
        });
        let name = self.ui.lang.fill("forms.pick.name", &[("name", &row.name)]);
        let button = Button::new(part, "", name).accent_if(self.is_picking(row));
        self.ui.flat_button(rect, button, |ui, rect, ink| {
            ui.label(
                label,
                rect.pad(6.0, 0.0),
                ui.font_in(14.0, ink).bold().centered(),
            );
        });
    }
}
