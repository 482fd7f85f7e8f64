//! The choice of a picture of the player's own: a folder's pictures and folders, as thumbnails.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gridfall_content::{File, folder_entries};
use gridfall_sdl::{Paint, Picture, Rect};
use gridfall_session::Task;
use gridfall_ui::{Action, Button, Choice, Cut, Paging, Role, Ui, Widget, shorten};

use super::parts::{file_name, header};
use super::rows;
use crate::launch::Launch;
use crate::screen::{Request, Screen, Showing};
use crate::shared::{FaultSource, Shared};

/// The pixels on a thumbnail's longer side.
const THUMBNAIL: u32 = 320;
/// How many of a folder's folders are looked into for a picture, when choosing where to start.
const FOLDERS_SEARCHED: usize = 50;
const GAP: f32 = 12.0;

#[derive(Default)]
pub(crate) struct Pictures {
    listing: Option<Listing>,
    reading: Option<Task<Listing>>,
    paging: Paging,
    /// Those of the page that shows. `None` is for what has no picture, or a faulty one.
    thumbnails: BTreeMap<PathBuf, Option<Picture>>,
    /// What is on that page.
    shown: Vec<PathBuf>,
    /// One at a time, since a photo takes much memory to decode.
    decoding: Option<(PathBuf, Task<Option<Picture>>)>,
}

struct Listing {
    folder: PathBuf,
    /// The pictures, and then the folders.
    entries: Vec<Entry>,
    /// The usual folders for pictures, of those that are there.
    places: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
enum Entry {
    Picture(PathBuf),
    Folder(PathBuf),
}

impl Choice for Entry {}

/// A button that leads to another folder.
#[derive(Clone, Debug, PartialEq)]
enum GoTo {
    Parent,
    Place(PathBuf),
}

impl Choice for GoTo {}

impl Entry {
    fn path(&self) -> &PathBuf {
        let (Self::Picture(path) | Self::Folder(path)) = self;
        path
    }
}

impl Pictures {
    /// Turns to `folder`, or else to the likeliest one that has a picture.
    fn open(&mut self, folder: Option<PathBuf>, shared: &Shared) {
        let places = shared.picture_folders.clone();
        self.reading = Some(Task::spawn(&shared.wake, move |_| {
            Listing::read(folder, places)
        }));
    }

    fn unread(&self) -> Option<&PathBuf> {
        (self.shown.iter()).find(|path| !self.thumbnails.contains_key(*path))
    }

    #[cfg(test)]
    pub(crate) fn is_reading(&self) -> bool {
        self.reading.is_some() || self.unread().is_some()
    }

    #[cfg(test)]
    pub(crate) fn thumbnails(&self) -> usize {
        self.thumbnails.values().flatten().count()
    }
}

impl Screen for Pictures {
    fn enter(&mut self, shared: &Shared) {
        self.open(shared.last_picture_folder.clone(), shared);
    }

    fn update(&mut self, _: Duration, shared: &mut Shared, _: Showing) {
        if let Some(listing) = self.reading.as_ref().and_then(Task::poll) {
            self.reading = None;
            match listing {
                Ok(listing) => {
                    if shared.last_picture_folder.replace(listing.folder.clone())
                        != self.listing.take().map(|old| old.folder)
                    {
                        self.paging = Paging::default();
                    }
                    self.listing = Some(listing);
                }
                Err(crash) => shared.report(FaultSource::Lists, crash),
            }
        }
        if let Some((path, task)) = &self.decoding
            && let Some(thumbnail) = task.poll()
        {
            (self.thumbnails).insert(path.clone(), thumbnail.ok().flatten());
            self.decoding = None;
        }
        self.thumbnails.retain(|path, _| self.shown.contains(path));
        if let Some(path) = self.unread().filter(|_| self.decoding.is_none()).cloned() {
            let wanted = path.clone();
            let task = Task::spawn(&shared.wake, move |_| thumbnail(&wanted));
            self.decoding = Some((path, task));
        }
    }

