//! What a level's mods, and every add-on that could join them, have to offer.

use std::sync::Arc;

use gridfall_content::{AddOn, Data, Level, Mod};
use gridfall_core::{Catalog, Params, Setup};
use gridfall_rules::{GoalKey, Scripts};

/// All that can be put in a level of one mode.
#[derive(Clone, Debug)]
pub struct Offer {
    /// The level's own catalog, with the pieces, layers and actions of every add-on added.
    pub catalog: Arc<Catalog>,
    /// Each kind of goal, with its keys.
    pub goal_kinds: Vec<(String, Vec<GoalKey>)>,
    /// The mods that can join a level of this mode.
    pub add_ons: Vec<AddOn>,
    /// Those, and then the level's own, whose art hides theirs.
    pub mods: Vec<Mod>,
    /// The token of a cell that nobody has painted.
    pub fill: String,
    /// The columns and rows of a level that gives none.
    pub size: (u8, u8),
    /// The board is a set of numbered tiles, which change places and are not painted.
    pub has_tiles: bool,
    basis: Basis,
}

/// What an offer follows from, besides the files.
#[derive(Clone, Debug, Default, PartialEq)]
struct Basis {
    mode: String,
    mods: Vec<String>,
    params: Params,
}

impl Basis {
    fn of(level: &Level) -> Self {
        Self {
            mode: level.setup.mode.clone(),
            mods: level.mods().iter().map(|it| it.name.clone()).collect(),
            params: level.setup.params.clone(),
        }
    }
}

impl Offer {
    /// What there is without any mod. It runs no script.
    pub(crate) fn bare(data: &Data, mode: &str) -> Self {
        let mut offer = Self {
            catalog: Arc::default(),
            goal_kinds: Vec::new(),
            add_ons: Vec::new(),
            mods: Vec::new(),
            fill: "?".into(),
            size: (8, 8),
            has_tiles: false,
            basis: Basis::default(),
        };
        offer.take_defaults(data, mode);
        offer
    }

    /// Runs the top level of every mod that could join `level`. One that fails is passed over.
    pub(crate) fn of(data: &Data, level: &Level) -> Self {
        let mode = &level.setup.mode;
        let mut setup = Setup::default();
        setup.params.clone_from(&level.setup.params);
        let load = |mods: &[Mod]| level.with_mods(mods).scripts(&setup).ok();
        let mut offer = Self::bare(data, mode);
        let of_mode = data.mods_of_mode(mode);
        let mut choices = [level.mods(), &of_mode]
            .into_iter()
            .filter(|it| !it.is_empty());
        let (own, scripts) = choices.find_map(|mods| Some((mods, load(mods)?))).unzip();
        let own = own.unwrap_or_default();
        if let Some(scripts) = scripts {
            offer.catalog = scripts.catalog().clone();
            offer.add(&scripts);
        }
        offer.take_defaults(data, mode);
        offer.add_ons = data.add_on_mods(mode);

        let with = |add_ons: &[AddOn]| {
            let names = own
                .iter()
                .map(|it| &it.name)
                .chain(add_ons.iter().map(|it| &it.name));
            let mods = data.mods(&names.collect::<Vec<_>>()).ok()?;
            Some((load(&mods)?, mods))
        };
        // Two add-ons may not get on together, though each does with the level.
        let loaded = match with(&offer.add_ons) {
            Some(all) => vec![all],
            None => offer.add_ons.chunks(1).filter_map(with).collect(),
        };
        for (scripts, mods) in loaded {
            offer.add(&scripts);
            for added in mods {
                if own
                    .iter()
                    .chain(&offer.mods)
                    .all(|it| it.name != added.name)
                {
                    offer.mods.push(added);
                }
            }
        }
        offer.mods.extend_from_slice(own);
        offer.basis = Basis::of(level);
        offer
    }

    /// Whether it is what [`of`](Self::of) would give for `level`, if no file has changed.
    pub(crate) fn fits(&self, level: &Level) -> bool {
        self.basis == Basis::of(level)
    }

    /// The names of the mods that the level ran when this was made.
    pub(crate) fn level_mods(&self) -> &[String] {
        &self.basis.mods
    }

    /// Whether pieces fall in this mode, so that terrain means something.
    pub(crate) fn has_gravity(&self) -> bool {
        let declared = self.catalog.find_mode(&self.basis.mode);
        declared.is_none_or(|mode| mode.gravity)
    }

    fn take_defaults(&mut self, data: &Data, mode: &str) {
        let native = data.mechanics().get(mode);
        let declared = self.catalog.find_mode(mode).map(|it| it.defaults.clone());
        if let Some(defaults) = native.map(|it| it.defaults()).or(declared) {
            self.size = defaults.size;
            self.fill = defaults.fill.unwrap_or("?".into());
        }
        self.has_tiles = native.is_some_and(|it| it.plays_pictures());
    }

    /// Adds what `scripts` declare under names that are still free.
    fn add(&mut self, scripts: &Scripts) {
        let (catalog, theirs) = (Arc::make_mut(&mut self.catalog), scripts.catalog());
        // One that the catalog refuses could not be used in this level either.
        for (_, piece) in theirs.pieces() {
            if catalog.find_piece(&piece.name).is_none() {
                _ = catalog.declare_piece(piece.clone());
            }
        }
        for (_, layer) in theirs.layers() {
            if catalog.find_layer(&layer.name).is_none() {
                _ = catalog.declare_layer(layer.clone());
            }
        }
        for action in &theirs.actions {
            if catalog.actions.iter().all(|it| it.name != action.name) {
                catalog.actions.push(action.clone());
            }
        }
        for (kind, keys) in scripts.goal_kinds() {
            if self.goal_kinds.iter().all(|(known, _)| known != kind) {
                self.goal_kinds.push((kind.to_owned(), keys.to_vec()));
            }
        }
    }

    /// The add-on that declares the piece or layer `name`.
    pub fn owner(&self, name: &str) -> Option<&AddOn> {
        let owners = || {
            self.add_ons
                .iter()
                .filter(|it| it.declares.things.contains(name))
        };
        let in_level = owners().find(|it| self.basis.mods.contains(&it.name));
        in_level
            .or(owners().find(|it| it.is_stock))
            .or(owners().next())
    }

    /// Whether two tokens put the same in a cell.
    pub fn is_same_token(&self, a: &str, b: &str) -> bool {
        let read = |token| self.catalog.parse_token(token).ok().filter(|it| !it.hole);
        a == b || read(a).is_some_and(|a| Some(a) == read(b))
    }
}
