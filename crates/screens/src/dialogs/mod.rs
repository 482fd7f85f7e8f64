//! The dialogs that can open over any page.

mod confirm;
pub(crate) mod form;
mod help;
mod installing;
mod keys;
mod messages;
mod settings;
mod tools;
mod unfinished;

pub(crate) use confirm::Confirm;
pub(crate) use help::Help;
pub(crate) use installing::Installing;
pub(crate) use messages::{CannotOpen, Message};
pub(crate) use settings::SettingsDialog;
pub(crate) use tools::ToolsDialog;
pub(crate) use unfinished::{Unfinished, choose_level};
