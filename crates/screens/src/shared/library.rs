//! What the menus list: packs, themes and languages.

use std::collections::BTreeMap;

use gridfall_content::{Data, LevelEntry, LevelId, LevelIdentity, Pack};

use super::assets;
use super::journey::{Route, Standing};
use gridfall_store::Store;
use gridfall_ui::Lang;

/// The pack whose levels never end in a next one, and stand under the choice of game.
pub(crate) const ARCADE: &str = "arcade";

/// A choice in the settings.
#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub(crate) id: String,
    pub(crate) name: String,
}

/// The packs behind one card on the choice of game.
#[derive(Clone, Debug)]
pub(crate) struct PackGroup {
    /// The mode of all its levels, or the mod whose game it is. Other mods' packs and mixed ones
    /// share the group without one.
    pub(crate) game: Option<String>,
    pub(crate) packs: Vec<Pack>,
}

impl PackGroup {
    /// What it is called: by the language file, or else by its first pack.
    pub(crate) fn name<'a>(&'a self, lang: &'a Lang) -> &'a str {
        let Some(game) = &self.game else {
            return lang.get("menu.mods");
        };
        let of_pack = || self.packs.first().map(|pack| lang.get(&pack.name));
        (lang.find(&format!("game.{game}.name")).or_else(of_pack)).unwrap_or(game)
    }

    pub(crate) fn description<'a>(&'a self, lang: &'a Lang) -> &'a str {
        let key = format!("game.{}.blurb", self.game.as_deref().unwrap_or_default());
        let of_pack = || Some(lang.get(self.packs.first()?.description.as_ref()?));
        lang.find(&key).or_else(of_pack).unwrap_or_default()
    }

