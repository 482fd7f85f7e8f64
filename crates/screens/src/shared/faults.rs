//! The faults that stay on the display until they are mended.

use std::collections::BTreeMap;

use gridfall_content::{Diagnostic, Diagnostics};

/// Where a fault came from. Each source is mended by its own next success.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FaultSource {
    /// The level, its scripts or its picture would not reload.
    Reload,
    /// A script failed during a move.
    Move,
    /// A script failed to give a look, a widget, a ghost or a button.
    Shown,
    /// An achievements script would not load, or failed on a level's record.
    Achievements,
    /// A statistic failed in a game.
    Counting,
    /// The theme or the language.
    Assets,
    Sounds,
    /// The menus' lists could not be made.
    Lists,
    /// A picture that had been read could not be drawn.
    Drawing,
    /// The watching of files went wrong.
    Watcher,
}

/// The faults in the files, shown until they are mended.
#[derive(Debug, Default)]
pub(crate) struct Faults(BTreeMap<FaultSource, Diagnostics>);

impl Faults {
    /// Replaces what is wrong with `source`, and gives what is new.
    pub(crate) fn set(&mut self, source: FaultSource, faults: Diagnostics) -> Vec<Diagnostic> {
        let known = self.0.remove(&source).unwrap_or_default();
        let new: Vec<_> = faults
            .iter()
            .filter(|fault| !known.contains(fault))
            .cloned()
            .collect();
        self.0.insert(source, faults);
        new
    }

    pub(crate) fn clear(&mut self, source: FaultSource) {
        self.0.remove(&source);
    }

    /// The errors. Warnings are only printed.
    pub(crate) fn errors(&self) -> Vec<&Diagnostic> {
        self.0
            .values()
            .flat_map(|faults| faults.iter())
            .filter(|fault| fault.is_error())
            .collect()
    }
}
