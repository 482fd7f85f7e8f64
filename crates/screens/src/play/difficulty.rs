//! The level designer's overlay.

use gridfall_content::Diagnostic;
use gridfall_sdl::{Align, Rect, Rgba};
use gridfall_session::Difficulty;
use gridfall_ui::{Cut, Ui, quoted};

pub(super) const HEIGHT: f32 = 62.0;

/// Draws the bot's win rate and its interval, or its mean score on a level without goals.
pub(super) fn draw(ui: &mut Ui, rect: Rect, reading: Option<Result<Difficulty, Diagnostic>>) {
    ui.card(rect, 18.0);
    let mut room = rect.pad(18.0, 6.0);
    let reading = match reading {
        Some(Ok(reading)) if reading.games > 0 => reading,
        Some(Err(fault)) => {
            let line = format!("{} {}", fault.place().unwrap_or_default(), fault.message);
            ui.text(&quoted(&line), room, ui.font_in(17.0, ui.colors.bad).wrap());
            return;
        }
        _ => {
            ui.label("tools.measuring", room, ui.caption(20.0));
            return;
        }
    };
    let percent = |share: f64| format!("{:.0}", share * 100.0);
    let (games, (low, high)) = (ui.lang.number(reading.games as i64), reading.interval);
    let (figure, detail) = if reading.has_goals {
        let bar = room.cut_bottom(18.0).middle(room.w, 12.0);
        let along = |share: f64| bar.x + bar.w * share as f32;
        ui.meter(bar, reading.win_rate as f32, ui.colors.good);
        ui.plate(
            Rect {
                x: along(low) - 1.0,
                w: along(high) - along(low) + 2.0,
                ..bar
            }
            .pad(0.0, -2.0),
            3.0,
            Rgba::WHITE.fade(0.7),
        );
        (
            ui.lang
                .fill("tools.win_rate", &[("rate", &percent(reading.win_rate))]),
            ui.lang.fill(
                "tools.interval",
                &[
                    ("low", &percent(low)),
                    ("high", &percent(high)),
                    ("games", &games),
                ],
            ),
        )
    } else {
        (
            ui.lang.fill(
                "tools.mean_score",
                &[("score", &ui.lang.number(reading.mean_score as i64))],
            ),
            ui.lang.fill("tools.games", &[("games", &games)]),
        )
    };
    ui.text(
        &figure,
        room.cut_left(room.w * 0.45),
        ui.font_in(23.0, ui.colors.accent).bold(),
    );
    ui.text(&detail, room, ui.font(17.0).align(Align::End));
}
