// Boxes: the keeper steps one cell, and pushes one box if the cell behind it is free.
// On a board: `keeper`, `box`, `wall`, `.`, and the layer `spot`, as in `.+spot` and `box+spot`.
// [params]: coach = false    with true, a line under the board says when a box is stuck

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
    if from.len() == 2 {
        remember("pushes", recall("pushes", 0) + 1);
        sound(if to[1] in cells_of("spot") { "boxes-home" } else { "boxes-push" });
    }
}

// The engine calls `start`, `goals` and `stars` by their names. `previous()` lets other mods act too.
fn start() {
    previous();
    let keepers = count("keeper");
    if keepers != 1 { throw `the board needs one keeper, and has ${keepers}`; }
    remember("boxes.rings", rings());
}

// ---- Winning ----

goal("boxes", #{
    label: || "Boxes home",
    icon: || "box-home",
    have: || (cells_of("box") & cells_of("spot")).len(), // `&` keeps the cells that are in both
    need: || count("box"),
    aim: || nearness(),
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
    lesson: || if param("coach", false) && !stuck().is_empty() {
        "A box is stuck: no push can bring it to a spot now. Undo takes a step back."
    },
});

// Without a `value`, a widget shows the number that is remembered under its name.
widget("pushes", #{ label: "Pushes", icon: "box" });

// ---- Looking ahead, for the coach, hints and bots ----

// An array of sets of cells: the spots, then the cells from which one push takes a box to a spot,
// then those that need two, and so on. Other boxes are ignored, so this is worked out only once.
fn rings() {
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
    rings
}

// The boxes that are in no ring: in a corner, or along a wall that has no spot.
fn stuck() {
    recall("boxes.rings", []).reduce(|boxes, ring| boxes - ring, cells_of("box"))
}

// Hints try the positions with the highest number first: few pushes to go, and the keeper near his work.
fn nearness() {
    let boxes = cells_of("box");
    let cost = 0;
    for (ring, pushes) in recall("boxes.rings", []) {
        cost += 40 * pushes * (boxes & ring).len();
        boxes -= ring;
    }
    let keeper = cells_of("keeper").first();
    let walk = 0;
    for box in cells_of("box") - cells_of("spot") {
        walk = if walk == 0 { distance(keeper, box) } else { min(walk, distance(keeper, box)) };
    }
    -cost - 5 * walk - 10000 * boxes.len() // the boxes that are left over are stuck
}
