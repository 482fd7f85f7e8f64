// Sand lies under a piece and hides what is beneath. Each time that piece is cleared, some goes.
// On a board: `sand`, `sand:2` or `sand:3` under a random gem, or `R+sand` under a red one.

layer("sand", #{
    art: "sand-{hp}", // sand-1.svg to sand-3.svg, by the depth that is left
    sound: "sand",
    on_hit: |sand| add_score(20, sand.cell),
});

// Dig the sand out of `count` cells, or out of all of them if the level gives no count.
goal("sand", #{
    keys: #{ count: "count?" },
    have: || collected("sand"),
    need: |goal| goal.count ?? max(collected("sand") + count("sand"), 1),
    label: |goal| if goal.count == () { "Dig away all the sand" } else { `Dig away ${goal.count} sand` },
    icon: || "sand",
    // For bots: the top of deep sand is worth as much as the bottom.
    aim: || -100 * (strength("sand") - count("sand")),
    hopeless: |goal| {
        if count("sand") < (goal.count ?? 1) {
            `the board has too little sand (${count("sand")})`
        } else if count("sand") - out_of_reach().len() < (goal.count ?? count("sand")) {
            "there is sand under a stone or a hive"
        }
    },
});

fn out_of_reach() {
    let cells = no_cells();
    for solid in ["stone", "hive"] {
        if declared(solid) { cells += cells_of(solid); }
    }
    (cells & cells_of("sand")) - conveyors() // a belt carries them off
}
