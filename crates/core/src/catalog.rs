//! What a level's rules declare: pieces, layers, shapes, goals and modes.

use std::sync::Arc;

use crate::{
    ActionType, Color, Defaults, Direction, Gesture, Kind, Layer, LayerKind, LayerType, Look,
    Params, Piece, PieceType,
};

pub(crate) const MAX_PIECES: usize = 64;
pub(crate) const MAX_LAYERS: usize = 32;
const MAX_SHAPES: usize = 16;

/// A pattern of one colour that matches, besides runs of three.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Its name in scripts.
    pub name: String,
    /// Its cells as `(dx, dy)`. Several shapes may share a name, as rotations do.
    pub offsets: Vec<(i32, i32)>,
}

/// One of the level's goals, as the HUD shows it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GoalInfo {
    /// The goal's kind, such as `collect`.
    pub kind: String,
    /// Its other keys, as the level wrote them.
    pub keys: Params,
    /// A short line of text.
    pub label: String,
    /// A board token such as `R` or `jelly`, or else the name of a sprite.
    pub icon: Option<String>,
    /// Meeting it does not end the game: it is judged once the game is over.
    pub at_end: bool,
}

/// What the rules want the HUD to show, besides moves and goals.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hud {
    /// Show the score.
    pub score: bool,
    /// Show the time used, even without a time limit.
    pub clock: bool,
    /// The game is this stage of a run, which [`Game::next_stage`](crate::Game::next_stage)
    /// continues. The level parameter `stage` chooses the stage.
    pub stage: Option<u32>,
    /// What the level's `stars` measure, if the rules say.
    pub stars: Option<StarMeasure>,
    /// Show the moves used, even without a move limit.
    pub moves: bool,
    /// The player may undo and redo.
    pub undo: bool,
    /// The player may have hints.
    pub hints: bool,
    /// The player may start the same deal over.
    pub restart: bool,
    /// How many widgets are declared, whether or not they show.
    #[doc(hidden)]
    pub widgets: usize,
    /// The rules may show a lesson of their own.
    #[doc(hidden)]
    pub lesson: bool,
}

impl Hud {
    /// What the level's `stars` measure. Where the rules do not say, it is the score if that
    /// is shown, and otherwise the moves.
    #[doc(hidden)]
    pub fn star_measure(&self) -> StarMeasure {
        self.stars.unwrap_or(if self.score {
            StarMeasure::Score
        } else {
            StarMeasure::Moves
        })
    }
}

/// What the thresholds in a level's `stars` are numbers of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StarMeasure {
    /// Scores to reach, lowest first.
    Score,
    /// Numbers of moves to keep within, highest first.
    Moves,
    /// Something that only the rules understand.
    Other,
}

/// A mechanic that the rules themselves define.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModeType {
    /// The `mode` that levels give.
    pub name: String,
    /// How the player makes a move.
    pub gesture: Gesture,
    /// Runs of three and shapes clear by themselves.
    pub matches: bool,
    /// Pieces fall, and gaps refill if the level says so.
    pub gravity: bool,
    /// A dead board is shuffled, if the level allows it.
    pub shuffles: bool,
    /// The directions that repeat while their key is held.
    pub repeat: Vec<Direction>,
    /// What a level gets for the keys that it leaves out.
    pub defaults: Defaults,
}

impl ModeType {
    /// A mode with matching and gravity.
    pub fn new(name: &str, gesture: Gesture) -> Self {
        Self {
            name: name.to_owned(),
            gesture,
            matches: true,
            gravity: true,
            shuffles: true,
            repeat: Vec::new(),
            defaults: Defaults::new(name, 8),
        }
    }
}

/// Everything that the rules declare for one level. It does not change during a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Catalog {
    pieces: Vec<PieceType>,
    layers: Vec<LayerType>,
    shapes: Vec<Shape>,
    /// The level's goals.
    pub goals: Vec<GoalInfo>,
    /// The mechanics that the rules define.
    pub modes: Vec<ModeType>,
    /// What refills are drawn from, each with its weight. A coloured kind without a colour
    /// gets a random one. If it is empty, refills are plain gems of the level's colours.
    pub spawns: Vec<(Piece, u32)>,
    /// Whether to ask [`Rules::spawn`](crate::Rules::spawn) about each refill.
    pub chooses_spawns: bool,
    /// What the HUD shows.
    pub hud: Hud,
    /// The named moves.
    #[doc(hidden)]
    pub actions: Vec<ActionType>,
    /// For each timer, the milliseconds between its ticks.
    #[doc(hidden)]
    pub timers: Vec<u32>,
    /// The keys of the remembered values that the player cannot see.
    #[doc(hidden)]
    pub secrets: Vec<Arc<str>>,
    /// The keys of the remembered values that do not make one position differ from another.
    #[doc(hidden)]
    pub ignored_by_bots: Vec<Arc<str>>,
    /// The milliseconds that a bot takes over a move, if the rules say.
    #[doc(hidden)]
    pub move_time: Option<u32>,
    /// Which of the rarer questions the rules answer.
    #[doc(hidden)]
    pub answers: Answers,
}

