//! The program with a terminal as its standard error.

use std::fs::File;
use std::io::Read;
use std::os::fd::{AsRawFd, FromRawFd};
use std::process::{Child, Command, ExitStatus, Stdio};

pub(super) struct OnTerminal {
    pub(super) program: Child,
    screen: File,
    shown: Vec<u8>,
}

impl OnTerminal {
    /// Starts `command` on a new pseudo-terminal, of the kind that `TERM=kind` names.
    pub(super) fn start(mut command: Command, kind: &str) -> Self {
        let screen = File::options().read(true).write(true).open("/dev/ptmx");
        let screen = screen.unwrap();
        #[allow(unsafe_code, reason = "the standard library has no pseudo-terminals")]
        // SAFETY: `screen` is open, and nothing else owns the descriptor that the call makes.
        let terminal = unsafe {
            libc::unlockpt(screen.as_raw_fd());
            let flags = libc::O_RDWR | libc::O_NOCTTY | libc::O_CLOEXEC;
            let other_end = libc::ioctl(screen.as_raw_fd(), libc::TIOCGPTPEER, flags);
            assert!(other_end >= 0);
            File::from_raw_fd(other_end)
        };
        command.env("TERM", kind).stdout(Stdio::null());
        Self {
            program: command.stderr(terminal).spawn().unwrap(),
            screen,
            shown: Vec::new(),
        }
    }

    /// Reads on until `text` has been shown.
    pub(super) fn wait_for(&mut self, text: &str) {
        while !String::from_utf8_lossy(&self.shown).contains(text) {
            let mut byte = [0];
            let read = self.screen.read_exact(&mut byte);
            assert!(
                read.is_ok() && self.shown.len() < 20_000,
                "{}",
                String::from_utf8_lossy(&self.shown)
            );
            self.shown.extend(byte);
        }
    }

    /// How the program ends, and all that it has shown.
    pub(super) fn finish(mut self) -> (ExitStatus, String) {
        // A pseudo-terminal tells of its end with an error.
        let _ = self.screen.read_to_end(&mut self.shown);
        let shown = String::from_utf8_lossy(&self.shown).into_owned();
        (self.program.wait().unwrap(), shown)
    }
}

impl Drop for OnTerminal {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}
