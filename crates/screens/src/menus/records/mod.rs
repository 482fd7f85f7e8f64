//! The player's records: achievements, statistics, the gallery, and the calendar of a daily board.

mod achievements;
mod calendar;
mod gallery;
mod groups;
mod sections;
mod statistics;

use std::time::Duration;

use gridfall_ui::{Action, Button, Choice, Cut, Paging, Ui};

use super::parts::header;
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;
pub(super) use calendar::choose_level;
use gallery::Gallery;
#[cfg(test)]
pub(crate) use gallery::WholePicture;
use groups::Icons;

/// The page with the achievements, the statistics and the gallery.
#[derive(Default)]
pub(crate) struct Records {
    tab: Tab,
    /// For each tab.
    paging: [Paging; 3],
    icons: Icons,
    gallery: Gallery,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tab {
    #[default]
    Achievements,
    Statistics,
    Gallery,
}

impl Choice for Tab {}

const TABS: [(Tab, &str, &str); 3] = [
    (Tab::Achievements, "trophy", "records.achievements"),
    (Tab::Statistics, "chart", "records.statistics"),
    (Tab::Gallery, "picture", "records.gallery"),
];

impl Screen for Records {
    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        let mut room = header(ui, ui.lang.get("records.title")).middle(1240.0, f32::MAX);
        room.cut_top(6.0);
        let pictures = gallery::pictures(shared);
        let tabs = &TABS[..TABS.len() - usize::from(pictures.is_empty())];
        let bar = room.cut_top(56.0).middle(tabs.len() as f32 * 270.0, 56.0);
        for (rect, &(tab, icon, label)) in bar.grid(tabs.len(), 1, 10.0).zip(tabs) {
            ui.button(
                rect,
                Button::new(tab, icon, label).accent_if(tab == self.tab),
            );
        }
        ui.prefer(self.tab);
        room.cut_top(12.0);
        let footer = room.cut_bottom(60.0);
        room.cut_bottom(8.0);
        let paging = &mut self.paging[self.tab as usize];
        ui.rising(age, 0.0, |ui| {
            ui.card(room, 24.0);
            let room = room.pad(18.0, 14.0);
            match self.tab {
                Tab::Achievements => achievements::draw(ui, room, shared, &self.icons, paging),
                Tab::Statistics => statistics::draw(ui, room, shared, &self.icons, paging),
                Tab::Gallery => self.gallery.draw(ui, room, shared, &pictures, paging),
            }
        });
        paging.draw(ui, footer);
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        self.paging[self.tab as usize].take(action);
        if let Some(&tab) = action.get() {
            self.tab = tab;
        }
        self.gallery.act(action, shared)
    }

    fn update(&mut self, _: Duration, shared: &mut Shared, _: Showing) {
        self.icons.update(shared);
        self.gallery.update(shared);
    }

    fn frame_timeout(&self, _: Showing) -> Option<Duration> {
        self.gallery.is_due().then_some(Duration::ZERO)
    }
}

#[cfg(test)]
impl Records {
    pub(crate) fn is_loading(&self) -> bool {
        self.icons.is_loading() || self.gallery.is_loading()
    }

    pub(crate) fn thumbnails(&self) -> usize {
        self.gallery.thumbnails()
    }
}
