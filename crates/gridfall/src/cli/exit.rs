//! Ending without litter, also on a signal or a panic.

use std::panic::{self, AssertUnwindSafe};

use gridfall_content::Diagnostic;

use super::output;

/// The exit status after a panic, as in any Rust program.
const PANIC_STATUS: u8 = 101;

/// Erases the progress line, and waits for the files that other threads are writing.
/// No other is begun, so the process must end next.
fn tidy_up() {
    output::close_progress();
    gridfall_content::stop_writing();
    gridfall_solve::finish_saving_tables();
}

/// Has the signals that end a program tidy up first. A second signal ends it at once.
///
/// A window gets Ctrl-C and SIGTERM from SDL, as a request to quit, and saves the game.
#[cfg(unix)]
pub(crate) fn handle_signals(opens_window: bool) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::{flag, iterator::Signals, low_level};
    use std::sync::{Arc, atomic::AtomicBool};

    // At the limit of a file's size, a write then fails as any other does.
    let _ = flag::register(SIGXFSZ, Arc::default());
    let Ok(mut signals) = Signals::new([0; 0]) else {
        return;
    };
    let handle = signals.handle();
    let waiter = std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            tidy_up();
            // Dying of the signal itself tells a shell to stop its script too.
            let _ = low_level::emulate_default_handler(signal);
        }
    });
    let is_ours = |signal| waiter.is_ok() && (signal == SIGHUP || !opens_window);
    let has_come = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        if is_ours(signal) && !is_ignored(signal) && handle.add_signal(signal).is_ok() {
            let _ = flag::register_conditional_default(signal, Arc::clone(&has_come));
            let _ = flag::register(signal, Arc::clone(&has_come));
        }
    }
}

/// Has Ctrl-C tidy up first.
#[cfg(windows)]
pub(crate) fn handle_signals(_opens_window: bool) {
    super::windows::before_interruption(tidy_up);
}

/// Whether the program was started with `signal` switched off, as `nohup` does.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call reads how a signal is handled")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Gives the exit status of `program`, or a failing one if it panics. A panic on any thread is
/// told in one plain line, since its text may quote a user's file.
pub(crate) fn catch_panics(program: impl FnOnce() -> u8) -> u8 {
    panic::set_hook(Box::new(|panic| {
        let cause = panic.payload_as_str().unwrap_or("no cause given");
        let place = panic.location().map(|place| format!(", at {place}"));
        note!("internal error: {cause}{}", place.unwrap_or_default());
        let trace = std::backtrace::Backtrace::capture();
        if trace.status() == std::backtrace::BacktraceStatus::Captured {
            trace.to_string().lines().for_each(|line| note!("{line}"));
        }
    }));
    let status = panic::catch_unwind(AssertUnwindSafe(program)).unwrap_or_else(|_| {
        let help = "unless the system ran short of memory, this is a bug in Gridfall: please \
                    report it, with the line above and the files that you used";
        output::report(&[Diagnostic::error("Gridfall had to stop").with_help(help)]);
        PANIC_STATUS
    });
    // A search can end while another thread still saves its tables.
    gridfall_solve::finish_saving_tables();
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_gives_a_plain_message_and_a_failing_status() {
        // The hook belongs to the whole process, so the test runs itself in another.
        if std::env::var_os("GRIDFALL_TEST_PANIC").is_some() {
            let status = catch_panics(|| panic!("no such \x1b[31mgem"));
            std::process::exit(status.into());
        }
        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .arg("a_panic_gives_a_plain_message")
            .envs([("GRIDFALL_TEST_PANIC", "1"), ("RUST_BACKTRACE", "0")])
            .env_remove("CLICOLOR_FORCE")
            .output()
            .unwrap();
        let said = String::from_utf8(child.stderr).unwrap();
        assert_eq!(child.status.code(), Some(101));
        assert!(said.starts_with("internal error: no such \\u001b[31mgem, at "));
        assert!(said.contains("\nerror: Gridfall had to stop\n"), "{said}");
    }
}
