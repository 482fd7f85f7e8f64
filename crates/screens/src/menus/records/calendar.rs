//! The calendar of a daily board.

use gridfall_content::{LevelId, title};
use gridfall_sdl::{Paint, Panel, Rect, Rgba, vec2};
use gridfall_store::{Days, Record};
use gridfall_ui::{Action, Button, Choice, Cut, Lang, Page, Ui, Use};
use jiff::civil::Date;

use super::sections::zoom;
use crate::dialogs;
use crate::menus::parts::header;
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

/// Plays a level, or opens its calendar if it is a daily board.
pub(in crate::menus) fn choose_level(level: &LevelId, shared: &Shared) -> Request {
    if !shared.tracker.is_daily(level) {
        return dialogs::choose_level(level, shared);
    }
    let packs = shared.library.groups.iter().flat_map(|group| &group.packs);
    let mut entries = packs
        .flat_map(|pack| &pack.levels)
        .chain(&shared.library.arcade);
    let entry = entries.find(|entry| entry.id == *level);
    Request::open(Calendar {
        name: entry.map_or_else(|| title(&level.to_string()), |entry| entry.name.clone()),
        level: level.clone(),
        months_back: 0,
    })
}

struct Calendar {
    level: LevelId,
    name: String,
    /// How many months before today's it shows.
    months_back: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct PlayToday;

impl Choice for PlayToday {}

fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

fn month_number(date: Date) -> i32 {
    i32::from(date.year()) * 12 + i32::from(date.month()) - 1
}

/// How far back the calendar can be turned: to the first day that was played.
fn months_played(days: &Days, today: Date) -> i32 {
    let first = days.0.keys().next().map_or(today, |&day| day.min(today));
    month_number(today) - month_number(first)
}

/// Entry `index` of a line of the language file that lists words.
fn word<'a>(lang: &'a Lang, key: &'a str, index: usize) -> &'a str {
    lang.get(key).split('|').nth(index).map_or("", str::trim)
}

impl Screen for Calendar {
    fn draw(&mut self, ui: &mut Ui, shared: &Shared, Showing { age, .. }: Showing) {
        let (days, today) = (shared.store.days(&self.level), today());
        let room = header(ui, ui.lang.get(&self.name)).pad(0.0, 8.0);
        let is_wide = room.w > room.h * 1.3;
        let mut room = room.middle(if is_wide { 1080.0 } else { 920.0 }, 1000.0);
        let side = match is_wide {
            true => room.cut_right(300.0).middle(300.0, 520.0),
            false => room.cut_bottom(130.0 * zoom(ui) + 92.0),
        };
        room.cut_right(if is_wide { 20.0 } else { 0.0 });
        room.cut_bottom(if is_wide { 0.0 } else { 14.0 });
        ui.rising(age, 0.0, |ui| self.month(ui, room, &days, today));
        ui.rising(age, 0.08, |ui| summary(ui, side, &days, today, is_wide));
        ui.prefer(PlayToday);
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        if action.get::<PlayToday>().is_some() {
            return dialogs::choose_level(&self.level, shared);
        }
        let most = months_played(&shared.store.days(&self.level), today());
        self.months_back = match (action.get::<Page>(), action.how) {
            (Some(_), Use::Step(by)) => (self.months_back - by).clamp(0, most),
            (Some(_), Use::Slide(share)) => ((1.0 - share) * most as f32) as i32,
            _ => self.months_back,
        };
        Request::Nothing
    }

