//! Builds in the stock mods' `generate.toml` files, for callers that have no data folder.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut entries = Vec::new();
    for folder in fs::read_dir("../../scripts")? {
        let folder = folder?;
        let (name, path) = (folder.file_name(), folder.path().join("generate.toml"));
        if path.is_file() {
            println!("cargo::rerun-if-changed={}", path.display());
            entries.push(format!("({name:?}, {:?})", fs::read_to_string(path)?));
        }
    }
    entries.sort();
    // Watching `scripts/` would compile this crate again after an edit to any script. So only
    // the files that were found are watched; after adding one, touch this file.
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("set by cargo"));
    fs::write(
        out.join("blockers.rs"),
        format!("&[{}]", entries.join(", ")),
    )
}
