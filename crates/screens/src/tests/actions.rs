//! Buttons, cards, the second mouse button, ghosts and the rules' switches.

use gridfall_core::Cell;
use gridfall_sdl::{InputEvent, Key, MouseButton, PadButton};

use super::{Hand, Rig};
use crate::shared::LogEntry;

const LEVEL: &str = "mode = 't'\nboard = '''\nR G B\nG B R\nB R G\n'''";
/// A tap scores 1. Each action adds a digit of its own to the score.
const TAPS: &str = r#"
mode("t", #{ gesture: "tap", matches: false, gravity: false, play: |c| add_score(1) });
"#;
const SPELLS: &str = r#"
action("zap", #{ label: "Zap", text: "Zaps a red gem.", gesture: "tap", price: #{ mana: 2 }, icon: "R",
    allows: |c| c[0] in cells_of("red"), play: |c| add_score(10) });
action("rest", #{ label: "Rest", count: 7, free: true, play: || add_score(100) });
action("mark", #{ label: "Mark", gesture: "tap", control: "right_click", key: "r", free: true,
    moves: || no_cells(), allows: |c| true,
    play: |c| add_score(1000 * (c[0].x + 1)) });
fn start() { remember("mana", 3); }
"#;
const CARDS: &str = r#"
for (name, place) in ["one", "two", "three"] {
    action(name, #{ label: name, text: `Card ${name}`, control: "card", free: true,
        when: || score() == 1, play: || add_score(10 * (place + 1)) });
}
"#;

fn rig(hand: Hand, script: &str) -> Rig {
    Rig::playing(
        hand,
        LEVEL,
        &[("scripts/t.rhai", &format!("{TAPS}{script}"))],
    )
}

/// Chooses the button with this place in the bar, from 0.
fn choose(rig: &mut Rig, label: &str, place: u32) {
    match rig.hand {
        Hand::Mouse => rig.press(label),
        Hand::Keyboard => rig.key(Key::Char(char::from_digit(place + 1, 10).unwrap())),
        Hand::Controller => {
            rig.pad(PadButton::Y);
            (0..place).for_each(|_| rig.pad(PadButton::Down));
            rig.pad(PadButton::A);
        }
    }
}

fn right_click(rig: &mut Rig, x: u8, y: u8) {
    let at = rig.play().cell_center(Cell::new(x, y));
    rig.send(InputEvent::PointerDown(at, MouseButton::Right));
    rig.send(InputEvent::PointerUp(at, MouseButton::Right));
    rig.settle();
}

fn printed_faults(rig: &Rig) -> usize {
    let log = rig.app.shared.log.iter();
    log.filter(|entry| matches!(entry, LogEntry::Fault(fault) if fault.is_error()))
        .count()
}

#[test]
fn one_device_arms_disarms_aims_and_plays_actions() {
    for hand in Hand::ALL {
        let mut rig = rig(hand, SPELLS);
        choose(&mut rig, "Zap", 0);
        rig.assert_shows("Zaps a red gem.");
        match hand {
            Hand::Mouse => right_click(&mut rig, 0, 0),
            Hand::Keyboard => rig.key(Key::Escape),
            Hand::Controller => rig.pad(PadButton::B),
        }
        assert!(rig.play().view().armed().is_none() && !rig.shows("Paused"));
        choose(&mut rig, "Zap", 0);
        rig.make((1, 0), (1, 0));
        assert_eq!(rig.state().score(), 0, "green is no target");
        rig.make((0, 0), (0, 0));
        choose(&mut rig, "Zap", 0);
        assert!(rig.play().view().armed().is_none(), "the mana is spent");
        choose(&mut rig, "Rest", 1);
        rig.make((2, 1), (2, 1));
        match hand {
            Hand::Mouse => right_click(&mut rig, 2, 1),
            Hand::Keyboard => rig.key(Key::Char('r')),
            Hand::Controller => rig.pad(PadButton::B),
        }
        assert_eq!(
            (rig.state().score(), rig.state().moves_used()),
            (3111, 2),
            "{hand:?}"
        );
        assert_eq!(rig.shows("Ctrl+R"), hand == Hand::Keyboard);
        choose(&mut rig, "Mark", 2);
        if hand != Hand::Keyboard {
            assert!(
                rig.play().view().armed().is_some(),
                "it lists no move, but has some"
            );
        }
    }
}

