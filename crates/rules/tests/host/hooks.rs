//! How mods stack, and what hooks can do.

use gridfall_core::{Cell, Ending, Event, Goal, Mechanics, Place, Status, Value};
use gridfall_rules::{Mod, Script, run_tests};

use crate::support::*;

fn rows(game: &gridfall_core::Game) -> Vec<String> {
    game.catalog().rows(game.state().board())
}

#[test]
fn a_later_mod_overrides_one_hook_and_inherits_the_rest() {
    let plain = "fn special_for(m) { () }\nfn score(wave) { 7 * wave.cleared * wave.combo }";
    let mut setup = level("swap", Some("R R G R\n B Y R G\n Y B B P"));
    setup.refill = false;
    setup.shuffle = false;
    setup.goals = vec![collect("Red", 4)];
    let mut game = start(&over_classic(plain), &setup, 1);
    game.play(&THE_MOVE.parse().unwrap()).unwrap();
    assert_eq!(rows(&game), [". . . .", "B Y G G", "Y B B P"]);
    assert_eq!(
        (game.state().score(), game.state().status()),
        (28, Status::Won)
    );
    assert_eq!(game.catalog().goals[0].label, "Collect 4 red");
}

#[test]
fn overrides_can_call_what_they_replace() {
    let mut mods = over_classic("fn score(wave) { previous() + 1 }").to_vec();
    let top = "fn score(wave) { previous(wave) * 100 + previous(#{ cleared: 1, combo: 1 }) }\nfn after_move() { if previous() == () { add_score(1); } }";
    mods.push(Mod::new("top", Script::new("top.rhai", top)));
    let mut game = start(&mods, &one_match(), 1);
    game.play(&THE_MOVE.parse().unwrap()).unwrap();
    // The middle mod passes on the hook's own argument, whatever it was given itself.
    assert_eq!(game.state().score(), 3100 + 31 + 1);
}

#[test]
fn declaring_a_piece_again_changes_only_the_keys_given() {
    let mut setup = level("swap", Some("R:bomb R G B\n B Y R G\n Y B B P\n B Y Y P"));
    (setup.refill, setup.shuffle) = (false, false);
    let mut game = start(
        &over_classic("piece(\"bomb\", #{ blast: |gem| previous() + cell(3, 3) });"),
        &setup,
        1,
    );
    game.play(&THE_MOVE.parse().unwrap()).unwrap();
    assert_eq!(game.state().score(), 60);
    assert!(
        game.catalog()
            .piece(game.catalog().find_piece("bomb").unwrap())
            .special
    );
}

#[test]
fn closures_keep_no_state_between_calls() {
    let source = "let calls = 0;\npiece(\"gem\", #{ on_clear: || { calls += 1; add_score(calls); } });\nfn score(wave) { 0 }";
    assert_eq!(after_the_move(source).state().score(), 3);
}

#[test]
fn a_piece_put_where_one_is_clearing_appears_afterwards() {
    let game = after_the_move(
        "piece(\"ash\", #{ colored: false });\npiece(\"gem\", #{ on_clear: |gem| if gem.cell.x == 0 { put(gem.cell, \"ash\") } });",
    );
    assert!(rows(&game)[0].starts_with("ash . ."));
}

#[test]
fn hooks_that_only_look_cannot_act() {
    let mut setup = one_match();
    setup.goals = vec![Goal {
        kind: "cheat".into(),
        ..Goal::default()
    }];
    for body in ["add_score(1)", "random(2)", "remember(\"a\", 1)"] {
        let faults = try_start(
            &over_classic(&format!(
                "goal(\"cheat\", #{{\n have: || {{ {body}; 0 }} }});"
            )),
            &setup,
            1,
        )
        .unwrap_err();
        assert_fault(&faults[0], "mine.rhai", 2, "`cheat.have` can only look");
    }
}

#[test]
fn a_win_comes_before_a_loss() {
    let lost = after_the_move("fn after_move() { lose(\"boom\"); }");
    assert_eq!(
        (lost.state().status(), lost.state().ending()),
        (Status::Lost, Some(&Ending::Rules("boom".into())))
    );
    assert_eq!(
        after_the_move("fn after_move() { lose(\"boom\"); win(); lose(\"again\"); }")
            .state()
            .status(),
        Status::Won
    );
}

