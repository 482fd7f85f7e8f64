//! No code asks for a mode by its name, outside that mode's own files.

use std::fs;
use std::path::{Path, PathBuf};

use gridfall_core::Mechanics;

/// A line with one of these has the word for a style, a sound, a gesture or a route, not for a mode.
const OTHER_MEANINGS: [&str; 6] = [
    "\"hidden\"",
    "Cue::",
    "sound",
    "SOUND",
    "Self::Swap =>",
    "Route::",
];

fn sources(folder: &Path, found: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = path.file_stem().unwrap().to_string_lossy();
        if name.starts_with("test") || name == "benches" {
            continue;
        } else if path.is_dir() {
            sources(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
}

#[test]
fn only_a_mode_s_own_files_spell_its_name() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let (mut files, mut found) = (Vec::new(), Vec::new());
    sources(crates, &mut files);
    assert!(files.len() > 100);
    for file in &files {
        let text = fs::read_to_string(file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let path = file.strip_prefix(crates).unwrap();
        for mode in Mechanics::stock().names() {
            // The first release had a mod with a mode's name.
            let is_own = path.ends_with("later_mods.rs")
                || path.with_extension("").iter().any(|part| part == mode);
            let names_it = |line: &&str| {
                line.contains(&format!("\"{mode}\""))
                    && !line.trim_start().starts_with("//")
                    && !OTHER_MEANINGS.iter().any(|sign| line.contains(sign))
            };
            let lines = code.lines().filter(|_| !is_own).filter(names_it);
            found.extend(lines.map(|line| format!("{}: {}", path.display(), line.trim())));
        }
    }
    assert!(
        found.is_empty(),
        "let the mechanic or the mod declare this: {found:#?}"
    );
}
