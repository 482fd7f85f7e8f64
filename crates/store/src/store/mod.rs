//! The player's files in memory. A thread of the store's own does the writing.

mod records;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use gridfall_content::{LevelId, LevelIdentity};

use crate::boosters::Spending;
use crate::folders::{self, Folders};
use crate::format::{self, Lock, Stored};
use crate::games::{self, Owner, SavedGame};
use crate::identity::{Key, Levels, Seen, assign};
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
    boosters: Spending,
    /// Newest first.
    games: Vec<SavedGame>,
    levels: Levels,
    /// The key of each level that has a record or a saved game.
    keys: BTreeMap<LevelId, Key>,
    records_version: u64,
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
            boosters: Spending::default(),
            games: Vec::new(),
            levels: Levels::default(),
            keys: BTreeMap::new(),
            records_version: 0,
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
        store.boosters.file = load_shared(&folders.boosters_file(), &tell);
        store.owner = Owner::new(folders.games());
        store.assign_keys();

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

    /// Takes in every level of the data folder as it now is. Records and saved games then follow
    /// the levels that have moved.
    pub fn follow_levels(&mut self, identities: &[LevelIdentity]) {
        let mut levels = Levels::all(identities);
        let outside = std::mem::take(&mut self.levels.known).into_iter();
        let outside: Vec<_> = outside.filter(|(level, _)| !levels.covers(level)).collect();
        levels.known.extend(outside);
        self.levels = levels;
        self.assign_keys();
        let notes = self.notes();
        for (level, key) in self.keys.clone() {
            let now = self.levels.known.get(&level);
            let others = self.levels.known.values().chain(notes.values());
            if let Some(now) = now.filter(|now| notes[&key].is_surely(now, others)) {
                self.note(&key, now.clone());
            }
        }
    }

    /// Takes in a level that is being played, which may lie outside the data folder.
    pub fn follow_level(&mut self, identity: &LevelIdentity) {
        let now = Seen::of(identity);
        if !self.levels.covers(&now.level) && self.levels.known.get(&now.level) != Some(&now) {
            self.levels.known.insert(now.level.clone(), now);
            self.assign_keys();
        }
    }

    /// The player's best on a level.
    pub fn record(&self, level: &LevelId) -> Record {
        let record = self
            .keys
            .get(level)
            .and_then(|key| self.progress.levels.get(key));
        record.cloned().unwrap_or_default()
    }

    /// Merges what a game has earned into its level's record. If that changes the record, it
    /// gives it as it was and as it is.
    pub fn add_record(
        &mut self,
        level: &LevelIdentity,
        earned: &Record,
    ) -> Option<(Record, Record)> {
        if earned.is_blank() {
            return None;
        }
        let key = self.key_for(level);
        let old = self.progress.levels.get(&key).cloned().unwrap_or_default();
        if !self.progress.add(&key, earned) {
            return None;
        }
        self.records_version += 1;
        self.send(Job::Record(key.clone(), earned.clone()));
        Some((old, self.progress.levels[&key].clone()))
    }

    /// Whether the player has ever made a move in `level`, as far as that was kept.
    pub fn has_played(&self, level: &LevelId) -> bool {
        self.keys.contains_key(level)
    }

    /// Whether no level has been played yet.
    pub fn is_new(&self) -> bool {
        self.notes().is_empty()
    }

    /// How many of a booster that was earned in `pack` have been spent.
    pub fn boosters_spent(&self, pack: &str, booster: &str) -> u32 {
        self.boosters.spent(pack, booster)
    }

    /// Spends earned boosters, or with less than 0 gives some back.
    pub fn spend_boosters(&mut self, pack: &str, booster: &str, uses: i64) {
        let change = self.boosters.spend(pack, booster, uses);
        self.send(Job::Boosters(change));
    }

    /// The unfinished games to offer, newest first.
    pub fn saved_games(&self) -> impl Iterator<Item = &SavedGame> {
        self.games
            .iter()
            .filter(|saved| saved.has_level() && !saved.set_aside)
    }

    /// The unfinished games that would not go on, or whose level has gone, newest first.
    pub fn games_set_aside(&self) -> impl Iterator<Item = &SavedGame> {
        self.games
            .iter()
            .filter(|saved| !saved.has_level() || saved.set_aside)
    }

    /// Saves an unfinished game of `level`, or with `None` notes that nothing is left to go on
    /// with, and gives its file. It takes the place of its own `last` save. A game that has none
    /// takes the place of its level's, but for those that are set aside.
    pub fn save_game(
        &mut self,
        level: &LevelIdentity,
        game: Option<SavedGame>,
        last: Option<&Path>,
    ) -> Option<PathBuf> {
        let key = self.key_for(level);
        let is_replaced = |old: &mut SavedGame| {
            old.key() == key && last.map_or(!old.set_aside, |last| old.file == last)
        };
        let mut replaced: Vec<_> = self.games.extract_if(.., is_replaced).collect();
        let file = game.map(|mut saved| {
            let own = replaced.iter().position(|old| self.owner.owns(&old.file));
            let file = own.map_or_else(|| self.owner.new_file(), |at| replaced.remove(at).file);
            (saved.key, saved.file) = (Some(key), file.clone());
            self.send(Job::Save(saved.clone().into()));
            self.games.insert(0, saved);
            self.place_games();
            file
        });
        replaced.extend(self.games.drain(self.games.len().min(MAX_SAVED_GAMES)..));
        for old in replaced {
            self.send(Job::Discard(old.file));
        }
        file
    }

    /// Whether the file that was `old` now holds, as `new`, another level that has been played.
    pub fn is_another_level(&self, old: &LevelIdentity, new: &LevelIdentity) -> bool {
        let (old, new) = (Seen::of(old), Seen::of(new));
        let is = |note: &Seen, level: &Seen| note.has_same_id(level) || note.is_copy_of(level);
        let mut notes = self.progress.seen.iter();
        // An edit that is taken back also matches a note, but one that is this file's own.
        let own = self
            .keys
            .get(&old.level)
            .filter(|_| self.levels.known.get(&old.level) == Some(&old));
        notes.any(|(key, note)| is(note, &new) && !is(note, &old) && Some(key) != own)
    }

    /// Stops offering the saved game in `file`, which would not go on. It is kept.
    pub fn set_game_aside(&mut self, file: &Path) {
        let found = self.games.iter_mut().find(|saved| saved.file == file);
        if let Some(saved) = found.filter(|saved| !saved.set_aside) {
            saved.set_aside = true;
            let job = Job::Save(saved.clone().into());
            self.send(job);
        }
    }

    /// Deletes the saved game in `file`.
    pub fn discard_game(&mut self, file: &Path) {
        self.games.retain(|saved| saved.file != file);
        self.send(Job::Discard(file.into()));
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
        let counts = |progress: &ProgressFile| (progress.levels.len(), progress.seen.len());
        let before = counts(&self.progress);
        for report in self.disk.iter().flat_map(|disk| disk.reports.try_iter()) {
            match report {
                Report::Notice(notice) => self.notices.push(notice),
                Report::Boosters(file, written) => self.boosters.follow(file, &written),
                Report::Progress(merged) => {
                    self.records_version += u64::from(self.progress.add_all(&merged))
                }
            }
        }
        if counts(&self.progress) != before {
            self.assign_keys();
        }
        std::mem::take(&mut self.notices)
    }

    /// Waits until all that was saved has been written, or has failed and left a notice.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        self.send(Job::Flush(done));
        let _ = wait.recv();
    }

    /// What is known of each key's level.
    fn notes(&self) -> BTreeMap<Key, Seen> {
        let of_record = |key: &Key| (key.clone(), Seen::only_at(key.clone().into(), None));
        let of_game = |saved: &SavedGame| {
            (
                saved.key(),
                Seen::only_at(saved.level().clone(), Some(saved.name())),
            )
        };
        let records = self.progress.levels.keys().map(of_record);
        let games = self.games.iter().map(of_game);
        records
            .chain(games)
            .chain(self.progress.seen.clone())
            .collect()
    }

    fn assign_keys(&mut self) {
        self.keys = assign(&self.notes(), &self.levels);
        self.records_version += 1;
        self.place_games();
    }

    /// Points each saved game at where its level now is.
    fn place_games(&mut self) {
        for saved in &mut self.games {
            let key = saved.key();
            let found = self.keys.iter().find(|(_, known)| **known == key);
            saved.has_lost_level = found.is_none();
            if let Some((level, _)) = found.filter(|(level, _)| *level != saved.level()) {
                (saved.key, saved.game.level) = (Some(key), level.clone());
            }
        }
    }

    /// The key of a level that is being played, which gets one if it has none.
    fn key_for(&mut self, level: &LevelIdentity) -> Key {
        self.follow_level(level);
        let now = Seen::of(level);
        // The file may have moved or changed since the game was loaded from it.
        let is_current = self.levels.known.get(&now.level) == Some(&now);
        let known = if is_current {
            self.keys.get(&now.level)
        } else {
            let noted = self
                .progress
                .seen
                .iter()
                .find(|(_, note)| note.is_like(&now));
            let placed = || self.keys.get(&self.levels.find(now.clone())?);
            noted.map(|(key, _)| key).or_else(placed)
        };
        let key = known.cloned().unwrap_or_else(|| {
            let (path, taken) = (String::from(now.level.clone()), self.notes());
            let numbered = (2..).map(|number| format!("{path}#{number}"));
            let mut keys = [path.clone()].into_iter().chain(numbered);
            keys.find(|key| !taken.contains_key(key))
                .unwrap_or_default()
        });
        if (is_current || !self.progress.seen.contains_key(&key)) && self.note(&key, now) {
            self.assign_keys();
        }
        key
    }

    /// Notes how `key`'s level now looks, and says whether that is news.
    fn note(&mut self, key: &Key, mut now: Seen) -> bool {
        let old = self.progress.seen.get(key);
        if old.is_some_and(|old| old.is_like(&now)) {
            return false;
        }
        // It must win over the old note, even if the clock has been put back.
        let after_old = old.map_or(1, |old| old.at.saturating_add(1));
        now.at = jiff::Timestamp::now().as_millisecond().max(after_old);
        self.progress.seen.insert(key.clone(), now.clone());
        self.send(Job::Seen(key.clone(), now));
        true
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
