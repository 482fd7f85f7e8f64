//! Random edits, written and read again, give the edited level.

use std::sync::LazyLock;

use gridfall_content::{Data, LevelId};
use gridfall_core::{Cell, Direction};
use gridfall_draft::{
    Area, Axis, Brush, Checked, Draft, KeyPath, Layout, Offer, Shelf, Stroke, Symmetry,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::Desk;

/// Each has comments that start with `# kept`.
const ODD_LEVELS: [&str; 5] = [
    "size = [4, 3]\nportals = [\n  # kept\n  { from = '0,1', to = '3,2' },\n  # kept too\n  { from = '1,1', to = '2,2' },\n]\n",
    "# kept\nsize = [4, 3]",
    "Board = ['r?g?', '?#b=', '????'] # kept\nGRAVITY = ['vv>v', 'v#vv', '<<<<']\n# kept too\n[legend]\nb = 'crate'\n'#' = 'stone'\n",
    "walls = [[[0, 0], [1, 0]]]\nboard = \"?\\t?\\t?\\n?\\tR+lock\\t?\"\n# kept\n[[portals]]\nfrom = [0, 1]\nto = '2,0'\n[tutorial]\nmove = 'hammer@1,1'\ncells = [[0, 0]]\n",
    "gravity = 'Left'\nconveyors = [\n  # kept\n  '0,0-1,0-2,0-2,1',\n]\nspawners = ['4,0', '4,1']\nspawns = [{ at = ['4,0'], queue = 'R' }]\nsize = [5, 4]\n",
];

#[derive(Clone, Debug)]
enum Edit {
    Paint(Index, u8, Vec<Index>, Symmetry, bool),
    Grow(Direction, i32),
    Shift([Index; 2], (i32, i32)),
    Flip([Index; 2], Axis),
    Paste([Index; 2], (i32, i32)),
    Moves(u32),
    Param(String, String),
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let mirrors = any::<(bool, bool)>().prop_map(|(across, up_down)| Symmetry { across, up_down });
    let places = prop::collection::vec(any::<Index>(), 2..6);
    let (corners, by) = (any::<[Index; 2]>, (-3..4, -3..4));
    let edit = prop_oneof![
        8 => (any::<Index>(), 0..3u8, places, mirrors, prop::bool::weighted(0.2))
            .prop_map(|(a, b, c, d, e)| Edit::Paint(a, b, c, d, e)),
        2 => (select(Direction::ALL.to_vec()), -2..3).prop_map(|(side, by)| Edit::Grow(side, by)),
        1 => (corners(), by.clone()).prop_map(|(area, by)| Edit::Shift(area, by)),
        1 => (corners(), select(vec![Axis::Across, Axis::UpDown])).prop_map(|(area, axis)| Edit::Flip(area, axis)),
        1 => (corners(), by).prop_map(|(area, to)| Edit::Paste(area, to)),
        1 => (1..99u32).prop_map(Edit::Moves),
        1 => ("[a-z. \"]{1,4}", any::<String>()).prop_map(|(key, text)| Edit::Param(key, text)),
    ];
    prop::collection::vec(edit, 1..12)
}

fn apply(edit: &Edit, layout: &mut Layout, offer: &Offer) {
    let cells: Vec<_> = layout.cells().collect();
    let area = |[a, b]: &[Index; 2]| Area::between(*a.get(&cells), *b.get(&cells));
    match edit {
        Edit::Paint(brush, shape, places, symmetry, removes) => {
            // Terrain is as likely as all of the pieces.
            let shelves = [Shelf::Plain, Shelf::Pieces, Shelf::Layers]
                .into_iter()
                .chain([Shelf::Board; 5]);
            let brushes: Vec<_> = shelves
                .flat_map(|it| offer.brushes(it, 0))
                .chain([Brush::Eraser])
                .collect();
            let ways = places.iter().map(|it| *it.get(&Direction::ALL));
            let mut walk: Vec<Cell> = vec![*places[0].get(&cells)];
            for way in ways {
                walk.extend(
                    walk[walk.len() - 1]
                        .step(way)
                        .filter(|it| cells.contains(it)),
                );
            }
            let stroke = match shape {
                0 => Stroke::Cells(area(&[places[0], places[1]]).cells()),
                1 if *brush.get(&brushes) == Brush::Wall => {
                    Stroke::Edges(walk.windows(2).map(|it| (it[0], it[1])).collect())
                }
                _ => Stroke::Path(walk),
            };
            brush
                .get(&brushes)
                .paint(layout, &stroke, *symmetry, *removes, offer);
        }
        Edit::Grow(side, lines) => layout.grow(*side, *lines),
        Edit::Shift(corners, by) => layout.shift(area(corners), *by),
        Edit::Flip(corners, axis) => layout.flip(area(corners), *axis),
        Edit::Paste(corners, to) => layout.paste(&layout.copy(area(corners)), *to),
        Edit::Moves(_) | Edit::Param(..) => {}
    }
}

/// `layout` with each token spelt in one way.
fn plainly(layout: &Layout, offer: &Offer) -> Layout {
    let mut plain = layout.clone();
    for cell in layout.cells() {
        if let Brush::Piece(token) | Brush::Whole(token) = Brush::picked(layout, cell, offer) {
            plain.set_token(cell, &token);
        }
    }
    plain
}

static LEVELS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let data = Data::stock();
    let packs = data
        .packs()
        .into_iter()
        .filter(|it| ["classic", "voyage"].contains(&&*it.id));
    let stock = packs
        .flat_map(|pack| pack.levels)
        .map(|it| data.level(&it.id).unwrap().text().to_owned());
    stock
        .chain(ODD_LEVELS.repeat(12).into_iter().map(str::to_owned))
        .collect()
});

