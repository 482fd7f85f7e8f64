//! The pictures that have been solved.

use std::collections::BTreeMap;
use std::time::Duration;

use gridfall_content::{Data, LevelId, title};
use gridfall_sdl::{Paint, Picture, Rect, vec2};
use gridfall_session::Task;
use gridfall_ui::{Action, Back, Button, Choice, Cut, Paging, Role, Ui, Widget};

use super::sections::zoom;
use crate::dialogs::choose_level;
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

/// The most pixels along a thumbnail's side.
const THUMBNAIL: u32 = 512;
const GAP: f32 = 12.0;

/// A level with a picture.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Exhibit {
    level: LevelId,
    name: String,
    is_solved: bool,
}

impl Choice for Exhibit {}

/// The packs' pictures, and then those of the player's own that have been solved.
pub(super) fn pictures(shared: &Shared) -> Vec<Exhibit> {
    let packs = shared.library.groups.iter().flat_map(|group| &group.packs);
    let levels = packs
        .flat_map(|pack| &pack.levels)
        .chain(&shared.library.arcade);
    let levels = levels.filter(|level| shared.tracker.has_picture(&level.id));
    let of_packs = levels.map(|level| Exhibit {
        level: level.id.clone(),
        name: shared.assets.lang.get(&level.name).into(),
        is_solved: shared.store.record(&level.id).won,
    });
    let own = shared
        .store
        .records()
        .filter_map(|(level, record)| match level {
            LevelId::Picture(path) if record.won => Some(Exhibit {
                level: level.clone(),
                name: title(&path.file_stem()?.to_string_lossy()),
                is_solved: true,
            }),
            _ => None,
        });
    of_packs.chain(own).collect()
}

/// A picture and its caption, or `None` if it can no longer be read.
type Loaded = Option<(Picture, Option<String>)>;

/// Too slow for a frame.
fn load(data: &Data, level: &LevelId, side: u32) -> Loaded {
    let spec = data.level(level).ok()?.picture?;
    let pixels = gridfall_content::Picture::decode(&spec.image)
        .ok()?
        .thumbnail(side)?;
    let picture = Picture::from_rgba(pixels.width, pixels.height, pixels.rgba)?;
    Some((picture, spec.caption))
}

/// It keeps only the thumbnails of the page that is showing, and reads them one at a time.
#[derive(Default)]
pub(super) struct Gallery {
    wanted: Vec<LevelId>,
    loaded: BTreeMap<LevelId, Loaded>,
    task: Option<(LevelId, Task<Loaded>)>,
}

impl Gallery {
    fn next_to_load(&self) -> Option<&LevelId> {
        let mut missing = self.wanted.iter();
        missing.find(|level| self.task.is_none() && !self.loaded.contains_key(level))
    }

    /// Whether a thumbnail waits to be started.
    pub(super) fn is_due(&self) -> bool {
        self.next_to_load().is_some()
    }

    pub(super) fn update(&mut self, shared: &Shared) {
        if let Some(done) = self.task.as_ref().and_then(|(_, task)| task.poll()) {
            let level = self.task.take().map(|(level, _)| level);
            self.loaded.extend(level.zip(Some(done.ok().flatten())));
        }
        self.loaded.retain(|level, _| self.wanted.contains(level));
        if let Some(level) = self.next_to_load().cloned() {
            let (data, id) = (shared.data.clone(), level.clone());
            let task = Task::spawn(&shared.wake, move |_| load(&data, &id, THUMBNAIL));
            self.task = Some((level, task));
        }
    }

    pub(super) fn act(&self, action: &Action, shared: &Shared) -> Request {
        let Some(exhibit) = action.get::<Exhibit>().cloned() else {
            return Request::Nothing;
        };
        let (data, level) = (shared.data.clone(), exhibit.level.clone());
        Request::open(WholePicture {
            shown: self.loaded.get(&level).cloned(),
            task: Some(Task::spawn(&shared.wake, move |_| {
                load(&data, &level, u32::MAX)
            })),
            exhibit,
        })
    }

