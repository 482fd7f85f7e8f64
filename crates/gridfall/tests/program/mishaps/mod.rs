//! The machine around the program: pipes, signals, terminals, permissions and limits.

mod limits;
mod signals;
mod terminal;
mod text;
mod writing;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use crate::sandbox::Sandbox;

/// A level that bots finish at once, and win about half of the time.
const LEVEL: &str = "size = [5, 5]\nmoves = 4\ngoals = [{ kind = 'score', count = 400 }]\n";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// The paths of all the files below `folder`, hidden ones included.
fn files_in(folder: &Path) -> BTreeSet<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let below = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().unwrap();
        match entry.path().is_dir() {
            true => (files_in(&entry.path()).iter())
                .map(|file| format!("{name}/{file}"))
                .collect(),
            false => vec![name],
        }
    };
    entries.flat_map(below).collect()
}

/// The program with the arguments in `line`, started by a shell that first runs `setup`.
fn after(setup: &str, sandbox: &Sandbox, line: &str) -> Command {
    let (program, mut shell) = (sandbox.command(&words(line)), Command::new("bash"));
    shell.args(["-c", &format!("{setup}; exec \"$@\""), "bash"]);
    shell.arg(program.get_program()).args(program.get_args());
    for (name, value) in program.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell.current_dir(sandbox.path(""));
    shell
}
