// Swapping 2,1 and 3,1 is the last move. It leaves the bomb and the line gem alone.
const BOARD = `O C W O C W:bomb P Y P:column
               R R O R W C      O W C`;

fn test_the_specials_go_off_when_the_moves_run_out() {
    level(#{ moves: 1, refill: false, board: global::BOARD });
    play("2,1-3,1");
    assert_eq([status(), specials().len(), score()], ["finished", 0, 30 + 60 + 20]);
}

fn test_a_lost_level_has_no_last_blast() {
    level(#{ moves: 1, refill: false, board: global::BOARD, goals: [#{ kind: "score", count: 100 }] });
    play("2,1-3,1");
    assert_eq([status(), specials().len()], ["lost", 2]);
}
