//! What every screen shares.

mod action_keys;
mod assets;
mod faults;
mod journey;
mod keys;
mod library;

use std::path::PathBuf;

use gridfall_content::{Data, Diagnostic, Diagnostics, LevelId, Scenery};
use gridfall_sdl::{Cue, Modifiers};
use gridfall_session::{AchievementTracker, Wake};
use gridfall_store::{Settings, Store};
use gridfall_ui::Toasts;

pub(crate) use action_keys::{action_keys, has_button};
pub(crate) use assets::{LoadedAssets, SoundFiles, drawing_faults, icon};
pub use assets::{load_sounds, load_theme, theme_warnings};
pub(crate) use faults::{FaultSource, Faults};
pub(crate) use journey::Standing;
pub(crate) use keys::{Binding, Keys, key_name};
pub(crate) use library::{ARCADE, Library, Named, PackGroup};

pub(crate) struct Shared {
    pub(crate) data: Data,
    pub(crate) store: Store,
    pub(crate) assets: LoadedAssets,
    /// Rises each time that the assets are replaced.
    pub(crate) assets_version: u64,
    pub(crate) library: Library,
    pub(crate) tracker: AchievementTracker,
    pub(crate) tools: Tools,
    /// The keys that are held now.
    pub(crate) held: Modifiers,
    /// The part of a board that was last copied in the editor.
    pub(crate) clipboard: Option<gridfall_draft::Layout>,
    pub(crate) toasts: Toasts,
    pub(crate) faults: Faults,
    /// Sounds that are due.
    pub(crate) cues: Vec<Cue>,
    /// What is to be printed, once the next frame is on the display.
    pub(crate) log: Vec<LogEntry>,
    /// The folders where a person keeps pictures, the likeliest first.
    pub(crate) picture_folders: Vec<PathBuf>,
    /// The folder where the search for a picture last was.
    pub(crate) last_picture_folder: Option<PathBuf>,
    /// Play has not been pressed yet, and so may lead a new player straight into a level.
    pub(crate) may_lead_in: bool,
    /// The pack of the game in hand, and how many of its rewards the player knows of.
    known_rewards: Option<(String, usize)>,
    pub(crate) wake: Wake,
    /// What `gridfall check` does. The command line brings it, since it is built on all else.
    pub(crate) check: gridfall_share::Check,
}

/// Something for standard error.
#[derive(Clone, Debug)]
pub enum LogEntry {
    Line(String),
    Fault(Diagnostic),
}

/// Which of the modder's and designer's aids are on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tools {
    pub(crate) inspector: bool,
    pub(crate) stepping: bool,
    pub(crate) difficulty: bool,
}

impl Tools {
    pub(crate) fn toggle_stepping(&mut self) {
        self.stepping ^= true;
        // The button that lets the next wave go is on the inspector.
        self.inspector |= self.stepping;
    }
}

/// What the game is called.
pub(crate) fn game_title(data: &Data) -> &str {
    data.standalone().map_or("Gridfall", |game| &game.title)
}

impl Shared {
    pub(crate) fn new(data: Data, store: Store, wake: Wake) -> Self {
        let assets = LoadedAssets::default().for_menus(&data, store.settings(), Scenery::default());
        let mut shared = Self {
            assets: LoadedAssets::default(),
            assets_version: 0,
            data,
            store,
            library: Library::default(),
            tracker: AchievementTracker::default(),
            tools: Tools::default(),
            held: Modifiers::default(),
            clipboard: None,
            toasts: Toasts::default(),
            faults: Faults::default(),
            cues: Vec::new(),
            log: Vec::new(),
            picture_folders: picture_folders(),
            last_picture_folder: None,
            may_lead_in: true,
            known_rewards: None,
            wake,
            check: |_, _| Diagnostics::default(),
        };
        shared.set_assets(assets);
        // The title must not offer a game whose level has gone.
        if shared.store.saved_games().next().is_some() {
            shared.store.follow_levels(&shared.data.level_identities());
        }
        shared
    }

    /// Whether the editor, the modding tools and installing are offered. An exported game has none.
    pub(crate) fn has_tools(&self) -> bool {
        self.data.standalone().is_none()
    }

    /// Shows the language's text for `key` for a few seconds.
    pub(crate) fn toast(&mut self, icon: &'static str, key: &str) {
        self.toasts.push(icon, self.assets.lang.get(key));
    }

    pub(crate) fn log(&mut self, line: impl Into<String>) {
        self.log.push(LogEntry::Line(line.into()));
    }

