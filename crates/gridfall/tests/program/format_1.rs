//! The two promises: what was written for format 1 keeps working, and the same level, rules,
//! seed and moves keep giving the same game. The files are in `tests/format-1`.

use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridfall_content::Data;
use gridfall_session::{Resumed, Session};
use gridfall_store::{Folders, Store};
use serde::Deserialize;
use serde_json::Value;

use crate::sandbox::Sandbox;

pub(crate) const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/format-1");

/// A command, and what it printed.
#[derive(Deserialize)]
struct Output {
    arguments: Vec<String>,
    /// Keys that may come to have another value of the same type.
    varies: Vec<String>,
    lines: Vec<Value>,
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(FROZEN).join(folder)).unwrap();
    let files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    files
}

/// The standard output of a command on the frozen data folder.
#[track_caller]
fn gridfall(arguments: &[&str]) -> String {
    Sandbox::with(&[]).ok(&[arguments, &["--data", &format!("{FROZEN}/data")]].concat())
}

/// Fails unless `now` holds all that `frozen` does. It may have more keys.
fn assert_holds(now: &Value, frozen: &Value, varies: &[String], place: &str) {
    match (now, frozen) {
        (Value::Object(now), Value::Object(frozen)) => {
            for (key, frozen) in frozen {
                let place = format!("{place}.{key}");
                let now = now.get(key).unwrap_or_else(|| panic!("{place} has gone"));
                if varies.contains(key) {
                    assert_eq!(discriminant(now), discriminant(frozen), "{place}");
                } else {
                    assert_holds(now, frozen, varies, &place);
                }
            }
        }
        (Value::Array(now), Value::Array(frozen)) => {
            assert_eq!(now.len(), frozen.len(), "{place}");
            for (index, (now, frozen)) in now.iter().zip(frozen).enumerate() {
                assert_holds(now, frozen, varies, &format!("{place}[{index}]"));
            }
        }
        (Value::Number(now), Value::Number(frozen)) if frozen.is_f64() => {
            let gap = now.as_f64().unwrap() - frozen.as_f64().unwrap();
            assert!(gap.abs() < 1e-9, "{place} is {now}, not {frozen}");
        }
        _ => assert_eq!(now, frozen, "{place}"),
    }
}

#[test]
fn the_json_outputs_hold_all_that_they_did() {
    for file in files_in("outputs") {
        let frozen: Output = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        let printed = gridfall(
            &frozen
                .arguments
                .iter()
                .map(String::as_str)
                .collect::<Vec<_>>(),
        );
        let lines = printed
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        assert_holds(
            &lines.collect(),
            &frozen.lines.into(),
            &frozen.varies,
            &file.display().to_string(),
        );
    }
}

#[test]
fn the_replays_verify() {
    let files = files_in("replays");
    let mut arguments = vec!["replay"];
    arguments.extend(files.iter().map(|file| file.to_str().unwrap()));
    assert_eq!(
        gridfall(&arguments).matches(": verified: ").count(),
        files.len()
    );
}

#[test]
fn the_levels_and_mods_pass_their_checks_and_tests() {
    gridfall(&["check", &format!("{FROZEN}/data")]);
    let tested = files_in("data/scripts")
        .into_iter()
        .filter(|path| path.join("tests").is_dir());
    for folder in tested {
        gridfall(&["test", folder.file_name().unwrap().to_str().unwrap()]);
    }
}

