//! A restart can be undone.

use super::*;

#[test]
fn undo_brings_back_the_game_with_its_clock_its_undos_and_its_replay() {
    let workshop = Workshop::with(&LONG.replace("moves = 30", "time = 60"));
    let mut session = workshop.session();
    let dealt = session.state().clone();
    play(&mut session, 3);
    session.tick(Duration::from_secs(50)).unwrap();
    let (position, inputs) = (session.state().clone(), session.to_replay().game.inputs);
    // A second slip must not bury the first.
    for _ in 0..2 {
        session.restart().unwrap();
        assert_eq!(session.state(), &dealt);
        session.tick(Duration::from_secs(20)).unwrap();
    }
    assert_eq!(session.undo(), Ok(true));
    assert_eq!(
        (session.state(), session.to_replay().game.inputs),
        (&position, inputs)
    );
    assert_eq!(session.undo(), Ok(true));
    assert_eq!(session.state().moves_used(), 2);
    assert_replays(&session, &workshop.data());
}

#[test]
fn redo_passes_through_a_restart() {
    let workshop = Workshop::with(LONG);
    let mut session = workshop.session();
    play(&mut session, 4);
    session.restart().unwrap();
    play(&mut session, 2);
    let end = session.state().clone();
    let mut counts = Vec::new();
    while session.undo().unwrap() {
        counts.push(session.state().moves_used());
    }
    assert_eq!(counts, [1, 0, 4, 3, 2, 1, 0]);
    while session.can_redo() {
        session.redo().unwrap();
    }
    assert_eq!(session.state(), &end);
    assert_replays(&session, &workshop.data());
}

#[test]
fn a_restart_and_its_undo_do_not_wash_out_auto_play() {
    let mut session = Workshop::with("colors = 5").session();
    session.auto_play(&first_move(&session)).unwrap();
    session.restart().unwrap();
    session.undo().unwrap();
    play(&mut session, 1);
    assert_eq!(session.to_record().best_score, None);
}

#[test]
fn auto_plays_moves_cannot_be_redone_as_the_players_own() {
    let mut session = Workshop::with(EASY).session();
    session.auto_play(&first_move(&session)).unwrap();
    session.undo().unwrap();
    session.restart().unwrap();
    assert!(!session.can_redo());
}