    /// The level of a game that has no other, and so needs no map.
    pub(crate) fn only_level(&self) -> Option<&LevelEntry> {
        match &self.packs[..] {
            [pack] if self.game.is_some() && pack.levels.len() == 1 => pack.levels.first(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Library {
    pub(crate) groups: Vec<PackGroup>,
    pub(crate) arcade: Vec<LevelEntry>,
    /// By the id of the pack.
    routes: BTreeMap<String, Route>,
    pub(crate) themes: Vec<Named>,
    pub(crate) languages: Vec<Named>,
    /// What records and saved games know their levels by.
    pub(crate) identities: Vec<LevelIdentity>,
}

impl Library {
    /// Reads the name of every level, which is too slow for the frame loop.
    pub(crate) fn read(data: &Data) -> Self {
        let has_card = |mode: &&str| {
            let card = format!(
                "assets/themes/{}/card-{mode}.svg",
                gridfall_content::DEFAULT_THEME
            );
            data.file(&card).is_some()
        };
        let modes = data
            .mechanics()
            .names()
            .filter(has_card)
            .map(|mode| Some(mode.to_owned()));
        let (mut packs, mut routes, cards) = (Vec::new(), BTreeMap::new(), data.game_cards());
        for (pack, journey) in data.journeys() {
            routes.insert(pack.id.clone(), Route::read(data, &pack, journey));
            packs.push(pack);
        }
        let owner = |pack: &Pack| {
            let folder = pack.id.split('/').next()?;
            cards.contains_key(folder).then(|| folder.to_owned())
        };
        let mut games: Vec<_> = modes.collect();
        let stock_games = games.len();
        for game in packs.iter().map(owner).filter(Option::is_some) {
            if !games.contains(&game) {
                games.push(game);
            }
        }
        let groups = games.into_iter().chain([None]).map(|game| PackGroup {
            game,
            packs: Vec::new(),
        });
        let theme = |id: String| Named {
            name: assets::theme_name(data, &id).unwrap_or(id.clone()),
            id,
        };
        let language = |id: String| {
            let file = data.file(&format!("assets/lang/{id}.toml"));
            let (lang, _) = Lang::load(file.as_slice());
            Named {
                name: lang.find("language").unwrap_or(&id).to_owned(),
                id,
            }
        };
        let mut library = Self {
            groups: groups.collect(),
            arcade: Vec::new(),
            routes,
            identities: data.level_identities(),
            themes: data.themes().into_iter().map(theme).collect(),
            languages: data.languages().into_iter().map(language).collect(),
        };

        for mut pack in packs {
            if pack.id == ARCADE && data.standalone().is_none() {
                library.arcade = pack.levels;
                continue;
            }
            let is_in_levels =
                |level: &LevelEntry| data.file(&format!("levels/{}.toml", level.id)).is_some();
            let is_ours = !pack.id.is_empty() && pack.levels.iter().any(is_in_levels);
            if !is_ours && pack.description.is_none() {
                pack.description = mod_description(data, &pack);
            }
            let is_all = |mode: &str| {
                let mut levels = pack.levels.iter();
                is_ours && levels.all(|level| level.mode.eq_ignore_ascii_case(mode))
            };
            let (groups, owner) = (&mut library.groups, owner(&pack));
            let of_mode = |group: &PackGroup| group.game.as_deref().is_some_and(is_all);
            let place = (groups[..stock_games].iter().position(of_mode))
                .filter(|_| owner.is_none())
                .or_else(|| groups.iter().position(|group| group.game == owner));
            if let Some(place) = place {
                groups[place].packs.push(pack);
            }
        }
        if let Some(game) = data.standalone() {
            library.make_one_game(&game.id);
        }
        library
    }

    /// Leaves one group, with all the packs. It keeps its game if they all have the same.
    fn make_one_game(&mut self, id: &str) {
        self.groups.retain(|group| !group.packs.is_empty());
        if !matches!(self.groups[..], [PackGroup { game: Some(_), .. }]) {
            let mut packs: Vec<_> = self.groups.drain(..).flat_map(|it| it.packs).collect();
            packs.sort_by_key(|pack| pack.order);
            let game = Some(id.to_owned());
            self.groups.push(PackGroup { game, packs });
        }
    }

    pub(crate) fn group(&self, game: &Option<String>) -> Option<&PackGroup> {
        self.groups.iter().find(|group| group.game == *game)
    }

    pub(crate) fn pack(&self, id: &str) -> Option<&Pack> {
        self.packs().find(|pack| pack.id == id)
    }

    /// How far the player has come in the pack with this id.
    pub(crate) fn standing<'a>(&'a self, id: &str, store: &'a Store) -> Option<Standing<'a>> {
        Some(Standing {
            pack: self.pack(id)?,
            route: self.routes.get(id)?,
            store,
        })
    }

    /// Where a new player begins: the first level of the pack with the lowest `order`.
    pub(crate) fn first_level(&self) -> Option<&LevelId> {
        let first = self.packs().min_by_key(|pack| pack.order)?;
        Some(&first.levels.first()?.id)
    }

    /// The pack that holds `level`, and its place there, if that pack has a map.
    pub(crate) fn place_of(&self, level: &LevelId) -> Option<(&Pack, usize)> {
        let mapped = (self.groups.iter()).filter(|group| group.only_level().is_none());
        mapped.flat_map(|group| &group.packs).find_map(|pack| {
            Some((
                pack,
                pack.levels.iter().position(|entry| entry.id == *level)?,
            ))
        })
    }

    /// The level after `level`. One pack of a game leads on to the next.
    pub(super) fn after(&self, level: &LevelId) -> Option<&LevelId> {
        self.groups.iter().find_map(|group| {
            let levels = group
                .packs
                .iter()
                .flat_map(|pack| pack.levels.iter().map(move |entry| (pack, entry)));
            let mut rest = levels.skip_while(|(_, entry)| entry.id != *level);
            let ((pack, _), (next_pack, next)) = (rest.next()?, rest.next()?);
            (group.game.is_some() || pack.id == next_pack.id).then_some(&next.id)
        })
    }

    fn packs(&self) -> impl Iterator<Item = &Pack> {
        self.groups.iter().flat_map(|group| &group.packs)
    }
}

/// What the mod that brings `pack` says of itself.
fn mod_description(data: &Data, pack: &Pack) -> Option<String> {
    let level = data.level(&pack.levels.first()?.id).ok()?;
    level
        .mods()
        .iter()
        .find(|owner| owner.name == pack.id)?
        .description
        .clone()
}
