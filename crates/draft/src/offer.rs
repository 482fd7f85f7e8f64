//! What a level's mods, and every add-on that could join them, have to offer.

use std::sync::Arc;

use gridfall_content::{AddOn, Data, Level, Mod};
use gridfall_core::{Catalog, Color, Kind, Layer, Params, Piece, Setup};
use gridfall_rules::{GoalKey, Scripts};

use crate::Brush;
use crate::layout::{HOLE, PIPE};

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

/// A group of brushes on the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    /// The plain gems, or the tiles.
    Plain,
    /// The shape of the board, and its terrain.
    Board,
    /// Pieces that the mods declare.
    Pieces,
    /// Layers that the mods declare.
    Layers,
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

    /// The token of each gem and of each kind of piece.
    pub fn piece_tokens(&self) -> Vec<String> {
        let brushes = [Shelf::Plain, Shelf::Pieces].map(|shelf| self.brushes(shelf, 0));
        let pieces = brushes
            .into_iter()
            .flatten()
            .filter_map(|brush| match brush {
                Brush::Piece(token) => Some(token),
                _ => None,
            });
        pieces.collect()
    }

    /// The brushes on `shelf` for a board of `cells`: the mode's own, and then each add-on's.
    pub fn brushes(&self, shelf: Shelf, cells: usize) -> Vec<Brush> {
        let catalog = &self.catalog;
        let piece = |piece| Brush::Piece(catalog.piece_token(piece));
        let place = |name: &str| self.owner(name).map(|it| it.name.clone());
        let filler = catalog.parse_token(&self.fill).ok().and_then(|it| it.piece);
        let mut placed: Vec<(Option<String>, Brush)> = match shelf {
            Shelf::Plain if self.has_tiles => {
                let tiles = (1..cells).map(|number| Piece::tile(number as u8));
                let tiles = tiles
                    .map(|tile| catalog.piece_token(tile))
                    .chain([".".into()]);
                return tiles.map(Brush::Tile).collect();
            }
            _ if self.has_tiles => Vec::new(),
            Shelf::Plain if filler.is_some_and(|it| it.kind == Kind::GEM) => {
                let colors = [None].into_iter().chain(Color::ALL.map(Some));
                return colors
                    .map(|color| piece(catalog.new_piece(Kind::GEM, color)))
                    .collect();
            }
            Shelf::Plain => Vec::new(),
            Shelf::Board => {
                let mut brushes = vec![Brush::Whole(HOLE.into()), Brush::Piece(".".into())];
                if catalog
                    .find_mode(&self.basis.mode)
                    .is_none_or(|mode| mode.gravity)
                {
                    let flow = Brush::Flow(gridfall_core::Direction::Down);
                    brushes.extend([Brush::Wall, flow, Brush::Whole(PIPE.into()), Brush::Belt]);
                    brushes.extend([Brush::Portal, Brush::Spawner, Brush::Exit]);
                }
                return brushes;
            }
            Shelf::Pieces => (catalog.pieces())
                .filter(|(kind, _)| ![Kind::GEM, Kind::TILE].contains(kind))
                .map(|(kind, of)| {
                    let mut first = catalog.new_piece(kind, None);
                    first.value = first.value.max(1);
                    (place(&of.name), piece(first))
                })
                .collect(),
            Shelf::Layers => (catalog.layers())
                .map(|(kind, of)| {
                    let token = catalog.layer_token(Layer { kind, hp: of.hp });
                    (place(&of.name), Brush::Layer(token))
                })
                .collect(),
        };
        // The order must not change when the level takes up an add-on.
        placed.sort_by(|a, b| a.0.cmp(&b.0));
        placed.into_iter().map(|(_, brush)| brush).collect()
    }
}
