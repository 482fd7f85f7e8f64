// A chameleon is a gem that takes the level's next colour after each move.
// On a board: `R:chameleon`, or `?:chameleon` for a random colour. [[spawns]] can bring more.
// The goal to catch them is `collect` with `piece = "chameleon"`.

piece("chameleon", #{
    badge: "chameleon", sound: "chameleon",
    look: |gem| #{ badge: `chameleon-${color_after(gem.color)}` }, // it shows what it will be
    on_clear: |gem| add_score(50, gem.cell),
    after_move: |gem| put(gem.cell, `${color_after(gem.color)}:chameleon`),
});

// The first colour follows the last, and any that the level does not deal.
fn color_after(color) {
    let all = colors();
    all[(all.index_of(color) + 1) % all.len()]
}
