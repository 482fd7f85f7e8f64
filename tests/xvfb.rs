//! A virtual display, for the tests and benchmarks of any crate that opens a window.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// An X server with one 1280x720 screen, which ends when this is dropped.
pub(crate) struct Xvfb {
    server: Child,
    /// The value for `DISPLAY`.
    pub(crate) display: String,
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
        let started = Self { server, display };
        assert!(!number.is_empty(), "Xvfb did not start");
        started
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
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
