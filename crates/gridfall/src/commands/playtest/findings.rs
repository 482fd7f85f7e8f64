//! A playtest's results in words, for the terminal and the report.

use gridfall_solve::{Histogram, keeps_time, suggest_stars};

use super::TestedLevel;
use crate::commands::bots::{grouped, percent};

/// How many move limits a line of text shows.
const LIMITS_SHOWN: usize = 8;

impl TestedLevel {
    /// Who played which games.
    pub(super) fn method(&self) -> String {
        let playtest = &self.playtest;
        let last = playtest.seed.wrapping_add(playtest.games - 1);
        let games = if playtest.games == 1 { "game" } else { "games" };
        let mut text = format!(
            "{} {games} by the {}, seeds {} to {last}",
            grouped(playtest.games),
            playtest.bot,
            playtest.seed
        );
        if let Some(deal) = playtest.deal {
            text += &format!(", all dealt from seed {deal}");
        }
        if keeps_time(&self.game) {
            text += &format!(", {} s a move", f64::from(playtest.move_time) / 1000.0);
        }
        text
    }

    /// Each finding that applies, with its name.
    pub(super) fn findings(&self) -> Vec<(&'static str, String)> {
        let stats = &self.stats;
        let rate = if self.can_be_won() {
            let (low, high) = stats.rate.interval();
            let [share, low, high] = [stats.rate.share(), low, high].map(percent);
            format!("{share}; 95% interval {low} to {high}")
        } else {
            "none: the level has no goals".to_owned()
        };
        [
            ("win rate", Some(rate)),
            ("change", self.change()),
            ("moves to win", spread(&stats.moves_to_win)),
            ("score", spread(&stats.scores).filter(|_| self.is_scored())),
            (
                "by move limit",
                self.by_limit().filter(|_| self.depends_on_move_limit()),
            ),
            ("hardest goal", self.hardest_goal()),
            ("ended by", self.endings()),
            ("shuffles", Some(self.shuffles())),
            ("stars", self.stars()),
            (
                "suggested",
                suggest_stars(&self.game, stats).map(|stars| format!("stars = {stars:?}")),
            ),
        ]
        .into_iter()
        .chain(self.reasons())
        .filter_map(|(name, finding)| Some((name, finding?)))
        .collect()
    }

    pub(super) fn can_be_won(&self) -> bool {
        !self.stats.goals.is_empty() || self.stats.rate.wins > 0
    }

    pub(super) fn depends_on_move_limit(&self) -> bool {
        self.stats.depends_on_move_limit(&self.game)
    }

    pub(super) fn is_scored(&self) -> bool {
        self.stats.scores.range() != Some((0, 0))
    }

    /// `count` as a share of all games.
    pub(super) fn of_games(&self, count: u64) -> f64 {
        count as f64 / self.stats.rate.games as f64
    }

    pub(super) fn goal_label(&self, index: usize) -> &str {
        let goal = &self.game.catalog().goals[index];
        if goal.label.is_empty() {
            &goal.kind
        } else {
            &goal.label
        }
    }

    fn by_limit(&self) -> Option<String> {
        let curve: Vec<_> = self
            .stats
            .win_rate_by_limit()
            .skip_while(|(_, rate)| rate.wins == 0)
            .collect();
        let most = curve.last()?.1.wins;
        let rising = curve.iter().position(|(_, rate)| rate.wins == most)?;
        let stride = (rising + 1).div_ceil(LIMITS_SHOWN - 1);
        let own = |limit: u32| self.stats.move_limit == Some(limit);
        let shown = curve.iter().enumerate().filter(|&(nth, &(limit, _))| {
            own(limit) || nth <= rising && (rising - nth) % stride == 0
        });
        let texts = shown.map(|(_, &(limit, rate))| {
            let text = format!("{limit}: {:.0}%", rate.share() * 100.0);
            if own(limit) {
                format!("[{text}]")
            } else {
                text
            }
        });
        Some(texts.collect::<Vec<_>>().join("  "))
    }

    fn hardest_goal(&self) -> Option<String> {
        let index = self.stats.hardest_goal()?;
        let goal = &self.stats.goals[index];
        let (label, failed) = (
            self.goal_label(index),
            percent(self.of_games(goal.failures)),
        );
        Some(format!(
            "{label}: unmet in {failed} of games, {:.1} short on average",
            goal.mean_shortfall()
        ))
    }

    fn endings(&self) -> Option<String> {
        let cap = format!(
            "the cap of {} moves",
            grouped(self.playtest.cap_for(&self.game))
        );
        let named = self
            .stats
            .endings
            .iter()
            .map(|(reason, &games)| (reason.replace('_', " "), games));
        let mut endings: Vec<_> = named
            .chain([
                (cap, self.stats.unfinished - self.stats.given_up),
                ("a proof that no line wins".into(), self.stats.given_up),
            ])
            .filter(|&(_, games)| games > 0)
            .collect();
        endings.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
        let texts: Vec<_> = endings
            .iter()
            .map(|(reason, games)| format!("{reason} {}", percent(self.of_games(*games))))
            .collect();
        (!texts.is_empty()).then(|| texts.join(", "))
    }

    fn shuffles(&self) -> String {
        if self.stats.shuffles == 0 {
            return "none".to_owned();
        }
        let share = percent(self.of_games(self.stats.shuffled_games));
        format!(
            "in {share} of games, {:.3} a game",
            self.of_games(self.stats.shuffles)
        )
    }

    fn stars(&self) -> Option<String> {
        if self.level.setup.stars.is_empty() || self.stats.rate.wins == 0 {
            return None;
        }
        let [_, one, two, three] = self
            .stats
            .stars
            .map(|wins| wins as f64 * 100.0 / self.stats.rate.wins as f64);
        Some(format!(
            "one in {one:.0}% of wins, two in {two:.0}%, three in {three:.0}%"
        ))
    }
}

fn spread(values: &Histogram) -> Option<String> {
    let [low, median, high] = [0.1, 0.5, 0.9].map(|share| values.quantile(share).map(grouped));
    let (least, most) = values.range()?;
    Some(format!(
        "median {}; the middle 80% from {} to {}; all from {} to {}",
        median?,
        low?,
        high?,
        grouped(least),
        grouped(most)
    ))
}
