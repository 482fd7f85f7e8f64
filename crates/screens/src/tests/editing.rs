//! The editor's board, tools and files.

use gridfall_content::{Data, LevelId};
use gridfall_core::Cell;
use gridfall_sdl::{InputEvent, Key, MouseButton};

use super::rig_forms::CTRL;
use super::{Hand, Rig};
use crate::editor::Editor;
use crate::launch::Launch;

/// Without a limit or a goal.
const BLANK: &str = "# Mine.\nname = \"Blank\"\n\n# Four by three.\nboard = \"\"\"\n? ? ? ?\n? ? ? ?\n? ? ? ?\n\"\"\"\n";

impl Rig {
    /// The rows of the board on the disk, with single spaces.
    fn rows(&self) -> Vec<String> {
        let level = Data::stock().read_written(&gridfall_content::Source::new("", &self.file()));
        level
            .setup
            .board
            .unwrap()
            .iter()
            .map(|row| row.join(" "))
            .collect()
    }
}

#[test]
fn a_stroke_shows_at_once_and_is_saved_and_undone_whole() {
    let mut rig = Rig::editing(BLANK, &[]);
    rig.press("Green");
    let [from, to] = [(0.0, 0.0), (1.0, 1.0)].map(|place| rig.board_point(place));
    rig.app
        .handle(&InputEvent::PointerDown(from, MouseButton::Left));
    // No other thread has had its turn.
    assert_eq!(rig.editor().draft().layout().token(Cell::new(0, 0)), "G");
    rig.send(InputEvent::PointerMoved(to));
    assert_eq!(rig.file(), BLANK);
    rig.send(InputEvent::PointerUp(to, MouseButton::Left));
    assert_eq!(rig.rows(), ["G ? ? ?", "? G ? ?", "? ? ? ?"]);
    rig.press("Undo");
    assert_eq!(rig.file(), BLANK);
    rig.chord(Key::Char('y'), CTRL);
    assert_eq!(rig.rows()[1], "? G ? ?");
}

#[test]
fn each_tool_works_by_mouse() {
    let mut rig = Rig::editing(BLANK, &[]);
    rig.press("Rectangle");
    rig.press("crate:2");
    rig.stroke(&[(1, 0), (3, 2), (1, 2)]);
    rig.press("Fill");
    rig.press("jelly");
    rig.click_cell(3, 0);
    assert_eq!(rig.rows(), ["? crate:2 ?+jelly ?+jelly"; 3]);
    rig.press("Erase");
    rig.stroke(&[(1, 0), (3, 0)]);
    rig.press("Pick");
    rig.click_cell(1, 1);
    rig.press("Strength: next");
    rig.press("Mirror strokes left and right");
    rig.click_cell(0, 0);
    rig.stroke_with(MouseButton::Right, &[(1.0, 1.0)]);
    rig.press("bomb");
    rig.press("Use B:bomb");
    rig.click_cell(0, 2);
    let rows = [
        "crate:3 ? ? crate:3",
        "? ? ?+jelly ?+jelly",
        "B:bomb crate:2 ?+jelly B:bomb+jelly",
    ];
    assert_eq!(rig.rows(), rows);
}

#[test]
fn a_selection_is_moved_flipped_copied_and_cleared() {
    let mut rig = Rig::editing(&BLANK.replacen("? ?", "R G", 1), &[]);
    rig.press("Select");
    rig.stroke(&[(0, 0), (1, 0)]);
    rig.stroke(&[(0, 0), (3, 2), (3, 1)]);
    rig.press("Flip left and right");
    assert_eq!(rig.rows(), ["? ? ? ?", "? ? G R", "? ? ? ?"]);
    rig.press("Copy");
    rig.press("Paste");
    rig.send(InputEvent::PointerMoved(rig.board_point((1.0, 0.0))));
    rig.click_cell(0, 2);
    rig.key(Key::Right);
    assert_eq!(rig.rows(), ["? ? ? ?", "? ? G R", "? G R ?"]);

    // A part that is not laid leaves no trace.
    rig.chord(Key::Char('v'), CTRL);
    rig.send(InputEvent::PointerMoved(rig.board_point((0.0, 0.0))));
    rig.key(Key::Escape);
    assert_eq!(rig.rows()[0], "? ? ? ?");
    rig.chord(Key::Char('a'), CTRL);
    rig.key(Key::Delete);
    assert_eq!(rig.file(), BLANK);
}

