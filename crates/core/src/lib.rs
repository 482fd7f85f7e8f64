//! Boards, matching, gravity, mechanics and events: Gridfall's model.
//!
//! A move is a pure step. [`Game::play`] resolves the whole cascade and returns the
//! [`Event`]s that a screen plays back; [`Game::play_without_rollback`] does the same
//! without events, for bots.
//!
//! A [`Mechanic`] says what a move is, and [`Rules`] say what it is worth. This
//! crate has no files, clock or threads.
//!
//! ```
//! use gridfall_core::{Fault, Game, Mechanics, Rules, Setup, Table, Wave};
//!
//! struct OnePointEach;
//!
//! impl Rules for OnePointEach {
//!     fn fork(&self) -> Box<dyn Rules> {
//!         Box::new(OnePointEach)
//!     }
//!
//!     fn score(&mut self, _: &mut Table, wave: &Wave) -> Result<i64, Fault> {
//!         Ok(wave.cleared.into())
//!     }
//! }
//!
//! let mut game = Game::new(&Setup::default(), Box::new(OnePointEach), &Mechanics::stock(), 7)
//!     .expect("the default level can be dealt");
//! let first = game.state().legal_moves().get(0).expect("a dealt board has a move");
//! game.play(&first).expect("the move is legal");
//! assert!(game.state().score() >= 3);
//! ```

mod action;
mod areas;
mod arrange;
mod board;
mod board_data;
mod boosters;
mod cascade;
mod catalog;
mod cell;
mod cell_set;
mod checkpoint;
mod clock;
mod event;
mod fault;
mod fingerprint;
mod frame;
mod game;
mod gravity;
mod lanes;
mod legality;
mod level_matching;
mod matching;
mod mechanic;
mod mechanics;
mod move_list;
mod moves;
mod packing;
mod piece;
mod piece_type;
mod placing;
mod reach;
mod reads;
mod rng;
mod rules;
mod scene;
mod setup;
mod snapshot;
mod spawning;
mod spec;
mod state;
mod suggest;
mod table;
mod terrain;
mod token;
mod turn;
mod tutorial;
mod value;
mod wave;

#[doc(hidden)]
pub use action::{ActionType, Control};
pub use board::Board;
#[doc(hidden)]
pub use board_data::BoardData;
#[doc(hidden)]
pub use catalog::Answers;
pub use catalog::{Catalog, GoalInfo, Hud, ModeType, Shape, StarMeasure};
pub use cell::{Cell, Direction, MAX_SIDE, ParseError};
pub use cell_set::{CellSet, Cells};
#[doc(hidden)]
pub use checkpoint::Checkpoint;
pub use event::{Cause, Event, Route, Spot};
#[doc(hidden)]
pub use fault::panic_text;
pub use fault::{Fault, MoveError, Place};
pub use game::Game;
pub use matching::Match;
pub use mechanic::{Defaults, Mechanic, Mechanics};
pub use move_list::Moves;
pub use moves::{Gesture, Input, Move};
#[doc(hidden)]
pub use packing::{CellChange, Packer};
pub use piece::{Color, Kind, Layer, LayerKind, Piece, Side};
pub use piece_type::{LayerType, Look, PieceType, Trigger, Triggers};
#[doc(hidden)]
pub use reads::Counts;
pub use rng::Rng;
pub use rules::{Finale, Moment, Pair, Rules, SCRIPT_STACK, Subject, Wave};
#[doc(hidden)]
pub use scene::{ActionView, Appearance, Ghost, Icon, Scene, Tint, Widget, WidgetValue};
pub use setup::{Goal, Gravity, Setup, SpawnRule, TutorialStep};
pub use snapshot::Snapshot;
pub use state::{Ending, Progress, State, Status};
pub use suggest::{closest, did_you_mean, is_slip_for};
#[doc(hidden)]
pub use suggest::{suggest, suggest_or_list};
#[doc(hidden)]
pub use table::Renewal;
pub use table::Table;
#[doc(hidden)]
pub use terrain::{Passage, Terrain};
pub use token::Token;
pub use value::{Params, Value};
