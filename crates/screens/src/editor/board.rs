//! The draft's board, with the selection, the faults and the pointer's reach drawn over it.

use std::sync::Arc;

use gridfall_core::{BoardData, Cell, CellSet, Direction, MAX_SIDE};
use gridfall_draft::{Area, Offer};
use gridfall_sdl::{BoardPainter, Panel, Rect, Rgba, Vec2, ViewOptions, vec2};
use gridfall_ui::{Button, Cut, Ui};

use super::command::{Command, Tool};
use super::hand::Hand;
use super::tab::Work;
use crate::shared::Shared;

/// The thickness of the buttons that add and remove rows and columns.
const HANDLE: f32 = 24.0;

#[derive(Default)]
pub(super) struct Board {
    pub(super) painter: BoardPainter,
    /// What is drawn, with the draft's version and the offer that it was made from.
    shown: Option<(u64, Arc<Offer>, BoardData)>,
}

impl Board {
    /// `pixel` in board units, where the middle of the cell `x,y` is at `(x, y)`.
    pub(super) fn units(&self, pixel: Vec2) -> Vec2 {
        let first = self.painter.cell_rect(Cell::new(0, 0));
        (pixel - first.center()) / vec2(first.w.max(1.0), first.h.max(1.0))
    }

    pub(super) fn draw(&mut self, ui: &mut Ui, mut room: Rect, work: &Work, shared: &Shared) {
        let (draft, version) = (&work.draft, work.draft.version());
        draw_handles(ui, &mut room, work);
        self.shown
            .take_if(|(known, offer, _)| *known != version || !Arc::ptr_eq(offer, draft.offer()));
        let (.., data) = self
            .shown
            .get_or_insert_with(|| (version, draft.offer().clone(), board_data(work)));
        self.painter.tiles = shared.assets.tiles(&work.checked.level, &data.board);
        // Portals, spawners and exits reach out of the frame.
        let cell =
            (room.w / f32::from(data.board.width())).min(room.h / f32::from(data.board.height()));
        let room = room.inset((cell * 0.25).min(18.0));
        self.painter
            .lay_out(&data.board, ui.metrics.to_pixels(room));
        let options = ViewOptions {
            reduced_motion: true,
            numbers: true,
            coordinates: shared.tools.inspector,
            ..ViewOptions::default()
        };
        let (side, faint) = (
            self.painter.cell_rect(Cell::new(0, 0)).w,
            ui.colors.text.fade(0.22),
        );
        let hole = Panel::new(ui.colors.shade.fade(0.35), side * 0.12).edge(ui.px(1.0), faint);
        for cell in draft.layout().area().cells() - data.board.cells() {
            ui.canvas
                .panel(self.painter.cell_rect(cell).inset(side * 0.2), &hole);
        }
        self.painter.draw(ui.canvas, data, &options);
    }

    /// What lies over the board, and over anything that the tabs have drawn on it.
    pub(super) fn draw_marks(&self, ui: &mut Ui, work: &Work, hand: &Hand) {
        let (layout, colors) = (work.draft.layout(), ui.colors);
        let grid = layout.area().cells();
        self.draw_mirrors(ui, layout.area(), hand);
        for fault in work.checked.faults.iter().rev() {
            let color = if fault.diagnostic.is_error() {
                colors.bad
            } else {
                colors.accent
            };
            for &cell in fault.cells.iter().filter(|&&cell| grid.contains(cell)) {
                let rect = self.rect(ui, Area::between(cell, cell));
                self.outline(ui, rect.inset(1.0), color, 0.22);
                let badge = Rect::new(rect.right() - 19.0, rect.y + 1.0, 18.0, 18.0);
                ui.plate(badge, 9.0, color);
                ui.icon("warning", badge.center(), 13.0, Rgba::WHITE);
            }
        }
        if let Some(area) = Area::around(work.selection & grid) {
            self.outline(ui, self.rect(ui, area).inset(-2.0), colors.accent, 0.16);
        }
        if let Some((from, to)) = hand.portal_start().zip(hand.hovered(layout)) {
            let [from, to] = [from, to].map(|cell| self.painter.cell_rect(cell).center());
            ui.canvas.line(from, to, ui.px(3.0), colors.accent);
        }
        if hand.is_busy() || !work.draft.is_paintable() {
            return;
        }
        if let Some(((.., data), cell)) = self.shown.as_ref().zip(hand.hovered(layout)) {
            self.painter.draw_links(ui.canvas, data, cell);
        }
        if let Some((a, b)) = hand.hovered_edge(layout) {
            let both = self.rect(ui, Area::between(a, b));
            let bar = if a.y() == b.y() {
                both.middle(7.0, both.h)
            } else {
                both.middle(both.w, 7.0)
            };
            return ui.plate(bar, 3.5, Rgba::WHITE.fade(0.9));
        }
        let reach = hand.reach(work);
        let is_mirrored = hand.tool.paints() || hand.tool == Tool::Erase;
        let images = if is_mirrored {
            hand.symmetry.spread(reach, layout)
        } else {
            reach
        };
        for cell in images {
            let strength = if reach.contains(cell) { 0.9 } else { 0.5 };
            self.outline(
                ui,
                self.rect(ui, Area::between(cell, cell)).inset(1.0),
                Rgba::WHITE.fade(strength),
                0.12,
            );
        }
    }

