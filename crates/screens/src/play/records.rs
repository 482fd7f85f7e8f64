//! What the play screen has to do with records and statistics.

use super::Play;
use crate::shared::{FaultSource, Shared};

impl Play {
    pub(crate) fn is_showing_move(&self) -> bool {
        self.view.is_busy()
    }

    /// Adds the last move to the statistics.
    pub(super) fn count(&mut self, shared: &mut Shared) {
        let faults = (self.session).count(shared.tracker.scripts(), &mut shared.store);
        shared.set_faults(FaultSource::Counting, faults.into_iter().collect());
    }
}
