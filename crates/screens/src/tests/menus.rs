use gridfall_sdl::{InputEvent, Key, PadButton, vec2};

use super::{Hand, ONE_SWAP, OPEN_BOARD, Rig};

const SQUARE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><path d="M0 0h4v3z" fill="#c33"/></svg>"##;

pub(super) const PACK: [(&str, &str); 4] = [
    (
        "levels/mine/pack.toml",
        "name = \"Mine\"\ndescription = \"Ελληνικά, кириллица, é\"\norder = -100",
    ),
    ("levels/mine/1.toml", ONE_SWAP),
    ("levels/mine/2.toml", OPEN_BOARD),
    ("photos/holiday.svg", SQUARE),
];

pub(super) fn open_map(rig: &mut Rig) {
    for label in ["Play", "Match-3", "Mine"] {
        rig.press(label);
    }
}

#[test]
fn one_device_plays_from_the_title_to_the_next_level_and_back() {
    for hand in Hand::ALL {
        let mut rig = Rig::new(hand, &PACK);
        open_map(&mut rig);
        rig.assert_shows("0 / 6");
        rig.press("One Swap");
        rig.make((2, 0), (2, 1));
        rig.assert_shows("Level complete!");
        rig.assert_shows("New best!");
        rig.press("Next level");
        rig.assert_shows("Open Board");
        rig.pause();
        rig.press("Leave to the menu");
        rig.assert_shows("2 / 6");
        rig.send(InputEvent::PointerMoved(rig.spot("One Swap", 0.5)));
        rig.assert_shows("Best ");
        for _ in 0..3 {
            rig.press("Back");
        }
        rig.press("Quit");
        assert_eq!(rig.app.exit, Some(Ok(())));
    }
}

#[test]
fn one_device_changes_every_setting_and_they_are_kept() {
    for hand in Hand::ALL {
        let mut rig = Rig::new(
            hand,
            &[(
                "assets/lang/el.toml",
                "language = 'Ελληνικά'\nmenu.play = 'Παίξε'",
            )],
        );
        let (before, colors) = (rig.app.shared.store.settings().clone(), rig.canvas.colors());
        rig.press("Settings");
        for volume in ["Sound", "Music"] {
            if hand == Hand::Mouse {
                let track = format!("{volume}: slider");
                rig.drag(
                    rig.spot(&track, 0.9),
                    rig.spot(&track, 0.0) - vec2(50.0, 0.0),
                );
            } else {
                (0..10).for_each(|_| rig.turn(volume, false));
            }
        }
        for dial in ["Theme", "Animation speed", "Language"] {
            rig.turn(dial, true);
        }
        for switch in ["Reduced motion", "Hints when idle", "Full screen", "Done"] {
            rig.press(switch);
        }
        let rig = rig.reopened(|_| {});
        let after = rig.app.shared.store.settings();
        assert_eq!(
            (
                after.sound_volume,
                after.music_volume,
                after.animation_speed
            ),
            (0, 0, 150)
        );
        assert_eq!((&*after.theme, &*after.language), ("orchard", "el"));
        assert!(after.reduced_motion && after.full_screen && after.idle_hints != before.idle_hints);
        assert_ne!(rig.canvas.colors(), colors);
        rig.assert_shows("Παίξε");
    }
}

#[test]
fn one_device_reads_every_page_of_help() {
    for hand in Hand::ALL {
        let mut rig = Rig::new(hand, &[]);
        rig.press("How to play");
        for title in ["Games", "Specials", "Blockers", "Controls", "Games"] {
            rig.assert_shows(title);
            rig.press("Next page");
        }
        rig.press("Done");
        assert!(!rig.app.screens.has_dialog());
    }
}

