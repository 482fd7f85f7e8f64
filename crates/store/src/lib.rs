//! The player's own files: settings, progress, unfinished games and replays.
//!
//! These are the stored formats, and the [`Store`] that keeps them. It knows no game in hand.
//!
//! This crate is internal. It is public only for the rest of the program, and promises nothing.
#![doc(hidden)]

mod boosters;
mod conduct;
mod days;
mod deal;
mod folders;
mod format;
mod games;
mod identity;
mod inputs_file;
mod notice;
mod progress;
mod recording;
mod replay;
mod settings;
mod store;
mod trophies;
mod writer;

pub use boosters::BoostersFile;
pub use conduct::{Aids, Conduct};
pub use days::Days;
pub use deal::Deal;
pub use folders::Folders;
pub use format::{Stored, Unreadable, to_json};
pub use games::SavedGame;
pub use identity::find_level;
pub use notice::{StoreNotice, Wake};
pub use progress::{ProgressFile, Record};
pub use recording::{Fingerprint, Recording};
pub use replay::Replay;
pub use settings::{Settings, SettingsFile};
pub use store::Store;
