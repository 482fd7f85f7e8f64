//! No test here waits for nothing to happen: to show that something is no change, it makes a
//! real one afterwards and finds that it comes alone.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use gridfall_content::{Change, LevelId, WatchMode, Watcher, write_atomic};

use crate::{Folder, SQUARE};

struct Watched {
    folder: Folder,
    watcher: Watcher,
    changes: Receiver<Change>,
}

impl Watched {
    fn start(mode: WatchMode) -> Self {
        let folder = Folder::with(&[("levels/a.toml", "moves = 1")]);
        let (sender, changes) = mpsc::channel();
        let watcher = Watcher::start(folder.data(), mode, move |change| _ = sender.send(change));
        let watched = Self {
            folder,
            watcher,
            changes,
        };
        // Once this is answered, the watches are up.
        watched.watcher.force();
        let forced = watched.next();
        assert!(forced.forced && forced.files.is_empty());
        watched
    }

    #[track_caller]
    fn next(&self) -> Change {
        self.changes
            .recv_timeout(Duration::from_secs(60))
            .expect("a change")
    }

    /// Waits until `key` holds `text`, and gives every file that changed on the way.
    #[track_caller]
    fn until(&self, key: &str, text: Option<&str>) -> Vec<String> {
        let mut files = Vec::new();
        loop {
            let change = self.next();
            files.extend(change.files);
            let bytes = change.data.file(key).and_then(|file| file.bytes().ok());
            if bytes.as_deref() == text.map(str::as_bytes) {
                files.dedup();
                return files;
            }
        }
    }

    #[track_caller]
    fn save(&self, key: &str, text: &str) -> Vec<String> {
        self.folder.write(key, text);
        self.until(key, Some(text))
    }
}

const BOTH: [WatchMode; 2] = [WatchMode::Native, WatchMode::Poll];

#[test]
fn saves_in_place_and_by_rename_new_files_and_deleted_ones_are_all_seen() {
    for watched in BOTH.map(Watched::start) {
        let path = watched.folder.path("levels/a.toml");
        assert_eq!(
            watched.save("levels/a.toml", "moves = 2"),
            ["levels/a.toml"]
        );
        for text in ["moves = 3", "moves = 4"] {
            write_atomic(&path, text.as_bytes()).unwrap();
            assert_eq!(
                watched.until("levels/a.toml", Some(text)),
                ["levels/a.toml"]
            );
        }
        watched.save("scripts/new/deep/a.rhai", "1");
        watched.save("scripts/new/deep/a.rhai", "2");
        fs::remove_file(path).unwrap();
        assert_eq!(watched.until("levels/a.toml", None), ["levels/a.toml"]);
    }
}

#[test]
fn a_folder_deleted_and_made_again_is_still_watched() {
    for watched in BOTH.map(Watched::start) {
        for folder in ["levels/pack", "levels", ""] {
            watched.save("levels/pack/b.toml", "moves = 1");
            fs::remove_dir_all(watched.folder.path(folder)).unwrap();
            watched.until("levels/pack/b.toml", None);
            watched.save("levels/pack/b.toml", "moves = 2");
            watched.save("levels/pack/b.toml", "moves = 3");
        }
    }
}

#[test]
fn a_folder_swapped_for_another_is_still_watched() {
    let watched = Watched::start(WatchMode::Native);
    watched.folder.write("staged/a.toml", "moves = 2");
    fs::rename(watched.folder.path("levels"), watched.folder.path("old")).unwrap();
    fs::rename(watched.folder.path("staged"), watched.folder.path("levels")).unwrap();
    watched.until("levels/a.toml", Some("moves = 2"));
    watched.save("levels/a.toml", "moves = 3");
}