#[test]
fn terrain_is_drawn_on_the_board_and_follows_a_new_column() {
    let mut rig = Rig::editing(BLANK, &[]);
    rig.press("Wall");
    rig.stroke_with(MouseButton::Left, &[(0.0, 0.45), (2.1, 0.55)]);
    rig.stroke_with(MouseButton::Left, &[(1.0, 0.5)]);
    for (brush, cells) in [
        ("Conveyor", &[(0, 1), (2, 1)][..]),
        ("Conveyor", &[(2, 1), (3, 1)]),
        ("Flow", &[(0, 2), (3, 2)]),
        ("Portal", &[(0, 0), (2, 1)]),
        ("Spawner", &[(0, 0), (2, 0)]),
        ("Spawner", &[(1, 0)]),
        ("Exit", &[(3, 2)]),
    ] {
        rig.press(brush);
        rig.stroke(cells);
    }
    rig.press("Add a column on the left");
    let terrain = r#"gravity = """
v v v v v
v v v v v
v > > > >
"""
walls = ["1,0-1,1", "3,0-3,1"]
conveyors = ["1,1-2,1-3,1-4,1"]
spawners = ["1,0", "3,0"]
exits = ["4,2"]
portals = [{ from = "1,0", to = "3,1" }]
"#;
    let wanted = BLANK
        .replace("?\n", "? ?\n")
        .replace("\n\n", &format!("\n{terrain}\n"));
    assert_eq!(rig.file(), wanted);
}

#[test]
fn a_fault_shows_on_its_cells_while_painting_goes_on() {
    let mut rig = Rig::editing(&BLANK.replacen('?', "what", 1), &[]);
    rig.assert_shows("no piece called ‘what’");
    assert_eq!(rig.editor().checked().faults[0].cells, [Cell::new(0, 0)]);
    rig.stroke(&[(0, 0), (2, 0)]);
    rig.assert_shows("match");
    assert!(!rig.editor().checked().faults[0].cells.is_empty());
    rig.press("Blue");
    rig.click_cell(1, 0);
    rig.assert_shows("No faults");
}

#[test]
fn saves_from_elsewhere_show_in_the_board_and_the_palette() {
    let mut rig = Rig::editing(BLANK, &[]);
    rig.save(
        "scripts/sparks.rhai",
        "piece(\"spark\", #{ badge: \"bomb\" });",
    );
    rig.press("spark");
    rig.click_cell(0, 0);
    assert!(rig.file().contains("rules = [\"classic\", \"sparks\"]") && rig.shows("No faults"));

    rig.save("levels/test.toml", "board = \"\"\"\n? ?");
    rig.assert_shows("Mend the file");
    rig.click_cell(0, 0);
    assert_eq!(rig.file(), "board = \"\"\"\n? ?");

    rig.save("levels/test.toml", BLANK);
    // This save is not seen before the next stroke, and is kept all the same.
    std::fs::write(rig.path("levels/test.toml"), BLANK.replace("Mine", "Ours")).unwrap();
    rig.press("Red");
    rig.click_cell(0, 0);
    assert_eq!(
        rig.file(),
        BLANK.replace("Mine", "Ours").replacen('?', "R", 1)
    );
}

#[test]
fn one_key_leads_between_playing_and_editing() {
    let mut rig = Rig::playing(Hand::Mouse, BLANK, &[]);
    rig.key(Key::F(2));
    rig.press("No cell");
    rig.click_cell(0, 0);
    rig.key(Key::F(2));
    assert_eq!(rig.state().board().cells().len(), 11);
    rig.key(Key::F(2));
    rig.press("Undo");
    rig.press("Play");
    assert_eq!(rig.state().board().cells().len(), 12);
    rig.pause();
    rig.press("Leave to the menu");
    rig.press("Back");
    assert!(rig.app.screens.find::<Editor>().is_none() && rig.file() == BLANK);
}

#[test]
fn a_stock_level_is_copied_by_the_first_stroke_and_not_before() {
    let (id, file) = ("classic/07-jam-tart", "levels/classic/07-jam-tart.toml");
    let mut rig = Rig::opening(
        Hand::Mouse,
        &[],
        Some(Launch::Edit(LevelId::Named(id.into()))),
    );
    rig.key(Key::F(2));
    rig.key(Key::F(2));
    assert!(rig.shows("A stock level") && !rig.path(file).exists());
    rig.click_cell(3, 3);
    assert!(rig.shows("Your copy is") && rig.path(file).exists());
}

#[test]
fn a_level_that_cannot_be_saved_is_left_only_after_a_warning() {
    let mut rig = Rig::editing(BLANK, &[]);
    let path = rig.path("levels/test.toml");
    let mut permissions = std::fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    rig.click_cell(0, 0);
    rig.assert_shows("read-only");
    rig.send(InputEvent::Quit);
    assert!(rig.app.exit.is_none() && rig.shows("once more"));
    rig.click_cell(1, 0);
    let other = LevelId::Named("classic/01-first-light".into());
    rig.app.carry_out(crate::screen::Request::Edit(other));
    assert!(rig.app.loading.is_none());
    rig.click_cell(2, 0);
    rig.press("Back");
    rig.assert_shows("once more");
    rig.press("Back");
    assert!(rig.app.screens.find::<Editor>().is_none());
}

#[test]
fn a_new_level_of_a_scripted_game_has_its_pieces_in_any_window() {
    let mut rig = Rig::new(Hand::Mouse, &[]);
    rig.press("New level");
    rig.until(|rig| rig.labels().contains(&"Match-3"));
    rig.settle();
    let boxes = rig.app.shared.library.group(&Some("boxes".into())).unwrap();
    let name = boxes.name(&rig.app.shared.assets.lang).to_owned();
    rig.press(&name);
    for (size, x) in [((640, 480), 1), ((360, 640), 2), ((1280, 720), 3)] {
        rig.resize(size.0, size.1);
        rig.press("wall");
        rig.click_cell(x, 3);
        assert_eq!(rig.editor().draft().layout().token(Cell::new(x, 3)), "wall");
    }
    assert!(rig.path("levels/my-levels/level-1.toml").exists());
}

#[test]
fn a_selection_that_the_arrows_move_leaves_what_it_passes_over() {
    let level = "board = ['R G B', '? Y ?', '? ? ?']\nconveyors = ['1,0-1,2']\n";
    let mut rig = Rig::editing(level, &[]);
    rig.press("Select");
    rig.stroke(&[(0, 0)]);
    [Key::Right, Key::Down, Key::Right]
        .into_iter()
        .for_each(|key| rig.key(key));
    assert_eq!(rig.rows(), ["? G B", "? Y R", "? ? ?"]);
    assert!(rig.file().ends_with("conveyors = ['1,0-1,2']\n"));
    rig.chord(Key::Char('z'), CTRL);
    assert_eq!(rig.file(), level);
    // Undo has dropped the selection, and Esc puts the tool away before it leaves.
    rig.key(Key::Escape);
    assert_eq!(rig.editor().draft().text(), level);
}