#[test]
fn the_comparison_allows_new_keys_and_nothing_else() {
    let holds = |now: &str| {
        let frozen = serde_json::json!({ "a": [{ "b": 1 }], "seconds": 0.5 });
        let now = serde_json::from_str(now).unwrap();
        std::panic::catch_unwind(|| assert_holds(&now, &frozen, &["seconds".into()], "")).is_ok()
    };
    assert!(holds(
        r#"{ "a": [{ "b": 1, "c": 2 }], "seconds": 9, "d": 3 }"#
    ));
    assert!(!holds(r#"{ "a": [{ "b": 2 }], "seconds": 0.5 }"#));
    assert!(!holds(r#"{ "a": [], "seconds": 0.5 }"#));
    assert!(!holds(r#"{ "a": [{ "b": 1 }], "seconds": "0.5" }"#));
    assert!(!holds(r#"{ "a": [{ "b": 1 }] }"#));
}

#[test]
fn the_files_with_later_keys_pass_their_check() {
    let data = format!("{FROZEN}-more/data");
    let out = Sandbox::with(&[]).ok(&["check", "--strict", "--data", &data, "trail", "pebbles"]);
    assert_eq!(out, "checked 3 levels, 1 mod: no faults\n");
}

#[test]
fn the_game_of_directions_actions_and_ticks_passes_its_check_and_replays() {
    let (data, sandbox) = (format!("{FROZEN}-actions/data"), Sandbox::with(&[]));
    sandbox.ok(&["check", "--strict", "--data", &data, "rover"]);
    let replay = format!("{FROZEN}-actions/replays/yard.replay");
    let verdict = sandbox.json(&["replay", &replay, "--json", "--data", &data]);
    for (key, value) in [
        ("verified", true),
        ("from_deal", true),
        ("scripts_changed", false),
    ] {
        assert_eq!(verdict[key], value, "{key}");
    }
}

/// A sandbox that holds a copy of the frozen `folder`, under `name`.
fn copy_of(folder: &Path, name: &str) -> Sandbox {
    let (sandbox, mut waiting) = (Sandbox::with(&[]), vec![folder.to_owned()]);
    while let Some(path) = waiting.pop() {
        if let Ok(entries) = path.read_dir() {
            waiting.extend(entries.map(|entry| entry.unwrap().path()));
        } else {
            let inside = path.strip_prefix(folder).unwrap().display();
            sandbox.write(&format!("{name}/{inside}"), fs::read(&path).unwrap());
        }
    }
    sandbox
}

/// The one saved game of `tests/format-1-NAME`, which must go on as it was, with its undos.
fn resumed(name: &str) -> Session {
    let folder = PathBuf::from(format!("{FROZEN}-{name}"));
    let sandbox = copy_of(&folder.join("home"), "home");
    let store = Store::open_in(Folders::under(&sandbox.path("home")), Arc::new(|| {}));
    let saved = store.saved_games().next().unwrap();
    let (session, how) = Session::resume(&Data::open(folder.join("data")), saved).unwrap();
    assert_ne!(how, Resumed::Restarted);
    assert_eq!(session.game().snapshot(), saved.position);
    assert_eq!(session.to_replay().game.inputs, saved.game.inputs);
    assert!(session.can_undo() && saved.game.from.is_none());
    session
}

#[test]
fn the_saved_game_of_directions_actions_and_ticks_goes_on() {
    let mut session = resumed("actions");
    let remembered = |key| session.state().recall(key).unwrap();
    assert_eq!(remembered("rover.mark").as_cell(), "1,3".parse().ok());
    assert_eq!(remembered("rover.trail").as_cells().unwrap().len(), 4);
    session.play(&"refuel2".parse().unwrap()).unwrap();
    assert_eq!(session.state().recall("fuel").unwrap().as_int(), Some(3));
}

#[test]
fn the_levels_with_elements_pass_their_check_and_their_replays_verify() {
    let (data, sandbox) = (format!("{FROZEN}-elements/data"), Sandbox::with(&[]));
    sandbox.ok(&["check", "--strict", "--data", &data, "docks"]);
    for name in ["boosters", "flows-by-a-bot", "cargo-by-a-bot"] {
        let replay = format!("{FROZEN}-elements/replays/{name}.replay");
        let verdict = sandbox.json(&["replay", &replay, "--json", "--data", &data]);
        assert_eq!(verdict["verified"], true, "{name}");
    }
}

#[test]
fn the_saved_game_with_boosters_goes_on() {
    let mut session = resumed("elements");
    assert_eq!(session.game().boosters_used(), 6);
    assert!(session.play(&"row@1,1".parse().unwrap()).is_err());
    session.play(&"hammer@1,1".parse().unwrap()).unwrap();
}

#[test]
fn the_packed_mod_installs_and_the_installed_one_uninstalls() {
    let sandbox = Sandbox::with(&[]);
    sandbox.ok(&["install", &format!("{FROZEN}-sharing/glint.gridfall")]);
    let played = sandbox.json(&["run", "glint/a", "--moves", "2,0-2,1", "--json"]);
    assert_eq!(played["score"], 60);

    let sandbox = copy_of(Path::new(&format!("{FROZEN}-sharing/data")), ".");
    sandbox.ok(&["uninstall", "glint"]);
    for gone in ["scripts/glint", "uninstalled"] {
        assert!(!sandbox.path(gone).exists(), "{gone}");
    }
}
