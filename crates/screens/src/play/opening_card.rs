//! The card that a level opens on: its number, goals, limits and stars, and what is new in it.

use gridfall_content::HelpLine;
use gridfall_core::StarMeasure;
use gridfall_sdl::{Paint, Rect, vec2};
use gridfall_session::Session;
use gridfall_ui::{Button, Cut, Lang, Ui, clock, shorten};

use super::command::Command;
use super::hud;
use crate::dialogs::form::{BUTTON, FRAME};
use crate::introduction::Introduction;

/// More than this is too much to take in, and is left to the help.
const MOST_NEWS: usize = 3;
const MOST_GOALS: usize = 8;
const NEWS_ROW: f32 = 66.0;

/// A `lesson` takes the room of one line of news.
pub(super) fn draw(
    ui: &mut Ui,
    age: f32,
    session: &Session,
    introduction: &Introduction,
    lesson: Option<&str>,
) {
    let (lang, level) = (ui.lang, session.level());
    let name = shorten(lang.get(&level.name), 48);
    let title = match introduction.number {
        Some(number) => lang.fill("opening.level", &[("number", &lang.number(number as i64))]),
        None => name.to_string(),
    };
    let most_news = MOST_NEWS - usize::from(lesson.is_some());
    let news = &introduction.news[..introduction.news.len().min(most_news)];
    let (limits, marks) = (limits(lang, session), star_marks(lang, session));
    let goal_count = session.state().goals().len().min(MOST_GOALS);
    let part = |is_shown: bool, height: f32| if is_shown { height } else { 0.0 };
    let heights = [
        part(introduction.number.is_some(), 44.0),
        part(!limits.is_empty(), 34.0),
        part(goal_count > 0, if goal_count > 3 { 132.0 } else { 96.0 }),
        part(!marks.is_empty(), 72.0),
        part(lesson.is_some(), 76.0),
        part(!news.is_empty(), 34.0 + NEWS_ROW * news.len() as f32),
    ];
    let size = vec2(660.0, FRAME + heights.iter().sum::<f32>() + 12.0 + BUTTON);
    ui.dim(age);
    ui.dialog(age, size, &title, |ui, mut room| {
        let [
            name_row,
            limit_row,
            goal_rows,
            star_row,
            lesson_row,
            news_rows,
        ] = heights.map(|height| room.cut_top(height));
        if introduction.number.is_some() {
            ui.text(&name, name_row, ui.headline_in(30.0, ui.colors.text));
        }
        if !limits.is_empty() {
            ui.text(&limits, limit_row, ui.caption(21.0));
        }
        draw_goals(ui, goal_rows.pad(0.0, 5.0), session, goal_count);
        draw_stars(ui, star_row.pad(0.0, 3.0), &marks);
        if let Some(lesson) = lesson {
            ui.text(
                lesson,
                lesson_row.pad(10.0, 4.0),
                ui.font(21.0).centered().wrap(),
            );
        }
        if !news.is_empty() {
            draw_news(ui, news_rows, news);
        }
        let play = Button::new(Command::Begin, "play", "menu.play").accent();
        ui.button(room.cut_bottom(BUTTON).middle(280.0, BUTTON), play);
    });
}

/// The moves and the time that there are, after a warning if the level is hard.
fn limits(lang: &Lang, session: &Session) -> String {
    let state = session.state();
    let hard = (session.level().hard).then(|| lang.get("opening.hard").to_owned());
    let moves = state.moves_left().map(|left| moves(lang, left.into()));
    let time = (state.time_left())
        .map(|left| lang.fill("outcome.time", &[("time", &clock(left.div_ceil(1000)))]));
    let parts: Vec<_> = [hard, moves, time].into_iter().flatten().collect();
    parts.join("  ·  ")
}

fn moves(lang: &Lang, count: i64) -> String {
    let key = if count == 1 {
        "opening.one_move"
    } else {
        "opening.moves"
    };
    lang.fill(key, &[("moves", &lang.number(count))])
}

/// What earns each star. There is nothing to say of a measure that only the rules understand.
fn star_marks(lang: &Lang, session: &Session) -> Vec<String> {
    let game = session.game();
    let marks: Vec<_> = match game.catalog().hud.star_measure() {
        StarMeasure::Moves => (game.setup().stars.iter())
            .map(|&most| moves(lang, most))
            .collect(),
        _ => (game.star_scores().iter())
            .map(|&score| lang.number(score))
            .collect(),
    };
    marks.into_iter().take(3).collect()
}

fn draw_goals(ui: &mut Ui, rect: Rect, session: &Session, count: usize) {
    let (catalog, rows) = (session.game().catalog(), if count > 3 { 2 } else { 1 });
    let columns = count.div_ceil(rows).max(1);
    let cells = rect
        .middle(columns as f32 * 280.0, rect.h)
        .grid(columns, rows, 8.0);
    for (cell, (info, &progress)) in cells.zip(catalog.goals.iter().zip(session.state().goals())) {
        hud::goal(ui, cell, catalog, info, progress, 0.0);
    }
}

fn draw_stars(ui: &mut Ui, rect: Rect, marks: &[String]) {
    let cells = rect.middle(480.0, rect.h).grid(marks.len(), 1, 8.0);
    for (stars, (mut cell, mark)) in (1..).zip(cells.zip(marks)) {
        let row = cell.cut_top(34.0).middle(stars as f32 * 32.0, 34.0);
        for star in row.grid(stars, 1, 0.0) {
            ui.sprite_at("star-full", star.center(), 34.0, Paint::PLAIN);
        }
        ui.text(mark, cell, ui.font(21.0).bold().centered());
    }
}

fn draw_news(ui: &mut Ui, mut rect: Rect, news: &[HelpLine]) {
    ui.label(
        "opening.new",
        rect.cut_top(34.0),
        ui.headline_in(22.0, ui.colors.good),
    );
    for (row, line) in rect.grid(1, news.len(), 6.0).zip(news) {
        ui.well(row, 16.0);
        let mut room = row.inset(4.0);
        let art = room.cut_left(room.h + 8.0);
        for sprite in &line.sprites {
            ui.sprite(sprite, art, Paint::PLAIN);
        }
        ui.label(&line.text, room.pad(8.0, 0.0), ui.font(19.0).wrap());
    }
}
