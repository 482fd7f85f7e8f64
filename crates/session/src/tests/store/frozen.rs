//! The player's files in `tests/format-1`, which every release must go on reading.

use std::fs;
use std::path::Path;

use gridfall_content::Data;

use super::*;
use crate::{Resumed, Session};

pub(super) const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/format-1");

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

pub(super) fn frozen_store(folder: &str) -> (Store, Home) {
    let home = Home::new();
    copy(&Path::new(folder).join("home"), home.0.path());
    let mut store = home.open();
    assert_eq!(store.take_notices(), []);
    (store, home)
}

#[test]
fn format_1_settings_and_progress_are_read() {
    let (store, _home) = frozen_store(FROZEN);
    let settings = store.settings();
    assert_eq!((&*settings.theme, &*settings.language), ("orchard", "el"));
    assert_eq!(
        (
            settings.sound_volume,
            settings.music_volume,
            settings.animation_speed
        ),
        (35, 10, 150)
    );
    assert!(
        settings.reduced_motion
            && settings.full_screen
            && settings.tile_numbers
            && !settings.idle_hints
    );
    let expected = Record {
        won: true,
        stars: 2,
        best_score: Some(4150),
        fewest_moves: Some(11),
        best_time_ms: Some(61_500),
        best_stage: Some(3),
        day: Some("2026-12-25".into()),
        ..Record::default()
    };
    assert_eq!(store.record(&named("every-key")), expected);
}

#[test]
fn format_1_saved_games_go_on_from_where_they_stood() {
    let (store, _home) = frozen_store(FROZEN);
    let data = Data::open(Path::new(FROZEN).join("data"));
    let files = fs::read_dir(Path::new(FROZEN).join("home/saves/games")).unwrap();
    assert_eq!(store.saved_games().count(), files.count());
    for saved in store.saved_games() {
        let (mut session, how) =
            Session::resume(&data, saved).unwrap_or_else(|faults| panic!("{faults}"));
        // The stock scripts may be reworded, which counts as a change. Nothing else may.
        let now = session.to_replay().game.fingerprint;
        assert_eq!(now.setup, saved.game.fingerprint.setup, "{}", saved.level());
        assert_ne!(how, Resumed::Restarted, "{}", saved.level());
        assert_eq!(
            session.game().snapshot(),
            saved.position,
            "{}",
            saved.level()
        );
        assert!(
            session.can_undo() || saved.game.inputs.is_empty(),
            "{}",
            saved.level()
        );
        play(&mut session, 1);
    }
}

#[test]
fn later_records_and_games_find_their_renamed_levels() {
    let folder = format!("{FROZEN}-more");
    let (mut store, _home) = frozen_store(&folder);
    let data = Data::open(Path::new(&folder).join("data"));
    store.follow_levels(&data.level_identities());
    assert_eq!(store.record(&named("trail/first")).stars, 3);
    let games: Vec<_> = store.saved_games().chain(store.games_set_aside()).collect();
    let found = games
        .iter()
        .map(|saved| (saved.level().to_string(), saved.game.moves_used));
    assert!(found.eq([("trail/long".into(), 700), ("trail/third".into(), 3)]));
    for saved in games {
        let (session, _) = Session::resume(&data, saved).unwrap();
        assert_eq!(session.to_replay().game.inputs, saved.game.inputs);
        assert!(session.can_undo() && saved.game.from.is_none());
    }
}

#[test]
fn a_journey_and_its_earned_boosters_are_read() {
    let folder = format!("{FROZEN}-journey");
    let (mut store, _home) = frozen_store(&folder);
    let data = Data::open(Path::new(&folder).join("data"));
    let (pack, journey) = data.journeys().remove(0);
    assert!(pack.faults.is_empty() && data.journey_faults("trek").is_empty());
    let counts = (journey.chapters.len(), journey.rewards.len());
    assert_eq!(
        (journey.in_order, counts, journey.hard.len()),
        (true, (2, 2), 1)
    );

    let saved = store.saved_games().next().unwrap().clone();
    let (mut session, _) = Session::resume(&data, &saved).unwrap();
    assert_eq!(session.game().snapshot(), saved.position);
    assert_eq!(store.boosters_spent("trek", "hammer"), 1);
    session.play(&"hammer@0,0".parse().unwrap()).unwrap();
    session.save(&mut store);
    assert_eq!(store.boosters_spent("trek", "hammer"), 2);
    let replay = gridfall_store::Replay::read(&store.replays()[0]).unwrap();
    assert_eq!(crate::verify(&data, &replay).unwrap().mismatch, None);
}
