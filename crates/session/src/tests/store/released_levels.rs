//! What players have of the first release's stock levels outlasts every change to those levels.

use gridfall_content::{Data, Level};
use gridfall_core::{Rng, Status};

use super::*;
use crate::{Cancel, Resumed, Session, Start, verify};

/// The data as it was released, and the levels that come from there.
fn released() -> (Data, Vec<Level>) {
    let data = Data::open(RELEASED);
    let ids = data.level_identities().into_iter();
    let levels = ids.map(|it| data.level(&it.level).unwrap());
    let levels: Vec<_> = levels.filter(|level| level.path().is_some()).collect();
    assert_eq!(levels.len(), 69);
    (data, levels)
}

/// With the same board, no less to play with and no less to do, no position can be over already.
#[test]
fn no_released_level_has_another_board_a_lower_limit_or_a_lower_goal() {
    let today = Data::stock();
    for old in released().1 {
        let new = today.level(&old.id).unwrap();
        assert_eq!((&new.name, new.board_hash()), (&old.name, old.board_hash()));
        for limit in [|it: &Level| it.setup.moves, |it: &Level| it.setup.time] {
            let of = |level| limit(level).unwrap_or(u32::MAX);
            assert!(of(&new) >= of(&old), "{}", old.id);
        }
        assert_eq!(new.setup.goals.len(), old.setup.goals.len(), "{}", old.id);
        for (now, then) in new.setup.goals.iter().zip(&old.setup.goals) {
            let (mut now, mut then) = (now.clone(), then.clone());
            let [more, less] = [&mut now, &mut then]
                .map(|goal| goal.keys.remove("count").and_then(|it| it.as_int()));
            assert_eq!((now, more.is_some()), (then, less.is_some()), "{}", old.id);
            assert!(more >= less, "{}", old.id);
        }
    }
}

#[test]
fn a_game_of_a_released_level_goes_on_replays_and_keeps_its_record() {
    let (today, (then, levels)) = (Data::stock(), released());
    let (home, mut dice) = (Home::new(), Rng::new(1));
    let mut store = home.open();
    store.follow_levels(&then.level_identities());
    let record = |number| Record {
        best_score: Some(number),
        ..Record::default()
    };
    for (number, level) in (1..).zip(&levels) {
        let mut start = Start::new(level.id.clone());
        start.seed = Some(level.seed.unwrap_or(number as u64));
        let mut session = Session::start(&then, &start, &Cancel::default()).unwrap();
        let mut saves = Vec::new();
        while session.state().status() == Status::Playing && saves.len() < 60 {
            let legal = session.state().legal_moves();
            session
                .play(&legal.get(dice.below(legal.len())).unwrap())
                .unwrap();
            session.tick(std::time::Duration::from_secs(3)).unwrap();
            saves.extend(session.to_saved_game());
        }
        saves.retain(|saved| saved.game.status == Status::Playing);
        for saved in saves.first().into_iter().chain(saves.last()) {
            let (mut resumed, how) = Session::resume(&today, saved).unwrap();
            assert_ne!(how, Resumed::Restarted, "{}", level.id);
            assert_eq!(
                position(&resumed.game().snapshot()),
                position(&saved.position)
            );
            assert_eq!(resumed.game().taught_move(), None, "{}", level.id);
            play(&mut resumed, 1);
        }
        let verdict = verify(&today, &session.to_replay()).unwrap();
        assert_eq!(verdict.mismatch, None, "{}", level.id);
        store.follow_level(&level.identity());
        store.add_record(&level.identity(), &record(number));
    }
    store.follow_levels(&today.level_identities());
    for (number, level) in (1..).zip(&levels) {
        assert_eq!(store.record(&level.id), record(number), "{}", level.id);
    }
}

/// All of a snapshot but the step of the tutorial, which an older game passes over.
fn position(snapshot: &gridfall_core::Snapshot) -> serde_json::Value {
    let mut json = serde_json::to_value(snapshot).unwrap();
    json.as_object_mut().unwrap().remove("tutorial_step");
    json
}
