//! FROZEN. Levels and other files, through `gridfall_content`.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use gridfall_content::{
    Change, DEFAULT_THEME, Data, Diagnostic, Edit, File, LevelId, Location, Picture, Severity,
    Source, WatchMode, Watcher, closest, edit_level, level_schema, level_toml, limits, title,
    write_atomic, write_new,
};

#[test]
fn a_level_of_a_native_mode_is_read_edited_and_written() {
    let data = Data::stock().with_mechanics(super::mechanic::mechanics());
    let text = edit_level("mode = 'sweep' # ours\nmoves = 3\n", &[Edit::Moves(9)]).unwrap();
    let level = data.level_from_text("sweep.toml", &text).unwrap();
    assert!(level.text().contains("# ours"));
    assert_eq!(level.mods()[0].name, "classic");
    assert_eq!(level.game(1).unwrap().state().moves_left(), Some(9));

    let written = level_toml("Copy", &level.setup, Some(4));
    let copy = data.level_from_text("copy.toml", &written).unwrap();
    assert_eq!((copy.name.as_str(), copy.seed), ("Copy", Some(4)));
    assert_eq!(copy.setup, level.setup);
    assert!(level_schema().contains("\"moves\""));
}

#[test]
fn a_fault_has_a_place() {
    let faults = Data::stock().level_from_text("a.toml", "\nmovse = 3");
    let Diagnostic {
        severity,
        message,
        help,
        file,
        location,
    } = faults.err().unwrap().into_iter().next().unwrap();
    let Location {
        line,
        column,
        source_line,
        indent,
        width,
    } = *location.unwrap();
    assert_eq!(
        (severity, file.as_deref()),
        (Severity::Error, Some("a.toml"))
    );
    assert_eq!((line, column, indent, width), (2, 1, 0, 5));
    assert!(source_line == "movse = 3" && message.contains("movse"));
    assert!(help.unwrap().contains("moves"));

    let own = Source::new("b.txt", "one\ntwo").error(4..7, "no").warning();
    assert_eq!(own.place().as_deref(), Some("b.txt:2:1"));
    assert_eq!(closest("jely", ["jelly", "moss"]), Some("jelly"));
    assert_eq!(title("first-light"), "First light");
}

#[test]
fn a_data_folder_is_listed_and_watched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("levels/mine/a.toml");
    write_new(&path, b"moves = 3").unwrap();
    let data = Data::open(folder.path());
    let id = data.find_level(Path::new("mine/a")).unwrap();
    assert_eq!(id, LevelId::Named("mine/a".to_owned()));
    assert!(data.packs().iter().any(|pack| pack.id == "mine"));
    assert!(!data.assets(DEFAULT_THEME, None).sprites.is_empty());

    let (sender, changes) = mpsc::channel();
    let tell = move |change: Change| drop(sender.send(change));
    let watcher = Watcher::start(data, WatchMode::Poll, tell);
    write_atomic(&path, b"moves = 14").unwrap();
    watcher.follow(&id);
    watcher.force();
    let change = changes.recv_timeout(Duration::from_secs(90)).unwrap();
    assert_eq!(change.data.level(&id).unwrap().setup.moves, Some(14));
}

#[test]
fn a_picture_is_decoded() {
    let png = gridfall_sdl::Canvas::new(80, 64, &Default::default()).to_png();
    let Picture {
        width,
        height,
        rgba,
        original_size,
    } = Picture::decode(&File::from_bytes("a.png", png)).unwrap();
    assert_eq!(original_size, (80, 64));
    assert_eq!(rgba.len() as u32, width * height * 4);
    assert!(width <= limits::WORKING_SIZE);
}
