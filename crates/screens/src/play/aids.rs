//! The line on the end card that tells what help a result had.

use gridfall_sdl::Rect;
use gridfall_session::Session;
use gridfall_ui::{Cut, Ui};

/// The room that the line takes. There is none where no record is set, its kind is unknown, or
/// the game has no help to go without.
pub(super) fn height(session: &Session) -> f32 {
    let (game, hud) = (session.game(), &session.game().catalog().hud);
    let has_aids = hud.undo || hud.hints || !game.setup().boosters.is_empty();
    let is_news = (session.aids().were_used()).is_some_and(|were_used| were_used || has_aids);
    let is_shown = is_news && session.sets_records() && session.to_record().has_best();
    if is_shown { 34.0 } else { 0.0 }
}

pub(super) fn draw(ui: &mut Ui, rect: Rect, session: &Session) {
    if rect.h <= 0.0 {
        return;
    }
    let (aids, lang) = (session.aids(), ui.lang);
    let all = [
        (aids.undo, "records.undo", "undo"),
        (aids.hints, "records.hints", "hint"),
        (aids.boosters, "records.boosters", "gift"),
    ];
    let used = all.iter().filter(|it| it.0).map(|it| lang.get(it.1));
    let used = Vec::from_iter(used).join(lang.get("records.comma"));
    let (icon, ink, line) = match all.iter().find(|it| it.0) {
        None => (
            "medal",
            ui.colors.accent,
            lang.get("records.unaided").into(),
        ),
        Some(&(_, _, icon)) => (
            icon,
            ui.colors.text_dim,
            lang.fill("records.aided", &[("aids", &used)]),
        ),
    };
    let style = ui.font_in(20.0, ink).bold();
    let mut room = rect.middle(ui.measure(&line, style, 0.0).x + 36.0, 28.0);
    ui.icon(icon, room.cut_left(32.0).center(), 24.0, ink);
    ui.text(&line, room, style);
}