/// Questions that [`Rules`](crate::Rules) are asked only if they say that they answer them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each has the name of its method")]
pub struct Answers {
    pub forbids: bool,
    pub after_wave: bool,
    pub opponent: bool,
    pub position_aim: bool,
    pub scene: bool,
    /// [`Rules::finale`](crate::Rules::finale) is known to do nothing.
    pub no_finale: bool,
    /// No mode or action is known to allow a move that it does not list, but for a swap turned round.
    pub lists_every_move: bool,
}

impl Default for Catalog {
    /// The catalog of rules that declare nothing: it has the gem and the tile.
    fn default() -> Self {
        let mut gem = PieceType::new("gem");
        gem.look.art = Some("gem-{color}".to_owned());
        let tile = PieceType {
            colored: false,
            gem: false,
            numbered: true,
            ..PieceType::new("tile")
        };
        Self {
            pieces: vec![gem, tile],
            layers: Vec::new(),
            shapes: Vec::new(),
            goals: Vec::new(),
            modes: Vec::new(),
            spawns: Vec::new(),
            chooses_spawns: false,
            hud: Hud {
                score: true,
                clock: false,
                stage: None,
                stars: None,
                moves: true,
                undo: true,
                hints: true,
                restart: true,
                widgets: 0,
                lesson: false,
            },
            actions: Vec::new(),
            timers: Vec::new(),
            secrets: Vec::new(),
            ignored_by_bots: Vec::new(),
            move_time: None,
            answers: Answers::default(),
        }
    }
}

impl Catalog {
    /// Adds a kind of piece, or replaces the one with its name. The error says why not.
    pub fn declare_piece(&mut self, piece: PieceType) -> Result<Kind, String> {
        check_name(&piece.name, self.find_layer(&piece.name).map(|_| "layer"))?;
        let known = self.find_piece(&piece.name);
        if known == Some(Kind::GEM) && !piece.colored {
            return Err("the plain gem must have a colour".to_owned());
        }
        if piece.joker && (piece.colored || piece.indestructible || piece.is_big()) {
            return Err(
                "a joker needs `colored: false`, covers one cell, and can be cleared".to_owned(),
            );
        }
        if piece.is_big() && (piece.colored || piece.falls || piece.movable) {
            return Err(
                "a piece of several cells needs `colored: false, movable: false, falls: false`"
                    .to_owned(),
            );
        }
        if piece.indestructible && piece.colored {
            return Err(
                "an indestructible piece needs `colored: false`, since its match would never clear"
                    .to_owned(),
            );
        }
        store(
            &mut self.pieces,
            known.map(Kind::index),
            piece,
            MAX_PIECES,
            "piece",
        )
        .map(Kind)
    }

    /// Adds a kind of layer, or replaces the one with its name. The error says why not.
    pub fn declare_layer(&mut self, layer: LayerType) -> Result<LayerKind, String> {
        check_name(&layer.name, self.find_piece(&layer.name).map(|_| "piece"))?;
        let known = self.find_layer(&layer.name).map(LayerKind::index);
        store(&mut self.layers, known, layer, MAX_LAYERS, "layer").map(LayerKind)
    }

    /// Adds a shape. The error says why not.
    pub fn declare_shape(&mut self, mut shape: Shape) -> Result<(), String> {
        shape.offsets.sort_unstable();
        shape.offsets.dedup();
        let fits = |&(dx, dy): &(i32, i32)| (0..5).contains(&dx) && (0..5).contains(&dy);
        if shape.offsets.len() < 3 || !shape.offsets.iter().all(fits) {
            return Err(
                "a shape has at least three cells, and fits in five rows and columns".to_owned(),
            );
        }
        store(&mut self.shapes, None, shape, MAX_SHAPES, "shape").map(drop)
    }

    /// Every kind of piece.
    pub fn pieces(&self) -> impl Iterator<Item = (Kind, &PieceType)> {
        (1..).map(Kind).zip(&self.pieces)
    }

