//! `gridfall.com`, which runs the `.exe` beside it and waits for it.
//!
//! `gridfall.exe` is marked as a window program, so that a double click opens no console. A prompt
//! neither waits for such a program nor learns its exit status. But for the word `gridfall` it
//! tries `.com` before `.exe`, and this one is a console program.

use std::env;
use std::process::{Command, exit};

#[link(name = "kernel32")]
unsafe extern "system" {
    fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
}

/// The game gets Ctrl-C too, and the prompt must not come back before it has tidied up.
extern "system" fn keep_waiting(_event: u32) -> i32 {
    1
}

fn main() {
    // SAFETY: the handler has the signature that Windows asks for, and does nothing.
    unsafe { SetConsoleCtrlHandler(keep_waiting, 1) };
    let program = env::current_exe().unwrap_or_default().with_extension("exe");
    match Command::new(&program).args(env::args_os().skip(1)).status() {
        Ok(status) => exit(status.code().unwrap_or(1)),
        Err(error) => {
            eprintln!("error: cannot run {}: {error}", program.display());
            exit(1)
        }
    }
}
