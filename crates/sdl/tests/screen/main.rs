//! The canvas, the art and the board view, without a display.

mod art;
mod canvas;
mod draft;
mod input;
mod playback;
mod rig;
mod rules;
mod window;
