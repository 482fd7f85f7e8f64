// Jelly lies under a piece, and loses a coat each time that piece is cleared.
// On a board: `jelly` or `jelly:2` under a random gem, or `R+jelly` under a red one.

layer("jelly", #{
    art: "jelly-{hp}", // jelly-1.svg or jelly-2.svg, by the coats that are left
    sound: "squish",
    on_hit: |jelly| add_score(50, jelly.cell),
});

// Clear the jelly from `count` cells, or from all of them if the level gives no count.
goal("jelly", #{
    keys: #{ count: "count?" },
    have: || collected("jelly"),
    need: |goal| goal.count ?? max(collected("jelly") + count("jelly"), 1),
    label: |goal| if goal.count == () { "Clear all the jelly" } else { `Clear ${goal.count} jelly` },
    icon: || "jelly-1",
    // For bots: taking off an upper coat is worth as much as taking off the last.
    aim: || -100 * (strength("jelly") - count("jelly")),
    hopeless: |goal| {
        // Nothing ever clears a stone or a hive, so jelly under one is out of reach, except on a belt.
        let buried = jelly_under("stone") + jelly_under("hive");
        if count("jelly") < (goal.count ?? 1) {
            `the board has too little jelly (${count("jelly")})`
        } else if count("jelly") - buried < (goal.count ?? count("jelly")) {
            `there is jelly under a ${if jelly_under("stone") > 0 { "stone" } else { "hive" }}`
        }
    },
});

fn jelly_under(solid) {
    if declared(solid) { ((cells_of("jelly") & cells_of(solid)) - conveyors()).len() } else { 0 }
}
