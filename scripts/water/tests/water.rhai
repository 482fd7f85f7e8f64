fn start_with(board) {
    level(#{ refill: false, shuffle: false, board: board, goals: [#{ kind: "water" }],
             rules: ["classic", "water", "jelly", "crates", "locks"] });
}

fn test_a_match_on_water_floods_its_cells() {
    start_with(`G       B R
                R+water R Y`);
    play("2,0-2,1");
    assert_eq(cells_of("water"), row(1));
    assert_eq(progress(0), #{ have: 3, need: 6, met: false });
}

fn test_a_match_beside_water_floods_nothing() {
    start_with(`G+water B R
                R       R Y`);
    play("2,0-2,1");
    assert_eq(count("water"), 1);
}

fn test_a_blast_carries_it_but_not_under_what_outlasts_the_blast() {
    start_with(`G B           R . .       .     .
                R R:row+water Y P crate:2 crate B+lock`);
    play("2,0-2,1");
    assert_eq(cells_of("water"), row(1) - cell(4, 1) - cell(6, 1));
}

fn test_it_waits_for_the_last_of_the_jelly() {
    start_with(`G       B       R
                R+water R+jelly Y+jelly:2`);
    play("2,0-2,1");
    assert_board(`.       .       .
                  G+water B+water Y+jelly`);
}

fn test_the_board_is_flooded_without_the_cells_of_stones() {
    start_with(`stone   stone R+water
                R+water R     Y`);
    play("2,0-2,1");
    assert_eq(status(), "won");
}
