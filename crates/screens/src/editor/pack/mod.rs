//! The pack view: a pack's levels as thumbnails, under its difficulty curve.

mod curve;
mod draw;
mod files;
mod order;
mod thumbnails;

use std::time::Duration;

use gridfall_content::{Data, Diagnostic, LevelEntry, LevelId, Pack};
use gridfall_session::{LevelRates, Start, Task};
use gridfall_ui::{Action, Choice, Ui, Use};

use crate::launch::Launch;
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;
use files::PackFiles;
use thumbnails::Thumbnails;

/// Seconds within which a second click on a level opens it.
const DOUBLE_CLICK: f32 = 0.45;

pub(crate) struct PackView {
    /// The level in the editor below, as that knows it and as it is now called.
    opened_from: (LevelId, LevelId),
    selected: LevelId,
    listing: Option<Listing>,
    reading: Option<Task<Listing>>,
    has_new_files: bool,
    thumbnails: Thumbnails,
    rates: LevelRates,
    /// The place that the level under the pointer has been dragged to.
    dragged_to: Option<usize>,
    since_click: f32,
    must_scroll: bool,
    new_pack: Option<NewPack>,
    /// Why the last change could not be made.
    fault: Option<Diagnostic>,
}

/// The files as they were read after the last change.
struct Listing {
    data: Data,
    packs: Vec<Pack>,
    modes: Vec<String>,
}

