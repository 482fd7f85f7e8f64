//! The cards beside or above the board: name, goals, counters, score and widgets.

mod changes;
mod figures;
mod flow;
mod goals;
mod plan;
mod tile;
mod widgets;

use std::sync::Arc;

use gridfall_core::{Catalog, Widget};
use gridfall_sdl::{Paint, Picture, Rect, Vec2, ease};
use gridfall_session::Session;
use gridfall_ui::{Cut, Ui, shorten};

use super::counts::ShownCounts;
pub(super) use changes::WidgetChanges;
use flow::Group;
pub(super) use goals::{goal, missed_goal};
use plan::{Contents, PADDING, Plan, STRIP_GOALS, STRIP_PADDING};
pub(super) use plan::{SIDE_WIDTH, WIDTH};

pub(super) const LOW_SECONDS: u64 = 10;

/// The height of small letters, where there is room for it.
const LEAST_PIXELS: f32 = 11.0;

pub(super) struct Hud<'a> {
    pub(super) session: &'a Session,
    pub(super) counts: &'a ShownCounts,
    pub(super) widgets: &'a [Widget],
    pub(super) changes: &'a WidgetChanges,
    pub(super) picture: Option<&'a Picture>,
    pub(super) best: Option<i64>,
}

/// The room that is kept for widgets for as long as the rules stay the same.
#[derive(Debug)]
pub(super) struct WidgetRoom(Vec<Group>);

impl WidgetRoom {
    /// Room for `widgets` as they are now, and for those of the catalog's that are hidden.
    pub(super) fn new(catalog: &Catalog, widgets: &[Widget]) -> Self {
        let mut groups = widgets::groups(&widgets::in_order(widgets));
        let hidden = vec![1.0; catalog.hud.widgets.saturating_sub(widgets.len())];
        match groups.first_mut() {
            Some(first) if first.title.is_none() => first.heights.extend(hidden),
            _ => groups.push(Group {
                title: None,
                heights: hidden,
            }),
        }
        Self(groups)
    }
}

/// Where things fly to, in design units.
pub(super) struct Spots {
    pub(super) goals: Vec<Vec2>,
    pub(super) widgets: Vec<(Arc<str>, Vec2)>,
}

