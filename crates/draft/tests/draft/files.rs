//! The draft and its file.

use std::fs;

use gridfall_content::{Data, LevelId};
use gridfall_draft::{Brush, Content, Draft, Stroke, Symmetry, Synced, modes, new_level};

use crate::{Desk, path, piece};

const LEVEL: &str =
    "name = \"Café\"\nmoves = 20\n\n# The board.\nboard = \"\"\"\n? ? ?\n? ? ?\n\"\"\"\n";

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_file_is_saved_as_it_came() {
    let styles: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.into(),
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replacen('\n', "\r\n", 2).into(),
        |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n"))),
        utf16,
    ];
    for style in styles {
        let mut desk = Desk::unchecked(style(LEVEL));
        let modified = |desk: &Desk| fs::metadata(desk.path()).unwrap().modified().unwrap();
        let before = modified(&desk);
        assert_eq!(
            (desk.draft.save(), modified(&desk)),
            (Ok(Synced::Unchanged), before)
        );
        desk.paint(piece("R"), "0,0");
        assert_eq!(desk.draft.save(), Ok(Synced::Saved));
        assert_eq!(
            fs::read(desk.path()).unwrap(),
            style(&LEVEL.replacen('?', "R", 1))
        );
        desk.draft.undo();
        desk.draft.save().unwrap();
        assert_eq!(fs::read(desk.path()).unwrap(), style(LEVEL));
    }
}

#[test]
fn a_stock_level_is_copied_at_its_first_change() {
    let folder = tempfile::tempdir().unwrap();
    let data = Data::open(folder.path());
    let boxes = data
        .packs()
        .into_iter()
        .find(|pack| pack.id == "boxes")
        .unwrap();
    for id in [
        LevelId::Named("classic/01-first-light".into()),
        boxes.levels[0].id.clone(),
    ] {
        let mut draft = Draft::open(&data, &id).unwrap();
        assert_eq!(draft.save(), Ok(Synced::Unchanged));
        assert!(draft.is_stock() && !draft.path().unwrap().exists());
        draft.set("moves", 77);
        assert_eq!(draft.save(), Ok(Synced::Copied));
        let game = data.refresh().level(&id).unwrap().game(0).unwrap();
        assert_eq!(game.state().moves_left(), Some(77));
    }
}

#[test]
fn a_save_from_elsewhere_is_merged_with_what_is_not_written_yet() {
    let mut desk = Desk::unchecked(LEVEL);
    desk.paint(piece("R"), "0,0");
    fs::write(desk.path(), LEVEL.replace("20", "9")).unwrap();
    assert_eq!(desk.draft.save(), Ok(Synced::TookTheirs));
    assert_eq!(desk.file(), LEVEL.replace("20", "9").replacen('?', "R", 1));
}

#[test]
fn where_both_changed_one_line_theirs_stays_and_ours_is_an_undo_away() {
    let mut desk = Desk::unchecked(LEVEL);
    desk.draft.set("moves", 30);
    let theirs = LEVEL.replace("20", "9");
    fs::write(desk.path(), &theirs).unwrap();
    assert_eq!(desk.draft.save(), Ok(Synced::Clashed));
    assert_eq!((desk.draft.text(), desk.file()), (&*theirs, theirs.clone()));
    desk.draft.undo();
    assert_eq!(desk.draft.setup().moves, Some(30));
}

#[test]
fn an_old_copy_saved_over_strokes_is_noticed_and_undo_has_the_work_of_both() {
    let mut desk = Desk::unchecked(LEVEL);
    let mut saves = Vec::new();
    for cell in ["0,0", "0,1"] {
        desk.paint(piece("R"), cell);
        desk.draft.save().unwrap();
        saves.push(desk.file());
    }
    let theirs = saves[0].replace("20", "9");
    fs::write(desk.path(), &theirs).unwrap();
    assert_eq!(desk.draft.save(), Ok(Synced::Overwritten));
    assert_eq!(desk.file(), theirs);
    desk.draft.undo();
    desk.draft.save().unwrap();
    assert_eq!(desk.file(), saves[1].replace("20", "9"));

    // A text editor that has followed the file may change the same row.
    fs::write(desk.path(), desk.file().replace('R', "G")).unwrap();
    assert_eq!(desk.draft.save(), Ok(Synced::TookTheirs));
}