/// What has been filled in for a new pack.
#[derive(Default)]
struct NewPack {
    name: String,
    mode: usize,
    has_been_drawn: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Control {
    Packs,
    PackKey(&'static str),
    Level(LevelId),
    /// A level's point on the curve.
    Point(LevelId),
    LevelName,
    FileName,
    Edit,
    Play,
    Add,
    Copy,
    CopyTo,
    Earlier,
    Later,
    NewPack,
    NewPackName,
    NewPackMode,
    Create,
    Grid,
    Details,
}

impl Choice for Control {}

impl PackView {
    /// Opens on the pack of `level`.
    pub(super) fn new(level: &LevelId, shared: &Shared) -> Self {
        Self {
            opened_from: (level.clone(), level.clone()),
            selected: level.clone(),
            listing: None,
            reading: None,
            has_new_files: true,
            thumbnails: Thumbnails::default(),
            rates: LevelRates::new(shared.wake.clone()),
            dragged_to: None,
            since_click: DOUBLE_CLICK,
            must_scroll: true,
            new_pack: None,
            fault: None,
        }
    }

    #[cfg(test)]
    pub(crate) fn is_reading(&self) -> bool {
        self.has_new_files || self.reading.is_some() || self.thumbnails.is_working()
    }

    /// The pack of the selected level, and that level's place in it.
    fn place(&self) -> Option<(&Pack, usize)> {
        let mut packs = self.listing.iter().flat_map(|listing| &listing.packs);
        packs.find_map(|pack| {
            Some((
                pack,
                pack.levels.iter().position(|it| it.id == self.selected)?,
            ))
        })
    }

    fn files(&self) -> Option<(PackFiles<'_>, usize)> {
        let ((pack, index), data) = (self.place()?, &self.listing.as_ref()?.data);
        Some((PackFiles { data, pack }, index))
    }

    /// Starts on the thumbnails and the rates of the pack that is shown.
    fn measure(&mut self) {
        self.thumbnails.outdate();
        if let Some((PackFiles { data, pack }, _)) = self.files() {
            let (data, levels) = (
                data.clone(),
                pack.levels.iter().map(|it| it.id.clone()).collect(),
            );
            self.rates.measure(&data, levels);
        }
    }

    fn take_listing(&mut self, listing: Listing) {
        let was_in = self.place().map(|(pack, _)| pack.id.clone());
        let fallback = listing
            .packs
            .iter()
            .find(|pack| Some(&pack.id) == was_in.as_ref())
            .or(listing.packs.first());
        let fallback = fallback.and_then(|pack| Some(pack.levels.first()?.id.clone()));
        self.listing = Some(listing);
        if let Some(level) = fallback.filter(|_| self.place().is_none()) {
            self.selected = level;
        }
        self.measure();
    }

    /// Changes the files as `control` asks, and gives the level to select then.
    fn change(
        &self,
        control: &Control,
        action: &Action,
        shared: &Shared,
    ) -> Option<Result<LevelId, Diagnostic>> {
        let (files, index) = self.files()?;
        let (LevelEntry { id, name, mode }, lang) =
            (&files.pack.levels[index], &shared.assets.lang);
        let others = files.pack.levels.iter().map(|it| it.id.clone());
        let put = |level: LevelId, place: usize| {
            let mut order: Vec<_> = others.clone().filter(|other| *other != level).collect();
            order.insert(place.min(order.len()), level.clone());
            files.arrange(&order, None).map(|()| level)
        };
        Some(match control {
            Control::PackKey(key) => files.set(key, action.text()?).map(|()| id.clone()),
            Control::LevelName => files
                .set_level_name(id, action.text()?)
                .map(|()| id.clone()),
            Control::FileName => files.rename_file(id, action.text()?),
            Control::Add => files.add_level(mode).and_then(|new| put(new, usize::MAX)),
            Control::Copy => {
                let name = lang.fill("pack.copy_name", &[("name", &lang.get(name))]);
                files
                    .copy_level(id, &name)
                    .and_then(|new| put(new, index + 1))
            }
            Control::CopyTo => {
                let Use::Pick(chosen) = action.how else {
                    return None;
                };
                let pack = self.listing.as_ref()?.packs.get(chosen)?;
                let target = PackFiles { pack, ..files };
                target.copy_level(id, lang.get(name)).and_then(|new| {
                    let levels = pack.levels.iter().map(|it| it.id.clone());
                    let order: Vec<_> = levels.chain([new.clone()]).collect();
                    target.arrange(&order, None).map(|()| new)
                })
            }
            Control::Earlier => put(id.clone(), index.checked_sub(1)?),
            Control::Later => put(id.clone(), index + 1),
            Control::Level(level) => put(level.clone(), self.dragged_to?),
            Control::Create => {
                let (new, modes) = (self.new_pack.as_ref()?, &self.listing.as_ref()?.modes);
                let name = Some(new.name.trim()).filter(|name| !name.is_empty());
                files::new_pack(
                    files.data,
                    name.unwrap_or(lang.get("pack.new_name")),
                    modes.get(new.mode)?,
                )
            }
            _ => return None,
        })
    }

    /// The editor below is of no use once its file has another name, since a second level may have
    /// taken the old one.
    fn edit(&self, level: &LevelId) -> Request {
        match self.opened_from.0 == self.opened_from.1 {
            true => Request::Edit(level.clone()),
            false => Request::Launch(Launch::Edit(level.clone())),
        }
    }

    /// Lists the files at once, so that the next click acts on what this one has left.
    fn take_change(
        &mut self,
        changed: Result<LevelId, Diagnostic>,
        is_rename: bool,
        shared: &mut Shared,
    ) {
        (self.new_pack, self.reading, self.must_scroll) = (None, None, true);
        self.fault = changed.as_ref().err().cloned();
        if let Ok(level) = changed {
            if is_rename && self.opened_from.1 == self.selected {
                self.opened_from.1 = level.clone();
            }
            self.selected = level;
        }
        if let Some(Listing { data, modes, .. }) = self.listing.take() {
            let data = data.refresh_changed();
            shared.data = data.clone();
            self.take_listing(Listing {
                packs: data.packs(),
                data,
                modes,
            });
        }
    }
}

impl Screen for PackView {
    fn draw(&mut self, ui: &mut Ui, _: &Shared, showing: Showing) {
        self.draw_all(ui, showing.age);
    }

    fn act(&mut self, action: &Action, shared: &mut Shared) -> Request {
        let Some(control) = action.get::<Control>() else {
            return Request::Nothing;
        };
        if let Some(changed) = self.change(control, action, shared) {
            self.take_change(changed, *control == Control::FileName, shared);
            return Request::Reload;
        }
        match (control, action.how, &mut self.new_pack) {
            (Control::Level(level), ..)
                if *level == self.selected && self.since_click < DOUBLE_CLICK =>
            {
                return self.edit(level);
            }
            (Control::Level(level) | Control::Point(level), ..) => {
                (self.selected, self.since_click) = (level.clone(), 0.0);
                (self.fault, self.must_scroll) = (None, true);
            }
            (Control::Packs, Use::Pick(index), _) => {
                let pack = self
                    .listing
                    .as_ref()
                    .and_then(|listing| listing.packs.get(index));
                if let Some(first) = pack.and_then(|pack| pack.levels.first()) {
                    (self.selected, self.fault, self.must_scroll) = (first.id.clone(), None, true);
                    self.measure();
                }
            }
            (Control::Edit, ..) => return self.edit(&self.selected),
            (Control::Play, ..) => {
                return Request::Launch(Launch::New(Start::new(self.selected.clone())));
            }
            (Control::NewPack, _, new) => *new = Some(NewPack::default()),
            (Control::NewPackName, _, Some(new)) => {
                action.text().unwrap_or_default().clone_into(&mut new.name)
            }
            (Control::NewPackMode, Use::Pick(mode), Some(new)) => new.mode = mode,
            _ => {}
        }
        Request::Nothing
    }

    fn back(&mut self, _: &mut Shared) -> Request {
        match (self.new_pack.take(), &self.opened_from) {
            (Some(_), _) => Request::Nothing,
            (None, (then, now)) if then != now => self.edit(now),
            (None, _) => Request::Close,
        }
    }

    fn update(&mut self, passed: Duration, shared: &mut Shared, _: Showing) {
        self.since_click += passed.as_secs_f32();
        if std::mem::take(&mut self.has_new_files) {
            let data = shared.data.clone();
            self.reading = Some(Task::spawn(&shared.wake, move |_| {
                let data = data.refresh_changed();
                Listing {
                    packs: data.packs(),
                    modes: gridfall_draft::modes(&data),
                    data,
                }
            }));
        }
        if let Some(read) = self.reading.as_ref().and_then(Task::poll) {
            self.reading = None;
            match read {
                Ok(listing) => self.take_listing(listing),
                Err(crash) => self.fault = Some(crash),
            }
        }
        let mut thumbnails = std::mem::take(&mut self.thumbnails);
        if let Some((PackFiles { data, pack }, index)) = self.files() {
            // From a little before the selected level, which is what shows.
            let (before, rest) = pack.levels.split_at(index.saturating_sub(24));
            thumbnails.update(data, rest.iter().chain(before).map(|it| &it.id), shared);
        }
        self.thumbnails = thumbnails;
    }

    fn enter(&mut self, _: &Shared) {
        self.has_new_files = true;
    }

    fn files_changed(&mut self) -> Request {
        self.has_new_files = true;
        Request::Nothing
    }
}