    pub(super) fn draw(
        &mut self,
        ui: &mut Ui,
        mut room: Rect,
        shared: &Shared,
        pictures: &[Exhibit],
        paging: &mut Paging,
    ) {
        let (zoom, have) = (zoom(ui), pictures.iter().filter(|it| it.is_solved).count());
        let key = if have == 0 {
            "records.no_pictures"
        } else {
            "records.solved"
        };
        let line = (ui.lang).fill(key, &[("have", &have), ("need", &pictures.len())]);
        ui.text(
            &line,
            room.cut_top(30.0 * zoom),
            ui.font(20.0 * zoom).bold().centered(),
        );
        room.cut_top(8.0);
        let columns = (room.w / (215.0 * zoom)).clamp(1.0, 5.0) as usize;
        let rows = (room.h / (room.w / columns as f32 * 0.68)).clamp(1.0, 4.0) as usize;
        let shown = &pictures[paging.fit(pictures.len(), columns * rows, 0)];
        let solved = shown.iter().filter(|it| it.is_solved);
        self.wanted = solved.map(|it| it.level.clone()).collect();
        for (rect, exhibit) in room.grid(columns, rows, GAP).zip(shown) {
            if exhibit.is_solved {
                self.frame(ui, rect, exhibit, shared.store.record(&exhibit.level).stars);
            } else {
                ui.well(rect, 14.0);
                let dim = ui.colors.text_dim.fade(0.45);
                ui.icon("picture", rect.center() - vec2(0.0, 14.0), 56.0 * zoom, dim);
                let foot = rect.inset(8.0).cut_bottom(30.0 * zoom);
                ui.label("records.unsolved", foot, ui.caption(16.0 * zoom));
            }
        }
    }

    fn frame(&self, ui: &mut Ui, rect: Rect, exhibit: &Exhibit, stars: u8) {
        let widget = Widget {
            action: exhibit.clone().into(),
            rect,
            label: exhibit.name.clone(),
            role: Role::Button,
        };
        ui.widget(widget, 14.0, |ui, lit| {
            ui.well(rect, 14.0);
            if lit {
                ui.plate(rect, 14.0, ui.colors.button_hover.fade(0.5));
            }
            let (mut room, zoom) = (rect.inset(8.0), zoom(ui));
            let mut foot = room.cut_bottom(30.0 * zoom).pad(4.0, 0.0);
            if stars > 0 {
                ui.stars(foot.cut_right(58.0 * zoom).center(), 20.0 * zoom, stars);
            }
            ui.text(&exhibit.name, foot, ui.font(17.0 * zoom).bold());
            hang(ui, room, self.loaded.get(&exhibit.level), 3.0);
        });
    }
}

/// Draws a picture in a frame that is `rim` wide, or says why there is none.
fn hang(ui: &mut Ui, room: Rect, loaded: Option<&Loaded>, rim: f32) {
    let Some(Some((picture, _))) = loaded else {
        let key = loaded.map_or("menu.loading", |_| "records.picture_gone");
        ui.label(key, room, ui.caption(16.0 * zoom(ui)).wrap());
        return;
    };
    let inner = room.inset(rim).fit(picture.aspect());
    ui.plate(inner.inset(-rim), rim + 2.0, ui.colors.board_edge);
    (ui.canvas).picture(picture, ui.metrics.to_pixels(inner), Paint::PLAIN);
}

/// One picture, as large as the window lets it be.
pub(crate) struct WholePicture {
    exhibit: Exhibit,
    /// Its thumbnail, until the whole of it has been read.
    shown: Option<Loaded>,
    task: Option<Task<Loaded>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct PlayAgain;

impl Choice for PlayAgain {}

impl Screen for WholePicture {
    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        ui.canvas.fill(ui.canvas.bounds(), ui.colors.shade);
        let (mut room, zoom) = (ui.screen().inset(20.0), zoom(ui));
        let mut bar = room.cut_top(64.0);
        ui.icon_button(bar.cut_left(64.0), Button::new(Back, "back", "menu.back"));
        ui.icon_button(
            bar.cut_right(64.0),
            Button::new(PlayAgain, "play", "outcome.again"),
        );
        ui.prefer(Back);
        ui.text(&self.exhibit.name, bar.pad(12.0, 0.0), ui.headline(36.0));
        if let Some(Some((_, Some(caption)))) = &self.shown {
            let style = ui.font(22.0 * zoom).centered().wrap();
            ui.label(caption, room.cut_bottom(48.0 * zoom), style);
        }
        room.cut_top(12.0);
        ui.rising(age, 0.0, |ui| hang(ui, room, self.shown.as_ref(), 6.0));
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        match action.get() {
            Some(PlayAgain) => choose_level(&self.exhibit.level, shared),
            None => Request::Nothing,
        }
    }

    fn update(&mut self, _: Duration, _: &mut Shared, _: Showing) {
        if let Some(done) = self.task.as_ref().and_then(Task::poll) {
            (self.shown, self.task) = (Some(done.ok().flatten()), None);
        }
    }
}

#[cfg(test)]
impl Gallery {
    pub(super) fn is_loading(&self) -> bool {
        self.task.is_some() || self.is_due()
    }

    pub(super) fn thumbnails(&self) -> usize {
        self.loaded.values().flatten().count()
    }
}

#[cfg(test)]
impl WholePicture {
    pub(crate) fn is_loading(&self) -> bool {
        self.task.is_some()
    }
}
