//! The `gridfall` program.

// A double click opens no console. `cli::windows` finds the terminal, where there is one.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    gridfall::main(gridfall_core::Mechanics::stock())
}
