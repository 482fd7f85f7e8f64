//! Cells and moves that are picked on the board.

use gridfall_core::{BoardData, Cell, Game, Gesture, Move};
use gridfall_draft::{Draft, KeyPath, Value};
use gridfall_sdl::{BoardPainter, Panel, Rgba, Vec2, ViewOptions};
use gridfall_ui::{SHADOW, Ui};

use super::values::{entries, plain, put};
use crate::editor::tab::Work;

/// A key that clicks on the board are setting.
pub(super) struct Picking {
    pub(super) path: KeyPath,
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
    pub(super) fn new(path: &KeyPath, made: Option<(Option<String>, Gesture)>) -> Self {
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

    /// What the move that it picks is made of.
    pub(super) fn gesture(&self) -> Option<Gesture> {
        Some(self.made.as_ref()?.gesture)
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

/// The board that the player sees at `step`, if the steps before it each have a legal move.
fn board_at(step: usize, game: &Game) -> Option<BoardData> {
    let mut played = game.fork();
    for earlier in game.setup().tutorial.get(..step)? {
        played.step(earlier.only_move.as_ref()?).ok()?;
    }
    Some(BoardData::of_game(&played))
}

/// The first step whose move cannot be made, as far as the steps say what is played.
pub(super) fn illegal_step(game: &Game) -> Option<usize> {
    let mut played = game.fork();
    let steps = game.setup().tutorial.iter();
    let mut moves = steps.map_while(|step| step.only_move.as_ref());
    moves.position(|made| played.step(made).is_err())
}

/// The cells in the list at `path`, whether as `"x,y"` or as `[x, y]`.
pub(super) fn cells_at(draft: &Draft, path: &KeyPath) -> Vec<Cell> {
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
