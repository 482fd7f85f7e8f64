//! How far the player has come in a pack: what is open, and what the stars have earned.

use std::collections::BTreeMap;

use gridfall_content::{DEFAULT_THEME, Data, Journey, LevelId, Pack, Reward};
use gridfall_sdl::{ArtFile, Picture};
use gridfall_store::Store;
use gridfall_ui::Lang;

/// A booster as the menus show it.
#[derive(Clone, Debug)]
pub(crate) struct BoosterLook {
    pub(crate) label: String,
    /// Its sprites, bottom first.
    pub(crate) icon: Vec<Picture>,
}

/// What the menus know of a pack besides its levels.
#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    pub(crate) journey: Journey,
    looks: BTreeMap<String, BoosterLook>,
}

impl Route {
    /// Asks the rules what the pack's rewards look like, which is too slow for the frame loop.
    pub(super) fn read(data: &Data, pack: &Pack, journey: Journey) -> Self {
        let mut looks = BTreeMap::new();
        // A mod may join a pack late, so the last level is asked too.
        for level in pack.levels.first().into_iter().chain(pack.levels.last()) {
            let mut names = journey.boosters();
            names.retain(|name| !looks.contains_key(*name));
            if !names.is_empty() {
                looks.extend(looks_in(data, &level.id, &names).unwrap_or_default());
            }
        }
        Self { journey, looks }
    }

    pub(crate) fn look(&self, booster: &str) -> BoosterLook {
        self.looks.get(booster).cloned().unwrap_or(BoosterLook {
            label: gridfall_content::title(booster),
            icon: Vec::new(),
        })
    }

    /// So many of each booster, in words.
    pub(crate) fn list(&self, lang: &Lang, boosters: &BTreeMap<String, u32>) -> String {
        let words = boosters.iter().map(|(name, count)| {
            let label = self.look(name).label;
            let name = lang.get(&label);
            match *count {
                1 => name.to_owned(),
                _ => lang.fill("map.booster", &[("name", &name), ("count", count)]),
            }
        });
        words.collect::<Vec<_>>().join(", ")
    }
}

fn looks_in(data: &Data, id: &LevelId, names: &[&String]) -> Option<Vec<(String, BoosterLook)>> {
    let mut boosters = names.iter().map(|&name| (name.clone(), 1)).collect();
    let mut level = data.level(id).ok()?.with_boosters(&mut boosters);
    level.setup.boosters = boosters;
    level.setup.tutorial.clear();
    let mut game = level.game(0).ok()?;
    let sprites = data.assets(DEFAULT_THEME, Some(&level)).sprites;
    let picture = |name: String| {
        let file = sprites.get(&name.to_lowercase())?;
        let (path, bytes) = (file.name(), &file.bytes().ok()?);
        Picture::load(ArtFile { path, bytes }).ok()
    };
    let looks = game.action_views().0.into_iter().map(|view| {
        let look = BoosterLook {
            label: view.label,
            icon: (view.icon.into_iter().flat_map(|icon| icon.sprites))
                .filter_map(picture)
                .collect(),
        };
        (game.catalog().actions[view.index].name.to_lowercase(), look)
    });
    Some(looks.collect())
}

/// A pack, with the player's records in it.
#[derive(Clone, Copy)]
pub(crate) struct Standing<'a> {
    pub(crate) pack: &'a Pack,
    pub(crate) route: &'a Route,
    pub(super) store: &'a Store,
}

impl<'a> Standing<'a> {
    /// Whether the level at `index` has been won, or played to its end if it has no goal to win.
    pub(crate) fn is_passed(self, index: usize) -> bool {
        let record = self.store.record(&self.pack.levels[index].id);
        record.won || record.best_score.is_some()
    }

    pub(crate) fn is_open(self, index: usize) -> bool {
        let (journey, level) = (&self.route.journey, &self.pack.levels[index].id);
        !journey.in_order
            || index == 0
            || self.store.settings().open_all_levels
            || journey.added.contains(level)
            || self.store.has_played(level)
            || self.is_passed(index - 1)
    }

    /// The first level that has not been passed. It is always open.
    pub(crate) fn current(self) -> Option<usize> {
        (0..self.pack.levels.len()).find(|&index| !self.is_passed(index))
    }

    pub(crate) fn stars(self) -> u32 {
        let levels = self.pack.levels.iter();
        (levels.map(|level| u32::from(self.store.record(&level.id).stars))).sum()
    }

    /// The rewards that have been earned, and those still to come.
    pub(crate) fn rewards(self) -> (&'a [Reward], &'a [Reward]) {
        let rewards = &self.route.journey.rewards;
        let stars = if rewards.is_empty() { 0 } else { self.stars() };
        rewards.split_at(rewards.partition_point(|reward| reward.stars <= stars))
    }

    /// The boosters that have been earned and not spent.
    pub(crate) fn stock(self) -> BTreeMap<String, u32> {
        let mut stock = boosters_of(self.rewards().0);
        stock.retain(|name, count| {
            *count = count.saturating_sub(self.store.boosters_spent(&self.pack.id, name));
            *count > 0
        });
        stock
    }
}

/// All that `rewards` give.
pub(super) fn boosters_of(rewards: &[Reward]) -> BTreeMap<String, u32> {
    let mut all = BTreeMap::<String, u32>::new();
    for (name, &count) in rewards.iter().flat_map(|reward| &reward.boosters) {
        let sum = all.entry(name.clone()).or_default();
        *sum = sum.saturating_add(count);
    }
    all
}
