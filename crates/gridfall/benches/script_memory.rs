//! The memory of scripts over long playtests, and the time that it takes to stop a runaway.
//!
//! Each script runs in a process of its own, so that the peak memory is its own.

use std::process::Command;
use std::time::Instant;

use gridfall_core::{Game, Mechanics, Setup};
use gridfall_rules::{Mod, Script, Scripts};
use gridfall_solve::{Bot, Monitor, Playtest};

/// Scripts that must play on in flat memory, and for how many games.
const ORDINARY: [(&str, u64, &str); 2] = [
    (
        "a closure in the map that it captures",
        10_000,
        "fn after_move() { let m = #{ all: occupied().to_array() }; m.count = || m.all.len(); }",
    ),
    (
        "long keys that fill the cache",
        300,
        "fn score(wave) {
            let key = `${random(99999)}`; key.pad(30000, '-');
            for i in 0..40 { recall(key, 0); }
            1
        }",
    ),
];

/// The bodies of hooks that must be stopped. `a`, `m` and `s` are as large as they can be.
const RUNAWAYS: [&str; 14] = [
    "loop {}",
    "loop { let copy = a; }",
    "loop { a.len(); }",
    "loop { a.reverse(); a.sort(); }",
    "loop { m.key = 1; }",
    "loop { let copy = m; }",
    "loop { s[9] = 'y'; }",
    "loop { s.to_upper(); }",
    "loop { `${a.extract(0, 5000)}`; }",
    "a = []; a.pad(16000, cell(0, 0)); loop { let copy = a; }",
    "loop { try { count(`nothing like it`); } catch {} }",
    "let f = Fn(`f`); loop { f = f.curry(f); }",
    "let all = #{}; let i = 0; loop { all[`${i}`] = a; i += 1; }",
    "let f = || 0; loop { let held = [f, m]; f = || held; }",
];

fn game(source: &str) -> Game {
    let mut setup = Setup::default();
    setup.moves = Some(20);
    let mods = [Mod::new("bench", Script::new("bench.rhai", source))];
    let scripts = Scripts::load(&mods, &setup).expect("the script loads");
    Game::new(&setup, scripts.rules(), &Mechanics::stock(), 0).expect("the level deals")
}

fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|it| it.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

fn play_on((name, games, source): (&str, u64, &str)) {
    let game = game(source);
    let [early, late] = [games / 10, games].map(|games| {
        let playtest = Playtest {
            games,
            threads: 1,
            ..Playtest::new(Bot::Random)
        };
        playtest.run(&game, &Monitor::default()).expect("no fault");
        peak_megabytes().unwrap_or(f64::NAN)
    });
    println!(
        "{name}: {early:.0} MB after {} games, {late:.0} MB after {games} (flat: {})",
        games / 10,
        verdict(late < early + 4.0)
    );
}

fn run_away(body: &str) {
    let mut game = game(&format!(
        "fn after_move() {{
            let a = []; a.pad(16000, 1);
            let m = #{{}}; for i in 0..4000 {{ m[`${{i}}`] = i; }}
            let s = ``; s.pad(32000, 'x');
            {body}
        }}"
    ));
    let made = game.state().legal_moves().get(0).expect("there is a move");
    let started = Instant::now();
    let fault = game.play(&made).expect_err("it is stopped").to_string();
    let (seconds, peak) = (started.elapsed().as_secs_f64(), peak_megabytes());
    let peak = peak.unwrap_or(f64::NAN);
    let allowed = if fault.contains("memory") { 1.0 } else { 2.0 };
    println!(
        "{seconds:.2} s, {peak:3.0} MB (under {allowed} s and 256 MB: {}): {body}",
        verdict(seconds < allowed && peak < 256.0)
    );
}

fn main() {
    let mut arguments = std::env::args().skip_while(|argument| argument != "--script");
    if let Some(index) = arguments.nth(1).and_then(|it| it.parse::<usize>().ok()) {
        match ORDINARY.get(index) {
            Some(&ordinary) => play_on(ordinary),
            None => run_away(RUNAWAYS[index - ORDINARY.len()]),
        }
        return;
    }
    let program = std::env::current_exe().expect("the benchmark has a path");
    for index in 0..ORDINARY.len() + RUNAWAYS.len() {
        let status = Command::new(&program)
            .args(["--script", &index.to_string()])
            .status();
        assert!(status.is_ok_and(|status| status.success()));
    }
}
