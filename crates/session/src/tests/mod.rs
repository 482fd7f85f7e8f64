//! Tests of sessions on real files and scripts.

mod advice;
mod background;
mod games;
mod live_playtest;
mod mods;
mod playing;
mod recorded;
mod reloading;
mod restarting;
mod stages;
mod store;

use std::sync::Arc;
use std::time::{Duration, Instant};

use gridfall_content::{Data, Diagnostics, LevelId};
use gridfall_core::{Move, Status};
use tempfile::TempDir;

use super::{Cancel, Reloaded, Session, Start, Wake, verify};

/// A level that thirty careless moves neither win nor lose early.
const LONG: &str = "rules = [\"classic\", \"plain\"]\nmoves = 30\n\
    [[goals]]\nkind = \"collect\"\ncolor = \"red\"\ncount = 900\n";
/// A level that any move wins.
const EASY: &str = "moves = 5\n[[goals]]\nkind = \"score\"\ncount = 10\n";

/// A data folder with the level `a` and the mod `plain`, which pays one point a wave.
struct Workshop(TempDir);

impl Workshop {
    fn with(level: &str) -> Self {
        let workshop = Self(TempDir::new().unwrap());
        workshop.script("fn score(wave) { 1 }");
        workshop.level(level);
        workshop
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn rename(&self, from: &str, to: &str) {
        let path = |level| self.0.path().join(format!("levels/{level}.toml"));
        std::fs::rename(path(from), path(to)).unwrap();
    }

    fn level(&self, text: &str) {
        self.write("levels/a.toml", text);
    }

    fn script(&self, text: &str) {
        self.write("scripts/plain.rhai", text);
    }

    fn data(&self) -> Data {
        Data::open(self.0.path())
    }

    fn start(&self, start: &Start) -> Session {
        Session::start(&self.data(), start, &Cancel::default())
            .unwrap_or_else(|faults| panic!("{faults}"))
    }

    fn session(&self) -> Session {
        self.start(&seeded("a", 7))
    }

    fn reload(&self, session: &mut Session) -> Result<Reloaded, Diagnostics> {
        session.reload(session.reload_job().prepare(&self.data())?)
    }
}

fn named(name: &str) -> LevelId {
    LevelId::Named(name.into())
}

fn seeded(level: &str, seed: u64) -> Start {
    let mut start = Start::new(named(level));
    start.seed = Some(seed);
    start
}

fn no_wake() -> Wake {
    Arc::new(|| {})
}

fn first_move(session: &Session) -> Move {
    session
        .state()
        .legal_moves()
        .get(0)
        .expect("the game goes on")
}

fn play(session: &mut Session, moves: usize) {
    for _ in 0..moves {
        session.play(&first_move(session)).unwrap();
    }
}

fn play_out(session: &mut Session) {
    while session.state().status() == Status::Playing {
        play(session, 1);
    }
}

fn rows(session: &Session) -> Vec<String> {
    session.game().catalog().rows(session.state().board())
}

/// Waits for another thread, for far longer than even a loaded machine needs.
fn eventually<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(300);
    loop {
        if let Some(value) = poll() {
            return value;
        }
        assert!(
            Instant::now() < deadline,
            "the background work never finished"
        );
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Fails unless the session's replay leads to where it stands.
#[track_caller]
fn assert_replays(session: &Session, data: &Data) {
    let verdict = verify(data, &session.to_replay()).unwrap_or_else(|faults| panic!("{faults}"));
    assert_eq!(verdict.mismatch, None);
    assert_eq!(verdict.session.game().snapshot(), session.game().snapshot());
}
