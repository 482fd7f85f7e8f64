//! What keys and controller buttons mean during a game.

use gridfall_sdl::{InputEvent, Key, PadButton};

use super::command::Command;
use crate::shared::{Binding, Keys};

/// The commands that have a key.
const GAME_KEYS: [(Binding, Command); 9] = [
    (Binding::Undo, Command::Undo),
    (Binding::Redo, Command::Redo),
    (Binding::Restart, Command::Restart),
    (Binding::Hint, Command::Hint),
    (Binding::AutoPlay, Command::AutoPlay),
    (Binding::Peek, Command::Peek),
    (Binding::Step, Command::Step),
    (Binding::Numbers, Command::Numbers),
    (Binding::Pause, Command::Pause),
];

/// The controller's buttons during a game, each with what is printed on it.
const GAME_BUTTONS: [(PadButton, &str, Command); 8] = [
    (PadButton::LeftShoulder, "LB", Command::Undo),
    (PadButton::RightShoulder, "RB", Command::Redo),
    (PadButton::X, "X", Command::Hint),
    (PadButton::Y, "Y", Command::Peek),
    (PadButton::Back, "Back", Command::AutoPlay),
    (PadButton::LeftTrigger, "LT", Command::Step),
    (PadButton::RightTrigger, "RT", Command::Numbers),
    (PadButton::Start, "Start", Command::Pause),
];

/// The controller button for a command during a game.
pub(super) fn pad_shortcut(command: &Command) -> Option<&'static str> {
    GAME_BUTTONS
        .iter()
        .find(|(.., meant)| meant == command)
        .map(|(_, name, _)| *name)
}

/// The name of the key for a command during a game.
pub(super) fn shortcut(command: &Command, keys: Keys) -> Option<String> {
    let (binding, _) = GAME_KEYS.iter().find(|(_, meant)| meant == command)?;
    keys.name(*binding)
}

/// What `event` means during a game, apart from moves.
pub(super) fn command_for(event: &InputEvent, keys: Keys) -> Option<Command> {
    match *event {
        InputEvent::KeyDown {
            key: Key::F(2),
            repeat: false,
            ..
        } => Some(Command::Edit),
        InputEvent::KeyDown {
            key,
            modifiers,
            repeat,
        } => {
            let meaning = keys.meaning(key, modifiers.shift)?;
            let (_, command) = GAME_KEYS.into_iter().find(|(it, _)| *it == meaning)?;
            let repeats = matches!(command, Command::Undo | Command::Redo | Command::Step);
            (repeats || !repeat).then_some(command)
        }
        InputEvent::PadDown {
            button,
            repeat: false,
        } => {
            let meaning = GAME_BUTTONS
                .into_iter()
                .find(|(known, ..)| *known == button);
            meaning.map(|(.., command)| command)
        }
        _ => None,
    }
}
