//! Turns pointer, key and controller input into a move, for each [`Gesture`].

use gridfall_core::{Board, Cell, CellSet, Control, Direction, Gesture, Move};

use super::BoardInput;
use super::swipe::{Swipe, step};
use super::tester::MoveTester;
use super::trail::extend_trail;
use crate::audio::Cue;
use crate::board::layout::{board_size, cell_at, cell_center};
use crate::geometry::{Vec2, vec2};

/// Distances in cells: a press that strays less than the first is a click, and a drag past the
/// second is a move.
const CLICK: f32 = 0.12;
const COMMIT: f32 = 0.35;
/// The furthest that a line can be pulled when one of its pieces cannot move.
const STUCK_PULL: f32 = 0.16;
/// A trail takes in a cell this near its middle, which leaves the corners free for diagonals.
const TRAIL_REACH: f32 = 0.43;

/// The gesture that is under way.
#[derive(Clone, Default, PartialEq)]
pub(super) enum Holding {
    #[default]
    None,
    /// A piece waits to be swapped. `again` says that it was selected before this press.
    Selected {
        cell: Cell,
        again: bool,
    },
    /// Tiles follow the pointer towards the gap.
    Pushing {
        cell: Cell,
        pushes: Vec<(Cell, Cell)>,
        share: f32,
        dragged: bool,
    },
    /// A row or a column follows the pointer or the arrows.
    Shifting {
        cell: Cell,
        offset: Vec2,
        /// The pieces that cannot move, and so hold their lines.
        stuck: CellSet,
    },
    Trail(Vec<Cell>),
}

/// What an input comes to.
pub(super) enum GestureResult {
    Nothing,
    Sound(Cue),
    /// The gesture is complete, but may not be legal.
    Try(Move),
    /// A direction or a click's action, which can wait for a busy board.
    Pressed(Move),
    /// It was given up.
    LetGo,
}

/// Positions here are in board units.
pub(super) struct GestureReader {
    pub(super) holding: Holding,
    pub(super) cursor: Cell,
    /// The last input was a key or a button, so the cursor shows.
    pub(super) by_keys: bool,
    pub(super) pointer: Option<Vec2>,
    /// Where the pointer went down, while it is down.
    pub(super) pressed: Option<Vec2>,
    /// Unlike a gesture on cells, it outlasts the moves that are made meanwhile.
    pub(super) swipe: Option<Swipe>,
    /// The least length of a swipe.
    pub(super) swipe_length: f32,
}

impl GestureReader {
    pub(super) fn new(board: &Board) -> Self {
        let middle = Cell::new(board.width() / 2, board.height() / 2);
        let cursor = board
            .cells()
            .iter()
            .min_by_key(|cell| cell.distance(middle))
            .unwrap_or(middle);
        Self {
            holding: Holding::None,
            cursor,
            by_keys: false,
            pointer: None,
            pressed: None,
            swipe: None,
            swipe_length: 1.0,
        }
    }

    pub(super) fn let_go(&mut self) {
        (self.holding, self.pressed) = (Holding::None, None);
    }

    /// The cell under the cursor or the pointer, whichever was used last.
    pub(super) fn focus(&self, board: &Board) -> Option<Cell> {
        if self.by_keys {
            Some(self.cursor)
        } else {
            cell_at(board, self.pointer?)
        }
    }

    /// How far the gesture has pulled the piece in `cell` from its place.
    pub(super) fn pull(&self, cell: Cell) -> Vec2 {
        match self.holding {
            Holding::Pushing {
                ref pushes, share, ..
            } => pushes
                .iter()
                .find(|(from, _)| *from == cell)
                .map_or(Vec2::ZERO, |&(_, to)| {
                    (cell_center(to) - cell_center(cell)) * share
                }),
            Holding::Shifting {
                cell: held,
                offset,
                stuck,
            } => {
                let line = line_through(held, offset);
                match (line.contains(cell), (line & stuck).is_empty()) {
                    (true, true) => offset,
                    (true, false) => offset * (STUCK_PULL / (offset.length() + 0.5)),
                    _ => Vec2::ZERO,
                }
            }
            Holding::Selected { cell: held, .. } if held == cell => {
                along_one_axis(self.drag()) * 0.5
            }
            _ => Vec2::ZERO,
        }
    }

