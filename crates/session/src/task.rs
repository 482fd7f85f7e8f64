//! Work off the frame loop.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use gridfall_content::Diagnostic;
use gridfall_store::Wake;

/// Tells work that its result is no longer wanted.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// The flag as the solvers take it.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }
}

/// A result that another thread is working on. Dropping it cancels the work, without waiting.
pub struct Task<T> {
    result: Receiver<Result<T, Diagnostic>>,
    cancel: Cancel,
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`, and calls `wake` once its result can be [polled](Self::poll).
    pub fn spawn(wake: &Wake, work: impl FnOnce(&Cancel) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let cancel = Cancel::default();
        let (wake, seen) = (Arc::clone(wake), cancel.clone());
        let job = move || {
            let done =
                catch_unwind(AssertUnwindSafe(|| work(&seen))).map_err(|panic| crash(&*panic));
            if sender.send(done).is_ok() {
                wake();
            }
        };
        // The job is handed over only once there is a thread, so that it is not lost with one
        // that cannot start. A late frame is better than a game that never loads.
        let (hand_over, take) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        let builder = thread::Builder::new()
            .name("task".into())
            .stack_size(gridfall_core::SCRIPT_STACK);
        drop(builder.spawn(move || take.recv().map(|job| job())));
        if let Err(mpsc::SendError(job)) = hand_over.send(Box::new(job)) {
            job();
        }
        Self { result, cancel }
    }

    /// The result, the first time that it is there. It is a fault if the work panicked.
    pub fn poll(&self) -> Option<Result<T, Diagnostic>> {
        self.result.try_recv().ok()
    }
}

fn crash(panic: &(dyn std::any::Any + Send)) -> Diagnostic {
    let cause = gridfall_core::panic_text(panic);
    Diagnostic::error(format!("work in the background has crashed: {cause}"))
        .with_help("this is a fault in Gridfall, not in your files")
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.set();
    }
}
