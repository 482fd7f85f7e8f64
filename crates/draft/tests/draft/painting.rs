//! Brushes, resizing and moving, and the text that they leave.

use gridfall_core::{Cell, Direction};
use gridfall_draft::{Area, Axis, Brush, Shelf, Stroke, Symmetry};

use crate::{Desk, path, piece};

const BOTH_WAYS: Symmetry = Symmetry {
    across: true,
    up_down: true,
};

fn area(corners: &str) -> Area {
    let corners = path(corners);
    Area::between(corners[0], corners[1])
}

#[test]
fn a_board_keeps_the_way_that_it_is_written() {
    // Each is painted with `prism` and then with `G`, at 1,0.
    let cases = [
        (
            "'''\n  r ? ?\n\n  ? ? b\n'''",
            "'''\n  r prism ?\n\n  ? ?     b\n'''",
        ),
        (
            "\"\"\"\nR   ?   ?\n?   ?   B\"\"\"",
            "\"\"\"\nR   prism   ?\n?   ?       B\"\"\"",
        ),
        (
            "[\n  'R ? ?', # top\n  '? ? B',\n]",
            "[\n  'R prism ?', # top\n  '? ?     B',\n]",
        ),
        ("\"R\\t?\\t?\\n?\\t?\\tB\"", "\"R\\tprism\\t?\\n?\\t?\\tB\""),
        (
            "'''\nR:row ? ?\n? ? B\n'''",
            "'''\nR:row prism ?\n? ? B\n'''",
        ),
    ];
    let mut desk = Desk::new("moves = 5");
    for (board, painted) in cases {
        let text = format!("board = {board} # end\n");
        std::fs::write(desk.path(), &text).unwrap();
        desk.draft.save().unwrap();
        desk.paint(piece("prism"), "1,0");
        desk.assert_changed(&text, &[(board, painted)]);
        desk.paint(piece("G"), "1,0");
        if !board.contains("R:row") {
            desk.assert_changed(&text, &[("?", "G")]);
        }
    }
    let compact = "board = '''\nR??\n??B\n'''\n";
    let mut desk = Desk::unchecked(compact);
    desk.paint(piece("G"), "1,0");
    desk.assert_changed(compact, &[("?", "G")]);
}

#[test]
fn the_legend_is_used_and_kept_and_rules_gain_the_mod() {
    let text = "rules = ['classic', 'jelly', 'finale']\nboard = '''\nJ ? ?\n? ? ?\n'''\n[legend]\nJ = 'jelly' # thin\nB = '?+jelly:2'\n";
    let mut desk = Desk::new(text);
    desk.paint(Brush::Layer("jelly".into()), "0,0 1,0");
    desk.paint(Brush::Layer("jelly:2".into()), "2,0");
    desk.paint(piece("B"), "0,1");
    desk.paint(piece("crate:2"), "2,0");
    let rows = ("J ? ?\n? ? ?", "J    J crate:2+jelly:2\nblue ? ?");
    desk.assert_changed(text, &[rows, ("'jelly', ", "'jelly', \"crates\", ")]);
    assert!(desk.draft.check().game.is_some());
}

#[test]
fn a_word_that_the_legend_has_taken_gets_a_name() {
    let text =
        "mode = 'boxes'\nboard = '''\n# # #\n@ . #\n'''\n[legend]\n'#' = 'wall'\n'@' = 'keeper'\n";
    let mut desk = Desk::new(text);
    desk.paint(Brush::Whole("#".into()), "0,0");
    desk.paint(piece("wall"), "1,1");
    desk.assert_changed(
        text,
        &[
            ("# # #\n@ .", "_ # #\n@ #"),
            ("'keeper'\n", "'keeper'\n_ = \"#\"\n"),
        ],
    );
    let pieces = desk.draft.offer().brushes(Shelf::Pieces, 6);
    assert_eq!(pieces[..3], ["box", "keeper", "wall"].map(piece));
}

#[test]
fn a_mod_of_ones_own_is_offered_and_its_big_piece_goes_whole() {
    let script =
        "piece(\"slab\", #{ colored: false, movable: false, falls: false, size: [2, 2] });";
    let mut desk = Desk::with(b"size = [5, 3]\n", &[("slabs.rhai", script)]);
    assert!(
        desk.draft
            .check()
            .offer
            .piece_tokens()
            .contains(&"slab".to_owned())
    );
    desk.paint(piece("slab"), "0,0 1,0 2,0 3,0 4,0");
    let board = "slab slab slab slab ?\nslab slab slab slab ?\n?    ?    ?    ?    ?";
    let text = format!(
        "rules = [\"classic\", \"slabs\"]\nsize = [5, 3]\nboard = \"\"\"\n{board}\n\"\"\"\n"
    );
    assert_eq!(desk.draft.text(), text);
    desk.paint(piece("R"), "1,1");
    desk.assert_changed(
        &text,
        &[(board, "? ? slab slab ?\n? R slab slab ?\n? ? ?    ?    ?")],
    );
}

