// Without refills, the foe finds no swap on these boards unless a test gives it one.
fn start_with(board, params) {
    level(#{ mode: "duel", board: board, refill: false, shuffle: false, params: params });
}

// Swapping 2,0 and 3,0 matches three of `color`.
fn start_with_three(color, params) {
    start_with(`${color} ${color} O ${color}
                C W C W`, params);
}

fn test_each_sword_deals_two_damage_less_the_shield() {
    start_with_three("R", #{});
    remember("foe.shield", 2);
    play("2,0-3,0");
    assert_eq([recall("foe.health", 0), recall("foe.shield", 0)], [56, 0]);
}

fn test_mana_stops_at_its_limit() {
    start_with_three("Y", #{});
    remember("you.yellow", 10);
    play("2,0-3,0");
    assert_eq(shown_widget("you.yellow").value, 12);
}

fn test_the_foe_answers_three_but_not_four() {
    start_with(`G G O G C W C W
                C W C W R R B R`, #{});
    play("2,0-3,0");
    assert_eq(recall("you.health", 0), 54);

    start_with(`G G O G C W C W
                C W G W R R B R`, #{});
    play("2,0-2,1");
    assert_eq([recall("you.health", 0), recall("you.green", 0)], [60, 4]);
}

fn test_spells_need_their_mana_and_forge_costs_no_turn() {
    start_with_three("G", #{});
    assert(!is_legal("forge@0,1"));
    remember("you.blue", 7);
    play("forge@0,1");
    assert_eq([color_at(cell(0, 1)), recall("you.blue", 0), moves_used()], ["red", 1, 0]);
}

fn test_mend_heals_only_the_hurt() {
    start_with_three("G", #{});
    remember("you.green", 8);
    assert(!is_legal("mend"));
    remember("you.health", 10);
    assert_eq(shown_lesson(), "You are badly hurt. Cast Mend.");
    remember("duel.again", true);
    play("mend");
    assert_eq(recall("you.health", 0), 24);
}

fn test_a_fireball_can_win_and_health_earns_the_stars() {
    level(#{ mode: "duel", stars: [1, 20, 40], params: #{ foe_health: 6 } });
    remember("you.yellow", 8);
    remember("you.health", 25);
    play("fireball@3,3");
    assert_eq([status(), stars_earned()], ["won", 2]);
}

fn test_full_rage_is_announced_and_can_end_the_duel() {
    start_with_three("G", #{ foe: "Archer", health: 5, power: 5 });
    remember("foe.rage", 12);
    assert_eq(shown_lesson(), "The Archer is about to strike you!");
    play("2,0-3,0");
    assert_eq(status(), "lost");
}

fn test_every_trick_spends_the_rage_and_has_its_effect() {
    let effects = #{
        strike: || recall("you.health", 0) == 57, steal: || recall("you.blue", 0) == 2,
        heal: || recall("foe.health", 0) == 33, drain: || recall("foe.health", 0) == 33,
        charge: || recall("foe.shield", 0) == 3, wall: || count("crate") == 1,
        lock: || count("lock") == 1, burn: || pieces_left() < 5,
    };
    for trick in effects.keys() {
        start_with(`G G O G
                    C W B Y`, #{ trick: trick, power: 3 });
        remember("foe.rage", 12);
        remember("foe.health", 30);
        remember("you.blue", 5);
        play("2,0-3,0");
        assert(recall("foe.rage", 0) < 12);
        assert(call(effects[trick]));
    }
}

fn test_the_foe_gives_up_on_a_board_that_no_shuffle_can_mend() {
    start_with_three("G", #{});
    play("2,0-3,0");
    assert_eq([pieces_left(), recall("foe.rage", 0), recall("you.health", 0)], [5, 0, 60]);
}
