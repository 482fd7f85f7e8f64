//! What a playtest found.

use std::collections::BTreeMap;

use gridfall_core::{Ending, Game, State, Status};

use super::{Histogram, WinRate};

/// The rules can give any number of reasons for a loss, but memory must stay flat.
const MOST_REASONS: usize = 32;

/// The curve of a level with a huge move limit stops here, or at its last win.
const LONGEST_CURVE: u32 = 1000;

/// The results of a playtest. They are all counts, so that the results of two seed ranges
/// [merge](Self::merge) into exactly those of both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The games played and won.
    pub rate: WinRate,
    /// The moves made within the level's limits. Moves that a bot only tried do not count.
    pub moves_played: u64,
    /// The gems cleared by those moves.
    pub gems_cleared: u64,
    /// The final score of every game.
    pub scores: Histogram,
    /// The final score of each game won.
    pub winning_scores: Histogram,
    /// The moves that each win took.
    pub moves_to_win: Histogram,
    /// How each of the level's goals fared.
    pub goals: Vec<GoalStats>,
    /// How many of the games not won ended in each way, such as `out_of_moves`.
    pub endings: BTreeMap<String, u64>,
    /// The games that were stopped at the move cap, and so not won.
    pub unfinished: u64,
    /// Those among the unfinished that were stopped sooner, by a proof that no line wins.
    #[doc(hidden)]
    pub given_up: u64,
    /// How many times a dead board was shuffled.
    pub shuffles: u64,
    /// The games with at least one shuffle.
    pub shuffled_games: u64,
    /// How many wins earned 0, 1, 2 and 3 stars.
    pub stars: [u64; 4],
    /// The level's move limit.
    pub move_limit: Option<u32>,
    /// The games in which the rules raised that limit. The rates at other limits then say little.
    pub games_given_moves: u64,
    /// How far past that limit lost games were played on.
    pub extra_moves: u32,
    /// How many games each move limit is the least to win.
    wins_by_limit: BTreeMap<u32, u64>,
}

/// How one goal fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GoalStats {
    /// The games not won in which it was unmet.
    pub failures: u64,
    shortfall: u128,
}

impl GoalStats {
    /// How far from met it was when it failed, on average, in its own counts.
    pub fn mean_shortfall(&self) -> f64 {
        self.shortfall as f64 / self.failures.max(1) as f64
    }
}

impl Stats {
    pub(super) fn new(game: &Game, extra_moves: u32) -> Self {
        let move_limit = game.setup().moves;
        Self {
            goals: vec![GoalStats::default(); game.state().goals().len()],
            move_limit,
            extra_moves: move_limit.map_or(0, |_| extra_moves),
            ..Self::default()
        }
    }

    /// Counts a game that has ended in `state`, or was stopped there.
    pub(super) fn record(&mut self, state: &State) {
        self.rate.games += 1;
        self.moves_played += u64::from(state.moves_used());
        let colors = gridfall_core::Color::ALL.into_iter();
        self.gems_cleared += colors
            .map(|color| u64::from(state.collected_color(color)))
            .sum::<u64>();
        self.scores.add(state.score());
        self.shuffles += u64::from(state.shuffles());
        self.shuffled_games += u64::from(state.shuffles() > 0);
        if state.status() == Status::Won {
            self.rate.wins += 1;
            self.winning_scores.add(state.score());
            self.moves_to_win.add(state.moves_used().into());
            return;
        }
        for (goal, progress) in self.goals.iter_mut().zip(state.goals()) {
            if !progress.met {
                goal.failures += 1;
                goal.shortfall += u128::from(progress.need.abs_diff(progress.have));
            }
        }
        let reason = match state.ending() {
            Some(Ending::OutOfMoves) => "out_of_moves",
            Some(Ending::OutOfTime) => "out_of_time",
            Some(Ending::NoMoves) => "no_moves",
            Some(Ending::Rules(reason)) => reason,
            Some(_) => "other",
            None => {
                self.unfinished += 1;
                return;
            }
        };
        self.count_ending(reason, 1);
    }

