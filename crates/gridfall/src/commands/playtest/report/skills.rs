//! Three skills of the player bot side by side, and what they say of luck.

use gridfall_solve::{Skill, Stats, skill_share};

use super::super::TestedLevel;
use super::charts::meter;
use crate::commands::bots::{grouped, percent};

pub(super) fn side_by_side(tested: &TestedLevel, skills: &[Stats; 3]) -> String {
    let results = Skill::SHOWN.iter().zip(skills).map(|(skill, stats)| {
        let detail = if tested.can_be_won() {
            let (low, high) = stats.rate.interval();
            let [low, high] = [low, high].map(percent);
            format!(
                "{}<small>interval {low} to {high}</small>",
                meter(stats.rate)
            )
        } else {
            "<small>mean score</small>".to_owned()
        };
        let result = tested.result_of(stats);
        format!("<div><small>Skill {skill}</small><b>{result}</b>{detail}</div>")
    });
    let luck = match skill_share(skills) {
        Some(share) => format!(
            r#"<b>{}</b><span class="meter split"><span style="width:{}"></span></span><small>of what makes results differ</small>"#,
            tested.luck().unwrap_or_default().replace(", ", " · "),
            percent(share)
        ),
        None => format!("<p>{}</p>", tested.luck().unwrap_or_default()),
    };
    format!(
        r#"<h3>The player bot at three skills <span>{} games each. It is a model, with no people's data behind it.</span></h3>
<div class="skills">{}<div class="luck"><small>Luck or skill</small>{luck}</div></div>"#,
        grouped(skills[0].rate.games),
        results.collect::<String>()
    )
}
