//! A real window on a virtual X display, with real keyboard layouts.

use std::process::Command;

use gridfall_sdl::{InputEvent, Key, Rect, TextEvent, Window, WindowOptions};

use crate::window::{TIMEOUT, in_child};

#[path = "../../../../tests/xvfb.rs"]
mod xvfb;

/// In the parent, runs the calling test again on a display of its own, and returns `false`.
fn on_own_display() -> bool {
    if std::env::var_os("GRIDFALL_TEST_CHILD").is_some() {
        return true;
    }
    let server = xvfb::Xvfb::start();
    let mut variables = server.variables();
    variables.push(("GRIDFALL_RENDERER", "software"));
    in_child(&variables)
}

fn run(command: &str) -> String {
    let mut words = command.split_whitespace();
    let output = Command::new(words.next().unwrap())
        .args(words)
        .output()
        .unwrap();
    assert!(output.status.success(), "{command}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn open(title: &str) -> Window {
    let mut window = Window::open(&WindowOptions {
        title: title.into(),
        ..Default::default()
    })
    .unwrap();
    window.present().unwrap();
    let name = xvfb::window_called("^Test");
    run(&format!(
        "xdotool search --sync --onlyvisible {name} windowfocus --sync"
    ));
    window
}

/// Presses keys by their X keycodes, which name places, and returns what the window made of them.
fn press(window: &mut Window, places: &str) -> Vec<Key> {
    // 96 is F12.
    run(&format!("xdotool key --delay 0 {places} 96"));
    let (mut down, mut up) = (Vec::new(), Vec::new());
    loop {
        match window.wait(TIMEOUT).expect("the keys never came") {
            InputEvent::KeyDown {
                key: Key::F(12), ..
            } => break,
            InputEvent::KeyDown {
                key, repeat: false, ..
            } => down.push(key),
            InputEvent::KeyUp(key) if key != Key::F(12) => up.push(key),
            _ => {}
        }
    }
    assert_eq!(down, up);
    down
}

#[test]
fn shortcuts_follow_each_keyboard_layout() {
    if !on_own_display() {
        return;
    }
    // The three rows of letters on a US keyboard, with the marks at their ends.
    let rows = (24..=35).chain(38..=48).chain([51]).chain(52..=61);
    let rows: String = rows.map(|place| format!("{place} ")).collect();
    // What Q's, R's and Z's places give, and how to type a full stop. 50 is Shift.
    for (layout, expected, full_stop) in [
        ("us", "qrz", "60"),
        ("fr", "arw", "50+59"),
        ("tr -variant f", "fj", "60"),
        ("fr -variant bepo", "bo", "55"),
        ("gr", "qrz", "60"),
        ("il", "qrz", "61"),
        ("ru", "qrz", "61"),
    ] {
        run(&format!("setxkbmap -layout {layout}"));
        let window = &mut open("Test");
        let mut typed = |places: &str| -> String {
            let characters = press(window, places).into_iter();
            characters
                .map(|key| {
                    if let Key::Char(typed) = key {
                        typed
                    } else {
                        '?'
                    }
                })
                .collect()
        };
        assert_eq!(typed("24 27 52"), expected, "{layout}");
        assert_eq!(typed(full_stop), ".", "{layout}");
        assert_eq!(
            typed("10 11 12 13 14 15 16 17 18 19"),
            "1234567890",
            "{layout}"
        );
        let mut letters: Vec<char> = typed(&rows)
            .chars()
            .filter(char::is_ascii_lowercase)
            .collect();
        letters.sort_unstable();
        assert_eq!(
            letters,
            Vec::from_iter('a'..='z'),
            "each letter has one key on {layout}"
        );
        // The keypad, without Num Lock and with it. 77 is Num Lock.
        let arrows = [Key::Left, Key::Right, Key::Up, Key::Down];
        assert_eq!(press(window, "83 85 80 88 77"), arrows, "{layout}");
        assert_eq!(press(window, "83 85 80 88 77"), arrows, "{layout}");
    }
}

#[test]
fn control_codes_do_not_reach_the_title() {
    if !xvfb::is_wayland() && on_own_display() {
        let title = || run("xdotool search --onlyvisible --name ^Test getwindowname");
        let mut window = open("Test\u{7}\u{0} one");
        assert_eq!(title(), "Test one\n");
        window.set_title("Test\u{1b}[1m\ntw\u{9b}o");
        assert_eq!(title(), "Test[1m two\n");
    }
}

#[test]
fn text_comes_only_while_it_is_asked_for() {
    if !on_own_display() {
        return;
    }
    run("setxkbmap -layout gr");
    let window = &mut open("Test");
    press(window, "38");
    assert_eq!(window.take_text(), []);
    window.set_text_input(Some(Rect::new(10.0, 10.0, 1.0, 20.0)));
    press(window, "38 56");
    let typed = ["α", "β"].map(|letter| TextEvent::Typed(letter.into()));
    assert_eq!(window.take_text(), typed);
    window.set_text_input(None);
    press(window, "38");
    assert_eq!(window.take_text(), []);

    window.clipboard().set_text("γειά\0 σου");
    assert_eq!(window.clipboard().text(), "γειά σου");
}
