//! The watcher's thread: gathers a burst of events, looks again, and compares.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{ErrorKind, RecommendedWatcher};

use super::paths::{PathChange, WatchedPath, register};
use super::{Change, WatchMode};
use crate::data::ROOTS;
use crate::{Data, Diagnostic, File, LevelId};

/// A burst of events is over after this much quiet.
const QUIET: Duration = Duration::from_millis(20);
/// Steady writes cannot hold a reload back for longer than this.
const DEADLINE: Duration = Duration::from_millis(70);
/// How long a file that has gone or is empty gets to turn out to be half-way through a save.
const GRACE: Duration = Duration::from_millis(120);
const POLL_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub(super) enum WatchMessage {
    Event(notify::Result<notify::Event>),
    Follow(Followed),
    Force,
    /// The thread that brings the system's notifications has panicked.
    NotificationsDied,
    Stop,
}

/// A level outside the data folder, with its files as they last were.
#[derive(Debug)]
pub(super) struct Followed {
    level: LevelId,
    files: Vec<(PathBuf, File)>,
}

impl Followed {
    pub(super) fn read(level: LevelId) -> Self {
        Self {
            files: level.outside_files(),
            level,
        }
    }

    fn changes(&self, newer: &Self) -> Vec<String> {
        let changed = newer.files.iter().filter(|(path, new)| {
            self.files
                .iter()
                .any(|(known, old)| known == path && !old.same_content(new))
        });
        changed
            .map(|(path, _)| path.display().to_string())
            .collect()
    }
}

/// What the events so far ask for.
#[derive(Debug, Default)]
struct ScanRequest {
    keys: BTreeSet<String>,
    /// Look at everything, and set the watches up again first.
    everything: bool,
    /// Without events to go by, sizes and times are trusted.
    polled: bool,
    forced: bool,
}

/// The files as one scan found them.
struct Scan {
    change: Change,
    followed: Option<Followed>,
}

impl Scan {
    fn may_be_mid_save(&self) -> bool {
        let is_void = |file: &File| file.stamp().is_none_or(|stamp| stamp.length == 0);
        self.change.files.iter().any(|name| {
            let mut followed = self.followed.iter().flat_map(|followed| &followed.files);
            match followed.find(|(path, _)| path.as_os_str() == name.as_str()) {
                Some((_, file)) => is_void(file),
                None => self
                    .change
                    .data
                    .file(name)
                    .is_none_or(|file| is_void(&file)),
            }
        })
    }
}

struct Stopped;

/// Lives on the notification library's thread, and so is dropped if that thread panics.
struct EventForwarder(Sender<WatchMessage>);

impl notify::EventHandler for EventForwarder {
    fn handle_event(&mut self, event: notify::Result<notify::Event>) {
        let _ = self.0.send(WatchMessage::Event(event));
    }
}

impl Drop for EventForwarder {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = self.0.send(WatchMessage::NotificationsDied);
        }
    }
}

pub(super) struct WatchWorker {
    data: Data,
    followed: Option<Followed>,
    mode: WatchMode,
    sender: Sender<WatchMessage>,
    inbox: Receiver<WatchMessage>,
    watched: Vec<WatchedPath>,
    /// `None` while polling.
    native: Option<RecommendedWatcher>,
    request: ScanRequest,
    /// To be reported after the next scan.
    fault: Option<Diagnostic>,
}

impl WatchWorker {
    pub(super) fn new(
        data: Data,
        mode: WatchMode,
        sender: Sender<WatchMessage>,
        inbox: Receiver<WatchMessage>,
    ) -> Self {
        let request = ScanRequest {
            everything: true,
            polled: true,
            ..ScanRequest::default()
        };
        Self {
            data,
            followed: None,
            mode,
            sender,
            inbox,
            watched: Vec::new(),
            native: None,
            request,
            fault: None,
        }
    }

