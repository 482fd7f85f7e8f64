//! The list of replays.

use std::path::PathBuf;
use std::time::Duration;

use gridfall_session::Task;
use gridfall_store::Replay;
use gridfall_ui::{Action, Choice, Lang, Paging, Ui};

use super::parts::{file_name, header};
use super::rows::{self, Row};
use crate::launch::Launch;
use crate::screen::{Request, Screen, Showing};
use crate::shared::{FaultSource, Shared};

/// A list of files, which another thread reads.
#[derive(Default)]
pub(crate) struct FileList {
    paging: Paging,
    rows: Vec<Row>,
    reading: Option<Task<Vec<Row>>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Entry(PathBuf);

impl Choice for Entry {}

impl FileList {
    pub(super) fn of_replays() -> Self {
        Self::default()
    }

    #[cfg(test)]
    pub(crate) fn is_reading(&self) -> bool {
        self.reading.is_some()
    }
}

impl Screen for FileList {
    fn enter(&mut self, shared: &Shared) {
        let (wake, lang) = (&shared.wake, shared.assets.lang.clone());
        let paths = shared.store.replays();
        self.reading = Some(Task::spawn(wake, move |_| replays(paths, &lang)));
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
        let room = header(ui, ui.lang.get("menu.replays"));
        if self.rows.is_empty() && self.reading.is_none() {
            rows::nothing(ui, room, "menu.no_replays");
        } else {
            rows::draw(ui, room, &self.rows, &mut self.paging, age);
        }
    }

    fn act(&mut self, action: &Action, _: &mut Shared) -> Request {
        self.paging.take(action);
        match action.get() {
            Some(Entry(path)) => Request::Launch(Launch::File(path.clone())),
            None => Request::Nothing,
        }
    }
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
            Replay::read(&path).map_or_else(|fault| (file_name(&path), fault.message), describe);
        Row {
            action: Entry(path).into(),
            sprite: "icon-replay".into(),
            title,
            detail,
            stars: None,
        }
    });
    rows.collect()
}
