use gridfall_sdl::{InputEvent, Key, Modifiers};

use super::{Hand, ONE_SWAP, OPEN_BOARD, PICTURE, Rig, flat_score};
use crate::shared::LogEntry;

const SCRIPT: &str = "scripts/flat.rhai";

fn scripted(script: &str) -> Rig {
    Rig::playing(
        Hand::Mouse,
        &format!("{OPEN_BOARD}rules = ['classic', 'flat']"),
        &[(SCRIPT, script)],
    )
}

fn reloads(rig: &Rig) -> usize {
    let is_reload =
        |entry: &&LogEntry| matches!(entry, LogEntry::Line(line) if line.starts_with("reloaded "));
    rig.app.shared.log.iter().filter(is_reload).count()
}

#[test]
fn a_script_edit_keeps_the_position_and_applies_from_the_next_move() {
    let mut rig = scripted(&flat_score(1));
    rig.make_any();
    let (board, score) = (rig.state().board().clone(), rig.state().score());
    rig.save(SCRIPT, &flat_score(1000));
    assert_eq!(
        (rig.state().board(), rig.state().score(), reloads(&rig)),
        (&board, score, 1)
    );
    rig.make_any();
    assert!(rig.state().score() >= 3000 && rig.state().score() % 1000 == score);
}

#[test]
fn a_reload_in_mid_animation_shows_the_end_of_the_move() {
    let mut rig = scripted(&flat_score(1000));
    rig.make_any();
    let score = rig.app.shared.assets.lang.number(rig.state().score());
    rig.key(Key::Char('z'));
    rig.send(InputEvent::KeyDown {
        key: Key::Char('y'),
        modifiers: Modifiers::default(),
        repeat: false,
    });
    assert!(rig.play().is_unsettled());
    rig.save(SCRIPT, &flat_score(1));
    rig.assert_shows(&score);
}

#[test]
fn a_broken_save_shows_its_place_until_mended_and_the_old_rules_play_on() {
    let mut rig = scripted(&flat_score(1000));
    rig.save(SCRIPT, "// A slip.\nfn score(wave) { 7 * * wave.cleared }");
    rig.make_any();
    rig.wait(5);
    rig.assert_shows("flat.rhai:2:22");
    rig.assert_shows("7 * * wave.cleared");
    assert!(rig.state().score() >= 3000);
    assert_eq!(reloads(&rig), 0);
    rig.save(SCRIPT, &flat_score(1000));
    assert!(!rig.shows("flat.rhai:"));
    assert_eq!(reloads(&rig), 1);
}

#[test]
fn a_script_that_fails_in_a_move_rolls_it_back() {
    let mut rig = scripted("fn score(wave) {\n    wave.cleared / (wave.combo - 1)\n}");
    let board = rig.state().board().clone();
    rig.make_any();
    assert_eq!((rig.state().board(), rig.state().moves_used()), (&board, 0));
    rig.assert_shows("flat.rhai:2:");
    rig.save(SCRIPT, &flat_score(1));
    assert!(!rig.shows("flat.rhai:"));
    rig.make_any();
    assert_eq!(rig.state().moves_used(), 1);
}

#[test]
fn a_level_edit_keeps_the_position_or_restarts() {
    let mut rig = Rig::playing(Hand::Mouse, OPEN_BOARD, &[]);
    rig.make_any();
    rig.save(
        "levels/test.toml",
        &format!("{}moves = 43", OPEN_BOARD.replace("Open", "Renamed")),
    );
    rig.assert_shows("Renamed Board");
    rig.assert_shows("42");
    rig.save("levels/test.toml", &OPEN_BOARD.replace("[6, 6]", "[7, 5]"));
    rig.assert_shows("the level starts again");
    assert_eq!(
        (rig.state().board().width(), rig.state().moves_used()),
        (7, 0)
    );
}

