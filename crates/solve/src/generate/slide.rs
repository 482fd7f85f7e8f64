//! Sketches of sliding puzzles: one written scramble, and a limit to finish it in.

use gridfall_core::{Cell, Direction, Rng};

use super::sketch::pick;
use super::{Designer, Draft, Materials, Recipe};
use crate::{Bot, Knob};

pub(super) const MODE: &str = "slide";

pub(super) const DESIGNER: Designer = Designer {
    sketch,
    // The search bot plays one scramble the same way every time, so it has no rate to tune.
    bot: Bot::Greedy,
    knob: Knob::Moves,
    moves: 12..=150,
};

fn sketch(recipe: &Recipe, _: &Materials, rng: &mut Rng) -> Option<Draft> {
    let (width, height) = recipe
        .size
        .unwrap_or_else(|| *pick(&[(3, 3), (4, 3), (3, 4), (4, 4), (5, 4)], rng));
    let mut draft = recipe.draft(0);
    draft.setup.colors = None;
    // Under a limit some random scrambles could not be finished, so the level has its own.
    draft.setup.board = Some(scramble(width, height, 12 + rng.below(20), rng));
    draft.name = format!("{width} by {height}");
    draft.image = recipe
        .pictures
        .get(rng.below(recipe.pictures.len()))
        .cloned();
    Some(draft)
}

/// The solved board after the gap has wandered for `steps`, never straight back.
fn scramble(width: u8, height: u8, steps: usize, rng: &mut Rng) -> Vec<Vec<String>> {
    let numbers = 1..usize::from(width) * usize::from(height);
    let mut tiles: Vec<_> = numbers
        .map(|tile| tile.to_string())
        .chain([".".to_owned()])
        .collect();
    let place = |cell: Cell| usize::from(cell.y()) * usize::from(width) + usize::from(cell.x());
    let mut gap = Cell::new(width - 1, height - 1);
    let mut came_from = gap;
    for _ in 0..steps {
        let around = Direction::ALL
            .into_iter()
            .filter_map(|direction| gap.step(direction));
        let ways: Vec<_> = around
            .filter(|&cell| cell.x() < width && cell.y() < height && cell != came_from)
            .collect();
        (came_from, gap) = (gap, *pick(&ways, rng));
        tiles.swap(place(came_from), place(gap));
    }
    tiles.chunks(width.into()).map(<[String]>::to_vec).collect()
}
