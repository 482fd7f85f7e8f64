//! The story of a move, for a screen to play back.

use std::sync::Arc;

use crate::{Cell, CellSet, Color, Layer, Piece, Progress, Scene, Side, Status};

/// One thing that happened. [`Board::apply`](crate::Board::apply) on a move's events, in
/// order, turns the old board into the new one.
///
/// A wave runs: `Wave`; then `Matched`, `Blasted`, `Damaged` and `LayerChanged` as the hits
/// spread; `Cleared`; `Created`; `Scored`; `Goals`; and last `Fell`, `Spawned` and `Moved`.
/// Scripts may add `Changed`, `Moved`, `Scored`, `Said`, `Sound`, `Beat` and `Flew` at any point.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The piece at `from` was dragged to `to`, and the two changed places.
    Swapped {
        /// The cell dragged from.
        from: Cell,
        /// The cell dragged to.
        to: Cell,
    },
    /// Pieces moved all at once: tiles slid, columns closed, or a script shifted a line.
    Moved {
        /// Each piece's old and new cell.
        moves: Vec<(Cell, Cell)>,
    },
    /// A wave began.
    Wave {
        /// 1 for a move's first wave.
        combo: u32,
    },
    /// A match was found.
    Matched {
        /// Its cells.
        cells: CellSet,
        /// Its colour.
        color: Color,
        /// The cell where a special made from it appears.
        cell: Cell,
    },
    /// A blast went off.
    Blasted {
        /// Its centre.
        from: Cell,
        /// The cells that it reached.
        cells: CellSet,
        /// The name of its visual effect.
        effect: Arc<str>,
    },
    /// A piece lost a hit point and stayed.
    Damaged {
        /// Where.
        cell: Cell,
        /// The piece as it now is.
        piece: Piece,
    },
    /// A layer was hit, removed or laid.
    LayerChanged {
        /// Where.
        cell: Cell,
        /// Under or over the piece.
        side: Side,
        /// What is there now in place of the top one. `None` uncovers any beneath it.
        layer: Option<Layer>,
    },
    /// A layer was laid on another, or one under another changed.
    Stacked {
        /// Where.
        cell: Cell,
        /// Under or over the piece.
        side: Side,
        /// All that are there now, bottom first.
        layers: Vec<Layer>,
    },
    /// The conveyors moved their pieces on.
    Conveyed {
        /// Each piece's old and new cell.
        moves: Vec<(Cell, Cell)>,
    },
    /// A piece left the board. After a tap, these come in order outward from it.
    Cleared {
        /// Where it was.
        cell: Cell,
        /// What it was.
        piece: Piece,
        /// Why it went.
        cause: Cause,
        /// Its share of the wave's score, if the rules show one for each piece.
        points: Option<i64>,
    },
    /// A special appeared where a match was.
    Created {
        /// Where.
        cell: Cell,
        /// What.
        piece: Piece,
    },
    /// A script put, altered or took away a piece.
    Changed {
        /// Where.
        cell: Cell,
        /// What is there now.
        piece: Option<Piece>,
    },
    /// A piece moved under gravity. One piece may fall several times in a wave.
    Fell {
        /// Where it was.
        from: Cell,
        /// Where it stopped.
        to: Cell,
        /// How it got there.
        route: Route,
    },
    /// A new piece came in at `entry`, and fell straight on to `cell` in the direction of its flow.
    Spawned {
        /// The spawner.
        entry: Cell,
        /// Where it stopped.
        cell: Cell,
        /// What it is.
        piece: Piece,
    },
    /// The score changed.
    Scored {
        /// By how much.
        points: i64,
        /// Where to show it, if anywhere in particular.
        cell: Option<Cell>,
    },
    /// The goals' progress changed.
    Goals {
        /// One for each goal.
        progress: Vec<Progress>,
    },
    /// The moves or the time left changed, other than by the cost of the move.
    Limits {
        /// The moves now left.
        moves_left: Option<u32>,
        /// The milliseconds now left.
        time_left: Option<u64>,
    },
    /// A dead board was shuffled.
    Shuffled {
        /// Each piece's old and new cell.
        moves: Vec<(Cell, Cell)>,
    },
    /// A script has something to tell the player.
    Said {
        /// A key in the language file, or else the text itself.
        text: Arc<str>,
    },
    /// A script played a sound.
    Sound {
        /// The sound's name.
        name: Arc<str>,
    },
    /// A bonus counts down while leftover pieces burst one by one. It is only a show: the
    /// pieces stay on the board, and a `Scored` pays the bonus.
    Countdown {
        /// The bonus before the first burst.
        start: i64,
        /// Each piece, and the bonus that is left once it has burst.
        steps: Vec<(Cell, i64)>,
    },
    /// What a script did before this is shown to its end before what it did after.
    Beat {
        /// A pause between the two.
        milliseconds: u32,
    },
    /// A sprite flew across the screen. It is only a show.
    Flew {
        /// What is drawn, bottom first.
        sprites: Vec<String>,
        /// Where it started.
        from: Spot,
        /// Where it landed.
        to: Spot,
    },
    /// The turn passed to the opponent, or back to the player. The opponent's waves have their
    /// own combo, and bring the player no points and no progress.
    Turn {
        /// Whether it is now the opponent's.
        opponent: bool,
    },
    /// What the rules show of the position that the events so far have led to.
    #[doc(hidden)]
    Scene(Arc<Scene>),
    /// The game ended.
    Ended {
        /// How.
        status: Status,
    },
}

/// One end of a sprite's flight.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spot {
    /// A cell of the board.
    Cell(Cell),
    /// The widget with this name.
    Widget(Arc<str>),
    /// The counter of the goal with this index.
    Goal(usize),
}

/// Why a piece was hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// It was in a match, or in a group that was tapped.
    #[default]
    Match,
    /// A blast reached it.
    Blast,
    /// It was next to a match.
    Near,
    /// It reached an exit.
    Exit,
}

impl Cause {
    /// The word that scripts and JSON use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Match => "match",
            Self::Blast => "blast",
            Self::Near => "near",
            Self::Exit => "exit",
        }
    }
}

/// The way that a piece fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Route {
    /// Straight along the flow, through any holes.
    Drop,
    /// One step along the flow and to the side.
    Slide,
    /// Out through the bottom of one cell and in through the top of the other.
    Portal,
    /// Through a pipe.
    Pipe,
}
