//! Three skills of the player bot, and how much of the level is luck.

use gridfall_sdl::Rect;
use gridfall_session::{Skill, skill_share};
use gridfall_ui::{Cut, Ui};

use super::Findings;
use super::parts::{LINE, aside, bar_line, percent, title};

/// Fewer games at each skill say too little of luck.
const FEWEST_GAMES: u64 = 30;

pub(super) fn draw(ui: &mut Ui, column: &mut Rect, found: Findings) {
    let beside = title(ui, column, "difficulty.luck_or_skill");
    let results = found.reading.and_then(|reading| reading.skills.as_ref());
    if let Some(results) = results.filter(|results| results[0].rate.games >= FEWEST_GAMES) {
        let verdict = skill_share(results).map(|share| {
            let skill = (share * 100.0).round();
            (ui.lang).fill(
                "difficulty.split",
                &[("skill", &skill), ("luck", &(100.0 - skill))],
            )
        });
        aside(
            ui,
            beside,
            verdict
                .as_deref()
                .unwrap_or(ui.lang.get("difficulty.neither")),
        );
    }
    ui.tip(beside, ui.lang.get("difficulty.luck_tip"));
    let mean_scores = results.map(|all| all.each_ref().map(|it| it.scores.mean().unwrap_or(0.0)));
    for (nth, skill) in Skill::SHOWN.into_iter().enumerate() {
        let result = results.zip(mean_scores).map(|(results, means)| {
            if found.can_be_won() {
                let share = results[nth].rate.share();
                return (share, percent(share));
            }
            let best = means.into_iter().fold(1.0, f64::max);
            (
                means[nth].max(0.0) / best,
                ui.lang.number(means[nth].round() as i64),
            )
        });
        let name = ui.lang.fill("difficulty.player_at", &[("skill", &skill)]);
        bar_line(ui, column.cut_top(LINE), &name, result, ui.colors.good);
    }
    ui.note(column, ui.lang.get("difficulty.caveat"), ui.colors.text_dim);
}
