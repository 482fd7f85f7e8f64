//! The compact widgets, on a screen that holds one of each.

use std::time::Duration;

use gridfall_sdl::{InputEvent, Key, Modifiers, MouseButton, Rect, TextEvent, Vec2, vec2};
use gridfall_ui::{Action, Choice, Cut, Entry, NumberField, ROW, TextField, Ui, Use};

use super::rig_forms::{CTRL, SHIFT};
use super::{Hand, Rig};
use crate::screen::{Request, Screen, Showing};
use crate::shared::Shared;

const PLAIN: Modifiers = Modifiers {
    ctrl: false,
    shift: false,
    alt: false,
};

#[derive(Default)]
struct Sampler {
    texts: [String; 2],
    number: Option<i64>,
    picked: usize,
    ticked: [bool; 30],
    /// The answers that its fields have given.
    answers: usize,
    /// The keys that it has been left to deal with.
    keys: Vec<Key>,
}

#[derive(Debug, PartialEq)]
enum Part {
    Text(usize),
    Number,
    List,
    Column,
    Tick(usize),
}

impl Choice for Part {}

impl Screen for Sampler {
    fn draw(&mut self, ui: &mut Ui, _: &Shared, _: Showing) {
        ui.scroll(
            Rect::new(20.0, 20.0, 300.0, 400.0),
            Part::Column,
            |ui, column| {
                ui.text_field(
                    column.cut_top(ROW),
                    TextField::new(Part::Text(0), "Name", &self.texts[0]),
                );
                let lesson = TextField::new(Part::Text(1), "Lesson", &self.texts[1]).wrapped();
                ui.text_field(column.cut_top(70.0), lesson);
                let moves =
                    NumberField::new(Part::Number, "Moves", self.number, 1..=500).optional(20);
                let row = column.cut_top(ROW);
                ui.number_field(row, moves);
                ui.tip(row, "The move limit.");
                let entries: Vec<_> = ('a'..='z').map(Entry::new).collect();
                ui.drop_down(
                    column.cut_top(ROW),
                    "Letter",
                    Part::List,
                    &entries,
                    Some(self.picked),
                );
                for (index, &on) in self.ticked.iter().enumerate() {
                    ui.check_box(
                        column.cut_top(ROW),
                        &format!("Box {index}"),
                        Part::Tick(index),
                        on,
                    );
                }
            },
        );
    }

    fn act(&mut self, action: &Action, _: &mut Shared) -> Request {
        self.answers += 1;
        match (action.get(), action.how) {
            (Some(&Part::Text(index)), Use::Type) => {
                self.texts[index] = action.text().unwrap().into()
            }
            (Some(Part::Number), Use::Number(number)) => self.number = number,
            (Some(Part::List), Use::Pick(index)) => self.picked = index,
            (Some(&Part::Tick(index)), Use::Press) => self.ticked[index] ^= true,
            other => panic!("{other:?}"),
        }
        Request::Nothing
    }

    fn event(&mut self, event: &InputEvent, _: &mut Shared) -> Option<Request> {
        if let InputEvent::KeyDown { key, .. } = event {
            self.keys.push(*key);
        }
        None
    }
}

fn open(name: &str) -> Rig {
    let mut rig = Rig::new(Hand::Mouse, &[]);
    rig.resize(960, 720);
    let texts = [name.to_owned(), String::new()];
    rig.app.carry_out(Request::open(Sampler {
        texts,
        ..Sampler::default()
    }));
    rig.settle();
    rig
}

fn sampler(rig: &Rig) -> &Sampler {
    rig.app.screens.find().unwrap()
}

fn click(rig: &mut Rig, at: Vec2) {
    rig.send(InputEvent::PointerDown(at, MouseButton::Left));
    rig.send(InputEvent::PointerUp(at, MouseButton::Left));
}

fn copied(rig: &mut Rig) -> String {
    rig.app.toolkit.clipboard.set_text("");
    rig.chord(Key::Char('c'), CTRL);
    rig.app.toolkit.clipboard.text()
}

/// Where the caret is after `letters` presses of `key` from the start.
fn caret_after(rig: &mut Rig, key: Key, letters: usize) -> Vec2 {
    rig.chord(Key::Home, CTRL);
    (0..letters).for_each(|_| rig.chord(key, PLAIN));
    rig.app.toolkit.caret().unwrap().center()
}

