//! The order of a live playtest's games: the rate first, and what costs more after it.

use std::ops::Range;

/// As many as `gridfall playtest` plays, so that the two agree.
pub(super) const GAMES: u64 = 1000;
/// Enough for any rate to be known within ten points either way.
pub(super) const FIRST_GAMES: u64 = 100;
/// The games at each skill, as in a report.
const SKILL_GAMES: u64 = 300;

/// What is done with a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Job {
    /// Finds who wins, and no more.
    Rate,
    /// Observes the board, and plays on past the move limit.
    Study,
    /// Lets each of the three skills play.
    Skills,
}

const STAGES: [(Job, Range<u64>); 5] = [
    (Job::Rate, 0..FIRST_GAMES),
    (Job::Study, 0..300),
    (Job::Skills, 0..60),
    (Job::Study, 300..GAMES),
    (Job::Skills, 60..SKILL_GAMES),
];

/// The job with this place in the order, and the number of its game.
pub(super) fn job(place: usize) -> Option<(Job, u64)> {
    let stages = STAGES.into_iter();
    stages
        .flat_map(|(job, games)| games.map(move |number| (job, number)))
        .nth(place)
}