#[test]
fn one_device_chooses_a_card_and_can_pause_and_undo_under_them() {
    for hand in Hand::ALL {
        let mut rig = rig(hand, CARDS);
        assert!(!rig.shows("Card one"));
        rig.make((0, 0), (0, 0));
        rig.pause();
        rig.press("Resume");
        rig.assert_shows("Card one");
        rig.tool("Undo", 'z', PadButton::LeftShoulder);
        assert!(!rig.shows("Card one"));
        rig.tool("Redo", 'y', PadButton::RightShoulder);
        match hand {
            Hand::Mouse => rig.press("two"),
            Hand::Keyboard => [Key::Right, Key::Enter]
                .into_iter()
                .for_each(|key| rig.key(key)),
            Hand::Controller => [PadButton::Right, PadButton::A]
                .into_iter()
                .for_each(|button| rig.pad(button)),
        }
        assert_eq!((rig.state().score(), rig.shows("Card one")), (21, false));
        rig.key(Key::Char('z'));
        rig.key(Key::Char('3'));
        assert_eq!(rig.state().score(), 31);
    }
}

#[test]
fn many_actions_take_turns_in_the_bar_and_the_board_stays_where_it_is() {
    let script = r#"for n in 1..=20 {
        action(`a${n}`, #{ label: `Spell ${n}`, when: || score() < 20, play: || add_score(n) });
    }"#;
    let mut rig = rig(Hand::Mouse, script);
    for (width, height) in [(480, 480), (400, 700), (800, 450)] {
        rig.resize(width, height);
        rig.assert_workable();
    }
    let corner = rig.play().cell_center(Cell::new(0, 0));
    rig.press("More");
    rig.press("Spell 20");
    assert_eq!((rig.state().score(), rig.shows("Spell")), (20, false));
    assert_eq!(rig.play().cell_center(Cell::new(0, 0)), corner);
    rig.key(Key::Char('z'));
    for key in [Key::Tab, Key::Left, Key::Left, Key::Enter] {
        rig.key(key);
    }
    assert_eq!(rig.state().score(), 19);
}

#[test]
fn a_ghost_is_asked_for_once_for_each_move_pointed_at() {
    let script = r#"action("zap", #{ label: "Zap", gesture: "tap", play: |c| add_score(10),
        ghost: |c| { print("ghost"); c[0] } });"#;
    let mut rig = rig(Hand::Mouse, script);
    rig.press("Zap");
    for x in [0, 0, 1, 1, 1] {
        rig.send(InputEvent::PointerMoved(
            rig.play().cell_center(Cell::new(x, 0)),
        ));
    }
    let log = rig.app.shared.log.iter();
    let asked = log.filter(|entry| matches!(entry, LogEntry::Line(line) if line.contains("ghost")));
    assert_eq!(asked.count(), 2);
}

#[test]
fn faults_in_what_is_shown_are_reported_once_each_and_touch_no_move() {
    let script = r#"
        widget("w", #{ value: || if score() > 0 { throw `widget ${score()}` } else { 0 } });
        action("zap", #{ gesture: "tap", play: |c| add_score(10),
            label: || if score() > 1 { throw "label" } else { "Zap" },
            ghost: |c| { throw "ghost" } });"#;
    let mut rig = rig(Hand::Keyboard, script);
    for _ in 0..3 {
        rig.key(Key::Char('1'));
        rig.key(Key::Enter);
    }
    assert_eq!((rig.state().score(), printed_faults(&rig)), (30, 3));
    assert_eq!(rig.app.shared.faults.errors().len(), 3);
    rig.save("scripts/t.rhai", TAPS);
    assert!(rig.app.shared.faults.errors().is_empty());
}

#[test]
fn a_move_that_the_rules_allow_can_start_on_an_empty_cell() {
    let level = "mode = 't'\nboard = '''\n. . .\n. . .\n. . R\n'''";
    for (gesture, hand) in [
        ("swap", Hand::Mouse),
        ("swap", Hand::Keyboard),
        ("path", Hand::Mouse),
        ("line", Hand::Mouse),
    ] {
        let script = format!(
            r#"mode("t", #{{ gesture: "{gesture}", matches: false, gravity: false,
                moves: || [[cell(0, 0), cell(1, 0)]], play: |c| add_score(1) }});"#
        );
        let mut rig = Rig::playing(hand, level, &[("scripts/t.rhai", &script)]);
        rig.make((0, 0), (1, 0));
        assert_eq!(rig.state().score(), 1, "{gesture}");
    }
}

