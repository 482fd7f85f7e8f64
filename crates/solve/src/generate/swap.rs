//! Sketches of match-3 levels: an outline, its terrain, blockers, and goals to match.

use gridfall_core::{Color, Direction, Rng, Setup, SpawnRule, Value};

use super::materials::{Blocker, Placing};
use super::sketch::{BoardSketch, MOTIFS, OUTLINES, Pattern, pick};
use super::terrain::{self, Feature};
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

/// The points for a leftover move, which must be more than playing that move would bring.
const FINALE_BONUS: i64 = 400;

/// The uses that a level gives of a booster.
const BOOSTER_USES: u32 = 2;

/// It is drawn with pieces falling downward, and turned at the end if they are to fall another way.
fn sketch(recipe: &Recipe, materials: &Materials, rng: &mut Rng) -> Option<Draft> {
    let size = recipe
        .size
        .unwrap_or_else(|| *pick(&[(8, 8), (9, 9), (9, 8), (8, 9), (7, 9)], rng));
    let down = match materials.features.contains(&Feature::Gravity) {
        true => *pick(&[Direction::Up, Direction::Left, Direction::Right], rng),
        false => Direction::Down,
    };
    let &(outline, holes) = pick(&OUTLINES, rng);
    let mut board = BoardSketch::new(terrain::upright(size, down), holes);
    let mut draft = recipe.draft(*pick(&[5, 5, 5, 6], rng));
    draft.rules.clone_from(&materials.rules);
    terrain::build(&materials.features, &mut board, &mut draft.setup, rng)?;
    let mut laid = Vec::new();
    for blocker in choose(materials, rng) {
        match lay(blocker, &mut board, down, rng) {
            0 if materials.wanted.is_empty() => {}
            0 => return None,
            placed => {
                bring_in(blocker, placed, &mut draft);
                laid.push(blocker);
            }
        }
    }
    if recipe.mode == MODE {
        reward_quick_wins(&mut draft);
    }
    let color_goals = match draft.setup.goals.len() {
        0 => Some(2 + rng.below(2)),
        1 => Some(rng.below(2)),
        _ => None,
    };
    let jewel = color_goals.map_or("", |goals| collect(&mut draft, goals, rng));
    let adjective = laid.first().map_or(jewel, |first| &first.adjective);
    draft.name = format!("{adjective} {outline}");
    draft.setup.board = Some(board.rows());
    terrain::turn(&mut draft.setup, down);
    Some(draft)
}

/// Without the finale, the quickest wins would score least, and so earn the fewest stars.
fn reward_quick_wins(draft: &mut Draft) {
    draft.rules.push("finale".to_owned());
    let params = &mut draft.setup.params;
    params.insert("finale_bonus".to_owned(), Value::Int(FINALE_BONUS));
}

/// The blockers that were asked for, the big ones first; or else up to two by chance.
fn choose<'a>(materials: &'a Materials, rng: &mut Rng) -> Vec<&'a Blocker> {
    let mut blockers: Vec<_> = materials.wanted.iter().collect();
    blockers.sort_by_key(|it| it.size == (1, 1));
    if blockers.is_empty() {
        blockers.extend(materials.usual());
        rng.shuffle(&mut blockers);
        blockers.truncate(*pick(&[0, 1, 1, 1, 2, 2], rng));
    }
    blockers
}

/// Gives `draft` what goes with `placed` of `blocker`: its mod, its goal and its supply.
fn bring_in(blocker: &Blocker, placed: usize, draft: &mut Draft) {
    if !draft.rules.contains(&blocker.owner) {
        draft.rules.push(blocker.owner.clone());
    }
    let Setup {
        goals,
        spawns,
        boosters,
        ..
    } = &mut draft.setup;
    if let Some(goal) = blocker.goal(placed).filter(|goal| !goals.contains(goal)) {
        goals.push(goal);
    }
    boosters.extend(blocker.booster().map(|name| (name.clone(), BOOSTER_USES)));
    if blocker.placing == Placing::Falling {
        let mut rule = SpawnRule::default();
        (rule.piece, rule.every, rule.most) = (Some(blocker.token.clone()), Some(1), Some(4));
        spawns.push(rule);
    }
}

fn plain_sketch(recipe: &Recipe, _: &Materials, rng: &mut Rng) -> Option<Draft> {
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
    Some(draft)
}

/// Lays `blocker` out in a pattern, heavier towards the middle, and says how many found room.
fn lay(blocker: &Blocker, board: &mut BoardSketch, down: Direction, rng: &mut Rng) -> usize {
    let motif: Pattern = *match blocker.placing {
        Placing::Booster => return 1,
        _ if blocker.size != (1, 1) => {
            let low_enough = board.cells_where(|at, _| at.top >= blocker.headroom);
            let mut corners: Vec<_> = low_enough.iter().collect();
            rng.shuffle(&mut corners);
            let size = terrain::upright(blocker.size, down);
            return board.paint_rectangles(&corners, size, &blocker.token);
        }
        Placing::Pattern => pick(&MOTIFS, rng),
        Placing::Pair | Placing::Falling => pick(&PAIRS, rng),
    };
    let allowed = |at| motif(at) && at.top >= blocker.headroom;
    let heavy_within = rng.below(3) as u8;
    let heavy = board.paint(
        |at| allowed(at) && at.across < heavy_within,
        blocker.heavy_token.as_ref().unwrap_or(&blocker.token),
    );
    heavy + board.paint(allowed, &blocker.token)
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
