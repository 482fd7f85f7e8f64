// The kinds of goal. `keys` is what a level writes under [[goals]], and `have` is the
// progress so far. A goal is met when `have` reaches its `count`.

// Clear gems of one colour, or pieces of one kind, or of both (`red:bomb`), by any means.
goal("collect", #{
    keys: #{ color: "color", piece: "piece instead of color", count: "count" },
    have: |goal| {
        let wanted = goal.color ?? goal.piece;
        if wanted.contains(":") { recall(`collected.${wanted}`, 0) } else { collected(wanted) }
    },
    label: |goal| `Collect ${goal.count} ${goal.color ?? in_words(goal.piece, goal.count)}`,
    icon: |goal| goal.color ?? goal.piece,
    // For bots: a special that is made is most of the way, and so is a blocker that is cracked.
    aim: |goal| {
        if goal.piece == () { return 0; }
        let kind = goal.piece.split(":")[-1];
        let worth = if kind == goal.piece { 60 } else { 20 }; // most are of another colour
        if is_special(kind) { worth * count(kind) } else { worth * (count(kind) - strength(kind)) }
    },
    hopeless: |goal| {
        for wanted in (goal.color ?? goal.piece).split(":") {
            let more = spawns_left(wanted);
            if is_special(wanted) || more == () || count(wanted) + more >= goal.count { continue; }
            if !can_spawn(wanted) { return `${wanted} never spawns, and the board starts with ${count(wanted)}`; }
            if more > 0 && wanted != "gem" { return `${wanted} spawns only ${more} times, and the board starts with ${count(wanted)}`; }
        }
    },
});

// Counting by colour and kind at once takes a hook, so that is loaded only if it is needed.
if written_goals().some(|goal| goal.values().some(|value| `${value}`.contains(":"))) {
    import "colored_pieces";
}

// A piece's name for a label: `double_bomb` gives "double bombs".
fn in_words(piece, count) {
    piece.replace("_", " ");
    piece.replace(":", " ");
    if count == 1 || piece.ends_with("s") { piece } else { piece + "s" }
}

// Reach a score.
goal("score", #{
    keys: #{ count: "count" },
    have: || score(),
    label: |goal| `Score ${goal.count}`,
    icon: || "star-full",
});
