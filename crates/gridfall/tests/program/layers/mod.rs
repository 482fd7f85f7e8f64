//! The program's modules point one way: no circle of imports among siblings, at any depth.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use imports::Modules;

/// The engine's crates, which are each one layer. Every other crate is part of the program.
const ENGINE: [&str; 6] = ["content", "core", "picture", "rules", "sdl", "solve"];

/// Each import that lies on a circle among siblings, with a path that causes it.
fn circular_imports(source_folder: &Path) -> Vec<String> {
    let mut edges = BTreeMap::new();
    for (user, used, path) in Modules::read(source_folder).imports() {
        let shared = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
        if shared < user.len().min(used.len()) {
            let [from, to] = [&user, &used].map(|module| module[..=shared].join("::"));
            let cause = format!("{} names {}", user.join("::"), path.join("::"));
            edges.entry((from, to)).or_insert(cause);
        }
    }
    let leads = |start: &String, end: &String| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(at) = open.pop() {
            let next = edges.keys().filter(|(from, _)| from == at);
            open.extend(next.map(|(_, to)| to).filter(|&to| seen.insert(to)));
        }
        seen.contains(end)
    };
    (edges.iter())
        .filter(|((from, to), _)| leads(to, from))
        .map(|((from, to), cause)| format!("{from} -> {to}: {cause}"))
        .collect()
}

#[test]
fn no_sibling_modules_of_the_program_import_each_other() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut circles = BTreeMap::new();
    for folder in crates.read_dir().unwrap().map(Result::unwrap) {
        let name = folder.file_name().into_string().unwrap();
        if !ENGINE.contains(&&*name) && folder.path().join("Cargo.toml").exists() {
            circles.insert(name, circular_imports(&folder.path().join("src")));
        }
    }
    assert!(circles.contains_key("gridfall"));
    circles.retain(|_, imports| !imports.is_empty());
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let found = |source: &str| {
        let folder = tempfile::tempdir().unwrap();
        let lib = format!("mod a; {source}");
        std::fs::write(folder.path().join("lib.rs"), lib).unwrap();
        std::fs::write(folder.path().join("a.rs"), "use crate::b::B; struct A;").unwrap();
        circular_imports(folder.path()).len()
    };
    for (source, imports) in [
        ("mod b { struct B; }", 0),
        (
            "mod b { /* crate::a::A */ const B: &str = \"super::a\"; }",
            0,
        ),
        ("mod b { #[cfg(test)] mod tests { use crate::a::A; } }", 0),
        ("mod b { use super::*; fn f(a: u8) {} }", 0),
        ("mod b { use crate::a::A; }", 2),
        ("mod b { use super::{c, a::{self}}; } mod c {}", 2),
        ("mod b { fn f() { print!(\"{}\", crate::a::A); } }", 2),
        ("mod b { mod deep { use super::super::a as other; } }", 2),
        ("pub use a::A as Z; mod b { use crate::Z; }", 2),
        ("use a::*; mod b { use super::*; fn f(_: A) {} }", 2),
        ("mod b { use crate::c; } mod c { use crate::a; }", 3),
        (
            "mod b { mod x { use super::y; } mod y { use crate::b::x; } }",
            2,
        ),
    ] {
        assert_eq!(found(source), imports, "{source}");
    }
}
