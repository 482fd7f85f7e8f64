use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use super::{LEVEL, after, files_in, words};
use crate::sandbox::{Ran, Sandbox};

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[test]
fn a_closed_pipe_is_no_fault_and_hides_none() {
    let sandbox = Sandbox::with(&[("levels/bad.toml", "colours = 5")]);
    sandbox.write(
        "good.replay",
        include_str!("../../../../../tests/format-1/replays/swap.replay"),
    );
    sandbox.write(
        "levels/swap.toml",
        include_str!("../../../../../tests/format-1/data/levels/swap.toml"),
    );
    for (line, status) in [
        ("run first-light", 0),
        ("man", 0),
        ("completions zsh", 0),
        ("--help", 0),
        ("check bad", 1),
        ("replay good.replay", 0),
        ("replay good.replay missing.replay", 1),
        ("replay missing.replay good.replay", 1),
    ] {
        let mut command = sandbox.command(&words(line));
        let ended = command.stdout(closed_pipe()).stderr(closed_pipe()).status();
        assert_eq!(ended.unwrap().code(), Some(status), "{line}");
    }
}

#[test]
fn files_are_written_even_when_results_cannot_be_printed() {
    let full_disk = || File::create("/dev/full").unwrap().into();
    for (stdout, status) in [(closed_pipe as fn() -> Stdio, 0), (full_disk, 1)] {
        let second = format!("name = 'The second'\n{LEVEL}");
        let sandbox = Sandbox::with(&[("levels/p/a.toml", LEVEL), ("levels/p/b.toml", &second)]);
        for line in [
            "playtest p --games 5 --report r.html",
            "tune p --games 40 --stars --write",
            "generate --mode slide --size 2x3 --games 4 --count 2 --win-rate 0-100% --out made",
            "new mod mine",
        ] {
            let mut command = sandbox.command(&words(line));
            command.stdout(stdout());
            let ran = Ran::of(command);
            assert_eq!(ran.status, Some(status), "{line}: {}", ran.err);
            assert_eq!(ran.err.contains("No space left"), status == 1);
        }
        assert!(sandbox.read("r.html").contains("The second"));
        assert!(sandbox.read("levels/p/b.toml").contains("stars = "));
        assert_eq!(files_in(&sandbox.path("made")).len(), 2);
        assert!(sandbox.path("scripts/mine/tests").is_dir());
    }
}

#[test]
fn no_command_writes_over_a_read_only_file() {
    let files = ["levels/a.toml", "r.html", "a.png", "man/gridfall.1", "log"];
    let sandbox = Sandbox::with(&files.map(|name| (name, LEVEL)));
    std::os::unix::fs::symlink("r.html", sandbox.path("link.html")).unwrap();
    for name in files {
        fs::set_permissions(sandbox.path(name), Permissions::from_mode(0o444)).unwrap();
    }
    for (line, file) in [
        ("tune a --write", "a.toml"),
        ("playtest a --report r.html", "r.html"),
        ("playtest a --report link.html", "link.html"),
        ("render a -o a.png", "a.png"),
        ("man -o man", "gridfall.1"),
        ("play a --frame-log log", "log"),
    ] {
        let said = sandbox.fails(1, &words(line));
        let expected = format!("{file}: error: cannot write this file: it is read-only");
        assert!(said.contains(&expected), "{said}");
    }
    assert_eq!(files.map(|name| sandbox.read(name)), [LEVEL; 5]);
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_and_no_other() {
    let sandbox = Sandbox::with(&[("levels/a.toml", LEVEL), ("a.png", "old")]);
    let line = "render a -o a.png --resolution 200x200";
    let ran = Ran::of(after("ulimit -f 1", &sandbox, line));
    assert!(
        ran.status == Some(1) && ran.err.contains("File too large"),
        "{ran:?}"
    );
    assert_eq!(sandbox.read("a.png"), "old");
    assert_eq!(files_in(&sandbox.path("")).len(), 2);
}
