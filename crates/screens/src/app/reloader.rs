//! Following the files as they change.

use std::collections::BTreeSet;
use std::sync::mpsc::{self, Receiver, Sender};

use gridfall_content::{
    Data, Diagnostic, Diagnostics, Level, LevelId, Scenery, WatchMode, Watcher,
};
use gridfall_session::{PreparedReload, ReloadJob, Reloaded, Task};
use gridfall_store::Settings;

use crate::screen::Screen;
use crate::shared::{FaultSource, Library, LoadedAssets, Shared};

/// Reloads under way at once, so that a storm of saves cannot pile up work.
const MAX_RUNNING: usize = 4;

/// What has called for a reload. No files means that one was forced.
type Files = BTreeSet<String>;

/// A new snapshot of the data, and the files that differ in it.
type NewData = (Data, Vec<String>);

/// Keeps the level in hand, the assets and the menus' lists in step with the files.
pub(crate) struct Reloader {
    watcher: Option<Watcher>,
    new_data: (Sender<NewData>, Receiver<NewData>),
    watcher_faults: (Sender<Diagnostic>, Receiver<Diagnostic>),
    /// What the assets were last loaded for, or are being loaded for.
    assets_for: Option<AssetChoice>,
    /// Changes that no reload has taken up yet.
    changed: Option<Files>,
    /// Oldest first. The first to finish is swapped in, and those before it are then not wanted.
    /// So a slow file holds up no later save, and a storm of saves still shows some of them.
    running: Vec<Running>,
    library_is_stale: bool,
    /// The editor has saved its level. The lists are made again once it is left, not at each stroke.
    library_waits: bool,
    library: Option<Task<Library>>,
}

struct Running {
    task: Task<Reload>,
    files: Option<Files>,
    is_wanted: bool,
}

/// What decides which assets are in use.
#[derive(PartialEq)]
struct AssetChoice {
    theme: String,
    language: String,
    level: Option<LevelId>,
    art_version: u64,
    scenery: Scenery,
}

impl AssetChoice {
    fn new(level: Option<&LevelId>, shared: &Shared) -> Self {
        let settings = shared.store.settings();
        Self {
            theme: settings.theme.clone(),
            language: settings.language.clone(),
            level: level.cloned(),
            art_version: 0,
            scenery: Scenery::default(),
        }
    }
}

/// All that one reload swaps in.
struct Reload {
    rules: Option<Result<PreparedReload, Diagnostics>>,
    assets: LoadedAssets,
}

impl Reloader {
    pub(super) fn new(shared: &Shared) -> Self {
        Self {
            watcher: None,
            new_data: mpsc::channel(),
            watcher_faults: mpsc::channel(),
            assets_for: Some(AssetChoice::new(None, shared)),
            changed: None,
            running: Vec::new(),
            library_is_stale: true,
            library_waits: false,
            library: None,
        }
    }

    /// Starts to watch the data folder.
    pub(crate) fn watch(&mut self, mode: WatchMode, shared: &Shared) {
        let (sender, wake) = (self.new_data.0.clone(), shared.wake.clone());
        let on_change = move |change: gridfall_content::Change| {
            if sender.send((change.data, change.files)).is_ok() {
                wake();
            }
        };
        let (sender, wake) = (self.watcher_faults.0.clone(), shared.wake.clone());
        let on_fault = move |fault| {
            if sender.send(fault).is_ok() {
                wake();
            }
        };
        let watcher = Watcher::start_reporting(shared.data.clone(), mode, on_change, on_fault);
        if let Some(level) = self
            .assets_for
            .as_ref()
            .and_then(|choice| choice.level.as_ref())
        {
            watcher.follow(level);
        }
        self.watcher = Some(watcher).filter(Watcher::is_running);
    }

    /// Turns to a level that has just been loaded with its assets.
    pub(super) fn follow(&mut self, level: &LevelId, shared: &Shared) {
        self.abandon();
        self.assets_for = Some(AssetChoice::new(Some(level), shared));
        if let Some(watcher) = &self.watcher {
            watcher.follow(level);
        }
    }