    fn draw_mirrors(&self, ui: &mut Ui, grid: Area, hand: &Hand) {
        let rect = self.rect(ui, grid).inset(-10.0);
        let lines = [
            hand.symmetry.across.then(|| rect.middle(2.0, rect.h)),
            hand.symmetry.up_down.then(|| rect.middle(rect.w, 2.0)),
        ];
        for line in lines.into_iter().flatten() {
            ui.plate(line, 1.0, ui.colors.accent.fade(0.75));
        }
    }

    /// Where `area` is, in design units.
    fn rect(&self, ui: &Ui, area: Area) -> Rect {
        let (first, last) = (
            self.painter.cell_rect(area.first),
            self.painter.cell_rect(area.last),
        );
        ui.metrics.to_units(Rect::new(
            first.x,
            first.y,
            last.right() - first.x,
            last.bottom() - first.y,
        ))
    }

    fn outline(&self, ui: &mut Ui, rect: Rect, color: Rgba, fill: f32) {
        ui.panel(
            rect,
            Panel::new(color.fade(fill), ui.px(6.0)).edge(ui.px(2.5), color),
        );
    }
}

fn board_data(work: &Work) -> BoardData {
    let (layout, offer) = (work.draft.layout(), work.draft.offer());
    let mut setup = layout.to_setup();
    // A puzzle that is scrambled anew for each game shows its picture whole.
    if offer.has_tiles && layout.cells().all(|cell| layout.token(cell) == offer.fill) {
        let mut tiles = (1..layout.cells().count()).map(|number| number.to_string());
        for token in setup.board.iter_mut().flatten().flatten() {
            *token = tiles.next().unwrap_or(".".into());
        }
    }
    let mut data = BoardData::of_draft(&setup, offer.catalog.clone(), offer.size);
    // The catalog has every add-on's pieces, so it cannot tell whether this level's seek an exit.
    let seeks_exit = |cell| {
        data.board
            .piece(cell)
            .is_some_and(|it| offer.catalog.piece(it.kind).exits)
    };
    match setup.exits {
        Some(exits) => data.exits = exits.into_iter().collect(),
        None if data.board.cells().iter().any(seeks_exit) => {}
        None => data.exits = CellSet::EMPTY,
    }
    data
}

/// Takes the edges of `room` for the buttons that resize the board. They keep their places as it
/// changes, so that they can be clicked again and again.
fn draw_handles(ui: &mut Ui, room: &mut Rect, work: &Work) {
    let (layout, whole) = (work.draft.layout(), *room);
    for side in Direction::ALL {
        let (mut edge, mut columns) = (whole, 2);
        let (strip, lines) = match side {
            Direction::Left => (edge.cut_left(HANDLE).middle(HANDLE, 84.0), layout.width()),
            Direction::Right => (edge.cut_right(HANDLE).middle(HANDLE, 84.0), layout.width()),
            Direction::Up => (edge.cut_top(HANDLE).middle(84.0, HANDLE), layout.height()),
            Direction::Down => (
                edge.cut_bottom(HANDLE).middle(84.0, HANDLE),
                layout.height(),
            ),
        };
        if strip.h > strip.w {
            columns = 1;
        }
        let buttons = [
            (1, "plus", "grow", lines < MAX_SIDE),
            (-1, "minus", "shrink", lines > 2),
        ];
        for (rect, (by, icon, verb, can)) in strip.grid(columns, 2 / columns, 4.0).zip(buttons) {
            let button = Button::new(
                Command::Grow(side, by),
                icon,
                format!("editor.{verb}.{}", side.name()),
            );
            ui.small_icon_button(
                rect,
                button
                    .pointer_only()
                    .enabled(can && work.draft.is_paintable()),
            );
        }
    }
    *room = whole.inset(HANDLE + 2.0);
}
