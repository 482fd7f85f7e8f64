fn start_with(board, bees) {
    level(#{ refill: false, shuffle: false, board: board, goals: [#{ kind: "bees", count: bees }] });
}

fn test_each_hive_beside_a_match_sends_one_bee_and_stays() {
    start_with(`G    B    R .
                R    R    Y .
                hive hive P hive`, 5);
    play("2,0-2,1");
    assert_eq(progress(0), #{ have: 2, need: 5, met: false });
    assert_eq(count("hive"), 3);
}

fn test_a_blast_sends_a_bee() {
    start_with(`G B     R . .
                R R:row Y P hive`, 5);
    play("2,0-2,1");
    assert_eq([progress(0).have, count("hive")], [1, 1]);
}

fn test_hives_sleep_once_the_goal_is_met() {
    start_with(`G    B    R
                R    R    Y
                hive hive hive`, 2);
    assert_eq(shown_look(cell(0, 2)).sprites, ["hive"]);
    play("2,0-2,1");
    assert_eq(progress(0), #{ have: 2, need: 2, met: true });
    assert_eq(shown_look(cell(0, 2)).sprites, ["hive-asleep"]);
}
