//! `play` in a real window, with real mouse and key input.

use crate::desktop::{Desktop, drag, eventually, score_after};
use crate::sandbox::Sandbox;

/// The reds and the blues each match by one swap, and neither disturbs the other.
const TWO_SWAPS: &str = r#"
rules = ["classic", "plain"]
refill = false
board = """
R R G B B
Y P R Y P
G O Y G O
P Y O P Y
B B Y B G
"""
"#;

fn script(points: u32) -> String {
    format!(
        "fn special_for(m) {{ () }}\nfn score(wave) {{ {points} * wave.cleared * wave.combo }}\n"
    )
}

fn is_reload(line: &str) -> bool {
    line.starts_with("reloaded ")
}

/// The level's record, once it has been won.
fn record(sandbox: &Sandbox, level: &str) -> serde_json::Value {
    eventually(|| {
        let progress: serde_json::Value =
            serde_json::from_slice(&std::fs::read(sandbox.path("home/saves/progress.json")).ok()?)
                .ok()?;
        Some(progress["levels"][level].clone()).filter(|record| record["won"] == true)
    })
}

#[test]
fn a_script_edit_changes_the_score_of_the_next_move() {
    let sandbox = Sandbox::with(&[
        ("levels/two.toml", TWO_SWAPS),
        ("scripts/plain.rhai", &script(7)),
    ]);
    let mut desktop = Desktop::play(&sandbox.path(""), &["two"]);
    desktop.xdotool(&drag(5, (2, 1), (2, 0)));
    assert_eq!(score_after(&sandbox.path(""), 1), 21);

    sandbox.write("scripts/plain.rhai", "fn score(wave) { 7 * * }");
    desktop.line(|line| line.contains("plain.rhai:1:22"));
    // As many editors do, save by renaming.
    sandbox.write("scripts/.plain.new", script(1000));
    std::fs::rename(
        sandbox.path("scripts/.plain.new"),
        sandbox.path("scripts/plain.rhai"),
    )
    .unwrap();
    desktop.line(is_reload);

    desktop.xdotool(&format!(
        "key z\n{}{}",
        drag(5, (3, 4), (3, 4)),
        drag(5, (2, 4), (2, 4))
    ));
    eventually(|| (score_after(&sandbox.path(""), 1) == 3000).then_some(()));
    desktop.xdotool("key F5");
    desktop.line(is_reload);
    let log = desktop.quit();
    assert_eq!(
        log.iter().filter(|line| is_reload(line)).count(),
        2,
        "{log:#?}"
    );
}

#[test]
fn popstar_is_played_into_its_second_stage() {
    let level = format!(
        "mode = 'collapse'\nboard = '''\n{}'''",
        "R R B B B\n".repeat(5)
    );
    let sandbox = Sandbox::with(&[("levels/pop.toml", &level)]);
    let mut desktop = Desktop::play(&sandbox.path(""), &["pop"]);
    desktop.xdotool(&drag(5, (1, 1), (1, 1)));
    assert_eq!(score_after(&sandbox.path(""), 1), 5 * 10 * 10);
    desktop.xdotool(&format!("key period\n{}", drag(5, (1, 2), (1, 2))));
    assert_eq!(score_after(&sandbox.path(""), 2), 500 + 5 * 15 * 15 + 2000);
    // Enter skips the show, and then presses "Next stage".
    eventually(|| {
        desktop.xdotool("key Return\nsleep 0.2");
        desktop
            .has_said(|line| line.starts_with("playing "))
            .then_some(())
    });
    desktop.quit();
}

#[test]
fn a_sliding_puzzle_is_solved_by_mouse_and_key_while_its_folder_is_polled() {
    let level = "mode = 'slide'\nimage = 'square.svg'\nboard = '''\n1 2 3\n. 5 6\n4 7 8\n'''";
    let picture = |fill| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='8' fill='{fill}'/></svg>"
        )
    };
    let sandbox = Sandbox::with(&[
        ("levels/tiles.toml", level),
        ("levels/square.svg", &picture("red")),
    ]);
    let mut desktop = Desktop::play(&sandbox.path(""), &["tiles", "--poll"]);
    desktop.xdotool("key Up");
    score_after(&sandbox.path(""), 1);
    sandbox.write("levels/square.svg", picture("blue"));
    desktop.line(is_reload);
    desktop.xdotool(&drag(3, (2, 2), (2, 2)));
    assert_eq!(record(&sandbox, "tiles")["fewest_moves"], 3);
    desktop.quit();
}

#[test]
fn the_window_outlives_being_resized_faster_than_it_draws() {
    let sandbox = Sandbox::with(&[]);
    let desktop = Desktop::play(&sandbox.path(""), &["arcade/endless"]);
    let shake = "windowsize %1 400 400\nsleep 0.01\nwindowsize %1 1280 720\nsleep 0.01\n";
    desktop.xdotool(&format!("key a\ngetwindowfocus\n{}", shake.repeat(60)));
    desktop.quit();
}

#[test]
fn a_game_that_is_killed_is_continued_from_the_title() {
    let sandbox = Sandbox::with(&[
        ("levels/two.toml", TWO_SWAPS),
        ("scripts/plain.rhai", &script(7)),
    ]);
    let desktop = Desktop::play(&sandbox.path(""), &["two"]);
    desktop.xdotool(&drag(5, (2, 1), (2, 0)));
    score_after(&sandbox.path(""), 1);
    drop(desktop);

    let mut desktop = Desktop::play(&sandbox.path(""), &[]);
    desktop.xdotool("key Return");
    desktop.line(|line| line.starts_with("playing two"));
    desktop.xdotool(&drag(5, (3, 4), (2, 4)));
    assert_eq!(score_after(&sandbox.path(""), 2), 42);
    desktop.quit();
}

#[test]
fn the_editor_and_a_text_editor_share_a_file_and_a_kill_loses_nothing() {
    let level = "moves = 9\r\n\r\n# Odd.\r\nboard = '''\r\n? ? ?\r\n? ? ?\r\n? ? ?\r\n'''";
    let sandbox = Sandbox::with(&[("levels/mine.toml", level)]);
    let file = || std::fs::read_to_string(sandbox.path("levels/mine.toml")).unwrap();
    Desktop::start("edit", &sandbox.path(""), &["mine"]).quit();
    assert_eq!(file(), level);

    let mut desktop = Desktop::start("edit", &sandbox.path(""), &["mine"]);
    let click_middle = "mousemove 596 364\nclick 1";
    desktop.xdotool(click_middle);
    let painted = level.replace("?\r\n? ? ?\r\n? ? ?", "?\r\n? R ?\r\n? ? ?");
    eventually(|| (file() == painted).then_some(()));
    sandbox.write("levels/mine.toml", painted.replace('9', "12"));
    desktop.line(is_reload);
    desktop.xdotool(&format!("key 2\n{click_middle}"));
    let last = painted.replace('9', "12").replace('R', "G");
    eventually(|| (file() == last).then_some(()));
    desktop.xdotool("key F2");
    desktop.line(|line| line.starts_with("playing mine"));
    desktop.xdotool("key F2");
    desktop.line(|line| line.starts_with("editing mine"));
    drop(desktop);
    assert_eq!(file(), last);
}
