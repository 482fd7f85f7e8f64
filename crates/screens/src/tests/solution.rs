//! A puzzle's solution in the editor, and the hint that says when there is none.

use std::time::Duration;

use gridfall_content::LevelId;
use gridfall_sdl::Key;

use super::{Hand, Rig};
use crate::launch::Launch;

/// The box cannot be pushed down from the top row.
const HOPELESS: &str = "mode = 'boxes'\nboard = '''\nkeeper box . .\n. . . .+spot\n'''\n";
const CORRIDOR: &str = "mode = 'boxes'\nboard = '''\nkeeper box . .+spot .\n. . # # #\n'''\n";

fn editing(level: &str) -> Rig {
    let launch = Launch::Edit(LevelId::Named("test".into()));
    let mut rig = Rig::opening(Hand::Mouse, &[("levels/test.toml", level)], Some(launch));
    rig.resize(1280, 720);
    rig
}

fn wait_for(rig: &mut Rig, text: &str) {
    for _ in 0..12_000 {
        if rig.shows(text) {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
        rig.pass(Duration::from_millis(100));
    }
    rig.assert_shows(text);
}

#[test]
fn the_editor_shows_the_shortest_solution_step_by_step_and_follows_edits() {
    let mut rig = editing(CORRIDOR);
    wait_for(&mut rig, "Fewest moves to win: 2");
    rig.press("Solution");
    wait_for(&mut rig, "0 / 2");
    rig.press("2. right");
    rig.assert_shows("2 / 2");
    rig.press("One move back");
    rig.assert_shows("1 / 2");
    rig.press("To the start");
    rig.press("Play the solution");
    wait_for(&mut rig, "2 / 2");

    rig.save("levels/test.toml", HOPELESS);
    wait_for(&mut rig, "This level cannot be won");
    rig.save("levels/test.toml", "moves = 5\n");
    wait_for(&mut rig, "No solution to show");
}

#[test]
fn a_hint_says_when_no_win_is_left() {
    let mut rig = Rig::playing(Hand::Mouse, HOPELESS, &[]);
    rig.key(Key::Char('h'));
    wait_for(&mut rig, "There is no way to win this board");
}
