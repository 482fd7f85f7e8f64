//! The screens, worked by real input events on a canvas without a display.

mod actions;
mod capture;
mod difficulty;
mod directions;
mod editing;
mod fields;
mod forms;
mod games;
mod hud;
mod journey;
mod keys;
mod menus;
mod opening;
mod pack_view;
mod playing;
mod records;
mod reloading;
mod rig;
mod rig_editor;
mod rig_forms;
mod sharing;
mod snapshots;
mod solution;
mod staging;

use rig::{Hand, Rig};

/// One swap, `2,0-2,1`, lines up three reds and scores 30. Nothing refills, so it ends there.
const ONE_SWAP: &str = r#"
name = "One Swap"
lesson = "Line up the reds."
moves = 5
refill = false
stars = [10, 30, 100000]
board = """
R R G B
B Y R Y
G B Y G
"""

[[goals]]
kind = "collect"
color = "red"
count = 3
"#;

/// A game that goes on for as long as a test likes.
const OPEN_BOARD: &str = "name = \"Open Board\"\nsize = [6, 6]\nseed = 7\n";

const PICTURE: &str = r#"
name = "Little Fox"
mode = "slide"
image = "pictures/fox.svg"
caption = "A fox."
board = """
1 2 3
4 5 6
. 7 8
"""
"#;

/// Popping the reds and then the blues clears the board, which pays for the stage.
const TWO_GROUPS: &str = r#"
name = "Two Groups"
mode = "collapse"
board = """
R R B
R B B
"""
"#;

/// A script that scores `points` for every gem, and nothing else.
fn flat_score(points: u32) -> String {
    format!("fn special_for(m) {{ () }}\nfn score(wave) {{ {points} * wave.cleared }}\n")
}