#[test]
fn typing_is_handed_over_once_when_it_is_done_and_escape_cancels() {
    let mut rig = open("Old");
    rig.fill("Name", "Stone bridge");
    assert_eq!(
        (&*sampler(&rig).texts[0], sampler(&rig).answers),
        ("Stone bridge", 1)
    );
    rig.press("Name");
    rig.type_text("s");
    rig.key(Key::Escape);
    assert_eq!(
        (&*sampler(&rig).texts[0], &sampler(&rig).keys[..]),
        ("Stone bridge", &[][..])
    );

    // A click elsewhere also does its own work.
    rig.press("Name");
    rig.type_text("s");
    rig.press("Box 0");
    assert!(sampler(&rig).ticked[0] && rig.app.toolkit.caret().is_none());
    for (leaving, text) in [
        (InputEvent::Focus(false), "Stone bridges!"),
        (InputEvent::Quit, "Stone bridges!!"),
    ] {
        rig.pass(Duration::from_secs(1));
        rig.press("Name");
        rig.type_text("!");
        rig.send(leaving);
        assert_eq!(sampler(&rig).texts[0], text);
    }
}

#[test]
fn keys_select_jump_cut_paste_and_undo() {
    let mut rig = open("one two, three");
    rig.press("Name");
    rig.chord(
        Key::Left,
        Modifiers {
            shift: true,
            ..CTRL
        },
    );
    assert_eq!(copied(&mut rig), "three");
    rig.chord(Key::Char('x'), CTRL);
    rig.chord(Key::Home, PLAIN);
    rig.chord(Key::Right, CTRL);
    rig.chord(Key::Char('v'), CTRL);
    rig.assert_shows("onethree two, ");
    rig.chord(Key::End, SHIFT);
    assert_eq!(copied(&mut rig), " two, ");
    rig.app.toolkit.clipboard.set_text("a\r\nb\u{7}\n");
    rig.chord(Key::Char('v'), CTRL);
    rig.chord(Key::Backspace, CTRL);
    rig.type_text("new words");
    rig.assert_shows("onethreea new words");
    for text in [
        "onethreea new",
        "onethreea ",
        "onethreea b",
        "onethree two, ",
        "one two, ",
        "one two, three",
    ] {
        rig.chord(Key::Char('z'), CTRL);
        assert!(
            rig.texts().contains(&text.to_owned()),
            "{text}: {:?}",
            rig.texts()
        );
    }
    rig.chord(Key::Char('y'), CTRL);
    rig.key(Key::Enter);
    assert_eq!(
        (&*sampler(&rig).texts[0], &sampler(&rig).keys[..]),
        ("one two, ", &[][..])
    );
    // With nothing of its own to undo, a field leaves the key to the screen.
    rig.press("Name");
    rig.chord(Key::Char('z'), CTRL);
    assert_eq!(sampler(&rig).keys, [Key::Char('z')]);
}

#[test]
fn the_mouse_selects_letters_words_and_all() {
    let mut rig = open("alpha beta gamma");
    rig.press("Name");
    let [at_2, at_8, at_13] = [2, 8, 13].map(|letters| caret_after(&mut rig, Key::Right, letters));
    rig.drag(at_8, at_2);
    assert_eq!(copied(&mut rig), "pha be");
    rig.app.hold(SHIFT);
    click(&mut rig, at_13);
    rig.app.hold(PLAIN);
    assert_eq!(copied(&mut rig), "ta ga");
    for (clicks, selected) in [(1, ""), (2, "beta"), (3, "alpha beta gamma")] {
        (0..clicks).for_each(|_| click(&mut rig, at_8));
        assert_eq!(copied(&mut rig), selected);
    }
    click(&mut rig, at_8);
    rig.drag(at_8, at_13);
    assert_eq!(copied(&mut rig), "beta gamma");
    click(&mut rig, at_8);
    rig.pass(Duration::from_secs(1));
    click(&mut rig, at_8);
    assert_eq!(copied(&mut rig), "", "two slow clicks are no double click");
}

#[test]
fn a_letter_is_a_grapheme_in_any_script_and_direction() {
    for letter in ["e\u{301}", "👨‍👩‍👧", "🇯🇵", "क्षि", "한", "\u{2029}"]
    {
        let mut rig = open(&format!("a{letter}b"));
        rig.press("Name");
        rig.chord(Key::Left, PLAIN);
        rig.chord(Key::Left, SHIFT);
        assert_eq!(copied(&mut rig), letter);
        rig.chord(Key::Right, PLAIN);
        rig.chord(Key::Backspace, PLAIN);
        rig.key(Key::Enter);
        assert_eq!(sampler(&rig).texts[0], "ab");
    }
    for (text, middle) in [("שלום עולם", "לו"), ("سلام عليكم", "لا")] {
        let mut rig = open(text);
        rig.press("Name");
        let carets = [0, 1, 2, 3].map(|letters| caret_after(&mut rig, Key::Left, letters));
        assert!(carets.is_sorted_by(|a, b| a.x > b.x), "{carets:?}");
        assert!(
            carets[0].x > rig.spot("Name", 0.9).x,
            "it starts at the right"
        );
        rig.drag(carets[1], carets[3]);
        assert_eq!(copied(&mut rig), middle);
    }
}

