// A double bomb clears the 3x3 around it and leaves an ember, which falls and does so again.
// On a board: `R:double_bomb`, or `?:double_bomb` for a random colour.
// The goal to set them off is `collect` with `piece = "double_bomb"`.
//
// [params]:
//   double_bomb_matches = true    whether an L, T or + makes one, in place of a bomb

piece("double_bomb", #{
    special: true, badge: "double-bomb", sound: "bomb",
    blast: |gem| square(gem.cell, 1),
    on_clear: |gem| {
        leave_behind(gem.cell, "ember");
        add_collected("bomb", 1); // so that a goal of bombs can still be met
    },
});

piece("ember", #{ colored: false, sound: "ember", blast: |ember| square(ember.cell, 1) });

turn(#{ after_wave: || {
    previous();
    if count("ember") > 0 { blast("ember", "none"); }
} });

fn special_for(m) {
    let usual = previous();
    if usual == "bomb" && param("double_bomb_matches", true) { "double_bomb" } else { usual }
}

// It pairs with a line or a bomb as a bomb does, and still leaves its ember.
fn combine(pair) {
    let other = if pair.first.name == "double_bomb" { pair.second.name }
        else if pair.second.name == "double_bomb" { pair.first.name };
    let at = pair.cell;
    if other == "row" || other == "column" {
        defuse(pair.cells);
        blast(rectangle(0, at.y - 1, width(), at.y + 1) + rectangle(at.x - 1, 0, at.x + 1, height()), "beam");
    } else if other == "bomb" || other == "double_bomb" {
        defuse(pair.cells);
        blast(square(at, 2), "shock");
    } else {
        previous();
    }
}
