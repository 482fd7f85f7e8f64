//! Moves, undo and the clock.

use std::time::Duration;

use gridfall_core::{Event, Rng, Status};

use super::*;
use crate::Refused;
use crate::session::UNDO_DEPTH;

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn undo_and_redo_walk_through_the_same_positions() {
    let mut session = Workshop::with(LONG).session();
    let mut positions = vec![session.state().clone()];
    for _ in 0..6 {
        play(&mut session, 1);
        positions.push(session.state().clone());
    }
    for position in positions.iter().rev().skip(1) {
        assert_eq!(session.undo(), Ok(true));
        assert_eq!(session.state(), position);
    }
    assert_eq!(session.undo(), Ok(false));
    for position in &positions[1..] {
        assert!(!session.redo().unwrap().is_empty());
        assert_eq!(session.state(), position);
    }
    assert!(!session.can_redo());
}

#[test]
fn another_move_forgets_the_redos_and_an_illegal_one_does_not() {
    let mut session = Workshop::with(LONG).session();
    play(&mut session, 2);
    session.undo().unwrap();
    session.undo().unwrap();
    let (position, revision) = (session.state().clone(), session.revision());
    let illegal = "0,0-5,5".parse().unwrap();
    assert!(matches!(session.play(&illegal), Err(Refused::Illegal(_))));
    assert_eq!((session.state(), session.revision()), (&position, revision));
    assert!(session.can_redo());
    session
        .play(&position.legal_moves().get(1).unwrap())
        .unwrap();
    assert!(!session.can_redo());
}

#[test]
fn a_loss_can_be_undone() {
    let mut session = Workshop::with(&LONG.replace("30", "2")).session();
    let made = first_move(&session);
    play_out(&mut session);
    assert_eq!(session.play(&made), Err(Refused::Over));
    assert_eq!(session.undo(), Ok(true));
    assert_eq!(session.state().moves_left(), Some(1));
}

#[test]
fn restart_deals_the_same_board_and_starts_the_replay_over() {
    let mut session = Workshop::with(LONG).session();
    let dealt = session.state().clone();
    play(&mut session, 3);
    session.tick(SECOND).unwrap();
    session.undo().unwrap();
    session.restart().unwrap();
    assert_eq!(session.state(), &dealt);
    assert!(!session.can_redo());
    assert_eq!(session.to_replay().game.inputs, "");
}

#[test]
fn only_so_many_moves_are_kept_to_undo() {
    let mut session = Workshop::with("mode = \"slide\"\nsize = [5, 5]").session();
    play(&mut session, UNDO_DEPTH + 20);
    let undone = std::iter::repeat_with(|| session.undo().unwrap()).take_while(|&done| done);
    assert_eq!(undone.count(), UNDO_DEPTH);
}

#[test]
fn undo_gives_no_time_back() {
    let workshop = Workshop::with("time = 60");
    let mut session = workshop.session();
    session.tick(5 * SECOND).unwrap();
    play(&mut session, 1);
    session.tick(20 * SECOND).unwrap();
    session.undo().unwrap();
    assert_eq!(session.state().time_left(), Some(35_000));
    session.redo().unwrap();
    assert_eq!(session.state().time_left(), Some(35_000));
    assert_replays(&session, &workshop.data());
}

#[test]
fn time_runs_out_once_and_for_good() {
    let workshop = Workshop::with("time = 2");
    let mut session = workshop.session();
    play(&mut session, 1);
    assert_eq!(session.tick(SECOND), Ok(vec![]));
    let events = session.tick(Duration::MAX).unwrap();
    assert_eq!(
        events.last(),
        Some(&Event::Ended {
            status: Status::Finished
        })
    );
    assert_eq!(session.tick(SECOND), Ok(vec![]));
    assert_eq!(session.state().elapsed(), 2000);
    assert_eq!(session.undo(), Ok(false));
    assert_replays(&session, &workshop.data());
}

#[test]
fn short_frames_add_up_to_whole_time_and_one_wait() {
    let mut session = Workshop::with(LONG).session();
    for _ in 0..3000 {
        session.tick(Duration::from_micros(700)).unwrap();
    }
    assert_eq!(session.to_replay().game.inputs, "+2100ms");
}

#[test]
fn a_failing_script_is_rolled_back_and_placed() {
    let workshop = Workshop::with(LONG);
    workshop.script("fn score(wave) {\n  throw \"no points today\";\n}");
    let mut session = workshop.session();
    let (position, made) = (session.state().clone(), first_move(&session));
    let Err(Refused::Fault(fault)) = session.play(&made) else {
        panic!("the move should fail");
    };
    assert!(fault.place().unwrap().contains("plain.rhai:2:"), "{fault}");
    assert!(fault.message.contains("no points today"), "{fault}");
    assert_eq!(session.state(), &position);
    assert!(!session.can_undo());
}

/// Whatever the player and the modder do, the replay and the save lead to the position in hand.
#[test]
fn any_mix_of_actions_replays_and_resumes_exactly() {
    let levels = [
        LONG,
        "rules = [\"classic\", \"plain\"]\ntime = 40",
        "mode = \"collapse\"",
        "mode = \"slide\"",
    ];
    for (seed, level) in (0..).zip(levels) {
        let workshop = Workshop::with(level);
        let (mut session, mut dice) = (workshop.session(), Rng::new(seed));
        for round in 0..120 {
            let legal = session.state().legal_moves();
            match (dice.below(24), legal.get(dice.below(legal.len()))) {
                (0, _) => session.restart().unwrap(),
                (1, _) => {
                    workshop.script(&format!("fn score(wave) {{ {round} * wave.cleared }}"));
                    workshop.reload(&mut session).unwrap();
                }
                (2..=6, _) => drop(session.undo().unwrap()),
                (7..=9, _) => drop(session.redo()),
                (10..=13, _) => drop(
                    session
                        .tick(Duration::from_micros(dice.below(4_000_000) as u64))
                        .unwrap(),
                ),
                (_, Some(made)) => drop(session.play(&made).unwrap()),
                (_, None) => {}
            }
            if round % 6 == 5 {
                assert_replays(&session, &workshop.data());
                if let Some(saved) = session.to_saved_game() {
                    let (resumed, _) = Session::resume(&workshop.data(), &saved).unwrap();
                    assert_eq!(resumed.state(), session.state());
                }
            }
        }
    }
}

#[test]
fn the_monitor_hears_the_players_moves_and_not_those_of_a_resume() {
    let workshop = Workshop::with(LONG);
    workshop.script("fn score(wave) { if wave.combo == 1 { print(\"hello\"); } 1 }");
    let mut session = workshop.session();
    play(&mut session, 2);
    assert_eq!(session.monitor().take_output(), ["hello", "hello"]);
    assert!(
        session
            .monitor()
            .timings()
            .iter()
            .any(|timing| timing.hook == "score")
    );
    let (resumed, _) =
        Session::resume(&workshop.data(), &session.to_saved_game().unwrap()).unwrap();
    assert_eq!(resumed.monitor().take_output(), [""; 0]);

    workshop.script("fn score(wave) { print(\"again\"); 1 }");
    workshop.reload(&mut session).unwrap();
    play(&mut session, 1);
    assert_eq!(session.monitor().take_output()[0], "again");
}