#[test]
fn the_start_is_heard_at_the_deal_and_on_a_restart_but_not_on_continuing() {
    let heard = |rig: &Rig| {
        rig.app
            .shared
            .cues
            .iter()
            .filter(|cue| cue.name == "fanfare")
            .count()
    };
    let mut rig = rig(
        Hand::Keyboard,
        r#"fn start() { say("Hello"); sound("fanfare"); }"#,
    );
    assert_eq!(heard(&rig), 1);
    rig.key(Key::Char('r'));
    assert_eq!(heard(&rig), 2);
    rig.key(Key::Enter);
    let mut rig = rig.reopened(|_| {});
    rig.key(Key::Enter);
    assert_eq!((rig.state().score(), heard(&rig)), (1, 0));
}

#[test]
fn a_restart_that_cannot_be_undone_is_asked_about() {
    let mut rig = rig(Hand::Keyboard, "hud(#{ undo: false });");
    rig.key(Key::Char('r'));
    assert!(!rig.app.screens.has_dialog());
    rig.key(Key::Enter);
    (0..2).for_each(|_| rig.key(Key::Char('r')));
    rig.assert_shows("cannot be taken back");
    rig.key(Key::Enter);
    assert_eq!(
        (rig.state().score(), rig.app.screens.has_dialog()),
        (1, false)
    );
    rig.pause();
    rig.press("Restart");
    assert_eq!(rig.state().score(), 1);
    rig.press("Restart");
    assert_eq!(
        (rig.state().score(), rig.app.screens.has_dialog()),
        (0, false)
    );
}

#[test]
fn the_rules_can_switch_off_undo_hints_and_restart() {
    let mut rig = rig(
        Hand::Keyboard,
        "hud(#{ undo: false, hints: false, restart: false });",
    );
    rig.key(Key::Enter);
    "zrha".chars().for_each(|key| rig.key(Key::Char(key)));
    for button in [PadButton::LeftShoulder, PadButton::X, PadButton::Back] {
        rig.pad(button);
    }
    rig.wait(9);
    assert_eq!((rig.state().score(), rig.play().hint()), (1, None));
    rig.pause();
    assert!(!rig.labels().contains(&"Restart") && !rig.labels().contains(&"Auto-play"));
}

#[test]
fn boosters_that_the_level_does_not_give_take_no_room_from_the_board() {
    let level = "mode = 't'\nsize = [12, 4]";
    let corner = |script: &str| {
        let script = format!("{TAPS}{script}");
        let mut rig = Rig::playing(Hand::Mouse, level, &[("scripts/t.rhai", &script)]);
        rig.settle();
        rig.play().cell_center(Cell::new(0, 0))
    };
    assert_eq!(
        corner(r#"action("zap", #{ booster: true, play: || () });"#),
        corner("")
    );
}

const BOOSTED: &str = "lesson = 'Read me'\nboosters = { free_swap = 3 }
board = '''\nB G B Y P O P O P O\nY B G G O P O P O P\nG R Y B P O P O P O\nR Y R G O P O P O P\n'''";

#[test]
fn an_armed_booster_has_no_hint_beside_it_and_its_note_takes_turns_with_the_lesson() {
    let mut rig = Rig::playing(Hand::Keyboard, BOOSTED, &[]);
    rig.key(Key::Char('h'));
    rig.until(|rig| rig.play().hint().is_some());
    rig.assert_shows("Read me");
    rig.key(Key::Char('1'));
    rig.wait(10);
    rig.settle();
    assert!(rig.play().hint().is_none() && rig.play().view().armed().is_some());
    assert!(rig.shows("Pick a target") && !rig.shows("Read me"));
    rig.key(Key::Char('h'));
    rig.until(|rig| rig.play().hint().is_some());
    assert!(rig.play().view().armed().is_none());
}

#[test]
fn a_booster_shows_its_digit_only_to_the_keyboard() {
    let mut rig = Rig::playing(Hand::Mouse, BOOSTED, &[]);
    let has_digit = |rig: &Rig| rig.texts().iter().any(|text| text == "1");
    rig.press("Free swap");
    assert!(rig.shows("×3") && !has_digit(&rig));
    rig.key(Key::Escape);
    assert!(has_digit(&rig));
}
