//! Runs the SVG libraries on a thread of their own, in case they panic or outlast the estimate.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::Fault;

/// The wait is counted in short steps, so that time spent suspended is one step at most.
const STEP: Duration = Duration::from_millis(100);
/// The libraries recurse for each nested element and each reference.
const STACK_BYTES: usize = 16 << 20;

pub(crate) static WATCHDOG: Watchdog = Watchdog {
    steps: 600,
    most_overdue: 3,
    overdue: AtomicUsize::new(0),
};

pub(crate) struct Watchdog {
    steps: u32,
    /// A thread cannot be stopped. With this many left running, no more are started.
    most_overdue: usize,
    overdue: AtomicUsize,
}

/// Shared by a job and its caller. It counts as overdue from being given up on until both let go.
struct OverdueMark(std::sync::OnceLock<&'static AtomicUsize>);

impl Drop for OverdueMark {
    fn drop(&mut self) {
        if let Some(overdue) = self.0.get() {
            overdue.fetch_sub(1, Ordering::Relaxed);
        }
    }
}

impl Watchdog {
    pub(crate) fn run<T: Send + 'static>(
        &'static self,
        job: impl FnOnce() -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        if self.overdue.load(Ordering::Relaxed) >= self.most_overdue {
            return Err(Fault::new(
                "this SVG was not drawn, because earlier ones that took too long are still running",
                "remove those files and start Gridfall again",
            ));
        }
        let (sender, result) = mpsc::channel();
        let mark = Arc::new(OverdueMark(Default::default()));
        let held = mark.clone();
        let thread = std::thread::Builder::new()
            .name("svg".into())
            .stack_size(STACK_BYTES);
        thread
            .spawn(move || {
                let _held = held;
                let _ = sender.send(job());
            })
            .map_err(|error| {
                let message = format!("no thread could be started to draw this SVG: {error}");
                Fault::new(message, "close some programs and try again")
            })?;
        for _ in 0..self.steps {
            match result.recv_timeout(STEP) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Fault::new(
                        "the renderer crashed on this SVG",
                        "save it as a PNG instead",
                    ));
                }
            }
        }
        self.overdue.fetch_add(1, Ordering::Relaxed);
        mark.0.get_or_init(|| &self.overdue);
        let message = format!("this SVG was still not drawn after {:?}", STEP * self.steps);
        Err(Fault::new(message, "simplify it, or save it as a PNG"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_not_taken_for_a_slow_drawing() {
        let error = WATCHDOG.run::<()>(|| panic!("on purpose")).unwrap_err();
        assert_eq!(error.message, "the renderer crashed on this SVG");
    }

    #[test]
    fn overdue_jobs_are_given_up_on_and_cannot_pile_up() {
        static STRICT: Watchdog = Watchdog {
            steps: 1,
            most_overdue: 1,
            overdue: AtomicUsize::new(0),
        };
        let (release, blocked) = mpsc::channel::<()>();
        let error = STRICT.run(move || Ok(blocked.recv())).unwrap_err();
        assert_eq!(error.message, "this SVG was still not drawn after 100ms");
        assert!(
            STRICT
                .run(|| Ok(()))
                .unwrap_err()
                .message
                .contains("still running")
        );
        drop(release);
        let recovers = |_| {
            std::thread::sleep(STEP / 10);
            STRICT.run(|| Ok(())).is_ok()
        };
        assert!((0..6000).any(recovers));
    }
}
