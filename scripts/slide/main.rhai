// The sliding picture puzzle.

piece("tile", #{ sound: "slide" });

hud(#{ score: false, clock: true });

// It is won when every tile is in its place, which leaves the gap last.
goal("picture", #{
    have: || tiles_home(),
    need: || pieces_left(),
    aim: || -200 * tiles_distance(), // for bots: nearer is better, even before a tile is home
    label: || "Tiles in place",
    icon: || "icon-picture",
});

fn goals(written) {
    if written.is_empty() { [#{ kind: "picture" }] } else { written }
}

// The level's `stars` are numbers of moves: a star for each one kept to, and at least one.
fn stars() {
    if !won() { return 0; }
    let marks = star_marks();
    if marks.is_empty() { 3 } else { max(marks.filter(|mark| moves_used() <= mark).len(), 1) }
}
