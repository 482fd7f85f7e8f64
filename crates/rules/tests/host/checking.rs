//! What `check` finds without a move being played.

use gridfall_core::{Game, Mechanics, Place, Setup, Value};
use gridfall_rules::{Findings, Mod, Scripts};

use crate::support::*;

fn check(mods: &[Mod], setup: &Setup) -> Findings {
    let scripts = Scripts::load(mods, setup).unwrap();
    let mut game = Game::new(setup, scripts.rules(), &Mechanics::stock(), 1).unwrap();
    let before = game.state().clone();
    let findings = scripts.check(&mut game);
    assert_eq!(*game.state(), before);
    findings
}

#[track_caller]
fn assert_finds(source: &str, line: usize, words: &str) {
    let errors = check(&over_classic(source), &Setup::default()).errors;
    assert_eq!(errors.len(), 1, "{errors:?}");
    assert_fault(&errors[0], "mine.rhai", line, words);
}

#[test]
fn the_stock_rules_are_clean() {
    assert_eq!(
        check(&[stock("classic")], &Setup::default()),
        Findings::default()
    );
    assert_eq!(
        check(&[stock("slide")], &level("slide", None)),
        Findings::default()
    );
    for name in ["popstar", "samegame"] {
        assert_eq!(
            check(&[stock("tiles"), stock(name)], &level("collapse", None)),
            Findings::default()
        );
    }
}

#[test]
fn misspelt_hooks_and_functions() {
    assert_finds(
        "\nfn speical_for(m) { () }",
        2,
        "did you mean `special_for`?",
    );
    assert_finds("\nfn scor(wave) { 1 }", 2, "did you mean `score`?");
    assert_finds(
        "fn after_move() {\n if score() > 99999 { [1].map(|x| add_scor(x)); }\n}",
        2,
        "did you mean `add_score`?",
    );
    let unused = check(&over_classic("\nfn leftover() { 1 }"), &Setup::default());
    assert_fault(&unused.warnings[0], "mine.rhai", 2, "nothing calls it");
}

#[test]
fn unknown_pieces_in_branches_that_play_seldom_reaches() {
    assert_finds(
        "\nfn special_for(m) { if m.longest == 6 { \"nova\" } }",
        2,
        "no piece called `nova`",
    );
    assert_finds(
        "fn after_move() {\n if score() > 99999 { put(cell(0, 0), \"bomm\"); }\n}",
        2,
        "did you mean `bomb`?",
    );
    assert_finds(
        "piece(\"nova\", #{\n blast: |gem| gem.cel });",
        2,
        "did you mean `cell`?",
    );
    assert_finds(
        "fn combine(pair) {\n if pair.first.name == \"prism\" && pair.second.name == \"prism\" { pair.third }\n}",
        2,
        "third",
    );
}

#[test]
fn hopeless_goals_and_unread_parameters() {
    let mut setup = Setup::default();
    setup.goals = vec![collect("red", 5), collect("white", 5)];
    setup.params.insert("stgae".into(), Value::Int(2));
    let warnings = check(&[stock("classic")], &setup).warnings;
    let places: Vec<_> = warnings
        .iter()
        .map(|warning| warning.place().clone())
        .collect();
    assert_eq!(
        places,
        [
            Place::Param("stgae".into()),
            Place::Goal {
                index: 1,
                key: None
            }
        ]
    );
    assert!(warnings[1].message().contains("white never spawns"));
}

#[test]
fn the_art_that_a_mod_needs() {
    let source = "piece(\"egg\", #{ colored: false, hp: 2, art: \"egg-{hp}\", sound: \"crack\" });\nfn start() { sound(\"hello\"); }";
    let scripts = Scripts::load(&over_classic(source)[1..], &Setup::default()).unwrap();
    let names =
        |found: Vec<(String, Place)>| found.into_iter().map(|(name, _)| name).collect::<Vec<_>>();
    assert_eq!(names(scripts.sprites()), ["egg-1", "egg-2"]);
    assert_eq!(names(scripts.sounds()), ["crack", "hello"]);
}

#[test]
fn a_name_guarded_by_declared_may_be_unknown() {
    let source = "fn after_move() { if declared(\"moss\") { add_score(count(\"moss\")); } }";
    assert_eq!(
        check(&over_classic(source), &Setup::default()),
        Findings::default()
    );
    assert_finds(&source.replace("count(\"moss", "count(\"mass"), 1, "`mass`");
}

