//! How events work the controls.

use gridfall_sdl::{InputEvent, Key, Modifiers, MouseButton, PadButton, Rect, TextEvent, Vec2};

use super::Toolkit;
use crate::action::{Action, Use};
use crate::controls::{Column, Control, Controls};

/// How far a notch of the wheel scrolls.
const NOTCH: f32 = 64.0;

/// What the controls made of an event.
#[derive(Debug, Default)]
pub struct Worked {
    /// For the screen in front.
    pub action: Option<Action>,
    /// Nothing else is to see the event. A click that only ends the typing goes on.
    pub is_taken: bool,
}

impl Worked {
    fn taken(action: Option<Action>) -> Self {
        Self {
            action,
            is_taken: true,
        }
    }

    fn passed(action: Option<Action>) -> Self {
        Self {
            action,
            is_taken: false,
        }
    }

    fn taken_if(is_taken: bool) -> Self {
        Self {
            action: None,
            is_taken,
        }
    }
}

impl Toolkit {
    /// Gives typed text to the field that has the keyboard.
    pub fn type_text(&mut self, event: &TextEvent) {
        if let Some(typing) = &mut self.focus.controls.typing {
            typing.text(event);
            self.focus.has_moved = true;
        }
    }

    /// The caret of the field that has the keyboard, in pixels.
    pub fn caret(&self) -> Option<Rect> {
        Some(self.focus.controls.typing.as_ref()?.caret)
    }

    /// Whether an input method must be told to drop what it was composing.
    pub fn take_ended_composition(&mut self) -> bool {
        std::mem::take(&mut self.focus.controls.ended_composition)
    }

    /// Whether a field or a drop-down is open. It must be drawn before it takes an event.
    pub fn has_control_in_use(&self) -> bool {
        self.focus.is_typing() || self.focus.controls.list.is_some()
    }

    /// Moves the focus on. A field that it comes to takes the keyboard.
    pub(crate) fn tab(&mut self, backwards: bool) {
        self.focus.cycle(backwards);
        let action = self.focus.current().map(|widget| widget.action.clone());
        let controls = &mut self.focus.controls;
        if let Some(action) =
            action.filter(|it| matches!(controls.find(it), Some(Control::Field { .. })))
        {
            controls.press(action);
        }
    }

    pub(crate) fn work_controls(&mut self, event: &InputEvent) -> Worked {
        if let InputEvent::PointerMoved(at)
        | InputEvent::PointerDown(at, _)
        | InputEvent::PointerUp(at, _) = *event
        {
            self.focus.pointer = Some(at / self.metrics.scale);
        }
        let pointer = self.focus.pointer;
        let controls = &mut self.focus.controls;
        if pointer.is_some_and(|at| controls.scroll(event, at)) {
            return Worked::taken(None);
        }
        if controls.list.is_some() {
            return self.work_list(event);
        }
        match *event {
            InputEvent::PointerDown(at, button) => self.press_pointer(at, button),
            InputEvent::PointerMoved(at) => {
                Worked::taken_if(controls.typing.as_mut().is_some_and(|it| it.drag_to(at)))
            }
            InputEvent::PointerUp(_, MouseButton::Left) if controls.stepping.is_some() => {
                let stepped = controls.stepped();
                controls.stepping = None;
                Worked::taken(stepped)
            }
            InputEvent::PointerUp(_, MouseButton::Left) => {
                Worked::taken_if(controls.typing.as_mut().is_some_and(|it| it.release()))
            }
            InputEvent::KeyDown { key, modifiers, .. } => self.work_key(key, modifiers),
            // The field keeps its caret while something is fetched from another window.
            InputEvent::Focus(false) => {
                controls.stepping = None;
                Worked::passed(controls.commit())
            }
            InputEvent::PadDown { .. } | InputEvent::Dropped(_) | InputEvent::Quit => {
                Worked::passed(controls.stop_typing())
            }
            _ => Worked::default(),
        }
    }

    fn press_pointer(&mut self, at: Vec2, button: MouseButton) -> Worked {
        let hovered = self.focus.hovered().filter(|_| button == MouseButton::Left);
        let Some(action) = hovered.map(|widget| widget.action.clone()) else {
            return Worked::passed(self.focus.controls.stop_typing());
        };
        let controls = &mut self.focus.controls;
        if let Some(typing) = controls
            .typing
            .as_mut()
            .filter(|typing| typing.owner == action)
        {
            controls.ended_composition |= typing.accept_composition();
            typing.press(at, self.held.shift, false);
            return Worked::taken(None);
        }
        let typed = controls.stop_typing();
        match controls.find(&action) {
            Some(Control::Field { .. }) => {
                controls.press(action.clone());
                if let Some(typing) = &mut controls.typing {
                    typing.press(at, false, true);
                }
                self.focus.set(Some(action));
            }
            Some(Control::Stepper { .. }) => controls.stepping = Some((action, 0.0)),
            _ => return Worked::passed(typed),
        }
        Worked::taken(typed)
    }