    /// A panic, here or in `on_change`, would likely come again at each scan. So it is reported,
    /// and the watching rests until a reload is forced.
    pub(super) fn run(mut self, mut on_change: impl FnMut(Change), on_fault: &dyn Fn(Diagnostic)) {
        while let Err(panic) =
            catch_unwind(AssertUnwindSafe(|| self.watch(&mut on_change, on_fault)))
        {
            let cause = gridfall_core::panic_text(&*panic);
            let message =
                format!("saved files are no longer noticed: the watcher crashed: {cause}");
            on_fault(Diagnostic::error(message).with_help("reload (F5) to start it again"));
            (self.native, self.request) = (None, ScanRequest::default());
            while !self.request.forced {
                if self.receive().is_err() {
                    return;
                }
            }
        }
    }

    fn watch(&mut self, on_change: &mut impl FnMut(Change), on_fault: &dyn Fn(Diagnostic)) {
        while let Ok(Scan { change, followed }) = self.next_scan() {
            self.fault.take().into_iter().for_each(on_fault);
            (self.data, self.followed) = (change.data.clone(), followed);
            if change.forced || !change.files.is_empty() {
                on_change(change);
            }
            // A new link, or a level that names another picture, is a new path to watch.
            let moved = self.watched != self.paths_to_watch();
            self.request = ScanRequest {
                everything: moved,
                polled: moved,
                ..ScanRequest::default()
            };
            if !moved && self.wait().is_err() {
                return;
            }
        }
    }

    fn next_scan(&mut self) -> Result<Scan, Stopped> {
        let scan = self.scan();
        if !scan.may_be_mid_save() {
            return Ok(scan);
        }
        if self.receive_until(Instant::now() + GRACE)? {
            self.gather()?;
        }
        Ok(self.scan())
    }

    /// Sleeps until there is a reason to look.
    fn wait(&mut self) -> Result<(), Stopped> {
        if self.native.is_none() {
            self.receive_until(Instant::now() + POLL_INTERVAL)?;
            (self.request.everything, self.request.polled) = (true, true);
            return Ok(());
        }
        while !self.receive()? {}
        self.gather()
    }

    /// Waits for one message, and tells whether it matters.
    fn receive(&mut self) -> Result<bool, Stopped> {
        let message = self.inbox.recv().map_err(|_| Stopped)?;
        self.note(message)
    }

    /// Takes in the rest of a burst.
    fn gather(&mut self) -> Result<(), Stopped> {
        let deadline = Instant::now() + DEADLINE;
        while self.receive_until(deadline.min(Instant::now() + QUIET))? {}
        Ok(())
    }

