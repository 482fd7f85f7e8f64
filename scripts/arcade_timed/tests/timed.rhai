// "2,1-3,1" matches three reds, the first of which is `red`, and "7,1-8,1" three blues.
fn start_with(red) {
    level(#{ time: 60, refill: false, shuffle: false, board: `O      C W O C W P Y P Y Y G Y:bomb
                                                              ${red} R O R W B B C B O C W O` });
}

fn test_the_clock_stands_still_for_the_count() {
    start_with("R");
    wait(2500);
    assert_eq(time_left(), 60000);
    wait(1000);
    assert_eq(time_left(), 59000);
}

fn test_a_move_starts_the_clock_at_once() {
    start_with("R");
    wait(500);
    play("2,1-3,1");
    wait(1000);
    assert_eq(time_left(), 59000);
}

fn test_a_time_gem_adds_five_seconds() {
    start_with("R:time_gem");
    play("2,1-3,1");
    assert_eq(time_left(), 65000);
}

fn test_a_quick_move_scores_more_until_the_player_stops() {
    start_with("R");
    play("2,1-3,1");
    wait(2500);
    play("7,1-8,1");
    assert_eq([score(), shown_widget("timed.speed").label], [30 + 36, "Speed bonus +20%"]);
    wait(2750);
    assert_eq(shown_widget("timed.speed").value, 0);
}

fn test_a_slow_move_has_no_bonus() {
    start_with("R");
    play("2,1-3,1");
    wait(2600);
    play("7,1-8,1");
    assert_eq(score(), 60);
}

fn test_the_last_blast_scores_but_adds_no_time() {
    level(#{ time: 10, refill: false, board: "R R O R W C:time_gem Y:bomb\nO C W O C W O" });
    wait(12500);
    assert_eq([status(), score(), time_left()], ["finished", 40, 0]);
}

fn test_time_gems_come_ever_more_seldom() {
    level(#{ time: 60, size: [8, 8], colors: 5 });
    let came = [];
    while came.len() < 3 {
        play(legal_moves()[0]);
        if count("time_gem") + collected("time_gem") > came.len() { came.push(moves_used()); }
    }
    assert_eq(came, [4, 9, 15]);
}
