//! The real program in a real window, on a display of its own. Benchmarks use it too.

#[path = "../../../../tests/xvfb.rs"]
mod xvfb;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use xvfb::Xvfb;

/// Far longer than anything takes, even on a loaded machine.
const PATIENCE: Duration = Duration::from_secs(90);
/// The window fills the display, so that both have the same coordinates.
const SCREEN: (f32, f32) = (1280.0, 720.0);

pub(crate) struct Desktop {
    game: Child,
    lines: Receiver<(Instant, String)>,
    /// What the program has written to standard error so far.
    pub(crate) log: Vec<String>,
    /// From the launch to the first frame.
    pub(crate) opening: Duration,
    server: Xvfb,
}

impl Drop for Desktop {
    fn drop(&mut self) {
        if std::thread::panicking()
            && let Ok(Some(status)) = self.game.try_wait()
        {
            eprintln!("the program had ended, with {status}");
        }
        let _ = self.game.kill();
        let _ = self.game.wait();
    }
}

impl Desktop {
    /// Runs `gridfall play` with `folder` as its data folder, and waits for its first frame.
    #[allow(dead_code, reason = "not every benchmark plays")]
    pub(crate) fn play(folder: &Path, arguments: &[&str]) -> Self {
        Self::start("play", folder, arguments)
    }

    /// The same for `command`, which is `play` or `edit`.
    pub(crate) fn start(command: &str, folder: &Path, arguments: &[&str]) -> Self {
        let mut game = Command::new(env!("CARGO_BIN_EXE_gridfall"));
        game.args([command, "--data", "."]).args(arguments);
        Self::open(game, folder, &format!("{command}ing "), "Gridfall")
    }

    /// Runs `game` in `folder`, and waits until it `says` so and has a window with `title`.
    pub(crate) fn open(mut game: Command, folder: &Path, says: &str, title: &str) -> Self {
        let server = Xvfb::start();
        let launched = Instant::now();
        let mut game = game
            .current_dir(folder)
            .envs(server.variables())
            .env("SDL_AUDIODRIVER", "dummy")
            .envs(["HOME", "GRIDFALL_HOME"].map(|name| (name, folder.join("home"))))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let ((sender, lines), stderr) =
            (mpsc::channel(), BufReader::new(game.stderr.take().unwrap()));
        std::thread::spawn(move || {
            stderr
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send((Instant::now(), line)))
        });
        let mut desktop = Self {
            game,
            lines,
            log: Vec::new(),
            opening: Duration::ZERO,
            server,
        };
        desktop.opening = desktop.line(|line| line.starts_with(says)) - launched;
        // If Weston's own window is focused while it maps the program's, that never gets the keys.
        if xvfb::is_wayland() {
            std::thread::sleep(Duration::from_secs(1));
        }
        let window = xvfb::window_called(title);
        desktop.xdotool(&format!(
            "search --sync {window}\nwindowmove %1 0 0\nwindowfocus --sync %1"
        ));
        desktop
    }

    /// Waits for a line on standard error that is `wanted`, and says when it came.
    pub(crate) fn line(&mut self, wanted: impl Fn(&str) -> bool) -> Instant {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let next = self
                .lines
                .recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let (when, line) =
                next.unwrap_or_else(|why| panic!("{why}, after:\n{}", self.log.join("\n")));
            let is_wanted = wanted(&line);
            self.log.push(line);
            if is_wanted {
                return when;
            }
        }
    }

    /// Whether a line that is `wanted` has come since the last look.
    pub(crate) fn has_said(&mut self, wanted: impl Fn(&str) -> bool) -> bool {
        let seen = self.log.len();
        self.log.extend(self.lines.try_iter().map(|(_, line)| line));
        self.log[seen..].iter().any(|line| wanted(line))
    }

    /// Runs xdotool's commands, one to a line, and returns what they print.
    pub(crate) fn xdotool(&self, script: &str) -> String {
        let mut tool = Command::new("xdotool")
            .arg("-")
            .envs(self.server.variables())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("xdotool must be installed: ./dev setup");
        writeln!(tool.stdin.take().unwrap(), "{script}").unwrap();
        let output = tool.wait_with_output().unwrap();
        let said = || {
            self.lines
                .try_iter()
                .map(|(_, line)| line + "\n")
                .collect::<String>()
        };
        assert!(
            output.status.success(),
            "xdotool failed on: {script}\nafter:\n{}",
            said()
        );
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    #[allow(dead_code, reason = "not every benchmark asks")]
    pub(crate) fn process_id(&self) -> u32 {
        self.game.id()
    }

    /// Quits as a player does, checks that all went well, and returns the whole log.
    pub(crate) fn quit(self) -> Vec<String> {
        self.xdotool("key ctrl+q");
        self.wait_for_end()
    }

    /// Checks that the program ends well, and returns the whole log.
    pub(crate) fn wait_for_end(mut self) -> Vec<String> {
        let status = eventually(|| self.game.try_wait().unwrap());
        self.log.extend(self.lines.iter().map(|(_, line)| line));
        let panicked = self.log.iter().any(|line| line.contains("internal error"));
        assert!(
            status.success() && !panicked,
            "{status}, after:\n{}",
            self.log.join("\n")
        );
        std::mem::take(&mut self.log)
    }
}

/// Commands that drag between two cells of a square board that has no lesson under it. From a
/// cell to itself, that is a click.
pub(crate) fn drag(side: u8, from: (u8, u8), to: (u8, u8)) -> String {
    let pitch = SCREEN.1 * 0.925 / f32::from(side);
    let at = |(x, y): (u8, u8)| {
        let along = |middle: f32, cell: u8| {
            middle / 2.0 + pitch * (f32::from(cell) - f32::from(side - 1) / 2.0)
        };
        format!(
            "mousemove {:.0} {:.0}",
            along(SCREEN.0, x),
            along(SCREEN.1, y)
        )
    };
    format!("{}\nmousedown 1\n{}\nmouseup 1\n", at(from), at(to))
}

/// The first answer that `look` gives.
#[track_caller]
pub(crate) fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Waits for the game saved under `folder` to have seen `moves` moves, and gives its score.
#[track_caller]
pub(crate) fn score_after(folder: &Path, moves: u64) -> i64 {
    eventually(|| {
        let files = std::fs::read_dir(folder.join("home/saves/games"))
            .ok()?
            .flatten();
        // A save that is still being written has another name.
        let files = files.filter(|file| {
            file.path()
                .extension()
                .is_some_and(|ending| ending == "json")
        });
        let saves =
            files.filter_map(|file| serde_json::from_slice(&std::fs::read(file.path()).ok()?).ok());
        let mut games = saves.map(|save: serde_json::Value| save["game"].clone());
        games.find(|game| game["moves_used"] == moves)?["score"].as_i64()
    })
}
