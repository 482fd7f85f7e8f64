// Match-3 against an opponent, turn about. Red gems strike, and the others give you mana.
// [params]: health = 40, foe_health = 40

widget("duel.health", #{ group: "You", label: "Health", color: "red", max: param("health", 40) });
widget("duel.blue", #{ group: "You", icon: "B", color: "blue", max: 12 });
widget("duel.green", #{ group: "You", icon: "G", color: "green", max: 12 });
widget("duel.yellow", #{ group: "You", icon: "Y", color: "yellow", max: 12 });
widget("duel.foe", #{ group: "Foe", label: "Health", color: "red", max: param("foe_health", 40) });

action("fireball", #{
    label: "Fireball", icon: "R:bomb", text: "Blasts a square of nine.",
    price: #{ "duel.yellow": 8 }, gesture: "tap",
    ghost: |cells| square(cells[0], 1),
    play: |cells| blast(square(cells[0], 1)),
});
action("mend", #{
    label: "Mend", icon: "G", text: "Gives back 8 health.",
    price: #{ "duel.green": 8 },
    allows: || recall("duel.health", 0) < param("health", 40),
    play: || gain("duel.health", 8, param("health", 40)),
});
action("stir", #{
    label: "Stir", icon: "B", text: "Shuffles the board, and you go again.",
    price: #{ "duel.blue": 6 }, free: true,
    play: || shuffle_board(),
});

turn(#{
    opponent: || {
        let swaps = legal_swaps();
        if swaps.is_empty() { shuffle_board(); return false; }
        let best = swaps.reduce(|best, swap| if worth(swap) > worth(best) { swap } else { best }, swaps[0]);
        play_swap(best[0], best[1]);
    },
});

fn worth(swap) {
    let matched = matches_after_swap(swap[0], swap[1]);
    matched.len() + 2 * (matched & cells_of("red")).len()
}

fn start() {
    previous();
    remember("duel.health", param("health", 40));
    remember("duel.foe", param("foe_health", 40));
}

fn gain(key, amount, most) {
    remember(key, min(max(recall(key, 0) + amount, 0), most));
}

fn score(wave) {
    let victim = if opponents_turn() { "duel.health" } else { "duel.foe" };
    for gem in wave.pieces {
        if gem.color == "red" {
            fly("R", gem.cell, victim);
            gain(victim, -1, 999);
        } else if !opponents_turn() && gem.color in ["blue", "green", "yellow"] {
            fly(gem.color, gem.cell, `duel.${gem.color}`);
            gain(`duel.${gem.color}`, 1, 12);
        }
    }
    if recall("duel.health", 0) == 0 { lose("You were defeated"); }
    previous()
}

goal("defeat", #{
    have: || param("foe_health", 40) - recall("duel.foe", 0),
    need: || param("foe_health", 40),
    label: || "Defeat the foe",
    icon: || "R",
});

fn goals(written) {
    if written.is_empty() { [#{ kind: "defeat" }] } else { written }
}
