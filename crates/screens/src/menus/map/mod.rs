//! A pack's levels, as stops on a road through its chapters.

mod rewards;
mod road;
mod stops;

use std::ops::Range;
use std::time::Duration;

use gridfall_content::{LevelId, Scenery};
use gridfall_sdl::{Cue, Rect, Rgba, vec2};
use gridfall_ui::{Action, Cut, Paging, Ui};

use super::parts::{PlayLevel, draw_star_count, header, pack_name, star_count};
use super::records::choose_level;
use super::rows;
use crate::screen::{Request, Screen, Showing};
use crate::shared::{Shared, Standing};
use road::Road;

/// The most levels on one page.
const PER_PAGE: usize = 15;
/// The seconds over which a new landscape comes out of the dark.
const DAWN: f32 = 0.35;

pub(crate) struct Map {
    pack: String,
    paging: Paging,
    /// The level that starts with the focus, in place of the current one.
    start: Option<usize>,
    /// The levels of the page that shows.
    shown: Range<usize>,
    scenery: Scenery,
    /// The seconds for which that scenery has been on the display. `None` while it loads.
    scenery_age: Option<f32>,
}

impl Map {
    pub(super) fn new(pack: &str) -> Self {
        Self {
            pack: pack.to_owned(),
            paging: Paging::default(),
            start: None,
            shown: 0..0,
            scenery: Scenery::default(),
            scenery_age: Some(DAWN),
        }
    }

    /// The map that `level` is on, open at its place, or at the next if the road has moved on.
    pub(crate) fn around(level: &LevelId, shared: &Shared) -> Option<Self> {
        let (standing, index) = shared.standing_at(level)?;
        let next = standing.current().filter(|&current| current == index + 1);
        Some(Self {
            start: Some(next.unwrap_or(index)),
            ..Self::new(&standing.pack.id)
        })
    }

    /// Works out which page shows, and asks for its scenery.
    fn follow(&mut self, standing: Standing, shared: &Shared) {
        let pages = pages(standing);
        let start = self.start.or(standing.current()).unwrap_or_default();
        let first = pages.iter().position(|page| page.contains(&start));
        let page = self.paging.fit(pages.len(), 1, first.unwrap_or_default());
        self.shown = pages.get(page.start).cloned().unwrap_or_default();
        self.scenery = Scenery::of_map(standing.pack, &standing.route.journey, self.shown.start);
        if self.scenery != shared.assets.scenery {
            self.scenery_age = None;
        }
    }

    fn draw_header(&self, ui: &mut Ui, standing: Standing, shared: &Shared) -> Rect {
        let (pack, chapters) = (
            pack_name(ui.lang, standing.pack),
            &standing.route.journey.chapters,
        );
        let mut numbered = chapters.iter().zip(1..);
        let chapter = numbered.find(|(it, _)| it.levels.contains(&self.shown.start));
        let title = match chapter {
            Some((chapter, number)) => {
                let part = ui
                    .lang
                    .fill("map.part", &[("pack", &pack), ("number", &number)]);
                let style = ui.font(20.0).bold().centered();
                let width = (ui.measure(&part, style, 0.0).x + 40.0).min(360.0);
                let mut tab = Rect::around(vec2(ui.screen().center().x, 100.0), vec2(width, 52.0));
                ui.card(tab, 16.0);
                ui.text(&part, tab.cut_bottom(34.0).pad(12.0, 2.0), style);
                let unnamed = || ui.lang.fill("map.chapter", &[("number", &number)]);
                (chapter.name.as_ref()).map_or_else(unnamed, |name| ui.lang.get(name).into())
            }
            None => pack.to_owned(),
        };
        let mut room = header(ui, &title);
        let counts = match ui.is_portrait() {
            false => Rect::new(room.right() - 170.0, 32.0, 170.0, 52.0),
            true => {
                room.cut_top(if chapter.is_some() { 38.0 } else { 0.0 });
                room.cut_top(48.0).middle(170.0, 48.0)
            }
        };
        ui.card(counts, 26.0);
        let stars = star_count(ui.lang, &shared.store, standing.pack.levels.iter());
        draw_star_count(ui, counts.pad(12.0, 0.0), &stars);
        room
    }

