// An acorn matches nothing and outlasts every blast. It leaves at an exit, which is the end of
// each flow unless the level lists its `exits`. On a board: `acorn`.
//
// More fall in until there are enough for the goal's `count`: at once when the board has none,
// and otherwise by these [params]:
//   acorn_every = 3    the moves from one to the next
//   acorn_most = 2     how many can be on the board at once

piece("acorn", #{
    colored: false, blastable: false, exits: true,
    sound: "collect",
    on_exit: |acorn| add_score(500, acorn.cell),
});

// How many of the acorns that the level asks for have yet to fall in.
fn still_to_come() {
    let wanted = 0;
    for goal in written_goals() {
        if goal.kind.to_lower() == "acorns" && "count" in goal { wanted = max(wanted, goal.count); }
    }
    if wanted == 0 { 0 } else { max(wanted - collected("acorn") - count("acorn"), 0) }
}

fn is_due() {
    if still_to_come() == 0 || count("acorn") >= max(param("acorn_most", 2), 1) { return false; }
    count("acorn") == 0 || moves_used() >= recall("acorns.last", 0) + param("acorn_every", 3)
}

// Asked for each piece that falls in. `previous()` leaves the choice to other mods, or to chance.
fn spawn_at(cell) {
    if !is_due() || exit_distance(cell) == () { return previous(); }
    remember("acorns.last", moves_used());
    "acorn"
}

// Bring down `count` acorns, or all that are on the board if the level gives no count.
goal("acorns", #{
    keys: #{ count: "count?" },
    have: || collected("acorn"),
    need: |goal| goal.count ?? max(collected("acorn") + count("acorn") + (spawns_left("acorn") ?? 1), 1),
    label: |goal| {
        let acorns = if (goal.count ?? 0) > 1 { `${goal.count} acorns` } else { "the acorns" };
        `Bring ${if level_gravity() == "down" { "down" } else { "home" }} ${acorns}`
    },
    icon: || "acorn",
    // For bots: each cell that an acorn falls is progress, and one still to come is at the top.
    aim: || -12 * (distance_to_exits("acorn") + still_to_come() * height()),
    hopeless: |goal| {
        let more = spawns_left("acorn");
        let more_come = goal.count != () && can_spawn("acorn")
            && spawners().to_array().some(|spawner| exit_distance(spawner) != ());
        if exits().is_empty() {
            "the board has no exit"
        } else if more == () {
            if goal.count == () { "they never stop falling in, so the goal needs a `count`" }
        } else if !more_come && count("acorn") + more < (goal.count ?? 1) {
            `the board has too few acorns (${count("acorn") + more}), and no more fall in above an exit`
        }
    },
});
