// The kinds of goal. `keys` is what a level writes under [[goals]], and `have` is the
// progress so far. A goal is met when `have` reaches its `count`.

// Clear gems of one colour, or pieces of one kind, by any means.
goal("collect", #{
    keys: #{ color: "color", piece: "piece instead of color", count: "count" },
    have: |goal| collected(goal.color ?? goal.piece),
    label: |goal| `Collect ${goal.count} ${goal.color ?? in_words(goal.piece, goal.count)}`,
    icon: |goal| goal.color ?? goal.piece,
    // For bots: a special that is made is most of the way, and so is a blocker that is cracked.
    aim: |goal| {
        if goal.piece == () { return 0; }
        if is_special(goal.piece) { 60 * count(goal.piece) } else { 60 * (count(goal.piece) - strength(goal.piece)) }
    },
    hopeless: |goal| {
        let wanted = goal.color ?? goal.piece;
        if !is_special(wanted) && !can_spawn(wanted) && count(wanted) < goal.count {
            `${wanted} never spawns, and the board starts with ${count(wanted)}`
        }
    },
});

// A piece's name for a label: `double_bomb` gives "double bombs".
fn in_words(piece, count) {
    piece.replace("_", " ");
    if count == 1 || piece.ends_with("s") { piece } else { piece + "s" }
}

// Reach a score.
goal("score", #{
    keys: #{ count: "count" },
    have: || score(),
    label: |goal| `Score ${goal.count}`,
    icon: || "star-full",
});
