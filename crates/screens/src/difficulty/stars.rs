//! How the wins split by stars, and setting the stars for a wanted split.

use gridfall_core::StarMeasure;
use gridfall_sdl::{Paint, Rect, vec2};
use gridfall_session::stars_for;
use gridfall_ui::{Button, Cut, SMALL, Ui};

use super::parts::{aside, bar, percent, title, wish};
use super::{Control, Findings};

/// The thresholds that give three stars to `wanted` percent of the wins.
pub(super) fn fitted(found: Findings, wanted: i64) -> Option<[i64; 3]> {
    stars_for(found.game, found.settled_stats()?, wanted as f64 / 100.0)
}

pub(super) fn draw(ui: &mut Ui, column: &mut Rect, found: Findings, wanted: i64) {
    let beside = title(ui, column, "difficulty.stars");
    if found.can_be_won() {
        aside(ui, beside, ui.lang.get("difficulty.of_wins"));
        let stats = found.stats().filter(|stats| stats.rate.wins > 0);
        for (stars, mut place) in (1..).zip(column.cut_top(34.0).grid(3, 1, 12.0)) {
            let share = stats.map(|stats| stats.stars[stars] as f64 / stats.rate.wins as f64);
            bar(
                ui,
                place.cut_bottom(12.0),
                share.unwrap_or(0.0),
                ui.colors.accent,
            );
            for nth in 0..stars {
                let at = vec2(place.x + 7.0 + 13.0 * nth as f32, place.center().y);
                ui.sprite_at("star-full", at, 16.0, Paint::PLAIN);
            }
            place.cut_left(13.0 * stars as f32 + 7.0);
            let style = ui.font(SMALL - 1.0).bold();
            ui.text(&share.map_or("…".to_owned(), percent), place, style);
        }
    }
    if found.game.catalog().hud.star_measure() == StarMeasure::Other {
        return;
    }
    let fitted = fitted(found, wanted);
    let is_set = fitted.is_some_and(|stars| found.game.setup().stars == stars);
    let label = fitted.map_or("difficulty.set_stars".to_owned(), |stars| {
        let key = if is_set {
            "difficulty.stars_are_set"
        } else {
            "difficulty.set_stars_to"
        };
        let [one, two, three] = stars.map(|number| ui.lang.number(number));
        (ui.lang).fill(key, &[("one", &one), ("two", &two), ("three", &three)])
    });
    let button =
        Button::new(Control::FitStars, "trophy", label).enabled(fitted.is_some() && !is_set);
    wish(
        ui,
        column,
        (Control::WantedStars, "difficulty.wanted_stars", wanted),
        button,
    );
}
