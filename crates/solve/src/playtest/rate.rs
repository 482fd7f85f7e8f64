//! A win rate and how sure it is.

use std::fmt;

/// The normal quantile that leaves 2.5% on each side.
const Z: f64 = 1.959_963_984_540_054;

/// Wins out of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WinRate {
    /// The games played.
    pub games: u64,
    /// The games won.
    pub wins: u64,
}

impl WinRate {
    /// The share of games won, from 0 to 1. It is 0 before any game.
    pub fn share(self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// The 95% Wilson score interval, which stays honest near 0 and 1.
    pub fn interval(self) -> (f64, f64) {
        if self.games == 0 {
            return (0.0, 1.0);
        }
        let (games, share) = (self.games as f64, self.share());
        let prior = Z * Z / games;
        let middle = (share + prior / 2.0) / (1.0 + prior);
        let reach = Z * ((share * (1.0 - share) + prior / 4.0) / games).sqrt() / (1.0 + prior);
        let low = if self.wins == 0 { 0.0 } else { middle - reach };
        let high = if self.wins == self.games {
            1.0
        } else {
            middle + reach
        };
        (low, high)
    }

    /// The 95% interval of how far the share has risen since `before`, by Newcombe's method. It
    /// takes the games to be unrelated, so for games on the same seeds it errs on the wide side.
    #[doc(hidden)]
    pub fn change_since(self, before: Self) -> (f64, f64) {
        let reach = |rate: Self| {
            let (low, high) = rate.interval();
            (rate.share() - low, high - rate.share())
        };
        let ((down, up), (down_before, up_before)) = (reach(self), reach(before));
        let change = self.share() - before.share();
        (
            change - down.hypot(up_before),
            change + up.hypot(down_before),
        )
    }

    /// Whether it is further from `before` than chance would explain.
    #[doc(hidden)]
    pub fn differs_from(self, before: Self) -> bool {
        let (low, high) = self.change_since(before);
        low > 0.0 || high < 0.0
    }
}

impl fmt::Display for WinRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval();
        let [share, low, high] = [self.share(), low, high].map(|share| share * 100.0);
        write!(f, "{share:.1}% ({low:.1}% to {high:.1}%)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_have_the_intervals_in_newcombes_paper() {
        let rate = |(wins, games)| WinRate { games, wins };
        for (after, before, text, differs) in [
            ((56, 70), (48, 80), "0.0524 0.3339", true),
            ((9, 10), (3, 10), "0.1705 0.8090", true),
            ((5, 56), (0, 29), "-0.0381 0.1926", false),
        ] {
            let (low, high) = rate(after).change_since(rate(before));
            assert_eq!(format!("{low:.4} {high:.4}"), text);
            assert_eq!(rate(before).differs_from(rate(after)), differs);
        }
    }

    #[test]
    fn intervals_are_wilsons() {
        for (wins, games, text) in [
            (81, 263, "30.8% (25.5% to 36.6%)"),
            (0, 20, "0.0% (0.0% to 16.1%)"),
            (29, 29, "100.0% (88.3% to 100.0%)"),
            (0, 0, "0.0% (0.0% to 100.0%)"),
        ] {
            assert_eq!(WinRate { games, wins }.to_string(), text);
        }
    }
}
