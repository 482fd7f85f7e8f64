// Merge: every block slides as far as it can, and two alike that meet become one of twice the value.
// On a board, `block:N` shows 2 to the power N, `.` is an empty cell, and blocks stop at a `#` hole.

// ---- The blocks ----

// One for each power, from 2 to 8192. Functions reach a constant as `global::TINTS`.
const TINTS = [
    "#fff3d6", "#ffdf94", "#ffb85c", "#ff9466", "#ff7b85", "#ff9ad5", "#cfa4ff",
    "#8fb8ff", "#5fdcf0", "#74e89a", "#ffd52e", "#c4f04a", "#ffffff",
];

// `#{ ... }` is a map of keys to values, and `|block| ...` is a function that gets a block.
// There is one white sprite: the `look` tints it, and writes the value on it.
piece("block", #{
    colored: false, number: 0, // it has a number: the N of `block:N`
    look: |block| #{
        tint: global::TINTS[max(block.number - 1, 0) % global::TINTS.len()],
        text: worth(block.number), text_color: "#2b1845",
    },
});

// 2 to a power. A function gives back its last value.
fn worth(power) { 1 << min(power, 50) }

fn largest() {
    let power = 0;
    for cell in cells_of("block") { power = max(power, piece_at(cell).number); }
    worth(power)
}

// ---- The moves ----

mode("merge", #{
    gesture: "direction", // a move is "left", "right", "up" or "down"
    matches: false, gravity: false, shuffles: false,
    size: [4, 4], fill: ".",
    // `lines` gives the rows or the columns, each from the edge that the blocks slide to.
    allows: |way| lines(way).some(|line| can_slide(line)),
    play: |way| {
        let record = largest();
        let made = 0;
        for line in lines(way) { made = max(made, slide(line)); }
        celebrate(made, record);
        beat(); // the slide is shown to its end, and then the new block
        add_block();
    },
});

// A line changes if some block has a gap or its like just ahead.
fn can_slide(line) {
    for place in 1..line.len() {
        let block = piece_at(line[place]); // an empty cell gives `()`, which means "nothing"
        if block == () { continue; }
        let ahead = piece_at(line[place - 1]);
        if ahead == () || ahead.number == block.number { return true; }
    }
    false
}

// Slides one line, and gives back the largest value that it made, or 0.
fn slide(line) {
    let filled = 0; // how many cells at the start of the line are taken
    let open = ();  // the power of the last block there, unless it has merged already
    let made = 0;
    for cell in line {
        let block = piece_at(cell);
        if block == () { continue; }
        if block.number == open {
            move_pieces(cell, line[filled - 1]); // the block that is landed on goes
            set_number(line[filled - 1], min(open + 1, 255));
            add_score(worth(open + 1));
            made = max(made, worth(open + 1));
            open = ();
        } else {
            move_pieces(cell, line[filled]);
            filled += 1;
            open = block.number;
        }
    }
    made
}

fn celebrate(made, record) {
    if made > record && made >= 128 {
        say(`${made}!`); // `${...}` puts a value into a text
        sound("merge-record");
    } else if made > 0 {
        sound(if made >= 32 { "merge-join-large" } else { "merge-join" });
    }
}

// `pick` and `random` follow the game's seed, so undo cannot fish for a better block.
fn add_block() {
    put(pick(empty_cells()) ?? no_cells(), if random(10) == 0 { "block:2" } else { "block:1" });
}

// The engine calls `start` and `stars` by their names. `previous()` lets other mods act too.
fn start() {
    previous();
    if occupied() != cells_of("block") { throw "a merge board may hold only `block:N`, `.` and `#`"; }
    for cell in occupied() { if piece_at(cell).number == 0 { set_number(cell, 1); } } // a bare `block`
    if count("block") == 0 { add_block(); add_block(); }
}

// ---- Winning: a level without goals goes on until nothing can slide ----

goal("block", #{
    keys: #{ count: "count" },
    label: |goal| `Make ${goal.count}`,
    icon: || "merge-goal",
    have: || largest(),
    // The best that fits is a chain of ever smaller blocks that ends in a new 4.
    hopeless: |goal| if goal.count > max(largest(), 4) * worth(all_cells().len() - 1) {
        "the board has too few cells to make that block"
    },
});

goal("score", #{ keys: #{ count: "count" }, label: || "Score", icon: || "icon-score", have: || score() });

// With a goal, the level's `stars` are the most moves allowed. Without one they are scores.
hud(#{ stars: if written_goals().is_empty() { "score" } else { "moves" } });

fn stars() {
    let marks = star_marks();
    if written_goals().is_empty() { return marks.filter(|mark| score() >= mark).len(); }
    if !won() { return 0; }
    if marks.is_empty() { 3 } else { max(marks.filter(|mark| moves_used() <= mark).len(), 1) }
}

if written_goals().is_empty() {
    widget("largest", #{ label: "Largest block", icon: "merge-goal", value: || largest() });
}

// ---- For hints and bots ----

// A board is promising when it has room, pairs that are ready to merge, and neighbours close in value.
// A corner has the fewest neighbours, so the last also keeps the largest block in one.
bots(#{ aim: || 60 * empty_cells().len() + order("left") + order("up") });

fn order(way) {
    let sum = 0;
    for line in lines(way) {
        let beside = ();    // the weight in the cell before, where a gap has 0
        let last_block = 0; // the power of the block before, across any gap
        for cell in line {
            let power = piece_at(cell)?.number ?? 0; // `?.` and `??` deal with there being no piece
            let weight = power * power * power;
            if beside != () { sum -= abs(weight - beside); }
            beside = weight;
            if power == 0 { continue; }
            if power == last_block { sum += 60; }
            last_block = power;
        }
    }
    sum
}
