//! A level as written, before it is checked.

use crate::{Cell, Mechanic, Params, mechanics::Swap};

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
    /// The cells where new pieces enter. By default the top cell of each column.
    pub spawners: Option<Vec<Cell>>,
    /// Pieces fall out of the first cell of each pair and into the second.
    pub portals: Vec<(Cell, Cell)>,
    /// The cells where pieces that seek an exit leave. By default each column's bottom cell.
    pub exits: Option<Vec<Cell>>,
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
            moves: None,
            time: None,
            refill: true,
            shuffle: true,
            diagonals: true,
            board: None,
            spawners: None,
            portals: Vec::new(),
            exits: None,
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