#[test]
fn one_device_finds_a_picture_and_cuts_it_to_size() {
    for hand in Hand::ALL {
        let mut rig = Rig::new(hand, &PACK);
        for label in [
            "Play",
            "Your picture",
            "photos",
            "Up one folder",
            "photos",
            "holiday.svg",
        ] {
            rig.press(label);
        }
        let (columns, rows) = (rig.state().board().width(), rig.state().board().height());
        rig.pause();
        rig.press("Board size");
        rig.turn("Columns", true);
        rig.turn("Rows", false);
        rig.press("Start");
        assert_eq!(
            (rig.state().board().width(), rig.state().board().height()),
            (columns + 1, rows - 1)
        );
    }
}

#[test]
fn every_screen_can_be_worked_at_every_shape_and_has_all_its_text() {
    let tour = "Settings, Done, How to play, Next page, Next page, Next page, Done, Replays, Back, \
                Play, More levels, Back, Your picture, Back, Match-3, Mine, One Swap";
    let is_key = |text: &&String| {
        let is_plain = text
            .chars()
            .all(|c| c.is_ascii_lowercase() || "._".contains(c));
        text.contains('{') || text.contains('.') && is_plain && !text.ends_with(".svg")
    };
    let check = |rig: &mut Rig| {
        rig.assert_workable();
        assert_eq!(rig.texts().iter().find(is_key), None);
    };
    for (width, height) in [(640, 480), (1000, 400), (400, 401), (400, 900)] {
        let mut rig = Rig::new(Hand::Keyboard, &PACK);
        rig.resize(width, height);
        for label in tour.split(", ") {
            check(&mut rig);
            rig.press(label);
        }
        check(&mut rig);
        rig.pause();
        for label in ["Tools", "Done", "Resume"] {
            check(&mut rig);
            rig.press(label);
        }
        rig.make((2, 0), (2, 1));
        check(&mut rig);
    }
}

#[test]
fn each_arcade_game_starts() {
    let mut rig = Rig::new(Hand::Mouse, &[]);
    rig.press("Play");
    let names: Vec<_> = rig
        .app
        .shared
        .library
        .arcade
        .iter()
        .map(|level| (level.name.clone(), level.id.clone()))
        .collect();
    assert!(names.len() >= 4);
    for (name, id) in names {
        let is_daily = rig.app.shared.tracker.is_daily(&id);
        rig.press(&name);
        if is_daily {
            rig.press("Play today");
        }
        assert_eq!(rig.play().session.level().id, id);
        rig.pause();
        rig.press("Leave to the menu");
        if is_daily {
            rig.press("Back");
        }
    }
}

#[test]
fn a_thousand_levels_are_paged() {
    let names: Vec<_> = (1..=1000)
        .map(|n| {
            (
                format!("levels/mine/{n}.toml"),
                format!("name = 'Number {n}'"),
            )
        })
        .collect();
    let mut files: Vec<_> = names
        .iter()
        .map(|(path, text)| (&**path, &**text))
        .collect();
    files.push(PACK[0]);
    let mut rig = Rig::new(Hand::Keyboard, &files);
    open_map(&mut rig);
    rig.assert_shows("1 / 67");
    rig.key(Key::PageDown);
    rig.pad(PadButton::RightTrigger);
    rig.send(InputEvent::Wheel(vec2(0.0, 1.0)));
    rig.assert_shows("13 / 67");
    let middle = rig.spot("Page: slider", 0.5);
    rig.drag(middle, middle);
    rig.assert_shows("34 / 67");
    rig.key(Key::End);
    rig.press("Number 1000");
    rig.key(Key::Escape);
    rig.press("Leave to the menu");
    assert_eq!(
        rig.app.toolkit.focus.current().unwrap().label,
        "Number 1000"
    );
}

#[test]
fn packs_and_mods_show_up_as_their_files_do() {
    let mut rig = Rig::new(Hand::Mouse, &[]);
    rig.press("Play");
    rig.press("More levels");
    assert!(!rig.shows("Your levels"));
    rig.save("levels/new.toml", OPEN_BOARD);
    rig.send(InputEvent::Wake);
    assert!(rig.app.shared.library.pack("").is_some());
    while !rig.labels().contains(&"Your levels") {
        rig.press("Next page");
    }
    rig.press("Your levels");
    rig.assert_shows("Open Board");
}

