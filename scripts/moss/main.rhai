// Moss goes in one hit, but grows over a gem after each move that clears none of it.
// On a board: `moss`.

piece("moss", #{
    colored: false, movable: false, falls: false,
    brittle: true, // a match next to it hits it, as a blast does
    sound: "squish",
    on_hit: |moss| add_score(20, moss.cell),
});

fn after_move() {
    previous(); // other mods may have something to do after a move too
    if count("moss") == 0 { return; }

    if collected("moss") > recall("moss.cleared", 0) {
        remember("moss.cleared", collected("moss"));
        return;
    }

    // Only plain gems are overgrown: no special, nothing that a lock holds, and nothing behind a wall.
    let target = pick(open_neighbors(cells_of("moss")) & cells_of("gem") & movable());
    if target != () {
        put(target, "moss");
        sound("squish");
    }
}

// Clear `count` moss, or leave none if the level gives no count. Then `need` grows with the
// moss, which is all that bots need in order to keep it down.
goal("moss", #{
    keys: #{ count: "count?" },
    have: || collected("moss"),
    need: |goal| goal.count ?? max(collected("moss") + count("moss") + (spawns_left("moss") ?? 1), 1),
    label: |goal| if goal.count == () { "Clear all the moss" } else { `Clear ${goal.count} moss` },
    icon: || "moss",
    hopeless: |goal| {
        let more = spawns_left("moss");
        if more == () { return if goal.count == () { "moss never stops falling in, so the goal needs a `count`" }; }
        if count("moss") + more == 0 { "the board has no moss" }
    },
});
