// Swapping 2,1 and 3,1 matches three of `color`, and nothing follows.
fn start_with(color, params) {
    level(#{ moves: 5, refill: false, params: params, board: `O C W O C W P P Y P
                                                              ${color} ${color} O ${color} W C O W C O` });
}

fn score_with(perks, color) {
    start_with(color, #{});
    remember("perks.held", perks);
    play("2,1-3,1");
    score()
}

fn test_points_add_up_and_are_then_multiplied() {
    assert_eq(score_with([], "R"), 30);
    assert_eq(score_with(["ruby"], "R"), 30 + 75);
    assert_eq(score_with(["ruby"], "B"), 30);
    assert_eq(score_with(["trio", "miner"], "B"), 30 + 45 + 60);
    assert_eq(score_with(["sapphire", "sunrise", "trio"], "B"), (30 + 45) * (1 + 1 + 3));
    assert_eq(shown_widget("perks.wave").value, "75 × 5");
}

fn test_a_cleared_stage_offers_three_cards_and_nothing_else() {
    start_with("R", #{ target: 50 });
    remember("perks.held", ["ruby"]);
    play("2,1-3,1");
    let cards = legal_moves();
    assert_eq(cards.len(), 3);
    assert("ruby" !in cards);
    assert_eq([progress(0).have, moves_left(), shown_widget("perks.target").value], [1, 5, 0]);
    play(cards[0]);
    assert_eq(shown_widget("perks.held").value, ["perk-ruby", `perk-${cards[0]}`]);
    assert(shown_actions().is_empty());
}

fn test_the_last_stage_wins_the_run() {
    start_with("R", #{ target: 50, stages: 1 });
    remember("perks.held", ["ruby"]);
    play("2,1-3,1");
    assert_eq(status(), "won");
}

fn test_a_missed_target_ends_the_run() {
    level(#{ moves: 1, params: #{ target: 100000 } });
    play(legal_moves()[0]);
    assert_eq(status(), "lost");
}

fn test_a_late_start_has_its_target_and_the_perks_that_it_missed() {
    level(#{ moves: 8, params: #{ stage: 3, target: 400, growth: 50 } });
    assert_eq(shown_widget("perks.target").max, 900);
    for choice in 0..2 { play(legal_moves()[0]); }
    assert_eq([recall("perks.held", []).len(), moves_used()], [2, 0]);
    assert(shown_actions().is_empty());
}

fn test_all_the_perks_work_together_and_the_deck_may_run_out() {
    level(#{ moves: 8, params: #{ gifts: 99, target: 1000000 } });
    while !shown_actions().is_empty() { play(legal_moves()[0]); }
    assert_eq([recall("perks.held", []).len(), moves_left(), count("bomb")], [14, 11, 3]);
    play(legal_moves()[0]);
    assert(score() > 30);
}
