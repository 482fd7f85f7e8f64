//! Turns what the player does into moves, and shows what they are aiming at.

mod binding;
mod gesture;
mod guides;
mod swipe;
mod tester;
mod trail;
mod tutorial;

use std::collections::VecDeque;

use gridfall_core::{
    ActionType, Board, Cell, CellSet, Control, Direction, Game, Gesture, Move, State, Status,
};

pub use binding::BoardInput;

use super::layout::{BoardLayout, cell_center};
use crate::audio::Cue;
use crate::geometry::Vec2;
use gesture::{GestureReader, GestureResult, Holding};
use swipe::{Nudge, SWIPE};
use tester::{MovePreview, MoveTester};
use tutorial::Spotlight;

/// The most presses that wait for a busy board.
const MAX_QUEUED: usize = 4;
/// A direction that is refused again within this many seconds makes no sound.
const QUIET_REFUSAL: f32 = 0.7;

/// What one input comes to, once the rules have been asked.
pub(super) enum InputResult {
    Nothing,
    Sound(Cue),
    /// A move for the queue. The rules are asked when its turn comes.
    Pressed(Move),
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
    /// The gesture that makes it. An action without a target has none.
    gesture: Option<Gesture>,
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
    aimed: Option<Move>,
    preview: Option<MovePreview>,
    hint: Option<Hint>,
    spotlight: Option<Spotlight>,
    /// The cells that the armed action can be used on.
    targets: CellSet,
    queued: VecDeque<Move>,
    nudge: Option<Nudge>,
}

