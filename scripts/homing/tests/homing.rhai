// Matches one or two `darts`, on a board whose bottom row goes on with `others` from 3,1.
fn fire(darts, others, goals) {
    let gaps = "";
    for token in others.split() { gaps += " ."; }
    level(#{
        rules: ["homing", "jelly", "crates", "locks", "moss", "countdown", "acorns"],
        refill: false, shuffle: false, goals: goals,
        board: `. . R ${gaps}
                ${darts} W ${others}`,
    });
    play("2,0-2,1");
}

fn test_a_square_is_a_match_and_makes_a_dart() {
    level(#{ refill: false, shuffle: false, board: `R R .
                                                    R G R` });
    play("2,1-1,1");
    assert_board(`. .      .
                  . R:dart G`);
    assert_eq(score(), 40);
}

fn test_a_run_of_four_beside_a_square_keeps_its_own_special() {
    level(#{ refill: false, shuffle: false, board: `R R . .
                                                    R G R R
                                                    B R B Y` });
    play("1,2-1,1");
    assert_eq(count("column"), 1);
    assert_eq(count("dart"), 0);
}

fn test_it_flies_to_the_lowest_countdown() {
    fire("R:dart R", "G crate B:countdown:7 Y:countdown:3 moss", []);
    assert_eq(cleared(1), rectangle(0, 1, 2, 1) + cell(6, 1));
}

fn test_it_prefers_a_blocker_to_a_gem() {
    fire("R:dart R", "G B crate Y", []);
    assert_eq(count("crate"), 0);
}

fn test_it_finds_jelly_but_not_under_stone() {
    fire("R:dart R", "G stone+jelly stone+jelly Y+jelly", []);
    assert_eq(collected("jelly"), 1);
}

fn test_it_takes_a_colour_that_a_goal_is_short_of() {
    fire("R:dart R", "G B P Y G", [#{ kind: "collect", color: "red", count: 1 },
                                   #{ kind: "collect", color: "purple", count: 1 }]);
    assert_eq(status(), "won");
}

fn test_two_darts_choose_two_targets() {
    fire("R:dart R:dart", "G crate:3 Y+jelly", []);
    assert_eq(piece_at(cell(4, 1)).hp, 2);
    assert_eq(collected("jelly"), 1);
}

fn test_with_no_target_left_it_just_goes() {
    level(#{ refill: false, board: `R:dart B:dart
                                    .      .` });
    play("0,0-1,0");
    assert_eq(pieces_left(), 0);
}

fn test_a_dart_seeks_the_piece_that_a_goal_collects() {
    level(#{ refill: false, shuffle: false, goals: [#{ kind: "collect", piece: "bomb", count: 1 }], board: `
        G B      R P Y O
        R R:dart Y B G P:bomb
    ` });
    play("2,0-2,1");
    assert_eq(status(), "won");
}
