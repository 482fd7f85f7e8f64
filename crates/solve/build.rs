//! Builds in the stock mods' `generate.toml` files, for callers that have no data folder.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("set by cargo"));
    let mut entries = Vec::new();
    for folder in fs::read_dir(package.join("../../scripts"))? {
        let folder = folder?;
        let (name, path) = (folder.file_name(), folder.path().join("generate.toml"));
        if path.is_file() {
            entries.push(format!("({name:?}, include_str!({path:?}))"));
        }
    }
    entries.sort();
    // Watching `scripts/` would compile this crate again after an edit to any script. The
    // compiler watches the files that are listed; after adding one, touch this file.
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("set by cargo"));
    fs::write(
        out.join("blockers.rs"),
        format!("&[{}]", entries.join(", ")),
    )
}
