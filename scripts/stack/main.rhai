// Stack. A triple falls down the well: steer it, turn its colours, and line up three where it lands.
// [params]: speed = 1, the speed at the start. On a board: `R:treasure`.
// In a level with goals, `stars` are the most triples that may be used; otherwise they are scores.

const TICK = 50;   // milliseconds
const GRACE = 450; // for this long, a triple that has touched down can still be moved

shape("diagonal", ["X..", ".X.", "..X"]);

// In the air a gem has no colour of its own, so it cannot match. Its number says which it will have.
piece("falling", #{
    colored: false, blastable: false, number: 0, art: "stack-frame",
    look: |gem| #{ art: color_of(gem.cell), badge: "stack-frame" },
});
fn triple() { cells_of("falling").to_array() } // from the top down
fn color_of(cell) { colors()[piece_at(cell).number % colors().len()] }

// ---- Steering ----

mode("stack", #{
    gesture: "direction", repeat: ["left", "right", "down"],
    size: [6, 13], fill: ".", shuffles: false,
    gravity: false, // the engine's would refill the well; see `after_wave` below
    moves: || if count("falling") == 3 { ["up"] } else { [] }, // bots only turn it, and then use `send`
    allows: |way| count("falling") == 3 && has_room(way),
    ghost: || shadow(triple()),
    play: |way| if way == "up" { turn_colors() } else { step(way) },
});
action("drop", #{
    label: "Drop", icon: "stack-drop", key: "space",
    allows: || count("falling") == 3,
    play: || land(landing(triple())),
});
// For the mouse: a click sends the triple down a column, and a click on the triple turns it.
action("send", #{
    label: "Drop there", icon: "stack-send", control: "click", gesture: "tap",
    moves: || (within_reach() - cells_of("falling")).to_array().map(|it| [cell(it.x, 0) ?? it]),
    allows: |cells| !(column(cells[0].x) & within_reach()).is_empty(),
    ghost: |cells| shadow(moved_to(cells[0].x)),
    play: |cells| if cells[0] in triple() { turn_colors() } else { land(landing(moved_to(cells[0].x))) },
});

fn turn_colors() { rotate(triple(), 1); sound("stack-turn"); }
fn room() { empty_cells() + cells_of("falling") }
fn has_room(way) { triple().all(|cell| neighbor(cell, way) in room()) }
fn moved_to(x) { triple().map(|it| cell(x, it.y)) }

// The cells that the foot of the triple can slide to, left and right.
fn within_reach() {
    let found = cells_of("falling") & shifted(cells_of("falling"), 0, 2);
    let open = room() & shifted(room(), 0, 1) & shifted(room(), 0, 2) & row(found.first()?.y ?? -1);
    for x in 1..width() { found += neighbors(found) & open; }
    found
}

fn step(way) {
    move_pieces(triple(), triple().map(|cell| neighbor(cell, way)));
    if way == "down" { remember("stack.waited", 0); }
}

// Where three cells come to rest if they fall straight down.
fn landing(cells) {
    while !cells.is_empty() && neighbor(cells[-1], "down") in empty_cells() {
        cells = cells.map(|cell| neighbor(cell, "down"));
    }
    cells
}

fn shadow(cells) { landing(cells).map(|cell, place| #{ cells: cell, art: color_of(triple()[place]) }) }

// ---- Falling ----

timer("fall", #{ every: TICK, tick: || {
    if count("falling") != 3 { return lose("The well is full"); }
    let waited = recall("stack.waited", 0) + global::TICK;
    remember("stack.waited", waited);
    if has_room("down") {
        if waited >= 4000 / (speed() + 4) { step("down"); }
    } else if waited >= global::GRACE {
        land(triple());
    }
} });

fn speed() { param("speed", 1) + collected("gem") / 24 }

fn land(cells) {
    move_pieces(triple(), cells);
    for cell in cells { put(cell, color_of(cell)); }
    sound("stack-land");
    remember("stack.triples", recall("stack.triples", 0) + 1);
    beat();
    enter();
}

// The next triple enters at once, so that no key press finds the well without one.
fn enter() {
    let door = rectangle((width() - 1) / 2, 0, (width() - 1) / 2, 2) & empty_cells();
    if count("falling") > 0 || door.len() < 3 { return; }
    for (number, place) in recall("stack.next", []) { put(door[place], `falling:${number}`); }
    remember("stack.next", [0, 0, 0].map(|| random(colors().len())));
    remember("stack.waited", 0);
}

fn start() {
    previous();
    remember("stack.next", [0, 0, 0].map(|| random(colors().len())));
    enter();
}

// After each wave, what is left sinks to the bottom of its column. That may clear the way in.
turn(#{ after_wave: || {
    for line in lines("down") {
        let heap = line.filter(|cell| cell !in room());
        move_pieces(heap, line.extract(0, heap.len()));
    }
    enter();
} });

fn after_move() { previous(); if count("falling") != 3 { lose("The well is full"); } }

// ---- Scores and goals ----

fn special_for(m) { () } // `classic` would leave specials behind

fn score(wave) {
    if speed() > recall("stack.speed", param("speed", 1)) { say("Faster!"); sound("stack-faster"); }
    remember("stack.speed", speed());
    10 * wave.cleared * wave.combo * speed()
}

piece("treasure", #{ badge: "stack-setting", sound: "collect" });
goal("treasure", #{
    have: || collected("treasure"), need: || max(collected("treasure") + count("treasure"), 1),
    label: || "Dig out the treasure", icon: || "stack-treasure",
    // For bots: each piece that lies on a treasure is a step away from it.
    aim: || cells_of("treasure").to_array().reduce(|sum, it| sum - 20 * depth(it), 0),
});
fn depth(it) { (rectangle(it.x, 0, it.x, it.y - 1) - room()).len() }

fn stars() {
    if written_goals().is_empty() { return previous(); }
    if won() { max(3 - star_marks().filter(|most| recall("stack.triples", 0) > most).len(), 1) } else { 0 }
}

hud(#{ moves: false, undo: false, stars: if written_goals().is_empty() { "score" } else { "other" } });
widget("stack.next", #{ label: "Next", value: || recall("stack.next", []).map(|number| colors()[number]) });
widget("stack.speed", #{ label: "Speed", icon: "stack-speed", value: || speed() });
widget("stack.triples", #{ label: "Triples", icon: "stack-drop" });

// Bots like to land a triple, to keep the columns low, and to put gems beside their own colour.
bots(#{ move_time: 200, aim: || {
    let heights = lines("down").map(|line| (to_cells(line) - room()).len());
    60 * recall("stack.triples", 0) + 5 * groups().len() - heights.reduce(|sum, it| sum + it * it, 0) / 2
} });