#[test]
fn reading_swap_files_and_unchanged_content_are_no_change() {
    for watched in BOTH.map(Watched::start) {
        let path = watched.folder.path("levels/a.toml");
        write_atomic(&path, &fs::read(&path).unwrap()).unwrap();
        for litter in [
            ".a.toml.swp",
            "a.toml~",
            "#a.toml#",
            ".#a.toml",
            "4913",
            "a.toml.tmp",
            "a.toml___jb_old___",
        ] {
            watched
                .folder
                .write(&format!("levels/{litter}"), "moves = 9");
        }
        watched.folder.write("notes.toml", "moves = 9");
        assert_eq!(
            watched.save("levels/real.toml", "moves = 2"),
            ["levels/real.toml"]
        );
        assert_eq!(
            watched.save("levels/next.toml", "moves = 2"),
            ["levels/next.toml"]
        );
    }
}

#[test]
fn steady_writes_cannot_hold_a_reload_back() {
    let watched = Watched::start(WatchMode::Native);
    let (folder, seen) = (&watched.folder, AtomicBool::new(false));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for count in (0..).take_while(|_| !seen.load(Ordering::Relaxed)) {
                folder.write("levels/busy.toml", format!("seed = {count}"));
                std::thread::sleep(Duration::from_millis(2));
            }
        });
        let change = watched.changes.recv_timeout(Duration::from_secs(60));
        seen.store(true, Ordering::Relaxed);
        assert_eq!(change.unwrap().files, ["levels/busy.toml"]);
    });
}

#[test]
fn a_save_between_the_snapshot_and_the_start_is_not_missed() {
    let folder = Folder::with(&[("levels/a.toml", "moves = 1")]);
    let data = folder.data();
    folder.write("levels/a.toml", "moves = 2");
    let (sender, changes) = mpsc::channel();
    let _watcher = Watcher::start(data, WatchMode::Native, move |change| {
        _ = sender.send(change)
    });
    assert_eq!(
        changes.recv_timeout(Duration::from_secs(60)).unwrap().files,
        ["levels/a.toml"]
    );
}

#[test]
fn a_level_outside_the_data_folder_is_followed_with_its_picture() {
    for watched in BOTH.map(Watched::start) {
        let elsewhere = Folder::with(&[("a.toml", "moves = 1")]);
        watched
            .watcher
            .follow(&LevelId::File(elsewhere.path("a.toml")));
        for (name, text) in [
            ("a.toml", "image = 'art/b.svg'"),
            ("art/b.svg", "<svg/>"),
            ("art/b.svg", SQUARE),
        ] {
            elsewhere.write("unrelated.toml", text);
            write_atomic(&elsewhere.path(name), text.as_bytes()).unwrap();
            assert_eq!(
                watched.next().files,
                [elsewhere.path(name).display().to_string()]
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn edits_behind_a_link_are_seen() {
    let watched = Watched::start(WatchMode::Native);
    let elsewhere = Folder::with(&[("pack/b.toml", "moves = 1"), ("c.toml", "moves = 1")]);
    for (target, key) in [("pack", "pack/b.toml"), ("c.toml", "c.toml")] {
        let link = watched.folder.path("levels").join(target);
        std::os::unix::fs::symlink(elsewhere.path(target), link).unwrap();
        watched.until(&format!("levels/{key}"), Some("moves = 1"));
        for text in ["moves = 2", "moves = 3"] {
            write_atomic(&elsewhere.path(key), text.as_bytes()).unwrap();
            watched.until(&format!("levels/{key}"), Some(text));
        }
    }
}

#[test]
fn a_crash_is_reported_and_a_forced_reload_starts_the_watching_again() {
    let folder = Folder::with(&[("levels/a.toml", "moves = 1")]);
    let ((sender, changes), (report, faults)) = (mpsc::channel(), mpsc::channel());
    let mut crashes = true;
    let on_change = move |change| {
        assert!(!std::mem::take(&mut crashes), "on purpose");
        _ = sender.send(change);
    };
    let watcher =
        Watcher::start_reporting(folder.data(), WatchMode::Native, on_change, move |fault| {
            _ = report.send(fault)
        });
    watcher.force();
    let fault = faults.recv_timeout(Duration::from_secs(60)).unwrap();
    assert!(fault.message.ends_with("the watcher crashed: on purpose"));
    let watched = Watched {
        folder,
        watcher,
        changes,
    };
    watched.watcher.force();
    assert!(watched.next().forced);
    watched.save("levels/a.toml", "moves = 2");
}
