//! What the player does, in our own words.

use std::path::PathBuf;

use sdl2::keyboard::Mod;

use crate::geometry::Vec2;

/// Something that happened to the window. Positions are in the canvas's pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    /// The window was closed, or the program was asked to end.
    Quit,
    /// The canvas has a new size.
    Resized,
    /// The window must be drawn again, or a [`Waker`](crate::Waker) was woken.
    Wake,
    /// The window gained or lost the keyboard. Minimising it loses it.
    Focus(bool),
    /// The pointer moved.
    PointerMoved(Vec2),
    /// A mouse button went down, or the screen was touched.
    PointerDown(Vec2, MouseButton),
    /// A mouse button came up.
    PointerUp(Vec2, MouseButton),
    /// The pointer left the window.
    PointerLeft,
    /// The wheel turned this many notches. Positive `y` asks for what is further down.
    Wheel(Vec2),
    /// A key went down, or is repeating.
    KeyDown {
        /// Which key.
        key: Key,
        /// What was held with it.
        modifiers: Modifiers,
        /// Whether it was already down.
        repeat: bool,
    },
    /// A key came up.
    KeyUp(Key),
    /// A controller button went down. Directions repeat, and the left stick counts as them.
    PadDown {
        /// Which button.
        button: PadButton,
        /// Whether it was already down.
        repeat: bool,
    },
    /// A controller button came up.
    PadUp(PadButton),
    /// A controller was plugged in (`true`) or pulled out.
    PadConnected(bool),
    /// A file was dropped on the window.
    Dropped(PathBuf),
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}

/// A key of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Key {
    /// A letter in lower case, a digit or a mark, as typed without Shift. Every layout can give
    /// each Latin letter, each digit and `.`.
    Char(char),
    /// A function key, from 1 to 12.
    F(u8),
    Left,
    Right,
    Up,
    Down,
    Enter,
    Space,
    Escape,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
}

/// The keys held with another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Control, or Command on a Mac.
    pub ctrl: bool,
    /// Alt or Option.
    pub alt: bool,
}

/// A button of a game controller, named as on an Xbox pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum PadButton {
    Left,
    Right,
    Up,
    Down,
    A,
    B,
    X,
    Y,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Back,
    Start,
}

pub(super) fn mouse_button(button: sdl2::mouse::MouseButton) -> Option<MouseButton> {
    match button {
        sdl2::mouse::MouseButton::Left => Some(MouseButton::Left),
        sdl2::mouse::MouseButton::Middle => Some(MouseButton::Middle),
        sdl2::mouse::MouseButton::Right => Some(MouseButton::Right),
        _ => None,
    }
}

pub(super) fn modifiers(held: Mod) -> Modifiers {
    Modifiers {
        shift: held.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD),
        ctrl: held.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD),
        alt: held.intersects(Mod::LALTMOD | Mod::RALTMOD),
    }
}
