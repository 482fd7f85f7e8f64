//! The level editor: a draft, the tools that paint on its board, and a panel of tabs beside it.

mod bars;
mod board;
mod command;
mod difficulty;
mod draw;
mod forms;
mod hand;
mod input;
mod pack;
mod palette;
mod solution;
mod swatch;
mod tab;
mod tabs;
mod upkeep;

use std::sync::Arc;
use std::time::Duration;

use gridfall_content::{Level, LevelId, PictureSpec};
use gridfall_core::{Cell, CellSet};
use gridfall_draft::{Brush, Offer, Shelf};
use gridfall_sdl::InputEvent;
use gridfall_ui::{Action, Ui};

use crate::launch::OpenedDraft;
use crate::screen::{Request, Screen, Showing};
use crate::shared::{LoadedAssets, Shared};
use board::Board;
use command::Command;
use hand::Hand;
#[cfg(test)]
pub(crate) use pack::PackView;
use tab::{Tab, Work};
use upkeep::Upkeep;

/// The name of the tab that F4 opens.
const DIFFICULTY: &str = "editor.tab.difficulty";

pub(crate) struct Editor {
    work: Work,
    upkeep: Upkeep,
    hand: Hand,
    board: Board,
    art: Art,
    tabs: Vec<Box<dyn Tab>>,
    /// In a narrow window, none stands for the palette.
    open_tab: Option<usize>,
    is_wide: bool,
    /// The last cell of a drag that the open tab has taken.
    tab_cell: Option<Cell>,
    /// How F4's switch stood when it was last looked at.
    difficulty_switch: bool,
    /// The version of a draft that could not be saved, once the designer has been told so.
    warned_of: Option<u64>,
}

/// What the sprites and the picture are loaded for.
struct Art {
    /// The level under all the mods that the palette offers.
    level: Level,
    offer: Arc<Offer>,
    picture: Option<PictureSpec>,
    version: u64,
    /// The last assets and their version, to put back when another page has replaced them.
    kept: Option<(u64, LoadedAssets)>,
    has_returned: bool,
}

impl Art {
    fn keep(&mut self, shared: &mut Shared) {
        match (std::mem::take(&mut self.has_returned), &self.kept) {
            (true, Some((_, assets))) => shared.set_assets(assets.clone()),
            (_, Some((version, _))) if *version == shared.assets_version => {}
            _ => self.kept = Some((shared.assets_version, shared.assets.clone())),
        }
    }
}

impl Editor {
    pub(crate) fn new(opened: OpenedDraft, shared: &Shared) -> Self {
        let OpenedDraft { draft, checked } = opened;
        let offer = checked.offer.clone();
        let shelves = [Shelf::Plain, Shelf::Pieces, Shelf::Board].into_iter();
        let mut brushes = shelves.flat_map(|shelf| offer.brushes(shelf, 4));
        // A random gem on a new board would seem to do nothing.
        let first = brushes.find(|it| *it != Brush::Piece(offer.fill.clone()));
        Self {
            hand: Hand::new(first.unwrap_or(Brush::Eraser)),
            art: Art {
                level: checked.level.with_mods(&offer.mods),
                picture: checked.level.picture.clone(),
                offer,
                version: 0,
                kept: None,
                has_returned: false,
            },
            work: Work {
                draft,
                checked,
                checks: 0,
                selection: CellSet::EMPTY,
            },
            upkeep: Upkeep::default(),
            board: Board::default(),
            tabs: tabs::all(),
            open_tab: None,
            is_wide: false,
            tab_cell: None,
            difficulty_switch: shared.tools.difficulty,
            warned_of: None,
        }
    }

    pub(crate) fn id(&self) -> &LevelId {
        self.work.draft.id()
    }

    /// For benchmarks: the draft's version, and what is known of its difficulty.
    pub(crate) fn frame_note(&self) -> String {
        let (version, checked) = (self.work.draft.version(), &self.work.checked);
        let state = match checked.version == version {
            true if checked.game.is_none() => "faulty",
            true if self.tabs.iter().any(|tab| tab.shows_close_rate()) => "rated",
            _ => "waiting",
        };
        format!("{version} {state}")
    }

    /// Has the art loaded again if the last check calls for other mods or another picture.
    fn follow_check(&mut self) {
        let (art, checked) = (&mut self.art, &self.work.checked);
        if !Arc::ptr_eq(&art.offer, &checked.offer) || art.picture != checked.level.picture {
            art.version += 1;
            (art.offer, art.picture) = (checked.offer.clone(), checked.level.picture.clone());
        }
        art.level = checked.level.with_mods(&art.offer.mods);
    }
}