    /// Takes from `room` for the rewards and the pager, and gives their places.
    fn footer(ui: &Ui, room: &mut Rect, standing: Standing) -> (Option<Rect>, Rect) {
        let is_paged = pages(standing).len() > 1;
        let has_rewards = !standing.route.journey.rewards.is_empty();
        if !has_rewards {
            return (None, room.cut_bottom(60.0));
        }
        if ui.is_portrait() || !is_paged {
            let pager = room.cut_bottom(if is_paged { 66.0 } else { 0.0 });
            let card = room.cut_bottom(rewards::HEIGHT);
            return (Some(card.middle(rewards::WIDTH, card.h)), pager);
        }
        let mut bar = room.cut_bottom(rewards::HEIGHT);
        let card = bar.cut_left(rewards::WIDTH);
        bar.cut_left(14.0);
        (Some(card), bar.cut_right(380.0))
    }
}

/// The levels of each page. A long chapter is shared out evenly, and so is a pack without any.
fn pages(standing: Standing) -> Vec<Range<usize>> {
    let chapters = &standing.route.journey.chapters;
    let whole = chapters.is_empty().then_some(0..standing.pack.levels.len());
    let parts = chapters.iter().map(|it| it.levels.clone()).chain(whole);
    let split = |levels: Range<usize>| {
        let (first, length) = (levels.start, levels.len());
        let count = length.div_ceil(PER_PAGE);
        let edge = move |page: usize| first + (length * page).div_ceil(count);
        (0..count).map(move |page| edge(page)..edge(page + 1))
    };
    parts.flat_map(split).collect()
}

impl Screen for Map {
    fn update(&mut self, passed: Duration, shared: &mut Shared, _: Showing) {
        if let Some(standing) = shared.library.standing(&self.pack, &shared.store) {
            self.follow(standing, shared);
        }
        if self.scenery == shared.assets.scenery {
            let age = self.scenery_age.map(|age| age + passed.as_secs_f32());
            self.scenery_age = Some(age.unwrap_or_default());
        }
    }

    fn scenery(&self) -> Scenery {
        self.scenery.clone()
    }

    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        let Some(standing) = shared.library.standing(&self.pack, &shared.store) else {
            let room = header(ui, &self.pack);
            return rows::nothing(ui, room, "menu.no_packs");
        };
        self.follow(standing, shared);
        let dark = 1.0 - ui.progress(self.scenery_age.unwrap_or_default(), 0.0, DAWN);
        let night = Rgba {
            a: 255,
            ..ui.colors.panel.darken(0.4)
        };
        ui.canvas.fill(ui.canvas.bounds(), night.fade(dark));

        let mut room = self.draw_header(ui, standing, shared);
        let (rewards, pager) = Self::footer(ui, &mut room, standing);
        let (mut under_title, mut land) = (room, room);
        if !ui.is_portrait() {
            under_title.cut_top(38.0);
            // The lowest names must clear the rewards.
            land.cut_bottom(if rewards.is_some() { 16.0 } else { 0.0 });
        }
        ui.report.toast_room = Some(under_title);
        let (shown, current) = (self.shown.clone(), standing.current());
        let road = Road::new(land, shown.len(), ui.is_portrait());
        let walked = shown.clone().take_while(|&index| standing.is_passed(index));
        road.draw(ui, walked.count());
        let stop = |(index, &at)| stops::Stop {
            standing,
            store: &shared.store,
            index,
            at,
            is_current: current == Some(index),
        };
        let stops: Vec<_> = shown.clone().zip(&road.stops).map(stop).collect();
        for (place, stop) in stops.iter().enumerate() {
            ui.rising(age, place as f32 * 0.02, |ui| stop.draw(ui));
        }
        self.paging.draw(ui, pager);
        if let Some(rect) = rewards {
            rewards::draw(ui, rect, standing);
        }
        stops.iter().for_each(|stop| stop.draw_details(ui, room));

        let mut wanted = [self.start, current, Some(shown.start)]
            .into_iter()
            .flatten();
        if let Some(index) = wanted.find(|index| shown.contains(index)) {
            ui.prefer(PlayLevel(standing.pack.levels[index].id.clone()));
        }
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        self.paging.take(action);
        let Some(PlayLevel(level)) = action.get() else {
            return Request::Nothing;
        };
        match shared.standing_at(level) {
            Some((standing, index)) if !standing.is_open(index) => {
                let text = (shared.assets.lang).fill("map.locked_help", &[("number", &index)]);
                shared.toasts.push("lock", text);
                shared.cues.push(Cue::new("invalid"));
                Request::Nothing
            }
            _ => choose_level(level, shared),
        }
    }
}