    /// Counts a game that any limit of `moves` or more would win.
    pub(super) fn record_win_within(&mut self, moves: u32) {
        *self.wins_by_limit.entry(moves).or_default() += 1;
    }

    fn count_ending(&mut self, reason: &str, games: u64) {
        if let Some(count) = self.endings.get_mut(reason) {
            *count += games;
            return;
        }
        self.endings.insert(reason.to_owned(), games);
        // Keeping the first by name, not by arrival, keeps the thread count out of it.
        if self.endings.len() > MOST_REASONS {
            self.endings.pop_last();
        }
    }

    /// Adds the results of the same playtest on other seeds.
    pub fn merge(&mut self, other: &Self) {
        self.rate.games += other.rate.games;
        self.rate.wins += other.rate.wins;
        self.moves_played += other.moves_played;
        self.gems_cleared += other.gems_cleared;
        self.scores.merge(&other.scores);
        self.winning_scores.merge(&other.winning_scores);
        self.moves_to_win.merge(&other.moves_to_win);
        for (goal, more) in self.goals.iter_mut().zip(&other.goals) {
            goal.failures += more.failures;
            goal.shortfall += more.shortfall;
        }
        for (reason, &games) in &other.endings {
            self.count_ending(reason, games);
        }
        self.unfinished += other.unfinished;
        self.given_up += other.given_up;
        self.games_given_moves += other.games_given_moves;
        self.shuffles += other.shuffles;
        self.shuffled_games += other.shuffled_games;
        for (count, more) in self.stars.iter_mut().zip(other.stars) {
            *count += more;
        }
        for (&moves, &wins) in &other.wins_by_limit {
            *self.wins_by_limit.entry(moves).or_default() += wins;
        }
    }

    /// The index of the goal that was most often unmet, if any was.
    pub fn hardest_goal(&self) -> Option<usize> {
        let failed = self
            .goals
            .iter()
            .enumerate()
            .filter(|(_, goal)| goal.failures > 0);
        failed
            .rev()
            .max_by_key(|(_, goal)| goal.failures)
            .map(|(index, _)| index)
    }

    /// Whether the win rate at other move limits means anything for `game`'s level. It does not if
    /// the rules hand out moves, or if moves only steer what a timer drives.
    #[doc(hidden)]
    pub fn depends_on_move_limit(&self, game: &Game) -> bool {
        self.games_given_moves == 0
            && (self.move_limit.is_some() || game.catalog().timers.is_empty())
    }

    /// The least move limit of `fewest` or more whose win rate is nearest to `wanted`, of those
    /// that were measured and that won a game.
    #[doc(hidden)]
    pub fn limit_for(&self, wanted: f64, fewest: u32) -> Option<(u32, WinRate)> {
        let off = |rate: &WinRate| (rate.share() - wanted).abs();
        self.win_rate_by_limit()
            .filter(|&(limit, rate)| limit >= fewest && rate.wins > 0)
            .min_by(|(_, a), (_, b)| off(a).total_cmp(&off(b)))
    }

    /// The win rate at each move limit from 1, up to the level's own and its
    /// [extra moves](Self::extra_moves), or to the longest win if it has no limit.
    ///
    /// It is exact if neither the rules nor the bot play by the moves left.
    pub fn win_rate_by_limit(&self) -> impl Iterator<Item = (u32, WinRate)> + '_ {
        let last_win = self.wins_by_limit.keys().next_back().copied().unwrap_or(0);
        let covered = self
            .move_limit
            .map_or(0, |limit| limit.saturating_add(self.extra_moves));
        let mut rate = WinRate {
            games: self.rate.games,
            wins: self.wins_by_limit.get(&0).copied().unwrap_or(0),
        };
        (1..=last_win.max(covered.min(LONGEST_CURVE))).map(move |limit| {
            rate.wins += self.wins_by_limit.get(&limit).copied().unwrap_or(0);
            (limit, rate)
        })
    }
}
