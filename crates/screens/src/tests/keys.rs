//! Rebinding keys.

use gridfall_content::LevelId;
use gridfall_sdl::{InputEvent, Key, PadButton};
use gridfall_session::Start;

use super::{Hand, OPEN_BOARD, PICTURE, Rig};
use crate::launch::Launch;
use crate::screen::Request;

fn in_keys(hand: Hand, level: &str) -> Rig {
    let mut rig = Rig::new(hand, &[("levels/test.toml", level)]);
    rig.press("Settings");
    rig.press("Keys");
    rig
}

fn bind(rig: &mut Rig, label: &str, key: char) {
    rig.press(label);
    rig.key(Key::Char(key));
}

fn then_playing(rig: Rig) -> Rig {
    let mut rig = rig.reopened(|_| {});
    let start = Start::new(LevelId::Named("test".into()));
    rig.app.carry_out(Request::Launch(Launch::New(start)));
    rig.settle();
    rig
}

#[test]
fn a_new_key_is_stored_works_and_is_named() {
    let mut rig = in_keys(Hand::Mouse, OPEN_BOARD);
    bind(&mut rig, "Undo", 'q');
    let mut rig = then_playing(rig);
    rig.make_any();
    for (key, moves) in [('z', 1), ('u', 1), ('q', 0)] {
        rig.key(Key::Char(key));
        assert_eq!(rig.state().moves_used(), moves, "{key}");
    }
    rig.key(Key::Char('y'));
    rig.send(InputEvent::PointerMoved(rig.spot("Undo", 0.5)));
    rig.assert_shows("Undo (Q)");
    rig.key(Key::F(1));
    rig.key(Key::End);
    rig.assert_shows("Q, Y");
}

#[test]
fn letters_can_stand_for_the_arrows() {
    let mut rig = in_keys(Hand::Keyboard, PICTURE);
    bind(&mut rig, "Left", 'a');
    rig.assert_shows("Auto-play had that key, and now has none.");
    let mut rig = then_playing(rig);
    rig.key(Key::Char('a'));
    assert_eq!(rig.state().moves_used(), 1);
    rig.key(Key::Left);
    rig.wait(3);
    assert!(rig.play().session.to_record().fewest_moves == Some(2));
}

#[test]
fn a_key_in_use_is_exchanged_a_reserved_one_refused_and_all_can_be_reset() {
    for hand in Hand::ALL {
        let mut rig = in_keys(hand, OPEN_BOARD);
        rig.resize(480, 480);
        rig.assert_workable();
        let stored = |rig: &Rig| format!("{:?}", rig.app.shared.store.settings().keys);
        bind(&mut rig, "Hint", '3');
        rig.assert_shows("a job of its own");
        rig.key(Key::Char('z'));
        rig.assert_shows("Undo had that key, and now has H.");
        rig.press("Peek");
        rig.key(Key::Delete);
        rig.press("Redo");
        match hand {
            Hand::Controller => rig.pad(PadButton::B),
            _ => rig.key(Key::Escape),
        }
        assert_eq!(stored(&rig), r#"{"hint": "Z", "peek": "", "undo": "H"}"#);
        rig.press("Reset");
        rig.assert_shows("Reset the keys?");
        rig.key(Key::Enter);
        assert_ne!(stored(&rig), "{}");
        (0..2).for_each(|_| rig.press("Reset"));
        assert_eq!(stored(&rig.reopened(|_| {})), "{}");
    }
}

#[test]
fn keys_that_clash_or_are_unknown_in_the_file_leave_the_game_playable() {
    let mut rig = Rig::new(Hand::Keyboard, &[]).reopened(|folder| {
        let keys = "[keys]\nhint = 'z'\npeek = 'Z'\npause = 'Windows'\nfly = 'f'";
        let file = gridfall_store::Folders::under(&folder.join("home")).config;
        std::fs::create_dir_all(&file).unwrap();
        std::fs::write(file.join("settings.toml"), keys).unwrap();
    });
    rig.key(Key::F(1));
    rig.key(Key::End);
    for shown in ["–, Y", "–, N", "P or Esc"] {
        rig.assert_shows(shown);
    }
}

#[test]
fn the_keys_of_every_screen_are_refused_while_one_is_awaited() {
    let mut rig = in_keys(Hand::Mouse, OPEN_BOARD);
    for number in [1, 2, 3, 4, 5, 6, 11] {
        rig.press("Hint");
        rig.key(Key::F(number));
        rig.assert_shows("a job of its own");
        rig.key(Key::Escape);
    }
    let (tools, settings) = (rig.app.shared.tools, rig.app.shared.store.settings());
    assert!(!tools.inspector && !tools.difficulty && !tools.stepping && !settings.full_screen);
    rig.key(Key::F(3));
    assert!(rig.app.shared.tools.inspector);
}
