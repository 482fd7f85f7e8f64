//! Games that are long, or that remember much.

use std::fs;

use super::*;
use crate::{Resumed, Session};

const SLIDE: &str = "mode = 'slide'\nsize = [6, 6]";

fn continued(home: &Home, workshop: &Workshop) -> (Session, Resumed) {
    let mut store = home.open();
    assert_eq!(store.take_notices(), []);
    let saved = store.saved_games().next().unwrap();
    Session::resume(&workshop.data(), saved).unwrap()
}

#[test]
fn a_save_stays_small_and_its_earlier_inputs_are_only_added_to() {
    let (home, workshop) = (Home::new(), Workshop::with(SLIDE));
    let (mut store, mut session) = (home.open(), workshop.session());
    let mut earlier = Vec::new();
    for _ in 0..12 {
        play(&mut session, 400);
        session.save(&mut store);
        assert_eq!(flush(&mut store), []);
        let file = &store.saved_games().next().unwrap().file;
        assert!(fs::metadata(file).unwrap().len() < 4000);
        let now = fs::read(file.with_extension("inputs")).unwrap_or_default();
        assert!(now.starts_with(&earlier));
        earlier = now;
    }
    assert!(earlier.len() > 15_000);
    // Undoing into them, and going on otherwise, writes over their end.
    (0..499).for_each(|_| assert_eq!(session.undo(), Ok(true)));
    for _ in 0..600 {
        let legal = session.state().legal_moves();
        session.play(&legal.get(legal.len() - 1).unwrap()).unwrap();
    }
    session.save(&mut store);
    drop(store);
    let (again, how) = continued(&home, &workshop);
    assert_eq!((how, again.state()), (Resumed::Exactly, session.state()));
    assert_eq!(
        again.to_replay().game.inputs,
        session.to_replay().game.inputs
    );
}

#[test]
fn a_game_whose_earlier_inputs_are_lost_goes_on_from_its_position() {
    for spoiled in [
        None,
        Some(&b"0,0 "[..]),
        Some(&[b'?'; 9000]),
        Some(&[0xff; 9000]),
    ] {
        let (home, workshop) = (Home::new(), Workshop::with(SLIDE));
        let (mut store, mut session) = (home.open(), workshop.session());
        play(&mut session, 1000);
        session.save(&mut store);
        let inputs = store
            .saved_games()
            .next()
            .unwrap()
            .file
            .with_extension("inputs");
        drop(store);
        match spoiled {
            Some(bytes) => fs::write(inputs, bytes).unwrap(),
            None => fs::remove_file(inputs).unwrap(),
        }
        assert_eq!(continued(&home, &workshop).0.state(), session.state());
    }
}

#[test]
fn all_that_a_script_can_remember_is_read_back() {
    let (home, workshop) = (Home::new(), Workshop::with(LONG));
    workshop.script(
        r#"fn after_move() {
            remember("fractions", [0.1 + 0.2, 1.0 / 3.0, 1.0, 1.0715660391465826e-75, -0.0, 1e300]);
            remember("deep", [[[[[[#{ "\"\x01": [] }]]]]]]);
            let text = "";
            text.pad(4000, '\x01');
            for index in 0..20 { remember(`text ${index}`, text); }
        }"#,
    );
    let (mut store, mut session) = (home.open(), workshop.session());
    play(&mut session, 1);
    session.save(&mut store);
    let file = store.saved_games().next().unwrap().file.clone();
    drop(store);
    // The first release could write more than it would read.
    let mut bytes = fs::read(&file).unwrap();
    bytes.resize(17 << 20, b' ');
    fs::write(file, bytes).unwrap();
    let (again, how) = continued(&home, &workshop);
    assert_eq!((how, again.state()), (Resumed::Exactly, session.state()));
    assert!(again.can_undo());
}
