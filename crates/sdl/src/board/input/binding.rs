//! What the mouse, keys and controller mean on a board.

use gridfall_core::Direction;

use crate::geometry::Vec2;
use crate::window::{InputEvent, Key, MouseButton, PadButton};

/// What the player can do to a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardInput {
    /// The pointer moved to this pixel.
    PointerMoved(Vec2),
    /// It was pressed.
    PointerDown(Vec2),
    /// It was let go.
    PointerUp(Vec2),
    /// It left the window.
    PointerLeft,
    /// Moves the cursor, or what it holds.
    Arrow(Direction),
    /// Takes, or plays, what is under the cursor.
    Confirm,
    /// Lets go without making a move.
    Cancel,
}

impl BoardInput {
    /// The usual meaning of an event: the left button, arrows, Enter, Space and A act, and the
    /// right button, Escape and B cancel.
    pub fn from_event(event: &InputEvent) -> Option<Self> {
        Some(match *event {
            InputEvent::PointerMoved(at) => Self::PointerMoved(at),
            InputEvent::PointerDown(at, MouseButton::Left) => Self::PointerDown(at),
            InputEvent::PointerUp(at, MouseButton::Left) => Self::PointerUp(at),
            InputEvent::PointerDown(_, MouseButton::Right) | InputEvent::Focus(false) => {
                Self::Cancel
            }
            InputEvent::PointerLeft => Self::PointerLeft,
            InputEvent::KeyDown { key, repeat, .. } => match key {
                Key::Left => Self::Arrow(Direction::Left),
                Key::Right => Self::Arrow(Direction::Right),
                Key::Up => Self::Arrow(Direction::Up),
                Key::Down => Self::Arrow(Direction::Down),
                Key::Enter | Key::Space if !repeat => Self::Confirm,
                Key::Escape => Self::Cancel,
                _ => return None,
            },
            InputEvent::PadDown { button, .. } => match button {
                PadButton::Left => Self::Arrow(Direction::Left),
                PadButton::Right => Self::Arrow(Direction::Right),
                PadButton::Up => Self::Arrow(Direction::Up),
                PadButton::Down => Self::Arrow(Direction::Down),
                PadButton::A => Self::Confirm,
                PadButton::B => Self::Cancel,
                _ => return None,
            },
            _ => return None,
        })
    }
}
