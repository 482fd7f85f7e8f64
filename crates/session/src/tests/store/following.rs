//! Records and saved games follow their level, and are never another's.

use super::*;
use crate::tests::seeded;
use crate::{Reloaded, Resumed, Session};

fn open(home: &Home, workshop: &Workshop) -> Store {
    let mut store = home.open();
    store.follow_levels(&workshop.data().level_identities());
    store
}

/// Wins the level `a`, and leaves `b` after two moves. Each file starts with the keys given.
fn after_playing(keys: [&str; 2]) -> (Home, Workshop) {
    let (home, workshop) = (Home::new(), Workshop::with(&format!("{}\n{EASY}", keys[0])));
    workshop.write("levels/b.toml", &format!("{}\n{LONG}", keys[1]));
    let mut store = open(&home, &workshop);
    for (level, moves) in [("a", 1), ("b", 2)] {
        let mut session = workshop.start(&seeded(level, 7));
        play(&mut session, moves);
        session.save(&mut store);
    }
    (home, workshop)
}

fn exchange(workshop: &Workshop) {
    for (from, to) in [("a", "c"), ("b", "a"), ("c", "b")] {
        workshop.rename(from, to);
    }
}

fn saved_levels(store: &Store) -> Vec<String> {
    store
        .saved_games()
        .map(|saved| saved.level().to_string())
        .collect()
}

#[test]
fn exchanged_files_take_their_records_and_saves_along() {
    for keys in [
        ["", ""],
        ["name = 'One'", "name = 'Two'"],
        ["id = 'one'", "id = 'two'"],
    ] {
        let (home, workshop) = after_playing(keys);
        exchange(&workshop);
        let mut store = open(&home, &workshop);
        assert_eq!(
            ["a", "b"].map(|level| store.record(&named(level)).won),
            [false, true]
        );
        assert_eq!(saved_levels(&store), ["a"]);
        let saved = store.saved_games().next().unwrap();
        let (mut session, how) = Session::resume(&workshop.data(), saved).unwrap();
        play(&mut session, 1);
        session.save(&mut store);
        drop(store);
        let store = open(&home, &workshop);
        assert_eq!((how, moves_saved(&store)), (Resumed::Exactly, vec![3]));
        assert!(store.record(&named("b")).won && !store.record(&named("a")).won);
    }
}

#[test]
fn an_id_holds_when_all_else_changes() {
    let (home, workshop) = after_playing(["id = 'one'\nname = 'One'", ""]);
    workshop.write(
        "levels/pack/z.toml",
        "id = 'one'\nname = 'Other'\nsize = [5, 5]",
    );
    workshop.level(&format!("name = 'One'\n{EASY}"));
    let store = open(&home, &workshop);
    assert_eq!(
        ["a", "pack/z"].map(|level| store.record(&named(level)).won),
        [false, true]
    );
}

#[test]
fn a_level_that_takes_anothers_path_starts_clean_and_spoils_nothing() {
    let (home, workshop) = after_playing(["name = 'One'", "name = 'Two'"]);
    let stranger = |name| format!("name = '{name}'\nsize = [6, 6]\n{LONG}");
    workshop.level(&stranger("Three"));
    workshop.write("levels/b.toml", &stranger("Four"));
    let mut store = open(&home, &workshop);
    assert_eq!(
        (store.record(&named("a")), moves_saved(&store)),
        (Record::default(), vec![])
    );
    assert!(
        store
            .games_set_aside()
            .map(|saved| saved.has_level())
            .eq([false])
    );
    let mut session = workshop.start(&seeded("b", 1));
    play(&mut session, 5);
    session.save(&mut store);
    drop(store);

    workshop.write("levels/x.toml", &format!("name = 'One'\n{EASY}"));
    workshop.write("levels/y.toml", &format!("name = 'Two'\n{LONG}"));
    let store = open(&home, &workshop);
    assert!(store.record(&named("x")).won);
    assert_eq!(
        (saved_levels(&store), moves_saved(&store)),
        (vec!["b".into(), "y".into()], vec![5, 2])
    );
}

#[test]
fn the_game_in_hand_follows_its_file() {
    let (home, workshop) = after_playing(["name = 'One'", "name = 'Two'"]);
    let mut store = open(&home, &workshop);
    let saved = store.saved_games().next().unwrap();
    let (mut session, _) = Session::resume(&workshop.data(), saved).unwrap();
    exchange(&workshop);
    store.follow_levels(&workshop.data().level_identities());
    // A move can come between the save of the files and the reload.
    play(&mut session, 1);
    session.save(&mut store);
    assert_eq!(workshop.reload(&mut session), Ok(Reloaded::Same));
    session.save(&mut store);
    assert_eq!(
        (&session.level().id, saved_levels(&store)),
        (&named("a"), vec!["a".into()])
    );
    assert_eq!(
        (moves_saved(&store), store.record(&named("b")).won),
        (vec![3], true)
    );
}