fn edit_and_read_again(text: &str, edits: &[Edit], checked: &Checked) -> Result<(), TestCaseError> {
    let (mut desk, offer) = (Desk::unchecked(text), &checked.offer);
    desk.draft.take_checked(checked);
    let mut wanted = desk.draft.layout().clone();
    let mut keys = desk.draft.setup().clone();
    for edit in edits {
        match edit {
            Edit::Moves(moves) => {
                desk.draft.set("moves", i64::from(*moves));
                keys.moves = Some(*moves);
            }
            Edit::Param(key, text) => {
                desk.draft.set(KeyPath::from("params").key(key), text);
                keys.params
                    .insert(key.clone(), gridfall_core::Value::Text(text.clone()));
            }
            _ => {
                apply(edit, &mut wanted, offer);
                desk.draft.change(|layout| apply(edit, layout, offer));
            }
        }
    }
    desk.draft.save().unwrap();
    let read = Draft::open(
        &Data::open(desk.folder.path()),
        &LevelId::Named("test".into()),
    )
    .unwrap();
    prop_assert_eq!(
        plainly(read.layout(), offer),
        plainly(&wanted, offer),
        "{}",
        read.text()
    );
    let setup = read.setup();
    prop_assert_eq!(
        (setup.moves, &setup.params, &setup.goals),
        (keys.moves, &keys.params, &keys.goals)
    );
    let size = (read.layout().width().into(), read.layout().height().into());
    prop_assert!(setup.size.is_none_or(|written| written == size));
    for comment in text
        .lines()
        .filter(|line| line.starts_with("# ") && line.contains(['e', 't']))
    {
        prop_assert!(
            read.text().contains(comment),
            "{} is lost from {}",
            comment,
            read.text()
        );
    }
    while desk.draft.undo() {}
    desk.draft.save().unwrap();
    prop_assert_eq!(desk.file(), text);
    Ok(())
}

#[test]
fn random_edits_written_and_read_again_give_the_edited_level() {
    let checked = Desk::unchecked("moves = 9").draft.check();
    let config = Config {
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..Config::default()
    };
    let cases = (select(LEVELS.clone()), edits());
    let result = TestRunner::new(config).run(&cases, |(text, edits)| {
        edit_and_read_again(&text, &edits, &checked)
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}
