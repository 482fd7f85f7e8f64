//! The menus that list files: replays, and pictures.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gridfall_session::Task;
use gridfall_store::Replay;
use gridfall_ui::{Action, Choice, Lang, Paging, Ui};

use super::parts::header;
use super::rows::{self, Row};
use crate::launch::Launch;
use crate::screen::{Request, Screen, Showing};
use crate::shared::{FaultSource, Shared};

const PICTURE_ENDINGS: [&str; 7] = ["jpg", "jpeg", "png", "gif", "webp", "bmp", "svg"];

/// A list of files, which another thread reads.
#[derive(Default)]
pub(crate) struct FileList {
    /// The folder whose pictures it lists. Without one, it lists the replays.
    folder: Option<PathBuf>,
    paging: Paging,
    rows: Vec<Row>,
    reading: Option<Task<Vec<Row>>>,
}

#[derive(Clone, Debug, PartialEq)]
enum Entry {
    Folder(PathBuf),
    File(PathBuf),
}

impl Choice for Entry {}

impl FileList {
    pub(super) fn of_replays() -> Self {
        Self::default()
    }

    pub(super) fn of_pictures(folder: &Path) -> Self {
        Self {
            folder: Some(folder.into()),
            ..Self::default()
        }
    }

    #[cfg(test)]
    pub(crate) fn is_reading(&self) -> bool {
        self.reading.is_some()
    }
}

impl Screen for FileList {
    fn enter(&mut self, shared: &Shared) {
        let (wake, lang) = (&shared.wake, shared.assets.lang.clone());
        self.reading = Some(match self.folder.clone() {
            Some(folder) => Task::spawn(wake, move |_| pictures(&folder, &lang)),
            None => {
                let paths = shared.store.replays();
                Task::spawn(wake, move |_| replays(paths, &lang))
            }
        });
    }

    fn update(&mut self, _: Duration, shared: &mut Shared, _: Showing) {
        if let Some(rows) = self.reading.as_ref().and_then(Task::poll) {
            self.reading = None;
            match rows {
                Ok(rows) => self.rows = rows,
                Err(crash) => shared.report(FaultSource::Lists, crash),
            }
        }
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        let (title, empty) = match &self.folder {
            Some(folder) => (name(folder), "menu.no_pictures"),
            None => (ui.lang.get("menu.replays").to_owned(), "menu.no_replays"),
        };
        let room = header(ui, &title);
        if self.rows.is_empty() && self.reading.is_none() {
            rows::nothing(ui, room, empty);
        } else {
            rows::draw(ui, room, &self.rows, &mut self.paging, age);
        }
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        self.paging.take(action);
        match action.get() {
            Some(Entry::Folder(folder)) => {
                shared.pictures.clone_from(folder);
                Request::open(Self::of_pictures(folder))
            }
            Some(Entry::File(path)) => Request::Launch(Launch::File(path.clone())),
            None => Request::Nothing,
        }
    }
}

fn name(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

fn replays(paths: Vec<PathBuf>, lang: &Lang) -> Vec<Row> {
    let describe = |replay: Replay| {
        let status = format!("status.{}", replay.status().name());
        let detail = lang.fill(
            "replay.detail",
            &[
                ("status", &lang.get(&status)),
                ("score", &lang.number(replay.score())),
                ("date", &replay.saved()),
            ],
        );
        (lang.get(replay.name()).to_owned(), detail)
    };
    let rows = paths.into_iter().map(|path| {
        let (title, detail) =
            Replay::read(&path).map_or_else(|fault| (name(&path), fault.message), describe);
        row(Entry::File(path), "replay", title, detail)
    });
    rows.collect()
}

/// The way up, then the folders, then the pictures.
fn pictures(folder: &Path, lang: &Lang) -> Vec<Row> {
    let is_picture = |path: &PathBuf| {
        path.extension().is_some_and(|ending| {
            PICTURE_ENDINGS
                .iter()
                .any(|known| ending.eq_ignore_ascii_case(known))
        })
    };
    let (folders, files): (Vec<_>, Vec<_>) = gridfall_content::folder_entries(folder)
        .into_iter()
        .partition(|path| path.is_dir());
    let up = folder.parent().map(|parent| {
        let action = Entry::Folder(parent.into());
        row(
            action,
            "back",
            lang.get("menu.folder_up").into(),
            lang.get("menu.drop_picture").into(),
        )
    });
    let folders = folders.into_iter().map(|path| {
        row(
            Entry::Folder(path.clone()),
            "folder",
            name(&path),
            String::new(),
        )
    });
    let files = files.into_iter().filter(is_picture).map(|path| {
        row(
            Entry::File(path.clone()),
            "picture",
            name(&path),
            String::new(),
        )
    });
    up.into_iter().chain(folders).chain(files).collect()
}

fn row(entry: Entry, icon: &str, title: String, detail: String) -> Row {
    Row {
        action: entry.into(),
        sprite: format!("icon-{icon}"),
        title,
        detail,
        stars: None,
    }
}
