piece("rover", #{ colored: false, art: "acorn" });
piece("rock", #{ colored: false, art: "stone" });

mode("rover", #{
    gesture: "direction",
    matches: false, gravity: false, shuffles: false, size: [6, 6], fill: ".",
    allows: |way| neighbor(here(), way) in empty_cells(),
    play: |way| walk_to(neighbor(here(), way)),
});

action("mark", #{ free: true, play: || remember("rover.mark", here()) });
action("back", #{
    allows: || recall("rover.mark", ()) in empty_cells(),
    play: || walk_to(recall("rover.mark", ())),
});
action("dig", #{
    gesture: "tap", price: #{ fuel: 1 },
    moves: || cells_of("rock"),
    allows: |cells| cells[0] in cells_of("rock"),
    play: |cells| { erase(cells); add_score(7); },
});
for fuel in [1, 2] {
    action(`refuel${fuel}`, #{
        control: "card", free: true,
        when: || moves_used() == 6 && !recall("rover.refuelled", false),
        play: || { remember("rover.refuelled", true); remember("fuel", recall("fuel", 0) + fuel); },
    });
}

timer("rain", #{ every: 700, tick: || put(pick(empty_cells() & row(0)) ?? no_cells(), "rock") });
secret("rover.gold", #{ guess: || pick(all_cells()) });
widget("fuel", #{ label: "Fuel" });

fn here() { cells_of("rover").first() }

fn start() {
    previous();
    put(rectangle(2, 3, 2, 3), "rover");
    remember("fuel", 2);
    remember("rover.gold", pick(all_cells()));
}

fn walk_to(to) {
    let trail = recall("rover.trail", no_cells());
    if to !in trail { add_score(1 + distance(to, recall("rover.gold", ()))); }
    remember("rover.trail", trail + to);
    move_pieces(here(), to);
}