    /// Whether a message that matters came before `deadline`.
    fn receive_until(&mut self, deadline: Instant) -> Result<bool, Stopped> {
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(message) = self.inbox.recv_timeout(left)
        {
            if self.note(message)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adds a message to the request, and tells whether it matters.
    fn note(&mut self, message: WatchMessage) -> Result<bool, Stopped> {
        match message {
            WatchMessage::Stop => return Err(Stopped),
            WatchMessage::Force => (self.request.forced, self.request.everything) = (true, true),
            WatchMessage::Follow(followed) => self.followed = Some(followed),
            WatchMessage::Event(Ok(event)) if !event.need_rescan() => {
                return Ok(self.note_paths(&event.paths));
            }
            // Each registering reports every folder that cannot be read, so to answer that by
            // registering again would never end. A folder that becomes readable is an event.
            WatchMessage::Event(Err(error))
                if !error.paths.is_empty() && !matches!(error.kind, ErrorKind::MaxFilesWatch) =>
            {
                return Ok(false);
            }
            WatchMessage::NotificationsDied => {
                (self.mode, self.native, self.request.everything) = (WatchMode::Poll, None, true);
                let message =
                    "the system's file notifications crashed, so files are polled instead";
                self.fault = Some(Diagnostic::error(message).warning());
            }
            // Events were lost, so anything may have happened.
            WatchMessage::Event(_) => self.request.everything = true,
        }
        Ok(true)
    }

    fn note_paths(&mut self, paths: &[PathBuf]) -> bool {
        let mut matters = false;
        for path in paths {
            for change in self
                .watched
                .iter()
                .filter_map(|target| target.change_at(path))
            {
                matters = true;
                match change {
                    PathChange::Followed => {}
                    PathChange::Moved => self.request.everything = true,
                    // A new folder can be filled before its own watch begins.
                    PathChange::Key(_) if path.is_dir() => self.request.everything = true,
                    PathChange::Key(key) => _ = self.request.keys.insert(key),
                }
            }
        }
        matters
    }

    fn scan(&mut self) -> Scan {
        let ScanRequest {
            everything,
            polled,
            forced,
            ..
        } = self.request;
        let keys: Vec<String> = if everything {
            self.watch_again();
            ROOTS.map(String::from).into()
        } else {
            self.request.keys.iter().cloned().collect()
        };
        let data = self.data.rescan(&keys, polled && !forced);
        let mut files = self.data.changes(&data, &keys);
        let followed = self.followed.as_ref().map(|old| {
            let new = Followed::read(old.level.clone());
            files.extend(old.changes(&new));
            new
        });
        Scan {
            change: Change {
                data,
                files,
                forced,
            },
            followed,
        }
    }

    fn watch_again(&mut self) {
        self.watched = self.paths_to_watch();
        if self.mode == WatchMode::Native {
            // On a failure this polls, and tries again at each scan.
            self.native = register(&self.watched, EventForwarder(self.sender.clone())).ok();
        }
    }

    fn paths_to_watch(&self) -> Vec<WatchedPath> {
        let sources = self.data.sources().into_iter();
        let mut watched: Vec<_> = sources
            .map(|(key, path)| WatchedPath::new(Some(key), &path))
            .collect();
        for (path, _) in self.followed.iter().flat_map(|followed| &followed.files) {
            watched.push(WatchedPath::new(None, path));
            if path.is_symlink() {
                watched.extend(
                    path.canonicalize()
                        .map(|target| WatchedPath::new(None, &target)),
                );
            }
        }
        watched
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use notify::event::{Event, EventKind, Flag};

    use super::*;

    #[test]
    fn lost_events_make_it_look_at_everything() {
        let overflow = Event::new(EventKind::Other).set_flag(Flag::Rescan);
        for message in [Ok(overflow), Err(notify::Error::generic("lost"))] {
            let dir = tempfile::tempdir().unwrap();
            let (sender, inbox) = mpsc::channel();
            let mut worker =
                WatchWorker::new(Data::open(dir.path()), WatchMode::Poll, sender, inbox);
            worker.request = ScanRequest::default();
            crate::write_new(&dir.path().join("levels/a.toml"), b"moves = 3").unwrap();
            assert!(worker.scan().change.files.is_empty());
            assert!(matches!(
                worker.note(WatchMessage::Event(message)),
                Ok(true)
            ));
            assert_eq!(worker.scan().change.files, ["levels/a.toml"]);
        }
    }

    fn idle_worker(dir: &std::path::Path) -> WatchWorker {
        let (sender, inbox) = mpsc::channel();
        let mut worker = WatchWorker::new(Data::open(dir), WatchMode::Native, sender, inbox);
        worker.scan();
        worker.request = ScanRequest::default();
        worker
    }

    #[test]
    fn a_folder_that_cannot_be_read_is_no_reason_to_scan() {
        let dir = tempfile::tempdir().unwrap();
        let mut worker = idle_worker(dir.path());
        let about_folder = |error: notify::Error| {
            WatchMessage::Event(Err(error.add_path(dir.path().join("levels/locked"))))
        };
        let denied = notify::Error::io(std::io::ErrorKind::PermissionDenied.into());
        assert!(matches!(worker.note(about_folder(denied)), Ok(false)));
        assert!(!worker.request.everything);
        // Running out of watches does lose events.
        assert!(matches!(
            worker.note(about_folder(notify::Error::new(ErrorKind::MaxFilesWatch))),
            Ok(true)
        ));
    }

    #[test]
    fn when_the_notifications_die_it_says_so_and_polls() {
        let dir = tempfile::tempdir().unwrap();
        let mut worker = idle_worker(dir.path());
        let forwarder = EventForwarder(worker.sender.clone());
        let crash = std::thread::spawn(move || {
            let _forwarder = forwarder;
            panic!("on purpose");
        });
        assert!(crash.join().is_err());
        while worker.fault.is_none() {
            assert!(worker.receive().is_ok());
        }
        crate::write_new(&dir.path().join("levels/a.toml"), b"moves = 3").unwrap();
        assert_eq!(worker.scan().change.files, ["levels/a.toml"]);
        assert!(worker.native.is_none());
    }
}
