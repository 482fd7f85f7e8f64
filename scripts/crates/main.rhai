// Blockers that stay in their cell. Gems rest on them, and slide round them.
// On a board: `crate`, `crate:2` and `crate:3` take that many hits. `stone` never breaks.

piece("crate", #{
    colored: false, movable: false, falls: false,
    brittle: true,     // a match next to it hits it, as a blast does
    art: "crate-{hp}", // crate-1.svg to crate-3.svg, by the hits that are left
    sound: "break",
    on_hit: |crate| add_score(20, crate.cell),
});

piece("stone", #{ colored: false, movable: false, falls: false, blastable: false });

// Break `count` crates, or all of them if the level gives no count.
goal("crates", #{
    keys: #{ count: "count?" },
    have: || collected("crate"),
    need: |goal| goal.count ?? max(collected("crate") + count("crate") + (spawns_left("crate") ?? 1), 1),
    label: |goal| if goal.count == () { "Break all the crates" } else { `Break ${goal.count} crates` },
    icon: || "crate",
    // For bots: a crack is worth as much as the last hit.
    aim: || -100 * (strength("crate") - count("crate")),
    hopeless: |goal| {
        let more = spawns_left("crate");
        if more == () { return if goal.count == () { "they never stop falling in, so the goal needs a `count`" }; }
        if count("crate") + more < (goal.count ?? 1) { `the board has too few crates (${count("crate") + more})` }
    },
});
