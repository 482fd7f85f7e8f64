//! The pack view.

use std::fs::read_to_string;

use gridfall_content::{Data, LevelId, stock_files};
use gridfall_sdl::Key;

use super::{Hand, ONE_SWAP, Rig};
use crate::editor::Editor;
use crate::launch::Launch;

const MANIFEST: &str = r#"# My pack.
name = "Own"  # as shown
levels = [ # in order
  # The first.
  "a",  # easy
  "the-b",
  "gone" # for now
]
order = 5
"#;

fn level(name: &str) -> String {
    ONE_SWAP.replace("One Swap", name)
}

fn id(name: &str) -> LevelId {
    LevelId::Named(name.into())
}

fn open_on(level: &str, files: &[(&str, &str)]) -> Rig {
    let mut rig = Rig::opening(Hand::Mouse, files, Some(Launch::Edit(id(level))));
    rig.resize(1280, 720);
    rig.press("Pack");
    rig
}

/// The pack `own`, with the levels A, B and C, of which only B has an id.
fn open() -> Rig {
    let (a, b, c) = (
        level("A"),
        format!("id = 'the-b'{}", level("B")),
        level("C"),
    );
    let levels = [
        ("levels/own/a.toml", &*a),
        ("levels/own/b.toml", &b),
        ("levels/own/c.toml", &c),
    ];
    open_on(
        "own/a",
        &[&levels[..], &[("levels/own/pack.toml", MANIFEST)]].concat(),
    )
}

/// The names of the levels of `pack`, as the files have them.
fn names(rig: &Rig, pack: &str) -> Vec<String> {
    let data = Data::open(rig.path(""));
    assert_eq!(data.levels_sharing_an_id(), []);
    let pack = data.packs().into_iter().find(|it| it.id == pack).unwrap();
    pack.levels.into_iter().map(|level| level.name).collect()
}

#[test]
fn levels_are_reordered_and_the_manifest_keeps_its_comments() {
    let mut rig = open();
    rig.drag(rig.spot("A", 0.5), rig.spot("C", 0.5));
    assert_eq!(names(&rig, "own"), ["B", "C", "A"]);
    rig.press("Earlier");
    rig.fill("A line about the pack", "Three \"small\" ones.");
    assert_eq!(names(&rig, "own"), ["B", "A", "C"]);
    let list = "levels = [ # in order\n  \"the-b\",\n  # The first.\n  \"a\",  # easy\n  \"c\",\n  \"gone\", # for now\n]\n";
    let manifest = read_to_string(rig.path("levels/own/pack.toml")).unwrap();
    assert!(
        manifest.starts_with("# My pack.\nname = \"Own\"  # as shown\n") && manifest.contains(list),
        "{manifest}"
    );
    assert!(manifest.contains("Three") && manifest.contains("order = 5"));
    rig.assert_shows("this pack has no level ‘gone’");
    rig.until(|rig| rig.shows("% of the time"));
}

#[test]
fn stars_follow_a_level_that_is_moved_and_renamed_but_not_its_copy() {
    let (a, c) = (level("A"), level("C"));
    let files = [("levels/own/a.toml", &*a), ("levels/own/c.toml", &c)];
    let start = gridfall_session::Start::new(id("own/a"));
    let mut rig = Rig::opening(Hand::Mouse, &files, Some(Launch::New(start)));
    rig.resize(1280, 720);
    rig.make((2, 0), (2, 1));
    rig.app.carry_out(crate::screen::Request::Edit(id("own/a")));
    rig.settle();
    let stars = |rig: &Rig, level| rig.app.shared.store.record(&id(level)).stars;
    assert_eq!(stars(&rig, "own/a"), 2);

    rig.press("Pack");
    rig.fill("File", "z-last");
    rig.fill("Level's name", "Zed");
    rig.press("Copy");
    assert_eq!(names(&rig, "own"), ["Zed", "Zed (copy)", "C"]);
    assert!(!rig.path("levels/own/a.toml").exists());
    rig.key(Key::Escape);
    assert_eq!(
        rig.app.screens.find::<Editor>().unwrap().id(),
        &id("own/z-last")
    );
    let rig = rig.reopened(|_| {});
    assert_eq!(
        [
            stars(&rig, "own/z-last"),
            stars(&rig, "own/z-last-2"),
            stars(&rig, "own/c")
        ],
        [2, 0, 0]
    );
}