#[test]
fn an_input_method_composes_in_place() {
    let mut rig = open("ab");
    rig.press("Name");
    rig.chord(Key::Left, PLAIN);
    let composing = |text: &str| TextEvent::Composing {
        text: text.into(),
        caret: 9,
    };
    rig.send_text(composing("にほん"));
    rig.assert_shows("aにほんb");
    rig.key(Key::Enter);
    assert_eq!(sampler(&rig).answers, 0, "Enter is the input method's");
    rig.send_text(TextEvent::Typed("日本".into()));
    rig.send_text(composing("x"));
    rig.send_text(composing(""));
    rig.send_text(composing("ご"));
    rig.press("Box 0");
    assert_eq!(sampler(&rig).texts[0], "a日本ごb");
    assert!(rig.app.toolkit.take_ended_composition());
}

#[test]
fn the_caret_stays_in_a_field_whose_text_is_too_long() {
    let mut rig = open("");
    for label in ["Name", "Lesson"] {
        rig.press(label);
        rig.app
            .toolkit
            .clipboard
            .set_text(&"many words ".repeat(100_000));
        rig.chord(Key::Char('v'), CTRL);
        for key in [Key::End, Key::Up, Key::Home, Key::Down] {
            rig.chord(key, CTRL);
            assert!(
                rig.widget(label)
                    .rect
                    .contains(rig.app.toolkit.caret().unwrap().center())
            );
        }
    }
    rig.chord(Key::Home, CTRL);
    rig.chord(Key::Down, SHIFT);
    assert!((20..60).contains(&copied(&mut rig).len()), "one line");
    assert_eq!(sampler(&rig).texts[0].len(), 2000);
}

#[test]
fn numbers_are_typed_stepped_and_kept_in_range() {
    let mut rig = open("");
    for (typed, number) in [
        ("35", Some(35)),
        ("many", Some(35)),
        ("9,999", Some(500)),
        ("４２", Some(42)),
        ("", None),
    ] {
        rig.fill("Moves", typed);
        assert_eq!(sampler(&rig).number, number, "{typed}");
    }
    rig.turn("Moves", true);
    rig.turn("Moves", true);
    assert_eq!(sampler(&rig).number, Some(21));
    let (plus, answers) = (rig.spot("Moves: next", 0.5), sampler(&rig).answers);
    rig.send(InputEvent::PointerDown(plus, MouseButton::Left));
    rig.pass(Duration::from_millis(1450));
    rig.assert_shows("32");
    rig.send(InputEvent::PointerUp(plus, MouseButton::Left));
    assert_eq!(
        (sampler(&rig).number, sampler(&rig).answers),
        (Some(32), answers + 1)
    );
    rig.press("Moves");
    rig.chord(Key::Down, SHIFT);
    rig.key(Key::Enter);
    assert_eq!(sampler(&rig).number, Some(22));
    for (from, on, to) in [("137", true, 140), ("137", false, 135), ("100", false, 99)] {
        rig.fill("Moves", from);
        rig.turn("Moves", on);
        assert_eq!(sampler(&rig).number, Some(to));
    }
    rig.fill("Moves", "1");
    rig.turn("Moves", false);
    assert_eq!(sampler(&rig).number, None);
}

#[test]
fn tab_goes_from_field_to_field_and_the_column_follows() {
    let mut rig = open("");
    rig.press("Name");
    for text in ["first", "second", "7"] {
        rig.type_text(text);
        rig.key(Key::Tab);
    }
    assert_eq!(
        (&sampler(&rig).texts, sampler(&rig).number),
        (&["first", "second"].map(String::from), Some(7))
    );
    for key in [Key::Enter, Key::Char('x'), Key::Down, Key::Enter] {
        rig.key(key);
    }
    assert_eq!(sampler(&rig).picked, 24);
    (0..30).for_each(|_| rig.key(Key::Tab));
    assert!(rig.widget("Box 29").rect.bottom() <= 420.5);
}

#[test]
fn the_mouse_scrolls_and_reaches_only_what_shows() {
    let mut rig = open("");
    let hidden = rig.spot("Box 12", 0.5);
    click(&mut rig, hidden);
    rig.press("Letter");
    let beside_the_list = rig.spot("Name", 0.5);
    click(&mut rig, beside_the_list);
    assert_eq!(
        (sampler(&rig).answers, rig.app.toolkit.has_control_in_use()),
        (0, false)
    );
    rig.choose("Letter", "z");
    assert_eq!(
        (sampler(&rig).picked, sampler(&rig).ticked),
        (25, [false; 30])
    );

    rig.send(InputEvent::PointerMoved(rig.spot("Moves", 0.5)));
    assert!(!rig.shows("The move limit."));
    rig.wait(1);
    rig.assert_shows("The move limit.");
    rig.drag(vec2(317.0, 40.0), vec2(317.0, 700.0));
    assert_eq!(rig.widget("Box 29").rect.bottom().round(), 420.0);
}
