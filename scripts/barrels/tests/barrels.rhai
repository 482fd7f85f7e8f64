fn start_with(board, keys) {
    level(#{ refill: false, shuffle: false, board: board, goals: [#{ kind: "barrels" }] } + keys);
}

fn test_a_match_hits_the_barrels_beside_it_and_they_fall() {
    start_with(`barrel barrel:3 R
                R      R        Y`, #{});
    play("2,0-2,1");
    assert_board(`. .        .
                  . barrel:2 Y`);
    assert_eq(progress(0), #{ have: 1, need: 2, met: false });
}

fn test_a_barrel_swaps_with_a_gem_that_makes_a_match() {
    start_with(`G B R
                R R barrel`, #{});
    assert_eq(legal_moves(), ["2,0-2,1"]);
    play("2,0-2,1");
    assert_eq(status(), "won");
}

fn test_barrels_do_not_match() {
    start_with(`G      B      barrel
                barrel barrel Y`, #{});
    assert_eq(legal_moves(), []);
}

fn test_a_wall_shields_a_barrel_and_it_falls_with_the_flow() {
    start_with(`R      R Y
                barrel B R`, #{ gravity: "up", walls: ["0,0-0,1"] });
    play("2,0-2,1");
    assert_board(`.      B Y
                  barrel . .`);
}

fn test_a_belt_carries_a_barrel() {
    start_with(`G      B R
                R      R Y
                barrel:2 P O`, #{ conveyors: ["0,2-1,2-2,2"] });
    play("2,0-2,1");
    assert_eq(piece_at(cell(1, 2)).name, "barrel");
}

fn test_all_the_barrels_are_also_those_still_to_fall_in() {
    let board = `G B R
                 R R barrel`;
    start_with(board, #{ refill: true, spawns: [#{ piece: "barrel", every: 5, total: 2 }, #{ at: ["0,0"], queue: "B barrel" }] });
    assert_eq(progress(0).need, 4);
    play("2,0-2,1");
    assert_eq([progress(0).need, progress(0).met], [4, false]);
}

fn test_a_least_of_0_holds_nothing_back() {
    start_with(`G B R
                R R Y`, #{ refill: true, rules: ["classic", "barrels"], spawns: [#{ piece: "barrel:3", least: 0, total: 1 }] });
    play("2,0-2,1");
    assert_eq(spawns_left("barrel"), 0);
}
