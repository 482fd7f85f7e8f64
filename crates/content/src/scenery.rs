//! The backdrop, music and theme that a place in a pack has.

use std::collections::{BTreeMap, BTreeSet};

use crate::data::same_name;
use crate::mods::files_in;
use crate::pack::MANIFEST;
use crate::{Assets, DEFAULT_THEME, Data, Diagnostics, File, Journey, Level, LevelId, Pack};

const BACKGROUND: &str = "background";
const MAP: &str = "map";
const MUSIC: &str = "music";

/// Where in a pack the player is. The default is nowhere, as in the menus.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scenery {
    pack: String,
    name: Option<String>,
    theme: Option<String>,
    is_map: bool,
}

impl Scenery {
    /// That of the level at `index` of a pack.
    pub fn of_level(pack: &Pack, journey: &Journey, index: usize) -> Self {
        let named = journey.chapter_of(index).and_then(|it| it.scenery.as_ref());
        Self {
            pack: pack.id.clone(),
            name: named.map(|scenery| scenery.name.clone()),
            theme: journey.theme.as_ref().map(|theme| theme.name.clone()),
            is_map: false,
        }
    }

    /// That of the map around the level at `index` of a pack.
    pub fn of_map(pack: &Pack, journey: &Journey, index: usize) -> Self {
        let scenery = Self::of_level(pack, journey, index);
        match (&scenery.name, &scenery.theme) {
            (None, None) => Self::default(),
            _ => Self {
                is_map: true,
                ..scenery
            },
        }
    }
}

impl Data {
    /// The scenery that `level` is played in.
    #[doc(hidden)]
    pub fn scenery_of(&self, level: &LevelId) -> Scenery {
        let LevelId::Named(name) = level else {
            return Scenery::default();
        };
        let folder = name.rsplit_once('/').unwrap_or_default().0;
        let found = self.journey(folder).and_then(|(pack, journey)| {
            let index = pack.levels.iter().position(|entry| entry.id == *level)?;
            Some(Scenery::of_level(&pack, &journey, index))
        });
        found.unwrap_or_default()
    }

    /// Like [`assets`](Self::assets), with the `scenery`'s files as `background` and `music`. Those
    /// of all other sceneries are left out, so that nothing decodes them.
    ///
    /// A pack's theme stands in only for the default one: a player who chose another keeps it.
    #[doc(hidden)]
    pub fn assets_in(&self, scenery: &Scenery, theme: &str, level: Option<&Level>) -> Assets {
        let is_there = |name: &&str| self.themes().iter().any(|it| same_name(it, name));
        let of_pack = (scenery.theme.as_deref()).filter(|_| same_name(theme, DEFAULT_THEME));
        let mut assets = self.assets(of_pack.filter(is_there).unwrap_or(theme), level);
        if let Some(name) = &scenery.name {
            let found = self.with_art_of_pack(assets.clone(), &scenery.pack);
            let backdrop = (found.sprites.get(&format!("{MAP}-{name}")))
                .filter(|_| scenery.is_map)
                .or(found.sprites.get(&format!("{BACKGROUND}-{name}")));
            stand_in(&mut assets.sprites, BACKGROUND, backdrop);
            let music = found.sounds.get(&format!("{MUSIC}-{name}"));
            stand_in(&mut assets.sounds, MUSIC, music);
        }
        let named = self.sceneries();
        let is_scenery = |name: &str, file: &File, kinds: &[&str]| {
            name.split_once('-').is_some_and(|(kind, scenery)| {
                kinds.contains(&kind) && (file.is_stock() || named.contains(scenery))
            })
        };
        (assets.sprites).retain(|name, file| !is_scenery(name, file, &[BACKGROUND, MAP]));
        (assets.sounds).retain(|name, file| !is_scenery(name, file, &[MUSIC]));
        assets
    }

