fn start_with(board) {
    level(#{ refill: false, shuffle: false, board: board });
}

fn test_a_joker_joins_two_runs_at_once() {
    start_with(`Y P joker O Y
                R R B     G G`);
    play("2,0-2,1");
    assert_eq([collected("red"), collected("green"), collected("joker")], [2, 2, 1]);
}

fn test_a_run_with_a_joker_makes_its_special() {
    start_with(`Y P joker O
                R R B     R`);
    play("2,0-2,1");
    assert_eq(count("column"), 1);
}

fn test_a_prism_swapped_with_a_joker_clears_the_commonest_colour() {
    start_with(`B Y     B     G
                P prism joker B`);
    play("1,1-2,1");
    assert_eq([count("blue"), pieces_left()], [0, 3]);
}
