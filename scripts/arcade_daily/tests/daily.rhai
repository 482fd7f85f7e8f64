fn twist_on(date) {
    level(#{ size: [9, 9], moves: 25, seed: date });
    assert(shown_lesson().starts_with("Today, ") && !shown_lesson().contains("COLOR"));
    shown_widget("daily.twist").value
}

fn test_eleven_days_have_eleven_twists_across_a_new_year_and_a_leap_day() {
    for dates in [[20261226..20261232, 20270101..20270106], [20280224..20280230, 20280301..20280306]] {
        let seen = [];
        for days in dates {
            for date in days {
                let twist = twist_on(date);
                assert(twist !in seen);
                seen.push(twist);
            }
        }
        assert_eq(twist_on(dates[1].end), seen[0]);
    }
}

fn deal(twist) { level(#{ size: [9, 9], colors: 5, moves: 25, params: #{ twist: twist } }); }
fn play_some(moves) { for n in 0..moves { play(legal_moves()[0]); } }

// Plays "2,1-3,1" on a small board, with red as the colour of the day.
fn play_on(twist, board) {
    level(#{ moves: 25, refill: false, shuffle: false, params: #{ twist: "favourite" }, board: board });
    remember("daily.twist", twist);
    remember("daily.color", "red");
    let before = moves_left();
    play("2,1-3,1");
    before - moves_left()
}

fn test_the_colour_of_the_day_and_the_light_pay_five_times() {
    play_on("favourite", "O C W O\nR R O R");
    assert_eq(score(), 150);
    play_on("favourite", "O C W O\nB B O B");
    assert_eq(score(), 30);
    play_on("spotlight", "O C W O\nB+spotlight B O B");
    assert_eq(score(), 70);
}

fn test_an_avalanche_doubles_the_second_wave() {
    play_on("cascades", "W C O W C\nR R O R O");
    assert_eq(score(), 30 + 2 * 60);
}

fn test_a_gift_box_holds_a_special() {
    play_on("gifts", "gift C W O\nR R O R");
    assert_eq([count("gift"), collected("row") + collected("column") + collected("bomb")], [0, 1]); // in the last blast
    deal("gifts");
    assert_eq(count("gift"), 8);
}

fn test_the_last_jelly_pays_a_bonus() {
    play_on("jelly", "O C W O\nR+jelly R O R");
    assert_eq(score(), 30 + 50 + 2000);
}

fn test_in_overtime_a_special_gives_its_move_back() {
    assert_eq(play_on("overtime", "O C W O\nR R O R"), 1);
    assert_eq(play_on("overtime", "O C R O\nC W O R\nO C R W\nC W R O"), 0);
}

fn test_in_crossfire_a_line_gem_clears_both_ways() {
    play_on("crosses", "O C W O\nR:row R O R\nC W C W");
    assert_eq(cleared(1), row(1) + column(0));
}

fn test_the_armoury_has_eight_locked_specials() {
    deal("armoury");
    assert_eq([specials().len(), cells_of("lock")], [8, specials()]);
}

fn test_the_light_shifts_on_the_third_move() {
    deal("spotlight");
    let lit = cells_of("spotlight");
    play_some(2);
    assert_eq([lit.len(), cells_of("spotlight")], [9, lit]);
    play_some(1);
    assert(cells_of("spotlight") != lit);
}

fn test_what_falls_in_follows_the_twist() {
    deal("jokers");
    play_some(1);
    assert_eq(count("joker") + collected("joker"), 1);
    deal("bombs");
    play_some(6);
    assert(count("bomb") + collected("bomb") >= 3);
    deal("drought");
    let color = recall("daily.color", "");
    let dealt = count(color);
    play_some(15);
    assert(10 * (count(color) + collected(color) - dealt) < collected("gem"));
}

fn test_a_game_that_has_no_twist_is_plain() {
    play_on((), "O C W O\nR R O R");
    assert_eq([score(), shown_lesson(), shown_widget("daily.twist")], [30, (), ()]);
}
