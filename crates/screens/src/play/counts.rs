//! The numbers as the player sees them. They trail the game's own, in step with the animation.

use gridfall_sdl::Shown;

#[derive(Debug)]
pub(super) struct ShownCounts {
    pub(super) shown: Shown,
    /// How far the counting score still is from the shown one.
    behind: f64,
    best: Option<i64>,
    /// For each goal, the seconds since a piece landed on it.
    collected: Vec<f32>,
}

impl ShownCounts {
    pub(super) fn new(shown: Shown) -> Self {
        Self {
            behind: 0.0,
            best: None,
            collected: vec![f32::MAX; shown.goals.len()],
            shown,
        }
    }

    pub(super) fn update(&mut self, seconds: f32, shown: Shown) {
        self.behind += shown.score as f64 - self.shown.score as f64;
        self.shown = shown;
        let step = (self.behind.abs() * 7.0 + 40.0) * f64::from(seconds);
        self.behind -= self.behind.clamp(-step, step);
        self.collected
            .iter_mut()
            .for_each(|since| *since += seconds);
    }

    pub(super) fn collect(&mut self, goal: usize) {
        if let Some(since) = self.collected.get_mut(goal) {
            *since = 0.0;
        }
    }

    pub(super) fn since_collected(&self, goal: usize) -> f32 {
        self.collected.get(goal).copied().unwrap_or(f32::MAX)
    }

    /// The best score to show. A move is recorded before it is played back, so the `recorded` one
    /// is taken up only once the move's score `is_told`.
    pub(super) fn best(&mut self, recorded: Option<i64>, is_told: bool) -> Option<i64> {
        if is_told {
            self.best = recorded;
        }
        self.best
    }

    pub(super) fn is_counting(&self) -> bool {
        self.behind != 0.0
    }

    pub(super) fn score(&self) -> i64 {
        self.shown.score.saturating_sub(self.behind as i64)
    }
}
