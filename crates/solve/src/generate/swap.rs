//! Sketches of match-3 levels: an outline, up to two kinds of blocker, and goals to match.

use gridfall_core::{Color, Rng, Value};

use super::materials::{Blocker, Placing};
use super::sketch::{BoardSketch, MOTIFS, OUTLINES, Pattern, pick};
use super::{Designer, Draft, Materials, Recipe, goal};
use crate::{Bot, Knob};

pub(super) const MODE: &str = "swap";

pub(super) const DESIGNER: Designer = Designer {
    sketch,
    bot: Bot::Greedy,
    knob: Knob::Moves,
    moves: 12..=40,
};

/// A mode without blockers gets plain boards. Nothing says how many moves suit it, so its goals'
/// counts are tuned, and not its limit.
pub(super) const PLAIN_DESIGNER: Designer = Designer {
    sketch: plain_sketch,
    knob: Knob::Goals,
    ..DESIGNER
};

/// Places for a pair of pieces, high up.
const PAIRS: [Pattern; 2] = [
    |at| at.top == 1 && at.across == 1,
    |at| at.top == 2 && at.across == 2,
];

const JEWELS: [&str; 8] = [
    "Ruby", "Emerald", "Sapphire", "Golden", "Amethyst", "Amber", "Opal", "Pearl",
];

fn sketch(recipe: &Recipe, materials: &Materials, rng: &mut Rng) -> Draft {
    let size = recipe
        .size
        .unwrap_or_else(|| *pick(&[(8, 8), (9, 9), (9, 8), (8, 9), (7, 9)], rng));
    let &(outline, holes) = pick(&OUTLINES, rng);
    let mut board = BoardSketch::new(size, holes);
    let mut draft = recipe.draft(*pick(&[5, 5, 5, 6], rng));
    draft.rules.clone_from(&materials.rules);
    let mut blockers: Vec<_> = materials.blockers.iter().collect();
    rng.shuffle(&mut blockers);
    blockers.truncate(*pick(&[0, 1, 1, 1, 2, 2], rng));
    blockers.retain(|blocker| lay(blocker, &mut board, rng));
    for blocker in &blockers {
        if !draft.rules.contains(&blocker.owner) {
            draft.rules.push(blocker.owner.clone());
        }
        draft.setup.goals.push(goal(&blocker.goal, []));
    }
    let adjective = match blockers[..] {
        [] => collect(&mut draft, 2 + rng.below(2), rng),
        [only] => {
            collect(&mut draft, rng.below(2), rng);
            &only.adjective
        }
        [first, ..] => &first.adjective,
    };
    draft.name = format!("{adjective} {outline}");
    draft.setup.board = Some(board.rows());
    draft
}

fn plain_sketch(recipe: &Recipe, _: &Materials, rng: &mut Rng) -> Draft {
    let (width, height) = recipe
        .size
        .unwrap_or_else(|| *pick(&[(6, 6), (7, 7), (8, 8), (6, 8)], rng));
    let mut draft = recipe.draft(*pick(&[5, 6], rng));
    let adjective = collect(&mut draft, 1 + rng.below(3), rng);
    draft.name = format!(
        "{adjective} {}",
        pick(&["Field", "Meadow", "Garden", "Terrace"], rng)
    );
    draft.setup.moves = Some(*pick(&[15, 20, 25], rng));
    draft.setup.size = Some((width.into(), height.into()));
    draft
}

/// Lays `blocker` out in a pattern, heavier towards the middle, and says if any found room.
fn lay(blocker: &Blocker, board: &mut BoardSketch, rng: &mut Rng) -> bool {
    let motif: Pattern = *match blocker.placing {
        Placing::Pattern => pick(&MOTIFS, rng),
        Placing::Pair => pick(&PAIRS, rng),
    };
    let allowed = |at| motif(at) && at.top >= blocker.headroom;
    let heavy_within = rng.below(3) as u8;
    let heavy = board.paint(
        |at| allowed(at) && at.across < heavy_within,
        blocker.heavy_token.as_ref().unwrap_or(&blocker.token),
    );
    heavy + board.paint(allowed, &blocker.token) > 0
}

/// Adds goals to collect `goals` different colours, and gives a word for the first.
fn collect(draft: &mut Draft, goals: usize, rng: &mut Rng) -> &'static str {
    let dealt = Color::ALL
        .into_iter()
        .take(draft.setup.colors.unwrap_or(5) as usize);
    let mut colors: Vec<_> = dealt.collect();
    rng.shuffle(&mut colors);
    // Fewer colours cascade far more.
    let usual = [200, 120, 70, 40, 25, 20, 15][colors.len().clamp(2, 8) - 2];
    let count = usual + 5 * rng.below(5) as i64;
    for color in colors.iter().take(goals) {
        let keys = [
            ("color", Value::Text(color.name().to_owned())),
            ("count", Value::Int(count)),
        ];
        draft.setup.goals.push(goal("collect", keys));
    }
    colors
        .first()
        .map_or("Plain", |color| JEWELS[color.index()])
}
