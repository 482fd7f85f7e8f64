//! Setting keys changes only their own text.

use gridfall_draft::{Document, KeyPath, Value};

use crate::Desk;

const LEVEL: &str = r#"# A bridge.
name   = 'Bridge'   # short
MOVES = 20 # tuned
stars = [
    100, # easy
    200, # fair
    300, # hard
]

# What to do.
[[goals]]
kind = "collect"   # the first
count = 10

[[goals]]
kind = "score"

[params]
speed = 1
"#;

fn value(text: &str) -> Value {
    text.parse().unwrap()
}

fn goal(index: usize) -> KeyPath {
    KeyPath::from("goals").at(index)
}

#[test]
fn each_edit_changes_its_own_text_alone() {
    type Case = (fn(&mut Document), &'static [(&'static str, &'static str)]);
    let cases: [Case; 17] = [
        (|it| it.set("moves", 7), &[("= 20 #", "= 7 #")]),
        (|it| it.set("name", "Bridge"), &[]),
        (|it| it.set("colors", 4), &[("MOVES", "colors = 4\nMOVES")]),
        (|it| it.set("format", 1), &[("name ", "format = 1\nname ")]),
        (
            |it| it.set("stars", value("[100, 250, 300]")),
            &[("200,", "250,")],
        ),
        (
            |it| it.remove(KeyPath::from("stars").at(1)),
            &[("    200, # fair\n", "")],
        ),
        (
            |it| it.remove(KeyPath::from("stars").at(2)),
            &[("    300, # hard\n", "")],
        ),
        (
            |it| it.push("stars", 400),
            &[("hard\n", "hard\n    400,\n")],
        ),
        (
            |it| it.remove("name"),
            &[("name   = 'Bridge'   # short\n", "")],
        ),
        (
            |it| it.set(goal(0).key("COUNT"), 5),
            &[("count = 10", "count = 5")],
        ),
        (
            |it| it.set(goal(1).key("count"), 5),
            &[("\"score\"\n", "\"score\"\ncount = 5\n")],
        ),
        (
            |it| it.remove(goal(1)),
            &[("[[goals]]\nkind = \"score\"\n\n", "")],
        ),
        (
            |it| it.push("goals", value("{ kind = \"jelly\" }")),
            &[("[params]", "[[goals]]\nkind = \"jelly\"\n\n[params]")],
        ),
        (
            |it| it.push("tutorial", value("{ text = \"Go\" }")),
            &[("# What", "[[tutorial]]\ntext = \"Go\"\n\n# What")],
        ),
        (
            |it| it.set(KeyPath::from("boosters").key("hammer"), 2),
            &[("\n]\n", "\n]\nboosters = { hammer = 2 }\n")],
        ),
        (
            |it| it.set(KeyPath::from("params").key("Speed"), 2),
            &[("= 1\n", "= 1\nSpeed = 2\n")],
        ),
        (
            |it| it.remove(KeyPath::from("params").key("speed")),
            &[("\n[params]\nspeed = 1\n", "")],
        ),
    ];
    for (edit, changes) in cases {
        let mut document = Document::new(LEVEL);
        edit(&mut document);
        let wanted = changes
            .iter()
            .fold(LEVEL.to_owned(), |it, (old, new)| it.replacen(old, new, 1));
        assert_eq!(document.text(), wanted);
    }
}

#[test]
fn every_way_of_writing_a_table_can_be_edited() {
    type Case = (&'static str, fn(&mut Document), &'static str);
    let second: fn(&mut Document) = |it| it.push("goals", value("{ kind = \"b\" }"));
    let param: fn(&mut Document) = |it| it.set(KeyPath::from("params").key("b"), 2);
    let cases: [Case; 10] = [
        (
            "[goals] # one\nkind = 'a'",
            second,
            "[[goals]] # one\nkind = 'a'\n\n[[goals]]\nkind = \"b\"",
        ),
        (
            "goals = { kind = 'a' }\n",
            second,
            "goals = [{ kind = 'a' }, { kind = \"b\" }]\n",
        ),
        (
            "goals.kind = 'a'\n",
            second,
            "[[goals]]\nkind = 'a'\n\n[[goals]]\nkind = \"b\"\n",
        ),
        (
            "params.a = 1\nmoves = 3\n",
            param,
            "params.a = 1\nparams.b = 2\nmoves = 3\n",
        ),
        ("params = {a=1}\n", param, "params = { a = 1, b = 2 }\n"),
        (
            "[params.a]\nc = 1\n",
            param,
            "[params.a]\nc = 1\n\n[params]\nb = 2\n",
        ),
        (
            "rules = 'classic'\n",
            |it| it.push("rules", "jelly"),
            "rules = ['classic', \"jelly\"]\n",
        ),
        (
            "rules = 'classic'\n",
            |it| it.remove(KeyPath::from("rules").at(0)),
            "",
        ),
        (
            "# Only this.\n[params]\n",
            |it| it.set("moves", 3),
            "# Only this.\nmoves = 3\n[params]\n",
        ),
        (
            "[[goals]]\nkind = 'a' # A\n\n[[goals]]\nkind = 'b'",
            |it| it.swap("goals", 1, 0),
            "[[goals]]\nkind = 'b'\n\n[[goals]]\nkind = 'a' # A",
        ),
    ];
    for (text, edit, wanted) in cases {
        let mut document = Document::new(text);
        edit(&mut document);
        assert_eq!(document.text(), wanted);
    }
}

#[test]
fn any_text_stays_text() {
    for text in ["\"\"\"\nmoves = 1", "a\\", "'''", "\u{1b}[2J\r\n", "橋 🌉"] {
        let mut document = Document::new(LEVEL);
        let param = KeyPath::from("params").key(text);
        document.set("name", text);
        document.set(&param, text);
        for path in ["name".into(), param] {
            assert_eq!(document.get(path).unwrap().as_str(), Some(text));
        }
        assert_eq!(document.keys(KeyPath::default()).len(), 5);
    }
}

#[test]
fn sets_of_one_key_in_a_row_are_one_step() {
    let Desk { draft, .. } = &mut Desk::unchecked(LEVEL);
    (21..25).for_each(|moves| draft.set("moves", moves));
    draft.step(|draft| {
        draft.set("time", 60);
        draft.remove(goal(1));
    });
    let edited = draft.text().to_owned();
    assert!(draft.undo());
    assert_eq!(
        (draft.setup().moves, draft.setup().goals.len()),
        (Some(24), 2)
    );
    assert!(draft.undo() && !draft.undo());
    assert_eq!(draft.text(), LEVEL);
    // An edit that changes nothing does not end the way forward.
    draft.set("moves", 20);
    assert!(draft.redo() && draft.redo() && !draft.redo());
    assert_eq!(draft.text(), edited);
}

#[test]
fn a_fault_is_placed_at_its_key_and_its_cells() {
    let text = "walls = ['0,0-1,1']\nboard = '''\n? ? ?\n? what ?\n'''\n[[goals]]\nkind = 'collect'\ncolor = 'mauve'\ncount = 1\n";
    let checked = Desk::unchecked(text).draft.check();
    let cells: Vec<_> = checked.faults.iter().map(|it| it.cells.clone()).collect();
    assert_eq!(cells, [crate::path("0,0 1,1"), crate::path("1,1"), vec![]]);
    let fault = checked.fault_at(&goal(0).key("color")).unwrap();
    assert!(fault.message.contains("mauve") && checked.game.is_none());
    assert!(checked.fault_at(&goal(0).key("count")).is_none());
}
