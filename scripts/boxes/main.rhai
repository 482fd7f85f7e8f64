// Boxes: the keeper steps one cell, and pushes one box if the cell behind it is free.
// On a board: `keeper`, `box`, `wall`, `.`, and the layer `spot`, as in `.+spot` and `box+spot`.

// ---- The pieces ----

// `#{ ... }` is a map of keys to values, and `|box| ...` is a function that gets a box.
// A `look` chooses a sprite from the state of the game. If it gives nothing, the usual one is drawn.
piece("box", #{
    colored: false,
    look: |box| if box.cell in cells_of("spot") { #{ art: "box-home" } },
});
piece("keeper", #{
    colored: false, art: "keeper-down",
    look: |keeper| #{ art: "keeper-" + recall("boxes.facing", "down") },
});
piece("wall", #{
    colored: false, indestructible: true, art: "boxes-wall",
    look: |wall| if neighbor(wall.cell, "down") !in cells_of("wall") { #{ art: "boxes-wall-front" } },
});
layer("spot", #{});

// ---- The moves ----

mode("boxes", #{
    gesture: "direction", // a move is "left", "right", "up" or "down"
    repeat: true,         // a key that is held keeps him walking
    matches: false, gravity: false, shuffles: false, fill: ".",
    allows: |way| neighbor(movers(way)[-1], way) in empty_cells(), // [-1] is an array's last item
    play: |way| step(way),
});

// The cells whose pieces a step would move: the keeper's, and that of a box in his way.
// A function gives back its last value.
fn movers(way) {
    let keeper = cells_of("keeper").first();
    let ahead = neighbor(keeper, way);
    if ahead in cells_of("box") { [keeper, ahead] } else { [keeper] }
}

fn step(way) {
    let from = movers(way);
    let to = from.map(|cell| neighbor(cell, way));
    // What is remembered is part of the game, so undo and saves need no code here.
    remember("boxes.facing", way);
    move_pieces(from, to);
    if from.len() == 1 { return; }
    remember("boxes.pushes", recall("boxes.pushes", 0) + 1);
    sound(if to[1] in cells_of("spot") { "boxes-home" } else { "boxes-push" });
}

// The engine calls `start`, `goals` and `stars` by their names. `previous()` lets other mods act too.
fn start() {
    previous();
    let keepers = count("keeper");
    if keepers != 1 { throw `the board needs one keeper, and has ${keepers}`; }
    measure_floor();
}

// ---- Winning ----

goal("boxes", #{
    label: || "Push every box home",
    icon: || "box-home",
    have: || (cells_of("box") & cells_of("spot")).len(), // `&` keeps the cells that are in both
    need: || count("box"),
    aim: || -40 * pushes_to_go() - 10000 * stuck().len(), // hints try the highest first
    // With these two the solver has far fewer positions to try.
    stuck: || !stuck().is_empty(),
    moves_needed: || pushes_to_go(),
    hopeless: || {
        if count("box") > count("spot") { return "there are more boxes than spots"; }
        for box in stuck() { return `no push can bring the box at ${box.x},${box.y} to a spot`; }
    },
});

// A level that writes no goal gets this one.
fn goals(written) {
    if written.is_empty() { [#{ kind: "boxes" }] } else { written }
}

// The level's `stars` are numbers of moves: a star for each one kept to, and at least one.
fn stars() {
    if !won() { return 0; }
    let marks = star_marks();
    if marks.is_empty() { 3 } else { max(marks.filter(|mark| moves_used() <= mark).len(), 1) }
}

// ---- Beside the board ----

hud(#{
    score: false,
    lesson: || if !stuck().is_empty() {
        "A box is stuck: no push can bring it to a spot now. Undo takes a step back."
    },
});

widget("pushes", #{ label: "Pushes", icon: "keeper-right", value: || recall("boxes.pushes", 0) });
widget("to_go", #{
    label: "Pushes to go, at least", icon: "box",
    value: || if stuck().is_empty() { pushes_to_go() } else { "A box is stuck" },
});
widget("par", #{
    label: "Three stars", icon: "star-full",
    value: || if !star_marks().is_empty() { `Within ${star_marks()[-1]} moves` }, // no value hides it
});

// ---- Looking ahead, for the HUD, hints and bots ----

// These are only shown. If bots heeded them, a walk in a circle would seem to lead somewhere new.
bots(#{ ignore: ["boxes.facing", "boxes.pushes"] });

// The rings are the spots, then the cells from which one push takes a box to a spot, then those that
// need two, and so on. A cell in no ring is a trap: a corner, or along a wall that has no spot.
fn measure_floor() {
    let floor = all_cells() - cells_of("wall");
    let ring = cells_of("spot") & floor;
    let unseen = floor - ring;
    let rings = [];
    while !ring.is_empty() {
        rings.push(ring);
        let next = no_cells();
        for by in [[1, 0], [-1, 0], [0, 1], [0, -1]] {
            // The box comes from one cell away, and the keeper needs floor beyond that.
            next += shifted(ring, by[0], by[1]) & shifted(floor, -by[0], -by[1]);
        }
        ring = next & unseen;
        unseen -= ring;
    }
    remember("boxes.rings", rings);
    remember("boxes.traps", unseen);
}

fn traps() { recall("boxes.traps", no_cells()) }
fn stuck() { cells_of("box") & traps() }

// The number of each box's ring, added up.
fn pushes_to_go() {
    let boxes = cells_of("box");
    let sum = 0;
    for (ring, pushes) in recall("boxes.rings", []) { sum += pushes * (boxes & ring).len(); }
    sum
}
