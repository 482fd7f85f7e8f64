// Swapping 2,1 and 3,1 matches three reds, and nothing follows. `last` is the gem at 9,0.
fn start_with(last) {
    level(#{ refill: false, board: `O C W O C W P P Y ${last}
                                    R R O R W C O W P O` });
}

fn test_cleared_gems_fill_the_bar() {
    start_with("G");
    play("2,1-3,1");
    let bar = shown_widget("endless.filled");
    assert_eq([bar.label, bar.value, bar.max, score()], ["Stage 1", 3, 50, 30]);
}

fn test_a_full_bar_defuses_gives_a_special_and_begins_a_longer_stage() {
    start_with("G:countdown:1");
    remember("endless.filled", 47);
    play("2,1-3,1");
    let bar = shown_widget("endless.filled");
    assert_eq([bar.label, bar.value, bar.max], ["Stage 2", 0, 65]);
    assert_eq([count("countdown"), count("bomb"), score()], [0, 1, 130]);
    assert("endless-shield-broken" !in shown_widget("endless.shields").value);
}

fn test_the_stage_multiplies_the_points() {
    start_with("G");
    remember("endless.stage", 4);
    play("2,1-3,1");
    assert_eq(score(), 120);
}

fn test_a_countdown_that_runs_out_breaks_a_shield() {
    start_with("G:countdown:1");
    play("2,1-3,1");
    assert_eq([status(), count("countdown")], ["playing", 0]);
    assert_eq(shown_widget("endless.shields").value, ["endless-shield", "endless-shield", "endless-shield-broken"]);
}

fn test_the_last_shield_ends_the_game() {
    start_with("G:countdown:1");
    remember("endless.broken", 2);
    play("2,1-3,1");
    assert_eq(status(), "lost");
}

// The move that brings the first countdown, and its number then.
fn first_countdown(stage) {
    level(#{ size: [8, 8], colors: 6 });
    remember("endless.stage", stage);
    while count("countdown") == 0 {
        remember("endless.filled", 0);
        play(legal_moves()[0]);
    }
    [moves_used(), strength("countdown")]
}

fn test_later_stages_bring_lower_countdowns_sooner() {
    assert_eq(first_countdown(1), [9, 14]);
    assert_eq(first_countdown(7), [3, 8]);
}
