//! Copies the stock files for the program to build in, and rebuilds when one changes.
//!
//! It writes no absolute path, so a checkout that is copied with its build output uses its own files.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The workspace, from the package's folder, in which this runs.
const ROOT: &str = "../..";

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("set by cargo"));
    let mut table = String::from("&[\n");
    for folder in ["assets", "levels", "scripts"] {
        // Cargo watches a whole folder, so new and deleted files count too.
        println!("cargo::rerun-if-changed={ROOT}/{folder}");
        copy(folder, &out, &mut table)?;
    }
    table.push(']');
    fs::write(out.join("stock.rs"), table)
}

fn copy(folder: &str, out: &Path, table: &mut String) -> io::Result<()> {
    let path = Path::new(ROOT).join(folder);
    if !path.is_dir() {
        return Ok(());
    }
    fs::create_dir_all(out.join(folder))?;
    let mut entries = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(['.', '#']) || name.ends_with('~') {
            continue;
        }
        let key = format!("{folder}/{name}");
        if entry.path().is_dir() {
            copy(&key, out, table)?;
        } else {
            fs::write(out.join(&key), fs::read(entry.path())?)?;
            let _ = writeln!(table, "    ({key:?}, include_bytes!({key:?})),");
        }
    }
    Ok(())
}