    /// While `locked`, only the pointer and the cursor move.
    pub(super) fn input(
        &mut self,
        input: BoardInput,
        tester: &mut MoveTester,
        locked: bool,
    ) -> GestureResult {
        let board = &tester.game().state().board().clone();
        match input {
            BoardInput::PointerMoved(at)
            | BoardInput::PointerDown(at)
            | BoardInput::PointerUp(at) => {
                self.pointer = Some(at);
                self.by_keys &=
                    self.holding != Holding::None && matches!(input, BoardInput::PointerMoved(_));
            }
            BoardInput::PointerLeft => {
                self.pointer = self.pointer.filter(|_| self.pressed.is_some())
            }
            _ => {}
        }
        match input {
            _ if tester.gesture() == Gesture::Direction => self.direction(input, tester, board),
            BoardInput::Arrow(direction) => self.arrow(direction, tester, board, locked),
            BoardInput::Cancel => GestureResult::LetGo,
            _ if locked => GestureResult::Nothing,
            BoardInput::PointerDown(at) => match cell_at(board, at) {
                Some(cell) => {
                    (self.cursor, self.pressed) = (cell, Some(at));
                    self.press(cell, tester, board)
                }
                None => GestureResult::LetGo,
            },
            BoardInput::PointerMoved(at) => self.follow(at, tester, board),
            BoardInput::PointerUp(at) => match self.follow(at, tester, board) {
                GestureResult::Try(made) => GestureResult::Try(made),
                _ if self.pressed.take().is_some() => self.release(board),
                _ => GestureResult::Nothing,
            },
            BoardInput::Confirm if arrows_move(tester) => GestureResult::Nothing,
            BoardInput::Confirm => {
                self.by_keys = true;
                self.confirm(tester, board)
            }
            BoardInput::PointerLeft => GestureResult::Nothing,
        }
    }

    /// The move that the player points at, before an armed action gives it its name.
    pub(super) fn aim(&self, gesture: Gesture, board: &Board) -> Option<Move> {
        match self.holding {
            Holding::None if gesture == Gesture::Tap => self.focus(board).map(Move::tap),
            Holding::None => None,
            Holding::Pushing { cell, .. } => Some(Move::tap(cell)),
            Holding::Selected { cell, .. } => {
                let way = along_one_axis(self.drag());
                let to = if way.length() > CLICK {
                    cell_at(board, cell_center(cell) + way / way.length())
                } else {
                    self.focus(board).filter(|to| to.distance(cell) == 1)
                };
                Some(Move::drag(cell, to?))
            }
            Holding::Shifting { cell, offset, .. } => shift(cell, offset, board),
            Holding::Trail(ref trail) => Move::path(trail),
        }
    }

    /// Takes an input in a game of directions.
    fn direction(
        &mut self,
        input: BoardInput,
        tester: &mut MoveTester,
        board: &Board,
    ) -> GestureResult {
        let repeat = tester.game().mode().map_or(&[][..], |mode| &mode.repeat);
        let made = match input {
            BoardInput::Arrow(direction) => {
                self.pointer = None;
                Some(Move::toward(direction))
            }
            BoardInput::PointerDown(from) => {
                self.swipe = Some(Swipe {
                    from,
                    has_fired: false,
                });
                None
            }
            BoardInput::PointerMoved(to) => (self.swipe.as_mut())
                .and_then(|swipe| swipe.follow(to, self.swipe_length, repeat))
                .map(Move::toward),
            BoardInput::PointerUp(to) => match self.swipe.take() {
                Some(mut swipe) if !swipe.has_fired => {
                    let swiped = swipe.follow(to, self.swipe_length, &[]).map(Move::toward);
                    swiped.or_else(|| tester.action_at(Control::Click, cell_at(board, swipe.from)?))
                }
                _ => None,
            },
            BoardInput::Cancel => {
                self.swipe = None;
                None
            }
            BoardInput::PointerLeft | BoardInput::Confirm => None,
        };
        made.map_or(GestureResult::Nothing, GestureResult::Pressed)
    }

    fn drag(&self) -> Vec2 {
        self.pressed
            .zip(self.pointer)
            .map_or(Vec2::ZERO, |(from, to)| to - from)
    }

