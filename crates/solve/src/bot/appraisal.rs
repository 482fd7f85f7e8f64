//! How much better one position is than another, by the level's own goals.

use gridfall_core::{Ending, Fault, Game, Progress, Status};

/// More than any progress on goals is worth, yet small enough to keep that progress apart.
pub(super) const WIN: f64 = 1000.0;

/// The weight of a goal that is all but met, against 1 more for one that is untouched.
const LEAST_URGENCY: f64 = 0.25;

/// Beside goals, points only break ties.
const POINT_BESIDE_GOALS: f64 = 1e-9;
const POINT_ALONE: f64 = 1e-4;

/// The position that others are measured against.
#[derive(Debug, Default)]
pub(super) struct Appraisal {
    goals: Vec<GoalStanding>,
    score: i64,
    point: f64,
    /// What the rules thought of the position, and what 1 of that is worth.
    position_aim: i64,
    aim_weight: f64,
}

#[derive(Clone, Copy, Debug)]
struct GoalStanding {
    left: f64,
    aim: i64,
    /// What one count of this goal is worth.
    weight: f64,
}

fn left(progress: Progress) -> f64 {
    if progress.met {
        0.0
    } else {
        progress.need.abs_diff(progress.have).max(1) as f64
    }
}

impl Appraisal {
    /// Takes the position of `game` as the one to measure against.
    pub(super) fn start_from(&mut self, game: &mut Game) -> Result<(), Fault> {
        self.goals.clear();
        for index in 0..game.state().goals().len() {
            let progress = game.state().goals()[index];
            let left = left(progress);
            let whole = left.max(progress.need.unsigned_abs() as f64).max(1.0);
            self.goals.push(GoalStanding {
                left,
                aim: if progress.met { 0 } else { game.aim(index)? },
                // The goal that lags comes first, since all must be met.
                weight: (LEAST_URGENCY + left / whole) / whole,
            });
        }
        self.score = game.state().score();
        self.position_aim = game.position_aim()?;
        let open = self.goals.iter().filter(|goal| goal.left > 0.0);
        (self.point, self.aim_weight) = match open.map(|goal| goal.weight).reduce(f64::max) {
            Some(weight) => (POINT_BESIDE_GOALS, weight / 100.0),
            None => (POINT_ALONE, POINT_ALONE),
        };
        Ok(())
    }

    /// What has been gained in the position of `game`. Running out of moves or time is no
    /// worse than the progress made, so that a bot plays alike under any limit.
    #[inline]
    pub(super) fn gain(&self, game: &mut Game) -> Result<f64, Fault> {
        let state = game.state();
        let mut gain = state.score().saturating_sub(self.score) as f64 * self.point;
        match (state.status(), state.ending()) {
            (Status::Won, Some(Ending::Goals)) => return Ok(WIN),
            (_, None | Some(Ending::OutOfMoves | Ending::OutOfTime)) => {}
            (Status::Won, _) if self.goals.iter().any(|goal| goal.left > 0.0) => return Ok(WIN),
            (Status::Lost, _) => gain -= WIN,
            _ => {}
        }
        for (index, before) in self.goals.iter().enumerate() {
            let progress = game.state().goals()[index];
            let mut counts = before.left - left(progress);
            if before.left > 0.0 && !progress.met {
                counts += game.aim(index)?.saturating_sub(before.aim) as f64 / 100.0;
            }
            gain += counts * before.weight;
        }
        let aim = game.position_aim()?.saturating_sub(self.position_aim);
        Ok(gain + aim as f64 * self.aim_weight)
    }
}
