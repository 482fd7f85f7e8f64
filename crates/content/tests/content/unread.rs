use crate::{Folder, SQUARE, brief};

/// Each warning's file and cause.
fn causes(faults: &gridfall_content::Diagnostics) -> Vec<String> {
    assert!(!faults.has_errors());
    let cause = |line: String| line.replace(" nothing reads this file", "");
    brief(faults).into_iter().map(cause).collect()
}

#[track_caller]
fn assert_starts(found: &[String], expected: &[&str]) {
    let agree = found
        .iter()
        .zip(expected)
        .all(|(it, start)| it.starts_with(start));
    assert!(agree && found.len() == expected.len(), "{found:#?}");
}

#[test]
fn a_mods_files_that_nothing_reads_are_named() {
    let files = [
        "main.rhai",
        "README.md",
        "LICENSE",
        ".DS_Store",
        "art/a.svg",
        "art/a.tiff",
        "art/b.psd",
        "art/old/c.png",
        "d.mp3",
        "extra.rhai.txt",
        "level/e.toml",
        "photos/used.jpg",
        "sounds/f.m4a",
        "sounds/g.flac",
    ];
    let folder = Folder::with(&[("scripts/m/levels/1.toml", "image = '../photos/used.jpg'")]);
    files
        .iter()
        .for_each(|name| folder.write(&format!("scripts/m/{name}"), ""));
    folder.write("scripts/alone.rhai", "");
    let data = folder.data();
    assert_starts(
        &causes(&data.unread_in_mod("m")),
        &[
            "a.tiff: `art/a.svg` has the same name",
            "b.psd: the game does not read `.psd` files",
            "c.png: no level names it",
            "d.mp3: no level names it",
            "extra.rhai.txt: the game does not read `.txt` files",
            "e.toml: it is in the wrong folder",
            "f.m4a: the game does not read `.m4a` files",
        ],
    );
    assert!(data.unread_in_mod("alone").is_empty() && data.unread_in_mod("classic").is_empty());
    let level = data.level_from_text("a.toml", "rules = ['m']").unwrap();
    assert!(
        data.assets("jewel", Some(&level)).sprites["a"]
            .name()
            .ends_with("a.svg")
    );
}

#[test]
fn a_themes_files_that_nothing_reads_are_named() {
    let folder = Folder::with(&[
        ("assets/themes/t/theme.toml", "font = 'a.ttf'"),
        (
            "scripts/m.rhai",
            r#"special("comet", #{ badge: "comet" });"#,
        ),
    ]);
    for name in [
        "a.ttf",
        "b.ttf",
        "background.jpg",
        "comet.png",
        "crate-4.svg",
        "gem-rde.svg",
        "art/gem-red.svg",
        "sounds/music.mp3",
        "sounds/pop.opus",
    ] {
        folder.write(&format!("assets/themes/t/{name}"), SQUARE);
    }
    assert_starts(
        &causes(&folder.data().unread_in_theme("t")),
        &[
            "gem-red.svg: it is in the wrong folder",
            "b.ttf: theme.toml does not name it",
            "gem-rde.svg: nothing is called `gem-rde` (did you mean `gem-red`?)",
            "pop.opus: the game does not read `.opus` files",
        ],
    );
}
