//! A line on the terminal that says how long work is going.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::output;

const REDRAW: Duration = Duration::from_millis(100);

/// Runs `work`, and meanwhile shows what `describe` makes of the time that it has taken.
/// The line is gone afterwards.
pub(crate) fn with_progress_line<T>(
    describe: impl Fn(Duration) -> String + Send,
    work: impl FnOnce() -> T,
) -> T {
    if !output::can_show_progress() {
        return work();
    }
    thread::scope(|scope| {
        let (started, (_working, finished)) = (Instant::now(), mpsc::channel::<()>());
        // If the system has no thread to give, the work is done without a line.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            while finished.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                output::show_progress(&describe(started.elapsed()));
            }
            output::hide_progress();
        });
        work()
    })
}
