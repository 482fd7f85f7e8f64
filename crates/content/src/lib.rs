//! Levels, packs, pictures, data folders, the watcher and diagnostics.
//!
//! [`Data`] is a snapshot of the files. It loads a [`Level`], which starts games:
//!
//! ```
//! use gridfall_content::Data;
//!
//! let level = Data::stock().level_from_text("example.toml", "size = [6, 6]\nmoves = 12")?;
//! let game = level.game(7)?;
//! assert_eq!(game.state().moves_left(), Some(12));
//! # Ok::<(), gridfall_content::Diagnostics>(())
//! ```

mod achievements;
mod assets;
mod data;
mod diagnostic;
mod document;
mod folder;
mod help;
mod journey;
mod level;
pub mod limits;
mod mods;
mod names;
mod pack;
mod picture;
mod scenery;
mod standalone;
mod syntax;
mod text;
mod unread;
mod watch;
mod write;

#[doc(hidden)]
pub use achievements::AchievementScript;
pub use assets::{Assets, DEFAULT_THEME};
pub use data::{Data, File, is_data_file, is_litter, stock_files};
#[doc(hidden)]
pub use data::{is_later_mod, is_sound_file};
pub use diagnostic::{Diagnostic, Diagnostics, Location, Severity, is_control_code};
#[doc(hidden)]
pub use folder::{folder_entries, read_folder};
pub use gridfall_core::closest;
pub use help::{HelpLine, HelpPage};
#[doc(hidden)]
pub use journey::{Chapter, Journey, Reward, WrittenName};
pub use level::{
    Edit, Level, LevelFile, LevelId, LevelIdentity, PictureSpec, TileShape, edit_level,
    is_level_name, level_keys_table, level_schema, level_toml,
};
#[doc(hidden)]
pub use level::{FileToEdit, Written, level_keys};
#[doc(hidden)]
pub use level::{KeyInfo, ValueShape, described_level_keys, is_file_key};
#[doc(hidden)]
pub use mods::{AddOn, Declarations, Parameter, mod_around, name_without_download_marks};
pub use mods::{Mod, ModTest};
#[doc(hidden)]
pub use names::{join_path, why_unportable};
pub use pack::{LevelEntry, Pack, natural_order, title};
pub use picture::Picture;
#[doc(hidden)]
pub use scenery::Scenery;
#[doc(hidden)]
pub use standalone::Standalone;
pub use text::Source;
pub use watch::{Change, WatchMode, Watcher};
pub use write::{check_writable, stop_writing, write_atomic, write_new, write_together};
