//! Sketches of collapse levels: a skyline of tiles, and a score to reach.

use gridfall_core::{Rng, Value};

use super::sketch::{BoardSketch, Pattern, pick};
use super::{Designer, Draft, Materials, Recipe, goal};
use crate::{Bot, Knob};

pub(super) const MODE: &str = "collapse";

pub(super) const DESIGNER: Designer = Designer {
    sketch,
    bot: Bot::Greedy,
    knob: Knob::Goals,
    moves: 0..=0,
};

/// Each name, with the cells that start empty. Every tile rests on another, or on the floor.
const SKYLINES: [(&str, Pattern); 7] = [
    ("Peak", |at| at.top < at.across),
    ("Valley", |at| at.top < at.side.min(3)),
    ("Towers", |at| at.top < 3 && at.side >= 2),
    ("Battlements", |at| at.top < 2 && at.side % 2 == 1),
    ("Terraces", |at| at.top / 2 < at.across / 2),
    ("Citadel", |at| at.top < 3 && at.side > 0 && at.across > 0),
    ("Dome", |at| at.side + at.top < 3),
];

fn sketch(recipe: &Recipe, _: &Materials, rng: &mut Rng) -> Option<Draft> {
    let size = recipe
        .size
        .unwrap_or_else(|| *pick(&[(8, 8), (9, 9), (10, 10), (11, 9), (12, 8)], rng));
    let &(skyline, empty) = pick(&SKYLINES, rng);
    let mut board = BoardSketch::new(size, |_| false);
    board.paint(|at| empty(at) && at.bottom > 1, ".");
    let mut draft = recipe.draft(*pick(&[3, 4, 4, 5], rng));
    draft.name = format!(
        "{} {skyline}",
        pick(&["Starlit", "Midnight", "Comet", "Aurora", "Twilight"], rng)
    );
    draft.setup.board = Some(board.rows());
    draft
        .setup
        .goals
        .push(goal("score", [("count", Value::Int(2000))]));
    Some(draft)
}
