// Water lies under the pieces for good. A match or a blast that clears a piece on water floods
// the other cells that it clears. Jelly, sand and the like must be gone from a cell first.
// On a board: `water` under a random gem, or `R+water` under a red one.

layer("water", #{
    indestructible: true,
    on_match: |water| splash(water),
    on_blast: |water| splash(water),
});

fn splash(water) {
    // A special that goes off on water floods all that its wave clears.
    let cells = if water.cell in specials() { occupied() } else { water.hit_by };
    remember("water.splashed", recall("water.splashed", no_cells()) + cells);
    remember("water.is_due", 1); // a whole number keeps `score` quick in all other waves
}

// The water flows here, because the cleared pieces have gone and the rest are yet to fall.
fn score(wave) {
    let points = previous() ?? 0;
    if recall("water.is_due", 0) == 0 { return points; }

    let flooded = (recall("water.splashed", no_cells()) & (wave.cells + empty_cells())) - underlaid();
    remember("water.splashed", ());
    remember("water.is_due", ());
    if !flooded.is_empty() {
        add_layer(flooded, "water");
        sound("water");
    }
    points + 30 * flooded.len()
}

// The cells that are still to flood. Nothing ever clears a stone or a hive, so theirs do not count,
// unless a belt carries them off.
fn dry() {
    let cells = all_cells() - cells_of("water");
    for solid in ["stone", "hive"] {
        if declared(solid) { cells -= cells_of(solid) - conveyors(); }
    }
    cells
}

// The cells that have a neighbour on every side.
fn inland() {
    let all = all_cells();
    all.shifted(1, 0) & all.shifted(-1, 0) & all.shifted(0, 1) & all.shifted(0, -1)
}

// Have water in `count` cells, or in all of them if the level gives no count.
goal("water", #{
    keys: #{ count: "count?" },
    have: || count("water"),
    need: |goal| goal.count ?? count("water") + dry().len(),
    label: |goal| if goal.count == () { "Flood the board" } else { `Flood ${goal.count} cells` },
    icon: || "water-drop",
    // For bots: cells on the rim are the hardest to flood, and specials reach them.
    aim: || 200 * (specials().len() - (dry() - inland()).len()),
    hopeless: |goal| {
        let room = count("water") + dry().len();
        if count("water") == 0 {
            "the board has no water to spread"
        } else if room < (goal.count ?? 0) {
            `the board has room for only ${room} cells of water`
        }
    },
});
