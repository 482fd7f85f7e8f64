//! What hints point at, and going on from the last move with a booster.

use super::*;
use crate::HintSearch;

fn hint(session: &Session) -> Move {
    let mut search = HintSearch::new(no_wake());
    search.ask(session);
    eventually(|| search.poll(session)).unwrap()
}

/// `2,0-2,1` lines up four greens, and `2,3-2,4` the three reds that the goal wants.
const FOUR_OR_THREE: &str = r#"
moves = 20
goals = [{ kind = "collect", color = "red", count = 4 }]
board = """
Y P G Y P
G G B G Y
P Y P B P
B P R Y B
R R Y B Y
"""
"#;

#[test]
fn while_a_lesson_is_taught_a_hint_shows_the_special_whatever_will_fall() {
    let workshop = Workshop::with(&format!("lesson = 'Match four.'{FOUR_OR_THREE}"));
    for seed in 1..=6 {
        let made = hint(&workshop.start(&seeded("a", seed)));
        let made = made.to_string();
        assert!(["2,0-2,1", "2,1-2,0"].contains(&&*made), "{seed}: {made}");
    }
}

#[test]
fn a_hint_is_the_same_whatever_will_fall() {
    let workshop = Workshop::with(&FOUR_OR_THREE.replace("count = 4", "count = 3"));
    let hints = [1, 2, 3, 4].map(|seed| hint(&workshop.start(&seeded("a", seed))));
    assert!(hints.iter().all(|made| *made == hints[0]), "{hints:?}");
}

#[test]
fn any_booster_that_adds_moves_reopens_a_lost_game_which_still_replays() {
    let level = LONG.replace(
        "moves = 30",
        "moves = 2\nboosters = { idle = 1, breather = 1 }",
    );
    let workshop = Workshop::with(&level);
    workshop.script(
        r#"action("idle", #{ booster: true, label: "Idle", play: || add_score(1) });
        action("breather", #{ booster: true, label: "Breather", play: || add_moves(3) });
        hud(#{ undo: false });"#,
    );
    let mut session = workshop.session();
    assert!(session.extension().is_none());
    play(&mut session, 2);
    let lost = (rows(&session), session.state().score());
    assert_eq!(session.state().status(), Status::Lost);
    assert_eq!(session.extension().unwrap().label, "Breather");
    session.extend().unwrap();
    assert_eq!((rows(&session), session.state().score()), lost);
    assert_eq!(session.state().moves_left(), Some(3));
    assert_replays(&session, &workshop.data());
    play_out(&mut session);
    assert!(session.extension().is_none() && session.extend().is_err());
}
