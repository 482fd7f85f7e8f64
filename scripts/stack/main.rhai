// A triple falls down the well. Steer it, turn its colours, and match three where it lands.

// In the air a gem has no colour of its own, so it neither matches nor falls. Its number says
// which colour it will have.
piece("falling", #{
    colored: false, falls: false, number: 0,
    look: |gem| #{ art: colors()[gem.number] },
});

mode("stack", #{
    gesture: "direction", repeat: ["left", "right", "down"],
    size: [6, 13], fill: ".", shuffles: false,
    allows: |way| count("falling") == 3 && (way == "up" || way == "down" || has_room(way)),
    ghost: || landing().map(|cell, place| #{ cells: cell, art: color_of(triple()[place]) }),
    play: |way| if way == "up" { rotate(triple(), 1) } else { step(way) },
});

action("drop", #{
    label: "Drop", key: "space",
    allows: || count("falling") == 3,
    play: || { move_pieces(triple(), landing()); land(); },
});

timer("fall", #{
    every: 50,
    tick: || {
        let waited = recall("stack.waited", 0) + 50;
        remember("stack.waited", if waited < delay() { waited } else { 0 });
        if count("falling") == 0 { enter(); } else if waited >= delay() { step("down"); }
    },
});

hud(#{ moves: false, undo: false });
widget("next", #{ label: "Next", value: || recall("stack.next", []).map(|number| colors()[number]) });
widget("speed", #{ label: "Speed", value: || speed() });
bots(#{ move_time: 150 });

fn speed() { 1 + collected("gem") / 30 }
fn delay() { max(900 - 70 * speed(), 100) }
fn triple() { cells_of("falling").to_array() }
fn color_of(cell) { colors()[piece_at(cell).number] }
fn score(wave) { 10 * wave.cleared * wave.combo * speed() }

fn start() {
    previous();
    draw_next();
    enter();
}

fn draw_next() {
    remember("stack.next", [0, 0, 0].map(|| random(colors().len())));
}

fn enter() {
    let door = rectangle(width() / 2, 0, width() / 2, 2);
    if !(door & occupied()).is_empty() { return lose("The well is full"); }
    for (number, place) in recall("stack.next", []) { put(door[place], `falling:${number}`); }
    draw_next();
}

fn has_room(way) {
    triple().all(|cell| neighbor(cell, way) in empty_cells() + cells_of("falling"))
}

fn step(way) {
    if has_room(way) { move_pieces(triple(), triple().map(|cell| neighbor(cell, way))); } else { land(); }
}

fn landing() {
    let cells = triple();
    while !cells.is_empty() && neighbor(cells[-1], "down") in empty_cells() {
        cells = cells.map(|cell| neighbor(cell, "down"));
    }
    cells
}

fn land() {
    for cell in triple() { put(cell, color_of(cell)); }
}
