//! How much of a level is skill, and how much is luck.
//!
//! Pick one of some players at random, and let it play a game. The result varies for two reasons:
//! who was picked, and all the rest, which is the deal, the refills and the player's own slips.
//! By the law of total variance the two parts add up: the variance of the players' mean results,
//! and the mean of each player's own variance. Skill's share is the first over their sum. Measured
//! means differ a little even between equal players, so that much is taken off the first part.

use super::Stats;

/// One player's results.
#[derive(Clone, Copy)]
struct Sample {
    games: f64,
    mean: f64,
    variance: f64,
}

impl Sample {
    /// From each value and how often it came up. It takes two games to have a variance.
    fn of(counts: &[(f64, u64)]) -> Option<Self> {
        let total = |term: &dyn Fn(f64) -> f64| -> f64 {
            let terms = counts
                .iter()
                .map(|&(value, games)| term(value) * games as f64);
            terms.sum()
        };
        let games = total(&|_| 1.0);
        let mean = total(&|value| value) / games;
        let variance = total(&|value| (value - mean).powi(2)) / (games - 1.0);
        (games > 1.0).then_some(Self {
            games,
            mean,
            variance,
        })
    }
}

/// The share, from 0 to 1, of the variation in results that comes from which of `players` plays.
/// A result is a win or a loss, or the score on a level that is not for winning. It is `None` if
/// every game came out the same.
pub fn skill_share(players: &[Stats]) -> Option<f64> {
    let by_wins = (players.iter()).any(|stats| !stats.goals.is_empty() || stats.rate.wins > 0);
    let sample = |stats: &Stats| {
        if by_wins {
            let (wins, games) = (stats.rate.wins, stats.rate.games);
            return Sample::of(&[(1.0, wins), (0.0, games - wins)]);
        }
        let scores = stats.scores.counts();
        let scores: Vec<_> = scores.map(|(score, games)| (score as f64, games)).collect();
        Sample::of(&scores)
    };
    share_between(&players.iter().map(sample).collect::<Option<Vec<_>>>()?)
}

fn share_between(samples: &[Sample]) -> Option<f64> {
    let count = samples.len() as f64;
    let mean = |term: &dyn Fn(&Sample) -> f64| samples.iter().map(term).sum::<f64>() / count;
    let middle = mean(&|sample| sample.mean);
    let by_chance = mean(&|sample| sample.variance / sample.games) * (count - 1.0) / count;
    let between = (mean(&|sample| (sample.mean - middle).powi(2)) - by_chance).max(0.0);
    let total = between + mean(&|sample| sample.variance);
    (total > 0.0).then(|| between / total)
}

#[cfg(test)]
mod tests {
    use gridfall_core::Rng;

    use super::*;
    use crate::WinRate;

    fn of_wins(games: u64, wins: [u64; 3]) -> Option<f64> {
        skill_share(&wins.map(|wins| {
            let mut stats = Stats::default();
            (stats.rate, stats.goals) = (WinRate { games, wins }, vec![Default::default()]);
            stats
        }))
    }

    #[test]
    fn known_rates_give_known_shares() {
        assert_eq!(of_wins(100, [0, 0, 100]), Some(1.0));
        assert_eq!(of_wins(100, [40, 40, 40]), Some(0.0));
        assert_eq!(of_wins(100, [100, 100, 100]), None);
        assert_eq!(of_wins(100, [0, 0, 0]), None);
        assert_eq!(of_wins(1, [0, 1, 1]), None);
        // The rates' variance is 0.06, and that of a game won half of the time is 0.25.
        let share = of_wins(1_000_000, [200_000, 500_000, 800_000]).unwrap();
        assert!((share - 0.24).abs() < 1e-5, "{share}");
    }

    #[test]
    fn few_games_do_not_make_luck_look_like_skill() {
        let mut rng = Rng::new(1);
        let mut wins = |tenths| (0..20).filter(|_| rng.below(10) < tenths).count() as u64;
        let shares = (0..4000).map(|_| of_wins(20, [2, 5, 8].map(&mut wins)).unwrap());
        let mean = shares.sum::<f64>() / 4000.0;
        // Without the correction it would be 0.27.
        assert!((mean - 0.24).abs() < 0.01, "{mean}");
    }

    #[test]
    fn a_level_without_goals_is_judged_by_its_scores() {
        let player = |scores: [i64; 2]| {
            let mut stats = Stats::default();
            (0..10_000).for_each(|game| stats.scores.add(scores[game % 2]));
            stats
        };
        // Each is 30 from its own mean, and each mean is 40 from the middle.
        let share = skill_share(&[player([70, 130]), player([150, 210])]).unwrap();
        assert!((share - 0.64).abs() < 1e-3, "{share}");
    }
}
