//! The player's files in memory. A thread of the store's own does the writing.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use gridfall_content::LevelId;

use crate::folders::{self, Folders};
use crate::format::{self, Lock, Stored};
use crate::games::{self, Owner, SavedGame};
use crate::notice::{StoreNotice, Wake};
use crate::progress::{ProgressFile, Record};
use crate::replay::{self, Replay};
use crate::settings::{Settings, SettingsFile};
use crate::writer::{Job, Report, Writer};

/// Unfinished games that are kept. Past it, the one left longest goes.
const MAX_SAVED_GAMES: usize = 100;

/// The player's files. Dropping it waits for the last writes.
pub struct Store {
    settings: Settings,
    progress: ProgressFile,
    games: Vec<SavedGame>,
    notices: Vec<StoreNotice>,
    owner: Owner,
    /// Without one, all is kept only until the game closes.
    disk: Option<Disk>,
}

struct Disk {
    folders: Folders,
    jobs: Sender<Job>,
    reports: Receiver<Report>,
    thread: JoinHandle<()>,
}

impl Store {
    /// Reads the player's files. Whatever is wrong with them becomes a notice.
    pub fn open(wake: Wake) -> Self {
        if let Some(folders) = Folders::find() {
            return Self::open_in(folders, wake);
        }
        let mut store = Self::in_memory();
        let cause = io::Error::other("there is none; set GRIDFALL_HOME");
        store.notices.push(StoreNotice::cannot_save(
            Path::new("the home folder"),
            &cause,
        ));
        store
    }

    /// A store with default settings that reads and writes nothing.
    pub fn in_memory() -> Self {
        Self {
            settings: Settings::default(),
            progress: ProgressFile::default(),
            games: Vec::new(),
            notices: Vec::new(),
            owner: Owner::new(PathBuf::new()),
            disk: None,
        }
    }

    /// Like [`open`](Self::open), in the folders given.
    pub fn open_in(folders: Folders, wake: Wake) -> Self {
        let notices = RefCell::new(Vec::new());
        let tell = |notice| notices.borrow_mut().push(notice);
        let mut store = Self::in_memory();
        store.settings = load_shared::<SettingsFile>(&folders.settings_file(), &tell).settings;
        store.progress = load_shared(&folders.progress_file(), &tell);
        store.games = games::left_in(&folders.games(), &tell);
        store.owner = Owner::new(folders.games());

        let ((jobs, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let writer = Writer::new(
            folders.clone(),
            store.owner.lock_file(),
            store.progress.clone(),
            outbox,
            wake,
        );
        match thread::Builder::new()
            .name("store".into())
            .spawn(move || writer.run(&inbox))
        {
            Ok(thread) => {
                store.disk = Some(Disk {
                    folders,
                    jobs,
                    reports,
                    thread,
                })
            }
            Err(error) => tell(StoreNotice::cannot_save(&folders.saves, &error)),
        }
        store.notices = notices.into_inner();
        store
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.send(Job::Settings(settings.changes_from(&self.settings)));
        self.settings = settings;
    }

    /// The player's best on a level.
    pub fn record(&self, level: &LevelId) -> Record {
        self.progress.levels.get(level).cloned().unwrap_or_default()
    }

    /// The unfinished games, newest first.
    pub fn saved_games(&self) -> &[SavedGame] {
        &self.games
    }

    /// Merges what a game has earned into its level's record, and says whether that changed.
    pub fn add_record(&mut self, level: &LevelId, earned: Record) -> bool {
        let is_new = !earned.is_blank() && self.progress.add(level, &earned);
        if is_new {
            self.send(Job::Record(level.clone(), earned));
        }
        is_new
    }

    /// Saves an unfinished game of `level`, or with `None` notes that nothing is left to go on
    /// with. It takes the place of the save that it was `continued` from, or else of the level's.
    pub fn save_game(
        &mut self,
        level: &LevelId,
        game: Option<SavedGame>,
        continued: Option<&Path>,
    ) {
        let file = self.owner.file_for(level);
        let is_replaced = |old: &mut SavedGame| match continued {
            Some(continued) => old.file == file || old.file == continued,
            None => old.level() == level,
        };
        let mut replaced: Vec<_> = self.games.extract_if(.., is_replaced).collect();
        if let Some(mut saved) = game {
            replaced.retain(|old| old.file != file);
            saved.file = file;
            self.send(Job::Save(saved.clone().into()));
            self.games.insert(0, saved);
        }
        replaced.extend(self.games.drain(self.games.len().min(MAX_SAVED_GAMES)..));
        for old in replaced {
            self.send(Job::Discard(old.file));
        }
    }

    /// Saves a replay. A notice tells where, or why not.
    pub fn save_replay(&mut self, replay: Replay) {
        if self.disk.is_none() {
            let cause = io::Error::other("there is no folder for replays");
            self.notices
                .push(StoreNotice::cannot_save(Path::new("replays"), &cause));
        }
        self.send(Job::Replay(replay.into()));
    }

    /// The saved replays, newest first. This reads a folder, so it is not for every frame.
    pub fn replays(&self) -> Vec<PathBuf> {
        let found = self
            .disk
            .iter()
            .flat_map(|disk| folders::files_in(&disk.folders.replays, replay::EXTENSION));
        let mut paths: Vec<_> = found.collect();
        paths.sort_by_cached_key(|path| {
            (
                path.metadata().and_then(|file| file.modified()).ok(),
                path.clone(),
            )
        });
        paths.reverse();
        paths
    }

    /// What has happened since the last call. It also takes in other copies' progress.
    pub fn take_notices(&mut self) -> Vec<StoreNotice> {
        for report in self.disk.iter().flat_map(|disk| disk.reports.try_iter()) {
            match report {
                Report::Notice(notice) => self.notices.push(notice),
                Report::Progress(merged) => self.progress.add_all(&merged),
            }
        }
        std::mem::take(&mut self.notices)
    }

    /// Waits until all that was saved has been written, or has failed and left a notice.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        self.send(Job::Flush(done));
        let _ = wait.recv();
    }

    fn send(&self, job: Job) {
        if let Some(disk) = &self.disk {
            let _ = disk.jobs.send(job);
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if let Some(Disk { jobs, thread, .. }) = self.disk.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

/// Reads a file that every running copy writes to.
fn load_shared<T: Stored + Default>(path: &Path, tell: &dyn Fn(StoreNotice)) -> T {
    let loaded = match format::read(path) {
        Ok(Ok(value)) => Ok(Some(value)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        // Under the lock, so that a good file which another copy has just put there stays.
        Ok(Err(_)) => Lock::beside(path).and_then(|_lock| format::load(path, tell)),
    };
    loaded
        .map_err(|error| tell(StoreNotice::cannot_read(path, &error)))
        .ok()
        .flatten()
        .unwrap_or_default()
}
