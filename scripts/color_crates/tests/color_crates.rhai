fn start_with(board, keys) {
    level(#{ refill: false, shuffle: false, board: board, goals: [#{ kind: "color_crates" }] } + keys);
}

fn test_a_match_hits_only_the_crates_of_its_colour() {
    start_with(`G         B           R
                R         R           Y
                red_crate red_crate:2 blue_crate`, #{});
    play("2,0-2,1");
    assert_board(`. .         .
                  . B         Y
                  G red_crate blue_crate`);
    assert_eq(progress(0), #{ have: 1, need: 3, met: false });
}

fn test_a_gem_of_its_colour_that_is_not_in_the_match_does_nothing() {
    start_with(`G B R B
                R R Y blue_crate`, #{});
    play("2,0-2,1");
    assert_eq(count("blue_crate"), 1);
}

fn test_a_joker_in_a_run_has_its_colour() {
    start_with(`G B joker .
                R R Y     red_crate`, #{ rules: ["classic", "color_crates", "jokers"] });
    play("2,0-2,1");
    assert_eq(status(), "won");
}

fn test_a_wall_keeps_the_match_away() {
    start_with(`G B R .
                R R Y red_crate`, #{ walls: ["2,1-3,1"] });
    play("2,0-2,1");
    assert_eq(count("red_crate"), 1);
}

fn test_any_blast_breaks_one_unless_the_level_says_not() {
    for blasts in [true, false] {
        start_with(`G B     R .
                    R R:row Y blue_crate`, #{ params: #{ color_crate_blasts: blasts } });
        play("2,0-2,1");
        assert_eq(collected("blue_crate") == 1, blasts);
    }
}

fn test_a_goal_may_ask_for_one_colour() {
    start_with(`G B R green_crate
                R R Y red_crate`, #{ goals: [#{ kind: "color_crates", color: "red" }] });
    play("2,0-2,1");
    assert_eq(status(), "won");
}
