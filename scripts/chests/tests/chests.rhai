fn start_with(board) {
    level(#{ refill: false, shuffle: false, board: board, goals: [#{ kind: "chests" }] });
}

fn test_a_match_along_two_of_its_cells_hits_once() {
    start_with(`G     B     R
                R     R     Y
                chest chest P
                chest chest O`);
    play("2,0-2,1");
    assert_eq(piece_at(cell(1, 3)).hp, 3);
    assert_eq(shown_look(cell(0, 2)).text, "3");
    assert_eq(progress(0), #{ have: 0, need: 1, met: false });
}

fn test_the_last_hit_frees_all_four_cells() {
    start_with(`G       B       R
                R       R       Y
                chest:1 chest:1 P
                chest:1 chest:1 O`);
    assert_eq(shown_look(cell(0, 2)).sprites, ["chest-ajar"]);
    play("2,0-2,1");
    assert_board(`. . .
                  . . Y
                  . . P
                  G B O`);
    assert_eq(status(), "won");
    assert_eq(score(), 3 * 10 + 30 + 300);
}

fn test_a_blast_through_two_chests_hits_each_once() {
    start_with(`G B     R . chest chest chest chest
                R R:row Y . chest chest chest chest`);
    play("2,0-2,1");
    assert_eq([count("chest"), strength("chest")], [2, 6]);
}
