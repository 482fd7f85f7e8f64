//! `pack`, `install` and `uninstall`, and mods as downloads leave them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::sandbox::Sandbox;

const MANIFEST: &str = "api = 1\nname = 'glint'\ndepends = ['classic']";
const MAIN: &str = "fn score(wave) { 2 * previous() }";
const LEVEL: &str = "rules = ['glint']\nmoves = 5\nrefill = false\nboard = ['G B R', 'R R Y']";
const GLINT: [(&str, &str); 3] = [
    ("mod.toml", MANIFEST),
    ("main.rhai", MAIN),
    ("levels/a.toml", LEVEL),
];
const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><rect width="8" height="8"/></svg>"#;

fn zip(folder: &str, files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer
            .start_file(format!("{folder}{name}"), SimpleFileOptions::default())
            .unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn write_glint(sandbox: &Sandbox, folder: &str) {
    GLINT
        .iter()
        .for_each(|(name, text)| sandbox.write(&format!("{folder}/{name}"), text));
}

/// Installs a version of the mod in which `changed` take the place of its files, or join them.
fn install(sandbox: &Sandbox, changed: &[(&str, &str)]) -> crate::sandbox::Ran {
    let files: BTreeMap<_, _> = GLINT.iter().chain(changed).copied().collect();
    sandbox.write("in/glint.zip", zip("", &Vec::from_iter(files)));
    sandbox.run(&["install", "in/glint.zip"])
}

/// Every file in the data folder, hidden ones too, apart from those to install.
fn contents(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    let (top, mut found) = (sandbox.path(""), BTreeMap::new());
    let mut waiting = vec![top.clone()];
    while let Some(path) = waiting.pop() {
        let key = path
            .strip_prefix(&top)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        if path.is_file() {
            found.insert(key, fs::read(path).unwrap());
        } else if key != "in" {
            waiting.extend(
                fs::read_dir(path)
                    .unwrap()
                    .map(|entry| entry.unwrap().path()),
            );
        }
    }
    found
}

#[track_caller]
fn assert_plays(sandbox: &Sandbox, level: &str) {
    let played = sandbox.json(&["run", level, "--moves", "2,0-2,1", "--json"]);
    assert_eq!(played["score"], 60, "{level}");
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn what_one_person_packs_another_installs_plays_and_uninstalls() {
    let author = Sandbox::with(&[
        ("scripts/glint/README.md", "Twice the points."),
        ("scripts/glint/.main.rhai.swp", "litter"),
        ("levels/glint/photo.toml", "image = 'night.svg'"),
        ("assets/pictures/night.svg", PICTURE),
        ("assets/pictures/private.svg", PICTURE),
        ("assets/themes/glint/theme.toml", ""),
    ]);
    write_glint(&author, "scripts/glint");
    let said = author.ok(&["pack", "glint"]);
    assert_eq!(
        said,
        "packed the mod `glint` and the pack `glint` and the theme `glint` into glint.gridfall\n"
    );
    author.ok(&["pack", "scripts/glint/", "-o", "again.gridfall"]);
    let packed = author.path("glint.gridfall");
    assert_eq!(
        fs::read(&packed).unwrap(),
        fs::read(author.path("again.gridfall")).unwrap()
    );

    let friend = Sandbox::with(&[]);
    assert!(
        friend
            .ok(&["install", text(&packed)])
            .ends_with("its first level is glint/a\n")
    );
    let mut wanted = contents(&author);
    wanted.retain(|key, _| {
        !["gridfall", ".swp", "private.svg"]
            .iter()
            .any(|it| key.ends_with(it))
    });
    let mut got = contents(&friend);
    got.retain(|key, _| !key.starts_with("installed/"));
    assert_eq!(got, wanted);
    assert_plays(&friend, "glint/a");
    assert!(
        friend
            .ok(&["install", text(&packed)])
            .starts_with("you already have")
    );
    friend.ok(&["uninstall", "Glint"]);
    assert_eq!(contents(&friend), BTreeMap::new());
}

#[test]
fn however_a_download_is_laid_out_it_installs_as_the_same_mod() {
    let litter = [
        ("__MACOSX/._main.rhai", "x"),
        (".DS_Store", "x"),
        ("levels/Thumbs.db", "x"),
    ];
    let with_litter = [&GLINT[..], &litter].concat();
    let unnamed = [("mod.toml", "depends = ['classic']"), GLINT[1], GLINT[2]];
    let project = [
        ("assets/screenshot.svg", PICTURE),
        ("glint/mod.toml", MANIFEST),
        ("glint/main.rhai", MAIN),
        ("glint/levels/a.toml", LEVEL),
    ];
    let cases = [
        ("a.zip", zip("project-main/", &project)),
        ("download.zip", zip("", &with_litter)),
        ("a.zip", zip("glint-main/", &with_litter)),
        ("a.ZIP", zip("gridfall-glint-1.2/glint/", &GLINT)),
        ("a.zip", zip("gridfall-glint-master/", &GLINT)),
        ("a.zip", zip("glint\\", &GLINT)),
        ("a.zip", zip("./project/scripts/glint/", &GLINT)),
        ("a.zip", zip("Glint-v2/", &unnamed)),
        ("glint-main (1).zip", zip("", &unnamed)),
    ];
    for (index, (name, bytes)) in cases.into_iter().enumerate() {
        let (sandbox, name) = (Sandbox::with(&[]), format!("in/{name}"));
        sandbox.write(&name, bytes);
        sandbox.ok(&["install", &name]);
        let keys: Vec<_> = contents(&sandbox).into_keys().collect();
        let wanted =
            ["levels/a.toml", "main.rhai", "mod.toml"].map(|it| format!("scripts/glint/{it}"));
        assert_eq!(keys[1..], wanted, "case {index}");
    }
}

#[test]
fn a_folder_a_script_a_pack_and_a_lone_level_install_too() {
    let sandbox = Sandbox::with(&[
        ("in/twice (2).rhai", MAIN),
        ("in/castles-main/one.toml", LEVEL),
        ("in/castles-main/README.md", ""),
        ("in/moat.toml", LEVEL),
    ]);
    write_glint(&sandbox, "in/glint-main/glint");
    for path in ["glint-main", "twice (2).rhai", "castles-main", "moat.toml"] {
        sandbox.ok(&["install", &format!("in/{path}")]);
    }
    ["glint/a", "castles/one", "moat"]
        .iter()
        .for_each(|level| assert_plays(&sandbox, level));
    assert_eq!(sandbox.read("scripts/twice.rhai"), MAIN);
    let said = sandbox.run(&["uninstall", "glint"]).err;
    assert!(said.contains("`castles` needs it"), "{said}");
    ["twice", "castles", "moat"]
        .iter()
        .for_each(|name| drop(sandbox.ok(&["uninstall", name])));
    assert_eq!(contents(&sandbox), BTreeMap::new());
}

#[test]
fn a_fault_or_a_missing_dependency_stops_an_install_whole() {
    let sandbox = Sandbox::with(&[]);
    for (file, words) in [
        (
            ("mod.toml", "depends = ['sparkle']"),
            "mod.toml:1:12: error: this needs the mod `sparkle`, which is not installed",
        ),
        (
            ("main.rhai", "fn score(wave) { 1 +* 2 }"),
            "in/glint.zip/scripts/glint/main.rhai:1:",
        ),
        (("levels/b.toml", "colours = 5"), "unknown key `colours`"),
        (("art/gem.svg", "<svg"), "art/gem.svg"),
        (("gridfall.toml", "format = 2"), "get a newer Gridfall"),
    ] {
        let ran = install(&sandbox, &[file]);
        assert!(ran.status == Some(1) && ran.err.contains(words), "{ran:?}");
        assert_eq!(contents(&sandbox), BTreeMap::new());
    }
}

#[test]
fn an_update_never_overwrites_the_user_s_edits() {
    let sandbox = Sandbox::with(&[]);
    install(&sandbox, &[("levels/old.toml", LEVEL)]);
    let (mine, theirs) = (format!("# Mine.\n{LEVEL}"), format!("# Theirs.\n{LEVEL}"));
    sandbox.write("scripts/glint/levels/a.toml", &mine);
    sandbox.write("scripts/glint/levels/own.toml", LEVEL);
    let before = contents(&sandbox);
    for clash in ["levels/a.toml", "levels/own.toml"] {
        let ran = install(&sandbox, &[(clash, &theirs), ("levels/new.toml", LEVEL)]);
        assert!(ran.status == Some(1) && ran.err.contains(clash), "{ran:?}");
        assert_eq!(contents(&sandbox), before);
    }
    let main = format!("// Second version.\n{MAIN}");
    let ran = install(&sandbox, &[("main.rhai", &main)]);
    assert!(
        ran.status == Some(0) && ran.err.contains("stays as you left it"),
        "{ran:?}"
    );
    assert_eq!(sandbox.read("scripts/glint/main.rhai"), main);
    assert_eq!(sandbox.read("scripts/glint/levels/a.toml"), mine);
    assert!(!sandbox.path("scripts/glint/levels/old.toml").exists());

    assert!(
        sandbox
            .ok(&["uninstall", "glint"])
            .contains("so it is kept in")
    );
    assert!(!sandbox.path("scripts/glint").exists());
    assert_eq!(
        sandbox.read("uninstalled/glint/scripts/glint/levels/a.toml"),
        mine
    );
    assert_eq!(
        sandbox.read("uninstalled/glint/scripts/glint/levels/own.toml"),
        LEVEL
    );
}

#[test]
fn the_user_s_own_mod_is_neither_replaced_nor_removed() {
    let sandbox = Sandbox::with(&[]);
    write_glint(&sandbox, "scripts/glint");
    let before = contents(&sandbox);
    assert!(install(&sandbox, &[]).out.starts_with("you already have"));
    assert!(
        install(&sandbox, &[("more.rhai", "")])
            .err
            .contains("a mod of your own called `glint`")
    );
    assert!(
        sandbox
            .fails(1, &["uninstall", "glint"])
            .contains("is your own")
    );
    assert_eq!(contents(&sandbox), before);
}

#[test]
fn an_archive_that_leaves_its_folder_links_or_swells_is_refused() {
    let named = |name| zip("", &[GLINT[1], (name, "x")]);
    let mut linked = ZipWriter::new(Cursor::new(Vec::new()));
    linked
        .add_symlink("main.rhai", "../other", SimpleFileOptions::default())
        .unwrap();
    // A file's size stands 24 bytes into its entry in the archive's directory.
    let stating = |size: u32| {
        let mut bytes = zip("", &[GLINT[1]]);
        let entry = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let many: Vec<_> = (0..10_001).map(|number| number.to_string()).collect();
    let mut crowded = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    many.iter()
        .for_each(|name| crowded.start_file(name, stored).unwrap());
    let cases = [
        (named("../out.toml"), "outside its folder"),
        (named("a/../../out.toml"), "outside its folder"),
        (named("..\\out.toml"), "outside its folder"),
        (named("/out.toml"), "outside its folder"),
        (named("C:\\out.toml"), "outside its folder"),
        (named("art/aux.svg"), "Windows keeps the name AUX"),
        (named("a:b.toml"), "outside its folder"),
        (named("what?.toml"), "it holds '?'"),
        (named("MAIN.rhai"), "twice"),
        (named("main.rhai/a"), "twice"),
        (linked.finish().unwrap().into_inner(), "is a link"),
        (stating(300 << 20), "more than 256 MiB"),
        (stating(3), "this archive is damaged"),
        (
            crowded.finish().unwrap().into_inner(),
            "more than 10000 files",
        ),
        (
            zip("", &GLINT)[..200].to_vec(),
            "not a zip file, or it is cut short",
        ),
        (Vec::new(), "not a zip file"),
        (zip("", &[("notes.txt", "")]), "no mod, pack or theme in it"),
    ];
    let sandbox = Sandbox::with(&[]);
    for (bytes, words) in cases {
        sandbox.write("in/a.zip", bytes);
        let err = sandbox.fails(1, &["install", "in/a.zip"]);
        assert!(
            err.starts_with("in/a.zip: error: ") && err.contains(words),
            "{words}: {err}"
        );
        assert_eq!(contents(&sandbox), BTreeMap::new());
    }
}

#[test]
fn pack_refuses_a_faulty_mod_and_names_what_a_sound_one_needs() {
    let sandbox = Sandbox::with(&[("levels/p/a.toml", LEVEL), ("scripts/bad.rhai", "1 +* 2")]);
    write_glint(&sandbox, "scripts/glint");
    assert!(
        sandbox
            .run(&["pack", "p"])
            .err
            .contains("it needs the mod `glint`")
    );
    assert!(sandbox.fails(1, &["pack", "bad"]).contains("bad.rhai:1:"));
    assert!(
        sandbox
            .fails(1, &["pack", "glnit"])
            .contains("did you mean `glint`")
    );
    assert!(sandbox.path("p.gridfall").exists() && !sandbox.path("bad.gridfall").exists());
}

#[test]
fn a_mod_plays_wherever_it_was_unpacked() {
    for (folder, level) in [
        ("scripts/glint-main", "glint-main/a"),
        ("scripts/glint/glint", "glint/a"),
        ("scripts/glint-main/glint-main", "glint-main/a"),
        ("in/glint", "in/glint/levels/a.toml"),
        ("in/glint-main", "in/glint-main/levels/a.toml"),
    ] {
        let sandbox = Sandbox::with(&[]);
        write_glint(&sandbox, folder);
        assert_plays(&sandbox, level);
    }
}

#[test]
fn a_borrowed_picture_is_not_taken_for_a_new_version_of_its_pack() {
    let author = Sandbox::with(&[
        ("levels/one/night.svg", PICTURE),
        ("levels/one/a.toml", "image = 'night.svg'"),
        ("levels/two/a.toml", "image = '../one/night.svg'"),
    ]);
    author.ok(&["pack", "one"]);
    author.ok(&["pack", "two"]);
    for order in [["one", "two"], ["two", "one"]] {
        let friend = Sandbox::with(&[]);
        for name in order {
            friend.ok(&["install", text(&author.path(&format!("{name}.gridfall")))]);
        }
        friend.ok(&["uninstall", "two"]);
        assert!(friend.path("levels/one/a.toml").exists());
        assert_eq!(friend.read("levels/one/night.svg"), PICTURE);
    }
}

#[test]
fn an_uninstall_keeps_hidden_files_that_may_be_the_user_s_work() {
    for (file, is_kept) in [
        ("#1 ideas.txt", true),
        ("levels/.git/HEAD", true),
        ("levels/.DS_Store", false),
    ] {
        let sandbox = Sandbox::with(&[]);
        install(&sandbox, &[]);
        sandbox.write(&format!("scripts/glint/{file}"), "mine");
        sandbox.ok(&["uninstall", "glint"]);
        let kept = sandbox.path(&format!("uninstalled/glint/scripts/glint/{file}"));
        assert_eq!(kept.exists(), is_kept, "{file}");
    }
}

#[test]
fn an_update_may_change_the_letter_case_of_a_name() {
    let sandbox = Sandbox::with(&[]);
    install(&sandbox, &[("README.md", "First")]);
    // On a disk that ignores letter case, this is so already.
    sandbox.write("scripts/glint/readme.md", "First");
    let ran = install(&sandbox, &[("readme.md", "Second")]);
    assert_eq!(ran.status, Some(0), "{ran:?}");
    assert_eq!(sandbox.read("scripts/glint/readme.md"), "Second");
}

#[test]
fn an_install_names_a_built_in_file_that_it_replaces() {
    let sandbox = Sandbox::with(&[
        ("in/more/levels/more/a.toml", "moves = 5"),
        ("in/more/assets/icon.svg", PICTURE),
    ]);
    let ran = sandbox.run(&["install", "in/more"]);
    let words = "replaces the built-in `assets/icon.svg`";
    assert!(ran.status == Some(0) && ran.err.contains(words), "{ran:?}");
}

#[test]
fn the_theme_that_a_pack_asks_for_is_packed_with_it() {
    let sandbox = Sandbox::with(&[
        ("levels/p/a.toml", "moves = 5"),
        ("levels/p/pack.toml", "theme = 'night'"),
        ("assets/themes/night/theme.toml", "name = 'Night'"),
    ]);
    assert_eq!(
        sandbox.ok(&["pack", "p"]),
        "packed the pack `p` and the theme `night` into p.gridfall\n"
    );
}
