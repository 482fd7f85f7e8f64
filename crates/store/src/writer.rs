//! The thread that writes, so that no frame waits for the disk.
//!
//! Every write leaves the old file or the new one. What cannot be written stays pending and is
//! tried again, and nothing is deleted until all that takes its place is on the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{fs, io};

use gridfall_content::write_atomic;

use crate::boosters::BoostersFile;
use crate::folders::files_in;
use crate::format::{Lock, load, to_json};
use crate::identity::{Key, Seen};
use crate::progress::ProgressFile;
use crate::settings::SettingsFile;
use crate::trophies::Trophies;
use crate::{Folders, Record, Replay, SavedGame, StoreNotice, Wake, inputs_file};

/// How often a failed write is tried again when nothing new comes.
const RETRY: Duration = Duration::from_secs(3);
/// The age at which a half-written file or an idle lock must be a killed copy's.
const STALE: Duration = Duration::from_secs(60 * 60);

pub(crate) enum Job {
    /// Sets these keys.
    Settings(toml::Table),
    Record(Key, Record),
    Seen(Key, Seen),
    /// Adds these to the boosters spent.
    Boosters(BoostersFile),
    /// Adds to a statistic.
    Count(String, i64),
    /// Merges these in.
    Trophies(Trophies),
    Save(Box<SavedGame>),
    /// Deletes a saved game's file.
    Discard(PathBuf),
    Replay(Box<Replay>),
    /// Answers once all that came before has been tried.
    Flush(Sender<()>),
}

/// What the writer has to tell the store.
pub(crate) enum Report {
    Notice(StoreNotice),
    /// The file as it now is, and the changes that have gone into it.
    Boosters(BoostersFile, BoostersFile),
    /// The file as merged, with what other copies have added.
    Progress(Box<ProgressFile>),
}

pub(crate) struct Writer {
    folders: Folders,
    reports: Sender<Report>,
    wake: Wake,
    lock_file: PathBuf,
    /// Held from the first saved game on.
    lock: Option<Lock>,
    settings: toml::Table,
    /// All that is known, so that a file lost meanwhile is made whole again.
    progress: ProgressFile,
    has_new_progress: bool,
    /// Spent, and not yet added to the file.
    boosters: BoostersFile,
    /// What is still to be added to the statistics in the file, whatever they are by then.
    additions: Trophies,
    games: BTreeMap<PathBuf, Box<SavedGame>>,
    /// For each saved game, what its inputs file holds.
    inputs: BTreeMap<PathBuf, Vec<u8>>,
    discards: BTreeSet<PathBuf>,
    /// The last round failed, and the player has been told.
    is_failing: bool,
}

type FailedWrite = (PathBuf, io::Error);

fn at<T>(path: &Path, work: impl FnOnce() -> io::Result<T>) -> Result<T, FailedWrite> {
    work().map_err(|error| (path.to_owned(), error))
}

impl Writer {
    pub(crate) fn new(
        folders: Folders,
        lock_file: PathBuf,
        progress: ProgressFile,
        reports: Sender<Report>,
        wake: Wake,
    ) -> Self {
        Self {
            folders,
            reports,
            wake,
            lock_file,
            lock: None,
            settings: toml::Table::new(),
            progress,
            has_new_progress: false,
            boosters: BoostersFile::default(),
            additions: Trophies::default(),
            games: BTreeMap::new(),
            inputs: BTreeMap::new(),
            discards: BTreeSet::new(),
            is_failing: false,
        }
    }

    /// Works until the store is dropped.
    pub(crate) fn run(mut self, jobs: &Receiver<Job>) {
        if catch_unwind(AssertUnwindSafe(|| self.work(jobs))).is_err() {
            let cause = io::Error::other("saving has stopped, by a fault in Gridfall itself");
            self.tell(StoreNotice::cannot_save(&self.folders.saves, &cause));
        }
        if self.lock.take().is_some() {
            let _ = fs::remove_file(&self.lock_file);
        }
    }

    fn work(&mut self, jobs: &Receiver<Job>) {
        self.sweep();
        loop {
            let first = if self.is_failing {
                jobs.recv_timeout(RETRY)
            } else {
                jobs.recv().map_err(Into::into)
            };
            let is_closing = matches!(first, Err(RecvTimeoutError::Disconnected));
            // On a slow disk, only the last of several saves of one game is written.
            for job in first.into_iter().chain(jobs.try_iter()) {
                self.take(job);
            }
            self.write();
            if is_closing {
                break;
            }
        }
    }

