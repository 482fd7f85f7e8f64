// Stars by score. Any mod can use this, with `import "assets/scripts/stars";`.

hud(#{ stars: "score" });

// A star for each of the level's `stars` scores that is reached, and at least one for a win.
fn stars() {
    let marks = star_marks();
    if marks.is_empty() { return if won() { 3 } else { 0 }; }
    let reached = marks.filter(|mark| score() >= mark).len();
    if won() { max(reached, 1) } else { reached }
}