    /// Replaces what is wrong with `source`, and prints what is new.
    pub(crate) fn set_faults(&mut self, source: FaultSource, faults: Diagnostics) {
        let new = self.faults.set(source, faults);
        // An error stays on the display. Art that only looks wrong is told of once, unless the
        // game is an exported one, whose player cannot mend it.
        if matches!(source, FaultSource::Assets | FaultSource::Drawing)
            && self.has_tools()
            && let Some(warning) = new.iter().find(|fault| !fault.is_error())
        {
            let file = warning
                .file
                .as_deref()
                .and_then(|it| it.rsplit(['/', '\\']).next());
            let file = file.map(|name| format!("{name}: ")).unwrap_or_default();
            self.toasts
                .push("warning", format!("{file}{}", warning.message));
        }
        self.log.extend(new.into_iter().map(LogEntry::Fault));
    }

    pub(crate) fn set_assets(&mut self, assets: LoadedAssets) {
        self.set_faults(FaultSource::Assets, assets.faults.clone());
        self.set_faults(FaultSource::Drawing, Diagnostics::default());
        self.assets = assets;
        self.assets_version += 1;
    }

    pub(crate) fn set_library(&mut self, library: Library) {
        self.store.follow_levels(&library.identities);
        self.library = library;
    }

    /// How far the player has come in the pack of `level`, and the level's place there.
    pub(crate) fn standing_at(&self, level: &LevelId) -> Option<(Standing<'_>, usize)> {
        let (pack, index) = self.library.place_of(level)?;
        Some((self.library.standing(&pack.id, &self.store)?, index))
    }

    /// The level after `level`, if that is open.
    pub(crate) fn next_level(&self, level: &LevelId) -> Option<&LevelId> {
        let is_open = |(standing, index): (Standing, _)| standing.is_open(index);
        (self.library.after(level)).filter(|next| self.standing_at(next).is_none_or(is_open))
    }

    /// Notes the rewards that the player has as a game of `level` begins.
    pub(crate) fn note_rewards(&mut self, level: &LevelId) {
        self.known_rewards = (self.standing_at(level))
            .map(|(standing, _)| (standing.pack.id.clone(), standing.rewards().0.len()));
    }

    /// A line that tells of the rewards earned since then. Each is told of once.
    pub(crate) fn take_new_rewards(&mut self) -> Option<String> {
        let (pack, known) = self.known_rewards.as_mut()?;
        let standing = self.library.standing(pack, &self.store)?;
        let (earned, lang) = (standing.rewards().0, &self.assets.lang);
        let given = journey::boosters_of(earned.get(std::mem::replace(known, earned.len())..)?);
        let boosters = standing.route.list(lang, &given);
        (!given.is_empty()).then(|| lang.fill("map.earned", &[("boosters", &boosters)]))
    }

    /// Shows and prints a fault that another try may not meet.
    pub(crate) fn report(&mut self, source: FaultSource, faults: impl Into<Diagnostics>) {
        self.faults.clear(source);
        self.set_faults(source, faults.into());
    }

    /// Keeps the statistics up to date, and if it `may_award`, tells of new achievements.
    pub(crate) fn follow_achievements(&mut self, may_award: bool) {
        if let Some(faults) = self.tracker.follow(&self.data, &self.store, &self.wake) {
            self.set_faults(FaultSource::Achievements, faults);
        }
        // Those of one move come together, once all have been measured.
        if !may_award || self.tracker.is_working() {
            return;
        }
        let (earned, lang) = (self.tracker.award(&mut self.store), &self.assets.lang);
        let names: Vec<_> = earned.iter().map(|it| lang.get(&it.label)).collect();
        let line = match names.len() {
            0 => return,
            1 => "records.earned_one",
            2 | 3 => "records.earned_some",
            _ => "records.earned_many",
        };
        let (count, names) = (names.len(), names.join(lang.get("records.comma")));
        let text = lang.fill(line, &[("names", &names), ("count", &count)]);
        self.toasts.push("trophy", text);
        self.cues.push(Cue::new("star").raised(7.0));
    }

    pub(crate) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.store.settings().clone();
        change(&mut settings);
        if settings != *self.store.settings() {
            self.store.set_settings(settings);
        }
    }
}

fn picture_folders() -> Vec<PathBuf> {
    let Some(user) = directories::UserDirs::new() else {
        return std::env::current_dir().into_iter().collect();
    };
    let known = [
        (user.picture_dir(), "Pictures"),
        (user.download_dir(), "Downloads"),
        (user.desktop_dir(), "Desktop"),
    ];
    let home = user.home_dir();
    let usual = known.map(|(path, name)| path.map_or_else(|| home.join(name), Into::into));
    usual.into_iter().chain([home.into()]).collect()
}
