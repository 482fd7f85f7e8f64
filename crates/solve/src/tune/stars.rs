//! Star thresholds from a playtest.

use gridfall_core::{Game, StarMeasure};

use super::ladder::round_down;
use crate::Stats;

/// The share of the bot's wins that fall short of one, two and three stars.
const SHORT_OF: [f64; 3] = [0.0, 0.45, 0.85];

/// Fewer wins than this say too little about the rest.
const FEWEST_WINS: u64 = 10;

/// Thresholds that give the bot one star for any win, two for the better half or so, and
/// three for the best 15%. It is `None` if there were too few wins, or no points.
///
/// They are scores or numbers of moves, as the rules measure stars; for any other measure there
/// are none. Each number of moves allows half as many again as the next, if the limit has room. On
/// a level without goals every game counts.
pub fn suggest_stars(game: &Game, stats: &Stats) -> Option<[i64; 3]> {
    thresholds(game, stats, SHORT_OF)
}

/// As [`suggest_stars`], but three stars go to the best `share` of the wins. Of the others, the same
/// part as there gets two.
pub fn stars_for(game: &Game, stats: &Stats, share: f64) -> Option<[i64; 3]> {
    let scale = (1.0 - share) / SHORT_OF[2];
    thresholds(game, stats, SHORT_OF.map(|short| short * scale))
}

fn thresholds(game: &Game, stats: &Stats, short_of: [f64; 3]) -> Option<[i64; 3]> {
    let measure = game.catalog().hud.star_measure();
    if measure == StarMeasure::Other {
        return None;
    }
    if measure == StarMeasure::Moves {
        // A bot may solve every game in the same number of moves.
        let roomier = |moves: i64| moves + moves / 2 + 1;
        let moves = &stats.moves_to_win;
        let [one, two, three] = short_of.map(|share| moves.quantile(1.0 - share));
        let limit = stats.move_limit.filter(|_| stats.games_given_moves == 0);
        let (three, limit) = (three?, limit.map_or(i64::MAX, i64::from));
        let two = two?
            .max(roomier(three))
            .min(three.midpoint(limit))
            .max(three);
        let one = one?.max(roomier(two)).min(limit).max(two);
        return (moves.len() >= FEWEST_WINS).then_some([one, two, three]);
    }
    let scores = if stats.goals.is_empty() {
        &stats.scores
    } else {
        &stats.winning_scores
    };
    let [one, two, three] = short_of.map(|share| scores.quantile(share).map(round_down));
    let two = two?.min(round_down(three?.saturating_sub(1)));
    let one = one?.min(round_down(two.saturating_sub(1)));
    (scores.len() >= FEWEST_WINS && three? > 0).then_some([one, two, three?])
}
