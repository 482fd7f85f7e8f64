//! Noticing that files have changed.

mod paths;
mod worker;

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use crate::{Data, Diagnostic, LevelId};
use worker::{Followed, WatchMessage, WatchWorker};

/// How changes are noticed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WatchMode {
    /// By the system's notifications, falling back to polling if they fail.
    #[default]
    Native,
    /// By looking four times a second, for network drives and WSL.
    Poll,
}

/// A change of content, or a forced reload.
#[derive(Clone, Debug)]
pub struct Change {
    /// The files as they are now.
    pub data: Data,
    /// What changed: paths in the data folder, such as `scripts/plain.rhai`, and full paths
    /// for files outside it. A forced reload may have none.
    pub files: Vec<String>,
    /// Whether [`Watcher::force`] asked for this.
    pub forced: bool,
}

/// Watches a data folder until it is dropped.
///
/// Saves that leave the content as it was, and editors' swap files, are not changes.
#[derive(Debug)]
pub struct Watcher {
    sender: Sender<WatchMessage>,
    thread: Option<JoinHandle<()>>,
}

impl Watcher {
    /// Calls `on_change`, on the watcher's own thread, each time the files differ from the
    /// last snapshot. `data` is the first, so nothing saved since it was taken is missed.
    pub fn start(
        data: Data,
        mode: WatchMode,
        on_change: impl FnMut(Change) + Send + 'static,
    ) -> Self {
        Self::start_reporting(data, mode, on_change, drop)
    }

    /// Like [`start`](Self::start), and calls `on_fault` if the watching itself goes wrong.
    #[doc(hidden)]
    pub fn start_reporting(
        data: Data,
        mode: WatchMode,
        on_change: impl FnMut(Change) + Send + 'static,
        on_fault: impl Fn(Diagnostic) + Send + Sync + 'static,
    ) -> Self {
        let on_fault = Arc::new(on_fault);
        let (sender, inbox) = mpsc::channel();
        let worker = WatchWorker::new(data, mode, sender.clone(), inbox);
        // The callback may compile scripts, which takes a deep stack.
        let builder = thread::Builder::new()
            .name("watcher".into())
            .stack_size(32 << 20);
        let report = on_fault.clone();
        let thread = builder.spawn(move || worker.run(on_change, &*report));
        // Without a thread the game still plays.
        let thread = thread
            .map_err(|error| {
                let message =
                    format!("saved files will not be noticed: no thread could be started: {error}");
                on_fault(
                    Diagnostic::error(message).with_help("close some programs and start again"),
                );
            })
            .ok();
        Self { sender, thread }
    }

    /// Also watches this level or picture and the files it names, in place of the last one.
    /// Only those outside the data folder need it.
    pub fn follow(&self, level: &LevelId) {
        let _ = self
            .sender
            .send(WatchMessage::Follow(Followed::read(level.clone())));
    }

    /// False if its thread could not be started.
    #[doc(hidden)]
    pub fn is_running(&self) -> bool {
        self.thread.is_some()
    }

    /// Reads every file again, and reports a change even if there is none.
    pub fn force(&self) {
        let _ = self.sender.send(WatchMessage::Force);
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.sender.send(WatchMessage::Stop);
        // The callback may own the watcher, and a thread cannot wait for itself.
        if let Some(thread) = self.thread.take()
            && thread.thread().id() != thread::current().id()
        {
            let _ = thread.join();
        }
    }
}
