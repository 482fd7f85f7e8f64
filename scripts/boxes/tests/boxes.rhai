fn start_with(board) { level(#{ mode: "boxes", board: board }); }

fn test_the_keeper_pushes_one_box_and_each_step_is_a_move() {
    start_with(`keeper . box . .
                .+spot . .   . .`);
    play("right right");
    assert_board(`.      . keeper box .
                  .+spot . .      .   .`);
    assert_eq(moves_used(), 2);
}

fn test_walls_holes_edges_and_a_second_box_block_a_step() {
    start_with(`.+spot wall   .   .   .
                #      keeper box box .+spot
                .      box    .   .   .+spot`);
    for way in directions() { assert(!is_legal(way)); }
}

fn test_every_box_on_a_spot_wins_even_with_spots_to_spare() {
    start_with(`keeper+spot box      .+spot
                .           box+spot .`);
    assert_eq(progress(0), #{ have: 1, need: 2, met: false });
    play("right");
    assert_eq(status(), "won");
    assert_eq(stars_earned(), 3);
}

fn test_stars_are_for_keeping_to_so_many_moves() {
    for rating in [[[9, 5, 2], 3], [[9, 2, 1], 2], [[1], 1]] {
        level(#{ mode: "boxes", board: ["keeper box . .+spot", ". . . ."], stars: rating[0] });
        play("right right");
        assert_eq(stars_earned(), rating[1]);
    }
}

fn test_the_keeper_faces_his_way_and_a_box_shows_that_it_is_home() {
    start_with(`keeper box .+spot .
                .      box .      .+spot`);
    assert_eq(shown_look(cell(1, 0)).sprites, ["box"]);
    assert_eq(shown_widget("to_go").value, 3);
    play("right");
    assert_eq(shown_look(cell(1, 0)).sprites, ["keeper-right"]);
    assert_eq(shown_look(cell(2, 0)).sprites, ["box-home"]);
    assert_eq(shown_widget("to_go").value, 2);
    play("left");
    assert_eq(shown_look(cell(0, 0)).sprites, ["keeper-left"]);
}

fn test_only_a_step_that_moves_a_box_is_a_push() {
    start_with(`keeper . box . . .+spot
                .      . .   . . .`);
    play("right right right left");
    assert_eq([shown_widget("pushes").value, moves_used()], [2, 4]);
}

fn test_a_box_may_be_pushed_to_a_wall_without_a_spot_and_is_then_stuck() {
    start_with([". . . .", ". box .+spot .", ". keeper . ."]);
    assert_eq(shown_lesson(), ());
    assert("up" in legal_moves());
    play("up");
    assert(shown_lesson() != ());
    assert_eq(status(), "playing");
}

// The model is a keeper and some boxes as numbers, 10 * y + x.
fn test_a_long_walk_agrees_with_a_plain_model() {
    start_with(`. .   .      .   .    .+spot
                . box .      box .    .
                . .   keeper .   wall .
                # .   box    .   .    .+spot
                . .   .      .   .    .+spot`);
    let steps = #{ left: -1, right: 1, up: -10, down: 10 };
    let keeper = 22;
    let boxes = [11, 13, 32];
    let dice = 7;
    for turn in 0..150 {
        dice = (dice * 1103 + 12345) % 65521;
        let way = directions()[dice % 4];
        let ahead = keeper + steps[way];
        let last = if ahead in boxes { ahead + steps[way] } else { ahead };
        let legal = last in 0..50 && last % 10 < 6 && last !in [24, 30] && last !in boxes;
        assert_eq(is_legal(way), legal);
        if !legal { continue; }
        play(way);
        if ahead in boxes { boxes[boxes.index_of(ahead)] = last; }
        keeper = ahead;
        assert_eq(cells_of("keeper").first(), cell(keeper % 10, keeper / 10));
        assert_eq(cells_of("box"), to_cells(boxes.map(|box| cell(box % 10, box / 10))));
    }
    assert(boxes != [11, 13, 32]);
}