    fn frame_timeout(&self, _: Showing) -> Option<Duration> {
        (self.decoding.is_none() && self.unread().is_some()).then_some(Duration::ZERO)
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared, Showing { age, .. }: Showing) {
        let room = header(ui, ui.lang.get("menu.own_picture"));
        let Some(listing) = &self.listing else { return };
        let mut room = room.middle(1240.0, room.h);
        room.cut_top(8.0);
        draw_places(ui, &mut room, listing);
        let footer = room.cut_bottom(64.0);
        let columns = ((room.w / 200.0) as usize).max(2);
        let lines = ((room.h / 190.0) as usize).max(1);
        let entries = &listing.entries;
        let shown = &entries[self.paging.fit(entries.len(), columns * lines, 0)];
        self.shown = shown.iter().map(Entry::path).cloned().collect();
        let Some(first) = shown.first() else {
            return rows::nothing(ui, room, "menu.no_pictures");
        };
        let cells = room.pad(0.0, 4.0).grid(columns, lines, GAP);
        for (index, (rect, entry)) in cells.zip(shown).enumerate() {
            let thumbnail = self.thumbnails.get(entry.path());
            ui.rising(age, index as f32 * 0.02, |ui| {
                tile(ui, rect, entry, thumbnail)
            });
        }
        ui.prefer(first.clone());
        if shown.len() < entries.len() {
            self.paging.draw(ui, footer);
        } else {
            ui.label(
                "menu.drop_picture",
                footer,
                ui.headline_in(22.0, ui.colors.text),
            );
        }
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        self.paging.take(action);
        let folder = match (action.get(), action.get()) {
            (Some(Entry::Picture(path)), _) => return Request::Launch(Launch::File(path.clone())),
            (Some(Entry::Folder(path)), _) | (_, Some(GoTo::Place(path))) => Some(&**path),
            (_, Some(GoTo::Parent)) => self.listing.as_ref().and_then(|it| it.folder.parent()),
            _ => None,
        };
        if let Some(folder) = folder.map(Path::to_owned) {
            self.open(Some(folder), shared);
        }
        Request::Nothing
    }
}

impl Listing {
    fn read(folder: Option<PathBuf>, mut places: Vec<PathBuf>) -> Self {
        places.retain(|place| place.is_dir());
        places.dedup();
        let has_picture = |place: &&PathBuf| {
            let folders = folder_entries(place).into_iter().filter(|it| it.is_dir());
            let mut near = [(*place).clone()]
                .into_iter()
                .chain(folders.take(FOLDERS_SEARCHED));
            near.any(|folder| first_picture(&folder).is_some())
        };
        let start = || places.iter().find(has_picture).or(places.first()).cloned();
        let folder = (folder.filter(|folder| folder.is_dir()).or_else(start))
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default();
        let (pictures, others): (Vec<_>, Vec<_>) =
            (folder_entries(&folder).into_iter()).partition(|path| is_picture(path));
        let folders = others.into_iter().filter(|path| path.is_dir());
        let entries = (pictures.into_iter().map(Entry::Picture)).chain(folders.map(Entry::Folder));
        Self {
            folder,
            entries: entries.collect(),
            places,
        }
    }
}

fn is_picture(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    (gridfall_content::Picture::EXTENSIONS.iter()).any(|known| ending.eq_ignore_ascii_case(known))
        && path.is_file()
}

fn first_picture(folder: &Path) -> Option<PathBuf> {
    (folder_entries(folder).into_iter()).find(|path| is_picture(path))
}

/// A folder shows its first picture.
fn thumbnail(path: &Path) -> Option<Picture> {
    let path = match path.is_dir() {
        true => first_picture(path)?,
        false => path.to_owned(),
    };
    let whole = gridfall_content::Picture::decode(&File::open(&path)).ok()?;
    let small = whole.thumbnail(THUMBNAIL)?;
    Picture::from_rgba(small.width, small.height, small.rgba)
}

/// Takes from `room` for the way up, the folder's name and the usual folders.
fn draw_places(ui: &mut Ui, room: &mut Rect, listing: &Listing) {
    let mut bar = room.cut_top(56.0);
    let up = Button::new(GoTo::Parent, "undo", "menu.folder_up");
    ui.icon_button(
        bar.cut_left(56.0),
        up.enabled(listing.folder.parent().is_some()),
    );
    bar.cut_left(GAP);
    let count = listing.places.len();
    let buttons = if ui.is_portrait() {
        room.cut_top(GAP);
        room.cut_top(52.0)
    } else {
        bar.cut_right(count as f32 * 156.0).pad(GAP / 2.0, 2.0)
    };
    room.cut_top(GAP);
    let is_home =
        |place: &Path| directories::BaseDirs::new().is_some_and(|it| it.home_dir() == place);
    for (rect, place) in buttons.grid(count.max(1), 1, 8.0).zip(&listing.places) {
        let (icon, name) = match is_home(place) {
            true => ("home", "menu.home_folder".into()),
            false => ("folder", file_name(place)),
        };
        let button = Button::new(GoTo::Place(place.clone()), icon, name);
        ui.button(rect, button.accent_if(*place == listing.folder));
    }
    ui.card(bar, 18.0);
    let name = match is_home(&listing.folder) {
        true => ui.lang.get("menu.home_folder").to_owned(),
        false => file_name(&listing.folder),
    };
    ui.text(&name, bar.pad(18.0, 0.0), ui.font(24.0).bold());
}

/// `thumbnail` is `None` until it has been read.
fn tile(ui: &mut Ui, rect: Rect, entry: &Entry, thumbnail: Option<&Option<Picture>>) {
    let name = file_name(entry.path());
    let widget = Widget {
        action: entry.clone().into(),
        rect,
        label: name.clone(),
        role: Role::Button,
    };
    ui.widget(widget, 18.0, |ui, lit| {
        ui.card(rect, 18.0);
        if lit {
            ui.plate(rect.inset(2.5), 16.0, ui.colors.button_hover.fade(0.55));
        }
        let mut room = rect.inset(10.0);
        let mut line = room.cut_bottom(32.0);
        let is_folder = matches!(entry, Entry::Folder(_));
        if let Some(Some(picture)) = thumbnail {
            let whole = ui.metrics.to_pixels(room.cover(picture.aspect()));
            ui.clipped(room, |ui| ui.canvas.picture(picture, whole, Paint::PLAIN));
        } else {
            let icon = match thumbnail {
                _ if is_folder => "folder",
                Some(_) => "warning",
                None => "picture",
            };
            ui.well(room, 10.0);
            ui.icon(icon, room.center(), 56.0, ui.colors.text_dim);
        }
        line.cut_top(6.0);
        if is_folder {
            ui.icon(
                "folder",
                line.cut_left(24.0).center(),
                24.0,
                ui.colors.accent,
            );
            line.cut_left(6.0);
        }
        ui.text(&shorten(&name, 22), line, ui.font(19.0).bold());
    });
}
