//! Saved games, replays and records.

use std::time::Duration;

use gridfall_core::Status;

use super::*;
use crate::{Refused, Resumed};
use gridfall_store::SavedGame;

fn saved_after_four_moves(workshop: &Workshop) -> (Session, SavedGame) {
    let mut session = workshop.session();
    play(&mut session, 4);
    session.tick(Duration::from_secs(3)).unwrap();
    let saved = session.to_saved_game().unwrap();
    (session, saved)
}

#[test]
fn a_saved_game_comes_back_with_its_undos_and_its_future() {
    let workshop = Workshop::with(LONG);
    let (mut session, saved) = saved_after_four_moves(&workshop);
    let (mut resumed, how) = Session::resume(&workshop.data(), &saved).unwrap();
    assert_eq!(how, Resumed::Exactly);
    for session in [&mut session, &mut resumed] {
        assert_eq!(session.undo(), Ok(true));
        play(session, 5);
    }
    assert_eq!(resumed.state(), session.state());
}

#[test]
fn a_saved_game_knows_what_has_changed_since() {
    let workshop = Workshop::with(LONG);
    let (session, saved) = saved_after_four_moves(&workshop);
    let resume = || {
        let (resumed, how) = Session::resume(&workshop.data(), &saved).unwrap();
        assert_replays(&resumed, &workshop.data());
        (
            how,
            resumed.game().snapshot() == session.game().snapshot(),
            resumed.seed(),
        )
    };
    workshop.level(&format!("# Only a comment\n{LONG}"));
    assert_eq!(resume(), (Resumed::Exactly, true, 7));
    workshop.level(&LONG.replace("30", "31"));
    assert_eq!(resume(), (Resumed::Changed, true, 7));
    workshop.level(LONG);
    workshop.script("fn score(wave) { 5 }");
    assert_eq!(resume(), (Resumed::Changed, true, 7));
    workshop.level(&format!("size = [5, 5]\n{LONG}"));
    assert_eq!(resume(), (Resumed::Restarted, false, 7));
    let gone = Session::resume(&Data::stock(), &saved).err().unwrap();
    assert!(gone.to_string().contains("no level `a`"), "{gone}");
}

#[test]
fn a_saved_game_keeps_its_undos_under_scripts_that_were_only_reworded() {
    let workshop = Workshop::with(LONG);
    let (_, saved) = saved_after_four_moves(&workshop);
    workshop.script("fn score(wave) { 2 - 1 }");
    let (resumed, how) = Session::resume(&workshop.data(), &saved).unwrap();
    assert_eq!((how, resumed.can_undo()), (Resumed::Exactly, true));
    assert_eq!(resumed.to_replay().game.inputs, saved.game.inputs);
}

#[test]
fn a_save_whose_moves_are_wrong_still_has_its_position() {
    let workshop = Workshop::with(LONG);
    let (session, mut saved) = saved_after_four_moves(&workshop);
    saved.game.inputs.push_str(" 0,0-7,7");
    let (resumed, _) = Session::resume(&workshop.data(), &saved).unwrap();
    assert_eq!(resumed.state(), session.state());
    assert_replays(&resumed, &workshop.data());
}

#[test]
fn a_replay_plays_move_by_move_with_the_same_events() {
    let workshop = Workshop::with(LONG);
    let mut session = workshop.session();
    let mut story = Vec::new();
    for _ in 0..3 {
        session.tick(Duration::from_millis(800)).unwrap();
        let made = first_move(&session);
        story.push(session.play(&made).unwrap());
    }
    let (mut watched, mut playback) =
        Session::watch(&workshop.data(), &session.to_replay()).unwrap();
    for (done, events) in story.into_iter().enumerate() {
        assert_eq!(playback.progress(), (done, 3));
        assert_eq!(playback.step(&mut watched), Some(Ok(events)));
    }
    assert_eq!(playback.step(&mut watched), None);
    assert_eq!(watched.state(), session.state());
}

#[test]
fn a_replay_outlives_its_level_and_its_picture() {
    let workshop = Workshop::with("mode = \"slide\"\nimage = \"own.svg\"\ncaption = \"Mine\"");
    workshop.write(
        "levels/own.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>",
    );
    let mut session = workshop.session();
    play(&mut session, 5);
    assert_replays(&session, &Data::stock());
    workshop.level("size = [4, 4]");
    assert_replays(&session, &workshop.data());
}

#[test]
fn a_replay_that_goes_otherwise_says_how() {
    let workshop = Workshop::with(LONG);
    let replay = saved_after_four_moves(&workshop).0.to_replay();
    let mut boastful = replay.clone();
    boastful.game.score = 9999;
    let verdict = verify(&workshop.data(), &boastful).unwrap();
    assert!(
        verdict.mismatch.unwrap().ends_with("not the recorded 9999") && !verdict.scripts_changed
    );

    let mut illegal = replay.clone();
    illegal.game.inputs.push_str(" 0,0-7,7 0,0-0,1");
    assert!(
        verify(&workshop.data(), &illegal)
            .unwrap()
            .mismatch
            .unwrap()
            .starts_with("move 5 is illegal")
    );
    let (mut watched, mut playback) = Session::watch(&workshop.data(), &illegal).unwrap();
    assert!(matches!(
        playback.finish(&mut watched),
        Err(Refused::Illegal(_))
    ));
    assert_eq!(playback.step(&mut watched), None);

    workshop.script("fn score(wave) { 2 }");
    let verdict = verify(&workshop.data(), &replay).unwrap();
    assert!(verdict.mismatch.is_some() && verdict.scripts_changed);
}

#[test]
fn only_a_game_won_alone_at_the_levels_size_sets_a_best() {
    let workshop = Workshop::with(EASY);
    let mut session = workshop.session();
    session.auto_play(&first_move(&session)).unwrap();
    let record = session.to_record();
    assert_eq!(
        (record.won, record.stars, record.best_score),
        (true, 0, None)
    );

    session.restart().unwrap();
    play(&mut session, 1);
    let record = session.to_record();
    assert!(record.stars > 0);
    assert_eq!(
        (record.best_score, record.fewest_moves),
        (Some(session.state().score()), Some(1))
    );

    let mut resized = workshop.start(&session.resized(9, 9));
    play(&mut resized, 1);
    assert_eq!(resized.to_record().best_score, None);

    workshop.level(&LONG.replace("30", "1"));
    let mut lost = workshop.session();
    play(&mut lost, 1);
    assert_eq!(
        (lost.state().status(), lost.to_record()),
        (Status::Lost, Default::default())
    );
}

#[test]
fn an_endless_game_sets_its_best_as_it_goes() {
    let mut session = Workshop::with("colors = 5").session();
    play(&mut session, 2);
    assert_eq!(
        session.to_record().best_score,
        Some(session.state().score())
    );
}
