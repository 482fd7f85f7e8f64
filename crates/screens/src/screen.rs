//! What a screen is, and what it can ask for.

use std::any::Any;
use std::time::Duration;

use gridfall_content::{Diagnostics, Level, LevelId, Scenery};
use gridfall_sdl::{Canvas, InputEvent};
use gridfall_session::{PreparedReload, ReloadJob, Reloaded};
use gridfall_ui::{Action, Ui};

use crate::launch::Launch;
use crate::shared::Shared;

/// The time between frames of what only shimmers or drifts.
pub(crate) const SLOW_FRAME: Duration = Duration::from_millis(33);

/// A page, which fills the window, or a dialog over one. It owns its state, and answers input
/// with a [`Request`].
#[allow(unused_variables)]
pub(crate) trait Screen: Any {
    fn draw(&mut self, ui: &mut Ui, shared: &Shared, showing: Showing);

    fn is_dialog(&self) -> bool {
        false
    }

    /// Whether it is a page that only interrupts the one under it. It takes no other's place, and
    /// changes to the files wait until it is closed.
    fn is_interlude(&self) -> bool {
        false
    }

    /// Takes what one of its widgets stands for.
    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        Request::Nothing
    }

    /// Takes the Back button, Escape and the controller's B.
    fn back(&mut self, shared: &mut Shared) -> Request {
        Request::Close
    }

    /// Whether it also gets the keys that otherwise mean the same on every screen.
    fn takes_every_key(&self) -> bool {
        false
    }

    /// Takes an event before the widgets do, or with `None` leaves it to them.
    fn event(&mut self, event: &InputEvent, shared: &mut Shared) -> Option<Request> {
        None
    }

    /// Lets time pass.
    fn update(&mut self, passed: Duration, shared: &mut Shared, showing: Showing) {}

    /// How long the next frame can wait, beyond what its widgets need. `None` is for ever.
    fn frame_timeout(&self, showing: Showing) -> Option<Duration> {
        None
    }

    /// Follows each frame, and is the time to start on sprites that may soon be needed.
    fn prepare_sprites(&self, canvas: &mut Canvas) {}

    /// The page has been opened, or come back to.
    fn enter(&mut self, shared: &Shared) {}

    /// The player has turned from the page to a dialog or another window, or is quitting. It
    /// is the time to save.
    fn suspend(&mut self, shared: &mut Shared) {}

    /// Whether it may be closed. If work would be lost, it says so and refuses, once.
    fn may_close(&mut self, shared: &mut Shared) -> bool {
        true
    }

    /// A file in the data folder has been saved while it was in front.
    fn files_changed(&mut self) -> Request {
        Request::Nothing
    }

    /// These files have been saved while it was the page, or with none, all were read again. It
    /// says whether it has seen to them by itself, so that nothing need be reloaded.
    fn files_saved(&mut self, files: &[String], shared: &Shared) -> bool {
        false
    }

    /// The level that it shows. That gives the window its title, its mods bring their art and
    /// text, and its files are watched. Such a page draws the faults in them itself.
    fn level(&self) -> Option<&Level> {
        None
    }

    /// Changes when the art of its [level](Self::level) must be loaded again.
    fn art_version(&self) -> u64 {
        0
    }

    /// The background and the music of a page that has no level.
    fn scenery(&self) -> Scenery {
        Scenery::default()
    }

    /// The game that it shows, whose help comes first.
    fn session(&self) -> Option<&gridfall_session::Session> {
        None
    }

    /// What another thread is to prepare when the level's files change.
    fn reload_job(&self) -> Option<ReloadJob> {
        None
    }

    /// Swaps in what the [job](Self::reload_job) prepared.
    fn reload(
        &mut self,
        prepared: PreparedReload,
        shared: &mut Shared,
    ) -> Result<Reloaded, Diagnostics> {
        Ok(Reloaded::Same)
    }
}

/// How a screen stands on the display.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Showing {
    /// Seconds since it was opened, or come back to from another page.
    pub(crate) age: f32,
    /// Nothing is open or loading over it.
    pub(crate) is_in_front: bool,
    /// The window has the keyboard's focus.
    pub(crate) has_focus: bool,
}

/// What a screen wants done.
#[must_use]
pub(crate) enum Request {
    Nothing,
    /// Opens another screen. A page closes the dialogs, and takes the place of a page of its own
    /// type: Back leaves a search for a picture at once, however many folders it has been through.
    Open(Box<dyn Screen>),
    /// Closes the page and its dialogs, and opens this one instead.
    ReplacePage(Box<dyn Screen>),
    /// Closes the screen in front.
    Close,
    ClosePage,
    CloseDialogs,
    /// Hands a dialog's answer to the page under it.
    PassToPage(Action),
    /// Starts a game. What is on the display stays until that is ready.
    Launch(Launch),
    /// Opens a level in the editor, or goes back to the editor that has it open.
    Edit(LevelId),
    /// Puts the text of the page's level on the clipboard.
    CopyLevel,
    /// Installs the level on the clipboard.
    PasteLevel,
    /// Reads every file again.
    Reload,
    Quit,
}

impl Request {
    pub(crate) fn open(screen: impl Screen) -> Self {
        Self::Open(Box::new(screen))
    }
}
