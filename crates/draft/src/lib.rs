//! A level file as it is edited. Nothing here draws.
//!
//! The text is the truth. A [`Draft`] makes each edit in the text, changing as little of it as it
//! can, and then reads the level from that text again. Keys are edited by their [`KeyPath`], and
//! the board as a [`Layout`], with [`Brush`]es. A [`CheckJob`] finds the faults and what the mods
//! [`Offer`], and a [`SaveJob`] brings the file and the draft into step. Both are for another thread.
//!
//! This crate is internal. It is public only for the rest of the program, and promises nothing.
#![doc(hidden)]

mod brush;
mod check;
mod document;
mod draft;
mod file;
mod history;
mod layout;
mod new;
mod offer;
mod shelves;
mod stroke;

pub use brush::Brush;
pub use check::{CheckJob, Checked, DraftFault};
pub use document::{Document, KeyPath};
pub use draft::{Draft, Synced};
pub use file::{Content, SaveJob, Saved};
pub use gridfall_rules::GoalKey;
pub use layout::{Area, Axis, Layout};
pub use new::{TEMPLATE, blank_level_text, modes, new_id, new_level, new_level_text};
pub use offer::Offer;
pub use shelves::Shelf;
pub use stroke::{Stroke, Symmetry};
pub use toml_edit::{self, Value};
