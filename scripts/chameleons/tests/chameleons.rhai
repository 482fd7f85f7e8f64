fn start_with(board) {
    level(#{ refill: false, shuffle: false, board: board, colors: ["red", "blue", "orange"],
             goals: [#{ kind: "collect", piece: "chameleon", count: 1 }] });
}

fn test_it_takes_the_next_of_the_levels_colours_as_it_showed() {
    start_with(`G B R . .           .
                R R Y P R:chameleon O:chameleon`);
    assert_eq(shown_look(cell(4, 1)).sprites, ["gem-red", "chameleon-blue"]);
    play("2,0-2,1");
    assert_board(`. . . . .           .
                  G B Y P B:chameleon R:chameleon`);
}

fn test_it_matches_as_the_colour_that_it_has() {
    start_with(`G B R:chameleon
                R R Y`);
    play("2,0-2,1");
    assert_eq([collected("red"), collected("chameleon")], [3, 1]);
}

fn test_a_change_may_make_a_match() {
    start_with(`G B R . .           .
                R R Y B R:chameleon B`);
    play("2,0-2,1");
    assert_eq(collected("blue"), 3);
    assert_eq(status(), "won");
}
