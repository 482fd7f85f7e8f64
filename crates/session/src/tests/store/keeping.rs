//! What is kept, from one start to the next and between running copies.

use std::fs;

use gridfall_content::LevelIdentity;

use super::*;
use crate::Session;
use crate::tests::{play_out, seeded};
use gridfall_store::Replay;

#[test]
fn settings_progress_and_the_game_in_hand_outlast_the_program() {
    let home = Home::new();
    let mut store = home.open();
    change(&mut store, |settings| settings.theme = "or\"chard é".into());
    assert!(win(&mut store, "b"), "the first win is a best");
    assert!(!win(&mut store, "b"), "the same again is not");
    leave_a_game(&mut store, 3);
    let (settings, record) = (store.settings().clone(), store.record(&named("b")));
    drop(store);

    let mut store = home.open();
    assert_eq!(store.take_notices(), []);
    assert_eq!(
        (store.settings(), store.record(&named("b"))),
        (&settings, record.clone())
    );
    assert!(record.won && record.stars > 0);
    assert_eq!(moves_saved(&store), [3]);
}

#[test]
fn merely_starting_writes_nothing() {
    let home = Home::new();
    leave_a_game(&mut home.open(), 0);
    assert_eq!(fs::read_dir(home.0.path()).unwrap().count(), 0);
}

#[test]
fn a_continued_game_replaces_its_save_and_a_finished_one_leaves_none() {
    let (home, data) = (Home::new(), Workshop::with(LONG));
    leave_a_game(&mut home.open(), 3);
    for expected in [vec![4], vec![]] {
        let mut store = home.open();
        let (mut session, _) =
            Session::resume(&data.data(), store.saved_games().next().unwrap()).unwrap();
        play(&mut session, 1);
        session.save(&mut store);
        if expected.is_empty() {
            play_out(&mut session);
            session.save(&mut store);
        }
        assert_eq!(moves_saved(&store), expected);
        drop(store);
        assert_eq!(moves_saved(&home.open()), expected);
    }
    assert_eq!(fs::read_dir(home.folders().games()).unwrap().count(), 0);
}

#[test]
fn a_new_game_replaces_only_its_own_levels_save_and_only_once_it_is_played() {
    let home = Home::new();
    leave_a_game(&mut home.open(), 3);
    leave_a_game(&mut home.open(), 0);
    let mut other = Workshop::with("colors = 5").start(&seeded("arcade/endless", 1));
    play(&mut other, 2);
    let mut store = home.open();
    other.save(&mut store);
    assert_eq!(moves_saved(&store), [2, 3]);
    leave_a_game(&mut store, 1);
    assert_eq!(moves_saved(&store), [1, 2]);
    drop(store);
    let mut saved = moves_saved(&home.open());
    saved.sort_unstable();
    assert_eq!(saved, [1, 2]);
}

#[test]
fn two_copies_keep_both_their_games_records_and_settings() {
    let home = Home::new();
    let (mut one, mut two) = (home.open(), home.open());
    win(&mut one, "b");
    change(&mut one, |settings| settings.music_volume = 1);
    leave_a_game(&mut one, 2);
    assert_eq!(flush(&mut one), []);
    win(&mut two, "c");
    change(&mut two, |settings| settings.sound_volume = 2);
    leave_a_game(&mut two, 5);
    assert_eq!(flush(&mut two), []);
    assert!(
        two.record(&named("b")).won,
        "a copy learns of the other's progress"
    );

    let mut third = home.open();
    assert_eq!(
        moves_saved(&third),
        [0; 0],
        "games still in play are not offered"
    );
    leave_a_game(&mut third, 1);
    drop((one, two, third));
    let store = home.open();
    assert!(store.record(&named("b")).won && store.record(&named("c")).won);
    assert_eq!(
        (store.settings().music_volume, store.settings().sound_volume),
        (1, 2)
    );
    let mut saved = moves_saved(&store);
    saved.sort_unstable();
    assert_eq!(saved, [1, 2, 5]);
}

#[test]
fn copies_that_write_at_once_lose_no_record() {
    let home = Home::new();
    let level = |copy, number| named(&format!("{copy}/{number}"));
    std::thread::scope(|scope| {
        for copy in 0..3 {
            let mut store = home.open();
            scope.spawn(move || {
                for number in 0..8 {
                    let identity = LevelIdentity {
                        level: level(copy, number),
                        id: None,
                        name: None,
                        content: Some(1),
                    };
                    store.add_record(
                        &identity,
                        &Record {
                            won: true,
                            ..Record::default()
                        },
                    );
                    flush(&mut store);
                }
            });
        }
    });
    let store = home.open();
    assert!((0..24).all(|index| store.record(&level(index / 8, index % 8)).won));
}

#[test]
fn edited_settings_are_read_forgivingly_and_unknown_keys_survive() {
    let home = Home::new();
    let path = home.folders().settings_file();
    fs::write(
        &path,
        "\u{feff}animation_speed = 0\r\nmusic_volume = 250\r\nfrom_the_future = [1]\r\n",
    )
    .unwrap();
    let mut store = home.open();
    assert_eq!(
        (
            store.settings().animation_speed,
            store.settings().music_volume
        ),
        (25, 100)
    );
    change(&mut store, |settings| settings.full_screen = true);
    assert_eq!(flush(&mut store), []);
    let text = fs::read_to_string(path).unwrap();
    assert!(
        text.starts_with("format = 1\n") && text.contains("from_the_future = [1]"),
        "{text}"
    );
}

#[test]
fn replays_are_small_never_overwrite_and_are_not_progress() {
    let (home, workshop) = (
        Home::new(),
        Workshop::with(&format!("name = \"../Été: 1\"\n{EASY}")),
    );
    let (mut store, mut session) = (home.open(), workshop.session());
    play(&mut session, 1);
    let replay = session.to_replay();
    store.save_replay(replay.clone());
    store.save_replay(replay.clone());
    store.save_replay(session.to_replay());
    let notices = flush(&mut store);
    assert_eq!(store.replays().len(), 3);
    let StoreNotice::ReplaySaved { path } = &notices[0] else {
        panic!("{notices:?}");
    };
    assert!(
        path.to_string_lossy().ends_with("-été-1.replay") && Replay::is_replay(path),
        "{path:?}"
    );
    assert_eq!(path.parent(), Some(&*home.folders().replays));
    assert!(fs::metadata(path).unwrap().len() < 2000);
    assert_eq!(Replay::read(path).unwrap(), replay);

    let (mut watched, mut playback) = Session::watch(&workshop.data(), &replay).unwrap();
    playback.finish(&mut watched).unwrap();
    assert!(!watched.save(&mut store));
    assert_eq!(store.record(&named("a")), Record::default());
}

#[test]
fn looking_at_one_saved_game_leaves_its_levels_other_alone() {
    let (home, workshop) = (Home::new(), Workshop::with(LONG));
    let (mut one, mut two) = (home.open(), home.open());
    leave_a_game(&mut one, 2);
    leave_a_game(&mut two, 5);
    drop((one, two));
    let mut store = home.open();
    for saved in store.saved_games().cloned().collect::<Vec<_>>() {
        let (mut session, _) = Session::resume(&workshop.data(), &saved).unwrap();
        session.save(&mut store);
        session.save(&mut store);
    }
    drop(store);
    assert_eq!(moves_saved(&home.open()).iter().sum::<u32>(), 7);
}