    fn work_key(&mut self, key: Key, held: Modifiers) -> Worked {
        let controls = &mut self.focus.controls;
        let Some(typing) = &mut controls.typing else {
            return Worked::default();
        };
        if typing.is_composing() || typing.key(key, held, &mut self.clipboard) {
            self.focus.has_moved = true;
            return Worked::taken(None);
        }
        if key == Key::Escape {
            controls.typing = None;
            return Worked::taken(None);
        }
        let typed = controls.stop_typing();
        match key {
            Key::Tab => self.tab(held.shift),
            Key::Enter if !held.alt => {}
            _ => return Worked::passed(typed),
        }
        Worked::taken(typed)
    }

    /// The open list takes all input, and closes at whatever is not meant for it.
    fn work_list(&mut self, event: &InputEvent) -> Worked {
        let hovered = match self.focus.hovered().map(|widget| widget.action.how) {
            Some(Use::Pick(index)) => Some(index),
            _ => None,
        };
        let open = &mut self.focus.controls.list;
        let Some(list) = open else {
            return Worked::default();
        };
        let (lit, count) = (list.lit.unwrap_or(0), list.entries.len());
        let key = match *event {
            InputEvent::PointerMoved(_) | InputEvent::Wheel(_) => {
                list.lit = hovered.or(list.lit);
                return Worked::taken(None);
            }
            InputEvent::PointerDown(..) => {
                open.take_if(|_| hovered.is_none());
                return Worked::taken(None);
            }
            InputEvent::PointerUp(_, MouseButton::Left) => {
                let picked = hovered.map(|index| list.owner.with(Use::Pick(index)));
                open.take_if(|_| picked.is_some());
                return Worked::taken(picked);
            }
            InputEvent::KeyDown {
                key: Key::Enter | Key::Space,
                repeat: true,
                ..
            } => return Worked::taken(None),
            InputEvent::KeyDown { key, modifiers, .. }
                if !modifiers.ctrl && !matches!(key, Key::F(_)) =>
            {
                key
            }
            InputEvent::PadDown { button, .. } => match button {
                PadButton::Up => Key::Up,
                PadButton::Down => Key::Down,
                PadButton::A => Key::Enter,
                _ => Key::Escape,
            },
            InputEvent::KeyDown { .. } | InputEvent::Focus(false) | InputEvent::Resized => {
                *open = None;
                return Worked::default();
            }
            _ => return Worked::default(),
        };
        let next = match key {
            Key::Up => lit.saturating_sub(1),
            Key::Down => lit + 1,
            Key::PageUp => lit.saturating_sub(8),
            Key::PageDown => lit + 8,
            Key::Home => 0,
            Key::End => count,
            Key::Char(letter) => {
                let mut following = (1..=count).map(|step| (lit + step) % count);
                let starts =
                    |&at: &usize| list.entries[at].label.to_lowercase().starts_with(letter);
                following.find(starts).unwrap_or(lit)
            }
            Key::Enter | Key::Space | Key::Escape | Key::Tab => {
                let is_picked = matches!(key, Key::Enter | Key::Space) && lit < count;
                let picked = is_picked.then(|| list.owner.with(Use::Pick(lit)));
                *open = None;
                return Worked::taken(picked);
            }
            _ => lit,
        };
        (list.lit, list.must_scroll) = (Some(next.min(count.saturating_sub(1))), true);
        Worked::taken(None)
    }
}

impl Controls {
    /// Lets the wheel and the scroll bars work the columns, and says whether they did.
    fn scroll(&mut self, event: &InputEvent, at: Vec2) -> bool {
        let drag = |column: &mut Column| {
            if let Some((grip, thumb)) = column.grip.zip(column.thumb()) {
                let travel = (column.window.h - thumb.h).max(1.0);
                column.scroll_to((at.y - grip - column.window.y) / travel * column.range());
            }
        };
        if let Some(column) = self.columns.iter_mut().find(|column| column.grip.is_some()) {
            match event {
                InputEvent::PointerMoved(_) => drag(column),
                InputEvent::PointerUp(..) | InputEvent::Focus(false) => column.grip = None,
                _ => return false,
            }
            return *event != InputEvent::Focus(false);
        }
        // An open list is the last column, and covers the others.
        let reachable = if self.list.is_some() { 1 } else { usize::MAX };
        let drawn = self
            .columns
            .iter_mut()
            .rev()
            .filter(|column| column.is_drawn);
        let Some(column) = drawn
            .take(reachable)
            .find(|column| column.window.contains(at))
        else {
            return false;
        };
        match (event, column.thumb()) {
            (InputEvent::Wheel(by), _) => column.scroll_to(column.offset + by.y * NOTCH),
            (InputEvent::PointerDown(_, MouseButton::Left), Some(thumb)) if at.x >= thumb.x => {
                column.grip = Some(if thumb.contains(at) {
                    at.y - thumb.y
                } else {
                    thumb.h / 2.0
                });
                drag(column);
            }
            _ => return false,
        }
        true
    }
}