impl Hud<'_> {
    pub(super) fn plan(&self, ui: &Ui, room: &WidgetRoom, board_aspect: f32) -> Plan {
        let contents = Contents {
            goals: &[goals::group(ui.lang, self.catalog())],
            widgets: &room.0,
            has_counters: !self.counters(ui.lang).is_empty(),
            has_score: self.catalog().hud.score,
            // A first best can come in mid-game, and in portrait that would move the board.
            has_score_line: self.has_score_line() || ui.is_portrait(),
            picture_aspect: self.picture.map(Picture::aspect),
            board_aspect,
        };
        Plan::new(ui.metrics, &contents)
    }

    /// Draws the main card at `main`, and the widgets' own at `side` if the plan has one.
    pub(super) fn draw(&self, ui: &mut Ui, plan: Plan, main: Rect, side: Rect) -> Spots {
        if plan.strip > 0.0 {
            return self.draw_strip(ui, main, side);
        }
        let mut room = main.inset(PADDING);
        let [name, goals, counters, score, picture, below] = [
            plan.name,
            plan.goals,
            plan.counters,
            plan.score,
            plan.picture,
            plan.widgets,
        ]
        .map(|height| {
            room.cut_top(if height > 0.0 { height + plan.gap } else { 0.0 })
                .cut_top(height)
        });
        let (goal_columns, widget_columns) = plan::columns(ui.is_portrait());
        let has_side = plan.side_height > 0.0;
        let area = if has_side { side.inset(PADDING) } else { below };
        let ordered = widgets::in_order(self.widgets);
        let placed = flow::place(&widgets::groups(&ordered), area, widget_columns);

        // A card ends under the last widget that shows.
        let trimmed = |card: Rect| Rect {
            h: card.h - (area.h - placed.height),
            ..card
        };
        ui.card(if has_side { main } else { trimmed(main) }, 26.0);
        if has_side && !ordered.is_empty() {
            ui.card(trimmed(side), 26.0);
        }
        self.draw_name(ui, name);
        self.draw_figures(ui, counters, score, picture);
        Spots {
            goals: self.draw_goals(ui, goals, goal_columns),
            widgets: widgets::draw(ui, &ordered, &placed, self.changes),
        }
    }

    /// The goals, the counters and the score side by side. The name shows only if no goal does.
    fn draw_strip(&self, ui: &mut Ui, main: Rect, side: Rect) -> Spots {
        ui.card(main, 22.0);
        let mut room = main.inset(STRIP_PADDING);
        let mut part = |width: f32| {
            room.cut_right(width + 6.0)
                .cut_right(width)
                .middle(width, 100.0)
        };
        if self.catalog().hud.score {
            self.draw_score(ui, part(184.0));
        }
        if let Some(shown) = self.picture {
            framed(ui, shown, part(110.0));
        }
        let counters = self.counters(ui.lang).len();
        if counters > 0 {
            self.draw_counters(ui, part(16.0 + 104.0 * counters as f32));
        }
        if self.catalog().goals.is_empty() {
            self.draw_name(ui, room);
        }
        let ordered = widgets::in_order(self.widgets);
        let placed = flow::place(&widgets::groups(&ordered), side.inset(STRIP_PADDING), 1);
        if !ordered.is_empty() {
            let h = placed.height + 2.0 * STRIP_PADDING;
            ui.card(Rect { h, ..side }, 20.0);
        }
        Spots {
            goals: self.draw_goals(ui, room, STRIP_GOALS),
            widgets: widgets::draw(ui, &ordered, &placed, self.changes),
        }
    }

    fn catalog(&self) -> &Catalog {
        self.session.game().catalog()
    }

    fn draw_name(&self, ui: &mut Ui, mut rect: Rect) {
        if let Some(day) = self.session.day() {
            ui.text(day, rect.cut_bottom(14.0), ui.caption(15.0));
        }
        let name = shorten(ui.lang.get(&self.session.level().name), 48);
        ui.text(&name, rect.pad(4.0, -3.0), ui.headline(27.0).wrap());
    }

    fn draw_figures(&self, ui: &mut Ui, mut counters: Rect, mut score: Rect, mut picture: Rect) {
        if ui.is_portrait() {
            let is_alone = self.counters(ui.lang).is_empty();
            let mut beside = |share: f32| {
                let part = counters.cut_right(counters.w * if is_alone { 1.0 } else { share });
                counters.cut_right(8.0);
                part
            };
            if self.catalog().hud.score {
                score = beside(0.55);
            } else if self.picture.is_some() {
                picture = beside(0.36);
            }
        }
        self.draw_counters(ui, counters);
        if score.h > 0.0 {
            self.draw_score(ui, score);
        }
        if let Some(shown) = self.picture.filter(|_| picture.h > 0.0) {
            framed(ui, shown, picture);
        }
    }

    fn draw_goals(&self, ui: &mut Ui, rect: Rect, columns: usize) -> Vec<Vec2> {
        let catalog = self.catalog();
        let tiles = flow::place(&[goals::group(ui.lang, catalog)], rect, columns).tiles;
        let draw = |(index, tile): (usize, Rect)| {
            let pulse = ease::arch(ui.progress(self.counts.since_collected(index), 0.0, 0.22));
            let progress = self.counts.shown.goals.get(index).copied();
            let info = &catalog.goals[index];
            goal(ui, tile, catalog, info, progress.unwrap_or_default(), pulse)
        };
        tiles.into_iter().enumerate().map(draw).collect()
    }
}

/// `size`, or more if the window is so small that text of that size would be hard to read.
fn legible(ui: &Ui, size: f32) -> f32 {
    (LEAST_PIXELS / ui.metrics.scale).clamp(size, size * 1.25)
}

/// A picture in a thin frame, as large as fits in `rect`.
pub(super) fn framed(ui: &mut Ui, picture: &Picture, rect: Rect) {
    let inner = rect.inset(4.0).fit(picture.aspect());
    ui.plate(inner.inset(-4.0), 6.0, ui.colors.board_edge);
    ui.canvas
        .picture(picture, ui.metrics.to_pixels(inner), Paint::PLAIN);
}
