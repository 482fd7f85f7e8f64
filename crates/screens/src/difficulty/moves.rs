//! The win rate at each move limit, and setting the limit for a wanted rate.

use gridfall_sdl::{Align, Rect};
use gridfall_session::{Stats, WinRate, fewest_sensible_moves};
use gridfall_ui::{Button, Cut, Role, Ui, Widget};

use super::parts::{aside, percent, rectangle, title, wish};
use super::{Control, Findings};

const CHART_HEIGHT: f32 = 82.0;
const MOST_BARS: usize = 44;
const FEWEST_BARS: usize = 12;

/// Whether the level is won or lost by its move limit.
fn applies(found: Findings) -> bool {
    let (game, setup) = (found.game, found.game.setup());
    found.can_be_won()
        && (setup.moves.is_some() || setup.time.is_none() && game.catalog().timers.is_empty())
        && found
            .stats()
            .is_none_or(|stats| stats.depends_on_move_limit(game))
}

/// The move limit whose win rate is nearest to `wanted` percent.
pub(super) fn fitted(found: Findings, wanted: i64) -> Option<(u32, WinRate)> {
    let fewest = fewest_sensible_moves(found.game.setup());
    (found.settled_stats()?).limit_for(wanted as f64 / 100.0, fewest)
}

pub(super) fn draw(ui: &mut Ui, column: &mut Rect, found: Findings, wanted: i64) {
    if !applies(found) {
        return;
    }
    let beside = title(ui, column, "difficulty.by_limit");
    let chart = column.cut_top(CHART_HEIGHT);
    ui.well(chart, 6.0);
    match found.stats().map(bars) {
        Some(bars) if bars.is_empty() => {
            ui.label("difficulty.no_wins", chart, ui.caption(14.0));
        }
        Some(bars) => {
            if let Some((moves, rate)) = draw_chart(ui, chart.pad(6.0, 3.0), &bars, found, wanted) {
                aside(
                    ui,
                    beside,
                    &describe(ui, "difficulty.at_limit", (moves, rate)),
                );
            }
        }
        None => {}
    }
    let fitted = fitted(found, wanted);
    let is_set = fitted.is_some_and(|(moves, _)| Some(moves) == found.game.setup().moves);
    let label = match fitted {
        Some(fitted) if is_set => describe(ui, "difficulty.moves_are_set", fitted),
        Some(fitted) => describe(ui, "difficulty.set_moves_for", fitted),
        None => "difficulty.set_moves".to_owned(),
    };
    let button =
        Button::new(Control::FitMoves, "moves", label).enabled(fitted.is_some() && !is_set);
    wish(
        ui,
        column,
        (Control::WantedWins, "difficulty.wanted_wins", wanted),
        button,
    );
}

fn describe(ui: &Ui, key: &str, (moves, rate): (u32, WinRate)) -> String {
    (ui.lang).fill(key, &[("moves", &moves), ("rate", &percent(rate.share()))])
}

/// The limits worth a bar: those over which the rate rises, and the level's own.
fn bars(stats: &Stats) -> Vec<(u32, WinRate)> {
    let curve: Vec<_> = stats.win_rate_by_limit().collect();
    let Some(first) = curve.iter().position(|(_, rate)| rate.wins > 0) else {
        return Vec::new();
    };
    let most = curve[curve.len() - 1].1.wins;
    let full = (curve
        .iter()
        .position(|(_, rate)| rate.wins * 100 >= most * 99))
    .unwrap_or(first);
    let own = (curve
        .iter()
        .position(|&(limit, _)| Some(limit) == stats.move_limit))
    .unwrap_or(full);
    let end = (full.max(own) + 2).max(FEWEST_BARS).min(curve.len());
    let start = first.min(own).min(end.saturating_sub(FEWEST_BARS));
    let stride = (end - start).div_ceil(MOST_BARS);
    let shown = (start..end).filter(|index| index % stride == own % stride);
    shown.map(|index| curve[index]).collect()
}

/// Draws a bar for each limit, which a click sets. Gives the one under the pointer.
fn draw_chart(
    ui: &mut Ui,
    mut room: Rect,
    bars: &[(u32, WinRate)],
    found: Findings,
    wanted: i64,
) -> Option<(u32, WinRate)> {
    let (axis, setup) = (room.cut_bottom(15.0), found.game.setup());
    room.cut_top(3.0);
    let (fewest, mut pointed) = (fewest_sensible_moves(setup), None);
    for (nth, (place, &(moves, rate))) in room.grid(bars.len(), 1, 0.0).zip(bars).enumerate() {
        let (action, is_own) = (Control::Moves(moves).into(), Some(moves) == setup.moves);
        let is_lit = ui.focus.is_lit(&action);
        pointed = pointed.or(is_lit.then_some((moves, rate)));
        let color = match (is_own, is_lit) {
            (true, _) => ui.colors.accent,
            (false, true) => ui.colors.text,
            (false, false) => ui.colors.good.fade(0.7),
        };
        let height = (place.h * rate.share() as f32).max(1.5);
        rectangle(ui, place.pad(0.6, 0.0).cut_bottom(height), color);
        let under = Rect::new(place.center().x - 20.0, axis.y, 40.0, axis.h);
        let is_crowded = |&(other, _): &(u32, WinRate)| Some(other) == setup.moves;
        let reach = bars.len().div_ceil(10);
        let near = &bars[nth.saturating_sub(reach)..bars.len().min(nth + reach + 1)];
        let style = ui.font_in(12.0, if is_own { color } else { ui.colors.text_dim });
        let tick = match nth {
            _ if is_own => Some((under, style.bold().centered())),
            _ if near.iter().any(is_crowded) => None,
            0 => Some((axis, style)),
            _ => (nth + 1 == bars.len()).then(|| (axis, style.align(Align::End))),
        };
        if let Some((rect, style)) = tick {
            ui.text(&moves.to_string(), rect, style);
        }
        if moves >= fewest {
            let widget = Widget {
                action,
                rect: place,
                label: ui.lang.fill("difficulty.set_limit", &[("moves", &moves)]),
                role: Role::PointerOnly,
            };
            ui.widget(widget, 0.0, |_, _| {});
        }
    }
    let y = room.bottom() - room.h * wanted as f32 / 100.0;
    for dash in Rect::new(room.x, y, room.w, 1.0).grid(28, 1, 4.0) {
        rectangle(ui, dash, ui.colors.text.fade(0.7));
    }
    pointed
}
