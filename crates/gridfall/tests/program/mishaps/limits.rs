use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use gridfall_content::limits;

use super::{LEVEL, after, words};
use crate::sandbox::{Ran, Sandbox};

#[test]
fn threads_that_cannot_be_had_are_told_of_and_change_no_result() {
    let sandbox = Sandbox::with(&[("levels/a.toml", LEVEL)]);
    let playtest = |setup, threads| {
        let line = format!("playtest a --json --bot random --games 60 --threads {threads}");
        Ran::of(after(setup, &sandbox, &line))
    };
    let wins = |ran: &Ran| {
        let result: serde_json::Value = serde_json::from_str(&ran.out).expect(&ran.err);
        result["wins"].as_u64().unwrap()
    };
    let plain = playtest(":", 1);
    assert_eq!(plain.err, "");
    for (setup, threads, cause) in [
        (":", 100_000, "using 256 of 100000 threads"),
        ("ulimit -v 700000", 50, "threads, since the system refuses"),
    ] {
        let ran = playtest(setup, threads);
        assert!(ran.err.contains(cause), "{ran:?}");
        assert_eq!(wins(&ran), wins(&plain));
    }
    let starved = playtest("ulimit -v 140000", 50);
    assert!(
        starved.status == Some(1) && starved.err.contains("not enough memory"),
        "{starved:?}"
    );
}

#[test]
fn a_command_that_runs_out_of_open_files_says_so() {
    let sandbox = Sandbox::with(&[("levels/p/q/r/s/t/a.toml", LEVEL)]);
    for line in ["run a", "check levels", "playtest levels --games 2"] {
        let at = |limit| Ran::of(after(&format!("ulimit -n {limit}"), &sandbox, line));
        for ran in (4..7).map(at) {
            let is_told = ran.err.contains("Too many open files") || ran.err.contains("Error 24");
            assert!(
                is_told || (ran.status, &*ran.err) == (Some(0), ""),
                "{line}: {ran:?}"
            );
        }
        assert_eq!(at(16).status, Some(0), "{line}");
    }
    let window = Ran::of(after("ulimit -n 16", &sandbox, "play a"));
    assert!(window.err.contains("Too many open files"), "{window:?}");
}

#[test]
fn a_data_folder_with_too_many_files_is_told_of_once_by_every_command() {
    let sandbox = Sandbox::with(&[("levels/a.toml", LEVEL), ("levels/p/q/0", "")]);
    for number in 1..limits::FILES {
        // A file has only so many links, and they are much quicker to make than files.
        let link = sandbox.path(&format!("levels/p/q/{number}"));
        let linked = fs::hard_link(sandbox.path("levels/p/q/0"), &link);
        linked.or_else(|_| fs::write(&link, "")).unwrap();
    }
    sandbox.write("levels/z.toml", LEVEL);
    let said = sandbox.fails(1, &words("run z"));
    assert_eq!(
        said.matches("may hold at most 50000 files").count(),
        1,
        "{said}"
    );
}

#[test]
fn names_that_are_not_utf8_still_play_and_are_told_of() {
    let sandbox = Sandbox::with(&[]);
    let files: [&[u8]; 3] = [b"levels/\xe0.toml", b"levels/\xe1.toml", b"\xe2.toml"];
    let files = files.map(OsStr::from_bytes);
    let run = |command: &str, file| {
        let mut command = sandbox.command(&[command]);
        command.arg(file);
        Ran::of(command)
    };
    for (moves, file) in (5..8).zip(files).rev() {
        fs::write(sandbox.path("").join(file), format!("moves = {moves}")).unwrap();
        let ran = run("run", file);
        assert!(ran.out.contains(&format!("{moves} left")), "{ran:?}");
        assert!(
            ran.err.contains("warning: this name is not UTF-8"),
            "{ran:?}"
        );
    }
    assert!(run("run", files[1]).out.contains("6 left"));
    let checked = run("check", OsStr::new("."));
    assert!(
        checked.status == Some(1) && checked.err.contains("read alike"),
        "{checked:?}"
    );
    assert!(
        run("run", OsStr::from_bytes(b"gone\xff"))
            .err
            .contains("that name is not UTF-8")
    );
}
