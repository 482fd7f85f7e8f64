//! Keeping a draft and its file in step.

use gridfall_content::Diagnostic;

use super::Draft;
use crate::file::{Content, Found};
use crate::{Document, SaveJob, Saved};

/// What a look at the file has led to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Synced {
    /// It is as the draft last saw it.
    Unchanged,
    /// It was on the disk, and has gone. The next edit writes it again.
    Gone,
    /// The draft was written.
    Saved,
    /// The draft was written as a copy of a stock level, which it now hides.
    Copied,
    /// Somebody else has saved it, and the draft has taken that in, as a step that can be undone.
    TookTheirs,
    /// Both had changed the same lines. The draft has taken theirs, and undo leads to its own.
    Clashed,
}

impl Draft {
    /// Whether the file has all of it.
    pub fn is_saved(&self) -> bool {
        self.text() == self.known.source.text()
    }

    /// The work of looking at the file and writing what is new. Only one may be under way.
    /// A stroke is not written until it has ended.
    pub fn save_job(&self) -> SaveJob {
        let before = self.open.as_ref().filter(|_| self.is_in_stroke());
        let text = before.map_or(self.text(), |open| open.before.document.text());
        SaveJob {
            path: self.path.clone(),
            known: self.known.clone(),
            text: (text != self.known.source.text()).then(|| text.to_owned()),
        }
    }

    /// Takes in what came of a [job](Self::save_job).
    pub fn take_saved(&mut self, saved: Saved) -> Result<Synced, Diagnostic> {
        Ok(match saved.0? {
            Found::Missing if !self.is_stock => Synced::Gone,
            Found::Unchanged | Found::Missing => Synced::Unchanged,
            Found::Written {
                content,
                was_missing,
            } => {
                self.known = content;
                match std::mem::take(&mut self.is_stock) && was_missing {
                    true => Synced::Copied,
                    false => Synced::Saved,
                }
            }
            Found::Theirs(content) => self.take_theirs(content),
        })
    }

    /// Brings the file and the draft into step on this thread, and says what that led to first.
    pub fn save(&mut self) -> Result<Synced, Diagnostic> {
        let synced = self.take_saved(self.save_job().run())?;
        if !self.is_saved() {
            self.take_saved(self.save_job().run())?;
        }
        Ok(synced)
    }

    /// Merges another's save with what the draft has not written yet, line by line.
    fn take_theirs(&mut self, theirs: Content) -> Synced {
        let base = std::mem::replace(&mut self.known, theirs).source;
        let theirs = self.known.source.text().to_owned();
        self.is_stock = false;
        if theirs == base.text() || theirs == self.text() {
            return Synced::Unchanged;
        }
        let merged = match self.text() == base.text() {
            true => Some(Document::new(&theirs)),
            false => (diffy::merge(base.text(), self.text(), &theirs).ok())
                .map(|text| Document::new(&text))
                .filter(Document::is_readable),
        };
        let synced = if merged.is_some() {
            Synced::TookTheirs
        } else {
            Synced::Clashed
        };
        self.end_step();
        // A file is empty for a moment while some programs save it.
        if !self.text().is_empty() {
            self.history.push(self.now.document.text());
        }
        self.show(merged.unwrap_or_else(|| Document::new(&theirs)));
        synced
    }
}
