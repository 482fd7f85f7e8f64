//! The figures that any game may have: stage, moves, time and score.

use gridfall_core::Status;
use gridfall_sdl::{Paint, Panel, Rect, vec2};
use gridfall_ui::{Cut, Lang, SHADOW, Ui, clock};

use super::{Hud, LOW_SECONDS, legible};

const LOW_MOVES: u32 = 5;

/// A number with its name over it.
pub(super) struct Counter {
    key: &'static str,
    value: String,
    urgent: bool,
}

impl Hud<'_> {
    pub(super) fn counters(&self, lang: &Lang) -> Vec<Counter> {
        let (state, needs) = (self.session.state(), &self.catalog().hud);
        // A finale may use up what is left, which is no cause for alarm.
        let is_open = state.status() != Status::Won;
        let counter = |key, value, urgent| Counter { key, value, urgent };
        let stage = needs
            .stage
            .map(|stage| counter("hud.stage", lang.number(stage.into()), false));
        let time = match state.time_left().map(|left| left.div_ceil(1000)) {
            Some(left) => Some(counter(
                "hud.time",
                clock(left),
                left <= LOW_SECONDS && is_open,
            )),
            None => needs
                .clock
                .then(|| counter("hud.time", clock(state.elapsed() / 1000), false)),
        };
        let moves = match self.counts.shown.moves_left {
            Some(left) => Some(counter(
                "hud.moves_left",
                lang.number(left.into()),
                // Without goals, the last move is only the end, and no danger.
                left <= LOW_MOVES.min(self.counts.shown.moves_used)
                    && is_open
                    && !state.goals().is_empty(),
            )),
            None if !needs.moves || stage.is_some() || state.time_left().is_some() => None,
            None => Some(counter(
                "hud.moves",
                lang.number(self.counts.shown.moves_used.into()),
                false,
            )),
        };
        [stage, moves, time].into_iter().flatten().collect()
    }

    pub(super) fn draw_counters(&self, ui: &mut Ui, rect: Rect) {
        let counters = self.counters(ui.lang);
        let size: f32 = if counters.len() == 1 { 56.0 } else { 38.0 };
        let roominess = ((rect.h - 56.0) / 44.0).clamp(0.0, 1.0);
        for (cell, counter) in rect.grid(counters.len(), 1, 8.0).zip(counters) {
            let fill = if counter.urgent {
                ui.colors.bad.darken(0.3)
            } else {
                ui.colors.button_hover
            };
            let look = Panel::new(fill, ui.px(14.0 + 6.0 * roominess))
                .gradient(fill.darken(0.45))
                .gloss(0.2);
            ui.panel(
                cell,
                look.edge(ui.px(2.5), ui.colors.board_edge)
                    .shadow(ui.px(6.0), SHADOW),
            );
            let mut room = cell.pad(8.0, 3.0 + 5.0 * roominess);
            let style = ui
                .font(legible(ui, 15.0 + 2.0 * roominess))
                .bold()
                .centered();
            ui.label(counter.key, room.cut_top(19.0 + 5.0 * roominess), style);
            let style = ui.headline_in(size.min(room.h * 0.94), ui.colors.text);
            ui.text(&counter.value, room, style);
        }
    }

    pub(super) fn has_score_line(&self) -> bool {
        self.best.is_some() || !self.session.game().star_scores().is_empty()
    }

    pub(super) fn draw_score(&self, ui: &mut Ui, rect: Rect) {
        ui.well(rect, 18.0);
        let (mut room, score) = (rect.pad(12.0, 5.0), self.counts.score());
        let thresholds = self.session.game().star_scores();
        let line = (rect.h * 0.32).clamp(26.0, 36.0);
        if !thresholds.is_empty() {
            let earned = if self.session.is_assisted() { 0 } else { score };
            draw_star_meter(ui, room.cut_bottom(line), earned, thresholds);
        } else if let Some(best) = self.best {
            let best = ui
                .lang
                .fill("menu.best_score", &[("score", &ui.lang.number(best))]);
            ui.text(&best, room.cut_bottom(line - 6.0), ui.caption(17.0));
        }
        // Where it is too low for two lines, the name stands beside the number.
        let name = if room.h < 56.0 {
            room.cut_left(room.w * 0.3)
        } else {
            room.cut_top(24.0)
        };
        ui.label("hud.score", name, ui.caption(17.0));
        let style = ui.headline((room.h * 0.85).min(38.0));
        ui.text(&ui.lang.number(score), room, style);
    }
}

fn draw_star_meter(ui: &mut Ui, rect: Rect, score: i64, thresholds: &[i64]) {
    let bar = rect
        .middle(rect.w - 14.0, rect.h / 2.0)
        .offset(vec2(-7.0, 0.0));
    ui.meter(bar, star_share(score, thresholds), ui.colors.good);
    for (number, &threshold) in (1..).zip(thresholds) {
        let share = number as f32 / thresholds.len() as f32;
        let at = vec2(bar.x + 8.0 + (bar.w - 12.0) * share, bar.center().y - 1.0);
        let star = if score >= threshold {
            "star-full"
        } else {
            "star-empty"
        };
        ui.sprite_at(star, at, rect.h, Paint::PLAIN);
    }
}

/// How full the star meter is. Its stars stand evenly, however close their scores are.
fn star_share(score: i64, thresholds: &[i64]) -> f32 {
    let starts = [0].iter().chain(thresholds);
    let stretch = |(&from, &to): (&i64, &i64)| {
        if score >= to {
            1.0
        } else {
            ((score as f32 - from as f32) / (to as f32 - from as f32).max(1.0)).max(0.0)
        }
    };
    starts.zip(thresholds).map(stretch).sum::<f32>() / thresholds.len() as f32
}

#[cfg(test)]
mod tests {
    use super::star_share;

    #[test]
    fn the_meter_reaches_each_star_at_its_score() {
        let shares = [-5, 50, 100, 105, 110, 999].map(|score| star_share(score, &[100, 110]));
        assert_eq!(shares, [0.0, 0.25, 0.5, 0.75, 1.0, 1.0]);
    }
}
