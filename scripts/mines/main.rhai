// Mines: open every cell that hides no mine. A clue says how many mines touch its cell.
// A board gives the field's shape with `.` and `#`. It may also hide each `mine` itself.
// [params]: mines = 10    how many are laid at random, if the board has none

import "clues" as clues; // clues.rhai works out what the clues prove, for hints and bots

// ---- The pieces ----

const INKS = ["#6cbcff", "#6fe08a", "#ff7a7a", "#d0a0ff", "#ffb84d", "#52e5e0", "#ffffff", "#c4c4d0"];

// `#{ ... }` is a map of keys to values, and `|clue| ...` is a function that gets a clue.
piece("cover", #{ colored: false });
piece("flag", #{ colored: false, art: "cover", badge: "flag" });
piece("wrong_flag", #{ colored: false, art: "flag-wrong" });
piece("mine", #{ colored: false });
piece("fatal_mine", #{ colored: false, art: "mine-fatal" });
piece("clue", #{
    colored: false, number: 0,
    look: |clue| #{ text: clue.number, text_color: global::INKS[clue.number - 1] },
});

// A function gives back its last value. Sets of cells have `+`, `-`, and `&` for those in both.
fn closed() { cells_of("cover") + cells_of("flag") }
fn total() { recall("mines.total", 0) }

// The engine calls `start`, `goals` and `stars` by their names. `previous()` lets other mods act too.
fn start() {
    previous();
    let written = cells_of("mine");
    let mines = if written.is_empty() { param("mines", 10) } else { written.len() };
    let cells = all_cells().len();
    if mines < 1 || mines >= cells { throw `${cells} cells can hide 1 to ${cells - 1} mines, not ${mines}`; }
    // What is remembered is part of the game, so saves and replays need no code here.
    remember("mines.total", mines);
    if !written.is_empty() { remember("mines.at", written); }
    put(all_cells(), "cover");
}

// ---- The moves ----

mode("mines", #{
    gesture: "tap", // a move is an array of one cell
    matches: false, gravity: false, shuffles: false, size: [9, 9], fill: "cover",
    allows: |tap| !opened_by(tap[0]).is_empty(),
    ghost: |tap| opened_by(tap[0]),                // lit under the pointer
    moves: || clues::worth_opening() & cells_of("cover"), // hints and bots choose among these
    play: |tap| open(opened_by(tap[0])),
});

// A second kind of move, on the other mouse button.
action("flag", #{
    gesture: "tap", control: "right_click", key: "f", free: true,
    label: "Flag", icon: "flag",
    allows: |tap| tap[0] in closed(),
    moves: || clues::worth_flagging(),
    play: |tap| {
        put(tap, if tap[0] in cells_of("flag") { "cover" } else { "flag" });
        sound("mines-flag");
    },
});

// A tap opens a cover, or all the covers around a clue that has as many flags as its number.
fn opened_by(cell) {
    let around = square(cell, 1);
    if cell in cells_of("clue") && (around & cells_of("flag")).len() == piece_at(cell).number {
        return around & cells_of("cover");
    }
    cells_of("cover") & cell
}

fn open(cells) {
    if recall("mines.at", ()) == () { lay_mines(cells.first()); } // `()` means "nothing"
    let mines = recall("mines.at", ());
    if !(cells & mines).is_empty() { return explode(cells & mines, mines); }

    // A cell that touches no mine opens its neighbours too, so an area opens ring by ring.
    let rings = 0;
    while !cells.is_empty() {
        let next = no_cells();
        for cell in cells {
            let touching = (square(cell, 1) & mines).len();
            if touching > 0 { put(cell, `clue:${touching}`); } else { erase(cell); next += square(cell, 1); }
        }
        cells = next & closed();
        if rings == 0 { sound(if cells.is_empty() { "mines-open" } else { "mines-area" }); }
        rings += 1;
        if rings <= 5 { beat(); } // shows these edits before the next; a large area must not drag
    }
    if closed() == mines { put(mines, "flag"); } else { clues::study(); }
}

// The mines are laid at the first tap, and away from it: not even next to it, if there is room.
fn lay_mines(first) {
    let room = all_cells() - square(first, 1);
    if room.len() < total() { room = all_cells() - first; }
    remember("mines.at", clues::some_of(room, total()));
}

fn explode(fatal, mines) {
    put(fatal, "fatal_mine");
    sound("mines-blast");
    beat(400);
    put(mines & cells_of("cover"), "mine");
    put(cells_of("flag") - mines, "wrong_flag");
    beat(900); // time to see what went wrong
    lose("You opened a mine");
}

// Hints and bots never see where the mines are. They play on a guess.
secret("mines.at", #{ guess: || clues::guess() });

// ---- Winning ----

goal("sweep", #{
    label: || "Safe cells opened",
    icon: || "cover",
    have: || empty_cells().len() + count("clue"),
    need: || all_cells().len() - total(),
});

// A level that writes no goal gets this one.
fn goals(written) {
    if written.is_empty() { [#{ kind: "sweep" }] } else { written }
}

// The level's `stars` are seconds: a star for each one kept to, and at least one.
fn marks_kept() { star_marks().filter(|seconds| elapsed() <= 1000 * seconds) }

fn stars() {
    if !won() { 0 } else if star_marks().is_empty() { 3 } else { max(marks_kept().len(), 1) }
}

// ---- Beside the board ----

hud(#{ score: false, moves: false, clock: true, undo: false, stars: "other" });

widget("mines", #{ label: "Mines left", icon: "mine", value: || total() - count("flag") });
widget("par", #{
    label: "Three stars", icon: "star-full",
    value: || if !star_marks().is_empty() { "Within " + as_time(star_marks()[-1]) }, // `()` hides it
});

fn as_time(seconds) { `${seconds / 60}:${seconds % 60 / 10}${seconds % 10}` }
