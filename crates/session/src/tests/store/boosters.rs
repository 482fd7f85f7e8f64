//! Spending the boosters that stars have earned.

use gridfall_core::Status;

use super::*;
use crate::tests::{assert_replays, play_out, seeded};
use crate::{Reloaded, Session};

fn with_hammers(workshop: &Workshop) -> Session {
    let mut start = seeded("a", 7);
    start.earned_boosters.insert("hammer".into(), 3);
    workshop.start(&start)
}

fn hammer(session: &mut Session, store: &mut Store) {
    session.play(&"hammer@0,0".parse().unwrap()).unwrap();
    session.save(store);
}

#[test]
fn two_copies_both_count_what_they_spend() {
    let home = Home::new();
    let (mut one, mut other) = (home.open(), home.open());
    one.spend_boosters("p", "hammer", 2);
    assert_eq!(flush(&mut one), []);
    other.spend_boosters("p", "hammer", 1);
    other.spend_boosters("q", "hammer", 1);
    assert_eq!(other.boosters_spent("p", "hammer"), 1);
    assert_eq!(flush(&mut other), []);
    assert_eq!(other.boosters_spent("p", "hammer"), 3);
    one.spend_boosters("p", "hammer", -1);
    drop((one, other));
    let spent = ["p", "q"].map(|pack| home.open().boosters_spent(pack, "hammer"));
    assert_eq!(spent, [2, 1]);
}

#[test]
fn a_restart_gives_a_booster_back_unless_the_game_ended_with_it() {
    let (workshop, mut store) = (Workshop::with("moves = 2"), Store::in_memory());
    let mut session = with_hammers(&workshop);
    for (plays_on, spent) in [(false, 0), (true, 1)] {
        hammer(&mut session, &mut store);
        if plays_on {
            play_out(&mut session);
            session.save(&mut store);
        }
        assert_eq!(store.boosters_spent("", "hammer"), 1);
        session.restart().unwrap();
        play(&mut session, 1);
        session.save(&mut store);
        assert_eq!(store.boosters_spent("", "hammer"), spent);
    }
}

#[test]
fn a_booster_stays_spent_while_the_game_that_used_it_can_be_continued() {
    let (workshop, mut store) = (Workshop::with("moves = 9"), Store::in_memory());
    hammer(&mut with_hammers(&workshop), &mut store);
    for _ in 0..2 {
        let saved = store.saved_games().next().unwrap().clone();
        let (mut session, _) = Session::resume(&workshop.data(), &saved).unwrap();
        assert_eq!(session.game().boosters_used(), 1);
        session.restart().unwrap();
        session.save(&mut store);
        assert_eq!(store.boosters_spent("", "hammer"), 1);
    }
}

#[test]
fn earned_boosters_last_through_a_reload_and_change_no_other_move() {
    let (workshop, mut store) = (Workshop::with("moves = 9"), Store::in_memory());
    let (mut session, mut plain) = (with_hammers(&workshop), workshop.session());
    while plain.state().moves_used() < 5 {
        let made = plain.state().legal_moves().get(0).unwrap();
        assert_eq!(session.play(&made), plain.play(&made));
    }
    hammer(&mut session, &mut store);
    assert_eq!(workshop.reload(&mut session).unwrap(), Reloaded::Same);
    workshop.level("moves = 12");
    assert!(matches!(
        workshop.reload(&mut session),
        Ok(Reloaded::Kept { .. })
    ));
    hammer(&mut session, &mut store);
    assert_eq!(store.boosters_spent("", "hammer"), 2);
    assert_eq!(session.state().status(), Status::Playing);
    assert_replays(&session, &workshop.data());
}
