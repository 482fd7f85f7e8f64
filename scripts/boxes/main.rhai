// The keeper steps one cell, and pushes one box if the cell behind it is free.
// On a board: `keeper`, `box`, `wall`, `.`, and the layer `spot`, as in `.+spot` and `box+spot`.

piece("wall", #{ colored: false, indestructible: true });
piece("keeper", #{ colored: false });
piece("box", #{
    colored: false,
    look: |box| if layer_at(box.cell, "spot") > 0 { #{ tint: "green" } },
});
layer("spot", #{});

mode("boxes", #{
    gesture: "direction",
    matches: false, gravity: false, fill: ".",
    allows: |way| neighbor(pushed(way)[-1], way) in empty_cells(),
    play: |way| move_pieces(pushed(way), pushed(way).map(|cell| neighbor(cell, way))),
});

hud(#{ score: false });

// The cells whose pieces a step would move: the keeper's, and that of a box in the way.
fn pushed(way) {
    let keeper = cells_of("keeper").first();
    let ahead = neighbor(keeper, way);
    if ahead in cells_of("box") { [keeper, ahead] } else { [keeper] }
}

goal("boxes", #{
    have: || (cells_of("box") & cells_of("spot")).len(),
    need: || count("box"),
    label: || "Boxes on their spots",
    icon: || "box",
});

fn goals(written) {
    if written.is_empty() { [#{ kind: "boxes" }] } else { written }
}
