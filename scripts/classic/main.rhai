// The stock match-3 rules. Save this file while the game runs, and your change
// applies from the next move. docs/modding.md is the tutorial.

import "specials"; // what each special, and each pair of them, clears
import "goals";    // the kinds of goal that a level can set

// The special that a match leaves behind, or () for none. The first line that fits wins.
fn special_for(m) {
    if m.longest >= 5 { return "prism"; }
    if m.crossed { return "bomb"; }
    if m.longest == 4 && m.horizontal { return "column"; }
    if m.longest == 4 { return "row"; }
    ()
}

// The points for one wave. `combo` is 1 in a move's first wave, 2 in the next, and so on.
fn score(wave) {
    10 * wave.cleared * wave.combo
}

// A star for each of the level's `stars` scores that is reached, and at least one for a win.
fn stars() {
    let marks = star_marks();
    if marks.is_empty() { return if won() { 3 } else { 0 }; }
    let reached = marks.filter(|mark| score() >= mark).len();
    if won() { max(reached, 1) } else { reached }
}
