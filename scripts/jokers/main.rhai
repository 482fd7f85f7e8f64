// A joker stands for any colour in a run, and may be in runs of two colours at once.
// On a board: `joker`. [[spawns]] can bring more.
// The goal to play them is `collect` with `piece = "joker"`.

piece("joker", #{
    colored: false, gem: true, joker: true,
    sound: "joker",
    on_clear: |joker| add_score(30, joker.cell),
});

// A joker has no colour to give to a prism, so the prism fires as it does when a blast hits it.
fn combine(pair) {
    if pair.first.name != "joker" && pair.second.name != "joker" { previous(); }
}
