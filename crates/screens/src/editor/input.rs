//! What the editor does with the designer's input.

use gridfall_core::{CellSet, Kind};
use gridfall_draft::{Area, Axis, Brush};
use gridfall_sdl::{Cue, InputEvent, Key, MouseButton};
use gridfall_session::Start;
use gridfall_ui::Use;

use super::command::{Command, Tool};
use super::hand::within;
use super::swatch::Thing;
use super::{Editor, tabs};
use crate::launch::Launch;
use crate::screen::Request;
use crate::shared::Shared;

impl Editor {
    pub(super) fn take_event(
        &mut self,
        event: &InputEvent,
        shared: &mut Shared,
    ) -> Option<Request> {
        if let InputEvent::PointerMoved(at)
        | InputEvent::PointerDown(at, _)
        | InputEvent::PointerUp(at, _) = event
        {
            self.hand.point(self.board.units(*at), &mut self.work);
        }
        match *event {
            InputEvent::PointerMoved(_) => {
                let cell = self.hand.hovered(self.work.draft.layout());
                if self.tab_cell.is_some() && cell.is_some() && cell != self.tab_cell {
                    self.offer_cell_to_tab();
                }
            }
            InputEvent::PointerLeft if !self.hand.is_busy() => self.hand.pointer = None,
            InputEvent::PointerDown(_, MouseButton::Middle) => self.hand.pick(&self.work),
            InputEvent::PointerDown(_, MouseButton::Left) if shared.held.alt => {
                self.hand.pick(&self.work)
            }
            InputEvent::PointerDown(_, button) => {
                let is_left = button == MouseButton::Left;
                let is_taken = is_left && !self.hand.is_busy() && self.offer_cell_to_tab();
                if !is_taken && self.work.draft.is_paintable() {
                    self.hand.press(!is_left, &mut self.work);
                }
            }
            InputEvent::PointerUp(..) => {
                self.tab_cell = None;
                self.hand.release(&mut self.work);
            }
            InputEvent::KeyDown {
                key: Key::Escape,
                repeat,
                ..
            } => {
                let is_selecting = self.hand.tool == Tool::Select;
                if !self.hand.cancel(&mut self.work) {
                    if std::mem::take(&mut self.work.selection).is_empty() && is_selecting {
                        self.hand.tool = Tool::Paint;
                    }
                    return (is_selecting || repeat).then_some(Request::Nothing);
                }
            }
            InputEvent::KeyDown {
                key,
                modifiers,
                repeat,
            } => {
                let command = Command::for_key(key, modifiers, !self.work.selection.is_empty())?;
                if !repeat || command.repeats() {
                    return Some(self.command(&command, Use::Press, shared));
                }
            }
            _ => return None,
        }
        Some(Request::Nothing)
    }

    /// Says whether the open tab has taken the cell under the pointer.
    fn offer_cell_to_tab(&mut self) -> bool {
        let (cell, work) = (self.hand.hovered(self.work.draft.layout()), &mut self.work);
        let is_taken = |cell: &_| {
            self.open_tab
                .is_some_and(|it| self.tabs[it].click_cell(*cell, work))
        };
        self.tab_cell = cell.into_iter().find(is_taken);
        self.tab_cell.is_some()
    }

