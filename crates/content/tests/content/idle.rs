//! Settings that do nothing.

use crate::{Folder, brief};

fn warnings(level: &str) -> Vec<String> {
    let still = "mode(\"still\", #{ gesture: \"tap\", gravity: false, moves: || [cell(0, 0)], play: || () });";
    let folder = Folder::with(&[
        ("levels/a.toml", level),
        ("scripts/still.rhai", still),
        (
            "scripts/doors.rhai",
            "fn start() { add_score(exits().len()); }",
        ),
    ]);
    let level = folder.level("a").unwrap();
    brief(&level.idle_settings(&level.game(0).unwrap()))
}

#[test]
fn each_idle_setting_is_named_with_its_line_and_cause() {
    for (level, expected) in [
        (
            "mode = 'collapse'\nrefill = true",
            "2:10 `refill` does nothing in the mode `collapse`",
        ),
        (
            "mode = 'collapse'\nshuffle = false",
            "2:11 `shuffle` does nothing in the mode",
        ),
        (
            "mode = 'collapse'\nspawners = []",
            "2:12 `spawners` does nothing in the mode",
        ),
        (
            "mode = 'slide'\ncolors = 3",
            "2:10 `colors` does nothing in the mode `slide`",
        ),
        (
            "mode = 'slide'\ndiagonals = false",
            "2:13 `diagonals` does nothing",
        ),
        (
            "mode = 'still'\nportals = []",
            "2:11 `portals` does nothing in the mode `still`",
        ),
        (
            "refill = false\nspawners = []",
            "2:12 `spawners` does nothing while `refill` is false",
        ),
        ("exits = ['0,7']", "1:9 `exits` does nothing here"),
        ("stars = [30, 20, 10]", "1:9 these `stars` are scores"),
        (
            "mode = 'slide'\nstars = [10, 20]",
            "2:9 these `stars` are the most moves",
        ),
        (
            "mode = 'collapse'\nparams.stage = -2",
            "2:8 `stage = -2` does nothing: the level plays stage 1",
        ),
    ] {
        let found = warnings(level);
        assert!(
            found.len() == 1 && found[0].starts_with(&format!("a.toml:{expected}")),
            "{level}: {found:?}"
        );
    }
}

#[test]
fn settings_that_count_draw_no_warning() {
    for level in [
        "refill = false\nshuffle = false\ndiagonals = false\ncolors = 4\nstars = [1, 1, 2]",
        "rules = ['classic', 'acorns']\nexits = ['0,7']",
        "rules = ['classic', 'doors']\nexits = ['0,7']",
        "mode = 'collapse'\ndiagonals = false\nparams.stage = 4",
        "mode = 'slide'\nstars = [30, 20, 10]",
    ] {
        assert_eq!(warnings(level), [""; 0], "{level}");
    }
}
