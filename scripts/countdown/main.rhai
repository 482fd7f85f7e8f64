// A countdown is a gem with a number, which drops after each move. Clear it before it reaches 0.
// On a board: `R:countdown:9`, or `?:countdown:12` for a random colour.
//
// With these [params], more of them fall in:
//   countdown_every = 4    the moves from one to the next; without this, none do
//   countdown_start = 9    the moves that the player gets for each
//   countdown_most = 3     how many can be on the board at once

piece("countdown", #{
    number: 9,
    badge: "countdown",
    sound: "unlock",
    on_clear: |gem| add_score(100, gem.cell),
    after_move: |gem| {
        let left = max(gem.number - 1, 0);
        set_number(gem.cell, left);
        if left <= 0 {
            sound("bomb");
            lose("A countdown ran out");
        } else if left <= 3 {
            sound("tick");
        }
    },
});

// Refills are quicker when no script chooses them, so that hook is loaded only if it is needed.
if param("countdown_every", 0) > 0 {
    import "spawning";
}

// Defuse `count` countdowns, or leave none if the level gives no count.
goal("countdown", #{
    keys: #{ count: "count?" },
    have: || collected("countdown"),
    need: |goal| goal.count ?? max(collected("countdown") + count("countdown") + (spawns_left("countdown") ?? 1), 1),
    label: |goal| if goal.count == () { "Defuse every countdown" } else { `Defuse ${goal.count} countdowns` },
    icon: || "countdown",
    // For bots: the lower its number, the more it is worth to clear one.
    aim: || 2 * strength("countdown") - 60 * count("countdown"),
    hopeless: |goal| {
        let more = spawns_left("countdown");
        if more == () { return if goal.count == () { "they never stop falling in, so the goal needs a `count`" }; }
        let more_come = param("countdown_every", 0) > 0 && can_spawn("countdown");
        if !more_come && count("countdown") + more < (goal.count ?? 1) {
            `the board has too few countdowns (${count("countdown") + more}), and no more fall in (see countdown_every)`
        }
    },
});
