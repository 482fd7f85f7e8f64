fn start_with(board) {
    level(#{ refill: false, shuffle: false, board: board, goals: [#{ kind: "prizes" }],
             rules: ["classic", "prizes", "jelly"] });
}

fn test_a_prize_is_won_as_soon_as_it_is_bare() {
    start_with(`G          B          R
                R+key+sand R+key+sand Y+coin+sand:2`);
    play("2,0-2,1");
    assert_board(`. . .
                  G B Y+coin+sand`);
    assert_eq(progress(0), #{ have: 1, need: 2, met: false });
    assert_eq(score(), 3 * 10 + 3 * 20 + 400);
}

fn test_one_covered_cell_keeps_it() {
    start_with(`G+crown      B+crown+sand R
                R+crown+sand R+crown+sand Y`);
    play("2,0-2,1");
    assert_eq([count("crown"), progress(0).have], [1, 0]);
}

fn test_it_counts_once_if_the_wave_that_bares_it_hits_it_too() {
    start_with(`G          B     R
                R+key+sand R+key Y+coin+sand:2`);
    play("2,0-2,1");
    assert_eq(progress(0), #{ have: 1, need: 2, met: false });
    assert_eq(score(), 3 * 10 + 2 * 20 + 400);
}

fn test_any_layer_hides_one() {
    start_with(`G B R+bottle
                R R Y+bottle+jelly`);
    play("2,0-2,1");
    assert_eq(status(), "won");
}

fn test_one_that_starts_bare_is_won_at_once() {
    start_with(`G B R+sand+coin
                R R Y+coin+sand`);
    assert_eq(progress(0), #{ have: 1, need: 2, met: false });
}
