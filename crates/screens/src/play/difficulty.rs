//! The difficulty panel beside a game, under F4.

use gridfall_content::Diagnostic;
use gridfall_draft::{Draft, Synced, Value};
use gridfall_session::Subject;
use gridfall_ui::Action;

use super::Play;
use crate::difficulty::{Asked, DifficultyPanel};
use crate::screen::{Request, Screen};
use crate::shared::{FaultSource, Shared};

impl Play {
    /// Opens or closes the panel as F4 has it, and takes in what it has measured.
    pub(super) fn follow_difficulty(&mut self, shared: &Shared) {
        let is_wanted = shared.tools.difficulty && !self.is_interlude();
        match &mut self.difficulty {
            _ if !is_wanted => self.difficulty = None,
            Some(panel) => panel.update(),
            None => {
                self.difficulty = Some(DifficultyPanel::new(shared));
                self.measure_difficulty();
            }
        }
    }

    #[cfg(test)]
    pub(crate) fn difficulty_is_done(&self) -> bool {
        (self.difficulty.as_ref()).is_some_and(|panel| panel.frame_timeout().is_none())
    }

    pub(super) fn measure_difficulty(&mut self) {
        if let Some(panel) = &mut self.difficulty {
            panel.measure(Subject::of_session(&self.session));
        }
    }

    pub(super) fn act_on_difficulty(&mut self, action: &Action, shared: &mut Shared) -> Request {
        match self.difficulty.as_mut().and_then(|panel| panel.act(action)) {
            Some(Asked::Watch(launch)) => Request::Launch(launch),
            Some(Asked::Set(..)) if self.is_replay() => {
                shared.toast("replay", "difficulty.not_in_replay");
                Request::Nothing
            }
            Some(Asked::Set(key, value)) => match self.set_key(key, value, shared) {
                Ok(()) => Request::Reload,
                Err(fault) => {
                    shared.report(FaultSource::Reload, fault);
                    Request::Nothing
                }
            },
            None => Request::Nothing,
        }
    }

    /// Sets one key in the level's file, as that now is.
    fn set_key(&self, key: &str, value: Value, shared: &mut Shared) -> Result<(), Diagnostic> {
        let mut draft = Draft::open(&shared.data, &self.session.level().id)?;
        draft.save()?;
        if !draft.is_editable() {
            let fault = Diagnostic::error(format!("`{key}` was not set: this file cannot be read"));
            return Err(fault
                .in_file(draft.file_name())
                .with_help("mend it in a text editor"));
        }
        draft.set(key, value);
        if let (Synced::Copied, Some(path)) = (draft.save()?, draft.path()) {
            let text = (shared.assets.lang).fill("editor.copied", &[("path", &path.display())]);
            shared.toasts.push("folder", text);
        }
        Ok(())
    }
}
