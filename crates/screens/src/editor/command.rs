//! All that the designer can ask of the editor, whichever button or key asks it.

use gridfall_core::{Color, Direction};
use gridfall_draft::{Axis, Brush};
use gridfall_sdl::{Key, Modifiers};
use gridfall_ui::Choice;

/// What the left mouse button does on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Paint,
    Erase,
    Pick,
    Fill,
    Rectangle,
    Select,
}

impl Tool {
    /// Each tool, with its key and the name of its icon and its text.
    pub(super) const ALL: [(Self, char, &str); 6] = [
        (Self::Paint, 'b', "brush"),
        (Self::Erase, 'e', "eraser"),
        (Self::Pick, 'i', "picker"),
        (Self::Fill, 'f', "fill"),
        (Self::Rectangle, 'r', "rectangle"),
        (Self::Select, 's', "select"),
    ];

    pub(super) fn name(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    /// Whether it lays the brush.
    pub(super) fn paints(self) -> bool {
        matches!(self, Self::Paint | Self::Fill | Self::Rectangle)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Tool(Tool),
    /// Takes a brush from the palette.
    Brush(Brush),
    /// Takes another colour or direction of the brush in hand.
    Variant(Brush),
    /// Takes the plain gem of this colour, or a random one.
    Gem(Option<Color>),
    /// The brush's hit points or number, from its field.
    Strength,
    Stronger(i8),
    Symmetry(Axis),
    Undo,
    Redo,
    /// Adds this many columns or rows at an edge.
    Grow(Direction, i32),
    SelectAll,
    Copy,
    Cut,
    Paste,
    Clear,
    Flip(Axis),
    Nudge(Direction),
    /// Opens the tab with this place in the list, or else the palette.
    Tab(Option<usize>),
    Save,
    Pack,
    Play,
}

impl Choice for Command {}

impl Command {
    /// What `key` asks for. With `has_selection`, the arrows move that and not the focus.
    pub(super) fn for_key(key: Key, held: Modifiers, has_selection: bool) -> Option<Self> {
        let nudge = |way| has_selection.then_some(Self::Nudge(way));
        Some(match (key, held.ctrl) {
            (Key::F(2), _) => Self::Play,
            (Key::Char('z'), true) if held.shift => Self::Redo,
            (Key::Char('z'), true) => Self::Undo,
            (Key::Char('y'), true) => Self::Redo,
            (Key::Char('a'), true) => Self::SelectAll,
            (Key::Char('c'), true) => Self::Copy,
            (Key::Char('x'), true) => Self::Cut,
            (Key::Char('v'), true) => Self::Paste,
            (Key::Char('s'), true) => Self::Save,
            (_, true) => return None,
            (Key::Delete | Key::Backspace, _) => Self::Clear,
            (Key::Left, _) => nudge(Direction::Left)?,
            (Key::Right, _) => nudge(Direction::Right)?,
            (Key::Up, _) => nudge(Direction::Up)?,
            (Key::Down, _) => nudge(Direction::Down)?,
            (Key::Char('x'), _) => Self::Symmetry(Axis::Across),
            (Key::Char('y'), _) => Self::Symmetry(Axis::UpDown),
            (Key::Char('h'), _) => Self::Flip(Axis::Across),
            (Key::Char('v'), _) => Self::Flip(Axis::UpDown),
            (Key::Char('-'), _) => Self::Stronger(-1),
            (Key::Char('+' | '='), _) => Self::Stronger(1),
            (Key::Char('0'), _) => Self::Gem(None),
            (Key::Char(digit @ '1'..='8'), _) => {
                Self::Gem(Some(Color::ALL[digit as usize - '1' as usize]))
            }
            (Key::Char(letter), _) => Self::Tool(Tool::ALL.iter().find(|it| it.1 == letter)?.0),
            _ => return None,
        })
    }

    /// Whether it goes on while its key is held.
    pub(super) fn repeats(&self) -> bool {
        matches!(
            self,
            Self::Undo | Self::Redo | Self::Nudge(_) | Self::Stronger(_)
        )
    }
}
