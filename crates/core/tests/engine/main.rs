//! Tests of the core, under small rules written in Rust.

mod boards;
mod collapse;
mod gravity;
mod mode_names;
mod model;
mod model_terrain;
mod properties;
mod setup;
mod slide;
mod support;
mod swap;
mod text;
