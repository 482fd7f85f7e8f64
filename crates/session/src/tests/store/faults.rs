//! Damaged files, failing disks and killed programs.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use gridfall_content::Data;
use gridfall_core::Rng;

use super::*;
use crate::fuzzing;
use crate::tests::seeded;
use crate::{Cancel, Session};
use gridfall_store::Replay;
use gridfall_store::to_json;

/// Fills a home with one file of each kind, and gives their paths.
fn furnish(home: &Home) -> [PathBuf; 3] {
    let mut store = home.open();
    change(&mut store, |settings| settings.music_volume = 3);
    win(&mut store, "b");
    leave_a_game(&mut store, 2);
    [
        home.folders().settings_file(),
        home.folders().progress_file(),
        store.saved_games().next().unwrap().file.clone(),
    ]
}

#[test]
fn damaged_and_newer_files_are_kept_aside_and_never_overwritten() {
    let home = Home::new();
    let mut all_kept = Vec::new();
    for spoil in ["cut", "empty", "binary", "newer"] {
        let spoiled = furnish(&home).map(|path| {
            let text = fs::read_to_string(&path).unwrap();
            let bytes = match (spoil, text.starts_with('{')) {
                ("cut", _) => text[..text.rfind('"').unwrap()].into(),
                ("empty", true) => Vec::new(),
                ("newer", true) => br#"{"format": 2, "levels": "all different"}"#.to_vec(),
                ("newer", false) => b"format = 2\ntheme = 5".to_vec(),
                _ => vec![0x80, 0, 0xff, 7, 0],
            };
            fs::write(path, &bytes).unwrap();
            bytes
        });
        let mut store = home.open();
        assert_eq!(
            (store.settings(), moves_saved(&store)),
            (&Settings::default(), vec![])
        );
        let notices = store.take_notices();
        assert_eq!(notices.len(), 3, "{spoil}: {notices:?}");
        for (notice, bytes) in notices.into_iter().zip(spoiled) {
            match (notice, spoil == "newer") {
                (StoreNotice::Newer { kept }, true) | (StoreNotice::Damaged { kept }, false) => {
                    all_kept.push((kept, bytes))
                }
                other => panic!("{spoil}: {other:?}"),
            }
        }
    }
    furnish(&home);
    assert_eq!(home.open().take_notices(), []);
    for (kept, bytes) in all_kept {
        assert_eq!(fs::read(kept).unwrap(), bytes);
    }
}

#[test]
fn a_newer_file_that_appears_while_running_is_kept_aside_too() {
    let home = Home::new();
    let [_, progress, _] = furnish(&home);
    let mut store = home.open();
    fs::write(progress, "{\"format\": 9}").unwrap();
    win(&mut store, "c");
    let notices = flush(&mut store);
    assert!(
        matches!(&notices[..], [StoreNotice::Newer { kept }] if kept.exists()),
        "{notices:?}"
    );
    drop(store);
    let store = home.open();
    assert!(store.record(&named("b")).won && store.record(&named("c")).won);
}

#[test]
fn a_failing_disk_is_told_once_deletes_nothing_and_is_caught_up_with() {
    let home = Home::new();
    let [.., game] = furnish(&home);
    // Progress cannot be written while a folder stands where its lock goes.
    let obstacle = home.folders().saves.join(".lock");
    fs::remove_file(&obstacle).unwrap();
    fs::create_dir(&obstacle).unwrap();
    let mut store = home.open();
    win(&mut store, "a");
    assert!(matches!(
        flush(&mut store)[..],
        [StoreNotice::CannotSave { .. }]
    ));
    win(&mut store, "c");
    assert_eq!(flush(&mut store), []);
    assert!(game.exists(), "the game stays until its win is on the disk");

    fs::remove_dir(obstacle).unwrap();
    assert_eq!(flush(&mut store), []);
    assert!(!game.exists());
    assert!(
        ["a", "b", "c"]
            .iter()
            .all(|level| home.open().record(&named(level)).won)
    );
}

#[test]
fn a_home_that_cannot_be_made_leaves_the_game_playable() {
    let home = Home::new();
    fs::write(home.0.path().join("file"), "").unwrap();
    let mut store = Store::open_in(Folders::under(&home.0.path().join("file/home")), no_wake());
    leave_a_game(&mut store, 1);
    win(&mut store, "b");
    assert!(
        flush(&mut store)
            .iter()
            .any(|notice| matches!(notice, StoreNotice::CannotSave { .. }))
    );
    assert!(store.record(&named("b")).won);
}

#[test]
fn what_a_killed_copy_left_is_swept_up_once_it_is_old() {
    let home = Home::new();
    let [.., game] = furnish(&home);
    let [staged, lock, fresh] =
        [".gridfall-a", "dead.lock", ".gridfall-b"].map(|name| game.with_file_name(name));
    for path in [&staged, &lock, &game] {
        let file = fs::File::options()
            .create(true)
            .append(true)
            .open(path)
            .unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(86_400))
            .unwrap();
    }
    fs::write(&fresh, "").unwrap();
    drop(home.open());
    assert_eq!(
        [staged, lock, fresh, game].map(|path| path.exists()),
        [false, false, true, true]
    );
}

