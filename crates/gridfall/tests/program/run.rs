use serde_json::json;

use crate::sandbox::Sandbox;

const LEVEL: &str = r#"
mode = "swap"
moves = 5
refill = false
shuffle = false
board = """
Y G Y P
R B R R
B Y B G
"""

[[goals]]
kind = "collect"
color = "blue"
count = 3
"#;

fn sandbox() -> Sandbox {
    Sandbox::with(&[("levels/a.toml", LEVEL)])
}

#[test]
fn json_holds_the_contracts_keys() {
    let sandbox = sandbox();
    let before = sandbox.json(&["run", "levels/a.toml", "--json"]);
    assert_eq!(before["board"], json!(["Y G Y P", "R B R R", "B Y B G"]));
    assert_eq!(
        (&before["status"], &before["events"]),
        (&json!("playing"), &json!([]))
    );
    let mut legal: Vec<_> = before["legal_moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|made| made.as_str().unwrap())
        .collect();
    legal.sort_unstable();
    assert_eq!(legal, ["0,1-1,1", "1,1-1,2"]);

    let after = sandbox.json(&["run", "a", "--moves", "1,1-1,2", "--json"]);
    assert_eq!(after["board"], json!([". . . P", "Y G Y R", "R Y R G"]));
    for (key, value) in [("score", 30), ("moves_used", 1), ("moves_left", 4)] {
        assert_eq!(after[key], value, "{key}");
    }
    assert_eq!(after["status"], "won");
    assert_eq!(
        after["goals"][0],
        json!({"kind": "collect", "label": "Collect 3 blue", "have": 3, "need": 3, "met": true})
    );
    assert_eq!(
        after["events"][0],
        json!({"type": "swapped", "move": 1, "from": "1,1", "to": "1,2"})
    );
}

#[test]
fn text_shows_the_board_and_how_the_game_stands() {
    assert_eq!(
        sandbox().ok(&["run", "a", "--moves", "0,1-1,1"]),
        "Y . . .\nB G Y P\nB Y B G\n\n\
         status: lost\nscore: 30\nmoves: 1 used, 4 left\ngoal: Collect 3 blue (0/3)\n"
    );
}

#[test]
fn the_seed_flag_overrides_the_levels() {
    let sandbox = Sandbox::with(&[("levels/a.toml", "seed = 7")]);
    let board =
        |flags: &[&str]| sandbox.json(&[&["run", "a", "--json"], flags].concat())["board"].clone();
    assert_eq!(board(&[]), board(&["--seed", "7"]));
    assert_ne!(board(&[]), board(&["--seed", "8"]));
}

#[test]
fn a_bad_move_is_named_and_nothing_is_printed_as_a_result() {
    let sandbox = sandbox();
    let errors = [
        "0,0-1,0",
        "0,0-2,0",
        "9,9-9,8",
        "1,1",
        "1,1-1,2 0,1-1,1",
        "left",
        "3;4",
    ]
    .map(|moves| {
        let ran = sandbox.run(&["run", "a", "--moves", moves, "--json"]);
        assert_eq!((ran.status, ran.out.as_str()), (Some(1), ""));
        ran.err
    });
    insta::assert_snapshot!(errors.concat());
}

#[test]
fn a_one_file_mod_overrides_a_hook_and_what_it_prints_goes_to_standard_error() {
    let sandbox = Sandbox::with(&[
        (
            "d/levels/a.toml",
            &format!("rules = ['classic', 'plain']\n{LEVEL}"),
        ),
        (
            "d/scripts/plain.rhai",
            "fn special_for(m) { () }\nfn score(wave) { print(`hello`); 7 * wave.cleared * wave.combo }",
        ),
    ]);
    let ran = sandbox.run(&[
        "--data",
        "d",
        "run",
        "d/levels/a.toml",
        "--moves",
        "1,1-1,2",
        "--json",
    ]);
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&ran.out).unwrap()["score"],
        21
    );
    assert_eq!(ran.err, "hello\n");
    assert!(
        sandbox
            .fails(1, &["run", "d/levels/a.toml"])
            .contains("--data")
    );
}

#[test]
fn a_script_that_fails_in_a_move_is_shown_at_its_line() {
    let sandbox = Sandbox::with(&[
        (
            "levels/a.toml",
            &format!("rules = ['classic', 'bad']\n{LEVEL}"),
        ),
        ("scripts/bad.rhai", "fn score(wave) {\n    wave.cleard\n}"),
    ]);
    let err = sandbox.fails(1, &["run", "a", "--moves", "1,1-1,2"]);
    assert!(
        err.contains("scripts/bad.rhai:2:10: error: ") && err.contains("2 |     wave.cleard"),
        "{err}"
    );
}
