// Every element on one board, with the older ones, walls and a belt, under each gravity.

fn start_with(gravity, seed) {
    level(#{
        rules: ["classic", "jelly", "crates", "locks", "moss", "acorns", "homing", "barrels", "color_crates", "chests",
                "hives", "chameleons", "double_bombs", "jokers", "water", "prizes", "boosters", "finale"],
        gravity: gravity, seed: seed, moves: 60,
        walls: ["3,3-4,3", "1,4-1,5"], conveyors: ["1,1-2,1-3,1-4,1-5,1-6,1"],
        boosters: #{ hammer: 3, row: 2, free_swap: 3, shuffle: 1, more_moves: 1 },
        spawns: [#{ piece: "joker", every: 3, most: 2 }, #{ piece: "barrel:2", every: 2, most: 3 }],
        goals: [#{ kind: "water" }, #{ kind: "prizes" }, #{ kind: "chests" }, #{ kind: "color_crates" },
                #{ kind: "bees", count: 99 }],
        board: `
            ?     ?           ?          ?             ?          ?     ?         ?
            ?     ?:chameleon ?          barrel        ?          acorn ?         ?
            water water       ?          ?:double_bomb ?          ?     red_crate ?
            water ?           crown+sand crown+sand    jelly:2    ?     ?         ?
            ?     ?           crown+sand crown+sand:2  ?          chest chest     ?
            ?     hive        ?          lock          ?          chest chest     ?
            ?     ?           stone      ?             coin+jelly ?     ?         moss
            ?     ?           ?          ?             ?          ?     ?         ?
        `,
    });
}

fn test_water_never_ebbs_and_nothing_is_counted_twice() {
    for (gravity, seed) in ["down", "up", "left", "right"] {
        start_with(gravity, seed);
        for turn in 0..40 {
            if status() != "playing" { break; }
            let flooded = cells_of("water");
            let moves = legal_moves();
            play(moves[turn * 37 % moves.len()]);
            assert_eq(flooded - cells_of("water"), no_cells());
            assert_eq([progress(1).need, progress(2).need, progress(3).need], [2, 1, 1]);
            assert_eq([count("hive"), count("ember")], [1, 0]);
        }
        assert(moves_used() > 10 && count("water") > 3);
    }
}
