//! The board on screen, in three parts that [`BoardView`] joins. None knows a mode by name.
//!
//! - [`painter`] draws a board from plain data, and needs no game.
//! - [`playback`] shows a move over time. [`timeline_builder`] turns the move's events into a
//!   [`timeline`], which says where each piece is at any moment and when [`effects`] start.
//! - [`input`] turns the pointer, keys and controller into moves, and draws the guides for them.

mod confetti;
mod effects;
mod input;
mod layout;
mod looks;
mod painter;
mod playback;
mod routes;
mod shown_scene;
mod sprite_shapes;
mod surface;
mod tiles;
mod timeline;
mod timeline_builder;
mod view;

use gridfall_core::{Progress, State, Status};

pub use confetti::Confetti;
pub use input::BoardInput;
pub use painter::BoardPainter;
pub use tiles::{TileShape, Tiles};
pub use view::BoardView;

use crate::audio::Cue;

/// The player's and the designer's settings for a [`BoardView`].
#[derive(Clone, Debug, PartialEq)]
pub struct ViewOptions {
    /// How fast moves play: 1 is normal.
    pub speed: f32,
    /// Leaves out particles, bounces, shaking and shimmer.
    pub reduced_motion: bool,
    /// Writes each picture tile's number on it.
    pub numbers: bool,
    /// Writes each cell's `x,y` in it.
    pub coordinates: bool,
    /// Stops before each wave until [`BoardView::step`].
    pub stepping: bool,
    /// The word above a bonus that counts down.
    pub bonus_label: String,
}

impl Default for ViewOptions {
    fn default() -> Self {
        Self {
            speed: 1.0,
            reduced_motion: false,
            numbers: false,
            coordinates: false,
            stepping: false,
            bonus_label: String::new(),
        }
    }
}

/// Something that the playback has just reached.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A sound to play now.
    Sound(Cue),
    /// A wave struck. A large one may deserve a [`call_out`](BoardView::call_out).
    Wave {
        /// 1 for a move's first wave.
        combo: u32,
        /// The pieces that it clears.
        cleared: u32,
    },
    /// A script said this: a key in the language file, or else the text itself.
    Said(String),
    /// A dead board is about to be shuffled.
    Shuffling,
    /// A piece reached the counter of the goal with this index.
    Collected(usize),
    /// The game is over, and all that led to it has been seen.
    Ended(Status),
}

/// The game's numbers as far as the playback has got, for the HUD.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shown {
    /// The score.
    pub score: i64,
    /// Each goal, counting only the pieces that have reached its counter.
    pub goals: Vec<Progress>,
    /// The moves made.
    pub moves_used: u32,
    /// The moves left, if there is a limit.
    pub moves_left: Option<u32>,
}

impl Shown {
    fn of(state: &State) -> Self {
        Self {
            score: state.score(),
            goals: state.goals().to_vec(),
            moves_used: state.moves_used(),
            moves_left: state.moves_left(),
        }
    }
}