#[test]
fn all_of_a_levels_faulty_goals_are_reported_with_their_keys() {
    let mut setup = one_match();
    let text = |text: &str| Value::Text(text.to_owned());
    setup.goals = vec![
        goal("colect", &[]),
        goal(
            "collect",
            &[("colour", text("red")), ("count", Value::Int(0))],
        ),
        collect("rde", 1),
        goal("score", &[]),
    ];
    let faults = try_start(&[stock("classic")], &setup, 1).unwrap_err();
    let found: Vec<_> = faults
        .iter()
        .map(|fault| (fault.place().clone(), fault.help().unwrap_or_default()))
        .collect();
    let at = |index, key: Option<&str>| Place::Goal {
        index,
        key: key.map(str::to_owned),
    };
    let expected = [
        (at(0, Some("kind")), "did you mean `collect`?"),
        (at(1, Some("colour")), "did you mean `color`?"),
        (at(1, Some("count")), ""),
        (at(2, Some("color")), "did you mean `red`?"),
        (at(3, None), "add `count = 10`"),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_parameter_of_the_wrong_type_is_the_levels_fault() {
    let mut setup = one_match();
    setup
        .params
        .insert("Bonus".into(), Value::Text("five".into()));
    let faults = try_start(
        &over_classic("fn start() { add_score(param(\"bonus\", 0)); }"),
        &setup,
        1,
    )
    .unwrap_err();
    assert_eq!(*faults[0].place(), Place::Param("Bonus".into()));
}

#[test]
fn the_spawn_table_decides_the_refills_and_the_deal() {
    let mut game = start(
        &over_classic("fn spawn_table() { #{ R: 3, G: 3, W: 3, \"B\": 0, \"C:bomb\": 1 } }"),
        &level("swap", None),
        3,
    );
    let mut spawned = std::collections::BTreeSet::new();
    for _ in 0..10 {
        let made = game.state().legal_moves().get(0).unwrap();
        for event in game.play(&made).unwrap() {
            if let Event::Spawned { piece, .. } = event {
                spawned.insert(game.catalog().piece_token(piece));
            }
        }
    }
    assert_eq!(Vec::from_iter(spawned), ["C:bomb", "G", "R", "W"]);
    assert_eq!(game.state().collected_color(gridfall_core::Color::Blue), 0);
}

#[test]
fn a_script_can_be_a_whole_game() {
    let source = r#"
        mode("flip", #{
            gesture: "tap", matches: false, gravity: false,
            moves: || cells_of("red").to_array(),
            allows: |cells| cells[0].x == 1,
            play: |cells| put(cells, "G"),
        });"#;
    let mut game = start(
        &[Mod::new("flip", Script::new("flip.rhai", source))],
        &level("flip", Some("R B\n R G")),
        1,
    );
    assert_eq!(
        game.state()
            .legal_moves()
            .iter()
            .map(|made| made.first())
            .collect::<Vec<_>>(),
        [Cell::new(0, 0), Cell::new(0, 1)]
    );
    for made in ["1,0", "0,0"] {
        game.play(&made.parse().unwrap()).unwrap();
    }
    assert!(game.check(&"0,0".parse().unwrap()).is_err());
    game.play(&"0,1".parse().unwrap()).unwrap();
    assert_eq!(
        (rows(&game), game.state().status()),
        (vec!["G G".to_owned(); 2], Status::Finished)
    );
}

#[test]
fn a_mods_tests_pass_and_fail_with_their_lines() {
    let tests = r#"fn set_up() { level(#{ board: "R R G B\n B Y R G\n Y B B P", refill: false, shuffle: false }); }
        fn test_passes() { set_up(); play("2,0-2,1"); assert_eq(score(), 30); assert_eq(cleared(1), row(0) - cell(3, 0)); assert_board(". . . B\n* * * *\n* * * *"); }
        fn test_wrong_score() { set_up(); print("here"); assert_eq(score(), 1); }
        fn test_illegal_move() { set_up(); play("0,0-1,0"); }
        fn test_bad_level() { level(#{ board: "R Q\nG B" }); }"#;
    let resolve = |names: &[String]| Ok(names.iter().map(|name| stock(name)).collect());
    let results = run_tests(
        &Script::new("t.rhai", tests),
        "classic",
        &Mechanics::stock(),
        &resolve,
    )
    .unwrap();
    assert_eq!(results[0].fault, None);
    assert_eq!(results[1].output, ["here"]);
    for (index, words) in [
        (1, "expected 1, but got 0"),
        (2, "it makes no match"),
        (3, "`Q` is not a colour"),
    ] {
        assert_fault(
            results[index].fault.as_ref().unwrap(),
            "t.rhai",
            index + 2,
            words,
        );
    }
}

#[test]
fn a_mod_s_own_function_wins_over_a_built_in() {
    for head in ["fn width()", "fn /* ( */ width()", "private fn\n width ()"] {
        let source = format!(
            "fn score(wave) {{ width() + 1.abs() }} fn int.abs() {{ 20 }} {head} {{ 300 }}"
        );
        assert_eq!(after_the_move(&source).state().score(), 320, "{head}");
    }
}
