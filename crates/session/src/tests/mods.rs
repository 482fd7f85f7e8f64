//! Hints, undo and replays, on games and blockers that exist only as scripts.

use super::*;
use crate::HintSearch;

const BLOCKERS: &str = r#"
rules = ["classic", "jelly", "crates", "locks", "moss", "countdown", "acorns", "finale"]
moves = 20
colors = 6
goals = [{ kind = "acorns", count = 9 }, { kind = "jelly" }, { kind = "locks" }]
params = { countdown_every = 1 }
board = """
?    ?     ?       ?     ? ?    ?
?    ?     ?       ?     ? ?    ?
?    lock  ?       ?     ? lock ?
?    jelly jelly:2 jelly ? ?    ?
?    ?     ?       ?     ? ?    ?
?    crate ?       stone ? ?    ?
moss ?     ?       ?     ? ?    crate:3
"""
"#;

#[test]
fn hints_undo_and_replays_work_on_the_example_mods_and_the_blockers() {
    let workshop = Workshop::with(BLOCKERS);
    for level in [
        "a",
        "blaze/kindling",
        "homing/far-corners",
        "shift/slipway",
        "chain/daisy-chain",
    ] {
        let mut session = workshop.start(&seeded(level, 1));
        let mut adviser = HintSearch::new(no_wake());
        adviser.ask(&session);
        let hint = eventually(|| adviser.poll(&session)).unwrap();
        let mut positions = vec![session.game().snapshot()];
        session.play(&hint).unwrap();
        positions.push(session.game().snapshot());
        for _ in 0..3 {
            play(&mut session, 1);
            positions.push(session.game().snapshot());
        }

        for position in positions.iter().rev().skip(1) {
            assert!(session.undo().unwrap());
            assert_eq!(session.game().snapshot(), *position, "{level}");
        }
        for position in &positions[1..] {
            session.redo().unwrap();
            assert_eq!(session.game().snapshot(), *position, "{level}");
        }
        assert_replays(&session, &workshop.data());
    }
}