    pub(super) fn command(&mut self, command: &Command, how: Use, shared: &mut Shared) -> Request {
        // Undo in the middle of a stroke takes back that stroke.
        if *command == Command::Undo && self.hand.cancel(&mut self.work) {
            return Request::Nothing;
        }
        self.hand.let_go(&mut self.work);
        let (work, hand) = (&mut self.work, &mut self.hand);
        let catalog = work.draft.offer().catalog.clone();
        match *command {
            Command::Tool(tool) => hand.tool = tool,
            Command::Brush(ref brush) | Command::Variant(ref brush) => hand.take(brush.clone()),
            Command::Gem(color) if !work.draft.offer().has_tiles => {
                hand.take(Brush::Piece(
                    catalog.piece_token(catalog.new_piece(Kind::GEM, color)),
                ));
            }
            Command::Strength | Command::Stronger(_) => {
                let thing = Thing::of(&hand.brush, &catalog);
                if let Some((thing, (now, least))) =
                    thing.zip(thing.and_then(|it| it.strength(&catalog)))
                {
                    let wanted = match (command, how) {
                        (Command::Stronger(by), _) => now.saturating_add_signed(*by),
                        (_, Use::Number(Some(number))) => u8::try_from(number).unwrap_or(now),
                        _ => now,
                    };
                    hand.take(thing.with_strength(wanted.max(least)).brush(&catalog));
                }
            }
            Command::Symmetry(Axis::Across) => hand.symmetry.across ^= true,
            Command::Symmetry(Axis::UpDown) => hand.symmetry.up_down ^= true,
            Command::Undo | Command::Redo => {
                let draft = &mut work.draft;
                if !(if *command == Command::Undo {
                    draft.undo()
                } else {
                    draft.redo()
                }) {
                    shared.cues.push(Cue::new("invalid"));
                }
                work.selection = CellSet::EMPTY;
            }
            Command::Grow(side, lines) => {
                work.selection = CellSet::EMPTY;
                work.draft.change(|layout| layout.grow(side, lines));
            }
            Command::SelectAll => {
                (hand.tool, work.selection) = (Tool::Select, work.draft.layout().area().cells());
            }
            Command::Paste => {
                if let Some(part) = shared.clipboard.clone() {
                    hand.start_pasting(part, work);
                }
            }
            Command::Tab(index) => self.open(index),
            Command::Save => {
                if self.upkeep.flush(work, shared) {
                    shared.toast("check", "editor.saved");
                }
            }
            Command::Pack if self.prepare_to_leave(shared) => {
                return tabs::open_pack(self.work.draft.id(), shared).unwrap_or(Request::Nothing);
            }
            Command::Play if self.prepare_to_leave(shared) => {
                return Request::Launch(Launch::New(Start::new(self.work.draft.id().clone())));
            }
            Command::Pack | Command::Play => shared.toast("warning", "editor.not_saved"),
            _ => self.command_on_selection(command, shared),
        }
        if self.hand.tool != Tool::Select {
            self.work.selection = CellSet::EMPTY;
        }
        Request::Nothing
    }

    fn command_on_selection(&mut self, command: &Command, shared: &mut Shared) {
        let (draft, selection) = (&mut self.work.draft, &mut self.work.selection);
        let grid = draft.layout().area();
        let Some(area) = Area::around(*selection & grid.cells()) else {
            return;
        };
        if matches!(command, Command::Copy | Command::Cut) {
            shared.clipboard = Some(draft.layout().copy(area));
        }
        match *command {
            Command::Cut | Command::Clear => draft.change(|layout| layout.clear(area.cells())),
            Command::Flip(axis) => draft.change(|layout| layout.flip(area, axis)),
            Command::Nudge(way) => {
                let (dx, dy) = within(area, way.delta(), grid);
                draft.nudge(area, (dx, dy));
                *selection = area.cells().shifted(dx, dy);
            }
            _ => {}
        }
    }

    /// Opens the tab at `index`, or else the palette.
    pub(super) fn open(&mut self, index: Option<usize>) {
        if let Some(left) =
            std::mem::replace(&mut self.open_tab, index).filter(|&it| Some(it) != index)
        {
            self.tabs[left].leave(&mut self.work);
        }
    }

    /// Ends what is under way and saves. Says whether all is saved.
    pub(super) fn prepare_to_leave(&mut self, shared: &mut Shared) -> bool {
        self.hand.let_go(&mut self.work);
        self.tab_cell = None;
        if let Some(index) = self.open_tab {
            self.tabs[index].leave(&mut self.work);
        }
        self.upkeep.flush(&mut self.work, shared)
    }
}