    fn press(&mut self, cell: Cell, tester: &mut MoveTester, board: &Board) -> GestureResult {
        match self.holding {
            Holding::Selected { cell: held, .. } if held.distance(cell) == 1 => {
                GestureResult::Try(Move::drag(held, cell))
            }
            Holding::Selected { cell: held, .. } if held == cell => {
                self.holding = Holding::Selected { cell, again: true };
                GestureResult::Nothing
            }
            _ => self.take(cell, tester, board),
        }
    }

    /// Starts the board's gesture on `cell`.
    fn take(&mut self, cell: Cell, tester: &mut MoveTester, board: &Board) -> GestureResult {
        let tap = Move::tap(cell);
        self.holding = match tester.gesture() {
            Gesture::Tap => match tester
                .preview(&tester.meant(tap.clone()))
                .map(|preview| preview.pushes.clone())
            {
                Some(pushes)
                    if self.pressed.is_some() && pushes.iter().any(|(from, _)| *from == cell) =>
                {
                    self.holding = Holding::Pushing {
                        cell,
                        pushes,
                        share: 0.0,
                        dragged: false,
                    };
                    return GestureResult::Nothing;
                }
                _ => return GestureResult::Try(tap),
            },
            Gesture::Line => Holding::Shifting {
                cell,
                offset: Vec2::ZERO,
                stuck: board.occupied() - tester.game().movable(),
            },
            Gesture::Path => Holding::Trail(vec![cell]),
            _ if can_be_swapped(cell, tester) => Holding::Selected { cell, again: false },
            _ if board.piece(cell).is_none() => return GestureResult::LetGo,
            // One cell is never a swap, so this is refused, and the piece shakes.
            _ => return GestureResult::Try(tap),
        };
        GestureResult::Sound(Cue::new("select"))
    }

    fn follow(&mut self, at: Vec2, tester: &mut MoveTester, board: &Board) -> GestureResult {
        let drag = self.drag();
        match &mut self.holding {
            _ if self.pressed.is_none() => {}
            Holding::Selected { cell, .. } if along_one_axis(drag).length() >= COMMIT => {
                let way = along_one_axis(drag);
                let to = cell_at(board, cell_center(*cell) + way / way.length());
                return to.map_or(GestureResult::LetGo, |to| {
                    GestureResult::Try(Move::drag(*cell, to))
                });
            }
            Holding::Pushing {
                cell,
                pushes,
                share,
                dragged,
            } => {
                let way = pushes
                    .iter()
                    .find(|(from, _)| from == cell)
                    .map_or(Vec2::ZERO, |&(_, to)| cell_center(to) - cell_center(*cell));
                *share = ((drag.x * way.x + drag.y * way.y) / way.length().powi(2).max(1.0))
                    .clamp(0.0, 1.0);
                *dragged |= drag.length() > CLICK;
            }
            Holding::Shifting { offset, .. } => {
                // Near its start a drag may still switch between the row and the column.
                let axis = if offset.length() > COMMIT {
                    *offset
                } else {
                    along_one_axis(drag)
                };
                let next = if axis.x == 0.0 {
                    vec2(0.0, drag.y)
                } else {
                    vec2(drag.x, 0.0)
                };
                if std::mem::replace(offset, next).round() != next.round() {
                    return GestureResult::Sound(Cue::new("tick").at_volume(0.5));
                }
            }
            Holding::Trail(trail) => {
                if let Some(cell) = cell_at(board, at)
                    .filter(|&cell| (cell_center(cell) - at).length() < TRAIL_REACH)
                {
                    return extend_trail(trail, cell, tester, board);
                }
            }
            _ => {}
        }
        GestureResult::Nothing
    }

    /// Ends the gesture, as when the pointer is let go.
    fn release(&mut self, board: &Board) -> GestureResult {
        match self.holding {
            Holding::None | Holding::Selected { again: false, .. } => GestureResult::Nothing,
            Holding::Pushing {
                cell,
                share,
                dragged,
                ..
            } if !dragged || share >= COMMIT => GestureResult::Try(Move::tap(cell)),
            Holding::Shifting { cell, offset, .. } => {
                shift(cell, offset, board).map_or(GestureResult::LetGo, GestureResult::Try)
            }
            Holding::Trail(ref trail) if trail.len() > 1 => {
                Move::path(trail).map_or(GestureResult::LetGo, GestureResult::Try)
            }
            _ => GestureResult::LetGo,
        }
    }

