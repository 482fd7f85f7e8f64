fn start_with(board) {
    level(#{ refill: false, shuffle: false, board: board, goals: [#{ kind: "moss" }] });
}

fn test_it_spreads_after_a_move_that_clears_none() {
    start_with(`G B R . .
                R R Y P moss`);
    play("2,0-2,1");
    assert_board(`. . . .    .
                  G B Y moss moss`);
    assert_eq(progress(0), #{ have: 0, need: 2, met: false });
    assert_eq(collected("purple"), 0);
}

fn test_it_rests_after_a_move_that_clears_some_and_then_spreads_again() {
    start_with(`G B R .    . .    . Y P G
                R R Y moss P moss . G G B`);
    play("2,0-2,1");
    assert_eq(count("moss"), 1);
    play("9,0-9,1");
    assert_eq(count("moss"), 2);
}

fn test_it_spares_specials_and_locked_gems() {
    level(#{
        rules: ["classic", "locks", "moss"], refill: false, shuffle: false,
        board: `G B R .      .    .
                R R Y P:bomb moss G+lock`,
    });
    play("2,0-2,1");
    assert_eq(count("moss"), 1);
}

fn test_clearing_the_last_of_it_wins() {
    start_with(`G B     R . .
                R R:row Y P moss`);
    play("2,0-2,1");
    assert_eq(status(), "won");
    assert_eq(score(), 4 * 10 + 20);
}

fn test_it_does_not_grow_through_a_wall() {
    level(#{ refill: false, shuffle: false, walls: ["3,1-4,1"], board: `
        G B R . .
        R R Y P moss
    ` });
    play("2,0-2,1");
    assert_eq(count("moss"), 1);
}
