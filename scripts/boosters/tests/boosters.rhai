fn start_with(board, keys) {
    level(#{
        rules: ["classic", "boosters", "crates", "locks", "moss", "countdown"],
        boosters: #{ hammer: 2, free_swap: 1, row: 1, shuffle: 1, more_moves: 1 },
        refill: false, shuffle: false, moves: 10, board: board,
    } + keys);
}

fn test_a_hammer_hits_one_cell_and_no_time_passes() {
    start_with(`R G R             R    P
                B R Y:countdown:5 moss crate:2`, #{});
    play("hammer@4,1 hammer@4,0");
    assert_board(`R G R             R    .
                  B R Y:countdown:5 moss crate`);
    assert_eq(moves_left(), 10);
    assert(!is_legal("hammer@0,0"));
}

fn test_a_hammer_is_not_spent_on_nothing() {
    start_with(`G B R .
                R R Y stone`, #{});
    assert(is_legal("hammer@0,0") && !is_legal("hammer@3,0") && !is_legal("hammer@3,1"));
}

fn test_a_free_swap_needs_no_match() {
    start_with(`G B R
                R R Y`, #{});
    assert(!is_legal("free_swap@0,1-1,1")); // it would change nothing
    play("free_swap@0,0-1,0");
    assert_board(`B G R
                  R R Y`);
    assert_eq(moves_used(), 0);
}

fn test_a_free_swap_still_matches() {
    start_with(`G B R
                R R Y`, #{});
    play("free_swap@2,0-2,1");
    assert_eq(collected("red"), 3);
}

fn test_a_free_swap_respects_locks_crates_and_walls() {
    start_with(`G B+lock R     G B R
                R P      crate R R Y`, #{ walls: ["0,0-0,1"] });
    assert(is_legal("free_swap@0,1-1,1"));
    for cells in ["0,0-1,0", "2,0-2,1", "0,0-0,1", "0,1-0,0"] { assert(!is_legal(`free_swap@${cells}`)); }
}

fn test_a_row_is_hit_from_end_to_end() {
    start_with(`G B R     P       G B R
                R Y stone crate:2 R R Y`, #{});
    play("row@1,1");
    assert_board(`. . R     P     . . .
                  G B stone crate G B R`);
}

fn test_a_shuffle_keeps_the_pieces() {
    start_with(`G B R P
                R R Y B
                G Y B R`, #{});
    let before = board();
    play("shuffle");
    assert(board() != before);
    assert_eq([count("red"), count("blue"), pieces_left(), moves_used()], [4, 3, 12, 0]);
}

fn test_five_more_moves_only_where_there_is_a_limit() {
    start_with(`G B R
                R R Y`, #{});
    play("more_moves");
    assert_eq(moves_left(), 15);
    level(#{ boosters: #{ more_moves: 1 } });
    assert_eq(shown_actions(), #{});
}

fn test_a_column_is_hit_from_top_to_bottom() {
    start_with(`G B R P
                R R Y crate:2`, #{ boosters: #{ column: 1 } });
    play("column@3,0");
    assert_board(`G B R .
                  R R Y crate`);
}