#[test]
fn a_text_over_two_lines_points_to_backticks() {
    let faults = Scripts::load(&over_classic("print(\"R G\nB Y\");"), &Setup::default()).err();
    let fault = &faults.unwrap()[0];
    assert_fault(fault, "mine.rhai", 1, "no closing quote");
    assert!(fault.help().unwrap().contains("backticks"));
}

#[test]
fn a_stray_bracket_points_to_the_one_left_open() {
    let source = "piece(\"a\", #{ blast: || row(1,\n});";
    let faults = Scripts::load(&over_classic(source), &Setup::default()).err();
    assert!(faults.unwrap()[0].help().unwrap().contains("not closed"));
}

#[test]
fn a_misspelt_name_in_a_comparison() {
    for (test, near) in [
        ("p.color == \"rde\"", "red"),
        ("\"Red\" != color_at(p.cell)", "red"),
        ("p.name in [\"row\", \"bmob\"]", "bomb"),
        ("p.name !in [\"prsim\"]", "prism"),
        ("{ let why = p.cause; why == \"blats\" }", "blast"),
        (
            "switch p.color { \"red\" => true, \"green\" | \"bleu\" if p.hp > 1 => true, _ => false }",
            "blue",
        ),
        (
            "directions().some(|way| way == \"up\" || way == \"lfet\")",
            "left",
        ),
    ] {
        let source = format!("piece(\"gem\", #{{\n on_clear: |p| {{ let found = {test}; }} }});");
        assert_finds(&source, 2, &format!("did you mean `{near}`?"));
    }
    let mode = "mode(\"m\", #{ gesture: \"direction\",\n play: |way| if way == \"dwon\" { } });";
    let errors = check(&over_classic(mode), &level("m", None)).errors;
    assert_fault(&errors[0], "mine.rhai", 2, "did you mean `down`?");
    let gold = check(
        &over_classic("fn special_for(m) { if m.color == \"gold\" { } }"),
        &Setup::default(),
    );
    assert_fault(&gold.warnings[0], "mine.rhai", 1, "no colour called `gold`");
}

#[test]
fn a_name_of_the_scripts_own_is_no_slip() {
    let source = r#"const TEAM = #{ name: "bob", color: "rod" };
        fn after_move() {
            let team = global::TEAM;
            if team.name == "bob" && team.color == "rod" || piece_at(cell(0, 0))?.name == "moss" { }
        }"#;
    assert_eq!(
        check(&over_classic(source), &Setup::default()),
        Findings::default()
    );
}

#[test]
fn every_hook_of_a_whole_game_is_tried() {
    for declaration in [
        "action(\"a\", #{ play: || % })",
        "action(\"a\", #{ price: #{ mana: 99 }, gesture: \"tap\", play: || % })",
        "action(\"a\", #{ when: || false, play: || (), ghost: || % })",
        "action(\"a\", #{ play: || (), label: || % })",
        "turn(#{ after_wave: || % })",
        "turn(#{ opponent: || % })",
        "turn(#{ forbids: || moves_used() > 1 && % })",
        "timer(\"t\", #{ every: 3600000, tick: || % })",
        "secret(\"s\", #{ guess: || % })",
        "bots(#{ aim: || % })",
        "piece(\"rare\", #{ look: || % })",
        "layer(\"rare\", #{ look: || % })",
        "widget(\"w\", #{ value: || if score() > 0 { % } })",
        "hud(#{ lesson: || % })",
    ] {
        let source = format!("\n{};", declaration.replace('%', "cell(0, 0).z"));
        assert_finds(&source, 2, "no property called `z`");
    }
    assert_finds(
        "\naction(\"a\", #{ play: || 1 / (score() - score()) });",
        2,
        "zero",
    );
}