impl Screen for Editor {
    fn draw(&mut self, ui: &mut Ui, shared: &Shared, _: Showing) {
        self.draw_all(ui, shared);
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        if let Some(command) = action.get::<Command>() {
            return self.command(command, action.how, shared);
        }
        self.hand.let_go(&mut self.work);
        let work = &mut self.work;
        let request = self
            .tabs
            .iter_mut()
            .find_map(|tab| tab.act(action, work, shared));
        if matches!(
            request,
            Some(Request::Launch(_) | Request::Edit(_) | Request::Open(_))
        ) {
            self.upkeep.flush(work, shared);
        }
        request.unwrap_or(Request::Nothing)
    }

    fn back(&mut self, shared: &mut Shared) -> Request {
        match self.may_close(shared) {
            true => Request::ClosePage,
            false => Request::Nothing,
        }
    }

    fn may_close(&mut self, shared: &mut Shared) -> bool {
        let is_saved = self.prepare_to_leave(shared);
        let version = Some(self.work.draft.version());
        if is_saved || std::mem::replace(&mut self.warned_of, version) == version {
            return true;
        }
        shared.toast("warning", "editor.leave_unsaved");
        false
    }

    fn event(&mut self, event: &InputEvent, shared: &mut Shared) -> Option<Request> {
        let tab = self.open_tab.filter(|_| !self.hand.is_busy());
        let taken = tab.and_then(|index| self.tabs[index].event(event, &mut self.work, shared));
        taken.or_else(|| self.take_event(event, shared))
    }

    fn update(&mut self, passed: Duration, shared: &mut Shared, _: Showing) {
        self.art.keep(shared);
        let checks = self.work.checks;
        self.upkeep.update(&mut self.work, shared);
        if self.work.checks != checks {
            self.follow_check();
        }
        self.hand.follow(&self.work);
        if std::mem::replace(&mut self.difficulty_switch, shared.tools.difficulty)
            != shared.tools.difficulty
        {
            let tab = self.tabs.iter().position(|tab| tab.title().1 == DIFFICULTY);
            self.open(tab.or(self.open_tab));
        }
        for (index, tab) in self.tabs.iter_mut().enumerate() {
            tab.update(passed, &mut self.work, shared, self.open_tab == Some(index));
        }
    }

    fn frame_timeout(&self, _: Showing) -> Option<Duration> {
        self.tabs.iter().filter_map(|tab| tab.frame_timeout()).min()
    }

    /// Any file may have changed while another page was in front.
    fn enter(&mut self, shared: &Shared) {
        self.difficulty_switch = shared.tools.difficulty;
        self.hand.pointer = None;
        if self.art.kept.is_some() {
            self.art.has_returned = true;
            self.files_saved(&[], shared);
        }
        self.upkeep.look_at_file();
    }

    fn suspend(&mut self, shared: &mut Shared) {
        self.prepare_to_leave(shared);
    }

    fn files_saved(&mut self, files: &[String], shared: &Shared) -> bool {
        let draft = &mut self.work.draft;
        let is_own = |file: &String| {
            draft
                .key()
                .is_some_and(|key| key.eq_ignore_ascii_case(file))
                || draft.path() == Some(file.as_ref())
        };
        let is_only_own = !files.is_empty() && files.iter().all(is_own);
        self.upkeep.look_at_file();
        if !is_only_own {
            draft.set_data(&shared.data);
            self.upkeep.check_again();
        }
        is_only_own
    }

    fn level(&self) -> Option<&Level> {
        Some(&self.art.level)
    }

    fn art_version(&self) -> u64 {
        self.art.version
    }
}

#[cfg(test)]
impl Editor {
    pub(crate) fn is_working(&self) -> bool {
        self.upkeep.is_working()
    }

    pub(crate) fn draft(&self) -> &gridfall_draft::Draft {
        &self.work.draft
    }

    pub(crate) fn checked(&self) -> &gridfall_draft::Checked {
        &self.work.checked
    }

    /// Where `cell` is, in pixels.
    pub(crate) fn cell_rect(&self, cell: Cell) -> gridfall_sdl::Rect {
        self.board.painter.cell_rect(cell)
    }
}
