//! Mods, packs and themes on their way from one person to another.
//!
//! A [`Bundle`] holds them in memory, whether it was read from a zip, a folder or the data folder.
//! Installing one leaves a receipt for each of its parts, which tells later on which files are
//! still as they came and which the user has changed.
//!
//! This crate is internal. It is public only for the rest of the program, and promises nothing.
#![doc(hidden)]

mod archive;
mod bundle;
mod export;
mod folder;
mod install;
mod inventory;
mod listing;
mod moves;
mod named;
mod own;
mod part;
mod pasted;
mod receipt;
mod sorting;
mod uninstall;

pub use bundle::Bundle;
pub use export::{Export, Program};
pub use install::{Check, Installed, install};
pub use inventory::{Entry, inventory};
pub use own::needed_mods;
pub use part::{Kind, Part};
use receipt::Receipt;
pub use uninstall::{Uninstalled, uninstall};
