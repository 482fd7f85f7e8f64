//! A level as written, before it is checked.

use std::collections::BTreeMap;

use crate::{Cell, Color, Direction, Mechanic, Move, Params, mechanics::Swap};

/// A level with its names still as text. [`Game::new`](crate::Game::new) checks it.
///
/// Each field has the name of the level file's key. Start from `Setup::default()`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The mechanic's name.
    pub mode: String,
    /// Columns and rows, 2 to 16 each. By default the board's, or else the mechanic's.
    pub size: Option<(u32, u32)>,
    /// The number of colours, 2 to 8. By default the mechanic's.
    pub colors: Option<u32>,
    /// The colours themselves, where `colors` lists them. Unless it is empty, it takes the place
    /// of their number.
    pub chosen_colors: Vec<Color>,
    /// The move limit.
    pub moves: Option<u32>,
    /// The time limit, in seconds.
    pub time: Option<u32>,
    /// Whether gaps fill with new pieces, in mechanics that refill.
    pub refill: bool,
    /// Whether a dead board is shuffled, in mechanics that shuffle.
    pub shuffle: bool,
    /// Whether pieces slide diagonally into cells that nothing can fall into.
    pub diagonals: bool,
    /// Rows of tokens, top row first. By default every cell is `?`.
    pub board: Option<Vec<Vec<String>>>,
    /// The cells where new pieces enter. By default those where a flow starts.
    pub spawners: Option<Vec<Cell>>,
    /// Pieces fall out of the first cell of each pair and into the second.
    pub portals: Vec<(Cell, Cell)>,
    /// The cells where pieces that seek an exit leave. By default those where a flow ends.
    pub exits: Option<Vec<Cell>>,
    /// The way that pieces fall.
    pub gravity: Gravity,
    /// Each stands between two neighbours.
    pub walls: Vec<(Cell, Cell)>,
    /// The cells of each belt, in the order of travel.
    pub conveyors: Vec<Vec<Cell>>,
    /// What enters at the spawners.
    pub spawns: Vec<SpawnRule>,
    /// The boosters that the player has, each with its number of uses.
    pub boosters: BTreeMap<String, u32>,
    /// The steps that the first moves are led through.
    pub tutorial: Vec<TutorialStep>,
    /// What the player must do. The rules give the kinds their meaning.
    pub goals: Vec<Goal>,
    /// Up to three thresholds, for one, two and three stars. The rules say of what.
    pub stars: Vec<i64>,
    /// Free values for the scripts.
    pub params: Params,
}

impl Default for Setup {
    /// Match-3 without limits or goals.
    fn default() -> Self {
        Self {
            mode: Swap.name().to_owned(),
            size: None,
            colors: None,
            chosen_colors: Vec::new(),
            moves: None,
            time: None,
            refill: true,
            shuffle: true,
            diagonals: true,
            board: None,
            spawners: None,
            portals: Vec::new(),
            exits: None,
            gravity: Gravity::default(),
            walls: Vec::new(),
            conveyors: Vec::new(),
            spawns: Vec::new(),
            boosters: BTreeMap::new(),
            tutorial: Vec::new(),
            goals: Vec::new(),
            stars: Vec::new(),
            params: Params::new(),
        }
    }
}

impl Setup {
    /// Sets the board from rows of tokens that stand apart by white space. Blank lines are
    /// passed over.
    pub fn set_board(&mut self, text: &str) {
        let rows = text.lines().map(|row| {
            row.split_whitespace()
                .map(str::to_owned)
                .collect::<Vec<_>>()
        });
        self.board = Some(rows.filter(|row| !row.is_empty()).collect());
    }
}

/// A goal as written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Goal {
    /// Its kind, which a script declares.
    pub kind: String,
    /// Its other keys, such as `color` and `count`.
    pub keys: Params,
}

/// The way that pieces fall.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gravity {
    /// One way on the whole board.
    Board(Direction),
    /// A way for each cell, in rows from the top. Only a hole or a pipe can do without.
    Cells(Vec<Vec<Option<Direction>>>),
}

impl Default for Gravity {
    fn default() -> Self {
        Self::Board(Direction::Down)
    }
}

/// What enters at some spawners. Each piece comes from the first of these that has one to give:
/// a `queue`, a `piece`, the rules' own choice, `weights`, and the rules' spawn table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpawnRule {
    /// The spawners. By default all.
    pub at: Option<Vec<Cell>>,
    /// The first pieces to enter at each of them, in order.
    pub queue: Vec<String>,
    /// What is drawn from: pieces, each with its weight.
    pub weights: Vec<(String, u32)>,
    /// A piece that enters whenever the limits below allow it.
    pub piece: Option<String>,
    /// In how many of a hundred such cases it does. By default in all.
    pub chance: Option<u32>,
    /// The moves from the start to the first, and from each to the next.
    pub every: Option<u32>,
    /// With fewer than this on the board, `every` and `chance` do not hold one back.
    pub least: Option<u32>,
    /// The most on the board at once.
    pub most: Option<u32>,
    /// The most that enter in one game.
    pub total: Option<u32>,
}

/// One step of a tutorial. It lasts for one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TutorialStep {
    /// The line that it says.
    pub text: String,
    /// The cells that it lights, besides those of its move.
    pub cells: Vec<Cell>,
    /// The only move that it allows. Without one, or if that is not legal, it allows any.
    pub only_move: Option<Move>,
}