#[test]
fn a_hook_may_rely_on_what_play_has_built() {
    let source = r#"
        action("take", #{ when: || recall("held", ()) != (), play: || erase(recall("held", ()).at) });
        piece("rare", #{ look: || #{ text: recall("held", ()).at.x } });
        fn score(wave) { wave.pieces[wave.cleared - 1].hp }"#;
    assert_eq!(
        check(&over_classic(source), &Setup::default()),
        Findings::default()
    );
}

#[test]
fn actions_that_cannot_be_reached_as_declared() {
    let source = "action(\"a\", #{ key: \"q\", play: || () });
        action(\"b\", #{ key: \"Q\", play: || () });
        action(\"c\", #{ gesture: \"tap\", control: \"click\", play: || () });";
    let warnings = check(&over_classic(source), &Setup::default()).warnings;
    assert_fault(
        &warnings[0],
        "mine.rhai",
        2,
        "`a` and `b` both have the key `q`",
    );
    assert_fault(&warnings[1], "mine.rhai", 3, "is a `click`");
    assert_eq!(warnings.len(), 2);
}

#[test]
fn the_art_that_is_only_shown() {
    let source = r#"widget("w", #{ icon: "coin", value: ["R", "heart"] });
        action("a", #{ icon: || if score() > 9 { "wand" } else { "stick" },
            ghost: || #{ cells: row(0), art: "shadow" }, play: || fly("spark", cell(0, 0), "w") });
        piece("always", #{ colored: false, badge: "dot", look: |p| if p.hp > 1 { #{ art: "none" } } else { #{ art: "egg" } } });
        piece("seldom", #{ colored: false, look: |p| if p.hp > 1 { #{ art: "egg" } } });
        piece("gem", #{ look: |gem| #{ art: `tile-${gem.hp}` } });"#;
    let scripts = Scripts::load(&over_classic(source)[1..], &Setup::default()).unwrap();
    let names =
        |found: Vec<(String, Place)>| Vec::from_iter(found.into_iter().map(|it| it.0)).join(" ");
    let named = "coin dot egg gem-red heart seldom shadow spark stick wand";
    assert_eq!(names(scripts.sprites()), named);
}

#[test]
fn a_piece_or_a_layer_may_have_no_art() {
    let source = r#"piece("air", #{ colored: false, art: "none", badge: "dot" });
        layer("mist", #{ art: "none", badge: "none" });"#;
    let scripts = Scripts::load(&over_classic(source)[1..], &Setup::default()).unwrap();
    let names = Vec::from_iter(scripts.sprites().into_iter().map(|it| it.0));
    assert_eq!(names, ["dot"]);
}

#[test]
fn a_key_or_stars_that_nothing_uses_draw_a_warning() {
    let warnings = |secret: &str, price: &str| {
        let source = format!(
            r#"mode("t", #{{ gesture: "tap", play: |cells| hit(cells) }});
            fn start() {{ remember("t.deck", shuffled([1, 2, 3])); remember("t.peeks", 1); }}
            secret("{secret}", #{{ guess: || [1] }});
            action("peek", #{{ price: #{{ "{price}": 1 }}, play: || () }});"#
        );
        let mut setup = crate::support::level("t", None);
        setup.stars = vec![1];
        let mods = [gridfall_rules::Mod::new(
            "t",
            gridfall_rules::Script::new("t.rhai", source),
        )];
        let scripts = gridfall_rules::Scripts::load(&mods, &setup).unwrap();
        let found = scripts
            .check(&mut crate::support::start(&mods, &setup, 1))
            .warnings;
        found
            .iter()
            .map(|fault| fault.message().to_owned())
            .collect::<Vec<_>>()
    };
    let stars = "`stars` does nothing: none of the level's scripts reads it";
    assert_eq!(warnings("t.deck", "t.peeks"), [stars]);
    assert_eq!(
        warnings("t.dek", "t.peek"),
        [
            "nothing remembers the key `t.dek` of this secret",
            "nothing remembers the key `t.peek` of this price",
            stars
        ]
    );
}

#[test]
fn a_look_can_turn_its_art_and_an_array_can_be_shuffled() {
    let source = r#"piece("gem", #{ look: |gem| #{ angle: if gem.cell.y == 0 { "up" } else { -270 } } });
        fn start() { remember("order", shuffled([1, 2, 3, 4, 5, 6, 7, 8])); }"#;
    let mut game = crate::support::start(
        &crate::support::over_classic(source),
        &crate::support::one_match(),
        1,
    );
    let angles: Vec<_> = game
        .scene()
        .looks
        .iter()
        .take(2)
        .map(|(.., look)| look.angle)
        .collect();
    assert_eq!(angles, [270, 90]);
    let Some(gridfall_core::Value::List(order)) = game.state().recall("order") else {
        panic!("no list")
    };
    let mut order: Vec<_> = order
        .iter()
        .filter_map(gridfall_core::Value::as_int)
        .collect();
    assert!(!order.is_sorted());
    order.sort_unstable();
    assert_eq!(order, [1, 2, 3, 4, 5, 6, 7, 8]);
}
