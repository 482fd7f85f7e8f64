//! Renderer, animation, audio and input.
//!
//! This crate reads no files: themes and sounds are handed in as bytes. Every position and size is
//! in pixels of the picture being drawn, whatever the screen's density.
//!
//! A [`Canvas`] records a frame. A [`Window`] shows it, or it is read back without any display:
//!
//! ```
//! use gridfall_sdl::{Canvas, Panel, Rgba, TextStyle, Theme};
//!
//! let mut canvas = Canvas::new(200, 100, &Theme::default());
//! canvas.clear(Rgba::BLACK);
//! let area = canvas.bounds().inset(10.0);
//! canvas.panel(area, &Panel::new(Rgba::rgb(40, 60, 160), 12.0));
//! canvas.text("Hello", area, &TextStyle::new(32.0, Rgba::WHITE).bold().centered());
//! assert_eq!(canvas.to_rgba().len(), 200 * 100 * 4);
//! ```

mod art;
mod audio;
mod bitmap;
mod board;
mod canvas;
mod color;
pub mod ease;
mod geometry;
mod render;
mod window;

pub use art::{ArtError, ArtFile, Palette, Picture, Theme, ThemeFiles};
pub use audio::{Audio, Cue, Sounds};
#[doc(hidden)]
pub use board::BoardPainter;
pub use board::{BoardInput, BoardView, Confetti, Notice, Shown, TileShape, Tiles, ViewOptions};
pub use canvas::{Align, Canvas, Paint, Panel, TextStyle};
#[doc(hidden)]
pub use canvas::{Cluster, TextLayout};
pub use color::Rgba;
pub use geometry::{Rect, Vec2, vec2};
#[doc(hidden)]
pub use window::{Clipboard, TextEvent};
pub use window::{
    InputEvent, Key, Modifiers, MouseButton, PadButton, Waker, Window, WindowError, WindowOptions,
};