#[test]
fn terrain_is_drawn_with_its_mirror_images_and_taken_away_again() {
    let text = "size = [6, 4]\n";
    let mut desk = Desk::unchecked(text);
    let across = Symmetry {
        across: true,
        up_down: false,
    };
    let strokes = [
        (
            Brush::Wall,
            Stroke::Edges(vec![(Cell::new(0, 0), Cell::new(1, 0))]),
            BOTH_WAYS,
        ),
        (
            Brush::Belt,
            Stroke::Path(path("0,1 1,1 2,1 2,2 2,1")),
            across,
        ),
        (
            Brush::Portal,
            Stroke::Path(path("0,3 1,2 2,0")),
            Symmetry::default(),
        ),
        (Brush::Spawner, Stroke::Path(path("0,0")), across),
        (
            Brush::Flow(Direction::Up),
            Stroke::Path(path("0,3 1,3")),
            across,
        ),
    ];
    for (brush, stroke, symmetry) in strokes.clone() {
        desk.stroke(brush, stroke, symmetry, false);
    }
    let wanted = r#"size = [6, 4]
gravity = """
v v v v v v
v v v v v v
v v v v v v
> > v v < <
"""
walls = ["4,3-5,3", "0,3-1,3", "4,0-5,0", "0,0-1,0"]
conveyors = ["5,1-4,1-3,1", "0,1-1,1-2,1"]
spawners = ["5,0", "0,0"]
portals = [{ from = "0,3", to = "2,0" }]
"#;
    assert_eq!(desk.draft.text(), wanted);
    for (brush, stroke, symmetry) in strokes {
        desk.stroke(brush, stroke, symmetry, true);
    }
    assert_eq!(desk.draft.text(), text);
}

const BUILT: &str = r#"board = """
R ? ?
? # ?
"""
gravity = """
> v v
v # v
"""
walls = ["1,0-2,0"]
conveyors = ["0,1-0,0-1,0"]
exits = [[2, 1]]
portals = [
  { from = "0,1", to = "2,0" }, # round
]
[[spawns]]
at = ["0,0"]
[[tutorial]]
move = "0,0-1,0"
cells = ["2,1"]
"#;

#[test]
fn resizing_carries_all_that_names_a_cell() {
    let mut desk = Desk::unchecked(BUILT);
    desk.draft.change(|layout| layout.grow(Direction::Left, 1));
    let moved = [
        ("R ? ?\n? # ?", "? R ? ?\n? ? # ?"),
        ("> v v\nv # v", "v > v v\nv v # v"),
        ("1,0-2,0", "2,0-3,0"),
        ("0,1-0,0-1,0", "1,1-1,0-2,0"),
        ("[[2, 1]]", "[\"3,1\"]"),
        ("\"0,1\", to = \"2,0\"", "\"1,1\", to = \"3,0\""),
        ("[\"0,0\"]", "[\"1,0\"]"),
        ("0,0-1,0", "1,0-2,0"),
        ("[\"2,1\"]", "[\"3,1\"]"),
    ];
    desk.assert_changed(BUILT, &moved);

    desk.draft
        .change(|layout| layout.grow(Direction::Right, -2));
    let setup = desk.draft.setup();
    assert!(setup.walls.is_empty() && setup.portals.is_empty() && setup.exits.is_none());
    assert_eq!(setup.conveyors, [path("1,1 1,0")]);
    assert!(setup.tutorial[0].only_move.is_none() && setup.tutorial[0].cells.is_empty());
}

#[test]
fn a_mirror_turns_flows_and_moves_the_terrain() {
    let mut desk = Desk::unchecked(BUILT);
    desk.draft
        .change(|layout| layout.flip(layout.area(), Axis::Across));
    let (layout, setup) = (desk.draft.layout(), desk.draft.setup());
    assert_eq!(
        (layout.token(Cell::new(2, 0)), layout.flow(Cell::new(2, 0))),
        ("R", Some(Direction::Left))
    );
    assert!(layout.has_wall(Cell::new(0, 0), Cell::new(1, 0)));
    assert_eq!(setup.conveyors, [path("2,1 2,0 1,0")]);
    assert_eq!(setup.portals, [(Cell::new(2, 1), Cell::new(0, 0))]);
    assert_eq!(
        setup.tutorial[0].only_move.as_ref().unwrap().to_string(),
        "2,0-1,0"
    );
}

#[test]
fn a_part_is_moved_or_copied_with_its_terrain() {
    let text = "walls = ['0,0-0,1']\nboard = '''\nR ? ? ?\nG ? ? B\n'''\n";
    let mut desk = Desk::unchecked(text);
    let part = desk.draft.layout().copy(area("0,0 0,1"));
    desk.draft
        .change(|layout| layout.shift(area("0,0 0,1"), (3, 0)));
    desk.draft.change(|layout| layout.paste(&part, (1, 0)));
    let rows = ("R ? ? ?\nG ? ? B", "? R ? R\n? G ? G");
    desk.assert_changed(text, &[rows, ("'0,0-0,1'", "\"3,0-3,1\", \"1,0-1,1\"")]);
}

#[test]
fn tiles_change_places() {
    let mut desk = Desk::new("mode = 'slide'\nsize = [2, 2]\n");
    desk.paint(Brush::Tile("3".into()), "1,1");
    assert!(desk.draft.text().ends_with("1 2\n. 3\n\"\"\"\n") && desk.draft.check().game.is_some());
}
