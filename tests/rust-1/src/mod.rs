//! FROZEN: a program against the crates of 54d52b0. See ../README.md.

// A later release may deprecate an item, and a later Clippy may have new opinions.
#![allow(deprecated, clippy::all)]

mod bots;
mod canvas;
mod exhaustive;
mod files;
mod games;
mod mechanic;
mod rules;

/// What such a program's `main` would be.
#[allow(dead_code)]
fn main() -> std::process::ExitCode {
    gridfall::main(mechanic::mechanics())
}
