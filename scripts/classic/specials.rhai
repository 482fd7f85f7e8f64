// The specials. `blast` gives the cells that one hits when it is cleared.

piece("row", #{
    special: true, badge: "row", sound: "line", effect: "beam",
    blast: |gem| row(gem.cell.y),
});

piece("column", #{
    special: true, badge: "column", sound: "line", effect: "beam",
    blast: |gem| column(gem.cell.x),
});

piece("bomb", #{
    special: true, badge: "bomb", sound: "bomb", effect: "shock",
    blast: |gem| square(gem.cell, 1), // 1 cell each way: 3x3
});

// A prism has no colour, and being `wild` it swaps with any gem. That swap is in
// `combine` below; this blast is for when another special hits it.
piece("prism", #{
    colored: false, gem: true, special: true, wild: true, sound: "prism", effect: "arcs",
    blast: || commonest_color(), // a colour stands for every gem of it
});

// Two specials, or a prism and a gem, have been swapped. `pair.cell` is the cell dragged to.
// For a pair that is not named here, each of the two fires its own blast.
fn combine(pair) {
    let a = pair.first;
    let b = pair.second;
    if a.name == "prism" { return with_prism(a, b); }
    if b.name == "prism" { return with_prism(b, a); }

    let lines = 0;
    let bombs = 0;
    for name in [a.name, b.name] {
        if name == "row" || name == "column" { lines += 1; }
        if name == "bomb" { bombs += 1; }
    }
    if lines + bombs < 2 { return; }

    defuse(pair.cells); // the pair has one effect together, in place of their own two
    let at = pair.cell;
    if lines == 2 {
        blast(row(at.y) + column(at.x), "beam");
    } else if lines == 1 {
        blast(rectangle(0, at.y - 1, width(), at.y + 1) + rectangle(at.x - 1, 0, at.x + 1, height()), "beam");
    } else {
        blast(square(at, 2), "shock");
    }
}

fn with_prism(prism, other) {
    defuse(prism.cell);
    if other.name == "prism" {
        defuse(other.cell);
        blast(all_cells(), "shock");
    } else if other.color != () {
        if other.special {
            // Every gem of the colour becomes that special, and so fires when it is hit.
            for cell in cells_of(other.color) & (cells_of("gem") + specials()) {
                put(cell, other.name);
                beat(10); // they turn one after another
            }
        }
        blast(other.color, "arcs", prism.cell);
    }
}
