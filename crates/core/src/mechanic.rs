//! The seam to a kind of game: what a move is and how the board settles.

use std::{fmt, sync::Arc};

use crate::{
    Board, CellSet, Direction, Fault, Gesture, Move, Moves, Rules, Table,
    mechanics::{Collapse, Slide, Swap},
};

/// What a level of some mode gets for the keys that it leaves out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defaults {
    /// The mods, in order.
    pub rules: Vec<String>,
    /// Columns and rows.
    pub size: (u8, u8),
    /// The number of colours.
    pub colors: u8,
    /// The token in each cell of a board that is not written. By default it is `?`.
    pub fill: Option<String>,
}

impl Defaults {
    /// Five colours on a square board of `side` cells, under the mod `rules`.
    pub fn new(rules: &str, side: u8) -> Self {
        Self {
            rules: vec![rules.to_owned()],
            size: (side, side),
            colors: 5,
            fill: None,
        }
    }
}

/// A kind of game. Hints, bots, undo and replays work on any mechanic unchanged.
#[allow(unused_variables)]
pub trait Mechanic: Send + Sync {
    /// The `mode` that levels give.
    fn name(&self) -> &str;

    /// How the player makes a move.
    fn gesture(&self) -> Gesture;

    /// What a level gets for the keys that it leaves out.
    fn defaults(&self) -> Defaults;

    /// Lists the legal moves into the empty `moves`.
    fn list_moves(
        &self,
        table: &mut Table,
        rules: &mut dyn Rules,
        moves: &mut Moves,
    ) -> Result<(), Fault>;

    /// Makes a legal move. The board settles afterwards.
    fn play(&self, table: &mut Table, rules: &mut dyn Rules, made: &Move) -> Result<(), Fault>;

    /// Whether a move that fits the gesture, but is not listed, is legal all the same, as a
    /// tap on another cell of a listed group is.
    fn allows(&self, table: &mut Table, rules: &mut dyn Rules, made: &Move) -> Result<bool, Fault> {
        Ok(false)
    }

    /// Why a move is not legal.
    fn refusal(&self, table: &Table, made: &Move) -> &'static str {
        "the rules do not allow it"
    }

    /// How many moves a legal move counts as.
    fn cost(&self, board: &Board, made: &Move) -> u32 {
        1
    }

    /// Whether runs of three and the catalog's shapes clear by themselves.
    fn finds_matches(&self) -> bool {
        false
    }

    /// Checks the written board and completes it. The pieces in `open` have no colour yet.
    fn deal(&self, table: &mut Table, rules: &mut dyn Rules, open: CellSet) -> Result<(), Fault> {
        table.deal(self, rules, open)
    }

    /// Closes the gaps that a wave left.
    fn fall(&self, table: &mut Table, rules: &mut dyn Rules) -> Result<(), Fault> {
        table.fall(rules, table.setup().refill)
    }

    /// Whether a dead board is shuffled, if the level allows it.
    fn shuffles(&self) -> bool {
        false
    }

    /// Whether it is plain to see that no shuffle of the movable coloured pieces can give a move.
    #[doc(hidden)]
    fn is_beyond_shuffling(&self, table: &Table) -> bool {
        false
    }

    /// The move that an arrow key makes, in a game where it makes one.
    fn arrow(&self, board: &Board, direction: Direction) -> Option<Move> {
        None
    }

    /// A line on how to play, for the help pages: the text itself, or its key in the language
    /// files. It is shown beside the sprite `card-NAME`.
    fn help_line(&self) -> Option<&str> {
        None
    }

    /// The level file that `gridfall new level` starts from. `"{title}"` stands for its name.
    fn level_template(&self) -> Option<&str> {
        None
    }

    /// The level keys that have no effect in this mode, so that `gridfall check` can warn of
    /// them. `shuffle` follows from [`shuffles`](Self::shuffles), and need not be listed.
    fn ignored_keys(&self) -> &[&str] {
        &[]
    }

    /// Whether a picture alone makes a level of it. The last such mechanic to be registered is
    /// the mode of a picture file, and of a level that has an `image` and no `mode`.
    fn plays_pictures(&self) -> bool {
        false
    }
}

/// The mechanics that levels can name.
#[derive(Clone, Default)]
pub struct Mechanics(Vec<Arc<dyn Mechanic>>);

impl Mechanics {
    /// `swap`, `collapse` and `slide`.
    pub fn stock() -> Self {
        let mut mechanics = Self::default();
        mechanics.register(Swap);
        mechanics.register(Collapse);
        mechanics.register(Slide);
        mechanics
    }

    /// Adds `mechanic`, in place of any with its name.
    pub fn register(&mut self, mechanic: impl Mechanic + 'static) {
        self.0.retain(|other| other.name() != mechanic.name());
        self.0.push(Arc::new(mechanic));
    }

    /// The mechanic called `name`, in either case.
    pub fn get(&self, name: &str) -> Option<&Arc<dyn Mechanic>> {
        self.0
            .iter()
            .find(|mechanic| mechanic.name().eq_ignore_ascii_case(name))
    }

    /// Each mechanic, in the order of registering.
    #[doc(hidden)]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Arc<dyn Mechanic>> {
        self.0.iter()
    }

    /// The name of each mechanic.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|mechanic| mechanic.name())
    }
}

impl fmt::Debug for Mechanics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}