    fn enter(&mut self, _: &Shared) {
        self.months_back = 0;
    }
}

impl Calendar {
    fn month(&self, ui: &mut Ui, rect: Rect, days: &Days, today: Date) {
        let (zoom, number) = (zoom(ui), month_number(today) - self.months_back);
        let (year, month) = (number.div_euclid(12), number.rem_euclid(12));
        let first = Date::new(year as i16, month as i8 + 1, 1).unwrap_or(today.first_of_month());
        ui.card(rect, 24.0);
        let mut room = rect.inset(16.0);
        let mut bar = room.cut_top(52.0);
        let turn = |by, icon, key| Button::new(Action::new(Page, Use::Step(by)), icon, key);
        let has_earlier = self.months_back < months_played(days, today);
        let (earlier, later) = (
            turn(-1, "back", "daily.earlier"),
            turn(1, "next", "daily.later"),
        );
        ui.icon_button(bar.cut_left(52.0), earlier.enabled(has_earlier));
        ui.icon_button(bar.cut_right(52.0), later.enabled(self.months_back > 0));
        let name = word(ui.lang, "daily.months", month as usize);
        let title = (ui.lang).fill("daily.month", &[("month", &name), ("year", &year)]);
        ui.text(&title, bar, ui.headline(30.0 * zoom));
        for (index, cell) in room.cut_top(34.0 * zoom).grid(7, 1, 6.0).enumerate() {
            ui.text(
                word(ui.lang, "daily.weekdays", index),
                cell,
                ui.caption(17.0 * zoom),
            );
        }
        let blanks = first.weekday().to_monday_zero_offset() as usize;
        let count = first.days_in_month() as usize;
        let dates = std::iter::successors(Some(first), |day| day.tomorrow().ok()).take(count);
        let cells = room.grid(7, (blanks + count).div_ceil(7), 6.0).skip(blanks);
        for (cell, date) in cells.zip(dates) {
            day(ui, cell, date, today, days.0.get(&date));
        }
    }
}

fn day(ui: &mut Ui, rect: Rect, date: Date, today: Date, record: Option<&Record>) {
    let (colors, zoom, number) = (ui.colors, zoom(ui), date.day().to_string());
    if date <= today {
        ui.well(rect, 12.0);
    }
    if let Some(record) = record {
        let gilt = Panel::new(colors.accent.fade(0.42), ui.px(12.0));
        ui.panel(rect, gilt.gradient(colors.accent.fade(0.14)));
        let score = record.best_score.filter(|_| rect.h > 70.0 * zoom);
        let mut room = rect
            .inset(3.0)
            .middle(rect.w, if score.is_some() { 72.0 } else { 54.0 } * zoom);
        if let Some(score) = score {
            let style = ui.font(14.0 * zoom).centered();
            ui.text(&ui.lang.number(score), room.cut_bottom(18.0 * zoom), style);
        }
        let marks = room.cut_bottom(room.h * 0.46);
        match record.stars {
            0 => ui.icon("check", marks.center(), marks.h * 0.8, colors.good),
            stars => ui.stars(marks.center(), (marks.h * 0.85).min(marks.w / 3.0), stars),
        }
        ui.text(&number, room, ui.font(21.0 * zoom).bold().centered());
    } else {
        let ink = match date.cmp(&today) {
            std::cmp::Ordering::Less => colors.text_dim,
            std::cmp::Ordering::Equal => colors.text,
            std::cmp::Ordering::Greater => colors.text_dim.fade(0.5),
        };
        ui.text(
            &number,
            rect,
            ui.font_in(21.0 * zoom, ink).bold().centered(),
        );
    }
    if date == today {
        ui.panel(
            rect,
            Panel::new(Rgba::CLEAR, ui.px(12.0)).edge(ui.px(3.0), colors.accent),
        );
    }
}

/// The streak and the other figures, over the button that plays.
fn summary(ui: &mut Ui, mut rect: Rect, days: &Days, today: Date, is_tall: bool) {
    let (zoom, played, streak) = (zoom(ui), days.0.get(&today), days.streak(today));
    let label = played.map_or("daily.play", |_| "outcome.again");
    let button = rect.cut_bottom(76.0).middle(380.0, 76.0);
    ui.button(button, Button::new(PlayToday, "play", label).accent());
    rect.cut_bottom(14.0);
    ui.card(rect, 24.0);
    let mut room = rect.inset(14.0);
    let mut flame = match is_tall {
        true => room.cut_top(230.0),
        false => room.cut_left(room.w * 0.5),
    };
    let icon = match is_tall {
        true => flame.cut_top(110.0),
        false => flame.cut_left(flame.w * 0.36),
    };
    let side = icon.w.min(icon.h) * 0.85;
    let mut ink = ui.colors.text_dim.fade(0.5);
    if streak > 0 {
        ink = ui.gem_color(1).lighten(0.15);
        ui.sprite_at(
            "fx-glow",
            icon.center(),
            side * 2.2,
            Paint::tinted(ink).alpha(0.7).additive(),
        );
    }
    ui.icon("flame", icon.center() + vec2(0.0, 4.0), side, ink);
    let mut words = flame.middle(flame.w, 100.0 * zoom);
    let line = if streak == 1 {
        "daily.one_in_a_row"
    } else {
        "daily.in_a_row"
    };
    ui.label(line, words.cut_bottom(32.0 * zoom), ui.caption(20.0 * zoom));
    ui.text(
        &ui.lang.number(streak as i64),
        words,
        ui.headline(54.0 * zoom),
    );
    let figures = [
        ("daily.today", played.and_then(|record| record.best_score)),
        ("daily.longest", Some(days.longest_streak() as i64)),
        ("daily.days", Some(days.0.len() as i64)),
    ];
    for (row, (key, value)) in room.grid(1, figures.len(), 5.0).zip(figures) {
        ui.well(row, 12.0);
        let mut row = row.pad(12.0, 0.0);
        let value = value.map_or("–".into(), |value| ui.lang.number(value));
        let style = ui.font(20.0 * zoom).bold().align(gridfall_sdl::Align::End);
        ui.text(&value, row.cut_right(row.w * 0.38), style);
        ui.label(key, row, ui.font_in(17.0 * zoom, ui.colors.text_dim));
    }
}
