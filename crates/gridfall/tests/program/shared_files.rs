//! Packing and installing what lies outside a mod's own folder, and what those commands say.

use std::fs;

use crate::sandbox::Sandbox;

const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><rect width="8" height="8"/></svg>"#;
/// One sample of silence.
const WAV: &[u8] =
    b"RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x02\0\0\0\0\0";

/// Packs `name`, and gives the path of the file.
fn packed(author: &Sandbox, name: &str) -> String {
    author.ok(&["pack", name]);
    let path = author.path(&format!("{name}.gridfall"));
    path.to_str().unwrap().into()
}

#[test]
fn the_art_sounds_and_scenery_that_are_named_go_along() {
    let author = Sandbox::with(&[
        (
            "scripts/geo.rhai",
            r#"piece("geo", #{colored: false, art: "geo", sound: "k"});"#,
        ),
        ("levels/geo/a.toml", "moves = 5"),
        (
            "levels/geo/pack.toml",
            "[[chapters]]\nname = 'One'\nlevels = 1\nscenery = 'fog'",
        ),
        ("assets/art/geo.svg", PICTURE),
        ("assets/art/background-fog.svg", PICTURE),
        ("assets/art/private.svg", PICTURE),
        ("assets/art/gem-blue.svg", PICTURE),
    ]);
    author.write("assets/sounds/k.wav", WAV);
    let friend = Sandbox::with(&[]);
    friend.ok(&["install", &packed(&author, "geo")]);
    for (file, is_there) in [
        ("art/geo.svg", true),
        ("art/background-fog.svg", true),
        ("sounds/k.wav", true),
        ("art/private.svg", false),
        ("art/gem-blue.svg", false),
    ] {
        assert_eq!(
            friend.path("assets").join(file).exists(),
            is_there,
            "{file}"
        );
    }
    author.write(
        "scripts/geo.rhai",
        r#"piece("geo", #{colored: false, art: "pri" + "vate"});"#,
    );
    assert!(
        author
            .fails(1, &["pack", "geo"])
            .contains("no art called `private`")
    );
}

#[test]
fn a_picture_that_another_uses_is_neither_replaced_nor_removed() {
    let author = Sandbox::with(&[
        ("assets/pictures/ph.svg", PICTURE),
        ("levels/one/a.toml", "image = 'ph.svg'"),
        ("levels/two/a.toml", "image = 'ph.svg'"),
    ]);
    let friend = Sandbox::with(&[("levels/mine.toml", "image = 'ph.svg'")]);
    for name in ["one", "two"] {
        friend.ok(&["install", &packed(&author, name)]);
    }
    author.write("assets/pictures/ph.svg", PICTURE.replace('8', "9"));
    let said = friend.fails(1, &["install", &packed(&author, "one")]);
    assert!(said.contains("`two` uses this file"), "{said}");
    for name in ["one", "two"] {
        friend.ok(&["uninstall", name]);
        assert_eq!(friend.read("assets/pictures/ph.svg"), PICTURE);
    }
}

#[test]
fn a_borrowed_picture_outlasts_its_pack() {
    let author = Sandbox::with(&[
        ("levels/one/night.svg", PICTURE),
        ("levels/one/a.toml", "image = 'night.svg'"),
        ("levels/two/a.toml", "image = '../one/night.svg'"),
    ]);
    let friend = Sandbox::with(&[]);
    for name in ["one", "two"] {
        friend.ok(&["install", &packed(&author, name)]);
    }
    friend.ok(&["uninstall", "one"]);
    assert!(!friend.path("levels/one/a.toml").exists());
    assert_eq!(friend.read("levels/one/night.svg"), PICTURE);
    friend.ok(&["uninstall", "two"]);
    assert!(!friend.path("levels/one").exists());
}

#[test]
fn pack_replaces_only_an_earlier_archive_and_never_holds_it() {
    let sandbox = Sandbox::with(&[("levels/p/a.toml", "moves = 5"), ("notes.txt", "Mine")]);
    let said = sandbox.fails(2, &["pack", "p", "-o", "notes.txt"]);
    assert!(said.contains("is left alone"), "{said}");
    assert_eq!(sandbox.read("notes.txt"), "Mine");
    let pack = || {
        sandbox.ok(&["pack", "p", "-o", "levels/p/p.gridfall"]);
        fs::read(sandbox.path("levels/p/p.gridfall")).unwrap()
    };
    assert_eq!(pack(), pack());
}

#[test]
fn an_update_names_both_versions_and_an_uninstall_the_level_that_needs_it() {
    let sandbox = Sandbox::with(&[("in/glint/main.rhai", "")]);
    let install = |version: &str| {
        let manifest = format!("depends = ['classic']\nversion = '{version}'");
        sandbox.write("in/glint/mod.toml", manifest);
        sandbox.ok(&["install", "in/glint", "--data", "new"])
    };
    assert_eq!(install("2"), "installed the mod `glint`\n");
    assert_eq!(
        install("1"),
        "updated the mod `glint` from version 2 to 1\n"
    );
    sandbox.write("new/levels/moat.toml", "rules = ['glint']");
    let said = sandbox.run(&["uninstall", "glint", "--data", "new"]).err;
    assert!(said.contains("`moat` needs it"), "{said}");
}