#[test]
fn no_file_is_overwritten() {
    let mut rig = open();
    for name in ["c", "C.toml", "pack", "../up", ".hidden", "nul", ""] {
        rig.fill("File", name);
        assert!(
            rig.shows("already has a file") || rig.shows("cannot have that name"),
            "{name}"
        );
        assert_eq!(
            read_to_string(rig.path("levels/own/a.toml")).unwrap(),
            level("A")
        );
    }
    // These are saved behind the view's back.
    std::fs::write(rig.path("levels/own/level-4.toml"), level("Theirs")).unwrap();
    std::fs::write(
        rig.path("levels/own/pack.toml"),
        format!("{MANIFEST}# Late.\n"),
    )
    .unwrap();
    rig.press("New level");
    assert_eq!(names(&rig, "own"), ["A", "B", "C", "Level 5", "Theirs"]);
    assert!(
        read_to_string(rig.path("levels/own/pack.toml"))
            .unwrap()
            .ends_with("# Late.\n")
    );

    rig.save("levels/own/pack.toml", "levels = [");
    rig.press("C");
    rig.press("Earlier");
    rig.assert_shows("is not TOML");
    assert_eq!(
        read_to_string(rig.path("levels/own/pack.toml")).unwrap(),
        "levels = ["
    );
}

#[test]
fn a_stock_pack_is_changed_in_copies_of_its_files() {
    let stock = Data::stock().packs();
    for (pack, manifest) in [
        ("collapse", "levels/collapse/pack.toml"),
        ("duel", "scripts/duel/levels/pack.toml"),
    ] {
        let levels = &stock.iter().find(|it| it.id == pack).unwrap().levels;
        let mut rig = open_on(&levels[0].id.to_string(), &[]);
        assert!(!rig.labels().contains(&"File") && !rig.path(manifest).exists());
        rig.press("Later");
        rig.press("Copy");
        rig.press("New level");
        let (now, copy) = (names(&rig, pack), format!("{} (copy)", levels[0].name));
        assert_eq!(
            (&now[..3], now.len()),
            (
                &[levels[1].name.clone(), levels[0].name.clone(), copy][..],
                levels.len() + 2
            )
        );
        let (_, built_in) = stock_files().find(|(path, _)| *path == manifest).unwrap();
        assert!(
            std::fs::read(rig.path(manifest))
                .unwrap()
                .starts_with(built_in)
        );
        rig.press("Edit");
        assert!(
            rig.app
                .screens
                .find::<Editor>()
                .unwrap()
                .checked()
                .game
                .is_some()
        );
    }
}

#[test]
fn a_new_pack_gets_a_folder_of_its_own_and_a_first_level() {
    let mut rig = open();
    for (name, folder) in [("Own", "own-2"), ("Замки / 2", "замки-2")] {
        rig.press("New pack");
        rig.type_text(name);
        rig.choose("Mode", "collapse");
        rig.press("Create");
        let pack = Data::open(rig.path(""))
            .packs()
            .into_iter()
            .find(|it| it.id == folder)
            .unwrap();
        assert_eq!((&*pack.name, &*pack.levels[0].mode), (name, "collapse"));
    }
    let tile = rig.spot("Level 1", 0.5);
    (0..2).for_each(|_| rig.drag(tile, tile));
    assert_eq!(
        rig.app.screens.find::<Editor>().unwrap().id(),
        &id("замки-2/level-1")
    );
}

#[test]
fn a_level_that_takes_anothers_file_name_does_not_get_its_undo() {
    let mut rig = open();
    rig.fill("File", "old");
    rig.press("C");
    rig.fill("File", "a");
    rig.press("Edit");
    let draft = rig.editor().draft();
    assert!(draft.text().contains("\"C\"") && !draft.can_undo());
}

#[test]
fn a_name_changes_no_other_byte_and_a_new_level_has_no_holes() {
    let text = level("Alpha").replacen('\n', "\r\n", 2);
    let mut rig = open_on("own/a", &[("levels/own/a.toml", &text)]);
    rig.fill("Level's name", "Beta");
    assert_eq!(
        read_to_string(rig.path("levels/own/a.toml")).unwrap(),
        text.replace("Alpha", "Beta")
    );
    rig.press("New level");
    rig.press("Edit");
    let layout = rig.editor().draft().layout();
    assert!(layout.cells().count() == 64 && layout.cells().all(|cell| layout.is_cell(cell)));
}

#[test]
fn a_stock_level_is_copied_to_the_end_of_another_pack() {
    let own = level("A");
    let files = [
        ("levels/own/a.toml", &*own),
        ("levels/own/pack.toml", "order = 1"),
    ];
    let mut rig = open_on("classic/10-far-corners", &files);
    rig.choose("Copy into a pack", "Own");
    assert_eq!(names(&rig, "own"), ["A", "Far Corners"]);
    assert!(!rig.path("levels/classic").exists());
}