#[test]
fn a_save_that_is_set_aside_stays_until_it_is_discarded() {
    let (home, workshop) = after_playing(["", ""]);
    let mut store = open(&home, &workshop);
    let file = store.saved_games().next().unwrap().file.clone();
    store.set_game_aside(&file);
    let mut session = workshop.start(&seeded("b", 1));
    play(&mut session, 4);
    session.save(&mut store);
    drop(store);
    let mut store = open(&home, &workshop);
    assert_eq!(
        (moves_saved(&store), store.games_set_aside().count()),
        (vec![4], 1)
    );
    store.discard_game(&file);
    assert_eq!((flush(&mut store), file.exists()), (vec![], false));
}

#[test]
fn a_first_release_record_follows_its_level_once_that_has_been_seen() {
    let (home, workshop) = (Home::new(), Workshop::with(EASY));
    let path = home.folders().progress_file();
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(
        path,
        r#"{"format": 1, "levels": {"a": {"won": true, "stars": 2}}}"#,
    )
    .unwrap();
    drop(open(&home, &workshop));
    workshop.rename("a", "b");
    workshop.level(LONG);
    let store = open(&home, &workshop);
    assert_eq!(
        ["a", "b"].map(|level| store.record(&named(level)).stars),
        [0, 2]
    );
}

#[test]
fn a_game_does_not_cross_to_a_level_that_is_moved_over_its_own() {
    for names in [["", ""], ["name = 'One'", "name = 'Two'"]] {
        let (home, workshop) = after_playing(names);
        workshop.level(&format!("{}\n{}", names[0], LONG.replace("30", "31")));
        let (mut store, mut session) = (open(&home, &workshop), workshop.session());
        play(&mut session, 5);
        session.save(&mut store);
        workshop.rename("b", "a");
        let prepared = session.reload_job().prepare(&workshop.data()).unwrap();
        let reloaded = session.reload(prepared.checked_against(&session, &store));
        store.follow_levels(&workshop.data().level_identities());
        session.save(&mut store);
        assert_eq!(
            (reloaded, moves_saved(&store)),
            (Ok(Reloaded::Restarted), vec![2])
        );
        assert!(
            store
                .games_set_aside()
                .map(|saved| saved.game.moves_used)
                .eq([5])
        );
    }
}

#[test]
fn a_game_that_has_not_caught_up_with_a_rename_still_earns_for_its_level() {
    for keys in ["", "name = 'One'", "id = 'one'"] {
        let (home, workshop) = (Home::new(), Workshop::with(&format!("{keys}\n{LONG}")));
        let (mut store, mut session) = (open(&home, &workshop), workshop.session());
        for to in [None, Some("z")] {
            if let Some(to) = to {
                workshop.rename("a", to);
                store.follow_levels(&workshop.data().level_identities());
            }
            play(&mut session, 1);
            session.save(&mut store);
        }
        drop(store);
        let store = open(&home, &workshop);
        assert_eq!(
            (saved_levels(&store), moves_saved(&store)),
            (vec!["z".into()], vec![2])
        );
        assert_eq!(store.games_set_aside().count(), 0);
    }
}

#[test]
fn a_level_can_be_edited_then_named_then_moved() {
    let (home, workshop) = after_playing(["", ""]);
    for level in ["moves = 77", "name = 'One'\nmoves = 77"] {
        workshop.level(level);
        drop(open(&home, &workshop));
    }
    workshop.rename("a", "z");
    assert!(open(&home, &workshop).record(&named("z")).won);
}

#[test]
fn an_outdated_save_that_starts_over_replaces_no_other() {
    let (home, workshop) = after_playing(["", ""]);
    let mut store = open(&home, &workshop);
    let outdated = store.saved_games().next().unwrap().clone();
    store.set_game_aside(&outdated.file);
    workshop.write("levels/b.toml", &format!("colors = 4\n{LONG}"));
    let mut newer = workshop.start(&seeded("b", 1));
    play(&mut newer, 6);
    newer.save(&mut store);
    let (mut session, how) = Session::resume(&workshop.data(), &outdated).unwrap();
    play(&mut session, 1);
    session.save(&mut store);
    assert_eq!((how, moves_saved(&store)), (Resumed::Restarted, vec![1, 6]));
}
