//! Keeping a draft and its file in step.

use std::collections::HashMap;

use gridfall_content::Diagnostic;

use super::Draft;
use crate::file::{Content, Found};
use crate::{Document, SaveJob, Saved};

/// How many replaced texts are kept: the first, and the latest.
const MOST_REPLACED: usize = 64;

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
    /// Somebody else has saved a copy from before some of the draft's own saves. The draft has
    /// taken theirs, and undo leads to the changes of both, or else to its own.
    Overwritten,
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
                if self.replaced.len() == MOST_REPLACED {
                    self.replaced.remove(1);
                }
                self.replaced.push(self.known.source.text().into());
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
        let merge = |base: &str, ours: &str| {
            let merged = diffy::merge(base, ours, &theirs).ok()?;
            Some(Document::new(&merged)).filter(Document::is_readable)
        };
        let merged = match self.text() == base.text() {
            true => Some(Document::new(&theirs)),
            false => merge(base.text(), self.text()),
        };
        // Their save was made from the text that it is most like.
        let older = (std::mem::take(&mut self.replaced).into_iter().rev())
            .min_by_key(|old| lines_apart(old, &theirs))
            .filter(|old| lines_apart(old, &theirs) < lines_apart(base.text(), &theirs))
            .filter(|_| Document::new(&theirs).is_readable() && !theirs.is_empty());
        let synced = match (&older, &merged) {
            (Some(_), _) => Synced::Overwritten,
            (None, Some(_)) => Synced::TookTheirs,
            (None, None) => Synced::Clashed,
        };
        let shown = merged.unwrap_or_else(|| Document::new(&theirs));
        let both = (older.and_then(|old| merge(&old, self.text())))
            .filter(|both| both.text() != self.text() && both.text() != shown.text());
        self.end_step();
        // A file is empty for a moment while some programs save it.
        if !self.text().is_empty() {
            self.history.push(self.now.document.text());
        }
        if let Some(both) = both {
            self.history.push(both.text());
        }
        self.show(shown);
        synced
    }
}

/// How many lines only one of two texts has.
fn lines_apart(a: &str, b: &str) -> usize {
    let mut surplus = HashMap::<&str, isize>::new();
    for (text, sign) in [(a, 1), (b, -1)] {
        for line in text.lines() {
            *surplus.entry(line).or_default() += sign;
        }
    }
    surplus.values().map(|count| count.unsigned_abs()).sum()
}
