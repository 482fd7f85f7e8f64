// A chest covers 2x2 cells, and takes one hit from each match next to it and from each blast.
// On a board: `chest` in each of its four cells, or `chest:7` for one that takes seven hits.

piece("chest", #{
    colored: false, movable: false, falls: false, brittle: true,
    size: [2, 2], hp: 4,
    sound: "chest-hit",
    // Its lock shows the hits that are left, and the lid lifts before the last.
    look: |chest| #{ art: if chest.hp == 1 { "chest-ajar" } else { "chest" }, text: chest.hp },
    on_hit: |chest| add_score(30, chest.cell),
    on_clear: |chest| { add_score(300, chest.cell); sound("chest-open"); },
});

// Open `count` chests, or all of them if the level gives no count.
goal("chests", #{
    keys: #{ count: "count?" },
    have: || collected("chest"),
    need: |goal| goal.count ?? max(collected("chest") + count("chest"), 1),
    label: |goal| if goal.count == 1 { "Open a chest" } else { `Open ${goal.count ?? "all the"} chests` },
    icon: || "chest",
    // For bots: each hit is worth as much as the last.
    aim: || -100 * (strength("chest") - count("chest")),
    hopeless: |goal| {
        if count("chest") < (goal.count ?? 1) { `the board has too few chests (${count("chest")})` }
    },
});