const CHILD_HOME: &str = "GRIDFALL_TEST_CHILD_HOME";

/// The other process of the next two tests. It plays an endless game, and prints the number of
/// each move once that is saved, until a save fails.
#[test]
#[ignore = "other tests run it"]
fn child() {
    let Some(home) = env::var_os(CHILD_HOME) else {
        return;
    };
    let mut store = Store::open_in(Folders::under(home.as_ref()), no_wake());
    let mut session = match store.saved_games().next() {
        Some(saved) => Session::resume(&Data::open(RELEASED), saved).unwrap().0,
        None => Session::start(
            &Data::open(RELEASED),
            &seeded("arcade/endless", 1),
            &Cancel::default(),
        )
        .unwrap(),
    };
    for _ in 0..5000 {
        play(&mut session, 1);
        session.save(&mut store);
        match flush(&mut store).first() {
            None => println!("\nsaved {}", session.state().moves_used()),
            Some(notice) => return println!("\n{notice}"),
        }
    }
}

fn as_child(mut command: Command, home: &Home) -> Command {
    command.args([
        "--ignored",
        "--exact",
        "--nocapture",
        "tests::store::faults::child",
    ]);
    command
        .env(CHILD_HOME, home.0.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    command
}

fn saved_move(line: &str) -> Option<u32> {
    line.strip_prefix("saved ")?.parse().ok()
}

#[track_caller]
fn assert_continues_from(home: &Home, at_least: u32) {
    let mut store = home.open();
    assert_eq!(store.take_notices(), []);
    let (session, _) =
        Session::resume(&Data::open(RELEASED), store.saved_games().next().unwrap()).unwrap();
    assert!(session.state().moves_used() >= at_least);
    assert!(session.can_undo() && store.record(&named("arcade/endless")).best_score.is_some());
}

#[test]
fn a_copy_killed_at_any_moment_loses_at_most_its_last_move() {
    let (home, mut dice) = (Home::new(), Rng::new(1));
    for _ in 0..8 {
        let mut child = as_child(Command::new(env::current_exe().unwrap()), &home)
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map_while(Result::ok);
        let mut saved = lines.filter_map(|line| saved_move(&line));
        let first = saved.next().expect("the child saves a move");
        std::thread::sleep(Duration::from_micros(dice.below(20_000) as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        assert_continues_from(&home, saved.last().unwrap_or(first));
    }
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_last_whole_save() {
    let home = Home::new();
    let mut shell = Command::new("sh");
    shell
        .args(["-c", "trap '' XFSZ; ulimit -f 3; exec \"$0\" \"$@\""])
        .arg(env::current_exe().unwrap());
    let printed = String::from_utf8(as_child(shell, &home).output().unwrap().stdout).unwrap();
    assert!(printed.contains("cannot save to"), "{printed}");
    assert_continues_from(
        &home,
        printed.lines().filter_map(saved_move).next_back().unwrap(),
    );
    assert_eq!(
        fs::read_dir(home.folders().games()).unwrap().count(),
        1,
        "no half-written file stays"
    );
}

#[test]
fn a_bad_replay_file_is_named_with_its_cause() {
    let home = Home::new();
    let path = home.0.path().join("x.replay");
    let fault = || Replay::read(&path).unwrap_err().to_string();
    assert!(
        fault().contains("x.replay: error: cannot read"),
        "{}",
        fault()
    );
    for (text, cause) in [
        ("{\"format\": 2}", "too new"),
        ("{\"format\": 1}", "missing field"),
        ("mode = 1", "line 1"),
    ] {
        fs::write(&path, text).unwrap();
        assert!(fault().contains(cause), "{}", fault());
    }
    fs::File::create(&path).unwrap().set_len(1 << 30).unwrap();
    assert!(fault().contains("larger than 256 MiB"), "{}", fault());
}

#[test]
fn no_number_in_a_save_or_replay_can_cause_a_panic() {
    let data = Data::stock();
    let mut session = Session::start(
        &data,
        &seeded("classic/01-first-light", 1),
        &Cancel::default(),
    )
    .unwrap();
    play(&mut session, 1);
    let mut saved = session.to_saved_game().unwrap();
    let mut replay = session.to_replay();
    (saved.game.inputs, replay.game.from) = (String::new(), Some(saved.position.clone()));
    let check = |bytes: Vec<u8>, target: fn(&Data, &[u8])| {
        let text = String::from_utf8(bytes).unwrap();
        for (start, _) in text
            .match_indices("\": ")
            .filter(|(at, _)| text.as_bytes()[at + 3].is_ascii_digit())
        {
            let rest = text[start + 3..].trim_start_matches(|digit: char| digit.is_ascii_digit());
            for extreme in [
                "4294967295",
                "9223372036854775807",
                "-9223372036854775808",
                "18446744073709551615",
            ] {
                target(
                    &data,
                    format!("{}\": {extreme}{rest}", &text[..start]).as_bytes(),
                );
            }
        }
    };
    check(to_json(&saved).unwrap(), fuzzing::save);
    check(to_json(&replay).unwrap(), fuzzing::replay);
}
