//! Why a level is hard, in words: the findings that are made only on request.

use gridfall_core::Cell;
use gridfall_solve::{Heat, Insight, LostGame, Skill, Stats, skill_share};

use super::TestedLevel;
use crate::commands::bots::{grouped, percent};

/// How many names or cells a line lists.
const MOST_LISTED: usize = 8;

/// A heat map's title, and what its numbers are.
pub(super) fn describe(map: Heat) -> (&'static str, &'static str) {
    match map {
        Heat::Cleared => ("Where pieces clear", "times in a game"),
        Heat::Left => ("What is left", "share of lost games"),
        Heat::Stuck => ("Where ingredients stick", "moves spent there in a game"),
        Heat::Empty => ("Where gaps stay", "share of moves"),
    }
}

impl TestedLevel {
    /// Each of these findings that was made, with its name.
    pub(super) fn reasons(&self) -> [(&'static str, Option<String>); 7] {
        let insight = self.insight.as_ref();
        [
            ("by skill", self.by_skill()),
            ("luck or skill", self.luck()),
            ("specials", insight.and_then(specials)),
            ("cascades", insight.and_then(cascades)),
            ("left if lost", insight.and_then(leftovers)),
            ("never refill", insight.and_then(never_refilled)),
            (
                "typical loss",
                self.typical_loss().map(|loss| self.tell_of(loss)),
            ),
        ]
    }

    pub(super) fn typical_loss(&self) -> Option<&LostGame> {
        Some(
            self.insight
                .as_ref()?
                .typical_loss(self.stats.hardest_goal())?,
        )
    }

    /// The result with its earlier value, as `41.0% to 64.0%`.
    pub(super) fn change(&self) -> Option<String> {
        let before = self.before.as_ref()?;
        if !self.can_be_won() {
            let means = [before.mean_score()?, self.stats.scores.mean()?];
            let [old, new] = means.map(|mean| grouped(mean.round() as i64));
            return Some(format!("mean score {old} to {new}, on the same seeds"));
        }
        let (old, new) = (before.rate(), self.stats.rate);
        let verdict = match new.differs_from(old) {
            true => ": more than chance",
            false if old == new => "",
            false => ": it may be chance",
        };
        let [old, new] = [old.share(), new.share()].map(percent);
        Some(format!("{old} to {new}, on the same seeds{verdict}"))
    }

    /// One skill's win rate, or its mean score on a level that cannot be won.
    pub(super) fn result_of(&self, stats: &Stats) -> String {
        if self.can_be_won() {
            percent(stats.rate.share())
        } else {
            grouped(stats.scores.mean().unwrap_or(0.0).round() as i64)
        }
    }

    fn by_skill(&self) -> Option<String> {
        let skills = Skill::SHOWN.iter().zip(self.skills.as_ref()?);
        let results: Vec<_> = skills
            .map(|(skill, stats)| format!("{skill}: {}", self.result_of(stats)))
            .collect();
        Some(format!("{}, by the player bot", results.join("  ")))
    }

    pub(super) fn luck(&self) -> Option<String> {
        let skills = self.skills.as_ref()?;
        Some(match skill_share(skills) {
            Some(share) => {
                let skill = (share * 100.0).round();
                format!("{skill}% skill, {}% luck", 100.0 - skill)
            }
            None if skills[0].rate.games == 1 => "one game cannot tell".to_owned(),
            None => "neither: every game came out the same".to_owned(),
        })
    }

    fn tell_of(&self, loss: &LostGame) -> String {
        match self.saved.as_ref().and_then(|saved| saved.typical.as_ref()) {
            Some(path) => format!("seed {}, in {}", loss.seed, path.display()),
            None => format!("seed {}; --save-losses writes its replay", loss.seed),
        }
    }

    /// The heat maps that say something, as lines of text.
    pub(super) fn heat_lines(&self) -> Vec<String> {
        let Some(insight) = &self.insight else {
            return Vec::new();
        };
        let mut lines = Vec::new();
        for map in Heat::ALL.into_iter().filter(|&map| insight.has(map)) {
            let (title, unit) = describe(map);
            let shown = |cell| match insight.heat(map, cell) {
                _ if !insight.cells.contains(cell) => "     ".to_owned(),
                0.0 => "    .".to_owned(),
                value => format!(" {:>4}", map.short(value)),
            };
            let row = |y| {
                (0..insight.size.0)
                    .map(|x| shown(Cell::new(x, y)))
                    .collect::<String>()
            };
            lines.extend([String::new(), format!("  {title}: {unit}")]);
            lines.extend((0..insight.size.1).map(|y| row(y).trim_end().to_owned()));
        }
        lines
    }
}

fn list(items: impl ExactSizeIterator<Item = String>, between: &str) -> Option<String> {
    let more = items.len().saturating_sub(MOST_LISTED);
    let more = (more > 0).then(|| format!("and {more} more"));
    let items: Vec<_> = items.take(MOST_LISTED).chain(more).collect();
    (!items.is_empty()).then(|| items.join(between))
}

fn specials(insight: &Insight) -> Option<String> {
    let counts = insight.specials.iter().map(|(name, count)| {
        let [made, fired] = [count.made, count.fired].map(|count| insight.per_game(count));
        format!("{name} {made:.1} ({fired:.1})")
    });
    Some(format!(
        "made (and set off) in a game: {}",
        list(counts, ", ")?
    ))
}

fn cascades(insight: &Insight) -> Option<String> {
    let (_, longest @ 2..) = insight.waves.range()? else {
        return None;
    };
    Some(format!(
        "{:.1} a game; {:.2} waves a move, and at most {longest}",
        insight.per_game(insight.cascades()),
        insight.waves.mean()?
    ))
}

fn leftovers(insight: &Insight) -> Option<String> {
    let left = insight.leftovers().into_iter();
    let named = list(left.map(|(name, cells)| format!("{name} {cells:.1}")), ", ")?;
    Some(format!("cells on average: {named}"))
}

fn never_refilled(insight: &Insight) -> Option<String> {
    list(insight.never_refilled().iter().map(Cell::to_string), " ")
}
