//! Themes and pictures, checked and decoded off the frame loop.

mod file;
mod manifest;
mod picture;
mod puzzle;
mod theme;

pub use file::{ArtError, ArtFile};
pub use manifest::Palette;
pub use picture::Picture;
pub use theme::{Theme, ThemeFiles};
