//! The editor's forms, worked with the mouse.

use gridfall_content::{KeyInfo, LevelId, ValueShape, described_level_keys, title};
use gridfall_core::Cell;
use gridfall_draft::{Document, KeyPath};
use gridfall_sdl::{Key, Vec2};

use super::rig_forms::CTRL;
use super::{Hand, ONE_SWAP, Rig};
use crate::editor::Editor;
use crate::launch::Launch;

const BLANK: &str = "# A level.\nsize = [5, 5]\n";

/// Opens `level`, as `levels/own/test.toml`, on the forms' `page`.
fn editing(level: &str, page: &str, files: &[(&str, &str)]) -> Rig {
    let files = [&[("levels/own/test.toml", level)], files].concat();
    let launch = Launch::Edit(LevelId::Named("own/test".into()));
    let mut rig = Rig::opening(Hand::Mouse, &files, Some(launch));
    rig.resize(1280, 720);
    if !rig.labels().contains(&"General") {
        rig.press("Level");
    }
    rig.press(page);
    rig
}

fn editor(rig: &Rig) -> &Editor {
    rig.app.screens.find().unwrap()
}

fn saved(rig: &Rig) -> String {
    std::fs::read_to_string(rig.path("levels/own/test.toml")).unwrap()
}

/// What the saved file has at `path`, as TOML on one line.
fn value(rig: &Rig, path: impl Into<KeyPath>) -> String {
    let value = Document::new(&saved(rig))
        .get(path)
        .map(|it| it.to_string());
    value
        .unwrap_or_default()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

fn cell(rig: &Rig, x: u8, y: u8) -> Vec2 {
    editor(rig).cell_rect(Cell::new(x, y)).center()
}

fn click_cell(rig: &mut Rig, x: u8, y: u8) {
    rig.drag(cell(rig, x, y), cell(rig, x, y));
}

#[track_caller]
fn assert_sound(rig: &Rig) {
    let faults = &editor(rig).checked().faults;
    assert!(
        faults.iter().all(|it| !it.diagnostic.is_error()),
        "{faults:#?}\n{}",
        saved(rig)
    );
}

/// Sets `key` through the widgets that its shape gives it. Only texts are typed.
fn set_by_shape(rig: &mut Rig, card: &str, key: &KeyInfo) {
    let own = rig
        .app
        .shared
        .assets
        .lang
        .find(&format!("forms.key.{}", key.name));
    let label = format!("{card}{}", own.map_or_else(|| title(key.name), Into::into));
    let pages = ["General", "Goals", "Rules", "Tutorial"];
    let pick = format!("{label}: pick on the board");
    for page in pages.into_iter().filter(|_| card.is_empty()) {
        if !rig.labels().contains(&&*label) {
            rig.press(page);
        }
    }
    match &key.shape {
        ValueShape::Text => rig.fill(&label, "words"),
        ValueShape::Flag => rig.press(&label),
        ValueShape::Whole(_) => rig.turn(&label, true),
        ValueShape::Number(_) => rig.choose(&format!("{label}: list"), "2"),
        ValueShape::Choice(words) => rig.choose(&label, &title(words.last().unwrap())),
        ValueShape::Token => rig.choose(&format!("{label}: list"), "Bomb"),
        ValueShape::Tokens => rig.choose("Add to the queue", "Red gem"),
        ValueShape::Weights => rig.choose("Add a piece", "Gem"),
        ValueShape::Move => {
            rig.press(&pick);
            rig.drag(cell(rig, 0, 0), cell(rig, 1, 0));
        }
        ValueShape::List(item) if **item == ValueShape::Cell => {
            rig.press(&pick);
            click_cell(rig, 0, 0);
            rig.press(&pick);
        }
        shape => panic!(
            "`{}` holds {shape:?}, which can only be typed as TOML",
            key.name
        ),
    }
}

#[test]
fn every_key_of_a_level_can_be_set() {
    let mut rig = editing(BLANK, "General", &[]);
    let keys = described_level_keys();
    // A picture's keys are offered once the level is a sliding puzzle with a picture.
    let of_pictures = [
        "mode",
        "image",
        "caption",
        "move_sound",
        "tile_shape",
        "tile_mask",
    ];
    let (last, first): (Vec<_>, Vec<_>) =
        keys.iter().partition(|key| of_pictures.contains(&key.name));
    for key in first.into_iter().chain(last) {
        let (rig, before) = (&mut rig, "[5, 5]");
        let mut draw = |brush: &str, from: (u8, u8), to: (u8, u8)| {
            rig.press(brush);
            rig.drag(cell(rig, from.0, from.1), cell(rig, to.0, to.1));
        };
        match key.name {
            "board" => draw("Red", (4, 4), (4, 4)),
            "gravity" => draw("Flow", (1, 4), (2, 4)),
            "conveyors" => draw("Conveyor", (0, 2), (2, 2)),
            "spawners" => draw("Spawner", (0, 0), (0, 0)),
            "exits" => draw("Exit", (0, 4), (0, 4)),
            "portals" => draw("Portal", (0, 4), (4, 1)),
            "walls" => {
                rig.press("Wall");
                let edge = cell(rig, 3, 1).lerp(cell(rig, 4, 1), 0.48);
                rig.drag(edge, edge);
            }
            "size" => rig.press("Add a column on the right"),
            _ => set_in_form(rig, key),
        }
        let now = value(rig, key.name);
        assert!(
            !now.is_empty() && now != before,
            "`{}` was not set:\n{}",
            key.name,
            saved(rig)
        );
    }
    assert!(saved(&rig).contains("# A level."));
}

fn set_in_form(rig: &mut Rig, key: &KeyInfo) {
    let (page, steps): (_, &[(&str, &str)]) = match (key.name, &key.shape) {
        ("mode", _) => ("General", &[("Mode: list", "slide")]),
        ("image", _) => ("General", &[("Picture: list", "fox.svg")]),
        ("move_sound", _) => ("General", &[("Sound: list", "pop.ogg")]),
        ("tile_mask", _) => ("General", &[("Tile mask: list", "jigsaw.svg")]),
        ("seed", _) => ("General", &[("Deal", "New each day")]),
        ("rules", _) => ("Rules", &[("Add a mod", "finale")]),
        ("goals", _) => ("Goals", &[("Add a goal", "Score")]),
        ("colors", _) => {
            rig.press("General");
            return rig.press("Cyan gems");
        }
        ("legend", _) => {
            rig.press("General");
            return rig.fill("New short name", "J");
        }
        ("stars" | "boosters" | "params", _) => {
            rig.press(if key.name == "stars" {
                "Goals"
            } else {
                "Rules"
            });
            let labels = ["Star 1", "Hammer", "Finale bonus"];
            let which = ["stars", "boosters", "params"]
                .iter()
                .position(|it| *it == key.name);
            return rig.turn(labels[which.unwrap()], true);
        }
        (name, ValueShape::Tables(inner)) => {
            let (page, add, card) = match name {
                "spawns" => ("Rules", "Add a rule", "Rule 1: "),
                _ => ("Tutorial", "Add a step", "Step 1: "),
            };
            rig.press(page);
            rig.press(add);
            for key in inner {
                set_by_shape(rig, card, key);
                assert_ne!(
                    value(rig, KeyPath::from(name).at(0).key(key.name)),
                    "",
                    "{}",
                    key.name
                );
            }
            return;
        }
        _ => return set_by_shape(rig, "", key),
    };
    rig.press(page);
    steps
        .iter()
        .for_each(|(list, entry)| rig.choose(list, entry));
}

#[test]
fn an_edit_changes_only_its_line_and_is_one_step_to_undo() {
    let level = "name   =  'Old'   # why\nMoves = 20 # enough\nsize = [5, 5]\n";
    let mut rig = editing(level, "General", &[]);
    rig.fill("Name", "שלום \"x\" \\ 日本");
    let named = saved(&rig);
    assert_eq!(editor(&rig).checked().level.name, "שלום \"x\" \\ 日本");
    assert!(
        named.starts_with("name   =  ")
            && named.ends_with("   # why\nMoves = 20 # enough\nsize = [5, 5]\n")
    );
    rig.press("Goals");
    rig.turn("Moves", true);
    assert_eq!(saved(&rig), named.replace("20", "21"));
    rig.press("Leave out Moves");
    assert_eq!(value(&rig, "moves"), "");
    rig.choose("Add a goal", "Collect");
    (0..3).for_each(|_| rig.chord(Key::Char('z'), CTRL));
    assert_eq!(saved(&rig), named);
}

#[test]
fn goals_have_the_keys_that_their_kind_declares() {
    let script = r#"goal("visit", #{ keys: #{ what: "thing", times: "count", note: "text?", gap: "number?" }, need: || 1, have: || 0 });"#;
    let mut rig = editing(BLANK, "Goals", &[("scripts/trips/main.rhai", script)]);
    let goal = |index, key: &str| KeyPath::from("goals").at(index).key(key);
    rig.choose("Add a goal", "Collect");
    rig.choose("Add a goal", "Collect");
    assert_eq!(
        [0, 1].map(|index| value(&rig, goal(index, "color"))),
        ["\"red\"", "\"green\""]
    );
    rig.choose("Goal 2: What", "Bomb");
    assert_eq!(
        [value(&rig, goal(1, "piece")), value(&rig, goal(1, "color"))],
        ["\"bomb\"", ""]
    );
    rig.turn("Goal 1: Count", true);
    rig.choose("Goal 1: Kind", "Score");
    rig.press("Goal 1: Move down");
    assert_eq!(
        [value(&rig, goal(1, "count")), value(&rig, goal(1, "color"))],
        ["21", ""]
    );
    rig.press("Goal 1: Remove");

    rig.choose("Add a goal", "Visit");
    rig.choose("Goal 2: What", "Jelly");
    rig.fill("Goal 2: Note", "far");
    rig.turn("Goal 2: Gap", true);
    let written = ["what", "times", "note", "gap"].map(|key| value(&rig, goal(1, key)));
    assert_eq!(written, ["\"jelly\"", "20", "\"far\"", "0"]);
    assert!(
        ["trips", "jelly"]
            .iter()
            .all(|name| value(&rig, "rules").contains(name))
    );
    assert_sound(&rig);
}

#[test]
fn a_fault_shows_under_its_field_and_can_be_mended_there() {
    let level =
        "moves = 'ten'\nsize = [5, 5]\n[[goals]]\nkind = 'score'\ncount = 5\ncolour = 'red'\n";
    let mut rig = editing(level, "Goals", &[]);
    let fault = editor(&rig)
        .checked()
        .fault_at(&"moves".into())
        .unwrap()
        .message
        .clone();
    let (moves, next) = (rig.widget("Moves").rect, rig.widget("Seconds").rect);
    let mut places = rig
        .app
        .toolkit
        .report
        .fitted
        .iter()
        .filter(|(text, _)| *text == gridfall_ui::quoted(&fault));
    assert!(
        places.any(|(_, at)| moves.bottom() <= at.y && at.bottom() <= next.y),
        "{fault}"
    );
    rig.fill("Moves", "10");
    rig.press("Leave out Goal 1: colour");
    assert_eq!(
        saved(&rig),
        "moves = 10\nsize = [5, 5]\n[[goals]]\nkind = 'score'\ncount = 5\n"
    );
    assert_sound(&rig);
}

#[test]
fn colours_stars_parameters_and_a_packs_boosters_are_written_as_one_would() {
    let pack = [(
        "levels/own/pack.toml",
        "boosters = { hammer = 2, shuffle = 1 }",
    )];
    let mut rig = editing(BLANK, "General", &pack);
    for (color, written) in [
        ("Orange", "6"),
        ("Red", r#"["green", "blue", "yellow", "purple", "orange"]"#),
        ("Red", "6"),
    ] {
        rig.press(&format!("{color} gems"));
        assert_eq!(value(&rig, "colors"), written);
    }
    rig.press("Goals");
    for star in ["Star 1", "Star 2", "Star 3", "Star 3"] {
        rig.turn(star, true);
    }
    assert_eq!(value(&rig, "stars"), "[1000, 2000, 3100]");

    rig.press("Rules");
    rig.turn("Hammer", true);
    let uses = &editor(&rig).checked().level.setup.boosters;
    assert_eq!((uses["hammer"], uses["shuffle"]), (3, 1));
    rig.choose("Add a mod", "finale");
    rig.fill("Finale specials", "['bomb']");
    rig.fill("New parameter", "own word");
    rig.fill("Own word", "plain text");
    let params =
        ["finale_specials", "own word"].map(|name| value(&rig, KeyPath::from("params").key(name)));
    assert_eq!(params, ["['bomb']", "\"plain text\""]);
    assert_sound(&rig);
    rig.press("Follow what the level uses");
    assert_eq!(value(&rig, "rules"), "");
}

#[test]
fn a_tutorial_is_picked_on_the_board_without_painting_it() {
    let mut rig = editing(ONE_SWAP, "Tutorial", &[]);
    rig.press("Add a step");
    rig.fill("Step 1: Line", "Swap these.");
    rig.fill("Step 1: Move", "0,2-1,2");
    rig.assert_shows("not legal here");
    rig.press("Step 1: Move: pick on the board");
    for (x, y) in [(0, 2), (2, 0), (2, 1)] {
        click_cell(&mut rig, x, y);
    }
    rig.press("Step 1: Light up: pick on the board");
    for (x, y) in [(0, 0), (3, 2), (1, 0), (3, 2)] {
        click_cell(&mut rig, x, y);
    }
    rig.key(Key::Escape);
    assert!(!rig.shows("not legal here"));
    let step =
        "[[tutorial]]\ntext = \"Swap these.\"\nmove = \"2,0-2,1\"\ncells = [\"0,0\", \"1,0\"]\n";
    let without = |text: &str| text.replace(step, "").replace("\n\n", "\n");
    assert!(saved(&rig).contains(step), "{}", saved(&rig));
    assert_eq!(
        without(&saved(&rig)).replace("\n\n", "\n").trim(),
        without(ONE_SWAP).trim()
    );
    rig.key(Key::F(2));
    rig.assert_shows("Swap these.");
}

#[test]
fn a_goal_that_can_ask_for_all_drops_the_count_of_its_last_kind() {
    let mut rig = editing(BLANK, "Goals", &[]);
    rig.choose("Add a goal", "Collect");
    rig.choose("Goal 1: Kind", "Jelly");
    let count = KeyPath::from("goals").at(0).key("count");
    assert_eq!(value(&rig, &count), "");
    rig.turn("Goal 1: Count", true);
    rig.choose("Goal 1: Kind", "Jelly");
    assert_ne!(value(&rig, &count), "");
}

#[test]
fn the_mods_of_other_games_are_offered_last() {
    let mut rig = editing(BLANK, "Rules", &[]);
    rig.press("Add a mod");
    let place = |name: &str| rig.widget(&format!("Add a mod: {name}")).rect.y;
    assert!(place("finale") < place("boxes"));
}