    /// Has every file read again.
    pub(super) fn force(&self, shared: &Shared) {
        match &self.watcher {
            Some(watcher) => watcher.force(),
            None => drop(self.new_data.0.send((shared.data.refresh(), Vec::new()))),
        }
    }

    /// Takes in the newest snapshot of the files, and says whether there was one.
    pub(super) fn take_changes(
        &mut self,
        mut page: Option<&mut (dyn Screen + 'static)>,
        shared: &mut Shared,
    ) -> bool {
        let mut any = false;
        for (data, files) in self.new_data.1.try_iter() {
            shared.data = data;
            any = true;
            if page
                .as_mut()
                .is_some_and(|page| page.files_saved(&files, shared))
            {
                self.library_waits = true;
            } else {
                self.changed.get_or_insert_default().extend(files);
                self.library_is_stale = true;
            }
        }
        if any {
            shared.set_faults(FaultSource::Watcher, Diagnostics::default());
        }
        for fault in self.watcher_faults.1.try_iter() {
            shared.set_faults(FaultSource::Watcher, fault.into());
        }
        any
    }

    /// Swaps in what has been read, and says whether there was any. Then, if it `may_start`, it
    /// starts on what is out of date.
    pub(super) fn poll(
        &mut self,
        mut page: Option<&mut (dyn Screen + 'static)>,
        shared: &mut Shared,
        may_start: bool,
    ) -> bool {
        let level = page.as_deref().and_then(Screen::level);
        let wanted = AssetChoice {
            art_version: page.as_deref().map_or(0, Screen::art_version),
            scenery: page.as_deref().map(Screen::scenery).unwrap_or_default(),
            ..AssetChoice::new(level.map(|level| &level.id), shared)
        };
        if self.assets_for.take_if(|known| *known != wanted).is_some() {
            self.abandon();
        }
        let mut has_news = false;
        while let Some((reload, files)) = self.take_finished() {
            has_news = true;
            match reload {
                Ok(reload) => reload.swap_in(files, page.as_deref_mut(), shared),
                Err(crash) => shared.report(FaultSource::Reload, crash),
            }
        }
        if let Some(library) = self.library.as_ref().and_then(Task::poll) {
            (self.library, has_news) = (None, true);
            shared.faults.clear(FaultSource::Lists);
            match library {
                Ok(library) => shared.set_library(library),
                Err(crash) => shared.report(FaultSource::Lists, crash),
            }
        }
        if may_start && self.running.len() < MAX_RUNNING {
            self.start_work(wanted, page.as_deref(), shared);
        }
        has_news
    }

    /// The game in hand comes first, and the menus' lists only once it has been served.
    fn start_work(&mut self, wanted: AssetChoice, page: Option<&dyn Screen>, shared: &Shared) {
        let (data, scenery) = (shared.data.clone(), wanted.scenery.clone());
        if self.assets_for.replace(wanted).is_none() || self.changed.is_some() {
            let files = self.changed.take();
            let job = page
                .filter(|_| files.is_some())
                .and_then(Screen::reload_job);
            let level = page.and_then(Screen::level).cloned();
            let (settings, assets) = (shared.store.settings().clone(), shared.assets.clone());
            let task = Task::spawn(&shared.wake, move |_| {
                Reload::read(&data, &settings, &assets, level.as_ref(), scenery, job)
            });
            self.running.push(Running {
                task,
                files,
                is_wanted: true,
            });
        } else if !self.is_reloading()
            && self.library.is_none()
            && std::mem::take(&mut self.library_is_stale)
        {
            self.library = Some(Task::spawn(&shared.wake, move |_| Library::read(&data)));
        }
    }

    /// A wanted reload that has finished, and the files that called for it or for those before it.
    fn take_finished(&mut self) -> Option<(Result<Reload, Diagnostic>, Option<Files>)> {
        self.running
            .retain(|running| running.is_wanted || running.task.poll().is_none());
        let mut wanted = self
            .running
            .iter()
            .enumerate()
            .filter(|(_, running)| running.is_wanted);
        let (index, reload) =
            wanted.find_map(|(index, running)| Some((index, running.task.poll()?)))?;
        let mut files = self.running.remove(index).files;
        give_up(&mut self.running[..index], &mut files);
        Some((reload, files))
    }

    /// Gives up on the reloads in progress. Their changes are taken up again.
    fn abandon(&mut self) {
        self.library_is_stale |= std::mem::take(&mut self.library_waits);
        give_up(&mut self.running, &mut self.changed);
    }

    fn is_reloading(&self) -> bool {
        self.running.iter().any(|running| running.is_wanted)
    }

    #[cfg(test)]
    pub(crate) fn is_working(&self) -> bool {
        self.is_reloading()
            || self.library.is_some()
            || self.changed.is_some()
            || self.assets_for.is_none()
            || self.library_is_stale
    }
}

/// Marks `reloads` as not wanted, and adds the files that called for them to `files`.
fn give_up(reloads: &mut [Running], files: &mut Option<Files>) {
    for running in reloads {
        running.is_wanted = false;
        if let Some(own) = running.files.take() {
            files.get_or_insert_default().extend(own);
        }
    }
}

impl Reload {
    /// A level that will not load keeps its old rules, and with them its mods' old art.
    fn read(
        data: &Data,
        settings: &Settings,
        old: &LoadedAssets,
        level: Option<&Level>,
        scenery: Scenery,
        job: Option<ReloadJob>,
    ) -> Self {
        let mut assets = None;
        let rules = job.map(|job| {
            let prepared = job.prepare(data)?;
            assets = Some(old.for_level(data, settings, prepared.level())?);
            Ok(prepared)
        });
        let assets = assets.unwrap_or_else(|| match level {
            Some(level) => old
                .for_level(data, settings, level)
                .unwrap_or_else(|_| old.clone()),
            None => old.for_menus(data, settings, scenery),
        });
        Self { rules, assets }
    }

    /// `files` called for it, unless only another theme, language or page did.
    fn swap_in(
        self,
        files: Option<Files>,
        mut page: Option<&mut (dyn Screen + 'static)>,
        shared: &mut Shared,
    ) {
        let are_assets_sound = !self.assets.faults.has_errors();
        shared.set_assets(self.assets);
        let reloaded = match page.as_deref_mut().zip(self.rules) {
            Some((page, rules)) => rules.and_then(|prepared| page.reload(prepared, shared)),
            None => Ok(Reloaded::Same),
        };
        let Some(files) = files else { return };
        match reloaded {
            Err(faults) => {
                // Each broken save is answered, even with the same fault.
                shared.report(FaultSource::Reload, faults);
            }
            Ok(reloaded) => {
                let level = page.as_deref().and_then(Screen::level);
                let warnings = level.map(|level| level.warnings.clone());
                shared.set_faults(FaultSource::Reload, warnings.unwrap_or_default());
                if reloaded != Reloaded::Same || files.is_empty() {
                    shared.faults.clear(FaultSource::Move);
                }
                if are_assets_sound || reloaded != Reloaded::Same {
                    tell_reloaded(shared, &files, &reloaded);
                }
            }
        }
    }
}

fn tell_reloaded(shared: &mut Shared, files: &Files, reloaded: &Reloaded) {
    let list = |otherwise: &str| {
        let named: Vec<_> = files
            .iter()
            .take(3)
            .map(String::as_str)
            .chain((files.len() > 3).then_some("…"))
            .collect();
        if named.is_empty() {
            otherwise.to_owned()
        } else {
            named.join(", ")
        }
    };
    shared.log(format!("reloaded {}", list("all files")));
    if let Reloaded::Waiting(status) = reloaded {
        let status = status.name();
        return shared.log(format!(
            "the game would be {status} already, so it waits for the next save"
        ));
    }
    let lang = &shared.assets.lang;
    let key = if *reloaded == Reloaded::Restarted {
        "notice.restarted"
    } else {
        "notice.reloaded"
    };
    shared.toasts.push(
        "restart",
        lang.fill(key, &[("files", &list(lang.get("notice.everything")))]),
    );
    if let Reloaded::Kept { lost } = reloaded
        && !lost.is_empty()
    {
        shared.toasts.push(
            "help",
            lang.fill("notice.lost_pieces", &[("names", &lost.join(", "))]),
        );
    }
}
