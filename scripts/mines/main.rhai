// Open every cell that hides no mine. A number says how many mines touch its cell.
// [params]: mines = 10

const INKS = ["#5ab0ff", "#6fd36f", "#ff6b6b", "#c08bff", "#ffb347", "#4fd8d8", "#fff", "#bbb"];

piece("cover", #{ colored: false });
piece("flag", #{ colored: false, art: "cover", badge: "flag" });
piece("mine", #{ colored: false });
piece("clue", #{
    colored: false, number: 1,
    look: |clue| #{ art: "none", text: clue.number, text_color: global::INKS[clue.number - 1] },
});

mode("mines", #{
    gesture: "tap",
    matches: false, gravity: false, size: [9, 9], fill: "cover",
    moves: || worth_trying(),
    allows: |cells| cells[0] in cells_of("cover"),
    play: |cells| open(cells[0]),
});

action("flag", #{
    gesture: "tap", control: "right_click", key: "f", free: true,
    label: "Flag", icon: "flag",
    moves: || closed(),
    play: |cells| put(cells, if cells[0] in cells_of("flag") { "cover" } else { "flag" }),
});

// Where the mines are is a secret: bots and hints play on a guess.
secret("mines.at", #{ guess: || scatter(certain_mines(), closed() - certainly_safe()) });

hud(#{ score: false, moves: false, clock: true, undo: false });
widget("mines", #{ label: "Mines", icon: "mine", value: || total() - count("flag") });

fn total() { param("mines", 10) }
fn closed() { cells_of("cover") + cells_of("flag") }

// `mines`, with more from `room` until there are enough.
fn scatter(mines, room) {
    while mines.len() < total() && !(room - mines).is_empty() { mines += pick(room - mines); }
    mines
}

fn open(cell) {
    // The mines are laid at the first tap, and away from it.
    if recall("mines.at", ()) == () { remember("mines.at", scatter(no_cells(), closed() - square(cell, 1))); }
    let mines = recall("mines.at", ());
    if cell in mines {
        put(mines, "mine");
        return lose("You opened a mine");
    }
    let ring = to_cells(cell);
    while !ring.is_empty() {
        let next = no_cells();
        for at in ring {
            let touching = (square(at, 1) & mines).len();
            if touching > 0 { put(at, `clue:${touching}`); } else { erase(at); next += square(at, 1); }
        }
        ring = next & closed();
        beat();
    }
}

// A clue with no more closed cells around it than its number has a mine in each.
fn certain_mines() {
    let closed = closed();
    let found = no_cells();
    for at in cells_of("clue") {
        let around = square(at, 1) & closed;
        if around.len() == piece_at(at).number { found += around; }
    }
    found
}

// A clue whose mines are all certain has none in its other cells.
fn certainly_safe() {
    let mines = certain_mines();
    let found = no_cells();
    for at in cells_of("clue") {
        if (square(at, 1) & mines).len() == piece_at(at).number { found += square(at, 1); }
    }
    (found & closed()) - mines
}

fn worth_trying() {
    let safe = certainly_safe() & cells_of("cover");
    if safe.is_empty() { cells_of("cover") - certain_mines() } else { safe }
}

goal("sweep", #{
    have: || all_cells().len() - closed().len() - count("mine"),
    need: || all_cells().len() - total(),
    label: || "Open the safe cells",
    icon: || "cover",
});

fn goals(written) {
    if written.is_empty() { [#{ kind: "sweep" }] } else { written }
}
