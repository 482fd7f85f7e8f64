// A colour crate ignores the matches next to it, unless they are of its own colour.
// On a board: `red_crate` to `white_crate`; `red_crate:2` and `red_crate:3` take that many hits.
//
// [params]:
//   color_crate_blasts = true    whether blasts, of any colour, break them too

const COLORS = ["red", "green", "blue", "yellow", "purple", "orange", "cyan", "white"];

for color in COLORS {
    piece(`${color}_crate`, #{
        colored: false, // or else it would match like a gem
        movable: false, falls: false,
        blastable: param("color_crate_blasts", true),
        art: `crate-${color}`, badge: "crate-bands-{hp}", sound: "color-crate",
        on_near: |crate| if !(crate.hit_by & cells_of(color_of(crate.name))).is_empty() { damage(crate.cell); },
        on_hit: |crate| add_score(40, crate.cell),
    });
}

fn color_of(kind) { kind.split("_")[0] }

// Adds up `measure`, such as `count`, over the crates of a goal's `color`, or of all colours.
fn total(goal, measure) {
    let sum = 0;
    for color in global::COLORS {
        if color == (goal.color ?? color) { sum += measure.call(`${color}_crate`); }
    }
    sum
}

fn broken(goal) { total(goal, |crate| collected(crate)) }
fn standing(goal) { total(goal, |crate| count(crate) + (spawns_left(crate) ?? 1)) } // or still to fall in

// Break `count` colour crates, or all of them if the level gives no count.
goal("color_crates", #{
    keys: #{ color: "color?", count: "count?" },
    have: |goal| broken(goal),
    need: |goal| goal.count ?? max(broken(goal) + standing(goal), 1),
    label: |goal| `Break ${goal.count ?? "all the"} ${goal.color ?? "colour"} crates`,
    icon: |goal| if goal.color == () { "crate-colors" } else { `${goal.color}_crate` },
    // For bots: a crack is worth as much as the last hit.
    aim: |goal| -100 * total(goal, |crate| strength(crate) - count(crate)),
    hopeless: |goal| {
        if total(goal, |crate| if spawns_left(crate) == () { 1 } else { 0 }) > 0 {
            return if goal.count == () { "they never stop falling in, so the goal needs a `count`" };
        }
        if standing(goal) < (goal.count ?? 1) { return `the board has too few colour crates (${standing(goal)})`; }
        if param("color_crate_blasts", true) { return; }
        if total(goal, |crate| if can_break(crate) { count(crate) + spawns_left(crate) } else { 0 }) < (goal.count ?? standing(goal)) {
            "blasts do not break colour crates, and one is of a colour that the level lacks"
        }
    },
});

fn can_break(kind) { can_spawn(color_of(kind)) || count(color_of(kind)) >= 3 }
