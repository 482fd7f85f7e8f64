//! The tabs of the side panel, and the way to the pack view.

use gridfall_content::LevelId;

use super::difficulty::DifficultyTab;
use super::tab::Tab;
use crate::screen::Request;
use crate::shared::Shared;

/// Each tab, in order. The first is open at the start.
pub(super) fn all() -> Vec<Box<dyn Tab>> {
    let mut tabs: Vec<Box<dyn Tab>> = Vec::new();
    // Why it is hard.
    tabs.push(Box::<DifficultyTab>::default());

    // The keys that are not drawn.
    tabs.push(Box::new(super::forms::Forms::default()));

    // A puzzle's solution.

    tabs
}

/// Opens the view of the pack that `level` is in.
pub(super) fn open_pack(level: &LevelId, shared: &Shared) -> Option<Request> {
    Some(Request::open(super::pack::PackView::new(level, shared)))
}
