//! The game as the player meets it: the screens, and the frame loop that runs them.
//!
//! Each menu, dialog and the play screen is a `Screen`. The `App` keeps those that are open and
//! knows no window: it takes events and time, and draws on a canvas. [`run`] runs it in a window,
//! and [`render_still`] draws one frame of it without a display.
//!
//! This crate is internal. It is public only for the rest of the program, and promises nothing.
#![doc(hidden)]

mod app;
mod dialogs;
mod difficulty;
mod editor;
mod introduction;
mod launch;
mod menus;
mod play;
mod screen;
mod shared;
mod speaker;
mod still;
#[cfg(test)]
mod tests;
mod window;

pub use launch::Launch;
pub use shared::{LogEntry, load_sounds, load_theme, theme_warnings};
pub use still::render_still;
pub use window::{Opening, PlayOptions, run};
