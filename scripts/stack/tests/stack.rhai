// A well of 3 by 7 with these two rows at the bottom. Its triple is red, green and blue, from the top.
fn start_with(bottom) {
    level(#{ mode: "stack", board: `. falling:0 .
                                    . falling:1 .
                                    . falling:2 .
                                    . . .
                                    . . .
                                    ${bottom}` });
}

fn start_empty() { start_with(". . .\n. . ."); }
fn top() { cells_of("falling")[0] }

fn test_the_mode_alone_gives_an_empty_well_that_never_refills() {
    level(#{ mode: "stack" });
    assert_eq(pieces_left(), 3);
    wait(3000);
    assert_eq([pieces_left(), top()], [3, cell(2, 3)]);
}

fn test_up_turns_the_colours_and_walls_stop_the_triple() {
    start_empty();
    play("up left");
    assert(!is_legal("left"));
    play("drop");
    assert_eq([4, 5, 6].map(|y| color_at(cell(0, y))), ["blue", "red", "green"]);
}

fn test_the_next_triple_is_the_one_shown_and_enters_at_once() {
    start_empty();
    let next = recall("stack.next", []);
    play("drop");
    assert_eq([0, 1, 2].map(|y| piece_at(cell(1, y)).number), next);
    assert(is_legal("left"));
}

fn test_a_triple_that_has_touched_down_can_still_slide() {
    start_empty();
    play("down down down down");
    wait(400);
    play("right");
    wait(50);
    assert_eq(color_at(cell(2, 6)), "blue");
}

fn test_the_ghost_lies_where_the_triple_would_land() {
    start_with(". . .\n. Y .");
    assert_eq(shown_ghosts().map(|ghost| ghost.cells[0].y), [3, 4, 5]);
}

fn test_a_click_sends_the_triple_unless_it_is_on_the_triple_or_behind_a_heap() {
    start_with("Y . .\nP . .");
    play("down down down");
    assert(!is_legal("send@0,0"));
    play("send@1,4 send@2,0");
    assert_eq([4, 5, 6].map(|y| color_at(cell(2, y))), ["blue", "red", "green"]);
}

fn test_a_diagonal_clears_and_the_rest_sinks() {
    start_with(". G .\nG Y P");
    play("send@2,0");
    assert_eq(score(), 30);
    assert_eq([4, 5, 6].map(|y| color_at(cell(2, y))), ["red", "blue", "purple"]);
}

fn test_the_game_ends_when_a_triple_cannot_enter() {
    start_with(". Y .\n. P .");
    play("drop");
    assert_eq(status(), "lost");
}

fn test_a_match_that_clears_the_way_in_saves_the_game() {
    start_with(". B .\n. B .");
    play("drop");
    assert_eq([status(), count("falling")], ["playing", 3]);
}

fn test_speed_shortens_the_fall() {
    level(#{ mode: "stack", params: #{ speed: 16 } });
    wait(1000);
    assert_eq(top().y, 5);
}