    fn take(&mut self, job: Job) {
        match job {
            Job::Settings(changes) => self.settings.extend(changes),
            Job::Record(key, record) => self.has_new_progress |= self.progress.add(&key, &record),
            Job::Seen(key, seen) => {
                self.progress.note(&key, &seen);
                self.has_new_progress = true;
            }
            Job::Boosters(spent) => self.boosters.add_all(&spent),
            Job::Count(key, amount) => {
                self.additions.add(&key, amount);
                self.has_new_progress = true;
            }
            Job::Trophies(trophies) => {
                self.progress.trophies.merge(&trophies);
                self.has_new_progress = true;
            }
            Job::Save(saved) => {
                self.discards.remove(&saved.file);
                self.games.insert(saved.file.clone(), saved);
            }
            Job::Discard(file) => {
                self.games.remove(&file);
                self.inputs.remove(&file);
                self.discards.insert(file);
            }
            Job::Replay(replay) => self.tell(match replay.write_into(&self.folders.replays) {
                Ok(path) => StoreNotice::ReplaySaved { path },
                Err(error) => StoreNotice::cannot_save(&self.folders.replays, &error),
            }),
            Job::Flush(done) => {
                self.write();
                let _ = done.send(());
            }
        }
    }

    fn write(&mut self) {
        // One that fails must not keep the others from being tried.
        let (games, progress) = (self.write_games(), self.write_progress());
        let played = games.and(progress).and_then(|()| self.discard());
        let failure = played
            .and(self.write_boosters())
            .and(self.write_settings())
            .err();
        if let Some((path, error)) = failure.as_ref().filter(|_| !self.is_failing) {
            self.tell(StoreNotice::cannot_save(path, error));
        }
        self.is_failing = failure.is_some();
    }

    fn write_games(&mut self) -> Result<(), FailedWrite> {
        if let Some(file) = self.games.keys().next().filter(|_| self.lock.is_none()) {
            self.lock = Some(at(file, || Lock::take(&self.lock_file))?);
        }
        let mut outcome = Ok(());
        self.games.retain(|file, saved| {
            let written = at(file, || {
                saved.write(self.inputs.entry(file.clone()).or_default())
            });
            written.map_err(|failure| outcome = Err(failure)).is_err()
        });
        outcome
    }

    fn write_progress(&mut self) -> Result<(), FailedWrite> {
        if !self.has_new_progress {
            return Ok(());
        }
        let path = self.folders.progress_file();
        let merged = at(&path, || {
            let _lock = Lock::beside(&path)?;
            let mut merged: ProgressFile =
                load(&path, &|notice| self.tell(notice))?.unwrap_or_default();
            merged.add_all(&self.progress);
            for (key, &amount) in &self.additions.statistics {
                merged.trophies.add(key, amount);
            }
            write_atomic(&path, &to_json(&merged)?)?;
            Ok(merged)
        })?;
        (self.progress, self.has_new_progress) = (merged.clone(), false);
        self.additions = Trophies::default();
        let _ = self.reports.send(Report::Progress(merged.into()));
        Ok(())
    }

    fn write_boosters(&mut self) -> Result<(), FailedWrite> {
        if self.boosters.is_empty() {
            return Ok(());
        }
        let path = self.folders.boosters_file();
        let file = at(&path, || {
            let _lock = Lock::beside(&path)?;
            let mut file: BoostersFile =
                load(&path, &|notice| self.tell(notice))?.unwrap_or_default();
            file.add_all(&self.boosters);
            write_atomic(&path, &to_json(&file)?)?;
            Ok(file)
        })?;
        let written = std::mem::take(&mut self.boosters);
        let _ = self.reports.send(Report::Boosters(file, written));
        Ok(())
    }

    fn write_settings(&mut self) -> Result<(), FailedWrite> {
        if self.settings.is_empty() {
            return Ok(());
        }
        let path = self.folders.settings_file();
        at(&path, || {
            let _lock = Lock::beside(&path)?;
            let file: SettingsFile = load(&path, &|notice| self.tell(notice))?.unwrap_or_default();
            write_atomic(&path, file.encode_with(&self.settings)?.as_bytes())
        })?;
        self.settings.clear();
        Ok(())
    }

    fn discard(&mut self) -> Result<(), FailedWrite> {
        while let Some(file) = self.discards.first() {
            match fs::remove_file(file) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err((file.clone(), error));
                }
                _ => drop(fs::remove_file(inputs_file::beside(file))),
            }
            self.discards.pop_first();
        }
        Ok(())
    }

    /// Deletes what killed copies have left behind.
    fn sweep(&self) {
        let Folders {
            config,
            saves,
            replays,
            ..
        } = &self.folders;
        let games = self.folders.games();
        let entries = [config, saves, replays, &games]
            .into_iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten();
        let staged = entries.filter(|entry| {
            entry
                .file_name()
                .to_string_lossy()
                .starts_with(".gridfall-")
        });
        let locks = files_in(&games, "lock")
            .into_iter()
            .filter(|lock| !Lock::is_held(lock));
        let inputs = files_in(&games, inputs_file::EXTENSION)
            .into_iter()
            .filter(|inputs| !inputs.with_extension("json").exists());
        for path in staged.map(|entry| entry.path()).chain(locks).chain(inputs) {
            let age = fs::metadata(&path)
                .and_then(|file| file.modified())
                .map(|time| time.elapsed());
            if matches!(age, Ok(Ok(age)) if age > STALE) {
                let _ = fs::remove_file(path);
            }
        }
    }

    fn tell(&self, notice: StoreNotice) {
        let _ = self.reports.send(Report::Notice(notice));
        (self.wake)();
    }
}
