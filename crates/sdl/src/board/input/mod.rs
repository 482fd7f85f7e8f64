//! Turns what the player does into moves, and shows what they are aiming at.

mod binding;
mod gesture;
mod guides;
mod tester;

use gridfall_core::{Board, Cell, CellSet, Game, Gesture, Move, State, Status};

pub use binding::BoardInput;

use super::layout::{BoardLayout, cell_center};
use crate::audio::Cue;
use crate::geometry::Vec2;
use gesture::{GestureReader, GestureResult, Holding};
use tester::{MovePreview, MoveTester};

/// What one input comes to, once the rules have been asked.
pub(super) enum InputResult {
    Nothing,
    Sound(Cue),
    /// A move that the rules allow.
    Move(Move),
    /// The rules refuse to swap the pieces in these cells.
    RefusedSwap(Cell, Cell),
    /// The rules refuse a move because of the pieces in these cells.
    Refused(CellSet),
    /// The gesture under way was given up.
    Cancelled,
}

struct Hint {
    made: Move,
    preview: MovePreview,
    /// The seconds that it has shown for.
    age: f32,
}

/// The gesture under way, the cursor, the preview and the hint.
pub(super) struct MoveInput {
    tester: MoveTester,
    reader: GestureReader,
    /// Where the cursor is drawn, on its way to its cell.
    cursor_shown: Vec2,
    preview: Option<MovePreview>,
    hint: Option<Hint>,
}

impl MoveInput {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            tester: MoveTester::new(game),
            reader: GestureReader::new(game.state().board()),
            cursor_shown: Vec2::ZERO,
            preview: None,
            hint: None,
        }
    }

    /// Turns to `game`, which may be of another level. The cursor stays if its cell is still there.
    pub(super) fn show(&mut self, game: &Game) {
        (self.tester, self.hint) = (MoveTester::new(game), None);
        self.reader.let_go();
        if !self.board().cells().contains(self.reader.cursor) {
            self.reader = GestureReader::new(self.board());
        }
    }

    /// Goes on to the position after a move.
    pub(super) fn follow(&mut self, state: &State) {
        self.hint = None;
        self.tester.follow(state);
    }

    /// The game after the last move, which the screen may not have caught up with.
    pub(super) fn game(&self) -> &Game {
        self.tester.game()
    }

    pub(super) fn is_playing(&self) -> bool {
        self.game().state().status() == Status::Playing
    }

    /// Takes one input. While `locked`, only the pointer and the cursor move.
    pub(super) fn read(
        &mut self,
        input: BoardInput,
        layout: &BoardLayout,
        locked: bool,
    ) -> InputResult {
        let input = match input {
            BoardInput::PointerMoved(point) => BoardInput::PointerMoved(layout.units(point)),
            BoardInput::PointerDown(point) => BoardInput::PointerDown(layout.units(point)),
            BoardInput::PointerUp(point) => BoardInput::PointerUp(layout.units(point)),
            other => other,
        };
        match self.reader.input(input, &mut self.tester, locked) {
            GestureResult::Sound(cue) => InputResult::Sound(cue),
            GestureResult::Try(made) if self.tester.refuses(&made) => self.refusal(&made),
            GestureResult::Try(made) => InputResult::Move(made),
            GestureResult::LetGo if self.is_holding() => InputResult::Cancelled,
            GestureResult::LetGo | GestureResult::Nothing => InputResult::Nothing,
        }
    }

    pub(super) fn is_holding(&self) -> bool {
        self.reader.holding != Holding::None
    }

    /// Ends the gesture under way. Returns the pieces that it had pulled from their cells, and how far.
    pub(super) fn let_go(&mut self) -> Vec<(Cell, Vec2)> {
        let cells = self.board().cells().iter();
        let pulled = cells
            .map(|cell| (cell, self.reader.pull(cell)))
            .filter(|(_, pull)| *pull != Vec2::ZERO)
            .collect();
        self.reader.let_go();
        pulled
    }

    pub(super) fn set_hint(&mut self, hint: Option<&Move>) {
        if hint != self.hint() {
            self.hint = hint.map(|made| Hint {
                made: made.clone(),
                preview: self.tester.preview(made).cloned().unwrap_or_default(),
                age: 0.0,
            });
        }
    }

    pub(super) fn hint(&self) -> Option<&Move> {
        self.hint.as_ref().map(|hint| &hint.made)
    }

    /// Asks the rules what the move being aimed at would clear. There is none while `locked`.
    pub(super) fn refresh_preview(&mut self, locked: bool) {
        let aimed = match &self.reader.holding {
            _ if locked => None,
            Holding::Trail(trail) => Move::path(trail),
            Holding::None if self.gesture() == Gesture::Tap => {
                self.reader.focus(self.board()).map(Move::tap)
            }
            _ => None,
        };
        self.preview = aimed.and_then(|made| self.tester.preview(&made).cloned());
    }

    pub(super) fn update(&mut self, seconds: f32, reduced_motion: bool) {
        if let Some(hint) = &mut self.hint {
            hint.age += seconds;
        }
        let lag = if reduced_motion {
            0.0
        } else {
            (-30.0 * seconds).exp()
        };
        self.cursor_shown = cell_center(self.reader.cursor).lerp(self.cursor_shown, lag);
    }

    /// Puts the cursor in its cell at once.
    pub(super) fn skip(&mut self) {
        self.cursor_shown = cell_center(self.reader.cursor);
    }

    pub(super) fn is_animating(&self, reduced_motion: bool) -> bool {
        self.hint.is_some() && !reduced_motion
            || (self.cursor_shown - cell_center(self.reader.cursor)).length() > 0.005
    }

    /// Finds what is to blame for `made` being refused.
    fn refusal(&self, made: &Move) -> InputResult {
        let (first, last, occupied) = (made.first(), made.last(), self.board().occupied());
        let named: CellSet = made.cells().iter().copied().collect();
        let involved = match self.gesture() {
            Gesture::Line => gesture::line_through(first, cell_center(last) - cell_center(first)),
            _ => named,
        };
        let stuck = (involved & occupied) - self.game().movable();
        if !stuck.is_empty() {
            InputResult::Refused(stuck)
        } else if self.gesture() == Gesture::Swap && (named & occupied).len() == 2 {
            InputResult::RefusedSwap(first, last)
        } else {
            InputResult::Refused(named)
        }
    }

    fn board(&self) -> &Board {
        self.game().state().board()
    }

    fn gesture(&self) -> Gesture {
        self.game().gesture()
    }
}
