// One move is left. It clears three red gems for 30 points.
fn last_move(goals, stars) {
    level(#{ moves: 1, refill: false, goals: goals, stars: stars, board: `G B R
                                                                          R R Y` });
    play("2,0-2,1");
}

fn reds(count) { #{ kind: "collect", color: "red", count: count } }

fn test_a_level_won_on_its_last_move_is_won() {
    last_move([reds(3)], []);
    assert_eq(moves_left(), 0);
    assert_eq(status(), "won");
    assert_eq(stars_earned(), 3);
}

fn test_running_out_of_moves_loses() {
    last_move([reds(4)], []);
    assert_eq(progress(0), #{ have: 3, need: 4, met: false });
    assert_eq(status(), "lost");
    assert_eq(stars_earned(), 0);
}

fn test_every_goal_must_be_met() {
    last_move([reds(3), #{ kind: "score", count: 31 }], []);
    assert_eq(status(), "lost");
    last_move([reds(3), #{ kind: "score", count: 30 }], []);
    assert_eq(status(), "won");
}

fn test_a_game_without_goals_just_finishes() {
    last_move([], []);
    assert_eq(status(), "finished");
}

fn test_stars_follow_the_score_and_a_win_earns_one() {
    last_move([reds(3)], [10, 30, 31]);
    assert_eq(stars_earned(), 2);
    last_move([reds(3)], [100, 200, 300]);
    assert_eq(stars_earned(), 1);
}

fn test_time_can_be_the_limit() {
    level(#{ time: 10, goals: [reds(1000)] });
    wait(9999);
    assert_eq(status(), "playing");
    wait(1);
    assert_eq(status(), "lost");
}

fn test_a_dead_board_is_shuffled_at_no_cost() {
    let board = `R G B R
                 G B R G
                 Y P Y P`;
    level(#{ board: board, moves: 5, shuffle: false });
    assert_eq(legal_moves(), []);
    assert_eq(status(), "finished");

    level(#{ board: board, moves: 5 });
    assert(!legal_moves().is_empty());
    assert_eq([moves_left(), count("red"), count("green"), count("blue")], [5, 3, 3, 2]);
}

fn test_collect_counts_a_kind_of_piece() {
    level(#{ refill: false, goals: [#{ kind: "collect", piece: "bomb", count: 2 }], board: `G B R:bomb
                                                                                            R R Y` });
    play("2,0-2,1");
    assert_eq(progress(0), #{ have: 1, need: 2, met: false });
}

fn test_collect_can_ask_for_a_piece_of_one_colour() {
    level(#{ refill: false, shuffle: false, goals: [#{ kind: "collect", piece: "R:bomb", count: 2 }],
             board: `G:bomb B     R
                     R:bomb R:row Y` });
    play("2,0-2,1");
    assert_eq([collected("bomb"), progress(0).have], [2, 1]);
}
