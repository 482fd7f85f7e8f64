fn start_with(board) { level(#{ mode: "mines", board: board, stars: [30, 20, 10] }); }
fn taps() { legal_moves().filter(|made| !made.starts_with("flag")) }

fn start_open() {
    start_with(`mine . . .
                .    . . .
                .    . . .
                mine . . .
                .    . . .`);
    play("3,0");
}

fn test_the_first_tap_opens_an_area_on_a_crowded_board() {
    for seed in 1..=10 {
        level(#{ mode: "mines", size: [6, 6], seed: seed, params: #{ mines: 24 } });
        play("2,2");
        assert_eq(piece_at(cell(2, 2)), ());
        assert_eq(recall("mines.at", ()).len(), 24);
    }
}

fn test_the_first_tap_is_safe_even_with_no_room_around_it() {
    level(#{ mode: "mines", size: [3, 3], params: #{ mines: 8 } });
    play("1,1");
    assert_eq([status(), piece_at(cell(1, 1)).number], ["won", 8]);
}

fn test_an_area_opens_as_far_as_its_clues() {
    start_open();
    assert_board(`cover clue:1 . .
                  cover clue:1 . .
                  cover clue:1 . .
                  cover clue:1 . .
                  cover clue:1 . .`);
    assert_eq(shown_look(cell(1, 0)).text, "1");
}

fn test_a_flag_is_free_guards_its_cell_and_comes_off_again() {
    start_open();
    play("flag@0,0");
    assert_eq([moves_used(), shown_widget("mines").value], [1, 1]);
    assert_eq(shown_widget("par").value, "Within 0:10");
    assert(!is_legal("0,0") && !is_legal("flag@1,0"));
    play("flag@0,0");
    assert(is_legal("0,0"));
}

fn test_a_clue_with_all_its_flags_opens_its_neighbours() {
    start_open();
    assert(!is_legal("1,1"));
    play("flag@0,0");
    assert_eq(shown_ghosts("1,1")[0].cells, cell(0, 1) + cell(0, 2));
    play("1,1");
    assert_eq(cells_of("cover"), cell(0, 3) + cell(0, 4));
    assert(!is_legal("1,1"));
}

fn test_a_loss_shows_the_fatal_mine_the_others_and_wrong_flags() {
    start_open();
    play("flag@0,1 1,0");
    assert_eq([status(), stars_earned()], ["lost", 0]);
    assert_board(`fatal_mine * * *
                  wrong_flag * * *
                  cover      * * *
                  mine       * * *
                  cover      * * *`);
}

fn test_a_win_flags_the_mines_and_speed_earns_stars() {
    for rating in [[10000, 3], [10001, 2], [99000, 1]] {
        start_open();
        wait(rating[0]);
        play("0,1 0,2 0,4");
        assert_eq([status(), stars_earned()], ["won", rating[1]]);
        assert_eq(cells_of("flag"), cell(0, 0) + cell(0, 3));
    }
}

fn test_two_clues_together_prove_a_cell_safe_whatever_the_flags_say() {
    start_open();
    assert_eq(taps(), ["0,2"]);
    play("flag@0,2");
    assert_eq(legal_moves(), ["flag@0,2"]);
}

fn test_without_a_proof_the_listed_taps_do_not_give_the_mine_away() {
    start_with(`mine . . .
                .    . . .`);
    play("3,0");
    assert_eq(taps(), ["0,0", "0,1"]);
}

fn test_what_is_proven_is_true_throughout_a_large_game() {
    level(#{ mode: "mines", size: [16, 16], params: #{ mines: 50 } });
    play("8,8");
    let mines = recall("mines.at", ());
    while status() == "playing" {
        let safe = recall("mines.safe", no_cells());
        assert((safe & mines).is_empty() && (recall("mines.proven", no_cells()) - mines).is_empty());
        let at = (safe & cells_of("cover")).first() ?? (cells_of("cover") - mines).first();
        play(`${at.x},${at.y}`);
    }
    assert_eq(status(), "won");
}
