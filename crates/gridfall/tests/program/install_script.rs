//! `tools/install`, judged by the desktop's own tools.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::desktop::eventually;
use crate::sandbox::{Ran, Sandbox};

const TOOLS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tools");

/// An unpacked archive, whose program only notes what it was asked to open.
fn archive() -> Sandbox {
    let sandbox = Sandbox::with(&[
        (
            "-a $b/gridfall",
            "#!/bin/sh\nprintf %s \"$1\" >\"$1.opened\"\n",
        ),
        ("-a $b/README.md", ""),
        ("-a $b/docs/playing.md", ""),
        ("-a $b/licenses/gridfall.txt", ""),
    ]);
    for (from, to) in [
        ("install", "install"),
        ("gridfall.desktop", "share/applications/gridfall.desktop"),
        ("gridfall-mime.xml", "share/mime/packages/gridfall.xml"),
    ] {
        let bytes = fs::read(Path::new(TOOLS).join(from)).unwrap();
        sandbox.write(&format!("-a $b/{to}"), bytes);
    }
    sandbox
}

#[track_caller]
fn run(sandbox: &Sandbox, prefix: &str, words: &[&str]) -> String {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(sandbox.path(""));
    command.env_clear().env("LC_ALL", "C.UTF-8");
    command.env("PATH", std::env::var_os("PATH").unwrap());
    command.env("HOME", sandbox.path("home"));
    command.env("XDG_DATA_HOME", sandbox.path(prefix).join("share"));
    let ran = Ran::of(command);
    assert_eq!(ran.status, Some(0), "{words:?}: {ran:?}");
    ran.out
}

#[test]
fn the_desktop_entry_starts_the_game_from_any_path() {
    let sandbox = archive();
    for (index, prefix) in [
        "plain",
        "two  spaces ",
        "-it's \"quoted\" `too`",
        "100% %f",
        "$HOME $(id) & ; * ~ #",
        "back\\slash\\n\\",
        "a=b",
        "日本語 é",
        "tab\tand\nline",
    ]
    .into_iter()
    .enumerate()
    {
        let said = run(&sandbox, prefix, &["sh", "--", "-a $b/install", prefix]);
        let program = sandbox.path(prefix).join("bin/gridfall");
        assert_eq!(said, format!("Installed {}\n", program.display()));
        assert_eq!(
            program.metadata().unwrap().permissions().mode() & 0o777,
            0o755
        );

        let entry = sandbox
            .path(prefix)
            .join("share/applications/gridfall.desktop");
        let entry = entry.to_str().unwrap();
        assert_eq!(run(&sandbox, prefix, &["desktop-file-validate", entry]), "");
        let file = format!("my mod {index}.gridfall");
        sandbox.write(&file, "");
        run(&sandbox, prefix, &["gio", "launch", entry, &file]);
        eventually(|| {
            sandbox
                .path(&format!("{file}.opened"))
                .exists()
                .then_some(())
        });
    }
}

#[test]
fn the_desktop_knows_mods_and_replays_and_opens_them_with_the_game() {
    let sandbox = archive();
    run(&sandbox, "local", &["sh", "--", "-a $b/install", "local"]);
    for (file, content, kind) in [
        ("comet.gridfall", "PK\x03\x04", "application/x-gridfall"),
        (
            "won.replay",
            "{ \"format\": 1 }",
            "application/x-gridfall-replay",
        ),
    ] {
        sandbox.write(file, content);
        let about = run(&sandbox, "local", &["gio", "info", file]);
        assert!(
            about.contains(&format!("standard::content-type: {kind}\n")),
            "{about}"
        );
        let programs = run(&sandbox, "local", &["gio", "mime", kind]);
        assert!(
            programs
                .lines()
                .next()
                .unwrap()
                .ends_with("gridfall.desktop"),
            "{programs}"
        );
    }
}
