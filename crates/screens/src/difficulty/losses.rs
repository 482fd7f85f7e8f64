//! What the lost games missed, and what an ordinary game holds.

use gridfall_sdl::Rect;
use gridfall_ui::{Button, Cut, SMALL, Ui};

use super::parts::{LINE, aside, bar_line, button, percent, title};
use super::{Control, Findings};

/// How often each goal was unmet, and the way to a typical loss.
pub(super) fn draw(ui: &mut Ui, column: &mut Rect, found: Findings) {
    let (goals, stats) = (&found.game.catalog().goals, found.stats());
    let has_losses = found.insight().is_some_and(|insight| insight.lost > 0);
    if goals.is_empty() && !has_losses {
        return;
    }
    let beside = title(ui, column, "difficulty.losses");
    if !goals.is_empty() {
        aside(ui, beside, ui.lang.get("difficulty.unmet"));
    }
    let hardest = stats.and_then(|stats| stats.hardest_goal());
    for (index, goal) in goals.iter().enumerate() {
        let name = ui.lang.get(if goal.label.is_empty() {
            &goal.kind
        } else {
            &goal.label
        });
        let result = stats.and_then(|stats| {
            let goal = stats.goals.get(index)?;
            Some((
                goal.failures as f64 / stats.rate.games as f64,
                goal.mean_shortfall(),
            ))
        });
        let color = if hardest == Some(index) {
            ui.colors.bad
        } else {
            ui.colors.text_dim
        };
        let line = column.cut_top(LINE);
        bar_line(
            ui,
            line,
            name,
            result.map(|(share, _)| (share, percent(share))),
            color,
        );
        if let Some((share, short)) = result.filter(|&(share, _)| share > 0.0) {
            let key = if hardest == Some(index) {
                "difficulty.hardest_tip"
            } else {
                "difficulty.goal_tip"
            };
            let (rate, short) = (percent(share), format!("{short:.1}"));
            ui.tip(
                line,
                &ui.lang
                    .fill(key, &[("goal", &name), ("rate", &rate), ("short", &short)]),
            );
        }
    }
    let watch = Button::new(Control::Watch, "replay", "difficulty.watch");
    button(ui, column, watch.enabled(has_losses));
}

/// The cascades and the specials of an average game.
pub(super) fn draw_counts(ui: &mut Ui, column: &mut Rect, found: Findings) {
    let Some(insight) = found
        .insight()
        .filter(|it| it.cascades() > 0 || !it.specials.is_empty())
    else {
        return;
    };
    title(ui, column, "difficulty.in_a_game");
    let each = |count| format!("{:.1}", insight.per_game(count));
    let longest = insight.waves.range().map_or(0, |(_, most)| most);
    let cascades = ui.lang.fill(
        "difficulty.cascade_count",
        &[("count", &each(insight.cascades())), ("waves", &longest)],
    );
    let specials = insight.specials.iter().map(|(name, count)| {
        let (made, fired) = (each(count.made), each(count.fired));
        let counts = ui.lang.fill(
            "difficulty.special_count",
            &[("made", &made), ("fired", &fired)],
        );
        (gridfall_content::title(name), counts)
    });
    let mut lines = vec![(ui.lang.get("difficulty.cascades").to_owned(), cascades)];
    lines.extend(specials);
    for (name, counts) in lines {
        let mut line = column.cut_top(LINE);
        ui.text(&name, line.cut_left(line.w * 0.38), ui.font(SMALL - 1.0));
        aside(ui, line, &counts);
    }
}
