fn start_with(board, keys) {
    level(#{ refill: false, shuffle: false, board: board } + keys);
}

fn test_it_goes_off_again_where_it_lands() {
    start_with(`G B             R
                R R:double_bomb Y
                B G             P
                Y P             O
                G B             Y`, #{});
    play("2,0-2,1");
    assert_eq(cleared(1), square(cell(1, 1), 1));
    assert_eq(cleared(2), row(3) + cell(1, 2));
    assert_eq([collected("double_bomb"), collected("bomb"), pieces_left()], [1, 1, 3]);
}

fn test_its_ember_follows_the_flow() {
    start_with(`G B             Y
                Y P             O
                B G             P
                R R:double_bomb Y
                G B             R`, #{ gravity: "up" });
    play("2,4-2,3");
    assert_eq(cleared(2), row(1) + cell(1, 2));
}

fn test_a_crossing_makes_one_unless_the_level_says_not() {
    for makes in [true, false] {
        start_with(`G B R Y
                    B Y R G
                    R R G R`, #{ params: #{ double_bomb_matches: makes } });
        play("3,2-2,2");
        assert_eq(piece_at(cell(2, 2)).name, if makes { "double_bomb" } else { "bomb" });
    }
}

fn test_it_pairs_as_a_bomb_does_and_still_goes_off_again() {
    start_with(`G B             Y     P O B
                Y R:double_bomb G:row B P Y`, #{});
    play("1,1-2,1");
    assert_eq(cleared(1), all_cells());
    assert_eq(collected("ember"), 1);
}

fn test_other_pairs_are_as_they_were() {
    start_with(`G B     Y     P
                Y R:row G:row B
                P O     B     G`, #{});
    play("1,1-2,1");
    assert_eq(cleared(1), row(1) + column(2));
}
