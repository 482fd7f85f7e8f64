//! The games that mods bring, in the menus and in the help.

use gridfall_sdl::Key;

use super::{Hand, Rig};

const CARD: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><path d="M0 0h4v3z" fill="#c33"/></svg>"##;

const GAME: [(&str, &str); 5] = [
    (
        "scripts/zap/main.rhai",
        r#"mode("zap", #{ gesture: "tap", play: |cells| hit(cells[0]) });
        action("bolt", #{ label: "Bolt", key: "b", text: "Scores one.", play: || add_score(1) });"#,
    ),
    ("scripts/zap/art/card-zap.svg", CARD),
    ("scripts/zap/help.toml", "[[lines]]\ntext = 'Tap to zap.'"),
    (
        "scripts/zap/levels/pack.toml",
        "name = 'Zapper'\ndescription = 'Zap them all.'\norder = 1",
    ),
    ("scripts/zap/levels/one.toml", "name = 'Only'\nmode = 'zap'"),
];

#[test]
fn a_mod_with_a_card_is_a_game_whose_only_level_starts_at_once_with_its_own_help() {
    for hand in Hand::ALL {
        let mut rig = Rig::new(hand, &GAME);
        rig.press("Play");
        rig.assert_shows("Zap them all.");
        assert!(rig.canvas.theme().sprite("card-zap").is_some());
        rig.press("Zapper");
        rig.assert_shows("Only");
        rig.key(Key::F(1));
        for text in [
            "Tap to zap.",
            "Bolt (key B): Scores one.",
            "Controller",
            "Zapper",
        ] {
            rig.assert_shows(text);
            assert!(!rig.shows("PopStar"));
            rig.press("Next page");
        }
        rig.press("Done");
        rig.pause();
        rig.press("Leave to the menu");
        rig.assert_shows("Choose a game");
    }
}

#[test]
fn a_game_with_more_levels_has_a_map_and_a_faulty_card_harms_no_other() {
    let more = [
        (
            "scripts/zap/levels/two.toml",
            "name = 'Second'\nmode = 'zap'",
        ),
        ("scripts/zap/art/card-zap.svg", "<svg"),
    ];
    let mut rig = Rig::new(Hand::Mouse, &[&GAME[..], &more].concat());
    assert!(rig.app.shared.assets.faults.is_empty());
    rig.press("Play");
    rig.press("Zapper");
    rig.assert_shows("Second");
}

#[test]
fn the_help_explains_what_the_board_has_and_nothing_else() {
    let level = "size = [5, 5]\ngravity = 'left'\nwalls = ['0,0-0,1']";
    let mut rig = Rig::playing(Hand::Keyboard, level, &[]);
    rig.key(Key::F(1));
    rig.press("Next page");
    for text in ["On this board", "Arrows:", "Walls:"] {
        rig.assert_shows(text);
    }
    assert!(!rig.shows("Conveyors:") && !rig.shows("Portals:") && !rig.shows("Exits:"));
}
