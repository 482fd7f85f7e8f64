//! What the menus share.

use std::path::Path;

use gridfall_content::{LevelEntry, LevelId, Pack};
use gridfall_sdl::{Paint, Rect, vec2};
use gridfall_store::Store;
use gridfall_ui::{Back, Button, Choice, Cut, Lang, Ui, clock};

/// A level's button.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct PlayLevel(pub(super) LevelId);

impl Choice for PlayLevel {}

/// Draws a menu's title and its way back, and returns the room below them.
pub(super) fn header(ui: &mut Ui, title: &str) -> Rect {
    let mut room = ui.screen().inset(20.0);
    let mut bar = room.cut_top(76.0);
    let width = bar.w - if ui.is_portrait() { 160.0 } else { 360.0 };
    ui.banner(bar.center(), width, title);
    ui.icon_button(
        bar.cut_left(64.0).middle(64.0, 64.0),
        Button::new(Back, "back", "menu.back"),
    );
    room
}

/// The stars earned in `levels`, out of all that could be.
pub(super) fn star_count<'a>(
    lang: &Lang,
    store: &Store,
    levels: impl Iterator<Item = &'a LevelEntry>,
) -> String {
    let (have, need) = levels.fold((0, 0), |(have, need), level| {
        (have + i64::from(store.record(&level.id).stars), need + 3)
    });
    lang.fill(
        "menu.out_of",
        &[("have", &lang.number(have)), ("need", &lang.number(need))],
    )
}

/// Draws a star beside a count, centred in `rect`.
pub(super) fn draw_star_count(ui: &mut Ui, rect: Rect, count: &str) {
    let style = ui.font(20.0).bold();
    let width = ui.measure(count, style, rect.w).x + 38.0;
    let mut line = rect.middle(width, rect.h);
    ui.sprite_at(
        "star-full",
        line.cut_left(36.0).center() - vec2(3.0, 1.0),
        30.0,
        Paint::PLAIN,
    );
    ui.text(count, line, style);
}

pub(super) fn pack_name<'a>(lang: &'a Lang, pack: &'a Pack) -> &'a str {
    lang.get(if pack.id.is_empty() {
        "menu.loose_levels"
    } else {
        &pack.name
    })
}

/// Whether the best on `level` had help, in a word or two, if that is known.
pub(super) fn kind_of_best(lang: &Lang, store: &Store, level: &LevelEntry) -> Option<String> {
    best(lang, store, level)?;
    let key = match store.record(&level.id).best_used_aids()? {
        true => "records.best_aided",
        false => "records.best_unaided",
    };
    Some(lang.get(key).to_owned())
}

/// The best that has been done on `level`, in a few words.
pub(super) fn best(lang: &Lang, store: &Store, level: &LevelEntry) -> Option<String> {
    let record = store.record(&level.id);
    if record
        .day
        .is_some_and(|day| day != jiff::ZonedDateTime::now().date().to_string())
    {
        return None;
    }
    match (
        record.best_score.filter(|&score| score != 0),
        record.fewest_moves,
    ) {
        (Some(score), _) => Some(lang.fill("menu.best_score", &[("score", &lang.number(score))])),
        (None, Some(moves)) => {
            Some(lang.fill("menu.best_moves", &[("moves", &lang.number(moves.into()))]))
        }
        (None, None) => {
            let time = clock(record.best_time_ms? / 1000);
            Some(lang.fill("menu.best_time", &[("time", &time)]))
        }
    }
}

/// The last part of `path`.
pub(super) fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}
