//! Long lists, a page at a time.

use std::ops::Range;

use gridfall_sdl::Rect;

use crate::action::{Action, Page, Use};
use crate::ui::Ui;

/// Which part of a long list is showing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paging {
    /// The page, or `None` until the list has chosen its first.
    page: Option<usize>,
    pages: usize,
}

impl Paging {
    /// Opens at `page`, from 0.
    pub fn at(page: usize) -> Self {
        Self {
            page: Some(page),
            pages: 0,
        }
    }

    /// Fits itself to a list, and gives the items on its page. At first that holds `start`.
    pub fn fit(&mut self, items: usize, per_page: usize, start: usize) -> Range<usize> {
        self.pages = items.div_ceil(per_page).max(1);
        let page = self.page.unwrap_or(start / per_page).min(self.pages - 1);
        self.page = Some(page);
        page * per_page..items.min((page + 1) * per_page)
    }

    /// Turns the pages, if that is what `action` does.
    pub fn take(&mut self, action: &Action) {
        if action.get::<Page>().is_none() {
            return;
        }
        let pages = self.pages.max(1);
        self.page = match action.how {
            Use::Press => self.page,
            Use::Step(by) => self
                .page
                .map(|page| (page as i64 + i64::from(by)).rem_euclid(pages as i64) as usize),
            Use::Slide(share) => Some((share * (pages - 1) as f32).round() as usize),
            Use::Pick(_) | Use::Number(_) | Use::Type => self.page,
        };
    }

    /// Draws the arrows and the track, if there are several pages.
    pub fn draw(self, ui: &mut Ui, rect: Rect) {
        ui.pager(rect, self.page.unwrap_or_default(), self.pages);
    }
}