    /// What a pack's `pack.toml` names that the other files do not have.
    #[doc(hidden)]
    pub fn journey_faults(&self, pack: &str) -> Diagnostics {
        let mut faults = Diagnostics::default();
        let Some((pack, journey)) = self.journey(pack) else {
            return faults;
        };
        let themes = self.themes();
        if let Some(theme) = &journey.theme
            && !themes.iter().any(|name| same_name(name, &theme.name))
        {
            let help = gridfall_core::suggest_or_list(&theme.name, &themes, "themes");
            let fault = theme.warning(format!("there is no theme called `{}`", theme.name));
            faults.push(fault.maybe_help(help));
        }
        self.check_sceneries(&pack, &journey, &mut faults);
        self.check_rewards(&pack, &journey, &mut faults);
        faults
    }

    fn check_sceneries(&self, pack: &Pack, journey: &Journey, faults: &mut Diagnostics) {
        let theme = journey.theme.as_ref().map_or(DEFAULT_THEME, |it| &it.name);
        for chapter in &journey.chapters {
            let Some(scenery) = &chapter.scenery else {
                continue;
            };
            let level = self.level(&pack.levels[chapter.levels.start].id).ok();
            let assets = self.with_art_of_pack(self.assets(theme, level.as_ref()), &pack.id);
            let names = assets.sprites.keys().chain(assets.sounds.keys());
            let known: BTreeSet<_> = (names.filter_map(|name| name.split_once('-')))
                .filter(|(kind, _)| [BACKGROUND, MAP, MUSIC].contains(kind))
                .map(|(_, name)| name)
                .collect();
            let name = &*scenery.name;
            if !known.contains(name) {
                let help = gridfall_core::suggest(name, known).unwrap_or(format!(
                    "add any of background-{name}.svg, map-{name}.svg and music-{name}.ogg"
                ));
                let fault = scenery.warning(format!("there is no scenery called `{name}`"));
                faults.push(fault.with_help(help));
            }
        }
    }

    fn check_rewards(&self, pack: &Pack, journey: &Journey, faults: &mut Diagnostics) {
        let mut missing: BTreeSet<_> = journey.boosters().into_iter().cloned().collect();
        for entry in &pack.levels {
            if missing.is_empty() {
                break;
            }
            let mut wanted = missing.iter().map(|name| (name.clone(), 1)).collect();
            // A faulty level is reported by itself, and may well have them all.
            if let Ok(level) = self.level(&entry.id) {
                drop(level.with_boosters(&mut wanted));
            }
            missing.retain(|name| !wanted.contains_key(name));
        }
        let most = pack.levels.len() * 3;
        for reward in &journey.rewards {
            for name in (reward.boosters.keys()).filter(|name| missing.contains(*name)) {
                let message = format!("no level of this pack has a booster called `{name}`");
                let help = "use a stock booster, or one of a mod in the levels' `rules`";
                faults.push(reward.warning(message).with_help(help));
            }
            if reward.stars as usize > most {
                let stars = reward.stars;
                let message = format!("this reward takes {stars} stars, and the pack has {most}");
                faults.push(reward.warning(message));
            }
        }
    }

    /// `assets` with the art and sounds of the mod that brings `pack`, which its levels need not run.
    fn with_art_of_pack(&self, mut assets: Assets, pack: &str) -> Assets {
        let owner = pack.split('/').next().unwrap_or_default();
        let files = self.mod_files(owner).unwrap_or_default();
        assets.add(files_in(&files, "art").chain(files_in(&files, "sounds")));
        assets
    }

    /// Every scenery that some pack names.
    fn sceneries(&self) -> BTreeSet<String> {
        let files = self.layers("levels").chain(self.layers("scripts"));
        files
            .filter(|(path, _)| same_name(path.rsplit('/').next().unwrap_or(path), MANIFEST))
            .flat_map(|(_, manifest)| Journey::sceneries_in(manifest).0)
            .collect()
    }
}

/// Has `file` stand in for the one called `name`. A stock file never hides a user's own.
fn stand_in(files: &mut BTreeMap<String, File>, name: &str, file: Option<&File>) {
    let is_own = files.get(name).is_some_and(|plain| !plain.is_stock());
    if let Some(file) = file.filter(|file| !(is_own && file.is_stock())) {
        files.insert(name.into(), file.clone());
    }
}
