//! All that the player can ask of the play screen, whichever widget, key or button asks it.

use gridfall_ui::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// Plays or arms the action with this place in the catalog.
    Action(usize),
    /// Turns to the next page of the actions' buttons.
    MoreActions,
    /// Puts the opening card away.
    Begin,
    /// Uses the booster that lets a game go on after its last move.
    Extend,
    Undo,
    Redo,
    /// Starts the same deal over, or the replay.
    Restart,
    /// Restarts, now that the player has been told that it cannot be taken back.
    RestartForGood,
    Hint,
    /// Starts or stops auto-play, or the replay being watched.
    AutoPlay,
    /// Shows or hides the whole picture.
    Peek,
    /// Shows or hides the numbers on a picture's tiles.
    Numbers,
    /// Goes on to the next wave when stepping, else skips the animation. In a replay, it also
    /// makes the next move.
    Step,
    Pause,
    Help,
    /// Asks for another number of tiles.
    ChooseSize,
    /// Cuts the picture into these columns and rows.
    Resize(u32, u32),
    /// Asks for another stage of the run.
    ChooseStage,
    EnterStage(u32),
    /// Plays the level again, on a new deal if it has no seed of its own.
    Retry,
    /// Plays the next stage, or else the pack's next level.
    Next,
    SaveReplay,
    /// Opens the level in the editor.
    Edit,
    /// Leaves the game for the menus.
    Leave,
}

impl Choice for Command {}
