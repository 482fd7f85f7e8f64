//! Checking and saving the draft, off the frame loop.

use std::time::Duration;

use gridfall_content::Diagnostic;
use gridfall_draft::{Checked, Saved, Synced};
use gridfall_session::Task;

use super::tab::Work;
use crate::shared::{LogEntry, Shared};

/// At most one check and one save are under way. Edits that come meanwhile share the next.
#[derive(Default)]
pub(super) struct Upkeep {
    checking: Option<Task<Checked>>,
    saving: Option<Task<Saved>>,
    /// A script, a picture or the like may have changed.
    must_check: bool,
    /// The level's file may have changed.
    must_look: bool,
    /// Why the draft of this version could not be saved. The next edit tries again.
    failure: Option<(u64, Diagnostic)>,
}

impl Upkeep {
    pub(super) fn look_at_file(&mut self) {
        self.must_look = true;
    }

    pub(super) fn check_again(&mut self) {
        self.must_check = true;
    }

    pub(super) fn failure(&self) -> Option<&Diagnostic> {
        self.failure.as_ref().map(|(_, fault)| fault)
    }

    /// Takes in what has finished, and starts on what is out of date.
    pub(super) fn update(&mut self, work: &mut Work, shared: &mut Shared) {
        self.poll_save(work, shared);
        let draft = &work.draft;
        let has_failed = self
            .failure
            .as_ref()
            .is_some_and(|it| it.0 == draft.version());
        let is_due = !draft.is_saved() && !draft.is_in_stroke() && !has_failed;
        if self.saving.is_none() && (std::mem::take(&mut self.must_look) || is_due) {
            let job = draft.save_job();
            self.saving = Some(Task::spawn(&shared.wake, move |_| job.run()));
        }

        if let Some(checked) = self.checking.as_ref().and_then(Task::poll) {
            self.checking = None;
            match checked {
                Ok(checked) => {
                    work.draft.take_checked(&checked);
                    work.checked = checked;
                    work.checks += 1;
                }
                Err(crash) => {
                    work.checked.version = work.draft.version();
                    shared.report(crate::shared::FaultSource::Reload, crash);
                }
            }
        }
        let is_due = work.checked.version != work.draft.version();
        if self.checking.is_none() && (std::mem::take(&mut self.must_check) || is_due) {
            let job = work.draft.check_job();
            self.checking = Some(Task::spawn(&shared.wake, move |_| job.run()));
        }
    }

    /// Saves now, and makes the shared files know of it. Says whether all is saved.
    pub(super) fn flush(&mut self, work: &mut Work, shared: &mut Shared) -> bool {
        while self.saving.is_some() {
            std::thread::sleep(Duration::from_millis(1));
            self.poll_save(work, shared);
        }
        if !work.draft.is_saved() {
            let synced = work.draft.save();
            self.tell(synced, work, shared);
        }
        if let Some(key) = work.draft.key() {
            shared.data = shared.data.reread(key);
        }
        work.draft.is_saved()
    }

    fn poll_save(&mut self, work: &mut Work, shared: &mut Shared) {
        if let Some(saved) = self.saving.as_ref().and_then(Task::poll) {
            self.saving = None;
            let synced = saved.and_then(|saved| work.draft.take_saved(saved));
            self.tell(synced, work, shared);
        }
    }

    fn tell(&mut self, synced: Result<Synced, Diagnostic>, work: &Work, shared: &mut Shared) {
        let (known, draft) = (self.failure.take(), &work.draft);
        let (icon, key) = match synced {
            Ok(Synced::Unchanged | Synced::Saved) => return,
            Ok(Synced::Gone) => ("warning", "editor.gone"),
            Ok(Synced::Copied) => ("folder", "editor.copied"),
            Ok(Synced::TookTheirs) => ("restart", "notice.reloaded"),
            Ok(Synced::Clashed) => ("warning", "editor.clashed"),
            Ok(Synced::Overwritten) => ("warning", "editor.overwritten"),
            Err(fault) => {
                if known.is_none_or(|(_, known)| known != fault) {
                    shared.log.push(LogEntry::Fault(fault.clone()));
                }
                self.failure = Some((draft.version(), fault));
                return;
            }
        };
        if matches!(
            synced,
            Ok(Synced::TookTheirs | Synced::Clashed | Synced::Overwritten)
        ) {
            shared.log(format!(
                "reloaded {}",
                draft.key().unwrap_or(draft.file_name())
            ));
        }
        let path = draft
            .path()
            .map(|it| it.display().to_string())
            .unwrap_or_default();
        let file = draft.key().unwrap_or(&path);
        let text = shared
            .assets
            .lang
            .fill(key, &[("files", &file), ("path", &file)]);
        shared.toasts.push(icon, text);
    }

    #[cfg(test)]
    pub(super) fn is_working(&self) -> bool {
        self.checking.is_some() || self.saving.is_some() || self.must_check || self.must_look
    }
}
