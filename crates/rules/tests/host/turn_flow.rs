//! What a script can do in the course of a turn.

use gridfall_core::{Cell, Event, Game, Mechanics, MoveError, Rng, Setup, Value};
use gridfall_rules::{Mod, Monitor, Script, Scripts};

use crate::{generator, support::*};

#[test]
fn after_wave_gets_the_pieces_once_the_rest_have_fallen() {
    assert_passes(
        r#"turn(#{ after_wave: |wave| {
            remember(`wave ${wave.combo}`, [wave.pieces.map(|p| `${p}`), wave.cells, wave.count("red"), wave.count("bomb")]);
            if wave.combo == 1 { remember("gone", piece_at(cell(0, 0)) == ()); hit(cell(3, 3)); }
        } });"#,
        r#"still();
        play("2,0-2,1");
        let reds = ["red gem at 0,0", "red gem at 1,0", "red gem at 2,0"];
        assert_eq(recall("wave 1", ()), [reds, rectangle(0, 0, 2, 0), 3, 0]);
        assert_eq(recall("wave 2", ())[0], ["purple gem at 3,3"]);
        assert(recall("gone", false));"#,
    );
}

const SCRIPTED_SWAP: &str = r#"mode("mine", #{ gesture: "swap", moves: || legal_swaps(), play: |c| play_swap(c[0], c[1]) });"#;

#[test]
fn play_swap_is_the_stock_swap() {
    let mods = over_classic(SCRIPTED_SWAP);
    let board = "? ?:bomb ?:row ? ? ?\n prism ? ? ? ? ?\n".repeat(3);
    let [mut stock, mut mine] =
        ["swap", "mine"].map(|mode| start(&mods, &level(mode, Some(&board)), 0));
    let mut rng = Rng::new(3);
    for seed in 0..40 {
        stock.restart(seed).and(mine.restart(seed)).unwrap();
        for _ in 0..15 {
            let moves = stock.state().legal_moves();
            let listed = moves.get(rng.below(moves.len())).unwrap();
            let ends = [listed.first(), listed.last()];
            let from = rng.below(2);
            let made = gridfall_core::Move::drag(ends[from], ends[1 - from]);
            stock.step(&made).and(mine.step(&made)).unwrap();
            assert!(stock.state() == mine.state(), "{made}: {stock:?} {mine:?}");
        }
    }
}

#[test]
fn play_swap_combines_two_specials() {
    assert_passes(
        SCRIPTED_SWAP,
        r#"level(#{ mode: "mine", refill: false, board: "B Y P\nG:row R:column Y\nP B G" });
        play("0,1-1,1");
        assert_eq(cleared(1), row(1) + column(1));"#,
    );
}

#[test]
fn the_opponent_has_its_own_combo_and_credit() {
    let source = r#"turn(#{ opponent: |round| { hit(cell(3, round)); round == 0 } });
        fn score(wave) { remember("seen", recall("seen", "") + `${wave.combo}${opponents_turn()} `); previous() }"#;
    assert_passes(
        source,
        r#"still();
        play("2,0-2,1");
        assert_eq(recall("seen", ""), "1false 1true 1true ");
        assert_eq([score(), opponent_score(), collected("green"), collected("gem")], [30, 20, 0, 3]);"#,
    );
    let mut game = start(&over_classic(source), &one_match(), 1);
    let turns = apply(&mut game, THE_MOVE)
        .into_iter()
        .filter_map(|event| match event {
            Event::Turn { opponent } => Some(opponent),
            _ => None,
        });
    assert_eq!(Vec::from_iter(turns), [true, false, true, false]);

    let mut won = one_match();
    won.goals = vec![collect("red", 3)];
    let mut game = start(&over_classic(source), &won, 1);
    apply(&mut game, THE_MOVE);
    assert_eq!(game.state().opponent_score(), 0);
    assert_fails("\nturn(#{ opponent: || true });", 2, "100 rounds");
}