    fn confirm(&mut self, tester: &mut MoveTester, board: &Board) -> GestureResult {
        let cursor = self.cursor;
        match &mut self.holding {
            Holding::None => self.take(cursor, tester, board),
            Holding::Selected { .. } => GestureResult::LetGo,
            Holding::Trail(trail) if trail.last() != Some(&cursor) => {
                match extend_trail(trail, cursor, tester, board) {
                    GestureResult::Nothing => {
                        GestureResult::Sound(Cue::new("invalid").at_volume(0.6))
                    }
                    act => act,
                }
            }
            _ => self.release(board),
        }
    }

    fn arrow(
        &mut self,
        direction: Direction,
        tester: &MoveTester,
        board: &Board,
        locked: bool,
    ) -> GestureResult {
        if arrows_move(tester) {
            self.pointer = None;
            return tester
                .game()
                .mechanic()
                .arrow(board, direction)
                .filter(|_| !locked)
                .map_or(GestureResult::Nothing, GestureResult::Try);
        }
        self.by_keys = true;
        let (dx, dy) = direction.delta();
        match &mut self.holding {
            Holding::Selected { cell, .. } => {
                let Some(to) = cell
                    .step(direction)
                    .filter(|&to| board.cells().contains(to))
                else {
                    return GestureResult::Nothing;
                };
                self.cursor = to;
                GestureResult::Try(Move::drag(*cell, to))
            }
            Holding::Shifting { offset, .. } => {
                let step = step(direction);
                *offset = offset.round() * step * step + step;
                GestureResult::Sound(Cue::new("tick").at_volume(0.5))
            }
            _ => {
                // The nearest cell that way, straight ahead if there is one: holes never trap the cursor.
                let ahead = |cell: Cell| {
                    let way = cell_center(cell) - cell_center(self.cursor);
                    (
                        way.x as i32 * dx + way.y as i32 * dy,
                        (way.x as i32 * dy + way.y as i32 * dx).abs(),
                    )
                };
                let onward = board.cells().iter().filter(|&cell| ahead(cell).0 > 0);
                self.cursor = onward
                    .min_by_key(|&cell| (ahead(cell).1, ahead(cell).0))
                    .unwrap_or(self.cursor);
                GestureResult::Nothing
            }
        }
    }
}

/// Whether the arrows make moves in this game, which then has no cursor.
pub(super) fn arrows_move(tester: &MoveTester) -> bool {
    let game = tester.game();
    let moves = |direction| {
        game.mechanic()
            .arrow(game.state().board(), direction)
            .is_some()
    };
    tester.armed.is_none()
        && (game.gesture() == Gesture::Direction || Direction::ALL.into_iter().any(moves))
}

/// Whether a swap may start at `cell`. The rules can allow one from an empty cell or a fixed piece.
fn can_be_swapped(cell: Cell, tester: &mut MoveTester) -> bool {
    let game = tester.game();
    let mut neighbors = Direction::ALL.into_iter().filter_map(|way| cell.step(way));
    (game.movable() & game.state().board().occupied()).contains(cell)
        || neighbors.any(|to| tester.takes(Move::drag(cell, to)))
}

/// The move that pulls `cell` along its line by `offset`, and round its end.
fn shift(cell: Cell, offset: Vec2, board: &Board) -> Option<Move> {
    let (end, size) = ((cell_center(cell) + offset).round(), board_size(board));
    let to = cell_at(
        board,
        vec2(end.x.rem_euclid(size.x), end.y.rem_euclid(size.y)),
    )?;
    (to != cell).then(|| Move::drag(cell, to))
}

/// The row or column through `cell` that runs the way of `way`.
pub(super) fn line_through(cell: Cell, way: Vec2) -> CellSet {
    let (x, y, last) = (
        cell.x().into(),
        cell.y().into(),
        gridfall_core::MAX_SIDE as i64,
    );
    if way.x == 0.0 {
        CellSet::rectangle(x, 0, x, last)
    } else {
        CellSet::rectangle(0, y, last, y)
    }
}

fn along_one_axis(way: Vec2) -> Vec2 {
    if way.x.abs() >= way.y.abs() {
        vec2(way.x, 0.0)
    } else {
        vec2(0.0, way.y)
    }
}
