// A barrel is a blocker that falls, and that swaps with a gem if the gem makes a match.
// On a board: `barrel`, `barrel:2` and `barrel:3` take that many hits. [[spawns]] can bring more.

piece("barrel", #{
    colored: false,
    brittle: true,      // a match next to it hits it, as a blast does
    art: "barrel-{hp}", // barrel-1.svg to barrel-3.svg, by the hits that are left
    sound: "barrel",
    on_hit: |barrel| add_score(20, barrel.cell),
});

// Break `count` barrels, or all of them, those still to fall in too, if the level gives no count.
goal("barrels", #{
    keys: #{ count: "count?" },
    have: || collected("barrel"),
    need: |goal| goal.count ?? max(collected("barrel") + count("barrel") + (spawns_left("barrel") ?? 1), 1),
    label: |goal| if goal.count == () { "Break all the barrels" } else { `Break ${goal.count} barrels` },
    icon: || "barrel",
    // For bots: a crack is worth half of the last hit.
    aim: || -50 * (strength("barrel") - count("barrel")),
    hopeless: |goal| {
        let more = spawns_left("barrel");
        if more == () { return if goal.count == () { "they never stop falling in, so the goal needs a `count`" }; }
        if (more > 0 || !can_spawn("barrel")) && count("barrel") + more < (goal.count ?? 1) {
            `the board has too few barrels (${count("barrel")}), and ${more} more fall in`
        }
    },
});
