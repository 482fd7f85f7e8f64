//! The canvas, the art and the board view, without a display.

mod art;
mod canvas;
#[cfg(target_os = "linux")]
mod desktop;
mod draft;
mod input;
mod looks;
mod pacing;
mod playback;
mod rig;
mod rules;
mod scripted;
mod sound;
mod terrain;
mod window;