#[test]
fn no_hit_harms_what_is_indestructible() {
    assert_passes(
        r#"piece("wall", #{ colored: false, indestructible: true, brittle: true, falls: false, hp: 2 });
        action("all", #{ play: || { hit(cell(0, 0)); blast(cell(1, 0)); hit(cell(2, 1)); } });
        action("erase", #{ play: || erase(row(0)) });"#,
        r#"level(#{ refill: false, board: "wall wall wall\nR G B" });
        play("all");
        assert_board("wall wall wall\nR G .");
        play("erase");
        assert_eq([count("wall"), collected("wall")], [0, 0]);"#,
    );
}

#[test]
fn remembered_cells_come_through_a_snapshot() {
    let source = r#"fn start() { remember("all", #{ one: cell(3, 1), many: [row(2), no_cells()], text: "3,1" }); }
        fn score(wave) { let all = recall("all", ()); all.one.x + 10 * all.many[0].len() + 100 * all.text.len() + all.many[1].len() }"#;
    let mut game = start(&over_classic(source), &one_match(), 1);
    let stored = serde_json::to_string(&game.snapshot()).unwrap();
    let before = game.state().clone();
    apply(&mut game, THE_MOVE);
    game.resume(&serde_json::from_str(&stored).unwrap())
        .unwrap();
    assert!(*game.state() == before);
    apply(&mut game, THE_MOVE);
    assert_eq!(game.state().score(), 343);
}

#[test]
fn the_board_can_be_made_new_from_any_hook() {
    for call in ["shuffle_board()", "deal_board()"] {
        let source = format!(
            "fn start() {{ {call}; }}
            fn score(wave) {{ if wave.combo == 2 {{ {call}; {call}; }} 1 }}
            fn after_move() {{ if moves_used() % 2 == 0 {{ {call}; }} }}
            turn(#{{ opponent: |round| {{ {call}; round == 0 }} }});"
        );
        let setup = level("swap", Some(&"? ? ?:bomb ? ?\n? ? ? ? #\n".repeat(3)));
        let scripts = Scripts::load(&over_classic(&source), &setup).unwrap();
        assert_eq!(generator::compare_games(&scripts, &setup, 0..4, 6), []);
    }
    assert_passes(
        r#"action("deal", #{ play: || deal_board() }); action("stir", #{ play: || shuffle_board() });"#,
        r#"still();
        let dealt = board();
        play("2,0-2,1 deal");
        assert_eq([board(), score()], [dealt, 30]);
        play("stir");
        assert(board() != dealt && count("red") == 3);"#,
    );
    assert_fails(
        "fn after_move() { for n in 0..400 { shuffle_board(); } }",
        1,
        SPENT,
    );
}

#[test]
fn a_shock_starts_in_the_middle_of_its_area() {
    let source = "action(\"boom\", #{ play: || blast(rectangle(1, 4, 5, 6)) });";
    let mut game = start(&over_classic(source), &Setup::default(), 1);
    let from = apply(&mut game, "boom")
        .into_iter()
        .find_map(|event| match event {
            Event::Blasted { from, .. } => Some(from),
            _ => None,
        });
    assert_eq!(from, Some(Cell::new(3, 5)));
}

#[test]
fn a_number_out_of_range_is_a_fault() {
    for (call, words) in [
        ("set_number(cell(3, 3), 300)", "0 to 255"),
        ("set_hp(cell(3, 3), 0)", "1 to 255"),
        ("put(cell(3, 3), \"bomb:256\")", "256"),
        ("beat(2001)", "0 to 2000"),
    ] {
        assert_fails(&in_score(&format!("{call};")), 4, words);
    }
    let failed = failures("", "fn test_it() { level(#{}); wait(-1); }");
    assert!(failed[0].message().contains("from 0 to"), "{failed:?}");
}

const TIMERS: &str = r#"
    timer("drip", #{ every: 130, tick: || hit(pick(all_cells())) });
    timer("gift", #{ every: 500, tick: || { add_time(random(3) * 100 - 120); add_score(elapsed()); } });"#;

#[test]
fn time_goes_the_same_however_it_is_cut() {
    let mut setup = Setup::default();
    setup.time = Some(4);
    let mut whole = start(&over_classic(TIMERS), &setup, 0);
    let (mut cut, mut rng, mut ended) = (whole.fork(), Rng::new(1), 0);
    for seed in 0..30 {
        whole.restart(seed).and(cut.restart(seed)).unwrap();
        while let Some(made) = whole.state().legal_moves().get(0) {
            whole.step(&made).and(cut.step(&made)).unwrap();
            let mut left = rng.below(1500) as u32;
            whole.wait_without_rollback(left).unwrap();
            while left > 0 {
                let part = left.min([0, 1, 10, 130, 370][rng.below(5)]);
                cut.wait(part).unwrap();
                left -= part;
            }
            assert!(whole.state() == cut.state(), "{whole:?} {cut:?}");
        }
        ended += usize::from(whole.state().time_left() == Some(0));
    }
    assert_eq!(ended, 30);
}

#[test]
fn a_wait_is_bounded_and_rolled_back() {
    let source = "timer(\"t\", #{ every: 10, tick: || { put(all_cells(), \"gem\"); } });
        mode(\"m\", #{ gesture: \"tap\", matches: false, shuffles: false, moves: || [], play: || () });";
    let mut game = start(&over_classic(source), &level("m", Some("R G\nB Y")), 1);
    let before = game.state().clone();
    assert!(matches!(game.wait(u32::MAX), Err(MoveError::Illegal(_))));
    assert!(*game.state() == before);

    let mut game = start(
        &over_classic(source),
        &level("m", Some(&format!("{}\n", "R ".repeat(16)).repeat(16))),
        1,
    );
    assert!(matches!(game.wait(100_000), Err(MoveError::Illegal(_))));
    assert_eq!(game.state().elapsed(), 0);
}

#[test]
fn a_guess_is_made_without_any_secret() {
    let source = r#"
        fn start() { remember("a", param("it", 0)); remember("b", param("it", 0)); }
        secret("a", #{ guess: || recall("a", 0) + recall("b", 0) + random(50) });
        secret("b", #{ guess: || recall("b", 0) + 1 });"#;
    let [one, other] = [1000, 2000].map(|secret| {
        let mut setup = Setup::default();
        setup.params.insert("it".into(), Value::Int(secret));
        let mut game = start(&over_classic(source), &setup, 1);
        game.imagine(7).unwrap();
        game.state().clone()
    });
    assert!(one == other);
    assert_eq!(one.recall("b"), Some(&Value::Int(1)));
}

#[test]
fn no_secret_decides_which_moves_are_legal() {
    let peek = "recall(\"s\", 0) == 1";
    for declaration in [
        format!("turn(#{{ forbids: || {peek} }})"),
        format!("action(\"a\", #{{ play: || (), when: || {peek} }})"),
        format!("action(\"a\", #{{ play: || (), allows: || {peek} }})"),
        format!("action(\"a\", #{{ play: || (), gesture: \"tap\", moves: || {{ {peek}; [] }} }})"),
        format!("action(\"a\", #{{ play: || (), price: || {{ {peek}; #{{}} }} }})"),
        "action(\"a\", #{ play: || (), price: #{ s: 1 } })".to_owned(),
    ] {
        let source = format!("secret(\"s\", #{{ guess: || 0 }});\n{declaration};");
        assert_fails(&source, 2, "the secret `s`");
    }
}

#[test]
fn a_mod_may_keep_functions_with_the_names_of_newer_ones() {
    let main = r#"import "more" as more;
        fn tick() { 1 } fn look(p) { 2 } fn turn() { 4 } fn turn(keys) { 8 } fn lines(x) { 16 }
        fn neighbor(a, b) { 32 } fn neighbor(b) { this.x + 64 } fn action(a, b) { 128 } fn beat() { 256 }
        fn fly(a, b, c) { 512 } fn count(a, b) { 1024 } fn directions() { 2048 } fn widget(a, b) { }
        widget("unseen", #{});
        fn score(wave) {
            tick() + look(0) + turn() + turn(#{}) + lines("left") + neighbor(cell(0, 0), "up")
                + cell(0, 0).neighbor("up") + action("a", #{}) + beat() + fly("nowhere", 0, 0) + count(wave, "red")
                + directions() + more::total()
        }"#;
    let more = r#"fn deal_board() { 4096 } fn timer(a, b) { 8192 } fn lines() { 16384 }
        fn total() { deal_board() + timer("a", #{}) + "left".lines() }"#;
    let mut mine = Mod::new("mine", Script::new("mine.rhai", main));
    mine.others
        .insert("more.rhai".into(), Script::new("more.rhai", more));
    let (setup, monitor) = (one_match(), Monitor::default());
    let scripts = Scripts::load(&[mine], &setup).unwrap();
    let mut game = Game::new(
        &setup,
        scripts.monitored_rules(&monitor),
        &Mechanics::stock(),
        1,
    )
    .unwrap();
    assert_eq!(scripts.check(&mut game), Default::default());
    assert_eq!(scripts.sprites(), []);
    apply(&mut game, THE_MOVE);
    assert_eq!(game.state().score(), 32767);
    assert_eq!(game.scene().widgets, []);
}

fn deal_with_stars(source: &str, mode: &str) -> Game {
    let mut setup = level(mode, None);
    setup.stars = vec![5, 7];
    let scripts = Scripts::load(&over_classic(source), &setup).unwrap();
    Game::new(&setup, scripts.rules(), &Mechanics::stock(), 1).unwrap()
}

#[test]
fn the_star_marks_are_known_at_the_top_level() {
    let source =
        "const TOP = star_marks()[-1]; fn start() { add_score(global::TOP + star_marks()[0]); }";
    assert_eq!(deal_with_stars(source, "swap").state().score(), 12);
}

#[test]
fn the_number_0_leaves_a_piece_one_hit_point() {
    let source = "fn start() { set_hp(cell(3, 3), 5); set_number(cell(3, 3), 0); add_score(piece_at(cell(3, 3)).hp); }";
    assert_eq!(deal_with_stars(source, "swap").state().score(), 1);
}

#[test]
fn a_board_that_stays_dead_is_not_shuffled_on_every_tick() {
    // No shuffle helps from 100 ms to 300 ms. After that any does that changes the first row.
    let source = r#"
        fn top() { row(0).to_array().map(|it| color_at(it)) }
        fn start() { remember("top", top()); }
        mode("m", #{ gesture: "tap", play: || (), moves: || {
            let is_open = elapsed() < 100 || elapsed() > 300 && top() != recall("top", []);
            if is_open { row(0) } else { no_cells() }
        } });
        timer("t", #{ every: 100, tick: || () });"#;
    let mut game = deal_with_stars(source, "m");
    game.wait(1999).unwrap();
    assert_eq!(game.state().shuffles(), 0);
    game.wait(1).unwrap();
    assert_eq!(game.state().shuffles(), 1);
}
