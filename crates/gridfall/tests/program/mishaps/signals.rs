use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use super::terminal::OnTerminal;
use super::{LEVEL, after, files_in, words};
use crate::desktop::{Desktop, eventually};
use crate::sandbox::Sandbox;

const ENDLESS: &str = "playtest a --games 1000000000 --threads 1 --report r.html";

fn send(signal: i32, process: u32) {
    let mut kill = Command::new("kill");
    kill.args([format!("-{signal}"), process.to_string()]);
    assert!(kill.status().unwrap().success());
}

/// A test run in the background of a script has Ctrl-C switched off, and so has the program.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    u64::from_str_radix(mask.unwrap().trim(), 16).unwrap() >> (signal - 1) & 1 == 1
}

fn signals() -> impl Iterator<Item = i32> {
    let all = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
    all.into_iter().filter(|&signal| !is_ignored(signal))
}

#[test]
fn a_signal_erases_the_progress_line_and_leaves_the_old_report() {
    let sandbox = Sandbox::with(&[("levels/a.toml", LEVEL), ("r.html", "old")]);
    for signal in signals() {
        let mut running = OnTerminal::start(sandbox.command(&words(ENDLESS)), "xterm");
        running.wait_for(" games");
        send(signal, running.program.id());
        let (status, shown) = running.finish();
        assert_eq!(status.signal(), Some(signal));
        assert!(shown.ends_with("\r\x1b[2K"), "{shown:?}");
        assert!(!shown.contains('\n') && !shown.contains("\x1b[?25l"));
    }
    assert_eq!(sandbox.read("r.html"), "old");
    assert_eq!(files_in(&sandbox.path("")).len(), 2);
}

#[test]
fn a_signal_waits_for_the_files_that_belong_together() {
    let sandbox = Sandbox::with(&[]);
    let mut command = sandbox.command(&words("new stock scripts"));
    let mut program = command.stdout(Stdio::null()).spawn().unwrap();
    eventually(|| sandbox.path("scripts").exists().then_some(()));
    send(libc::SIGTERM, program.id());
    program.wait().unwrap();
    let stock = gridfall_content::stock_files().filter_map(|(key, _)| key.strip_prefix("scripts/"));
    let stock = stock.map(str::to_owned).collect();
    assert_eq!(files_in(&sandbox.path("scripts")), stock);
}

#[test]
fn a_signal_that_was_switched_off_stays_off() {
    let sandbox = Sandbox::with(&[("levels/a.toml", LEVEL)]);
    let mut running = OnTerminal::start(after("trap '' HUP", &sandbox, ENDLESS), "xterm");
    running.wait_for(" games");
    send(libc::SIGHUP, running.program.id());
    send(libc::SIGTERM, running.program.id());
    assert_eq!(running.finish().0.signal(), Some(libc::SIGTERM));
}

#[test]
fn a_window_takes_a_signal_as_a_request_to_quit() {
    let sandbox = Sandbox::with(&[("levels/a.toml", LEVEL)]);
    let desktop = Desktop::play(&sandbox.path(""), &["a"]);
    send(signals().next().unwrap(), desktop.process_id());
    desktop.wait_for_end();
    let files = files_in(&sandbox.path(""));
    assert!(
        !files.iter().any(|it| it.contains(".gridfall-")),
        "{files:?}"
    );
}