#[test]
fn a_level_that_will_not_open_says_why_and_starts_once_mended() {
    let mut rig = Rig::new(
        Hand::Mouse,
        &[PACK[0], ("levels/mine/1.toml", "name = 'Broken'\nmovs = 3")],
    );
    open_map(&mut rig);
    rig.press("Broken");
    rig.assert_shows("1.toml:2:1");
    rig.assert_shows("movs = 3");
    rig.save("levels/mine/1.toml", "moves = 3");
    assert_eq!(rig.state().moves_left(), Some(3));
    assert!(!rig.app.screens.has_dialog());
}

#[test]
fn the_next_start_offers_to_continue() {
    for hand in Hand::ALL {
        let mut rig = Rig::new(hand, &PACK);
        open_map(&mut rig);
        rig.press("Open Board");
        rig.make_any();
        let board = rig.state().board().clone();
        let mut rig = rig.reopened(|_| {});
        rig.press("Continue Open Board");
        assert_eq!((rig.state().board(), rig.state().moves_used()), (&board, 1));
        for (answer, moves) in [("Continue", 1), ("Start over", 0)] {
            rig.pause();
            for label in ["Leave to the menu", "Open Board", answer] {
                rig.press(label);
            }
            assert_eq!(rig.state().moves_used(), moves);
        }
    }
}

#[test]
fn the_player_is_told_of_a_changed_level_and_of_a_damaged_file() {
    let mut rig = Rig::playing(Hand::Mouse, OPEN_BOARD, &[]);
    rig.make_any();
    let mut rig = rig.reopened(|folder| {
        std::fs::write(
            folder.join("data/levels/test.toml"),
            format!("{OPEN_BOARD}moves = 9"),
        )
        .unwrap();
        std::fs::write(folder.join("home/settings.toml"), "= =").unwrap();
    });
    rig.assert_shows("A saved file was damaged");
    rig.press("Done");
    rig.press("Continue Open Board");
    rig.assert_shows("Your position is kept");
    assert_eq!(rig.state().moves_left(), Some(8));
}

#[test]
fn one_device_saves_a_replay_and_watches_it() {
    for hand in Hand::ALL {
        let mut rig = Rig::playing(hand, ONE_SWAP, &[]);
        rig.make((2, 0), (2, 1));
        let score = rig.state().score();
        rig.press("Save replay");
        rig.until(|rig| rig.shows("Replay saved"));
        assert!(!rig.shows(".replay") && !rig.shows("home"));
        let mut rig = rig.reopened(|_| {});
        rig.press("Replays");
        rig.assert_shows("Won · ");
        rig.press("One Swap");
        for _ in 0..2 {
            rig.wait(2);
            rig.settle();
            assert!(rig.play().is_replay() && rig.play().is_covered());
            assert_eq!(rig.state().score(), score);
            rig.press("Watch again");
        }
    }
}

#[test]
fn a_game_that_will_not_go_on_is_set_aside_and_one_device_discards_it() {
    for (hand, level) in Hand::ALL.into_iter().zip([
        None,
        Some("movs = 3"),
        Some("name = 'Open Board'\nsize = [6, 6]\nseed = 7\nmoves = 1"),
    ]) {
        let mut rig = Rig::playing(hand, OPEN_BOARD, &[]);
        rig.make_any();
        let mut rig = rig.reopened(|folder| {
            let file = folder.join("data/levels/test.toml");
            level
                .map_or_else(
                    || std::fs::remove_file(&file),
                    |text| std::fs::write(&file, text),
                )
                .unwrap();
        });
        if level.is_some() {
            rig.press("Continue Open Board");
            rig.assert_shows("kept under Saved games");
            rig.assert_workable();
            rig = rig.reopened(|_| {});
        }
        assert!(!rig.shows("Continue"));
        rig.assert_workable();
        rig.press("Saved games");
        rig.assert_shows("Set aside");
        rig.press("Open Board");
        rig.press("Discard game");
        rig.assert_shows("No unfinished games");
        assert!(!rig.reopened(|_| {}).shows("Saved games"));
    }
}
