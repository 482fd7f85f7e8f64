//! The real program, run as a user runs it.

mod bots;
mod check;
mod dependencies;
#[cfg(target_os = "linux")]
mod desktop;
mod elements;
mod example_mods;
mod export;
mod fairness;
mod format_1;
#[cfg(target_os = "linux")]
mod install_script;
mod layers;
#[cfg(target_os = "linux")]
mod mishaps;
mod mod_tests;
mod modding;
mod models;
mod new;
mod new_moves;
mod peoples_files;
mod puzzles;
mod reasons;
mod render;
mod replay;
mod run;
#[path = "../../../../tests/rust-1/src/mod.rs"]
mod rust_1;
mod sandbox;
mod scripted_games;
mod shared_files;
mod sharing;
mod shipped_levels;
mod skill;
mod soak;
mod solve;
mod usage;
#[cfg(target_os = "linux")]
mod window;