    /// Every kind of layer.
    pub fn layers(&self) -> impl Iterator<Item = (LayerKind, &LayerType)> {
        (1..).map(LayerKind).zip(&self.layers)
    }

    /// The extra shapes that match.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// What `kind` is like. A kind from a longer catalog is taken for the plain gem.
    #[inline]
    pub fn piece(&self, kind: Kind) -> &PieceType {
        self.pieces.get(kind.index()).unwrap_or(&self.pieces[0])
    }

    /// What the layer `kind` is like. A kind from a longer catalog is taken for a blank one.
    #[inline]
    pub fn layer(&self, kind: LayerKind) -> &LayerType {
        static BLANK: std::sync::LazyLock<LayerType> = std::sync::LazyLock::new(LayerType::default);
        self.layers.get(kind.index()).unwrap_or_else(|| &BLANK)
    }

    /// The kind of piece called `name`, in either case.
    pub fn find_piece(&self, name: &str) -> Option<Kind> {
        self.pieces()
            .find(|(_, piece)| piece.name.eq_ignore_ascii_case(name))
            .map(|(kind, _)| kind)
    }

    /// The kind of layer called `name`, in either case.
    pub fn find_layer(&self, name: &str) -> Option<LayerKind> {
        self.layers()
            .find(|(_, layer)| layer.name.eq_ignore_ascii_case(name))
            .map(|(kind, _)| kind)
    }

    /// The declared mode called `name`, in either case.
    #[doc(hidden)]
    pub fn find_mode(&self, name: &str) -> Option<&ModeType> {
        let mut modes = self.modes.iter();
        modes.rfind(|mode| mode.name.eq_ignore_ascii_case(name))
    }

    /// A new piece of `kind`. It takes `color` only if the kind is coloured.
    #[inline]
    pub fn new_piece(&self, kind: Kind, color: Option<Color>) -> Piece {
        let of = self.piece(kind);
        Piece {
            kind,
            color: color.filter(|_| of.colored),
            value: of.value,
        }
    }

    /// The sprites that draw `piece`, bottom first. A picture tile has none of its own.
    pub fn sprites(&self, piece: Piece) -> Vec<String> {
        let of = self.piece(piece.kind);
        let art = match &of.look.art {
            Some(art) => Some(art),
            None if piece.kind == Kind::TILE => None,
            None if of.colored => self.piece(Kind::GEM).look.art.as_ref(),
            None => Some(&of.name),
        };
        sprite_names(art, &of.look, piece.color, piece.value)
    }

    /// The sprites that draw `layer`, bottom first.
    pub fn layer_sprites(&self, layer: Layer) -> Vec<String> {
        let of = self.layer(layer.kind);
        sprite_names(
            of.look.art.as_ref().or(Some(&of.name)),
            &of.look,
            None,
            layer.hp,
        )
    }
}

fn sprite_names(art: Option<&String>, look: &Look, color: Option<Color>, hp: u8) -> Vec<String> {
    let color = color.unwrap_or(Color::Red).name();
    art.into_iter()
        .filter(|name| *name != "none")
        .chain(&look.badge)
        .map(|name| {
            name.replace("{color}", color)
                .replace("{hp}", &hp.to_string())
        })
        .collect()
}

/// Stores `item` and returns its place, counted from 1.
pub(crate) fn store<T>(
    list: &mut Vec<T>,
    known: Option<usize>,
    item: T,
    most: usize,
    what: &str,
) -> Result<u8, String> {
    match known {
        Some(index) => list[index] = item,
        None if list.len() < most => list.push(item),
        None => {
            return Err(format!(
                "a level's mods can declare at most {most} kinds of {what}"
            ));
        }
    }
    Ok(known.map_or(list.len(), |index| index + 1) as u8)
}

/// Whether `name` can be that of a piece, a layer or an action.
pub(crate) fn is_name(name: &str) -> bool {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_' || c == '-';
    name.len() <= 32
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(allowed)
}

pub(crate) fn not_a_name(name: &str) -> String {
    format!(
        "`{name}` cannot be a name: use up to 32 small letters, digits, `_` and `-`, starting with a letter"
    )
}

fn check_name(name: &str, taken_by: Option<&str>) -> Result<(), String> {
    if let Some(other) = taken_by {
        Err(format!("`{name}` is already the name of a {other}"))
    } else if Color::parse(name).is_some() {
        Err(format!("`{name}` is the name of a colour"))
    } else if !is_name(name) {
        Err(not_a_name(name))
    } else {
        Ok(())
    }
}
