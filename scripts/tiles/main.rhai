// What PopStar and SameGame share. The scoring is in their own mods.

piece("gem", #{ art: "star-{color}", sound: "pop" });

// Clear the board, or all of one `color`. `leave` tiles may stay.
goal("clear", #{
    keys: #{ color: "color?", leave: "number?" },
    have: |goal| gone(goal.color),
    need: |goal| {
        let standing = if goal.color == () { tiles_left() } else { count(goal.color) };
        max(gone(goal.color) + standing - (goal.leave ?? 0), 0)
    },
    label: |goal| {
        let tiles = if goal.color == () { "tiles" } else { goal.color };
        if (goal.leave ?? 0) > 0 { `Clear all but ${goal.leave} ${tiles}` } else { `Clear all ${tiles}` }
    },
    icon: |goal| goal.color ?? "icon-grid",
});

// Clear some tiles of one colour, or pieces of one kind.
goal("collect", #{
    keys: #{ color: "color", piece: "piece instead of color", count: "count" },
    have: |goal| collected(goal.color ?? goal.piece),
    label: |goal| `Collect ${goal.count} ${goal.color ?? goal.piece}`,
    icon: |goal| goal.color ?? goal.piece,
    hopeless: |goal| {
        let wanted = goal.color ?? goal.piece;
        if !is_special(wanted) && count(wanted) < goal.count { `the board has only ${count(wanted)} ${wanted}` }
    },
});

// Reach a score. It is judged at the end of the board, so the bonus counts.
goal("score", #{
    keys: #{ count: "count" },
    at_end: true,
    have: || score(),
    label: |goal| `Score ${goal.count}`,
    icon: || "star-full",
});

fn gone(color) { collected(color ?? "gem") }

fn tiles_left() { count("gem") }

// A star for each of the level's `stars` scores that is reached, and at least one for a win.
fn stars() {
    let marks = star_marks();
    if marks.is_empty() { return if won() { 3 } else { 0 }; }
    let reached = marks.filter(|mark| score() >= mark).len();
    if won() { max(reached, 1) } else { reached }
}