#[test]
fn more_moves_bring_a_lost_game_back() {
    let level =
        |moves| format!("{OPEN_BOARD}moves = {moves}\n[[goals]]\nkind = 'score'\ncount = 900000");
    let mut rig = Rig::playing(Hand::Mouse, &level(1), &[]);
    rig.make_any();
    assert!(rig.play().is_covered());
    rig.save("levels/test.toml", &level(5));
    assert!(!rig.play().is_covered());
}

#[test]
fn a_theme_reloads_and_a_broken_one_leaves_the_last() {
    let (mut rig, file) = (
        Rig::playing(Hand::Mouse, OPEN_BOARD, &[]),
        "assets/themes/jewel/theme.toml",
    );
    rig.save(file, "name = 'Mine'\n[colors]\naccent = '#123456'");
    assert_eq!(rig.canvas.colors().accent.b, 0x56);
    rig.save(file, "name = 'Mine'\n[colors]\naccent = 'gold'");
    assert_eq!(rig.canvas.colors().accent.b, 0x56);
    rig.assert_shows("theme.toml:3:");
}

#[test]
fn a_mod_replaces_text_while_its_level_is_played() {
    let files = [
        ("scripts/french/mod.toml", "api = 1\ndepends = ['classic']"),
        ("scripts/french/main.rhai", ""),
        (
            "scripts/french/lang/en.toml",
            "'Line up the reds.' = 'Alignez les rouges.'\nmenu.back = 'Retour'\nhud.score = 'Points'",
        ),
    ];
    let mut rig = Rig::playing(
        Hand::Mouse,
        &format!("rules = ['french']\n{ONE_SWAP}"),
        &files,
    );
    rig.assert_shows("Alignez les rouges.");
    rig.save(files[2].0, &files[2].1.replace("Points", "Очки"));
    rig.assert_shows("Очки");
    rig.pause();
    rig.press("Leave to the menu");
    assert!(rig.labels().contains(&"Back"));
}

#[test]
fn a_picture_reloads_in_place_and_a_broken_one_leaves_the_last() {
    let svg = |fill| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 3 3'><path d='M0 0h3v3H0z' fill='{fill}'/></svg>"
        )
    };
    let level = PICTURE.replace("pictures/fox.svg", "flat.svg");
    let mut rig = Rig::playing(Hand::Mouse, &level, &[("levels/flat.svg", &svg("red"))]);
    rig.make((1, 2), (1, 2));
    let tile = |rig: &mut Rig| {
        let at = rig.play().cell_center(gridfall_core::Cell::new(1, 0));
        rig.canvas.to_rgba().as_chunks::<4>().0[at.y as usize * 640 + at.x as usize]
    };
    assert!(tile(&mut rig)[0] > 200);
    for text in [&svg("blue"), "<svg"] {
        rig.save("levels/flat.svg", text);
        let [red, _, blue, _] = tile(&mut rig);
        assert!(red < 50 && blue > 200);
        assert_eq!(rig.state().moves_used(), 1);
    }
    assert_eq!(rig.app.shared.faults.errors().len(), 1);
}

#[test]
fn a_save_that_would_win_the_game_says_so_and_waits() {
    let level = |count| format!("{OPEN_BOARD}[[goals]]\nkind = 'score'\ncount = {count}");
    let mut rig = Rig::playing(Hand::Keyboard, &level(70_000), &[]);
    rig.make_any();
    rig.save("levels/test.toml", &level(7));
    rig.wait(5);
    rig.assert_shows("would already be won");
    rig.make_any();
    rig.save("levels/test.toml", &level(70_000));
    assert!(!rig.shows("would already be won"));
    assert_eq!(rig.state().moves_used(), 1);
    rig.save("levels/test.toml", &level(7));
    rig.key(Key::Char('r'));
    assert!(rig.texts().iter().any(|text| text == "7"));
    assert!(!rig.shows("would already be won"));
    assert!(
        !rig.app
            .shared
            .store
            .record(&rig.play().session.level().id)
            .won
    );
}
