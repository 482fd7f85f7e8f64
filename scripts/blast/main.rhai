// Blast. Tap two or more touching cubes of one colour: they burst, and new ones fall in.
// A large group leaves a special. The goals, the score and the stars come from `classic`.
// On a board: `rocket`, `skyrocket`, `keg`, and `ball:0` for a ball of the first colour.

// A mode is a whole game. `|cells| ...` is a small function, and a tap is an array of one cell.
mode("blast", #{
    gesture: "tap", size: [9, 9], colors: 4,
    matches: false, // three in a row do not clear by themselves
    // Hints and bots need only one cell of each group, but the player may tap any.
    moves: || specials() + to_cells(groups().map(|cubes| cubes[0])),
    allows: |cells| group(cells[0]).len() >= 2,
    ghost: |cells| if cells[0] in specials() { reach(cells[0]) } else { group(cells[0]) },
    play: |cells| if cells[0] in specials() { fire(cells[0]) } else { burst(cells[0]) },
});

// ---- Cubes ----

// The special that a group leaves. A function gives the value of its last line, and an `if`
// in which nothing fits gives (), which means "none".
fn special_of(cubes) {
    if cubes.len() >= 10 { "ball" }
    else if cubes.len() >= 7 { "keg" }
    else if cubes.len() >= 5 && is_tall(cubes.to_array()) { "skyrocket" }
    else if cubes.len() >= 5 { "rocket" }
}

fn is_tall(cells) { span(cells.map(|cell| cell.y)) > span(cells.map(|cell| cell.x)) }

fn span(numbers) {
    numbers.sort();
    numbers[-1] - numbers[0]
}

// Plain gems become cubes, and each wears the mark of what its group would leave.
piece("gem", #{
    art: "blast-cube-{color}", sound: "blast-pop",
    look: |cube| {
        let special = special_of(group(cube.cell));
        if special != () { #{ art: `blast-marked-${cube.color}`, badge: `blast-mark-${special}` } }
    },
});

// Declaring a name again changes only the keys given. A cube would hide the jelly under it.
layer("jelly", #{ over: true, art: "blast-jelly-{hp}" });
goal("jelly", #{ icon: || "blast-jelly-1" });

fn burst(cell) {
    let special = special_of(group(cell));
    if special == "ball" { special = `ball:${max(colors().index_of(color_at(cell)), 0)}`; }
    if special != () { leave_behind(cell, special); }
    hit(group(cell)); // unlike `blast`, this also cracks the crates next to the group
}

// ---- Specials ----

// They have no colour, so they join no group. `blast` gives the cells that one hits.
const SPECIAL = #{ colored: false, special: true, blast: |it| reach_alone(it) };
piece("rocket", SPECIAL + #{ effect: "beam", sound: "blast-rocket" });
piece("skyrocket", SPECIAL + #{ effect: "beam", sound: "blast-rocket" });
piece("keg", SPECIAL + #{ effect: "shock", sound: "blast-keg" });
piece("ball", SPECIAL + #{
    effect: "arcs", sound: "blast-ball",
    number: 0, art: "blast-ball-red", // its number says which colour it clears
    look: |ball| #{ art: `blast-ball-${color_of(ball)}` },
});

fn color_of(ball) { colors()[ball.number % colors().len()] }

fn reach_alone(special) {
    switch special.name {
        "rocket" => row(special.cell.y),
        "skyrocket" => column(special.cell.x),
        "ball" => cells_of(color_of(special)),
        _ => square(special.cell, 1) + neighbors(neighbors(special.cell)),
    }
}

// The specials that are joined to this one, side to side.
fn cluster(cell) {
    let found = to_cells(cell);
    loop {
        let more = (neighbors(found) & specials()) - found;
        if more.is_empty() { return found; }
        found += more;
    }
}

// What a tap on a special hits. The first line that fits wins.
fn reach(at) {
    let joined = cluster(at);
    let balls = joined & cells_of("ball");
    let kegs = joined & cells_of("keg");
    if joined.len() == 1 { return reach_alone(piece_at(at)); }
    if balls.len() >= 2 { return all_cells(); }
    if balls.len() == 1 { return reach_alone(piece_at(balls[0])); }
    if kegs.len() >= 2 { return square(at, 3); }
    let cross = row(at.y) + column(at.x);
    if kegs.len() == 1 { cross + neighbors(cross) } else { cross }
}

fn fire(at) {
    let joined = cluster(at);
    if joined.len() == 1 { return blast(at, "none"); }

    let targets = reach(at);
    let balls = joined & cells_of("ball");
    if balls.len() == 1 {
        // Every cube of the ball's colour becomes a copy of its partner, and then all go off.
        let has_keg = !(joined & cells_of("keg")).is_empty();
        for cell in targets { put(cell, if has_keg { "keg" } else { pick(["rocket", "skyrocket"]) }); }
        sound("special");
        beat(300);
    }
    defuse(joined); // they have one effect together, in place of their own
    let is_round = !balls.is_empty() || (joined & cells_of("keg")).len() >= 2;
    blast(targets + joined, if is_round { "shock" } else { "beam" }, at);
}

// Bots and hints count a special in hand as most of a step toward the goal.
bots(#{ aim: || 70 * specials().len() });
