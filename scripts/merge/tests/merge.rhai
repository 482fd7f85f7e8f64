fn start_with(board) { level(#{ mode: "merge", board: board }); }
fn power_at(cell) { piece_at(cell)?.number ?? 0 }

fn test_a_plain_level_is_four_by_four_with_two_blocks() {
    level(#{ mode: "merge" });
    assert_eq([width(), height(), count("block")], [4, 4, 2]);
}

fn test_the_pair_nearest_the_far_edge_merges_first_and_a_block_merges_once() {
    start_with(`block:1 block:1 block:1 .
                block:2 block:1 block:1 .
                block:3 block:3 block:3 block:3`);
    play("right");
    assert_board(`* * block:1 block:2
                  * * block:2 block:2
                  * * block:4 block:4`);
    assert_eq(score(), 4 + 4 + 16 + 16);
    assert_eq(count("block"), 7);
}

fn test_a_direction_that_changes_nothing_is_illegal() {
    start_with(`block:1 block:2
                .       .`);
    assert_eq(legal_moves(), ["down"]);
}

fn test_blocks_stop_at_a_hole() {
    start_with(`block:5 # . block:5
                .       . . .`);
    play("left");
    assert_board(`block:5 # block:5 *
                  *       * *       *`);
}

fn test_without_goals_it_ends_when_nothing_slides_and_the_score_earns_stars() {
    level(#{ mode: "merge", board: ["block:3 block:3", "block:5 block:6"], stars: [8, 16, 32] });
    play("left");
    assert_eq(status(), "finished");
    assert_eq(stars_earned(), 2);
}

fn test_a_goal_is_won_and_few_moves_earn_stars() {
    for goal in [#{ kind: "block", count: 64 }, #{ kind: "score", count: 96 }] {
        let board = ["block:5 block:4 block:4", ". . ."];
        level(#{ mode: "merge", board: board, goals: [goal], stars: [9, 2, 1] });
        play("left");
        assert_eq(status(), "playing");
        play("left");
        assert_eq([status(), stars_earned()], ["won", 2]);
    }
}

fn test_a_block_shows_its_value_and_a_tint_of_its_own() {
    start_with(`block:1 block:11
                .       block:17`);
    assert_eq([cell(0, 0), cell(1, 0), cell(1, 1)].map(|at| shown_look(at).text), ["2", "2048", "131072"]);
    assert(shown_look(cell(0, 0)).tint != shown_look(cell(1, 0)).tint);
    assert_eq(shown_widget("largest").value, 131072);
}

// The model closes the gaps, and then takes blocks off the front in ones and twos.
fn slid(powers) {
    let rest = powers.filter(|power| power > 0);
    let result = #{ powers: [], points: 0 };
    while !rest.is_empty() {
        let power = rest.shift();
        if rest.get(0) == power {
            power = rest.shift() + 1;
            result.points += 2 ** power;
        }
        result.powers.push(power);
    }
    result.powers.pad(powers.len(), 0);
    result
}

fn test_a_game_agrees_with_a_plain_model() {
    level(#{ mode: "merge" });
    let new_blocks = [0, 0, 0];
    for turn in 0..80 {
        let way = ["left", "down", "right", "down", "left", "up"][turn % 6];
        let before = [];
        let expected = [];
        let points = score();
        for line in lines(way) {
            let powers = line.map(|at| power_at(at));
            let result = slid(powers);
            before += powers;
            expected += result.powers;
            points += result.points;
        }
        assert_eq(is_legal(way), expected != before);
        if expected == before { continue; }
        play(way);
        assert_eq(score(), points);
        for (at, place) in lines(way).reduce(|all, line| all + line, []) {
            if power_at(at) == expected[place] { continue; }
            assert_eq(expected[place], 0);
            new_blocks[power_at(at)] += 1;
        }
        assert_eq(new_blocks[1] + new_blocks[2], moves_used());
    }
    assert(new_blocks[2] > 0 && new_blocks[1] > 4 * new_blocks[2]);
}

fn test_a_block_of_512_is_an_achievement() {
    start_with(`block:8 block:8 . .
                .       .       . .`);
    assert_eq([statistic_value("largest"), has_achievement("heavy")], [256, false]);
    play("left");
    assert_eq([statistic_value("largest"), has_achievement("heavy")], [512, true]);
}
