// Every block slides as far as it can, and two alike that meet become one of twice the value.
// On a board, `block:N` shows 2 to the power N.

const TINTS = [
    "#f3e9d2", "#f0d9a8", "#f4b26b", "#f08d52", "#ee6f57", "#e5484d",
    "#f2cf4a", "#8fce5a", "#3fb8a0", "#4a9be8", "#8f6be8", "#e060c0",
];

piece("block", #{
    colored: false, number: 1,
    look: |block| #{
        tint: global::TINTS[min(max(block.number, 1), global::TINTS.len()) - 1],
        text: worth(block.number),
    },
});

mode("merge", #{
    gesture: "direction", // a move is "left", "right", "up" or "down"
    matches: false, gravity: false,
    size: [4, 4], fill: ".",
    allows: |way| lines(way).some(|line| can_slide(line)),
    play: |way| {
        for line in lines(way) { slide(line); }
        beat(); // the slide is shown to its end, and then the new block
        add_block();
    },
});

fn start() {
    previous();
    if count("block") == 0 { add_block(); add_block(); }
}

fn worth(power) { 1 << min(power, 62) }

fn add_block() {
    put(pick(empty_cells()) ?? no_cells(), if random(10) == 0 { "block:2" } else { "block:1" });
}

// `line` starts at the edge that the blocks slide to.
fn can_slide(line) {
    for place in 1..line.len() {
        let block = piece_at(line[place]);
        let ahead = piece_at(line[place - 1]);
        if block != () && (ahead == () || ahead.number == block.number) { return true; }
    }
    false
}

fn slide(line) {
    let filled = 0; // how many cells at the start of the line are taken
    let open = ();  // the number of the last block there, unless it has merged already
    for cell in line {
        let block = piece_at(cell);
        if block == () { continue; }
        if block.number == open {
            move_pieces(cell, line[filled - 1]);
            set_number(line[filled - 1], open + 1);
            add_score(worth(open + 1));
            open = ();
        } else {
            move_pieces(cell, line[filled]);
            filled += 1;
            open = block.number;
        }
    }
}

fn highest() {
    cells_of("block").to_array().reduce(|best, cell| max(best, worth(piece_at(cell).number)), 0)
}

goal("block", #{
    keys: #{ count: "count" },
    have: || highest(),
    label: |goal| `Make ${goal.count}`,
    icon: || "block",
});

bots(#{ aim: || 20 * empty_cells().len() });
