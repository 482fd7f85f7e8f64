//! A virtual display, for the tests and benchmarks of any crate that opens a window.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// An X server with one 1280x720 screen, which ends when this is dropped.
pub(crate) struct Xvfb {
    server: Child,
    /// The value for `DISPLAY`.
    display: String,
    /// With `GRIDFALL_TEST_WAYLAND`, a compositor that fills the screen, and its socket's folder.
    /// The program is then its client, and `xdotool` works the compositor's mouse and keys.
    weston: Option<(Child, tempfile::TempDir)>,
}

/// Whether windows are opened on Wayland, where `xdotool` cannot see them.
pub(crate) fn is_wayland() -> bool {
    std::env::var_os("GRIDFALL_TEST_WAYLAND").is_some()
}

/// What `xdotool search` finds the program's window by, or else the compositor's.
#[allow(dead_code, reason = "not every benchmark asks")]
pub(crate) fn window_called(title: &str) -> String {
    match is_wayland() {
        true => "--class weston".into(),
        false => format!("--name {title}"),
    }
}

impl Xvfb {
    /// Starts a server on a free display, and waits until it is ready.
    pub(crate) fn start() -> Self {
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb must be installed: ./dev setup");
        let mut number = String::new();
        let _ = BufReader::new(server.stdout.take().expect("it is piped")).read_line(&mut number);
        let display = format!(":{}", number.trim());
        let mut started = Self {
            server,
            display,
            weston: None,
        };
        assert!(!number.is_empty(), "Xvfb did not start");
        if is_wayland() {
            started.start_weston();
        }
        started
    }

    /// The environment that leads a program to this display.
    pub(crate) fn variables(&self) -> Vec<(&'static str, &str)> {
        let mut variables = vec![("DISPLAY", self.display.as_str())];
        match &self.weston {
            None => variables.push(("SDL_VIDEODRIVER", "x11")),
            Some((_, folder)) => variables.extend([
                ("SDL_VIDEODRIVER", "wayland"),
                ("WAYLAND_DISPLAY", "socket"),
                ("XDG_RUNTIME_DIR", folder.path().to_str().unwrap()),
            ]),
        }
        variables
    }

    fn start_weston(&mut self) {
        let folder = tempfile::tempdir().unwrap();
        let socket = folder.path().join("socket");
        let weston = Command::new("weston")
            .args([
                "--backend=x11-backend.so",
                "--shell=kiosk-shell.so",
                "--use-pixman",
            ])
            .args([
                "--no-config",
                "--socket=socket",
                "--width=1280",
                "--height=720",
            ])
            .env("DISPLAY", &self.display)
            .env("XDG_RUNTIME_DIR", folder.path())
            .stderr(Stdio::null())
            .spawn()
            .expect("Weston must be installed: ./dev test-wayland");
        let (weston, _) = self.weston.insert((weston, folder));
        while !socket.exists() {
            assert!(
                matches!(weston.try_wait(), Ok(None)),
                "Weston did not start"
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        if let Some((weston, _)) = &mut self.weston {
            let _ = weston.kill();
            let _ = weston.wait();
        }
        // On SIGTERM, unlike SIGKILL, Xvfb takes its lock and its socket away.
        let asked = Command::new("kill")
            .arg(self.server.id().to_string())
            .stderr(Stdio::null())
            .status();
        let deadline = Instant::now() + Duration::from_secs(5);
        while asked.is_ok()
            && Instant::now() < deadline
            && matches!(self.server.try_wait(), Ok(None))
        {
            std::thread::sleep(Duration::from_millis(5));
        }
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