impl MoveInput {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            tester: MoveTester::new(game),
            reader: GestureReader::new(game.state().board()),
            cursor_shown: Vec2::ZERO,
            preview: None,
            hint: None,
            spotlight: None,
            aimed: None,
            targets: CellSet::EMPTY,
            queued: VecDeque::new(),
            nudge: None,
        }
    }

    /// Turns to `game`, which may be of another level. The cursor stays if its cell is still there.
    pub(super) fn show(&mut self, game: &Game) {
        (self.tester, self.hint, self.spotlight) = (MoveTester::new(game), None, None);
        self.queued.clear();
        self.reader.let_go();
        if !self.board().cells().contains(self.reader.cursor) {
            self.reader = GestureReader::new(self.board());
        }
    }

    /// Goes on to the position after a move.
    pub(super) fn follow(&mut self, state: &State) {
        (self.hint, self.spotlight) = (None, None);
        self.tester.armed = None;
        self.tester.follow(state);
    }

    /// Goes on to the position after a wait.
    pub(super) fn follow_wait(&mut self, state: &State) {
        self.tester.follow(state);
        self.hint.take_if(|hint| self.tester.refuses(&hint.made));
        self.targets = self.tester.targets();
    }

    pub(super) fn arm(&mut self, action: Option<&ActionType>) {
        (self.tester.armed, self.reader.swipe) = (action.cloned(), None);
        self.queued.clear();
        self.targets = self.tester.targets();
    }

    pub(super) fn armed(&self) -> Option<&ActionType> {
        self.tester.armed.as_ref()
    }

    pub(super) fn takes_directions(&self) -> bool {
        self.gesture() == Gesture::Direction
    }

    pub(super) fn aimed_move(&self) -> Option<&Move> {
        self.aimed.as_ref()
    }

    pub(super) fn pointed_cell(&self) -> Option<Cell> {
        self.reader.focus(self.board())
    }

    /// Where the pointer or the cursor is, whichever was used last, in board units.
    pub(super) fn pointed(&self) -> Option<Vec2> {
        match self.reader.by_keys {
            true => Some(cell_center(self.reader.cursor)),
            false => self.reader.pointer,
        }
    }

    pub(super) fn show_cursor(&mut self) {
        self.reader.by_keys = true;
    }

    pub(super) fn action_at(&mut self, control: Control, cell: Cell) -> Option<Move> {
        self.tester.action_at(control, cell)
    }

    pub(super) fn allows(&mut self, made: &Move) -> bool {
        !self.tester.refuses(made)
    }

    pub(super) fn is_queue_full(&self) -> bool {
        self.queued.len() >= MAX_QUEUED
    }

    pub(super) fn enqueue(&mut self, made: Move) {
        self.queued.push_back(made);
    }

    /// What the first move in the queue comes to.
    pub(super) fn dequeue(&mut self) -> Option<InputResult> {
        self.queued.pop_front().map(|made| self.judge(made))
    }

    /// How far a refused direction has moved the board, in the layout's units.
    pub(super) fn nudge(&self, reduced_motion: bool) -> Vec2 {
        let nudge = self
            .nudge
            .as_ref()
            .filter(|nudge| nudge.is_moving() && !reduced_motion);
        nudge.map_or(Vec2::ZERO, Nudge::offset)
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
        if input == BoardInput::Cancel && !self.is_holding() {
            self.arm(None);
        }
        self.reader.swipe_length = SWIPE * layout.unit / layout.side();
        match self.reader.input(input, &mut self.tester, locked) {
            GestureResult::Sound(cue) => InputResult::Sound(cue),
            GestureResult::Try(drawn) => self.judge(self.tester.meant(drawn)),
            GestureResult::Pressed(made) => InputResult::Pressed(made),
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
            self.hint = hint.map(|made| self.hint_for(made));
        }
    }

    fn hint_for(&mut self, made: &Move) -> Hint {
        Hint {
            made: made.clone(),
            gesture: self.gesture_of(made),
            preview: self.tester.preview(made).cloned().unwrap_or_default(),
            age: 0.0,
        }
    }

    /// The hint that was asked for, or else the move that the tutorial teaches.
    fn shown_hint(&self) -> Option<&Hint> {
        (self.hint.as_ref()).or_else(|| self.spotlight.as_ref()?.taught.as_ref())
    }

    pub(super) fn hinted_match(&self) -> CellSet {
        (self.shown_hint()).map_or(CellSet::EMPTY, |hint| hint.preview.matched)
    }

    pub(super) fn hint(&self) -> Option<&Move> {
        self.hint.as_ref().map(|hint| &hint.made)
    }

    /// Asks the rules what the move being aimed at would clear. There is none while `locked`.
    pub(super) fn refresh_preview(&mut self, locked: bool) {
        self.refresh_spotlight(locked);
        let (drawn, gesture) = (
            self.reader.aim(self.gesture(), self.board()),
            self.gesture(),
        );
        self.aimed = match gesture {
            _ if locked => None,
            Gesture::Direction => (self.pointed_cell()).and_then(|cell| self.click_on(cell)),
            _ => drawn.map(|drawn| self.tester.meant(drawn)),
        };
        let is_previewed = match self.reader.holding {
            Holding::None => gesture == Gesture::Tap,
            Holding::Trail(_) => true,
            _ => false,
        };
        let previewed = self.aimed.as_ref().filter(|_| is_previewed);
        self.preview = previewed.and_then(|made| self.tester.preview(made).cloned());
    }

    /// What a click on `cell` would try in a game of directions. The rules are not asked, since
    /// this is wanted in every frame.
    fn click_on(&self, cell: Cell) -> Option<Move> {
        let actions = self.game().catalog().actions.iter();
        let clicks = actions.filter(|action| action.control == Control::Click);
        let mut moves = clicks.map(|action| action.on(&[cell]));
        let legal = self.game().state().legal_moves();
        moves
            .clone()
            .find(|made| legal.contains(made))
            .or_else(|| moves.next())
    }

    pub(super) fn update(&mut self, seconds: f32, reduced_motion: bool) {
        if let Some(hint) = &mut self.hint {
            hint.age += seconds;
        }
        if let Some(spotlight) = &mut self.spotlight {
            spotlight.update(seconds);
        }
        if let Some(nudge) = &mut self.nudge {
            nudge.age += seconds;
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
        (self.hint.is_some() || self.nudge.as_ref().is_some_and(Nudge::is_moving))
            && !reduced_motion
            || (self.cursor_shown - cell_center(self.reader.cursor)).length() > 0.005
    }

    fn judge(&mut self, made: Move) -> InputResult {
        match made.direction() {
            _ if self.allows(&made) => InputResult::Move(made),
            Some(direction) => self.refuse_direction(direction),
            None => self.refusal(&made),
        }
    }

    fn refuse_direction(&mut self, direction: Direction) -> InputResult {
        match self.nudge.replace(Nudge {
            direction,
            age: 0.0,
        }) {
            Some(last) if last.direction == direction && last.age < QUIET_REFUSAL => {
                InputResult::Nothing
            }
            _ => InputResult::Sound(Cue::new("land").at_volume(0.35)),
        }
    }

    /// Finds what is to blame for `made` being refused.
    fn refusal(&self, made: &Move) -> InputResult {
        let (first, last, occupied) = (made.first(), made.last(), self.board().occupied());
        let named: CellSet = made.cells().iter().copied().collect();
        let gesture = self.gesture_of(made);
        let involved = match gesture {
            Some(Gesture::Line) => {
                gesture::line_through(first, cell_center(last) - cell_center(first))
            }
            _ => named,
        };
        let stuck = (involved & occupied) - self.game().movable();
        if !stuck.is_empty() {
            InputResult::Refused(stuck)
        } else if gesture == Some(Gesture::Swap) && (named & occupied).len() == 2 {
            InputResult::RefusedSwap(first, last)
        } else {
            InputResult::Refused(named)
        }
    }

    fn board(&self) -> &Board {
        self.game().state().board()
    }

    fn gesture(&self) -> Gesture {
        self.tester.gesture()
    }

    fn gesture_of(&self, made: &Move) -> Option<Gesture> {
        let action = self.game().catalog().action_of(made);
        action.map_or(Some(self.game().gesture()), |action| action.gesture)
    }
}
