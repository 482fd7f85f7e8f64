// Tap a group of two or more, and new gems fall in. A large group leaves a special, which
// goes off when it is tapped. The goals and the stars come from `classic`.

mode("blast", #{
    gesture: "tap",
    matches: false, size: [9, 9], colors: 4,
    moves: || specials() + to_cells(groups().map(|group| group[0])),
    allows: |cells| group(cells[0]).len() >= 2,
    ghost: |cells| group(cells[0]),
    play: |cells| tap(cells[0]),
});

// Each gem wears the badge of the special that its group would leave.
piece("gem", #{
    look: |gem| {
        let special = special_of(group(gem.cell).len());
        if special != () { #{ badge: special } }
    },
});

piece("rocket", #{ colored: false, special: true, effect: "beam", sound: "line", blast: |it| row(it.cell.y) });
piece("keg", #{ colored: false, special: true, effect: "shock", sound: "bomb", blast: |it| square(it.cell, 1) });
piece("ball", #{ colored: false, special: true, effect: "arcs", sound: "prism", blast: || commonest_color() });

fn special_of(size) {
    if size >= 9 { "ball" } else if size >= 7 { "keg" } else if size >= 5 { "rocket" }
}

fn tap(cell) {
    if cell in specials() { return hit(cell); }
    let special = special_of(group(cell).len());
    if special != () { leave_behind(cell, special); }
    hit(group(cell));
}
