//! The mechanic, through the real program's commands.

use std::process::{Command, Output};

use serde_json::{Value, json};

const PINWHEEL: &str = "spin/01-pinwheel";

/// Runs the program, which must end with `status`.
fn spin(status: i32, arguments: &[&str]) -> Output {
    let output = Command::new(env!("CARGO_BIN_EXE_gridfall-spin"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(arguments)
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{errors}");
    output
}

fn json(arguments: &[&str]) -> Value {
    serde_json::from_slice(&spin(0, &[arguments, &["--json"]].concat()).stdout).unwrap()
}

#[test]
fn a_tap_turns_the_neighbours_clockwise() {
    let after = json(&["run", "tests/four.toml", "--moves", "2,2"]);
    // Red goes from the hub's left to above it, and leaves a special there.
    assert_eq!(
        after["board"],
        json!([". . G .", "B Y R:column P", "O W C G", "P O Y prism"])
    );
    assert_eq!(after["score"], 40);
}

#[test]
fn a_turn_without_a_match_is_refused() {
    let run = spin(1, &["run", "tests/four.toml", "--moves", "0,3"]);
    assert!(String::from_utf8_lossy(&run.stderr).contains("the turn makes no match"));
}

#[test]
fn a_tap_sets_off_a_prism() {
    let after = json(&["run", "tests/four.toml", "--moves", "3,3"]);
    assert!(!after["board"].to_string().contains('R'), "{after}");
}

#[test]
fn the_checker_the_solver_and_the_bots_know_the_mode() {
    spin(0, &["check", "levels"]);
    let solved = json(&["solve", PINWHEEL, "--time", "120", "--threads", "1"]);
    let replayed = json(&[
        "run",
        PINWHEEL,
        "--moves",
        solved["moves"].as_str().unwrap(),
    ]);
    assert_eq!(replayed["status"], "won");
    let wins = |bot| json(&["playtest", PINWHEEL, "--games", "30", "--bot", bot])["wins"].as_u64();
    assert!(wins("greedy") > wins("random"));
}
