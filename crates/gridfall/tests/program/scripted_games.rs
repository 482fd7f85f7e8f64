//! The commands on games with actions and widgets, and on names that a stock game has too.

use serde_json::json;

use crate::sandbox::Sandbox;

const MOD: &str = r#"
mode("m", #{
    gesture: "direction", matches: false, gravity: false, size: [4, 4], fill: ".",
    play: || { add_score(param("stage", 1)); add_moves(1); beat(20); fly("R", all_cells().first(), "mana"); },
});
action("hammer", #{ gesture: "tap", play: || remember("mana", 2) });
widget("mana", #{ max: 5 });
widget("word", #{ value: || if score() == 2 { throw "unlucky" } else { "hello" } });
widget("row", #{ value: ["R", "bomb"] });
goal("points", #{ have: || score(), need: || 6 });
"#;

fn sandbox() -> Sandbox {
    let level = "mode = 'm'\nmoves = 3\ngoals = [{ kind = 'points' }]";
    Sandbox::with(&[("scripts/m.rhai", MOD), ("levels/a.toml", level)])
}

#[test]
fn run_gives_widgets_stars_and_the_new_events() {
    let sandbox = sandbox();
    let after = sandbox.json(&[
        "run",
        "a",
        "--stage",
        "6",
        "--moves",
        "hammer@1,1 left",
        "--json",
    ]);
    assert_eq!(
        after["widgets"],
        json!({ "mana": 2, "word": "hello", "row": ["R", "bomb"] })
    );
    assert_eq!((&after["score"], &after["stars"]), (&json!(6), &json!(3)));
    let events = after["events"].as_array().unwrap();
    assert!(events.contains(&json!({ "type": "beat", "move": 2, "pause_ms": 20 })));
    let flew = events.iter().find(|event| event["type"] == "flew").unwrap();
    assert_eq!(
        (&flew["from"], &flew["to"]),
        (&json!({ "cell": "0,0" }), &json!({ "widget": "mana" }))
    );

    let text = sandbox.ok(&["run", "a", "--size", "5x2"]);
    let end = "widget: mana = 0/5\nwidget: word = hello\nwidget: row = [R bomb]\n\
        legal moves: left right up down\n             hammer@0,0 ";
    assert!(
        text.starts_with(". . . . .\n. . . . .\n\n") && text.contains(end),
        "{text}"
    );
    assert!(text.ends_with(" and 4 more\n"), "{text}");
}

#[test]
fn a_misspelt_action_or_direction_gets_its_mend() {
    for (typed, meant) in [("hamer@1,1", "hammer"), ("rigth", "right")] {
        let err = sandbox().fails(1, &["run", "a", "--moves", typed]);
        assert!(err.contains(&format!("did you mean `{meant}`?")), "{err}");
    }
}

#[test]
fn a_fault_in_a_widget_is_one_warning_for_run_and_an_error_for_check() {
    let sandbox = sandbox();
    let ran = sandbox.run(&["run", "a", "--moves", "up up up"]);
    assert_eq!(
        (ran.status, ran.err.matches("warning: ").count()),
        (Some(0), 1),
        "{}",
        ran.err
    );
    assert!(ran.err.contains("m.rhai:8:") && ran.out.contains("score: 3"));
    sandbox.write(
        "scripts/m.rhai",
        MOD.replace("score() == 2", "recall(\"mana\", 0) == 2")
            .replace("[\"R\", \"bomb\"]", "|| [`heart${2}`]"),
    );
    let err = sandbox.fails(1, &["check", "a"]);
    assert!(
        err.contains("unlucky") && err.contains("there is no art called `heart2`"),
        "{err}"
    );
}

#[test]
fn playtest_and_solve_take_a_stage_and_allow_for_granted_moves() {
    let sandbox = sandbox();
    assert_eq!(
        sandbox.json(&["solve", "a", "--stage", "3", "--json"])["moves_used"],
        2
    );
    let stats = sandbox.json(&["playtest", "a", "--stage", "2", "--games", "4", "--json"]);
    assert_eq!(
        (&stats["moves_played"], &stats["games_given_moves"]),
        (&json!(12), &json!(4))
    );
    assert!(
        !sandbox
            .ok(&["playtest", "a", "--games", "4"])
            .contains("by move limit")
    );
}

#[test]
fn playtest_follows_a_run_from_stage_to_stage() {
    let sandbox = sandbox();
    let next =
        r#"fn next_stage() { if param("stage", 1) < 4 { #{ stage: param("stage", 1) + 1 } } }"#;
    sandbox.write("scripts/m.rhai", format!("{MOD}{next}"));
    let runs = sandbox.json(&[
        "playtest", "a", "--run", "--stage", "2", "--games", "5", "--json",
    ]);
    assert_eq!(
        (&runs["stages_won"], &runs["mean_score"]),
        (&json!([[3, 5]]), &json!(8.0))
    );
}

#[test]
fn solve_says_when_it_has_seen_a_secret() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run(&["solve", "a"]).err, "");
    sandbox.write(
        "scripts/m.rhai",
        format!(r#"{MOD}secret("s", #{{ guess: || 1 }});"#),
    );
    assert!(
        sandbox
            .run(&["solve", "a"])
            .err
            .contains("sees this level's secrets")
    );
}

#[test]
fn a_level_named_as_a_later_stock_game_is_still_the_one_meant() {
    for path in ["levels/merge.toml", "levels/mine/02-merge.toml"] {
        let sandbox = Sandbox::with(&[(path, "size = [5, 7]\nmoves = 1")]);
        assert_eq!(sandbox.json(&["run", "merge", "--json"])["moves_left"], 1);
        assert_eq!(
            sandbox.json(&["playtest", "merge", "--games", "1", "--json"])["move_limit"],
            1
        );
        assert_eq!(
            sandbox.ok(&["check", "merge"]),
            "checked 1 level: no faults\n"
        );
    }
}

#[test]
fn a_copy_of_a_later_stock_mod_is_whole_and_never_mixes_with_the_users() {
    let sandbox = Sandbox::with(&[("scripts/boxes/main.rhai", "// Mine.")]);
    let copied = sandbox.ok(&["new", "stock", "scripts/merge/main.rhai", "scripts/boxes"]);
    assert!(
        copied.contains("mod.toml") && copied.contains("help.toml") && !copied.contains("boxes"),
        "{copied}"
    );
    sandbox.ok(&["new", "level", "fresh", "--mode", "merge"]);
    sandbox.ok(&["render", "fresh", "-o", "a.png", "--resolution", "64x64"]);
}

#[test]
fn a_new_level_of_each_stock_mode_has_a_first_move() {
    let sandbox = Sandbox::with(&[]);
    for mode in ["boxes", "merge", "mines", "blast", "stack", "duel", "perks"] {
        let name = format!("my-{mode}");
        sandbox.ok(&["new", "level", &name, "--mode", mode]);
        assert_ne!(
            sandbox.json(&["run", &name, "--json"])["legal_moves"],
            json!([]),
            "{mode}"
        );
    }
}

#[test]
fn render_warns_of_a_fault_in_what_is_shown() {
    let render = |moves| {
        let ran = sandbox().run(&[
            "render",
            "a",
            "--moves",
            moves,
            "-o",
            "a.png",
            "--resolution",
            "64x64",
        ]);
        (ran.status, ran.err.matches("unlucky").count() > 0)
    };
    assert_eq!(render("up"), (Some(0), false));
    assert_eq!(render("up up up"), (Some(0), true));
}

#[test]
fn check_sees_a_fault_in_how_the_end_of_a_long_game_is_shown() {
    let sandbox = sandbox();
    let late = MOD
        .replace("score() == 2", "moves_left() == 0")
        .replace("|| 6", "|| 40");
    sandbox.write("scripts/m.rhai", late);
    assert!(sandbox.fails(1, &["check", "a"]).contains("unlucky"));
}

#[test]
fn a_piece_without_art_is_not_drawn() {
    let script = r#"mode("m", #{ gesture: "direction", gravity: false, play: || () });
        piece("air", #{ colored: false, art: "none" });"#;
    let picture = |first: &str| {
        let level = format!("mode = 'm'\nboard = ['{first} R', 'G B']");
        let sandbox = Sandbox::with(&[("scripts/m.rhai", script), ("levels/a.toml", &level)]);
        sandbox.ok(&["render", "a", "-o", "a.png", "--resolution", "160x90"]);
        std::fs::read(sandbox.path("a.png")).unwrap()
    };
    assert!(picture("air") == picture("."));
    assert!(picture("air") != picture("Y"));
}
