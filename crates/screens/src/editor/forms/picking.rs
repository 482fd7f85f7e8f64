//! Cells and moves that are picked on the board.

use gridfall_core::{BoardData, Cell, Direction, Game, Gesture, Move};
use gridfall_draft::{Draft, KeyPath, Value};
use gridfall_sdl::{BoardPainter, Panel, Rgba, Vec2, ViewOptions};
use gridfall_ui::{Button, Cut, Entry, SHADOW, Ui};

use super::form::{Form, Offered, Row, entries, plain, put};
use crate::editor::tab::Work;

/// A key that clicks on the board are setting.
pub(super) struct Picking {
    path: KeyPath,
    /// Without one, each click takes a cell into a list or out of it.
    made: Option<PickedMove>,
    /// The board after the tutorial's earlier steps, and the check that it was worked out from.
    board: Option<(u64, Option<BoardData>)>,
}

struct PickedMove {
    /// The action that it is a move of, if any.
    action: Option<String>,
    gesture: Gesture,
    cells: Vec<Cell>,
}

impl Picking {
    fn new(path: &KeyPath, made: Option<(Option<String>, Gesture)>) -> Self {
        let made = made.map(|(action, gesture)| PickedMove {
            action,
            gesture,
            cells: Vec::new(),
        });
        Self {
            path: path.clone(),
            made,
            board: None,
        }
    }

    /// Whether `new` asks for this same picking again.
    pub(super) fn is_like(&self, new: &Self) -> bool {
        self.path == new.path && new.made.as_ref().is_none_or(|it| it.action.is_none())
    }

    /// Keeps up with the draft, and says whether its table is still there.
    pub(super) fn follow(&mut self, work: &Work) -> bool {
        if self
            .board
            .as_ref()
            .is_none_or(|(checks, _)| *checks != work.checks)
        {
            let game = self.step(&work.draft).zip(work.checked.game.as_ref());
            self.board = Some((
                work.checks,
                game.and_then(|(step, game)| board_at(step, game)),
            ));
        }
        self.path
            .parent()
            .is_some_and(|table| work.draft.get(table).is_some())
    }

    /// The step of the tutorial that it is for.
    fn step(&self, draft: &Draft) -> Option<usize> {
        let list = KeyPath::from("tutorial");
        (0..draft.count(&list)).find(|&index| self.path.starts_with(&list.at(index)))
    }

    /// Takes a click, and says whether it wants more.
    pub(super) fn click(&mut self, cell: Cell, draft: &mut Draft) -> bool {
        let Some(PickedMove {
            action,
            gesture,
            cells,
        }) = &mut self.made
        else {
            let mut cells = cells_at(draft, &self.path);
            let was_in = cells.contains(&cell);
            cells.retain(|&other| other != cell);
            cells.extend((!was_in).then_some(cell));
            let list =
                (!cells.is_empty()).then(|| cells.iter().map(Cell::to_string).collect::<Value>());
            draft.step(|draft| put(draft, &self.path, list));
            return true;
        };
        cells.push(cell);
        if gesture.fits(cells).is_err() {
            *cells = vec![cell];
            return true;
        }
        let text = cells
            .iter()
            .map(Cell::to_string)
            .collect::<Vec<_>>()
            .join("-");
        let text = action
            .as_ref()
            .map_or(text.clone(), |name| format!("{name}@{text}"));
        draft.step(|draft| draft.set(&self.path, text));
        *gesture == Gesture::Path
    }

    pub(super) fn draw(&self, ui: &mut Ui, painter: &BoardPainter, draft: &Draft) {
        if let Some((_, Some(data))) = &self.board {
            let cells = data.board.cells().iter();
            let ground = Rgba {
                a: 255,
                ..ui.colors.board
            };
            cells.for_each(|cell| ui.canvas.fill(painter.cell_rect(cell), ground));
            painter.draw(ui.canvas, data, &ViewOptions::default());
        }
        match (&self.made, self.step(draft)) {
            (Some(made), _) if !made.cells.is_empty() => draw_move(ui, painter, draft, &made.cells),
            (_, Some(step)) => draw_step(ui, painter, draft, step),
            _ => draw_cells(
                ui,
                painter,
                draft,
                &cells_at(draft, &self.path),
                ui.colors.accent,
            ),
        }
    }
}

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
        let picking = self.tab.picking.as_ref().filter(|it| it.path == row.path);
        if let Some(gesture) = picking.and_then(|it| Some(it.made.as_ref()?.gesture)) {
            self.note(&format!("forms.pick.{}", gesture.name()));
            let level = &self.work.checked.level;
            if level.seed.is_none() {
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

    fn pick_button(
        &mut self,
        rect: gridfall_sdl::Rect,
        row: &Row,
        label: &str,
        gesture: Option<Gesture>,
    ) {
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

/// The board that the player sees at `step`, if the steps before it each have a legal move.
fn board_at(step: usize, game: &Game) -> Option<BoardData> {
    let mut played = game.fork();
    for earlier in game.setup().tutorial.get(..step)? {
        played.step(earlier.only_move.as_ref()?).ok()?;
    }
    Some(BoardData::of_game(&played))
}

/// The cells in the list at `path`, whether as `"x,y"` or as `[x, y]`.
fn cells_at(draft: &Draft, path: &KeyPath) -> Vec<Cell> {
    let cell = |value: &Value| {
        plain(value)
            .replace(|c: char| c.is_whitespace() || "[]".contains(c), "")
            .parse()
            .ok()
    };
    entries(draft, path).iter().filter_map(cell).collect()
}

pub(super) fn draw_first_step(ui: &mut Ui, painter: &BoardPainter, draft: &Draft) {
    draw_step(ui, painter, draft, 0);
}

fn draw_step(ui: &mut Ui, painter: &BoardPainter, draft: &Draft, step: usize) {
    if let Some(step) = draft.setup().tutorial.get(step) {
        draw_cells(ui, painter, draft, &step.cells, Rgba::WHITE);
        draw_move(
            ui,
            painter,
            draft,
            step.only_move.as_ref().map_or(&[], Move::cells),
        );
    }
}

fn draw_cells(ui: &mut Ui, painter: &BoardPainter, draft: &Draft, cells: &[Cell], color: Rgba) {
    let ring = Panel::new(color.fade(0.18), ui.px(8.0)).edge(ui.px(3.0), color);
    for &cell in cells.iter().filter(|&&cell| draft.layout().is_cell(cell)) {
        ui.canvas
            .panel(painter.cell_rect(cell).inset(ui.px(1.5)), &ring);
    }
}

/// Rings the cells of a move, and draws an arrow from each to the next.
fn draw_move(ui: &mut Ui, painter: &BoardPainter, draft: &Draft, cells: &[Cell]) {
    draw_cells(ui, painter, draft, cells, ui.colors.accent);
    let is_on_board = |pair: &&[Cell]| pair.iter().all(|&cell| draft.layout().is_cell(cell));
    for pair in cells.windows(2).filter(is_on_board) {
        let [from, to] = [pair[0], pair[1]].map(|cell| painter.cell_rect(cell).center());
        let back = (from - to).angle();
        let barbs = [0.55, -0.55].map(|turn| to + Vec2::from_angle(back + turn) * ui.px(15.0));
        for (width, color) in [(8.0, SHADOW), (4.0, Rgba::WHITE)] {
            for start in [from, barbs[0], barbs[1]] {
                ui.canvas.line(start, to, ui.px(width), color);
            }
        }
    }
}
