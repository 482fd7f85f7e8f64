//! The tabs of the side panel, and the way to the pack view.

use gridfall_content::LevelId;

use super::difficulty::DifficultyTab;
use super::tab::Tab;
use crate::screen::Request;
use crate::shared::Shared;

/// Each tab, in order. The first is open at the start.
pub(super) fn all() -> Vec<Box<dyn Tab>> {
    vec![
        Box::<DifficultyTab>::default(),
        Box::<super::forms::Forms>::default(),
        Box::<super::solution::Solution>::default(),
    ]
}

/// Opens the view of the pack that `level` is in.
pub(super) fn open_pack(level: &LevelId, shared: &Shared) -> Option<Request> {
    Some(Request::open(super::pack::PackView::new(level, shared)))
}
