//! What keys and controller buttons mean during a game.

use gridfall_sdl::{InputEvent, Key, PadButton};

use super::command::Command;

/// The game's own keys. The first for each command is the one that its tooltip names.
const GAME_KEYS: [(char, Command); 10] = [
    ('z', Command::Undo),
    ('u', Command::Undo),
    ('y', Command::Redo),
    ('r', Command::Restart),
    ('h', Command::Hint),
    ('a', Command::AutoPlay),
    ('v', Command::Peek),
    ('.', Command::Step),
    ('n', Command::Numbers),
    ('p', Command::Pause),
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

/// The key for a command during a game.
pub(super) fn shortcut(command: &Command) -> Option<char> {
    GAME_KEYS
        .iter()
        .find(|(_, meant)| meant == command)
        .map(|(key, _)| key.to_ascii_uppercase())
}

/// What `event` means during a game, apart from moves.
pub(super) fn command_for(event: &InputEvent) -> Option<Command> {
    match *event {
        InputEvent::KeyDown {
            key: Key::Char(typed),
            modifiers,
            repeat,
        } => {
            let typed = if typed == 'z' && modifiers.shift {
                'y'
            } else {
                typed
            };
            let (_, command) = GAME_KEYS.into_iter().find(|(key, _)| *key == typed)?;
            let repeats = matches!(command, Command::Undo | Command::Redo | Command::Step);
            (repeats || !repeat).then_some(command)
        }
        InputEvent::KeyDown {
            key: Key::F(2),
            repeat: false,
            ..
        } => Some(Command::Edit),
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
