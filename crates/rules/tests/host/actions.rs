//! Actions, directions and the veto.

use gridfall_core::{Move, MoveError, Setup};

use crate::support::*;

#[test]
fn a_price_is_needed_and_taken() {
    assert_passes(
        r#"action("zap", #{ gesture: "tap", price: #{ mana: 3, gold: 0 }, play: |cells| hit(cells) });
        action("dear", #{ price: || #{ mana: 1 + moves_used() }, play: || add_score(1) });"#,
        r#"still();
        assert(!is_legal("zap@3,3") && !shown_actions().zap.legal);
        remember("mana", 4);
        assert(shown_actions().zap.legal && !is_legal("zap") && !is_legal("zap@9,9"));
        play("zap@3,3");
        assert_eq([recall("mana", 0), recall("gold", "none"), moves_used()], [1, "none", 1]);
        assert_eq(shown_actions().dear.price, [2]);
        assert(!is_legal("dear") && !is_legal("missing"));"#,
    );
}

#[test]
fn a_free_action_is_no_turn() {
    assert_passes(
        r#"action("peek", #{ free: true, when: || score() == 0, play: || add_score(1) });
        action("pass", #{ play: || () });
        fn after_move() { add_score(10); }
        turn(#{ opponent: || add_score(7) });"#,
        r#"still();
        play("peek");
        assert_eq([moves_used(), score(), opponent_score()], [0, 1, 0]);
        assert(!is_legal("peek"));
        assert_eq(shown_actions().keys(), ["pass"]);
        play("pass");
        assert_eq([moves_used(), score(), opponent_score()], [1, 11, 7]);"#,
    );
}

#[test]
fn cards_shut_out_all_else_and_stop_timers() {
    assert_passes(
        r#"for name in ["a", "b"] {
            action(name, #{ control: "card", free: true, when: || recall("offer", 0) == 1, play: || remember("offer", 0) });
        }
        action("pass", #{ play: || () });
        timer("t", #{ every: 100, tick: || add_score(1) });"#,
        r#"still();
        assert(!is_legal("a"));
        remember("offer", 1);
        assert_eq(legal_moves(), ["a", "b"]);
        assert(!is_legal("pass") && !is_legal("2,0-2,1"));
        wait(500);
        play("b +200ms");
        assert_eq(score(), 2);
        assert(is_legal("pass") && is_legal("2,0-2,1"));"#,
    );
}

#[test]
fn a_listed_swap_of_an_action_goes_both_ways() {
    assert_passes(
        r#"action("trade", #{ gesture: "swap", moves: || [[cell(0, 0), cell(0, 1)]], play: |c| remember("from", c[0]) });
        action("push", #{ gesture: "swap", allows: |c| c[0].x < c[1].x, play: || () });"#,
        r#"still();
        assert(is_legal("push@0,0-1,0") && !is_legal("push@1,0-0,0") && !is_legal("trade@1,0-1,1"));
        play("trade@0,1-0,0");
        assert_eq(recall("from", ()), cell(0, 1));"#,
    );
}

#[test]
fn a_condition_sees_the_same_when_it_is_listed_and_when_it_is_shown() {
    assert_passes(
        r#"action("gloat", #{ when: || combo() > 0, play: || () });"#,
        r#"level(#{}); play(legal_moves()[0]); assert_eq(is_legal("gloat"), "gloat" in shown_actions());"#,
    );
}

#[test]
fn a_scripted_swap_is_played_the_way_round_that_it_is_listed() {
    assert_passes(
        r#"mode("up", #{ gesture: "swap", matches: false,
            moves: || [[cell(2, 2), cell(2, 1)]], play: |c| add_score(c[0].y - c[1].y) });"#,
        r#"level(#{ mode: "up" });
        assert_eq(legal_moves(), ["2,2-2,1"]);
        play("2,2-2,1");
        assert_eq(score(), 1);
        play("2,1-2,2");
        assert_eq(score(), 0);"#,
    );
}

#[test]
fn a_game_of_directions() {
    assert_passes(
        r#"piece("dot", #{ colored: false });
        fn dot() { cells_of("dot").first() }
        mode("walk", #{ gesture: "direction", gravity: false, matches: false,
            allows: |way| neighbor(dot(), way) != (), play: |way| move_pieces(dot(), neighbor(dot(), way)) });"#,
        r#"level(#{ mode: "walk", board: "dot . .\n. # ." });
        assert_eq(legal_moves(), ["right", "down"]);
        assert(!is_legal("0,0") && !is_legal("up"));
        assert_eq(lines("right").map(|line| line[0]), [cell(0, 1), cell(2, 0), cell(2, 1)]);
        play("right right down");
        assert_board(". . .\n. # dot");"#,
    );
}

#[test]
fn a_veto_takes_moves_from_each_stock_mode() {
    let source = "turn(#{ forbids: |cells| cells.some(|c| c.y == 1) });";
    for mode in ["swap", "collapse", "slide"] {
        let mods = [gridfall_rules::Mod::new(
            "v",
            gridfall_rules::Script::new("v.rhai", source),
        )];
        let mut setup = level(mode, None);
        (setup.shuffle, setup.size) = (false, Some((6, 6)));
        let mut vetoed = 0;
        for seed in 0..8 {
            let (free, mut game) = (start(&[], &setup, seed), start(&mods, &setup, seed));
            game.set_board(free.state().board()).unwrap();
            for made in free.state().legal_moves().iter() {
                let is_allowed = made.cells().iter().all(|cell| cell.y() != 1);
                assert_eq!(game.check(&made).is_ok(), is_allowed, "{mode} {made}");
                assert_eq!(game.state().legal_moves().contains(&made), is_allowed);
                vetoed += usize::from(!is_allowed);
            }
        }
        assert!(vetoed > 0, "{mode}");
    }
}

#[test]
fn a_veto_knows_which_way_a_swap_goes() {
    assert_passes(
        "turn(#{ forbids: |c| c[0].y < c[1].y });",
        r#"still(); assert("2,1-2,0" in legal_moves() && is_legal("2,1-2,0") && !is_legal("2,0-2,1"));"#,
    );
    assert_passes(
        r#"mode("m", #{ gesture: "swap", allows: |c| c[0].x <= c[1].x, play: || () });
        turn(#{ forbids: || false });"#,
        r#"level(#{ mode: "m", size: [2, 2] });
        assert_eq(legal_moves().len(), 6);
        assert(is_legal("0,1-0,0") && !is_legal("1,0-0,0"));"#,
    );
}

#[test]
fn a_listed_move_stays_legal_while_time_passes() {
    assert_passes(
        "turn(#{ forbids: || elapsed() > 0 });",
        r#"still(); wait(5); assert(is_legal(legal_moves()[0]));"#,
    );
}

#[test]
fn start_may_build_a_board_on_which_no_deal_has_a_move() {
    assert_passes(
        r#"layer("mark", #{});
        fn start() { put_layer(row(2), "mark"); }
        mode("m", #{ gesture: "tap", moves: || cells_of("mark"), play: |c| erase_layer(c, "mark") });"#,
        r#"level(#{ mode: "m", size: [4, 4] }); assert_eq(legal_moves(), ["0,2", "1,2", "2,2", "3,2"]);"#,
    );
}

#[test]
fn huge_lists_of_moves_end_in_a_fault() {
    let many = "const ALL = { let all = []; all.pad(8000, 0); all };
        for n in 0..64 { action(`a${n}`, #{ gesture: \"tap\", play: || (),
            moves: || { let all = []; all.pad(global::ALL.len(), cell(0, 0)); all } }); }
        turn(#{ forbids: || false });";
    assert_fails(many, 2, "20000 legal moves");

    let source = "mode(\"m\", #{ gesture: \"tap\", play: || (),
        moves: || { let all = []; all.pad(8000, cell(0, 0)); all } });
        turn(#{ forbids: || true });";
    let faults = try_start(&over_classic(source), &level("m", None), 1).unwrap_err();
    assert!(faults[0].message().contains(SPENT), "{}", faults[0]);
}

#[test]
fn declarations_are_bounded() {
    for (declaration, words) in [
        ("action(`a${n}`, #{ play: || () })", "64 kinds of action"),
        ("widget(`a${n}`, #{})", "32 widgets"),
        ("timer(`a${n}`, #{ every: 10, tick: || () })", "16 timers"),
        ("secret(`a${n}`, #{ guess: || 1 })", "16 secrets"),
    ] {
        assert_fails(&format!("for n in 0..99 {{ {declaration}; }}"), 1, words);
    }
    let mut game = start(&over_classic(""), &Setup::default(), 1);
    let unknown = game.check(&Move::named("zap", &[]));
    assert!(matches!(unknown, Err(MoveError::Illegal(why)) if why.contains("no action")));
}
