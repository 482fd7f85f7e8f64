//! What the menus list: packs, themes and languages.

use gridfall_content::{Data, LevelEntry, LevelId, LevelIdentity, Pack};

use super::assets;
use gridfall_ui::Lang;

/// The pack whose levels never end in a next one, and stand under the choice of game.
const ARCADE: &str = "arcade";

/// A choice in the settings.
#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub(crate) id: String,
    pub(crate) name: String,
}

/// The packs behind one card on the choice of game.
#[derive(Clone, Debug)]
pub(crate) struct PackGroup {
    /// The mode of all its levels. Mods' packs and mixed ones share the group without one.
    pub(crate) mode: Option<String>,
    pub(crate) packs: Vec<Pack>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Library {
    pub(crate) groups: Vec<PackGroup>,
    pub(crate) arcade: Vec<LevelEntry>,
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
        let groups = modes.chain([None]).map(|mode| PackGroup {
            mode,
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
            identities: data.level_identities(),
            themes: data.themes().into_iter().map(theme).collect(),
            languages: data.languages().into_iter().map(language).collect(),
        };

        for mut pack in data.packs() {
            if pack.id == ARCADE {
                library.arcade = pack.levels;
                continue;
            }
            let is_in_levels =
                |level: &LevelEntry| data.file(&format!("levels/{}.toml", level.id)).is_some();
            let is_ours = !pack.id.is_empty() && pack.levels.iter().any(is_in_levels);
            if !is_ours && pack.description.is_none() {
                pack.description = mod_description(data, &pack);
            }
            let takes = |group: &&mut PackGroup| {
                let is_all = |mode: &str| {
                    pack.levels
                        .iter()
                        .all(|level| level.mode.eq_ignore_ascii_case(mode))
                };
                group
                    .mode
                    .as_deref()
                    .is_none_or(|mode| is_ours && is_all(mode))
            };
            if let Some(group) = library.groups.iter_mut().find(takes) {
                group.packs.push(pack);
            }
        }
        library
    }

    pub(crate) fn group(&self, mode: &Option<String>) -> Option<&PackGroup> {
        self.groups.iter().find(|group| group.mode == *mode)
    }

    pub(crate) fn pack(&self, id: &str) -> Option<&Pack> {
        self.packs().find(|pack| pack.id == id)
    }

    /// The pack that holds `level`, and its place there.
    pub(crate) fn place_of(&self, level: &LevelId) -> Option<(&Pack, usize)> {
        self.packs().find_map(|pack| {
            Some((
                pack,
                pack.levels.iter().position(|entry| entry.id == *level)?,
            ))
        })
    }

    /// The level after `level`. One pack of a game leads on to the next.
    pub(crate) fn after(&self, level: &LevelId) -> Option<&LevelId> {
        self.groups.iter().find_map(|group| {
            let levels = group
                .packs
                .iter()
                .flat_map(|pack| pack.levels.iter().map(move |entry| (pack, entry)));
            let mut rest = levels.skip_while(|(_, entry)| entry.id != *level);
            let ((pack, _), (next_pack, next)) = (rest.next()?, rest.next()?);
            (group.mode.is_some() || pack.id == next_pack.id).then_some(&next.id)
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