#[test]
fn a_file_is_compared_once_more_just_before_it_is_replaced() {
    let desk = Desk::unchecked(LEVEL);
    let seen = Content::decode("test", LEVEL.as_bytes().into()).unwrap();
    fs::write(desk.path(), "# Theirs.").unwrap();
    assert!(!seen.replace(&desk.path(), b"# Ours.").unwrap());
    assert_eq!(desk.file(), "# Theirs.");
    fs::write(desk.path(), LEVEL).unwrap();
    assert!(seen.replace(&desk.path(), b"# Ours.").unwrap());
    assert_eq!(desk.file(), "# Ours.");
    let folder = desk.folder.path().join("levels");
    assert_eq!(folder.read_dir().unwrap().count(), 1);
}

#[test]
fn mixed_line_ends_never_swallow_a_line() {
    let mut desk = Desk::unchecked("name = 'A'\rtime = 9\n\n# The end.\n");
    desk.draft.remove("time");
    assert_eq!(desk.draft.save(), Ok(Synced::Saved));
    assert!(desk.draft.is_saved(), "{:?}", desk.file());
}

#[test]
fn a_stroke_is_written_only_once_it_has_ended() {
    let mut desk = Desk::unchecked(LEVEL);
    let offer = desk.draft.offer().clone();
    for cells in ["0,0 1,0 2,0", "0,0"] {
        let (hole, stroke) = (Brush::Whole("#".into()), Stroke::Path(path(cells)));
        desk.draft
            .stroke(|it| hole.paint(it, &stroke, Symmetry::default(), false, &offer));
        assert_eq!(desk.draft.save(), Ok(Synced::Unchanged));
    }
    desk.draft.end_step();
    desk.draft.save().unwrap();
    assert_eq!(desk.file(), LEVEL.replacen('?', "#", 1));
}

#[test]
fn what_cannot_be_read_is_not_painted_over() {
    let long = format!("board = '''\n{0}\n{0}\n'''", "? ".repeat(17));
    for text in [
        "moves = [\nboard = '??'",
        "board = 'R, G'",
        "gravity = 'sideways'",
        "format = 99",
        &long,
    ] {
        let mut desk = Desk::unchecked(text);
        desk.paint(piece("R"), "0,0");
        desk.draft.resize(4, 4);
        assert!(
            !desk.draft.is_paintable() && desk.draft.text() == text,
            "{text}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_written_or_read_is_left_alone() {
    let mut desk = Desk::unchecked(LEVEL);
    desk.draft.set("moves", 30);
    fs::write(desk.path(), b"name = 'Caf\xe9'").unwrap();
    assert!(desk.draft.save().unwrap_err().message.contains("not UTF-8"));
    assert_eq!(fs::read(desk.path()).unwrap(), b"name = 'Caf\xe9'");

    fs::write(desk.path(), LEVEL).unwrap();
    let mut permissions = fs::metadata(desk.path()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path(), permissions).unwrap();
    assert!(desk.draft.save().unwrap_err().message.contains("read-only"));
    assert_eq!(
        (desk.file(), desk.draft.setup().moves),
        (LEVEL.to_owned(), Some(30))
    );
}

#[test]
fn a_new_level_of_each_mode_plays() {
    let folder = tempfile::tempdir().unwrap();
    let data = Data::open(folder.path());
    let modes = modes(&data);
    assert!(
        ["swap", "slide", "boxes", "chain"]
            .iter()
            .all(|it| modes.contains(&it.to_string()))
    );
    let ids: Vec<_> = modes
        .iter()
        .map(|mode| new_level(&data, mode, "mine").unwrap())
        .collect();
    let data = data.refresh();
    let games: Vec<_> = ids
        .iter()
        .map(|id| data.level(id).unwrap().game(0).unwrap())
        .collect();
    let boxes = modes.iter().position(|mode| mode == "boxes").unwrap();
    assert_eq!(games[boxes].setup().mode, "boxes");
    assert_eq!(games[0].state().board().cells().len(), 64);
}
